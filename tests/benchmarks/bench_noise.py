"""The real study on real text whose sentences are dealt at random into domains.

    cd tests && ../run python -m benchmarks.bench_noise CORPUS WORK_FOLDER [--trials 3] [--domains 7]

CORPUS is a tagged file or folder. Each trial is a whole study, with the panel's smaller amounts.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

import domainsim as ds
from domainsim.corpus.corpus import Document
from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.loading import load_study
from domainsim.replication.study.members import is_for_the_panel
from domainsim.tables import read_table
from support.claims import single_effects

#: These compare taggers, selections or features, or say that self-training loses. They are not about how
#: domains differ, so they can be true of any text.
TRUE_OF_ANY_TEXT = ("C11a", "C14", "C21", "C22", "C23", "C24", "C25", "C29", "C31", "C40")


def dealt(corpus, domains, random):
    parts = tuple(Document("", f"part-{number}") for number in range(domains))
    owners = (random.permutation(corpus.n_sentences) % domains).astype(np.int32)
    return replace(corpus, documents=parts, document_ids=owners, trees=None)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--trials", type=int, default=3)
    parser.add_argument("--domains", type=int, default=7)
    arguments = parser.parse_args()

    corpus = ds.read_corpus(arguments.corpus)
    sections = [name for name, section in SECTIONS.items() if is_for_the_panel(section)]
    config = load_study({}, SECTIONS).panel_options.settings | {"sections": sections}
    trials = []
    for trial in range(arguments.trials):
        text = dealt(corpus, arguments.domains, np.random.default_rng(trial))
        run = ds.replicate(corpus=text, directory=arguments.folder / f"trial-{trial}", config=config)
        trials.append(read_table(run.results / "tables" / "evidence.tsv").assign(reading="default"))

    rows = single_effects(pd.concat(trials)).query("not has_margin")
    print(rows.groupby("id")[["effect", "found"]].mean().round(2).to_string())
    rows = rows[~rows["id"].str.startswith(TRUE_OF_ANY_TEXT)]
    holds = rows["verdict"].eq("holds").mean()
    print(f"Of {len(rows)} effects of domains, {rows['found'].mean():.1%} are found and {holds:.1%} hold.")


if __name__ == "__main__":
    main()
