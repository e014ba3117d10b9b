"""Let the members of a study share every job that would be the same for them."""

from collections.abc import Sequence
from typing import Any

from domainsim.replication.engine.dag import Recipe, producer_of, recipe_of


class SharedFiles:
    """Finds the first member whose job for a file has the same code, settings and input files.

    Nothing lists what a variant may share. The rules' own params and inputs decide it, and those are also
    what makes a job rerun. So a file is shared exactly if switching configs would leave it up to date.
    """

    def __init__(self, workflow: Any, members: Sequence[str]) -> None:
        self._workflow = workflow
        self._members = list(members)
        self._first_copies: dict[str, str] = {}
        self._recipes: dict[tuple[str, frozenset[tuple[str, str]]], Recipe] = {}

    def first_copy(self, path: str, member: str) -> str:
        """Where to find a file that would otherwise be made at `path`, in the folder of `member`."""
        if member == self._members[0]:
            return path
        if path not in self._first_copies:
            rule, wildcards = producer_of(self._workflow, path)
            wanted = self._recipe(rule, wildcards)
            owner = next(m for m in self._members if self._recipe(rule, wildcards | {"member": m}) == wanted)
            self._first_copies[path] = path.replace(f"/{member}/", f"/{owner}/", 1)
        return self._first_copies[path]

    def _recipe(self, rule: Any, wildcards: dict[str, str]) -> Recipe:
        key = rule.name, frozenset(wildcards.items())
        if key not in self._recipes:
            self._recipes[key] = recipe_of(rule, wildcards)
        return self._recipes[key]
