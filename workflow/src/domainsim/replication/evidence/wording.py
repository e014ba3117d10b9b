"""Effects, intervals and criteria as a reader sees them."""

from collections.abc import Mapping
from math import isinf, isnan
from typing import Any

from domainsim.replication.evidence.claims import Effect


def number(value: float) -> str:
    """Round to two decimals, or to one from 10 on. NaN gives an empty text."""
    return "" if isnan(value) else f"{value:z.{1 if abs(value) >= 10 else 2}f}".replace("-", "−")


def figures(row: Mapping[str, Any]) -> str:
    """Return '0.59 (0.31 to 0.78)' for a row of evidence."""
    if isnan(row["effect"]):
        return ""
    interval = "no interval" if isnan(row["low"]) else f"{number(row['low'])} to {number(row['high'])}"
    return f"{number(row['effect'])} ({interval})"


def criterion(effect: Effect) -> str:
    """Say what the effect is, and what it takes to hold."""
    if effect.margin:
        floor, ceiling = effect.margin
        within = f"under {ceiling:g}" if isinf(floor) else f"between {floor:g} and {ceiling:g}"
        return f"{effect.description}: surely {within}"
    null = "its value by chance" if callable(effect.null) else f"{effect.null:g}"
    bound = "" if effect.bound is None else f", and at least {effect.bound:.3g}"
    return f"{effect.description}: surely above {null}{bound}"
