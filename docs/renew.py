"""From a run of the open study, write docs/results.md, the README's findings and resources/measured/.

./run snakemake --cores all && ./run python docs/renew.py
"""

import re
import shutil
import sys

import pandas as pd

from domainsim.files import PROJECT, read_json, write_text
from domainsim.replication.evidence.judging import ALL
from domainsim.replication.evidence.verdicts import DEPENDS, GENERAL, NOT_FOUND, UNDECIDED, WEAKER
from domainsim.replication.evidence.wording import figures, number
from domainsim.replication.report.layout import grid
from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.loading import load_study
from domainsim.replication.study.members import DEFAULT_READING
from domainsim.tables import read_table

RESULTS = PROJECT / "results" / "open"
COSTS = ["top_1_pct", "points_lost", "random_points_lost"]
METHODS = ["default", "default-one-domain", "best-measure", "best-three", "average-model", "cv-model"]
METHODS += ["atc", "atc+line", "confidence+line", "agreement+line", "source-accuracy", "mean"]


def table(name: str) -> pd.DataFrame:
    return read_table(RESULTS / "tables" / f"{name}.tsv")


def markdown(rows: pd.DataFrame) -> str:
    headings, body, _ = grid(rows)
    lines = [[cell.text.replace("|", "\\|") for cell in row] for row in (headings, *body)]
    lines.insert(1, ["---:" if cell.numeric else "---" for cell in headings])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


config, default = (
    read_json(RESULTS / "provenance.json")["config"],
    load_study({}, SECTIONS).model_dump(mode="json"),
)
if changed := [key for key in default if config.get(key) != default[key]]:
    sys.exit(f"{RESULTS} was not run with the default {', '.join(changed)}. Run the open study again.")
report = RESULTS / "report.html"
if not report.exists() or report.stat().st_mtime < (RESULTS / "claims.tsv").stat().st_mtime:
    sys.exit(f"{RESULTS} has verdicts that are newer than its report. Run the open study again.")

claims, seed = read_table(RESULTS / "claims.tsv"), config["seed"]
if table("panel-corpora")["skipped"].notna().any():
    sys.exit(f"{RESULTS} lacks a corpus of the panel. Fetch it, and run the open study again.")
findings = "\n".join(f"- {line}" for line in (RESULTS / "findings.txt").read_text("utf-8").splitlines())
counts = ", ".join(
    f"{word}: {n}" for word, n in claims.query("in_tally == 1")["verdict"].value_counts().items()
)

tests = read_table(RESULTS / "figures" / "claims-by-corpus.tsv").query("is_summary == 1")
tests = tests.assign(
    claim=tests["name"],
    effect_and_interval=list(map(figures, tests.to_dict("records"))),
    published=tests["published"].map(number),
    on_a_new_corpus=[f"{number(row.new_low)} to {number(row.new_high)}" for row in tests.itertuples()],
)
is_claim, is_pooled = tests["in_tally"] == 1, tests["corpus"] == ALL
SHOWN = ["part", "claim", "description", "effect_and_interval", "published"]
controls = tests[tests["reading"] != DEFAULT_READING]


def claims_that_are(word: str) -> str:
    rows = tests[is_claim & is_pooled & (tests["verdict"] == word)]
    return markdown(rows[[*SHOWN, "on_a_new_corpus"]]) if len(rows) else "None."


fits = table("panel-fits").query("tagger == 'mbt' and measure == 'kl'")
fits = fits[["corpus", "reading", "r2", "r2_low", "r2_high", "r2_per_target", *COSTS]]
contest = table("prediction").query("tagger == 'mbt'")
errors = contest.pivot(index="method", columns="corpus", values="mae").loc[METHODS].map("{:.2f}".format)
ours = contest[contest["method"].isin(METHODS[:2])][["corpus", "method", "coverage", "interval_width"]]
ranking = table("ranking").query("method in ['renyi:0.99', 'renyi:0.99, equal size', 'largest']")
selectors = table("selection-rivals").groupby("method", as_index=False)["accuracy"].mean()
columns = ["corpus", "method", "targets", "top_1_pct", "accuracy_lost_when_wrong"]

# The target `encoder` needs torch, so its table is kept. resources/measured/README.md says how to renew it.
encoder_fits = read_table(PROJECT / "resources" / "measured" / "encoder-fits.tsv")
r2_columns = [name for name in encoder_fits if name.startswith("r2")]
encoder_fits = encoder_fits[
    ["tagger", "accuracy", "in_domain_accuracy", "measure", *r2_columns, "points_lost"]
]

