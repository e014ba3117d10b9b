"""domainsim selftrain"""

import logging
from pathlib import Path
from typing import Annotated, Any

import typer

from domainsim.cli.options import DEFAULT_SEED, Seed, TaggerName
from domainsim.cli.output import AsJson, check_output, emit, print_json, print_table
from domainsim.cli.reading import Reader, reads_corpora
from domainsim.errors import DomainsimError

logger = logging.getLogger(__name__)
#: Sizes that differ by more than this factor move a distance about as much as a change of domain does.
COMPARABLE = 1.25


@reads_corpora
def selftrain(
    read: Reader,
    unlabelled: Annotated[
        list[Path], typer.Argument(metavar="UNLABELLED...", help="The corpora to choose from.")
    ],
    train: Annotated[Path, typer.Option(metavar="PATH", help="The tagged training corpus.")],
    target: Annotated[Path, typer.Option(metavar="PATH", help="The text to be tagged.")],
    measure: Annotated[
        str, typer.Option("--measure", "-m", metavar="ID", help="The distance.")
    ] = "renyi:0.99",
    equal_size: Annotated[bool, typer.Option("--equal-size", help="Measure on samples of one size.")] = False,
    run: Annotated[
        bool, typer.Option("--run", help="Self-train with the best corpus, and tag the target.")
    ] = False,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="For --run.")] = None,
    tagger: TaggerName = "mbt",
    seed: Seed = DEFAULT_SEED,
    as_json: AsJson = False,
) -> None:
    """Rank unlabelled corpora for self-training, and say for each whether to expect a gain."""
    from domainsim.corpus.io.writing import mbt_text
    from domainsim.corpus.sampling import sample_tokens
    from domainsim.learners.registry import make_tagger
    from domainsim.measures.distance import distance
    from domainsim.measures.registry import parse_measure
    from domainsim.methods.selftraining import expects_gain, indicator_measures, self_train
    from domainsim.report.record import advice_record

    parsed, model = parse_measure(measure), make_tagger(tagger)
    if parsed not in indicator_measures([parsed.id]):
        raise DomainsimError(
            f"{parsed.id} is not always a positive distance. Use one such as renyi:0.99 or kl."
        )
    if run != bool(output):
        raise DomainsimError("--run and -o FILE go together.")
    check_output(output, train, target, *unlabelled)
    training, text, extras = read(train), read(target), {str(path): read(path) for path in unlabelled}
    if run:
        training.require_tags("self-training")
    size = min(corpus.n_tokens for corpus in (training, *extras.values()))
    d1, *d3s = (
        parsed.as_distance(
            distance(text, sample_tokens(corpus, size, seed) if equal_size else corpus, parsed.id)
        )
        for corpus in (training, *extras.values())
    )
    ranking: list[dict[str, Any]] = []
    for (path, corpus), d3 in sorted(zip(extras.items(), d3s, strict=True), key=lambda pair: pair[1]):
        factor = corpus.n_tokens / training.n_tokens
        if not (comparable := equal_size or 1 / COMPARABLE <= factor <= COMPARABLE):
            problem = f"{path} has {factor:.2f} times the training corpus's tokens"
            logger.warning("%s, and a larger corpus looks nearer. Use --equal-size.", problem)
        advice = {"ratio": d1 / d3 if d3 else None, "gain_expected": bool(expects_gain(d1, d3))}
        ranking.append(
            {
                "corpus": path,
                "tokens": corpus.n_tokens,
                "d1": d1,
                "d3": d3,
                **advice,
                "comparable": comparable,
            }
        )
    result: dict[str, Any] = {"ranking": ranking, "measure": parsed.id, "record": advice_record(parsed.id)}

    if run:
        if not ranking[0]["gain_expected"]:
            logger.warning("No gain is expected, but self-training goes ahead as asked.")
        before = model.fit(training).score(text) if text.tags is not None else None
        emit(mbt_text(self_train(model, training, extras[ranking[0]["corpus"]]).predict(text)), output)
        if before is not None:
            result |= {"accuracy_before": before, "accuracy_after": model.score(text)}
    if as_json:
        print_json(result)
    else:
        _print(result)


def _print(result: dict[str, Any]) -> None:
    rows = [
        (
            row["corpus"],
            f"{row['tokens']:,}",
            f"{row['d1']:.4g}",
            f"{row['d3']:.4g}",
            "∞" if row["ratio"] is None else f"{row['ratio']:.3f}",
            "yes" if row["gain_expected"] else "no",
        )
        for row in result["ranking"]
    ]
    print_table(["corpus", "tokens", "d1", "d3", "d1/d3", "gain expected"], rows)
    print()
    for record in result["record"]:
        print(
            f"On {record['corpus']}, self-training gained in {record['gain_after_yes_pct']:.0f}% of cases "
            f"with a yes, and in {record['gain_after_no_pct']:.0f}% of those with a no."
        )
    if not result["record"]:
        print("This measure's advice has no record.")
    if "accuracy_after" in result:
        print(
            "Accuracy on the target: {accuracy_before:.2f}% before, {accuracy_after:.2f}% after.".format(
                **result
            )
        )
