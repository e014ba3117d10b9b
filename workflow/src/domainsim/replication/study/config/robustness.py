"""The block `robustness`: the variants of the study that the target of that name runs."""

from typing import Annotated, Literal

from pydantic import BeforeValidator

from domainsim.settings import Count, Names, Settings, as_list

#: Other ways to read the dissertation's text. `replication/study/members.py` has what each changes.
Readings = Annotated[
    list[Literal["equal-tokens", "four-fifths", "document-folds", "smoothed-renyi", "tags-as-distributed"]],
    BeforeValidator(as_list),
]


class Robustness(Settings):
    seeds: Count = 3
    readings: Readings = ["equal-tokens", "four-fifths", "document-folds", "smoothed-renyi"]
    sections: Names = []
