"""domainsim features"""

from math import isnan
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from domainsim.cli.options import DEFAULT_SEED, Seed
from domainsim.cli.output import AsJson, print_json, print_table
from domainsim.errors import input_error, unknown_name

if TYPE_CHECKING:
    from domainsim.corpus.io.instance_files import Table

LIMITS = (
    "A feature is suspect if its values shift about as much as those of a synthetic harmful one. That is a\n"
    "reason to test without it, not proof: the method sees only how often each value occurs. It misses a\n"
    "feature whose meaning changes while its frequencies stay, and it flags harmless ones with many rare\n"
    "values, such as words. A gain ratio near 0 marks a feature that tells nothing."
)


def features(
    test: Annotated[
        Path, typer.Argument(help="Instances like those to be classified. Their class is not used.")
    ],
    train: Annotated[Path, typer.Argument(help="Training instances: TiMBL's columns, or CSV.")],
    class_column: Annotated[
        str | None, typer.Option("--class", metavar="COLUMN", help="Its name or number. Default: the last.")
    ] = None,
    header: Annotated[
        bool | None, typer.Option(help="Whether the first row has names. Default: detect.")
    ] = None,
    seed: Seed = DEFAULT_SEED,
    as_json: AsJson = False,
) -> None:
    """Flag the features whose values shift between TRAIN and TEST as a harmful feature's would."""
    import numpy as np

    from domainsim.corpus.io.instance_files import read_instances
    from domainsim.methods.deviation import check_features
    from domainsim.seeds import stream

    training = read_instances(train, header)
    columns = _columns(training, [str(number + 1) for number in range(len(training.rows[0]))])
    names = list(columns)
    label = class_column or names[-1]
    if label not in names and label.isdecimal() and 1 <= int(label) <= len(names):
        label = names[int(label) - 1]
    if label not in names:
        raise input_error(train, unknown_name("column", label, names))
    kept = [name for name in names if name != label]
    if not kept:
        raise input_error(train, "has one column only. Give the features, and then the class.")
    testing = read_instances(test, header)
    if testing.names is None and len(testing.rows[0]) not in (len(names), len(kept)):
        raise input_error(
            test, f"has {len(testing.rows[0])} columns, and {train} has {len(names)}. Give the same."
        )
    if testing.names and not training.names:
        testing = testing._replace(names=None, rows=[testing.names, *testing.rows])
    asked = _columns(testing, names if len(testing.rows[0]) == len(names) else kept)
    if missing := [name for name in kept if name not in asked]:
        raise input_error(
            test, f"has no column {missing[0]!r}. Add it, or use --no-header if it has no names."
        )

    values = np.array([np.unique([*asked[name], *columns[name]], return_inverse=True)[1] for name in kept])
    n_test, labels = len(testing.rows), np.unique(columns[label], return_inverse=True)[1]
    checked = check_features(values[:, :n_test], values[:, n_test:], labels, stream(seed, "features"))
    rows = [
        {
            key: None if isinstance(value, float) and isnan(value) else value
            for key, value in row._asdict().items()
        }
        | {"feature": f"({row.feature} reference)" if isinstance(row.feature, str) else kept[row.feature]}
        for row in checked
    ]
    if as_json:
        real = [row for row in rows if row["gain_ratio"] is not None]
        print_json(
            {"features": real, "references": [row for row in rows if row not in real], "limits": LIMITS}
        )
        return
    cells = [
        (
            *(str(row[key]) for key in ("feature", "group", "values")),
            *(
                "" if row[key] is None else f"{row[key]:.3g}"
                for key in ("distance", "deviation", "gain_ratio")
            ),
            "suspect" if row["suspect"] else "",
        )
        for row in rows
    ]
    print_table(["feature", "group", "values", "distance", "deviation (%)", "gain ratio", ""], cells)
    print(f"\n{LIMITS}")


def _columns(table: "Table", default_names: list[str]) -> dict[str, tuple[str, ...]]:
    names = table.names or default_names
    unique = [name if names.count(name) == 1 else f"{name} ({place})" for place, name in enumerate(names, 1)]
    return dict(zip(unique, zip(*table.rows, strict=True), strict=True))
