"""domainsim distance"""

from pathlib import Path
from typing import Annotated

import typer

from domainsim.cli.options import settings_from
from domainsim.cli.output import AsJson, print_json, print_table
from domainsim.cli.reading import Reader, reads_corpora

DEFAULT_MEASURES = ["kl", "renyi:0.99", "js", "suwr", "unknown-tokens"]


@reads_corpora
def distance(
    read: Reader,
    test: Annotated[Path, typer.Argument(help="The corpus that a tagger would be applied to.")],
    train: Annotated[Path, typer.Argument(help="The corpus that it would be trained on.")],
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
    as_json: AsJson = False,
) -> None:
    """Measure how far TEST lies from TRAIN. The order matters, and tags are not needed."""
    from domainsim.config import MeasureOptions, parse
    from domainsim.measures.distance import apply_by_id, compare, signature
    from domainsim.measures.profile import Profile, comparable
    from domainsim.measures.registry import parse_measure

    measures = [parse_measure(text) for text in measure or DEFAULT_MEASURES]
    options = parse(MeasureOptions, settings_from(assignments), "--set")
    corpora = comparable([read(path) for path in (test, train)], options.lowercase)
    test_profile, train_profile = map(Profile, corpora)
    distances = compare(test_profile, train_profile, measures, options)
    unknown = apply_by_id("unknown-tokens", test_profile, train_profile)
    if as_json:
        print_json(
            {"distances": distances, "unknown_tokens": unknown, "signature": signature(measures, options)}
        )
        return
    print_table(["measure", "value"], [(name, f"{value:.6g}") for name, value in distances.items()])
    if "perplexity" in distances:
        print(f"\nPerplexity skips the {unknown:.1%} of test tokens that training lacks.")
    print(f"\n{signature(measures, options)}")