write_text(
    PROJECT / "docs" / "results.md",
    f"""# Results of the open study

This page is written by `docs/renew.py` from a run with the default config (seed {seed}). After a run,
`results/open/report.html` has every table and figure. [Concepts](concepts.md) defines the terms.

{findings}

## Claims across corpora

[The panel](panel.md) says how effects and their 95% intervals are computed. A claim of several parts shows
its weakest, by its letter. The last column is the range in which the effect on one more corpus should lie.

### General

{claims_that_are(GENERAL)}

### Weaker than published

{claims_that_are(WEAKER)}

### Depends on the corpus

{claims_that_are(DEPENDS)}

### Not found

{claims_that_are(NOT_FOUND)}

### Undecided

{claims_that_are(UNDECIDED)}

### Tried on one corpus

{markdown(tests.loc[is_claim & ~is_pooled, [*SHOWN, "corpus", "verdict"]])}

### Controls

Each control tests a claim against a confound or a baseline. All were chosen after the first results were
known. They change no verdict, and are in none of the counts above.

{markdown(controls[["part", "claim", "description", "effect_and_interval", "verdict"]])}

## One line for all targets, or one for each

![The pooled and the per-target fit on each corpus](pooled-and-per-target.svg)

The table shows how well the KL divergence fits the accuracy of the memory-based tagger, as means over seeds.
The first r² is that of one line for all targets, and "low" and "high" are its 95% interval. "First is best"
says how often the nearest training domain gave the best tagger. The last two columns are the points of
accuracy that are lost by training on the nearest domain, or on a random one, instead of on the best.
[The panel](panel.md#pooled-and-per-target) has the method.

{markdown(fits)}

The next table [combines all corpora](panel.md#the-estimate-across-corpora). It gives their mean fit with its
95% interval, and the range to expect of a new corpus.

{markdown(table("panel-estimate").drop(columns=["tagger", "measure"]))}

## A tagger that draws on outside text

Section 5.3 of the dissertation asks whether distance still predicts the accuracy of a tool that draws on text
outside its training corpus, and whether a distance can take that text into account. The tagger
[`encoder`](taggers.md#the-encoder) is such a tool, and the measure
[`embedding`](measures.md#the-embedding-distance) uses the same pretrained model. These figures are from the
[target `encoder`](workflow.md#the-encoder), on the study's pairs of Brown's genres. The model and its layers
come from a pilot on Brown. All settings were then fixed, and the run was made once.

![Accuracy against KL and the embedding distance, for both taggers](encoder-pairs.svg)

{markdown(encoder_fits)}

Accuracy is the mean over pairs of different domains. The intervals are 95%, from resampling whole domains.

- **The finding holds for the encoder.** It is more accurate than the memory-based tagger and loses less
  outside its domain, but its accuracy still falls along a line with KL: closely for one target, and loosely
  when all targets share the line.
- **A distance can use the outside text, but this one is not shown to be better for it.** `embedding` fits a
  little better than KL pooled and worse per target, and the intervals overlap widely. It does the same for
  the memory-based tagger, which knows nothing of that text.

This is one English corpus, one seed, and one small model whose weights stay frozen. A fine-tuned or a larger
model was not tried. Whether Brown was part of the model's pretraining text was not checked.

## The study's own verdicts

![Accuracy against six measures, on 72 pairs of Brown's genres](figure-3.4.svg)

Of {claims["in_tally"].sum()} claims, {counts}. Brown, MASC and GUM stand in for the BNC and OntoNotes.
The report and `claims.tsv` give each criterion.

{markdown(claims[["id", "verdict", "claim", "replicated", "published"]])}

## Predicting accuracy on an unseen domain

The table gives each method's mean absolute error in points, for the memory-based tagger trained on a fifth of
a domain. No method sees any labels of the test domain.

- `default` is `domainsim predict --calibrate`, which uses the labels of the other domains.
  `default-one-domain` is `predict` without them. Both were designed on Brown, and fixed before the other
  corpora were tried.
- `best-measure`, `best-three`, `average-model` and `cv-model` are the dissertation's regressions, on one
  distance or on several.
- `atc` is average thresholded confidence, `confidence` is the tagger's calibrated mean confidence, and
  `agreement` is how often other taggers agree with it. `+line` means that accuracy is regressed on the value.
- `source-accuracy` predicts the accuracy in the training domain, and `mean` the mean of the other pairs.

{markdown(errors.reset_index())}

The next table shows how often the 95% intervals of `predict` contained the true accuracy, in percent, and
their mean width. The intervals were tuned on these corpora, so see
[Predict](predict.md#how-often-the-interval-holds) for a test on others.

{markdown(ours)}

## Choosing a training corpus

Each whole domain is the target once, and the others, of unequal sizes, are the candidates. The method
`renyi:0.99` is what `domainsim rank` does, and `largest` simply takes the largest candidate.

{markdown(ranking[columns])}

## Selecting sentences

Each method of [`domainsim select`](selection.md) chose the same number of tokens. The
table gives the accuracy of a tagger trained on them, averaged over MASC's five test domains. `renyi:0.99` and
`js` are the sequential method with those measures.

{markdown(selectors.sort_values("accuracy", ascending=False))}
""",
)
readme = PROJECT / "README.md"
before, _, after = re.split("<!-- /?findings -->", readme.read_text("utf-8"))
write_text(readme, f"{before}<!-- findings -->\n{findings}\n<!-- /findings -->{after}")
for name in ("claims-by-corpus", "pooled-and-per-target", "figure-3.4"):
    shutil.copy(RESULTS / "figures" / f"{name}.svg", PROJECT / "docs")
for name in ("indicator", "ranking"):
    shutil.copy(RESULTS / "tables" / f"{name}.tsv", PROJECT / "resources" / "measured")
