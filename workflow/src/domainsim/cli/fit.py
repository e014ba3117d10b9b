"""domainsim fit"""

import logging
from pathlib import Path
from typing import Annotated, Any

import typer

from domainsim.cli.output import AsJson, check_output_folder, print_json, print_table, save_results
from domainsim.cli.reading import Reader, reads_corpora
from domainsim.errors import counted, input_error

logger = logging.getLogger(__name__)
_MIN_SCORES, _MEASURES_SHOWN = 4, 10


@reads_corpora
def fit(
    read: Reader,
    scores: Annotated[Path, typer.Argument(help="A sheet with the columns train, test and score.")],
    measure: Annotated[
        list[str] | None,
        typer.Option("--measure", "-m", metavar="ID", help="Repeatable. Default: the 39 of Table 3.3."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="DIR", help="For tables and plots. Default: SCORES-fit/."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Fit any model's scores to the distances between their corpora, and predict the scores left empty."""
    import json

    from domainsim.api.own_scores import fit_scores
    from domainsim.config.measures import PUBLISHED_MEASURES
    from domainsim.corpus.io.score_sheet import read_scores
    from domainsim.measures.registry import parse_measure

    measures = list(map(parse_measure, dict.fromkeys(measure or PUBLISHED_MEASURES)))
    rows = read_scores(scores)
    known = [row.score for row in rows if row.score is not None]
    if len(known) < _MIN_SCORES or len(set(known)) == 1:
        found = f"has {counted(len(known), 'score')}, {len(set(known))} different"
        raise input_error(scores, f"{found}. A fit needs at least {_MIN_SCORES} that are not all equal.")
    paths = dict.fromkeys(path for row in rows for path in row[:2])
    check_output_folder(folder := output or Path(f"{scores.stem}-fit"), *paths)
    corpora = {path: read(path) for path in paths}
    tables = fit_scores(rows, corpora, measures)
    for name, table in tables.items():
        save_results(
            folder, name, table, "scatter:accuracy_against_distance" if name == "figure-3.4" else None
        )
    records: dict[str, Any] = {
        name: json.loads(table.to_json(orient="records")) for name, table in tables.items()
    }
    if any(row["extrapolated"] for row in records["predictions"]):
        logger.warning(
            "Some distances lie outside those of the scored rows, so their predictions may be far off."
        )
    if records["unseen"][0]["mae"] is None:
        logger.warning(
            "Too few scores remain with a corpus left out, so the error on unseen corpora is unknown."
        )
    best = records["table-3.3"][0]["measure"]
    if as_json:
        unseen = {row.pop("method"): row for row in records["unseen"]}
        result = {"measures": records["table-3.3"], "best": best, "leave_one_domain_out": unseen}
        return print_json({**result, "predictions": records["predictions"], "output": str(folder)})
    for title, name, keys in (
        (
            "The best measures (r is for negated Rényi)",
            "table-3.3",
            ["measure", "interval_size", "ratio", "r", "r2"],
        ),
        (
            "With each test corpus left out of the fit",
            "unseen",
            ["method", "mae", "coverage", "interval_width"],
        ),
        (
            f"Predictions from {best}, with 95% intervals",
            "predictions",
            ["train", "test", "predicted", "low", "high"],
        ),
    ):
        if shown := records[name][: _MEASURES_SHOWN if name == "table-3.3" else None]:
            print(f"{title}:")
            cells = [
                [v if isinstance(v, str) else "" if v is None else f"{v:.4g}" for v in map(r.get, keys)]
                for r in shown
            ]
            print_table(
                [key.replace("_", " ") for key in keys], cells, left=(0, 1) if name == "predictions" else (0,)
            )
            print()
    return print(f"Tables and plots are in {folder}")
