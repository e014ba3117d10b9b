"""Average sentence length (eq. 2.27), made into a measure in four ways."""

from domainsim.measures.profile import Profile


def asl1(test: Profile, train: Profile) -> float:
    """The mean sentence length of the test corpus, eq. 2.28."""
    return _mean_length(test)


def asl2(test: Profile, train: Profile) -> float:
    """The absolute difference between the two mean sentence lengths, eq. 2.29."""
    return abs(_mean_length(test) - _mean_length(train))


def asl3(test: Profile, train: Profile) -> float:
    """The test corpus's mean sentence length over the training corpus's, eq. 2.30."""
    return _mean_length(test) / _mean_length(train)


def asl4(test: Profile, train: Profile) -> float:
    """The test corpus's mean sentence length minus the training corpus's, eq. 2.31."""
    return _mean_length(test) - _mean_length(train)


def _mean_length(profile: Profile) -> float:
    return profile.corpus.n_tokens / profile.corpus.n_sentences
