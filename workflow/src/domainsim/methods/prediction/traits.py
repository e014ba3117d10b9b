"""Say why a target lies beyond what an estimate was calibrated on, if it does.

A text's traits are measured against the training corpus. The target's are compared with those of each group
of calibration text, so that what is ordinary for a language, or for a small corpus, raises no alarm.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from domainsim.arrays import count_distinct
from domainsim.corpus.corpus import Corpus

_COMMON_WORDS = 50
_OUTER_PUNCTUATION = re.compile(r"^\W+|\W+$")
#: The target is judged as if it had this many ordinary tokens more, so that a few odd words prove nothing.
_ORDINARY_TOKENS = 10


class Traits(NamedTuple):
    """Shares of a text's tokens. A token is unknown if the training corpus lacks it."""

    #: Has a capital letter.
    capitals: float
    #: Unknown, but known in other capitals.
    other_case: float
    #: Unknown, but known without the punctuation at its ends.
    attached_punctuation: float
    #: Unknown, and nothing but punctuation.
    unknown_punctuation: float
    # The next three are shares of the words: the tokens that have a letter.
    #: In a script that the training corpus hardly has.
    other_script: float
    #: Among the training corpus's commonest words, in any capitals.
    common: float
    known: float
    #: No share, but the mean number of characters in a token.
    length: float


class TrainingWords:
    """The spellings of a training corpus, against which the traits of a text are measured."""

    def __init__(self, train: Corpus) -> None:
        self._tokens = _token_counts(train)
        self._kinds_of: dict[str, tuple[str, ...]] = {}
        self._in_any_case: Counter[str] = Counter()
        scripts: Counter[str] = Counter()
        for token, count in self._tokens.items():
            if script := _script(token):
                self._in_any_case[token.casefold()] += count
                scripts[script] += count
        self._common = {word for word, _ in self._in_any_case.most_common(_COMMON_WORDS)}
        self._scripts = {script for script, count in scripts.items() if count >= scripts.total() / 100}

    def traits(self, text: Corpus) -> Traits:
        tokens = _token_counts(text)
        by_kinds: Counter[tuple[str, ...]] = Counter()
        for token, count in tokens.items():
            if token not in self._kinds_of:
                self._kinds_of[token] = tuple(self._kinds(token))
            by_kinds[self._kinds_of[token]] += count
        counts = Counter(characters=sum(count * len(token) for token, count in tokens.items()))
        for kinds, count in by_kinds.items():
            counts.update(dict.fromkeys(kinds, count))
        n_words = max(counts["word"], 1)
        return Traits(
            capitals=counts["capitals"] / text.n_tokens,
            other_case=counts["other case"] / text.n_tokens,
            attached_punctuation=counts["attached punctuation"] / text.n_tokens,
            unknown_punctuation=counts["unknown punctuation"] / text.n_tokens,
            other_script=counts["other script"] / n_words,
            common=counts["common"] / n_words,
            known=counts["known"] / n_words,
            length=counts["characters"] / text.n_tokens,
        )

    def _kinds(self, token: str) -> list[str]:
        script = _script(token)
        is_known = token in self._tokens
        if not script:
            return [] if is_known or any(map(str.isdigit, token)) else ["unknown punctuation"]
        kinds = ["word"]
        if token != token.lower():
            kinds.append("capitals")
        if script not in self._scripts:
            kinds.append("other script")
        if token.casefold() in self._common:
            kinds.append("common")
        if is_known:
            kinds.append("known")
        elif token.casefold() in self._in_any_case:
            kinds.append("other case")
        elif _OUTER_PUNCTUATION.sub("", token).casefold() in self._in_any_case:
            kinds.append("attached punctuation")
        return kinds


def causes_of_doubt(target: Traits, n_tokens: int, calibration: Sequence[Traits]) -> list[str]:
    """In plain words, each way in which the target is unlike all calibration text. Mostly there is none."""
    least = Traits(*np.min(calibration, axis=0))
    most = Traits(*np.max(calibration, axis=0))
    ordinary = np.mean(calibration, axis=0)
    judged = Traits(*np.average([target, ordinary], axis=0, weights=[n_tokens, _ORDINARY_TOKENS]))

    if judged.other_script > most.other_script + 0.2:
        return [f"the target is in another script ({target.other_script:.0%} of its words)"]
    if not least.length / 2 <= judged.length <= 2 * most.length:
        return [
            f"the target is tokenised differently (its tokens have {target.length:.1f} characters on "
            f"average, against {Traits(*ordinary).length:.1f}; see --tokenizer)"
        ]

    causes = []
    if judged.other_case > most.other_case + 0.1 or judged.capitals > most.capitals + 0.4:
        causes.append(
            f"the target uses capitals differently ({target.capitals:.0%} of its tokens have one, and "
            f"{target.other_case:.0%} are known only in other capitals)"
        )
    elif least.capitals > max(0.02, 10 / n_tokens) and judged.capitals < least.capitals / 10:
        causes.append("the target has hardly any capitals, which the tagger relies on")
    elif judged.capitals > 0.04 and most.capitals < 0.004 and judged.other_case > most.other_case + 0.02:
        causes.append("the target has capitals, and the labelled text has hardly any")

    if judged.attached_punctuation > most.attached_punctuation + 0.04:
        causes.append(
            f"the target is tokenised differently ({target.attached_punctuation:.0%} of its tokens are "
            "known words with punctuation attached; see --tokenizer)"
        )
    elif judged.unknown_punctuation > most.unknown_punctuation + 0.1:
        causes.append(
            f"the target is tokenised or punctuated differently ({target.unknown_punctuation:.0%} of its "
            "tokens are marks that the training corpus lacks; see --tokenizer)"
        )
    if causes:  # any cause so far would also explain the two below
        return causes

    if judged.common < least.common / 4:
        return [
            f"the target seems to be in another language (the training corpus's commonest words are "
            f"{target.common:.0%} of its words, against at least {least.common:.0%} in calibration)"
        ]
    if judged.known < least.known / 2:
        return [
            f"too many of the target's words are unknown ({1 - target.known:.0%}, against at most "
            f"{1 - least.known:.0%} in calibration)"
        ]
    return []


def _token_counts(corpus: Corpus) -> dict[str, int]:
    ids, counts = count_distinct(corpus.words)
    return dict(zip(corpus.vocabulary.decode(ids), counts.tolist(), strict=True))


@lru_cache(2**17)
def _script(token: str) -> str | None:
    """Return the script of the token's first letter as Unicode names it, such as LATIN or CJK."""
    for character in token:
        if character.isalpha():
            return unicodedata.name(character, "UNNAMED").partition(" ")[0]
    return None
