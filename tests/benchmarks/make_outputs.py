"""Make the outputs of several models on many domains, for `bench_estimate`.

    cd tests && ../run python -m benchmarks.make_outputs TASKS OUT development|pruning|final

TASKS holds the archives that docs/estimate.md lists. OUT gets a folder per model and a file per domain.

Each stage's models were named before any of their results was seen. The method was designed on `development`,
which never sees DMASTE's eight domains. `pruning`, which needs the extra `models`, was then run once, and led
to dropping the parts that lost there and to a wider interval. `final` came last, and led only to more caution
with one reference domain.
"""

import argparse
import csv
import io
import json
import re
import tarfile
from functools import cache
from pathlib import Path

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from domainsim.learners.encoder.pretrained import Pretrained
from domainsim.scoring.huggingface import Classifier
from domainsim.seeds import stream

SEED = 1
SENTENCES = 300
TEXTS = 500
TRAINING_TEXTS = 3000
#: A transformer reads only this many words of a text.
WORDS = 64
LABELS = {-1: "negative", 0: "neutral", 1: "positive"}
#: Each corpus's entity types as the model's. All others become O.
ENTITY_TYPES = {
    "PER": "PER person researcher writer musicalartist politician scientist",
    "ORG": "ORG organisation university band politicalparty corporation group",
    "LOC": "LOC location country",
}
TYPE_OF = {name: new for new, names in ENTITY_TYPES.items() for name in names.split()}


@cache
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
    domains = {}
    for name, (archive, ending) in files.items():
        records = []
        for block in re.split(r"\n\s*\n", text_of(tasks / f"{archive}.tar.xz", ending)):
            pairs = [cells for line in block.split("\n") if len(cells := line.split()) == 2]
            tags = [tag[:2] + TYPE_OF[tag[2:]] if tag[2:] in TYPE_OF else "O" for _, tag in pairs]
            records += [{"tokens": [word for word, _ in pairs], "tags": tags}] if pairs else []
        domains[name] = shuffled(records, name)
    return domains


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
        ending = f"{name}/{'train' if name == 'orig' else 'test'}.tsv"
        sheet = list(csv.reader(io.StringIO(text_of(tasks / "cad-imdb.tar.xz", ending)), delimiter="\t"))
        domains[f"cad-{name}"] = [(text, 1 if label == "Positive" else -1) for label, text in sheet[1:]]
    return labelled(domains, with_neutral)


def review_domains(tasks, with_neutral):
    """DMASTE's reviews. A review has the polarity of most of its aspects, so about 80% are positive."""
    domains = {}
    for name in ("beauty", "book", "electronics", "fashion", "grocery", "home", "pet", "toy"):
        parts = ["dev", "test"] + ["train"] * (name in ("beauty", "electronics", "fashion", "home"))
        text = "\n".join(text_of(tasks / "dmaste.tar.xz", f"/{name}/{part}.txt") for part in parts)
        rows = [line.split("####") for line in text.split("\n") if line]
        domains[f"dmaste-{name}"] = [
            (row[0], np.sign(row[1].count("POS") - row[1].count("NEG"))) for row in rows
        ]
    return labelled(domains, with_neutral)


def labelled(domains, with_neutral):
    return {
        name: shuffled(
            [{"text": text, "label": LABELS[sign]} for text, sign in pairs if sign or with_neutral], name
        )
        for name, pairs in domains.items()
    }


def write(path, records, classes, probs):
    """`probs` has a row for each text, or for each token."""
    keyed = (dict(zip(map(str, classes), row, strict=True)) for row in probs.tolist())
    rows = [
        one | {"probs": [next(keyed) for _ in one["tokens"]] if "tokens" in one else next(keyed)}
        for one in records
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows), "utf-8")


def write_classifier(folder, domains, source, *steps):
    """Train a pipeline on one domain. That domain's other texts are the domain `source`."""
    training = domains[source][TEXTS : TEXTS + TRAINING_TEXTS]
    model = make_pipeline(*steps).fit([one["text"] for one in training], [one["label"] for one in training])
    for name, records in domains.items():
        probs = model.predict_proba([one["text"] for one in records[:TEXTS]])
        write(
            folder / f"{'source' if name == source else name}.jsonl", records[:TEXTS], model.classes_, probs
        )


