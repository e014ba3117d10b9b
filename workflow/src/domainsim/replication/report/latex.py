"""A run's tables for LaTeX, which need only the package booktabs, and the works to cite as BibTeX."""

import re
import unicodedata
from collections.abc import Iterator
from math import ceil
from textwrap import wrap

from domainsim.printable import printable_line
from domainsim.replication.datasets.manifest import manifest
from domainsim.replication.report.layout import Cell, Grid, grid
from domainsim.replication.report.stored_run import StoredRun
from domainsim.replication.sections.claims import all_claims
from domainsim.replication.study.inputs import OWN
from domainsim.replication.study.published import KEYS, PUBLISHED, published_table, with_published

#: Starts the test that only XeLaTeX and LuaLaTeX pass.
FOR_UNICODE_ENGINES = r"\ifdefined\Umathchar"

# fmt: off
_COMMANDS = {
    **{character: f"\\{character}" for character in "#$%&_{}"},
    **{character: f"{{{character}}}" for character in "[]*"},  # which a \\ before them would read
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "<": r"\textless{}",
    ">": r"\textgreater{}", "|": r"\textbar{}", '"': r'\texttt{\char34}', "`": r"\textasciigrave{}",
    "²": "$^2$", "−": "$-$", "×": r"$\times$", "≥": r"$\geq$", "≤": r"$\leq$", "±": r"$\pm$",
    "α": r"$\alpha$", "τ": r"$\tau$", "χ": r"$\chi$", "ε": r"$\varepsilon$", "λ": r"$\lambda$",
}
# fmt: on
#: pdfLaTeX's default font has these, and Latin letters with the accents below.
_IN_FONT = "ßæÆœŒøØłŁı–—‘’“”…"
_ACCENTED = re.compile("[A-Za-z][\u0300-\u0303\u0308\u030a]")
_ALSO_ACCENTED = "çÇčČďĎěĚňŇřŘšŠťŤžŽőŐűŰżŻşŞğĞ"
#: Columns that go into the caption if all rows agree on them.
_ABOUT = ["corpus", "tagger", "measure", "metric", "tag_column", "baseline"]
_CLAIMS = [
    "id",
    "claim",
    "verdict",
    "across_corpora",
    "effect",
    "low",
    "high",
    "corpus",
    f"{PUBLISHED}effect",
]
#: A longer table goes on in a further float, and a column with longer cells is wrapped.
_LINES_PER_PAGE, _CHARACTERS_PER_LINE = 42, 34
_FLOAT = r"""%(flush)s\begin{table}[htbp]
\centering\small
\caption{%(caption)s}%(label)s
\medskip
\sbox0{\begin{tabular}{%(columns)s}
\toprule
%(head)s
\midrule
%(body)s
\bottomrule
\end{tabular}}
%% With the package graphicx, a table that is too wide shrinks to fit.
\ifdim\wd0>\linewidth\ifdefined\resizebox\sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi\fi\usebox0
\end{table}
"""


def escaped(text: str) -> str:
    """Return LaTeX that prints the text as it is."""
    characters = unicodedata.normalize("NFC", printable_line(text))
    return re.sub(r"([-'])(?=\1)", r"\1{}", "".join(map(_character, characters)))  # no ligatures


def _character(character: str) -> str:
    if character in _COMMANDS:
        return _COMMANDS[character]
    is_accented = character <= "ž" and _ACCENTED.fullmatch(unicodedata.normalize("NFD", character))
    if character.isascii() or is_accented or character in _IN_FONT + _ALSO_ACCENTED:
        return character
    return rf"{FOR_UNICODE_ENGINES} {character}\else{{[U+{ord(character):04X}]}}\fi{{}}"


