"""Our English tokenizer gives NLTK's sentences and tokens."""

import random
import subprocess
import sys

import nltk
import pytest
from packaging.version import Version

from domainsim.io.english_sentences import split_sentences
from domainsim.io.english_words import split_words
from domainsim.io.tokenizers import english
from support import nltk_english

with_these_rules = pytest.mark.skipif(
    Version(nltk.__version__) < Version("3.10.4"), reason="older releases of NLTK have other rules"
)
WORDS = "fog Fog FOG a I É é ß İ ſ 雾 _ 3 3.50 1,000 12:30 -4 ٣ ² ½ Ⅳ Ⓐ e\u0301 \u200d x-ray vice-Dr"
CLITICS = "'s 'S 'm 'd 'll 'LL 're 've n't N'T n’t ’s 't 'n 'ye is was 'tis 'Twas d'ye more'n"
CONTRACTIONS = "cannot CanNot gimme gİmme gonna gotta lemme wanna can not"
QUOTES = [*"\"'`«»“”‘’„", "''", "``"]
MARKS = [*".,:;?!()[]{}<>@#$%&*-‒–—―/…", "..", "...", "--", ". . ."]
SPACES = [*" \t\n\r\v\f\x1c\x1f\x85\xa0\u2003\u2028\u3000", "  ", "\n\n"]
#: Few kinds of piece at a time make their rare combinations likely.
KINDS = [
    WORDS.split(),
    CLITICS.split(),
    CONTRACTIONS.split(),
    nltk_english.ABBREVIATIONS.title().split(),
    QUOTES,
    MARKS,
    SPACES,
]


def nasty_texts(seed, count):
    draw = random.Random(seed)
    for _ in range(count):
        pieces = [" ", " ", ".", *(draw.choice(draw.choice(KINDS)) for _ in range(draw.randint(1, 8)))]
        yield "".join(draw.choices(pieces, k=draw.randint(0, 16)))


@with_these_rules
@pytest.mark.parametrize("seed", range(2))
def test_sentences_are_nltks(seed):
    for text in nasty_texts(seed, 3000):
        assert list(split_sentences(text)) == nltk_english.sentences(text), repr(text)


@with_these_rules
@pytest.mark.parametrize("seed", range(2))
def test_words_are_nltks(seed):
    for text in nasty_texts(seed, 3000):
        assert split_words(text) == nltk_english.words(text), repr(text)


@with_these_rules
def test_prose_is_cut_as_nltk_cuts_it():
    text = (
        'Mr. J. Fog (of the U.S. Navy, etc.) said: "We can’t sail... It\'s 5 p.m." Really?! No. 3 left '
        "at 4. and the boys' ferry -- late -- cost $3,000.50. ''Wanna go?'' [She cannot.] 'Tis so. "
    )
    assert list(english(text)) == nltk_english.english(text)
    assert len(nltk_english.sentences(text)) > 4


def test_reading_running_text_does_not_import_nltk(tmp_path):
    (tmp_path / "a.txt").write_text("The fog lifted. We can't go, sir.")
    program = "import sys, domainsim; print(domainsim.read_corpus('a.txt').n_tokens, 'nltk' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True) == "11 False\n"
