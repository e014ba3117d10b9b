"""Flag the features that may harm a classifier on the test data (section 4.3.4)."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import pandas as pd

from domainsim.api.arguments import as_flag, as_integer
from domainsim.api.instances import as_instances
from domainsim.api.results import Result, Summary, TextTable, records
from domainsim.defaults import DEFAULT_SEED
from domainsim.files import StrPath
from domainsim.methods.deviation import check_features
from domainsim.progress import shows
from domainsim.seeds import stream

LIMITS = (
    "A feature is suspect if its values shift about as much as those of a synthetic harmful one. That is a\n"
    "reason to test without it, not proof: the method sees only how often each value occurs. It misses a\n"
    "feature whose meaning changes while its frequencies stay, and it flags harmless ones with many rare\n"
    "values, such as words. A gain ratio near 0 marks a feature that tells nothing."
)


@dataclass(frozen=True, eq=False, repr=False)
class FeatureCheck(Result):
    #: A row per feature. Those with about as many `values` form a `group`.
    features: pd.DataFrame
    #: For each group, the synthetic random and harmful features that its features were compared with.
    references: pd.DataFrame
    #: What the method cannot see, in words.
    limits: str = LIMITS

    def _summary(self) -> Summary:
        by_group = pd.concat([self.features, self.references]).sort_values("group", kind="stable")
        rows = [row | {"verdict": "suspect" if row["suspect"] else ""} for row in records(by_group)]
        columns = {"feature": "{feature}", "group": "{group}", "values": "{values}"}
        columns |= {"distance": "{distance:.3g}", "deviation (%)": "{deviation:.3g}"}
        columns |= {"gain ratio": "{gain_ratio:.3g}", "": "{verdict}"}
        return [TextTable.of(rows, columns), "", self.limits]


@shows("Checking the features")
def features(
    test: StrPath | Iterable[Any],
    train: StrPath | Iterable[Any],
    *,
    class_column: str | int | None = None,
    header: bool | None = None,
    seed: int = DEFAULT_SEED,
) -> FeatureCheck:
    """Flag the features whose values shift between `train` and `test` as a harmful feature's would.

    Every value is taken as a category, so put continuous numbers into bins first.

    Args:
        test: Instances like those to be classified, a row each: a DataFrame, records, or the path of a table
            or of TiMBL's columns. Their class is not used, and may be left out.
        train: The training instances with their class, in any of the same forms.
        class_column: The name of the column with the class, or its number from 1. The default is the
            column called `class` or `label`, or else the last.
        header: Whether a file's first row has names. The default is to detect that.
        seed: The same seed gives the same synthetic features to compare with.

    Returns:
        A result with the DataFrames `features` and `references`, and the method's `limits`.

    Example:
        >>> import domainsim as ds
        >>> import pandas as pd
        >>> train = pd.DataFrame({"sky": ["grey", "blue"] * 50, "year": [1, 2] * 50, "rain": [1, 0] * 50})
        >>> test = pd.DataFrame({"sky": ["grey", "blue"] * 50, "year": [2, 3] * 50})
        >>> ds.features(test, train).features[["feature", "suspect"]]
          feature  suspect
        0     sky    False
        1    year     True
    """
    if class_column is not None and not isinstance(class_column, str):
        class_column = str(as_integer(class_column, "class_column"))
    header = None if header is None else as_flag(header, "header")
    random = stream(as_integer(seed, "seed"), "features")

    instances = as_instances(test, train, class_column, header)
    names = instances.features
    checked = check_features(instances.test, instances.train, instances.train_classes, random)

    # A real feature comes back as its place, and a synthetic one as its kind.
    real = [
        row._asdict() | {"feature": names[row.feature]} for row in checked if isinstance(row.feature, int)
    ]
    synthetic = [
        row._asdict() | {"feature": f"({row.feature} reference)"}
        for row in checked
        if isinstance(row.feature, str)
    ]
    return FeatureCheck(pd.DataFrame(real), pd.DataFrame(synthetic))