def latex_table(run: StoredRun, name: str) -> str:
    """Return one table as floats, rounded as in the report, with the published values beside ours."""
    table = run.table(name)
    if name == "claims":
        table = table[table["verdict"] != "not-run"].rename(columns={"published": f"{PUBLISHED}effect"})
        names = {claim.id: claim.name for _, claim in all_claims()}
        table = table.assign(claim=table["id"].map(names)).reindex(columns=_CLAIMS)
    elif name in KEYS:
        table = with_published(name, table)
        unpaired = [column for column in table if column.removeprefix(PUBLISHED) not in table]
        table = table.drop(columns=[*unpaired, f"{PUBLISHED}description"], errors="ignore")
    about = [
        key for key in _ABOUT if key in table and key not in KEYS.get(name, ()) and table[key].nunique() == 1
    ]
    facts = grid(table[about].dropna().head(1))
    caption = _title(name) + "".join(
        f" {key.text.capitalize()}: {value.text}."
        for row in facts.rows
        for key, value in zip(facts.headings, row, strict=True)
    )
    cells = grid(table.drop(columns=about))
    return "\n".join(
        _FLOAT
        % {
            "flush": "\\clearpage\n" if page > 1 else "",  # LaTeX can hold back only so many floats
            "caption": escaped(f"{caption} (Continued.)" if page else caption),
            "label": "" if page else f"\n\\label{{tab:{re.sub(r'[^A-Za-z0-9.]', '-', name)}}}",
            "columns": "".join(map(_alignment, zip(cells.headings, *cells.rows, strict=True))),
            "head": _head(cells),
            "body": "\n".join(" & ".join(map(_cell, row)) + r" \\" for row in rows),
        }
        for page, rows in enumerate(_pages(cells.rows))
    )


def _title(name: str) -> str:
    originals = published_table("contents").query("ours == @name")
    if originals.empty:
        return "The verdicts, with each effect and its 95% interval." if name == "claims" else f"{name}."
    original = originals.iloc[0]
    source = "on the poster" if "poster" in name else f"in {original['label']} of Van Asch (2012)"
    return f"{original['title']}, as {source}."


def _pages(rows: list[list[Cell]]) -> Iterator[list[list[Cell]]]:
    start = lines = 0
    for number, row in enumerate(rows):
        height = max(1, *(ceil(len(cell.text) / _CHARACTERS_PER_LINE) for cell in row))
        if lines and lines + height > _LINES_PER_PAGE:
            yield rows[start:number]
            start, lines = number, 0
        lines += height
    yield rows[start:]


def _alignment(column: tuple[Cell, ...]) -> str:
    if any(len(cell.text) > _CHARACTERS_PER_LINE for cell in column[1:]):
        return "p{16em}"
    return "r" if column[0].numeric else "l"


def _head(cells: Grid) -> str:
    def heading(cell: Cell) -> str:
        lines = wrap(cell.text, 10, break_long_words=False)
        stacked = r"\\".join(map(escaped, lines))
        return rf"\shortstack[{'r' if cell.numeric else 'l'}]{{{stacked}}}" if len(lines) > 1 else stacked

    headings = " & ".join(map(heading, cells.headings)) + r" \\"
    if not cells.n_published:
        return headings
    ours, both = len(cells.headings) - cells.n_published, len(cells.headings)
    sides = rf"\multicolumn{{{ours}}}{{c}}{{This run}} & \multicolumn{{{both - ours}}}{{c}}{{Published}} \\"
    return "\n".join([sides, rf"\cmidrule(r){{1-{ours}}} \cmidrule(l){{{ours + 1}-{both}}}", headings])


def _cell(cell: Cell) -> str:
    return escaped(cell.text.replace("-", "−") if cell.numeric else cell.text)


def bibliography(run: StoredRun) -> str:
    """Return entries for the dissertation, the software, and each published corpus that the run used."""
    commit = run.provenance.get("source", {}).get("commit")
    version = f"Version {run.provenance['versions']['domainsim']}" + (
        f", commit {commit[:10]}" if commit else ""
    )
    dissertation = {"author": "Van Asch, Vincent", "school": "University of Antwerp", "year": "2012"}
    entries = [
        ("phdthesis", "vanasch2012", "Domain Similarity Measures", dissertation),
        ("misc", "domainsim", "domainsim", {"key": "domainsim", "note": version}),
    ]
    for name in sorted(run.provenance["corpora"]):
        if entry := manifest().get(name):
            entries.append(("misc", name, entry.title, {"key": name, "note": entry.citation}))
        elif name in OWN and name != "custom" and run.provenance["config"].get(name):
            entries.append(("misc", name, OWN[name].title, {"key": name}))
    return "\n".join(
        f"@{kind}{{{key},\n  title = {{{{{escaped(title)}}}}},\n"
        + "".join(f"  {field} = {{{escaped(value)}}},\n" for field, value in fields.items())
        + "}\n"
        for kind, key, title, fields in entries
    )
