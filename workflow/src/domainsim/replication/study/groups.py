"""Share out domains among a fixed number of jobs, which are made before the domains are known."""

from collections.abc import Sequence

GROUPS = 3


def group_of(domains: Sequence[str], group: int) -> Sequence[str]:
    """A job never goes empty: with too few domains it repeats one, and its rows are dropped as duplicates."""
    return domains[group::GROUPS] or domains[:1]
