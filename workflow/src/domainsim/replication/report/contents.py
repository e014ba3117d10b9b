"""Every table and figure of the dissertation and the poster, with where ours is or why there is none."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.published import published_table


class Item(NamedTuple):
    #: The chapter, the appendix or the poster.
    part: str
    #: Such as 'Table 3.3'.
    label: str
    title: str
    #: The id of ours in the report, and the path of its data. Both are empty if this run has none.
    anchor: str = ""
    data: str = ""
    why_none: str = ""


def contents(plan: Mapping[str, Any]) -> list[Item]:
    """Return the items in the order of the originals, for a run with this plan."""
    places = {
        name: (key, f"{folder}/{name}.tsv")
        for key, section in SECTIONS.items()
        for folder, names in (("tables", section.tables), ("figures", section.figures))
        for name in names
    }
    items = []
    for row in published_table("contents").to_dict("records"):
        item = Item(row["part"], row["label"], row["title"], why_none=row["why_none"])
        if row["ours"]:
            section, data = places[row["ours"]]
            if section in plan["run"]:
                item = item._replace(anchor=row["ours"], data=data)
            else:
                item = item._replace(why_none=f"Not in this run. {plan['left_out'][section]}")
        items.append(item)
    return items
