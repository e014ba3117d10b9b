"""Distance deviation on the tagger's own instances (4.3.2, 4.3.4; Tables 4.11 to 4.13, Figure 4.4)."""

from collections.abc import Hashable, Iterator

import numpy as np
import pandas as pd

from domainsim.config.mbt import Mbt
from domainsim.config.study import RealFeatures
from domainsim.corpus.corpus import Corpus
from domainsim.learners.knn.casebase import case_base
from domainsim.learners.mbt import Features, rare_tokens
from domainsim.learners.patterns import parse_pattern
from domainsim.methods.deviation import Kind, synthetic_feature
from domainsim.seeds import stream
from domainsim.stats.regression import pearson
from domainsim.study.deviation_runs import NONE, Instances, joined, omission_runs

PATTERNS = {"known": "dddddwfWwaaaaa", "unknown": "dddwFwaaachnpsss"}
_INJECTED_ALPHA = 0.05
_SCORES = ["performance_difference", "distance_deviation_pct"]


def feature_runs(corpus: Corpus, part: str, settings: RealFeatures, seed: int) -> pd.DataFrame:
    """`part` is a classifier, or 'injected': a small set of unknown words with each kind of added feature."""
    classifier = "unknown" if part == "injected" else part
    domains = dict(domain_instances(corpus, classifier, getattr(settings, f"{part}_instances"), seed))
    base = case_base(*joined(domains.values()))
    facts = pd.DataFrame({"n_feature_values": base.distinct_values, "gain_ratio": base.gain_ratio})
    facts = facts.assign(description=list(map(str, parse_pattern(PATTERNS[classifier]))))
    # A many-valued feature gets about as many values as the largest real one.
    many = max(2, round(base.distinct_values.max() / len(base.labels)))
    additions: list[tuple[Kind, int] | None] = [None]
    additions += [("bad", 1), ("good", 1), ("bad", many), ("good", many)] if part == "injected" else []
    tables = []
    for addition in additions:
        name = f"{addition[0]}, {'few' if addition[1] == 1 else 'many'} values" if addition else NONE
        described = facts.copy()
        if addition:
            described.loc[len(facts), ["n_feature_values", "description"]] = (
                len(base.labels) * addition[1],
                "injected",
            )
        described["excluded_feature"] = [str(number + 1) for number in described.index]
        for domain, test in domains.items():
            train, random = (
                joined(i for d, i in domains.items() if d != domain),
                stream(seed, domain, "thirds"),
            )
            tests, trains = test.thirds(random), train.thirds(random)
            if addition:
                tests = [_inject(third, addition, len(base.labels), True, random) for third in tests]
                trains = [_inject(third, addition, len(base.labels), False, random) for third in trains]
            runs = pd.concat(omission_runs(tests, third) for third in trains)
            means = runs.groupby("excluded_feature", sort=False).mean().reset_index().merge(described, "left")
            tables.append(means.assign(part=part, injected=name, test_domain=domain))
    return pd.concat(tables)


def domain_instances(
    corpus: Corpus, classifier: str, limit: int | None, seed: int
) -> Iterator[tuple[str, Instances]]:
    """Each domain's instances from its own lexicon, with gold left tags, numbered alike in all."""
    pattern, settings = parse_pattern(PATTERNS[classifier]), Mbt()
    numbers: dict[Hashable, int] = {}
    labels: dict[int, int] = {}
    for name in corpus.domains:
        domain = corpus.domain(name)
        features = Features(domain, settings)
        rare = rare_tokens(domain, features.word_counts, settings.rare_count)
        chosen = (
            np.flatnonzero(rare)
            if classifier == "unknown" and rare.sum() >= 3
            else np.arange(domain.n_tokens)
        )
        tokens = np.zeros(domain.n_tokens, bool)
        tokens[stream(seed, corpus.name, name, "instances").permutation(chosen)[:limit]] = True
        values = features.instances(pattern, domain, tokens)
        meanings = {kind: features.meanings(kind) for kind in "aw"}
        for row, feature in zip(values, pattern, strict=True):
            if feature.kind in meanings:
                own, places = np.unique(row, return_inverse=True)
                row[:] = np.take(
                    [numbers.setdefault(meanings[feature.kind][v], len(numbers)) for v in own], places
                )
        tags = domain.require_tags("making instances")[tokens].tolist()
        yield name, Instances(values, np.array([labels.setdefault(tag, len(labels)) for tag in tags]))


def _inject(
    instances: Instances,
    addition: tuple[Kind, int],
    n_classes: int,
    is_test: bool,
    random: np.random.Generator,
) -> Instances:
    alphas = np.full(n_classes, _INJECTED_ALPHA)
    row = synthetic_feature(addition[0], instances.classes, alphas, addition[1], is_test, random)
    return Instances(np.vstack([instances.values, row]), instances.classes)


def feature_tables(runs: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Means over the held-out domains."""
    runs = runs.astype({"excluded_feature": str})

    def table(part: str, injected: str = NONE) -> pd.DataFrame:
        rows = runs[
            (runs["part"] == part) & (runs["injected"] == injected) & (runs["excluded_feature"] != NONE)
        ]
        means = rows.groupby(["excluded_feature", "description"])[
            [*_SCORES, "n_feature_values", "gain_ratio"]
        ].mean()
        return means.reset_index().sort_values(["n_feature_values", "distance_deviation_pct"])

    real, bad = table("injected").set_index("excluded_feature"), table("injected", "bad, few values")
    mixed = bad[["excluded_feature", "n_feature_values", "description"]].copy()
    for column in _SCORES:
        mixed[_named(column, "real")] = mixed["excluded_feature"].map(real[column])
        mixed[_named(column, "with_bad")] = bad[column]
    kinds = [kind for kind in runs["injected"].unique() if kind != NONE]
    added = pd.concat(
        table("injected", kind).query("description == 'injected'").assign(injected=kind) for kind in kinds
    )
    points = runs.query("excluded_feature == @NONE and part != 'injected'").rename(
        columns={"part": "classifier"}
    )
    fits = [
        (
            name,
            rows["micro_f"].mean(),
            rows["micro_f"].std(),
            pearson(*rows[["distance", "micro_f"]].to_numpy().T) ** 2,
        )
        for name, rows in points.groupby("classifier")
    ]
    return {
        "table-4.11": table("unknown"),
        "table-4.12": table("known"),
        "table-4.13": mixed,
        "injected-features": added[["injected", "n_feature_values", *_SCORES]],
        "instance-fits": pd.DataFrame(fits, columns=["classifier", "micro_f", "sd_micro_f", "r2"]),
        "figure-4.4": points[["classifier", "test_domain", "distance", "micro_f"]],
    }


def _named(column: str, variant: str) -> str:
    return column.replace("_pct", f"_{variant}_pct") if column.endswith("_pct") else f"{column}_{variant}"
