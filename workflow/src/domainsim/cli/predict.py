"""domainsim predict and rank"""

import logging
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from domainsim.cli.options import DEFAULT_SEED, Seed, TaggerName
from domainsim.cli.output import AsJson, print_json, print_table
from domainsim.cli.reading import Reader, reads_corpora
from domainsim.errors import DomainsimError

logger = logging.getLogger(__name__)
Target = Annotated[Path, typer.Argument(help="The text to be tagged. Any tags it has are not looked at.")]


@reads_corpora
def predict(
    read: Reader,
    target: Target,
    train: Annotated[Path, typer.Option(metavar="PATH", help="The tagged training corpus.")],
    calibrate: Annotated[
        Path | None, typer.Option(metavar="PATH", help="Tagged text of other domains, not to be trained on.")
    ] = None,
    tagger: TaggerName = "mbt",
    seed: Seed = DEFAULT_SEED,
    as_json: AsJson = False,
) -> None:
    """Estimate the accuracy on TARGET of a tagger trained on a corpus, with a 95% interval."""
    from domainsim.learners.registry import make_tagger
    from domainsim.methods.prediction.estimate import predict_accuracy

    make_tagger(tagger)
    corpora = read(train), read(target), read(calibrate) if calibrate else None
    result, basis = predict_accuracy(partial(make_tagger, tagger), *corpora, seed)
    unknown = f"{result.unknown_pct:.1f}% of the target's tokens are unknown"
    if result.is_extrapolated:
        problem = f"{unknown}, against at most {result.calibrated_unknown_pct:.1f}% in calibration"
        logger.warning(
            "The target lies outside what the estimate was calibrated on: %s. It may be far off.", problem
        )
    if as_json:
        print_json(
            {
                **result._asdict(),
                "extrapolated": result.is_extrapolated,
                "calibration": basis,
                "tagger": tagger,
            }
        )
    else:
        print(
            f"Expected accuracy {result.accuracy:.1f}% (95% interval {result.low:.1f} to {result.high:.1f})"
        )
        print(f"Calibrated on {basis}; {unknown}.")


@reads_corpora
def rank(
    read: Reader,
    target: Target,
    candidates: Annotated[
        list[Path], typer.Argument(metavar="CANDIDATE...", help="Or one path with several domains.")
    ],
    measure: Annotated[
        str, typer.Option("--measure", "-m", metavar="ID", help="The distance.")
    ] = "renyi:0.99",
    equal_size: Annotated[
        bool, typer.Option("--equal-size", help="Rank samples of one size instead.")
    ] = False,
    seed: Seed = DEFAULT_SEED,
    as_json: AsJson = False,
) -> None:
    """Order training corpora for TARGET, best first. Size counts, as it does for the tagger."""
    from domainsim.measures.registry import parse_measure
    from domainsim.methods.ranking import candidate_distances
    from domainsim.report.record import ranking_record

    parsed = parse_measure(measure)
    if parsed.family.direction == "none":
        raise DomainsimError(f"{parsed.id} does not say which corpus is nearer. Rank with another measure.")
    text, corpora = read(target), read.several(candidates)
    whole, equal = candidate_distances(text, list(corpora.values()), parsed.id, seed)
    rows: list[dict[str, Any]] = [
        {
            "corpus": name,
            "distance": e if equal_size else w,
            "tokens": c.n_tokens,
            "whole": w,
            "equal_size": e,
        }
        for (name, c), w, e in zip(corpora.items(), whole, equal, strict=True)
    ]
    rows.sort(key=lambda row: row["distance"])
    record = ranking_record(f"{parsed.id}, equal size" if equal_size else parsed.id)
    if as_json:
        print_json({"ranking": rows, "measure": parsed.id, "record": record})
        return
    cells = [(r["corpus"], f"{r['tokens']:,}", f"{r['whole']:.4g}", f"{r['equal_size']:.4g}") for r in rows]
    print_table(["corpus", "tokens", parsed.id, "at equal size"], cells)
    for number, r in enumerate(record):
        lost = f"; else it lost {r['lost']:.2f} points" if r["lost"] else ""
        print(
            "\n" * (not number)
            + f"On {r['corpus']} the first was best for {r['hits']} of {r['targets']} targets{lost}."
        )
