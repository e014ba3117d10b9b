import re

import pytest

from domainsim.files import PROJECT
from support.markdown import PAGES, anchors, links


def broken_links(page):
    broken = []
    for link in links(page):
        if "://" in link:
            continue
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    return broken


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(PROJECT)))
def test_every_relative_link_leads_to_a_file_and_a_heading(page):
    assert broken_links(page) == []


def test_a_missing_file_or_heading_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# The `first` one?\n[a](#the-first-one) [b](#comment) ![c](gone.svg)\n```sh\n# comment\n```"
    )
    assert broken_links(page) == ["#comment", "gone.svg"]


def test_the_pages_that_the_code_names_exist():
    patterns = [
        "workflow/**/*.py",
        "workflow/**/*.smk",
        "workflow/**/*.html",
        "config/*",
        "tests/benchmarks/*.py",
    ]
    text = "\n".join(path.read_text("utf-8") for pattern in patterns for path in PROJECT.glob(pattern))
    named = set(re.findall(r"\bdocs/[\w-]+\.md", text))
    assert "docs/corpora.md" in named
    assert {name for name in named if not (PROJECT / name).exists()} == set()


def test_the_readme_links_to_every_page_of_the_manual():
    linked = {link.partition("#")[0] for link in links(PROJECT / "README.md")}
    assert {f"docs/{page.name}" for page in PROJECT.glob("docs/*.md")} - linked == set()
