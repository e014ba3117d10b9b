"""What the column `corpus` says of the data."""

from collections.abc import Mapping

#: The label of made-up instances and distributions, and the end of a generated corpus's label.
SYNTHETIC = "synthetic"
SYNTHETIC_MARK = f" ({SYNTHETIC})"


def is_synthetic(label: str) -> bool:
    return label == SYNTHETIC or label.endswith(SYNTHETIC_MARK)


def told_apart(labels: Mapping[str, str]) -> dict[str, str]:
    """Each role's label, after the role's name where another role has the same."""
    every = list(labels.values())
    return {role: f"{role}: {label}" if every.count(label) > 1 else label for role, label in labels.items()}
