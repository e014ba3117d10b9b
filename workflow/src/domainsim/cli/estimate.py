"""domainsim estimate"""

from pathlib import Path
from typing import Annotated

import typer

import domainsim
from domainsim.api.reader import Reader
from domainsim.cli.options import Seed
from domainsim.cli.output import AsJson, show
from domainsim.cli.read_options import reads_corpora
from domainsim.defaults import DEFAULT_SEED
from domainsim.errors import DomainsimError

#: The exit status of a score under --fail-below. Bad input has 2, and a crash 1.
BELOW_THRESHOLD = 3


@reads_corpora
def estimate(
    reader: Reader,
    reference: Annotated[
        list[Path], typer.Option(metavar="PATH", help="Outputs with gold labels, or a saved calibration.")
    ],
    target: Annotated[
        Path | None, typer.Argument(help="The model's outputs on the new text, or with --model the text.")
    ] = None,
    metric: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="accuracy, macro-f1 or span-f1, which is the default for span tags."
        ),
    ] = None,
    classes: Annotated[
        str | None, typer.Option(metavar="A,B,...", help="The order of the classes in the outputs.")
    ] = None,
    model: Annotated[
        str | None, typer.Option(metavar="NAME", help="Run this Hugging Face classifier: a name or a folder.")
    ] = None,
    renamed: Annotated[
        list[str] | None, typer.Option("--map", metavar="OLD=NEW,...", help="Rename classes, as MISC=O.")
    ] = None,
    domain: Annotated[
        str | None, typer.Option(metavar="FIELD", help="The field with each example's domain.")
    ] = None,
    by: Annotated[
        str | None,
        typer.Option(metavar="FIELD", help="Estimate for each value of this field, or each 'file'."),
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the estimates: .png, .svg or .pdf.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE.json", help="Save the calibration, to serve as --reference.")
    ] = None,
    save_outputs: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Keep the outputs, so that the model runs only once."),
    ] = None,
    to_label: Annotated[int | None, typer.Option(metavar="N", help="Choose N rows to label next.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write those rows here.")
    ] = None,
    labels: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Such a file, with its labels filled in.")
    ] = None,
    margin: Annotated[
        float | None, typer.Option(metavar="POINTS", help="Say how many labels this precision needs.")
    ] = None,
    fail_below: Annotated[
        float | None,
        typer.Option(metavar="SCORE", help="Exit with status 3 if the score is lower, or not reliable."),
    ] = None,
    seed: Seed = DEFAULT_SEED,
    as_json: AsJson = False,
) -> None:
    """Estimate your own model's score on TARGET, with a 95% interval."""
    if to_label is not None and output is None:
        raise DomainsimError("--to-label: name the file to write the rows to, with -o FILE.")
    result = domainsim.estimate(
        target,
        reference=reference,
        metric=metric,
        classes=classes,
        model=model,
        class_map=_class_map(renamed or []),
        domain=domain,
        by=by,
        plot=plot,
        save=save,
        labels=labels or None,
        to_label=to_label,
        output=output,
        margin=margin,
        fail_below=fail_below,
        save_outputs=save_outputs,
        seed=seed,
        reading=reader,
    )
    show(result, as_json)
    if getattr(result, "passed", None) is False:
        raise typer.Exit(BELOW_THRESHOLD)


def _class_map(options: list[str]) -> dict[str, str]:
    new_names: dict[str, str] = {}
    for pair in (pair for option in options for pair in option.split(",")):
        old, _, new = map(str.strip, pair.partition("="))
        if not old or not new or new_names.setdefault(old, new) != new:
            raise DomainsimError(f"--map {pair}: write it as OLD=NEW, and give each class one new name.")
    return new_names
