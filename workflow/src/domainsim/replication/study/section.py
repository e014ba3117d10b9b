"""What a section of the replication declares: the data that it needs, and the results that it makes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.util import resolve_name
from pathlib import Path
from typing import NamedTuple

from domainsim.files import PACKAGE
from domainsim.settings import Settings


@dataclass(frozen=True)
class Needs:
    """The plan leaves a section out, with the reason, unless the data meets all of these."""

    #: The role whose corpus it uses, if any.
    role: str | None = None
    domains: int = 1
    #: Whether it trains on folds of an equal-sized sample, which takes tags and enough sentences.
    training: bool = False
    #: Whether it counts the tokens that are tagged right, and so suits no other task or metric.
    token_accuracy: bool = False
    trees: bool = False
    sentences_per_fold: int = 0
    #: In each domain of that sample.
    documents: int = 0
    #: The sections whose results it builds on.
    sections: tuple[str, ...] = ()


class Figure(NamedTuple):
    title: str
    #: The function that draws it, as 'module:name'. A leading dot stands for the section's own folder.
    function: str


@dataclass(frozen=True, kw_only=True)
class Section:
    """Each folder of `domainsim/replication/sections/` has one, as `SECTION` in its `section.py`."""

    #: Its number in the dissertation, which also names its targets.
    number: str
    title: str
    needs: Needs = Needs()
    #: The names of its files in `tables/`, and in `figures/`.
    tables: tuple[str, ...] = ()
    figures: Mapping[str, Figure] = field(default_factory=dict)
    #: The model of its block in the config, which has the folder's name.
    settings: type[Settings] | None = None
    #: Whether the variants of the target `robustness` repeat it by default.
    in_variants: bool = True
    #: The registry fills this in.
    folder: str = ""

    @property
    def package(self) -> str:
        return f"domainsim.replication.sections.{self.folder}"

    def file(self, name: str) -> Path:
        return PACKAGE / "replication" / "sections" / self.folder / name

    def drawing_function(self, figure: str) -> str:
        """As an absolute 'module:name'."""
        return resolve_name(self.figures[figure].function, self.package)


#: Sections by name, in the order of the report.
Sections = Mapping[str, Section]
