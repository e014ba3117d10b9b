"""Write the reference at the end of docs/api.md from the docstrings of the names in `domainsim.__all__`.

./run python docs/reference.py
"""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable, Iterator
from typing import Any

import domainsim
from domainsim.api.results import Result
from domainsim.files import PROJECT, write_text
from domainsim.learners.tagger import Tagger

PAGE = PROJECT / "docs" / "api.md"
#: The public members of the classes that also have internal ones.
MEMBERS: dict[type, tuple[str, ...]] = {
    domainsim.Corpus: ("from_sentences", "domains", "domain", "sentences"),
    Tagger: ("fit", "predict", "score"),
}
#: What the page calls each section of a docstring, in Google's style or in NumPy's.
SECTIONS = {
    "Args": "Arguments",
    "Parameters": "Arguments",
    "Returns": "Returns",
    "Raises": "Raises",
    "Example": "Example",
    "Examples": "Example",
}
HEADING = re.compile(rf"^({'|'.join(SECTIONS)})(?::|\n-+)\n", re.MULTILINE)
#: An argument or an error: its name, and its text after a colon or on indented lines.
ENTRY = re.compile(r"^([\w*]+):?(.*(?:\n +.*)*)", re.MULTILINE)
LINE_LENGTH = 100

#: What stands above this line is written by hand.
MARK = "<!-- The rest is made from the docstrings by `./run python docs/reference.py`. -->"


def paragraphs(text: str) -> Iterator[str]:
    for paragraph in text.strip().split("\n\n"):
        yield f"```pycon\n{paragraph}\n```" if paragraph.startswith(">>>") else paragraph


def docstring(documented: object) -> Iterator[str]:
    """The docstring as blocks of Markdown."""
    opening, *sections = HEADING.split(inspect.getdoc(documented) or "")
    yield from paragraphs(opening)
    for heading, indented in zip(sections[::2], sections[1::2], strict=True):
        title = SECTIONS[heading]
        text = textwrap.dedent(indented)
        yield f"**{title}**"
        if title in ("Arguments", "Raises"):
            yield "\n".join(f"- `{name}`: {' '.join(words.split())}" for name, words in ENTRY.findall(text))
        else:
            yield from paragraphs(text)


def signature(name: str, function: Callable[..., Any]) -> str:
    """The call with its defaults. Types are left out, since each argument's text says what it takes."""
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name != "self"
    ]
    call = f"{name}{inspect.Signature(parameters)}".replace("'", '"')  # The formatter checks this page too.
    return f"```python\n{textwrap.fill(call, LINE_LENGTH, subsequent_indent='    ')}\n```"


def fields(result: type) -> str:
    """A result's attributes as its class lists them, with the `#:` comments that describe them."""
    source = inspect.getsource(result)
    (definition,) = ast.parse(source).body
    assert isinstance(definition, ast.ClassDef)
    declared = {
        node.lineno: node
        for node in definition.body
        if isinstance(node, ast.AnnAssign) and not ast.unparse(node).startswith("_")
    }
    lines = []
    for number, line in enumerate(source.splitlines(), start=1):
        if line.startswith("    #:"):
            lines.append(line.strip().replace("#:", "#", 1))
        elif field := declared.get(number):
            lines.append(f"{ast.unparse(field.target)}: {ast.unparse(field.annotation)}")
    return "\n".join(["```python", *lines, "```"])


def members(owner: type, prefix: str) -> Iterator[str]:
    for name in MEMBERS.get(owner, ()):
        member = getattr(owner, name)
        yield f"### `{prefix}.{name}`"
        if callable(member):
            yield signature(f"{prefix}.{name}", member)
        yield from docstring(member)


def entry(name: str) -> Iterator[str]:
    public = getattr(domainsim, name)
    yield f"## `{name}`"
    if inspect.isclass(public):
        yield from docstring(public)
        yield from members(public, name)
        return
    yield signature(name, public)
    yield from docstring(public)
    returned = inspect.signature(public).return_annotation
    if inspect.isclass(returned) and issubclass(returned, Result):
        yield "**Attributes of the result**, besides [those of every result](#every-result)"
        yield fields(returned)
    if public is domainsim.make_tagger:
        yield from members(Tagger, "tagger")


def index() -> str:
    rows = ["| Name | Summary |", "|---|---|"]
    for name in domainsim.__all__:
        summary = next(docstring(getattr(domainsim, name)))
        rows.append(f"| [`{name}`](#{name.lower()}) | {' '.join(summary.split())} |")
    return "\n".join(rows)


def page() -> str:
    blocks = [PAGE.read_text("utf-8").partition(MARK)[0] + MARK, index()]
    for name in domainsim.__all__:
        blocks += entry(name)
    blocks += ["## Every result", *docstring(Result), fields(Result)]
    blocks += ["### `result.to_dict`", *docstring(Result.to_dict)]
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    write_text(PAGE, page())
