"""Average sentence length (eq. 2.27), made into a measure in four ways."""

from domainsim.measures.profile import Profile


def asl1(test: Profile, train: Profile) -> float:
    """Eq. 2.28: the test corpus's mean length."""
    return _mean_length(test)


def asl2(test: Profile, train: Profile) -> float:
    """Eq. 2.29: the absolute gap."""
    return abs(_mean_length(test) - _mean_length(train))


def asl3(test: Profile, train: Profile) -> float:
    """Eq. 2.30: the ratio."""
    return _mean_length(test) / _mean_length(train)


def asl4(test: Profile, train: Profile) -> float:
    """Eq. 2.31: the signed gap."""
    return _mean_length(test) - _mean_length(train)


def _mean_length(profile: Profile) -> float:
    return profile.corpus.n_tokens / profile.corpus.n_sentences
