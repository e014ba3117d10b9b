"""What the labelled text and the target must be like for an estimate to mean anything."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from domainsim.corpus.corpus import Corpus
from domainsim.errors import DomainsimError, counted

#: The largest share of the calibration tokens that may lie in sentences of the training corpus.
_MAX_SEEN = 0.1
#: No natural text has sentences of more tokens than this on average.
_LONG_SENTENCE = 200
#: Two texts seldom share a run of this many tokens by chance.
_RUN = 8


def require_several_tags(corpus: Corpus, purpose: str) -> None:
    tags = corpus.require_tags(purpose)
    if (tags == tags[0]).all():
        raise DomainsimError(
            f"{corpus.name}: every token has the tag {corpus.tagset[tags[0]]!r}, so there is no accuracy to "
            "predict. If the tags are in another column, name it with --tag-column (in Python, `reading`)."
        )


def require_sentences(corpus: Corpus, at_least: int) -> None:
    if corpus.n_sentences >= at_least:
        return
    if corpus.n_sentences == 1 or corpus.n_tokens > _LONG_SENTENCE * corpus.n_sentences:
        raise DomainsimError(
            f"{corpus.name}: its {counted(corpus.n_tokens, 'token')} were read as "
            f"{counted(corpus.n_sentences, 'sentence')}, so it seems to lack sentence breaks, and "
            f"calibrating needs {at_least} sentences. Mark where each ends: in a file with a token per line, "
            "by a blank line."
        )
    raise DomainsimError(
        f"{corpus.name}: has under {at_least} sentences, too few to calibrate on. Give more."
    )


def require_new_text(calibration: Corpus, train: Corpus) -> None:
    """Refuse calibration text that the tagger was trained on. The corpora must share one vocabulary."""

    def sentences(corpus: Corpus) -> list[bytes]:
        return [words.tobytes() for words in np.split(corpus.words, corpus.offsets[1:-1])]

    in_training = set(sentences(train))
    is_seen = [sentence in in_training for sentence in sentences(calibration)]
    share = np.average(is_seen, weights=calibration.lengths)
    if share > _MAX_SEEN:
        raise DomainsimError(
            f"{calibration.name}: {share:.0%} of it is in the training corpus, which flatters the tagger. "
            "Calibrate on other text, or on none."
        )


def share_in_training(target: Corpus, train: Corpus) -> float:
    """The share of the target's tokens that lie in a run of tokens that the training corpus has too.

    Runs cross sentence breaks, which a plain copy of a text may have elsewhere. The corpora must share one
    vocabulary.
    """
    if min(target.n_tokens, train.n_tokens) < _RUN:
        return 0.0
    # A run's key is its hash: a polynomial in the words' ids, modulo 2 ** 64.
    powers = np.uint64(0x9E3779B97F4A7C15) ** np.arange(_RUN, dtype=np.uint64)
    target_runs, training_runs = (
        sliding_window_view(corpus.words.astype(np.uint64), _RUN) @ powers for corpus in (target, train)
    )
    starts_seen_run = np.isin(target_runs, training_runs)
    return float(np.mean(np.convolve(starts_seen_run, np.ones(_RUN)) > 0))
