"""How far `domainsim budget` misses the true gain, beside its rivals, and what choosing the rows is worth.

    cd tests && ../run python -m benchmarks.bench_budget FOLDER tuning    # or: held-out, blind

docs/budget.md describes the cases and what FOLDER must hold. `budget_cases.py` fixes the split.
"""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats
from scipy.optimize import least_squares

from benchmarks.budget_cases import CORPORA, SEED, cases
from domainsim import make_tagger, predict
from domainsim.corpus.corpus import concatenate
from domainsim.corpus.sampling import sample_tokens
from domainsim.measures.distance import apply_by_id
from domainsim.measures.profile import Profile
from domainsim.methods.budget.choice import choose_sentences
from domainsim.methods.budget.gain import SHRINKAGE, Forecast, learning_curve
from domainsim.methods.budget.unknown_rate import parts_of

SIZES = np.array([1000, 2500, 5000, 10_000, 20_000])
#: The power law error × (1 + weight × labelled / training tokens) ** −exponent, as fitted on `tuning`.
WEIGHT, EXPONENT = 16.5, 0.175


def power_law(rows, weight=WEIGHT, exponent=EXPONENT):
    return rows["error"] * (1 - (1 + weight * rows["tokens"] / rows["training"]) ** -exponent)


def kl_ratio(case, n_tokens):
    """The plain ratio law: KL of each part of the text after adding tokens of the rest, over KL before."""
    before = after = 0
    for part in parts_of(case.text):
        test = Profile(case.text.take(part))
        rest = case.text.take(np.setdiff1d(np.arange(case.text.n_sentences), part))
        extended = concatenate([case.train, sample_tokens(rest, n_tokens, SEED)], "extended")
        before += apply_by_id("kl", test, Profile(case.train))
        after += apply_by_id("kl", test, Profile(extended))
    return after / before


def outcomes(case, tagger):
    """Yield a row for each number of tokens, and each form in which `budget` is given the text."""
    make = partial(make_tagger, tagger)

    def accuracy_with(*labelled):
        return make().fit(concatenate([case.train, *labelled], "extended")).score(case.test)

    sizes = SIZES[case.text.n_tokens >= SIZES]
    unaided = accuracy_with()
    truth = np.array([accuracy_with(sample_tokens(case.text, n, SEED, "truth")) for n in sizes])
    learning = learning_curve(make, case.train, SEED)
    text = replace(case.text, tags=None)
    forms = {
        "whole": text,
        "no documents": replace(text, document_ids=np.zeros_like(text.document_ids)),
        "first quarter": text.head(text.n_tokens // 4),
    }
    for form, target in forms.items():
        start = predict(target, train=case.train, tagger=tagger, seed=SEED)
        forecast = Forecast(case.train, target, (start.accuracy, start.low, start.high), learning)
        rows = pd.DataFrame(forecast.at(sizes)._asdict())
        rows = rows.assign(form=form, true_accuracy=truth, true_gain=truth - unaided)
        if form == "whole":
            rows = rows.assign(error=100 - start.accuracy, training=case.train.n_tokens)
            own_exponent = np.log(learning.errors[0] / learning.errors[1]) / np.log(SHRINKAGE)
            rows["power law, own curve"] = power_law(rows, 1, own_exponent)
            rows["power law, tuned"] = power_law(rows)
            rows["plain ratio law"] = rows["error"] * [1 - kl_ratio(case, n) for n in sizes]
            has_choice = 2 * sizes <= text.n_tokens
            chosen = [case.text.take(choose_sentences(case.train, text, n)) for n in sizes[has_choice]]
            rows.loc[has_choice, "lead of choosing"] = list(map(accuracy_with, chosen)) - truth[has_choice]
        yield rows


def report(rows):
    rivals = ["plain ratio law", "power law, tuned", "power law, own curve"]
    figures = pd.DataFrame(
        {
            "true gain": rows["true_gain"],
            "miss": (rows["gain"] - rows["true_gain"]).abs(),
            "bias": rows["gain"] - rows["true_gain"],
            "held": 100 * rows["true_gain"].between(rows["gain_low"], rows["gain_high"]),
            "width": rows["gain_high"] - rows["gain_low"],
            "accuracy miss": (rows["accuracy"] - rows["true_accuracy"]).abs(),
            "accuracy held": 100 * rows["true_accuracy"].between(rows["low"], rows["high"]),
            "accuracy width": rows["high"] - rows["low"],
            **{rival: (rows[rival] - rows["true_gain"]).abs() for rival in rivals},
            "lead of choosing": rows["lead of choosing"],
        }
    )
    whole = rows[rows["form"] == "whole"]
    for keys in (rows["form"], whole["corpus"], whole["tokens"]):
        groups = figures.groupby(keys, sort=False)
        print(groups.mean().assign(points=groups.size()).round(2).to_string(), end="\n\n")
    by_corpus = figures.groupby(whole["corpus"]).mean()
    for name in ("miss", "lead of choosing"):
        means = by_corpus[name]
        low, high = stats.t.interval(0.95, len(means) - 1, means.mean(), means.sem())
        print(f"{name}, with the corpus as the unit: {means.mean():.2f} ({low:.2f} to {high:.2f})")
    fitted = least_squares(
        lambda constants: power_law(whole, *constants) - whole["true_gain"],
        [WEIGHT, EXPONENT],
        loss="soft_l1",
        f_scale=0.3,
    )
    print("The best power law for these very cases misses by", np.abs(fitted.fun).mean().round(2), fitted.x)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("corpora", choices=CORPORA)
    parser.add_argument("--tagger", default="mbt")
    parser.add_argument("--rows", type=Path, help="write every row to this TSV file")
    arguments = parser.parse_args()

    tables = [
        rows.assign(corpus=corpus, train=case.train.name, target=case.text.name)
        for corpus in CORPORA[arguments.corpora]
        for case in cases(arguments.folder, corpus)
        for rows in outcomes(case, arguments.tagger)
    ]
    rows = pd.concat(tables, ignore_index=True)
    if arguments.rows:
        rows.to_csv(arguments.rows, sep="\t", index=False)
    report(rows)


if __name__ == "__main__":
    main()
