"""Train the attacher on one fold of each domain, and test it on the others."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from domainsim.corpus.corpus import Corpus
from domainsim.corpus.folds import Folds, TrainOn
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.learners.attachment.attacher import Attacher, attachment_f1, coverage, nearest_candidates
from domainsim.learners.attachment.instances import Attachments
from domainsim.learners.tagger import Tagger
from domainsim.replication.study.columns import RUN
from domainsim.replication.study.taggers import TaggerSettings
from domainsim.replication.study.tagging_runs import tagging_runs
from domainsim.tables import WORKING_DIGITS, write_table


def attachment_runs(
    folds: Folds, instances: Attachments, fold: int, train_on: TrainOn, tagger: Tagger
) -> pd.DataFrame:
    """Every run across domains, and in each domain one run within it."""
    tests = {part: instances.of_sentences(sentences) for part, sentences in folds.parts.items()}
    baselines = {part: nearest_candidates(test) for part, test in tests.items()}
    own_test_fold = fold if train_on == "rest" else (fold + 1) % folds.count

    rows = []
    for domain in folds.corpus.domains:
        train = instances.of_sentences(folds.training_sentences((domain, fold), train_on))
        parts = [part for part in tests if part[0] != domain or part[1] == own_test_fold]
        if len(train.classes):
            choices = Attacher().fit(train).predict_each([tests[part] for part in parts])
        else:
            choices = [baselines[part] for part in parts]
        for part, chosen in zip(parts, choices, strict=True):
            test = tests[part]
            scores = attachment_f1(test, chosen), attachment_f1(test, baselines[part]), coverage(test)
            rows.append((domain, fold, *part, *scores))
    table = pd.DataFrame(rows, columns=[*RUN, "attachment_f1", "nearest_f1", "coverage_pct"])

    tagged = tagging_runs(Folds(harmonised(folds.corpus), folds.fold_ids), fold, train_on, tagger)
    return table.merge(tagged[[*RUN, "accuracy"]].rename(columns={"accuracy": "harmonised_accuracy"}), on=RUN)


def harmonised(corpus: Corpus) -> Corpus:
    """Tag 'to' as TO everywhere, as GENIA does. GUM and OntoNotes tag the preposition IN."""
    tagset = Vocabulary([*corpus.tagset, "TO"])
    corpus = corpus.with_tagset(tagset)
    tags = corpus.require_tags("harmonising")
    preposition, to = tagset.encode(["IN", "TO"])
    is_to = np.isin(corpus.words, corpus.vocabulary.encode(["to", "To", "TO"]))
    return replace(corpus, tags=np.where(is_to & (tags == preposition), to, tags))


def write_runs(
    folds: Path, instances: Path, runs: Path, fold: int, train_on: TrainOn, model: TaggerSettings
) -> None:
    table = attachment_runs(Folds.load(folds), Attachments.load(instances), fold, train_on, model.make())
    write_table(table, runs, WORKING_DIGITS)
