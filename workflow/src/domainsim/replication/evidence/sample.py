"""The tables of one run as a claim sees them: as arrays, with all domains or with one left out."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any, Self

import numpy as np
import pandas as pd

from domainsim.arrays import Floats


class MissingError(Exception):
    """The tables lack a value that the claim needs."""


class Sample:
    """Tables by name. Asking for what they lack raises `MissingError`.

    A column whose name ends in `unit` names the things that are left out in turn. These are domains, in
    whatever role they appear, unless the data is generated and its draws are independent.
    """

    def __init__(self, tables: Mapping[str, pd.DataFrame]) -> None:
        self._tables = tables
        #: The column with the scores of the tagger that leads Table 3.3, which the claims on it follow.
        self.lead = f"accuracy_{tables['table-3.3']['tagger'].iloc[0] if 'table-3.3' in tables else 'mbt'}"
        self._cache: dict[str, Any] = {}
        self._unit = "domain"
        self._left_out: str | None = None
        self._stand_ins: dict[str, tuple[str, dict[str, object]]] = {}
        #: The units of all that has been read so far.
        self.units: set[str] = set()

    def without(self, left_out: str | None, unit: str) -> Self:
        """Return a view of the same tables that lacks one unit, or with None lacks nothing."""
        view = copy(self)
        view._left_out, view._unit, view.units = left_out, unit, set()
        return view

    def replacing(self, table: str, by: str, **wanted: object) -> Self:
        """Return a view in which the wanted rows of another table stand in for `table`."""
        view = copy(self)
        view._stand_ins = self._stand_ins | {table: (by, wanted)}
        return view

    def array(self, table: str, columns: str | Sequence[str], *axes: str, **wanted: object) -> Floats:
        """Return a column of the rows that have the wanted values, with an axis for each of `axes`.

        Each axis is in sorted order. A cell is the mean of its rows, or NaN if it has none. A list of
        columns adds a first axis.
        """
        table, more = self._stand_ins.get(table, (table, {}))
        wanted |= more
        key = repr((table, columns, axes, wanted, self._unit))
        if key not in self._cache:
            self._cache[key] = self._whole_array(table, columns, axes, wanted)
        values: Floats
        values, units = self._cache[key]
        self.units.update(units)
        if self._left_out in units:
            for axis, name in enumerate(axes, -len(axes)):
                if name.endswith(self._unit):
                    values = np.delete(values, units.index(self._left_out), axis)
        return values

    def pairs(self, columns: str | Sequence[str], table: str = "pairs", **wanted: object) -> Floats:
        """Return an array of test domain × training domain, which is NaN where the two are the same."""
        values = self.array(table, columns, "test_domain", "train_domain", **wanted)
        return np.where(np.eye(values.shape[-1], dtype=bool), np.nan, values)

    def columns(self, table: str) -> list[str]:
        return list(self._rows(table, {}).columns)

    def _rows(self, table: str, wanted: Mapping[str, object]) -> pd.DataFrame:
        if table not in self._tables:
            raise MissingError(f"There is no table {table}.")
        rows = self._tables[table]
        if wanted:
            rows = rows[np.all([rows[name].to_numpy() == value for name, value in wanted.items()], axis=0)]
        if rows.empty:
            raise MissingError(f"{table} has no row for {' and '.join(map(str, wanted.values())) or 'it'}.")
        return rows

    def _whole_array(
        self, table: str, columns: str | Sequence[str], axes: Sequence[str], wanted: Mapping[str, object]
    ) -> tuple[Floats, list[str]]:
        rows = self._rows(table, wanted)
        names = [columns] if isinstance(columns, str) else columns
        if absent := [name for name in names if name not in rows]:
            raise MissingError(f"{table} has nothing for {absent[0]}.")

        roles = {name: rows[name].to_numpy(str) for name in axes if name.endswith(self._unit)}
        units = np.unique(np.concatenate(list(roles.values())))
        keys = [roles.get(name, rows[name].to_numpy()) for name in axes]
        levels = [units if name in roles else np.unique(key) for name, key in zip(axes, keys, strict=True)]
        shape = [len(level) for level in levels]
        cells = np.ravel_multi_index(list(map(np.searchsorted, levels, keys)), shape)
        counts = np.bincount(cells, minlength=np.prod(shape))
        sums = [np.bincount(cells, rows[name].to_numpy(float), len(counts)) for name in names]
        means = np.reshape(sums / np.where(counts, counts, np.nan), (len(names), *shape))
        return means[0] if isinstance(columns, str) else means, units.tolist()
