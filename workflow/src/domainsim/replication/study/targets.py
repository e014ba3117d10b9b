"""The workflow's targets that are named after parts of the dissertation."""

from domainsim.replication.study.section import Sections


def numbered_parts(sections: Sections) -> dict[str, list[str]]:
    """The names of the sections under each target. Section 3.4.2 is also in `section-3.4` and `chapter-3`."""
    parts: dict[str, list[str]] = {}
    for name, section in sections.items():
        chapter, *levels = section.number.split(".")
        if not levels:  # it goes beyond the dissertation
            continue
        targets = [f"chapter-{chapter}" if chapter.isdigit() else f"appendix-{chapter}"]
        targets += ["section-" + ".".join([chapter, *levels[: depth + 1]]) for depth in range(len(levels))]
        for target in targets:
            parts.setdefault(target, []).append(name)
    return parts
