"""How well each predictor fits, and the examples of Table 3.11 and Figure 3.12."""

from pathlib import Path

import pandas as pd

from domainsim.replication.sections.conditional.settings import MIN_TOKENS, ONE_TAG_IS_ONE, PREDICTORS
from domainsim.replication.study.published import write_with_published
from domainsim.stats.regression import pearson
from domainsim.tables import Tables, read_table

_FITS = ["r", "r2", "r_one_tag_is_one", "r2_one_tag_is_one"]


def conditional_tables(pairs: pd.DataFrame, words: pd.DataFrame) -> Tables:
    return {
        "conditional": conditional_fits(pairs),
        "conditional-pairs": pairs,
        "conditional-words": _sums_by_source(words),
        "table-3.11": _example_words(words),
        "figure-3.12": words.groupby(["tau_b", "accuracy"]).size().reset_index(name="words"),
    }


def _sums_by_source(words: pd.DataFrame) -> pd.DataFrame:
    """Return the sums that the line of Figure 3.12 needs, where x is a word's τb and y its accuracy."""
    words = words.dropna(subset="tau_b")
    x, y = words["tau_b"], words["accuracy"]
    terms = pd.DataFrame({"words": 1, "x": x, "y": y, "xx": x * x, "yy": y * y, "xy": x * y})
    return terms.groupby(words["source"].to_numpy()).sum().reset_index(names="train_domain")


def conditional_fits(pairs: pd.DataFrame) -> pd.DataFrame:
    """A line is fitted for each test domain, and r and r² are averaged apart."""
    fits = []
    for about, rows in pairs.groupby(["text", "tokens_pct", "judged"], sort=False):
        targets = [target for _, target in rows.groupby("test_domain")]
        for name in PREDICTORS:
            other_reading = ONE_TAG_IS_ONE if name == "summed tau_b" else name
            fits.append((*about, name, *_mean_fit(targets, name), *_mean_fit(targets, other_reading)))
    return pd.DataFrame(fits, columns=["text", "tokens_pct", "judged", "predictor", *_FITS])


def _mean_fit(targets: list[pd.DataFrame], predictor: str) -> tuple[float, float]:
    r = pd.Series([pearson(t[predictor].to_numpy(float), t["accuracy"].to_numpy(float)) for t in targets])
    return r.mean(), (r**2).mean()


def _example_words(words: pd.DataFrame) -> pd.DataFrame:
    """A word that every source has, and one that some lack.

    They are `straight` and `locked`, as published, if those have enough tokens and a τb that varies.
    Otherwise they are the words whose τb varies most.
    """
    words = words[words["tokens"] >= MIN_TOKENS]
    candidates = words.groupby("token").agg(
        spread=("tau_b", "std"), sources_with_it=("tags", "count"), sources=("source", "size")
    )
    candidates = candidates[candidates["spread"] > 0].round(9)
    candidates = candidates.sort_values("spread", ascending=False, kind="stable")
    in_every_source = candidates["sources_with_it"] == candidates["sources"]

    chosen = []
    for published, is_of_kind in (("straight", in_every_source), ("locked", ~in_every_source)):
        most_varied = next(iter(candidates.index[is_of_kind]), None)
        chosen.append(published if published in candidates.index else most_varied)
    table = pd.concat(
        words[words["token"] == token].sort_values(["accuracy", "source"]) for token in dict.fromkeys(chosen)
    )
    # As published: 0 where τb is undefined, and nothing where the source lacks the word.
    table["tau_b"] = table["tau_b"].fillna(0).where(table["tags"].notna())
    return table[["token", "source", "accuracy", "tau_b", "tokens", "test_domain"]]


def write_results(pairs: Path, words: Path, example: Path, results: list[Path], label: str) -> None:
    tables = conditional_tables(read_table(pairs, exact=True), read_table(words, exact=True))
    write_with_published(tables | {"table-1.1": read_table(example, exact=True)}, results, label)
