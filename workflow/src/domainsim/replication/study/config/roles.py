"""The block `roles`: which data plays which part in a study."""

from typing import Literal

from domainsim.settings import Names, Positive, Settings, SomeNames


class Role(Settings):
    """The domains that play one part in the study."""

    corpora: Names = []
    merge: dict[str, SomeNames] = {}
    domains: Names = []
    equal: Literal["sentences", "tokens"] = "tokens"
    size: Positive | None = None


class Roles(Settings):
    main: Role = Role(equal="sentences")
    second: Role = Role()
    selection: Role = Role()
    treebanks: Role = Role()


def other_unit(unit: Literal["sentences", "tokens"]) -> Literal["sentences", "tokens"]:
    return "tokens" if unit == "sentences" else "sentences"
