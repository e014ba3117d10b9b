"""How much a model gains from each way of choosing a tenth of a pool, over a random choice.

    pip install data-selection
    cd tests && ../run python -m benchmarks.bench_select_quality held-out ../results/open/corpora TASKS

The first folder is from a run of the open study, and TASKS has the archives of the classification corpora.
`select_trials` has the plan. Our methods run through `domainsim.select`, with its defaults. An interval is
the 95% t interval over the target domains, after averaging each domain's trials.
"""

import logging
from argparse import ArgumentParser
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats

import domainsim
from benchmarks.select_rivals import dsir_order, tfidf_order
from benchmarks.select_trials import DEVELOPMENT, HELD_OUT, classification_trials, tagging_trials
from domainsim.io.rows.batches import string_array
from domainsim.methods.selection.choosing import fill_budget
from domainsim.methods.selection.hashing import tokenise
from domainsim.seeds import stream

RIVALS = ["random", "tfidf", "dsir", "moore-lewis", "greedy"]
#: A classifier on a few hundred rows varies far more than a tagger, and costs less.
SEEDS = {"tagging": 1, "classification": 5}
RANDOM_DRAWS = 3


def accuracies(trial, random):
    """Yield each method's accuracy at equal rows and at equal tokens."""
    are_texts = isinstance(trial.pool[0], str)
    texts, target = ([x if are_texts else " ".join(x) for x in part] for part in (trial.pool, trial.target))
    # Each budget is held to one count of tokens: the corpus's own, or else that of a streamed pool.
    tokens = (
        np.diff(tokenise(string_array(texts), False).offsets) if are_texts else list(map(len, trial.pool))
    )
    tokens = np.array(tokens)
    orders = [("tfidf", tfidf_order(texts, target)), ("dsir", dsir_order(texts, target, random))]
    orders += [("random", random.permutation(len(texts))) for _ in range(RANDOM_DRAWS)]
    for unit, amount in (("rows", len(texts) // 10), ("tokens", int(tokens.sum()) // 10)):
        choices = [
            (name, np.flatnonzero(fill_budget(order, tokens, None, {unit: amount}))) for name, order in orders
        ]
        for method in (None, "moore-lewis", "greedy"):
            result = domainsim.select(trial.pool, target=trial.target, method=method, **{unit: amount})
            choices.append((method or "default", result.indices))
        for method, chosen in choices:
            length = tokens[chosen].mean() / tokens.mean()
            yield {"budget": unit, "method": method, "accuracy": trial.accuracy(chosen), "length": length}


def with_interval(values):
    return f"{values.mean():+.1f} ± {stats.sem(values) * stats.t.ppf(0.975, len(values) - 1):.1f}"


def report(runs):
    keys = ["task", "budget", "corpus", "domain"]
    by_domain = runs.pivot_table("accuracy", keys, "method")[["default", *RIVALS]]
    gains = by_domain.drop(columns="random").sub(by_domain["random"], axis=0)
    leads = by_domain[RIVALS].rsub(by_domain["default"], axis=0)
    tables = {
        "Target domains": gains.groupby(keys[:2]).size(),
        "Gain over a random choice, in points": gains.groupby(keys[:2]).agg(with_interval),
        "The default's lead over each rival": leads.groupby(keys[:2]).agg(with_interval),
        "Gain by corpus": gains.groupby(keys[:3]).mean().round(1),
        "Length of the chosen rows, against the pool's": runs.pivot_table("length", keys[:2], "method").round(
            2
        ),
    }
    for title, table in tables.items():
        print(f"\n{title}\n{table.to_string()}")


if __name__ == "__main__":
    parser = ArgumentParser()
    parser.add_argument("part", choices=["development", "held-out"])
    parser.add_argument("tagged", type=Path)
    parser.add_argument("tasks", type=Path)
    parser.add_argument("--save", type=Path, help="a CSV file for every run's accuracy")
    arguments = parser.parse_args()
    logging.disable(logging.WARNING)
    makers = {
        "tagging": (tagging_trials, arguments.tagged),
        "classification": (classification_trials, arguments.tasks),
    }
    runs = pd.DataFrame(
        {
            "task": task,
            "corpus": corpus,
            "domain": trial.domain,
            "is_present": trial.is_present,
            "seed": seed,
            **run,
        }
        for task, corpora in (DEVELOPMENT if arguments.part == "development" else HELD_OUT).items()
        for corpus in corpora
        for seed in range(SEEDS[task])
        for trial in makers[task][0](makers[task][1], corpus, seed)
        for run in accuracies(trial, stream(seed, corpus, trial.domain, "rivals"))
    )
    if arguments.save:
        runs.to_csv(arguments.save, index=False)
    report(runs)
