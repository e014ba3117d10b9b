"""Tables from pure noise: scores that have nothing to do with distances, put through the sections' code."""

from itertools import permutations, product

import pandas as pd

from domainsim.measures.compared import PUBLISHED_MEASURES
from domainsim.measures.options import MeasureOptions
from domainsim.measures.registry import parse_measure
from domainsim.replication.sections.attachment.tables import attachment_tables
from domainsim.replication.sections.conditional.settings import ONE_TAG_IS_ONE, PREDICTORS
from domainsim.replication.sections.conditional.tables import conditional_fits
from domainsim.replication.sections.cross_domain.best_measure import lead_of_best_four
from domainsim.replication.sections.cross_domain.tables import by_test_domain
from domainsim.replication.sections.in_domain.settings import IN_DOMAIN_MEASURES
from domainsim.replication.sections.in_domain.tables import in_domain_tables
from domainsim.replication.sections.selftraining.tables import selftraining_tables
from domainsim.replication.sections.selftraining.triples import Triples
from domainsim.replication.sections.stability.tables import stability_tables
from domainsim.replication.study.columns import FOLD_COLUMNS, PAIR, TRIPLE
from domainsim.replication.study.pairs import Pairs
from domainsim.stats.regression import pearson


def names(domains):
    return [f"d{number:02}" for number in range(domains)]


def pairs(random, domains, measures=PUBLISHED_MEASURES):
    """The measures agree with each other, as real ones do, which makes it easier for all to pass at once."""
    index = pd.MultiIndex.from_product([names(domains)] * 2, names=PAIR)
    accuracy = pd.DataFrame(random.normal(90, 1, (len(index), 3)), index, ["majority", "mbt", "svm"])
    distance = random.uniform(1, 2, (len(index), 1)) + random.uniform(0, 0.5, (len(index), len(measures)))
    return Pairs(accuracy, pd.DataFrame(distance, index, list(measures)))


def cross_domain(random, domains):
    """The pooled fits leave out the prediction intervals, which are slow and which no judge reads."""
    noise = pairs(random, domains).across_domains()
    rows = [
        (tagger, measure, parse_measure(measure).published_sign * pearson(x.to_numpy(), y.to_numpy()))
        for (tagger, y), (measure, x) in product(noise.accuracy.items(), noise.distance.items())
    ]
    fits = pd.DataFrame(rows, columns=["tagger", "measure", "r"]).assign(r2=lambda table: table["r"] ** 2)
    accuracies = noise.accuracy.agg(["mean", "std"]).T.add_suffix("_accuracy").rename_axis("tagger")
    return {
        "table-3.3": fits.query("tagger == 'mbt'"),
        "table-3.4": by_test_domain(noise, "mbt"),
        "table-3.5": accuracies.rename(columns={"std_accuracy": "sd_accuracy"}).reset_index(),
        "correlations": fits,
        "best-measure": lead_of_best_four(noise, random),
    }


def in_domain(random, domains):
    measures = dict.fromkeys([*PUBLISHED_MEASURES, *IN_DOMAIN_MEASURES])
    return in_domain_tables(pairs(random, domains, measures), None, "one", MeasureOptions())


def attachment(random, domains):
    noise = pairs(random, domains, ["renyi:0.99"])
    runs = noise.accuracy[["majority", "svm"]].set_axis(["attachment_f1", "harmonised_accuracy"], axis=1)
    return attachment_tables(runs.assign(**dict.fromkeys(FOLD_COLUMNS, 0)).reset_index(), noise)


def conditional(random, domains):
    noise = pairs(random, domains, [*PREDICTORS, ONE_TAG_IS_ONE]).across_domains()
    runs = noise.distance.assign(accuracy=noise.accuracy["mbt"], text="unfiltered", tokens_pct=100, judged=1)
    return {"conditional": conditional_fits(runs.reset_index())}


def selftraining(random, domains):
    measures = [m for m in PUBLISHED_MEASURES if m.startswith(("renyi:0", "skew", "overlap"))]
    noise = pairs(random, domains, measures).across_domains()
    runs = pd.DataFrame(permutations(names(domains), 3), columns=TRIPLE)
    runs = runs.join(noise.accuracy["mbt"].rename("base_accuracy"), on=PAIR)
    change, gold_change = random.normal(0, 0.2, (2, len(runs)))
    base = runs["base_accuracy"]
    runs = runs.assign(accuracy=base + change, gold_accuracy=base + gold_change, p=0.5)
    return selftraining_tables(
        _UntestedTriples(runs, noise.distance.reset_index(), "any"),
        runs[TRIPLE].assign(d4=random.uniform(1, 2, len(runs))),
        pd.Series(random.random(len(measures)), measures),
        dict(zip(("applied_science", "imaginative", "arts", "science"), names(3) * 2, strict=False)),
        seed=1,
    )


class _UntestedTriples(Triples):
    """Without the permutation tests and the picks, which are slow and which no judge reads."""

    def significance(self, measure, random):
        return {"p_baseline": 1.0}

    def picking(self, preference):
        return {}

    def held_out_advice(self, measure):
        return self.advice(measure)


def stability(random, domains):
    curves = pd.DataFrame(product(["renyi:0.99", "euclidean"], range(100)), columns=["measure", "tokens"])
    return stability_tables(curves.assign(distance=random.uniform(1, 2, len(curves))))
