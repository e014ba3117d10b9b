"""domainsim distance"""

from pathlib import Path
from typing import Annotated, Any

import typer

from domainsim.cli.options import DEFAULT_SEED, Seed, settings_from
from domainsim.cli.output import AsJson, check_output_folder, print_json, print_table, save_results
from domainsim.cli.reading import Reader, reads_corpora
from domainsim.errors import DomainsimError

DEFAULT_MEASURES = ["kl", "renyi:0.99", "js", "suwr", "unknown-tokens"]
_WORDS_SHOWN, _STEPS, _MIN_RESAMPLES = 20, 20, 20


@reads_corpora
def distance(
    read: Reader,
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="TEST TRAIN [MORE]...", help="With more paths, or one with several domains: a matrix."
        ),
    ],
    measure: Annotated[
        list[str] | None,
        typer.Option(
            "--measure", "-m", metavar="ID", help=f"Repeatable. Default: {', '.join(DEFAULT_MEASURES)}."
        ),
    ] = None,
    assignments: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="A measure option, as lowercase=true."),
    ] = None,
    bootstrap: Annotated[
        int, typer.Option(metavar="N", min=0, help="95% intervals from N resamples, say 200.")
    ] = 0,
    stability: Annotated[
        bool, typer.Option("--stability", help="Show how the distance moves with size.")
    ] = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show the words behind the first measure.")
    ] = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="DIR", help="For tables and plots.")
    ] = None,
    seed: Seed = DEFAULT_SEED,
    as_json: AsJson = False,
) -> None:
    """Measure how far TEST lies from TRAIN. The order matters, and tags are not needed."""
    from domainsim.config.base import parse
    from domainsim.config.measure_options import MeasureOptions
    from domainsim.measures.distance import apply_by_id, compare, signature
    from domainsim.measures.profile import Profile, comparable
    from domainsim.measures.registry import parse_measure

    measures = list(map(parse_measure, dict.fromkeys(measure or DEFAULT_MEASURES)))
    options = parse(MeasureOptions, settings_from(assignments), "--set")
    if 0 < bootstrap < _MIN_RESAMPLES:
        raise DomainsimError(
            f"--bootstrap {bootstrap}: too few for a 95% interval. Give at least {_MIN_RESAMPLES}."
        )
    check_output_folder(output, *paths)
    if len(paths) != 2:
        if bootstrap or stability or explain:
            raise DomainsimError(
                "--bootstrap, --stability and --explain are for one pair. Give TEST and TRAIN."
            )
        from domainsim.cli.matrix import show_matrix

        return show_matrix(
            read.several(paths), measures if measure else measures[:1], options, output, as_json
        )

    if explain:
        from domainsim.methods.inspection import check_explainable

        check_explainable(measures[0], options)
    test, train = map(Profile, comparable([read(path) for path in paths], options.lowercase))
    distances, unknown = compare(test, train, measures, options), apply_by_id("unknown-tokens", test, train)
    result: dict[str, Any] = {"distances": distances, "unknown_tokens": unknown}
    headings, rows = ["measure", "value"], [[name, f"{value:.6g}"] for name, value in distances.items()]
    if bootstrap:
        from domainsim.methods.inspection import bootstrap_intervals

        result["intervals"] = bootstrap_intervals(
            test.corpus, train.corpus, measures, options, bootstrap, seed
        )
        headings.append("95% interval")
        rows = [[*row, "{:.4g} to {:.4g}".format(*result["intervals"][row[0]])] for row in rows]
    if stability:
        from domainsim.methods.inspection import growth

        curves = growth(test.corpus, train.corpus, measures, options, _STEPS, seed)
        save_results(output, "stability", curves, "inspection:growth")
        halves = curves[curves["share_pct"] == 50].set_index("measure")["distance"]
        result["stability"] = curves.to_dict("records")
        headings += ["with half the text", "settled"]
        rows = [[*r, f"{halves[r[0]]:.4g}", _settled(halves[r[0]], distances[r[0]])] for r in rows]
    if explain:
        from domainsim.methods.inspection import contributions

        words = contributions(test, train, measures[0], options)
        save_results(output, "words", words, "inspection:words")
        result["words"] = words.head(_WORDS_SHOWN).drop(columns="measure").to_dict("records")
    if output:
        save_results(output, "distances", _table(distances, result.get("intervals")))
    if as_json:
        return print_json({**result, "signature": signature(measures, options)})
    print_table(headings, rows)
    if "perplexity" in distances:
        print(f"\nPerplexity skips the {unknown:.1%} of test tokens that training lacks.")
    if stability:
        print("\nA distance that has not settled can be compared only between corpora of these sizes.")
    if explain:
        print()
        cells = [
            (w["word"], f"{w['share_pct']:.2f}", str(w["test_count"]), str(w["train_count"]))
            for w in result["words"]
        ]
        print_table(["word", f"% of {measures[0].id}", "in test", "in training"], cells)
    return print(f"\n{signature(measures, options)}")


def _table(distances: dict[str, float], intervals: dict[str, tuple[float, float]] | None) -> Any:
    import pandas as pd

    table = pd.DataFrame(distances.items(), columns=["measure", "distance"])
    if intervals:
        table[["low", "high"]] = [intervals[name] for name in distances]
    return table


def _settled(half: float, whole: float) -> str:
    """Within 5% of its value with half the text."""
    return "yes" if abs(half - whole) <= 0.05 * abs(whole) else "no"
