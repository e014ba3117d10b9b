"""The workflow's targets that are named after parts of the dissertation."""

from domainsim.experiments.sections import SECTIONS


def numbered_parts() -> dict[str, list[str]]:
    """The keys of the sections under each target. Section 3.4.2 is also in `section-3.4` and `chapter-3`."""
    parts: dict[str, list[str]] = {}
    for key, section in SECTIONS.items():
        top, *lower = section.number.split(".")
        if not lower:  # it goes beyond the dissertation
            continue
        names = [f"chapter-{top}" if top.isdigit() else f"appendix-{top}"]
        names += ["section-" + ".".join([top, *lower[: depth + 1]]) for depth in range(len(lower))]
        for name in names:
            parts.setdefault(name, []).append(key)
    return parts
