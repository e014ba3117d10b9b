"""How well a language model of one corpus predicts the other."""

from domainsim.learners.language_model import LanguageModel
from domainsim.measures.profile import Profile


def perplexity(test: Profile, train: Profile, *, lm_order: int, lm_smoothing: str) -> float:
    """The test corpus's perplexity under a model of training, eq. 2.34. It skips unknown words."""
    return train.summary(LanguageModel, lm_order, lm_smoothing).perplexity(test.corpus)


def reverse_perplexity(test: Profile, train: Profile, *, lm_order: int, lm_smoothing: str) -> float:
    """The perplexity of the training corpus under a model of the test corpus (3.4.3)."""
    return perplexity(train, test, lm_order=lm_order, lm_smoothing=lm_smoothing)
