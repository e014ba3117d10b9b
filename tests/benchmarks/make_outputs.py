"""Make the outputs of further models on many domains, for `bench_estimate`. It needs the extra `models`.

    cd tests && ../run python -m benchmarks.make_outputs TASKS OUT

TASKS holds the archives that docs/estimate.md lists. OUT gets a folder per model and a file per domain.
"""

import argparse
import csv
import io
import re
import tarfile
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from domainsim.io.guard import guarded
from domainsim.io.options import Reading
from domainsim.io.row_output import write_rows
from domainsim.learners.encoder.pretrained import Pretrained
from domainsim.scoring.labelling import records_of
from domainsim.scoring.loading import PredictionReader
from domainsim.seeds import stream

SEED = 1
SENTENCES = 300
TEXTS = 500
TRAINING_TEXTS = 3000
#: Each corpus's entity types as the model's. All others become O.
ENTITY_TYPES = {
    "PER": "PER person researcher writer musicalartist politician scientist",
    "ORG": "ORG organisation university band politicalparty corporation group",
    "LOC": "LOC location country",
}
TYPE_OF = {name: new for new, names in ENTITY_TYPES.items() for name in names.split()}


def text_of(archive, ending):
    with tarfile.open(archive) as files:
        (member,) = (member for member in files if member.name.endswith(ending))
        return files.extractfile(member).read().decode("utf-8", "replace").replace("\r\n", "\n")


def shuffled(records, name):
    return [records[place] for place in stream(SEED, name).permutation(len(records))]


def entity_domains(tasks):
    files = {f"btc-{part}": ("btc", f"/{part}.conll") for part in "abefgh"}
    files |= {
        f"crossner-{one}": ("crossner", f"{one}/dev.txt")
        for one in ("ai", "literature", "music", "politics", "science")
    }
    files |= {"wnut-train": ("wnut17", "train.conll"), "wnut-dev": ("wnut17", "dev.conll")}
    files |= {"wnut-test": ("wnut17", "test.annotated")}
    for name, (archive, ending) in files.items():
        records = []
        for block in re.split(r"\n\s*\n", text_of(tasks / f"{archive}.tar.xz", ending)):
            pairs = [cells for line in block.split("\n") if len(cells := line.split()) == 2]
            tags = [tag[:2] + TYPE_OF[tag[2:]] if tag[2:] in TYPE_OF else "O" for _, tag in pairs]
            records += [{"tokens": [word for word, _ in pairs], "tags": tags}] if pairs else []
        yield name, shuffled(records, name)[:SENTENCES]


def sentiment_domains(tasks, with_neutral):
    """VADER's scores from -0.5 to 0.5 are neutral. Only it and the poems have that class."""

    def rows(archive, ending):
        return [
            line.split("\t")
            for line in text_of(tasks / f"{archive}.tar.xz", ending).split("\n")
            if "\t" in line
        ]

    domains = {}
    for name in ("movieReview", "amazonReview", "nytEditorial", "tweets"):
        ending = f"{name}{'' if name == 'tweets' else 'Snippets'}_GroundTruth.txt"
        scored = [(row[2], float(row[1])) for row in rows("vader", ending)]
        domains[f"vader-{name}"] = [(text, np.sign(score) * (abs(score) > 0.5)) for text, score in scored]
    domains["poems"] = [(row[1], int(row[2])) for row in rows("poem-sentiment", "train.tsv") if row[2] != "2"]
    for name in ("amazon_cells", "imdb", "yelp"):
        domains[f"uci-{name}"] = [
            (row[0], 2 * int(row[1]) - 1) for row in rows("uci-sentences", f"{name}_labelled.txt")
        ]
    for name in ("orig", "new"):
        ending = f"{name}/{'dev' if name == 'orig' else 'test'}.tsv"
        sheet = list(csv.reader(io.StringIO(text_of(tasks / "cad-imdb.tar.xz", ending)), delimiter="\t"))
        domains[f"cad-{name}"] = [(text, 1 if label == "Positive" else -1) for label, text in sheet[1:]]
    labels = {-1: "negative", 0: "neutral", 1: "positive"}
    return {
        name: shuffled(
            [{"text": text, "label": labels[sign]} for text, sign in pairs if sign or with_neutral], name
        )
        for name, pairs in domains.items()
    }


def write_trained(folder, domains, source, features, learner):
    """Train on one domain. Its other texts are the domain `source`."""
    training = domains[source][TEXTS : TEXTS + TRAINING_TEXTS]
    learner.fit(features([one["text"] for one in training]), [one["label"] for one in training])
    for name, records in domains.items():
        records = records[:TEXTS]
        probs = learner.predict_proba(features([one["text"] for one in records])).tolist()
        keyed = [dict(zip(map(str, learner.classes_), row, strict=True)) for row in probs]
        rows = [record | {"probs": one} for record, one in zip(records, keyed, strict=True)]
        with guarded():
            write_rows(folder / f"{'source' if name == source else name}.jsonl", rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tasks", type=Path)
    parser.add_argument("out", type=Path)
    tasks, out = vars(parser.parse_args()).values()

    words = make_pipeline(TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True), LogisticRegression(C=10))
    write_trained(out / "tfidf", sentiment_domains(tasks, False), "vader-movieReview", list, words)

    encoder = Pretrained("sentence-transformers/all-MiniLM-L6-v2", "AutoModel")

    def embeddings(texts):
        starts = [" ".join(text.split()[:64]) for text in texts]
        return encoder.per_text(starts, lambda output: output.last_hidden_state.mean(dim=1))

    head = LogisticRegression(max_iter=1000)
    write_trained(out / "minilm", sentiment_domains(tasks, True), "vader-tweets", embeddings, head)

    reader = PredictionReader(None, {"MISC": "O"}, "dslim/distilbert-NER", Reading())
    for name, records in entity_domains(tasks):
        outputs = reader.check(reader.rows_of(records, name)).finish()
        with guarded():
            write_rows(out / "distilbert-ner" / f"{name}.jsonl", records_of(outputs))


if __name__ == "__main__":
    main()