def token_features(records):
    for record in records:
        words = ["", *record["tokens"], ""]
        shapes = [
            re.sub(r"(.)\1+", r"\1", re.sub("[a-z]", "x", re.sub("[A-Z]", "X", word))) for word in words
        ]
        for i in range(1, len(words) - 1):
            near = {f"word {step}": words[i + step].lower() for step in (-1, 0, 1)}
            yield near | {f"shape {step}": shapes[i + step] for step in (-1, 0, 1)} | {"end": words[i][-3:]}


def write_tagger(folder, domains, sources):
    """Train a logistic regression for tokens on the sentences of `sources` that are in no output."""
    training = [one for name in sources for one in domains[name][SENTENCES:]]
    model = make_pipeline(DictVectorizer(), LogisticRegression(C=10, max_iter=300))
    model.fit(token_features(training), [tag for one in training for tag in one["tags"]])
    for name, records in domains.items():
        probs = model.predict_proba(token_features(records[:SENTENCES]))
        write(folder / f"{name}.jsonl", records[:SENTENCES], model.classes_, probs)


def development(tasks, out):
    for name, source, with_neutral in (
        ("tfidf", "vader-movieReview", False),
        ("tfidf3", "vader-tweets", True),
    ):
        words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
        domains = sentiment_domains(tasks, with_neutral)
        write_classifier(out / name, domains, source, words, LogisticRegression(C=10))
    write_tagger(out / "tweet-tagger", entity_domains(tasks), ["btc-h", "btc-a"])


def pruning(tasks, out):
    two, three = (sentiment_domains(tasks, one) | review_domains(tasks, one) for one in (False, True))
    write_classifier(out / "bayes", two, "cad-orig", CountVectorizer(binary=True), MultinomialNB())

    encoder = Pretrained("sentence-transformers/all-MiniLM-L6-v2", "AutoModel")
    known = {}

    def embeddings(texts):
        if new := sorted(set(texts) - set(known)):
            starts = [" ".join(text.split()[:WORDS]) for text in new]
            vectors = encoder.per_text(starts, lambda output: output.last_hidden_state.mean(dim=1))
            known.update(zip(new, vectors, strict=True))
        return np.array([known[text] for text in texts])

    for name, domains, source in (("minilm", two, "vader-amazonReview"), ("minilm3", three, "vader-tweets")):
        head = LogisticRegression(max_iter=1000)
        write_classifier(out / name, domains, source, FunctionTransformer(embeddings), head)

    entities = entity_domains(tasks)
    write_tagger(out / "wnut-tagger", entities, ["wnut-train"])
    model = Classifier("dslim/distilbert-NER", None)
    classes = [name for name in model.classes if "MISC" not in name]
    merged = np.array([[(old if old in classes else "O") == new for new in classes] for old in model.classes])
    for name, records in entities.items():
        probs = model.probabilities([one["tokens"] for one in records[:SENTENCES]], name) @ merged
        write(out / "distilbert-ner" / f"{name}.jsonl", records[:SENTENCES], classes, probs)


def final(tasks, out):
    two, three = (sentiment_domains(tasks, one) | review_domains(tasks, one) for one in (False, True))
    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 4), sublinear_tf=True)
    write_classifier(out / "letters", two, "vader-amazonReview", letters, LogisticRegression(C=30))
    forest = RandomForestClassifier(min_samples_leaf=2, random_state=SEED)
    write_classifier(out / "forest3", three, "vader-nytEditorial", CountVectorizer(min_df=3), forest)
    sources = ["btc-f", "crossner-ai", "crossner-literature", "crossner-music", "crossner-politics"]
    write_tagger(out / "mixed-tagger", entity_domains(tasks), sources)


def main():
    stages = {stage.__name__: stage for stage in (development, pruning, final)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tasks", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("stage", choices=stages)
    arguments = parser.parse_args()
    stages[arguments.stage](arguments.tasks, arguments.out)


if __name__ == "__main__":
    main()
