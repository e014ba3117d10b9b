"""The tokenizer `english` as NLTK gives it: the oracle for ours."""

import re

from nltk.tokenize import NLTKWordTokenizer
from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

ABBREVIATIONS = "mr mrs ms dr prof st jr sr vs etc e.g i.e cf fig no inc ltd co u.s u.k a.m p.m"

_parameters = PunktParameters()
_parameters.abbrev_types = set(ABBREVIATIONS.split())
sentences = PunktSentenceTokenizer(_parameters).tokenize
_tokenize = NLTKWordTokenizer().tokenize


def words(sentence):
    # NLTK knows clitics only by the straight apostrophe, and respells the straight double quote.
    tokens = _tokenize(re.sub(r"(?<=\w)’(?=\w)", "'", sentence))
    return ['"' if token in ("``", "''") and token not in sentence else token for token in tokens]


def english(text):
    return [(sentence, words(sentence)) for sentence in sentences(text)]
