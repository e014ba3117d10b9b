"""Describe one job that does the work of several jobs of a rule, in order to spare their start-up."""

from collections.abc import Iterable, Mapping
from itertools import product
from string import Formatter
from typing import Any

from domainsim.replication.engine.private_api import as_wildcards


class Twin:
    """The parts of a rule that loops over some of another rule's wildcards.

    `rule` is what `rules.<name>` gives. `loops` has the values of each wildcard to loop over, and such a
    value may hold a wildcard of the twin's own, as in "{panel}/seed-1".
    """

    def __init__(
        self, name: str, rule: Any, constraints: Mapping[str, str], loops: Mapping[str, Iterable[object]]
    ) -> None:
        self.name, self._rule = name, rule
        wildcards = {field for _, field, _, _ in Formatter().parse(str(rule.output[0])) if field}
        looped = [wildcard for wildcard in loops if wildcard in wildcards]
        kept = {wildcard: f"{{{wildcard}}}" for wildcard in sorted(wildcards - loops.keys())}
        self._turns = [
            kept | dict(zip(looped, map(str, values), strict=True))
            for values in product(*(loops[wildcard] for wildcard in looped))
        ]
        self.constraints = {wildcard: regex for wildcard, regex in constraints.items() if wildcard in kept}
        self.outputs = [str(path).format(**turn) for turn in self._turns for path in rule.output]
        self.log = f"results/{{panel}}/logs/{'-'.join([name, *kept.values()])}.log"

    def inputs(self, wildcards: Any) -> list[str]:
        paths = []
        for turn in self._turns_for(wildcards):
            for files in (_filled_in(item, turn) for item in self._rule.input):
                paths += files if isinstance(files, list) else [files]
        return list(dict.fromkeys(paths))

    def job(self, wildcards: Any) -> dict[str, Any]:
        """Return the rule's own param `job`, with the files, arguments and wildcards of each call."""
        calls = []
        for turn in self._turns_for(wildcards):
            job = self._rule.params.job(turn)
            named = [*self._rule.input.items(), *self._rule.output.items()]
            files = {name: _filled_in(item, turn) for name, item in named}
            calls.append({"files": files, "arguments": job.pop("arguments"), "wildcards": dict(turn.items())})
        return job | {"calls": calls}

    def _turns_for(self, wildcards: Any) -> list[Any]:
        return [
            as_wildcards({name: value.format(**wildcards) for name, value in turn.items()})
            for turn in self._turns
        ]


def _filled_in(item: Any, wildcards: Any) -> Any:
    """Return the path or paths that a pattern, an input function or a list of them stands for."""
    if callable(item):
        found = item(wildcards)
        return str(found) if isinstance(found, str) else list(map(str, found))
    if isinstance(item, str):
        return str(item).format(**wildcards)
    return [_filled_in(one, wildcards) for one in item]
