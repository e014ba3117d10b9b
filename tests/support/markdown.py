"""Read the project's Markdown files."""

import re
from typing import NamedTuple

from domainsim.files import PROJECT

FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
PAGES = sorted(
    [
        *PROJECT.glob("*.md"),
        *PROJECT.glob("docs/*.md"),
        *(PROJECT / folder / "README.md" for folder in ("config", "resources/measured", "results")),
    ]
)


class Block(NamedTuple):
    language: str
    text: str


def blocks(page):
    return [Block(*found) for found in FENCE.findall(page.read_text("utf-8"))]


def prose(page):
    return FENCE.sub("", page.read_text("utf-8"))


def links(page):
    """The targets of its links and images."""
    return re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`]*`", "", prose(page)))


def anchors(page):
    """The anchor of each heading, as GitHub makes it."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}
