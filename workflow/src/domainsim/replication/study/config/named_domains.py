"""The block `named_domains`."""

from domainsim.settings import Settings


class NamedDomains(Settings):
    """The domains that stand for those of the BNC which the dissertation singles out."""

    imaginative: str | None = None
    science: str | None = None
    applied_science: str | None = None
    arts: str | None = None
    world_affairs: str | None = None
