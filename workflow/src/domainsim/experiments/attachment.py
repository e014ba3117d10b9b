"""PP attachment across domains, beside tagging on the same samples (3.5.2; Figures 3.10 and 3.11)."""

from dataclasses import replace

import numpy as np
import pandas as pd

from domainsim.corpus.corpus import Corpus
from domainsim.corpus.folds import Folds, TrainOn
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.learners.attachment.attacher import Attacher, attachment_f1, coverage, nearest_candidates
from domainsim.learners.attachment.instances import attachments
from domainsim.learners.tagger import Tagger
from domainsim.stats.regression import pearson
from domainsim.study.columns import PAIR, RUN
from domainsim.study.pairs import Pairs
from domainsim.study.tagging_runs import tagging_runs

TASKS = {"attachment": "attachment_f1", "tagging": "accuracy", "tagging, harmonised": "harmonised_accuracy"}


def attachment_runs(folds: Folds, fold: int, train_on: TrainOn, tagger: Tagger) -> pd.DataFrame:
    """Every run across domains, and in each domain one run within it."""
    every = attachments(folds.corpus)
    tests = {part: every.of_sentences(sentences) for part, sentences in folds.parts.items()}
    rows = []
    for domain in folds.corpus.domains:
        train = every.of_sentences(folds.training_sentences((domain, fold), train_on))
        attacher = Attacher().fit(train) if len(train.classes) else None
        own = (domain, fold if train_on == "rest" else (fold + 1) % folds.count)
        for part, test in tests.items():
            if part[0] != domain or part == own:
                baseline = nearest_candidates(test)
                chosen = attacher.predict(test) if attacher else baseline
                scores = attachment_f1(test, chosen), attachment_f1(test, baseline), coverage(test)
                rows.append((domain, fold, *part, *scores))
    table = pd.DataFrame(rows, columns=[*RUN, "attachment_f1", "nearest_f1", "coverage_pct"])
    tagged = tagging_runs(Folds(harmonised(folds.corpus), folds.fold_ids), fold, train_on, tagger)
    return table.merge(tagged[[*RUN, "accuracy"]].rename(columns={"accuracy": "harmonised_accuracy"}), on=RUN)


def harmonised(corpus: Corpus) -> Corpus:
    """With 'to' always tagged TO, as in GENIA. GUM and OntoNotes tag the preposition IN."""
    tagset = Vocabulary([*corpus.tagset, "TO"])
    corpus = corpus.with_tagset(tagset)
    tags, (preposition, to) = corpus.require_tags("harmonising"), tagset.encode(["IN", "TO"])
    is_to = np.isin(corpus.words, corpus.vocabulary.encode(["to", "To", "TO"]))
    return replace(corpus, tags=np.where(is_to & (tags == preposition), to, tags))


def attachment(runs: pd.DataFrame, pairs: Pairs) -> dict[str, pd.DataFrame]:
    (measure,) = pairs.available(["renyi:0.99"], 1)
    table = runs.groupby(PAIR).mean().drop(columns=RUN[1::2])
    table = table.assign(accuracy=pairs.accuracy["mbt"], distance=pairs.distance[measure], measure=measure)
    table = table.reset_index()
    across = table[table["train_domain"] != table["test_domain"]]
    across = across.assign(with_genia=(across[PAIR] == "genia").any(axis=1).astype(int))
    subsets = {"all": across} | (
        {"without genia": across.query("with_genia == 0")} if across.with_genia.any() else {}
    )
    fits = [
        (
            task,
            name,
            len(rows),
            rows[column].mean(),
            pearson(rows["distance"].to_numpy(), rows[column].to_numpy()) ** 2,
        )
        for name, rows in subsets.items()
        for task, column in TASKS.items()
    ]
    return {
        "attachment": table,
        "attachment-fits": pd.DataFrame(fits, columns=["task", "pairs", "n", "mean_score", "r2"]).assign(
            measure=measure
        ),
        "figure-3.10": across[[*PAIR, "measure", "distance", "attachment_f1", "with_genia"]],
        "figure-3.11": across[[*PAIR, "measure", "distance", "attachment_f1", "accuracy"]],
    }
