"""From a run of the open study, write docs/results.md, the README's findings and resources/measured/.

./run snakemake --cores all && ./run python docs/renew.py [RESULTS, by default results/open]
"""

import re
import shutil
import sys
from pathlib import Path

import pandas as pd

from domainsim.files import PROJECT, read_json, write_text
from domainsim.plotting.style import render
from domainsim.replication.evidence.judging import ALL
from domainsim.replication.evidence.verdicts import ACROSS_CORPORA
from domainsim.replication.evidence.wording import figures, number
from domainsim.replication.report import figures as forest
from domainsim.replication.report.findings import findings
from domainsim.replication.report.layout import grid
from domainsim.replication.report.overview import overview
from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.loading import load_study
from domainsim.tables import read_table, read_tables

RESULTS = Path(sys.argv[1]) if sys.argv[1:] else PROJECT / "results" / "open"
DOCS, MEASURED = PROJECT / "docs", PROJECT / "resources" / "measured"
METHODS = ["default", "default-one-domain", "best-measure", "cv-model", "atc+line", "agreement+line", "mean"]


def markdown(rows: pd.DataFrame) -> str:
    headings, body, _ = grid(rows)
    lines = [[cell.text.replace("|", "\\|") for cell in row] for row in (headings, *body)]
    lines.insert(1, ["---:" if cell.numeric else "---" for cell in headings])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def with_interval(rows: pd.DataFrame, name: str) -> list[str]:
    """Format a column that has its interval in two others, such as `r2` in `r2_low` and `r2_high`."""
    named = rows[[name, f"{name}_low", f"{name}_high"]].set_axis(["effect", "low", "high"], axis=1)
    return list(map(figures, named.to_dict("records")))


if not (RESULTS / "provenance.json").exists():
    sys.exit(f"{RESULTS} is not the folder of a finished study. Run the open study, or name its folder.")
config = read_json(RESULTS / "provenance.json")["config"]
default = load_study({}, SECTIONS).model_dump(mode="json")
if changed := [key for key in default if config.get(key) != default[key]]:
    sys.exit(f"{RESULTS} was not run with the default {', '.join(changed)}. Run the open study again.")
report = RESULTS / "report.html"
if not report.exists() or report.stat().st_mtime < (RESULTS / "claims.tsv").stat().st_mtime:
    sys.exit(f"{RESULTS} has verdicts that are newer than its report. Run the open study again.")
tables = read_tables((RESULTS / "tables").glob("*.tsv"))
if tables["panel-corpora"]["skipped"].notna().any():
    sys.exit(f"{RESULTS} lacks a corpus of the panel. Fetch it, and run the open study again.")

answer = "\n".join(
    re.sub(r"^(.*?:)", r"- **\1**", str(one)) if one.heading else f"\n{one}\n" for one in findings(tables)
).strip()

points = overview(tables)
tests = points.query("is_summary == 1").sort_values("id", kind="stable")
tests = tests.assign(
    claim=tests["part"] + " " + tests["name"] + tests["is_disputed"].map({0: "", 1: " †"}),
    effect=tests["description"],
    ours=list(map(figures, tests.to_dict("records"))),
    published=tests["published"].map(number),
)
claims = tests[tests["in_tally"] == 1]
SHOWN = ["claim", "effect", "ours", "published"]
pooled, alone = claims[claims["corpus"] == ALL], claims[claims["corpus"] != ALL]
by_verdict = "\n\n".join(
    f"### {word.capitalize()}\n\n{markdown(rows[SHOWN])}"
    for word in reversed(ACROSS_CORPORA)
    if len(rows := pooled[pooled["verdict"] == word])
)
alone = alone.assign(verdict=alone["verdict"] + " on " + alone["corpus"])
disputing = tests.query("in_tally == 0 and is_disputed == 1")
disputing = disputing.assign(control=disputing["claim"].str.removesuffix(" †"))

trial = tables["blind-trial"].merge(tests[["id", "name"]].drop_duplicates("id"))
trial = trial.assign(prediction=trial["id"] + " " + trial["name"])

# The target `encoder` needs torch, so its table is kept. resources/measured/README.md says how to renew it.
encoder = read_table(MEASURED / "encoder-fits.tsv")
encoder = encoder.assign(**{name: with_interval(encoder, name) for name in ("r2", "r2_per_target")})
contest = tables["prediction"].query("tagger == 'mbt'")
errors = contest.pivot(index="method", columns="corpus", values="mae").loc[METHODS].map("{:.2f}".format)
ranking = tables["ranking"].query("method in ['renyi:0.99', 'largest']")
selectors = tables["selection-rivals"].groupby("method", as_index=False)["accuracy"].mean()

write_text(
    DOCS / "results.md",
    f"""# Results of the open study

`docs/renew.py` writes this page from a run with the default config. The
[README](../README.md#what-was-found) sums it up, and a run's `report.html` has every table, figure and
corpus. Figures are for the memory-based tagger, `mbt`, unless another is named. Intervals are 95%.
[Concepts](concepts.md) defines the terms.

## Claims across corpora

[The panel](panel.md#from-tables-to-a-verdict) explains the verdicts. A claim of several parts shows its
weakest, by its letter. † marks a claim with which a [control](#controls) disagrees.

{by_verdict}

### Tried on one corpus

{markdown(alone[["claim", "verdict"]])}

### Controls

A [control](departures.md#controls) tests a claim against a confound or a baseline, and changes no verdict.
All were chosen after the first results were known. These find an effect where their claim does not, or the
reverse:

{markdown(disputing[["control", "ours", "verdict"]])}

## The blind trial

The *ratio law* says that a target's errors grow, from its own training data to another domain's, by the same
factor as its KL distance. We found it by searching, so five predictions were fixed before any tagger had run
on four further corpora. A case is one of these corpora with `mbt` or `svm`.

{markdown(trial[["prediction", "met_if", "found", "outcome"]])}

![The ratio of errors against the ratio of distances on each corpus](ratio-law-by-corpus.svg)

## One line for all targets, or one for each

Predicting accuracy takes one line for all targets: the *pooled* fit. Choosing a training domain takes only a
line *per target*. [The panel](panel.md#pooled-and-per-target) has the method.

![Accuracy against six measures, on the pairs of Brown's genres](figure-3.4.svg)

![The pooled and the per-target fit on each corpus](pooled-and-per-target.svg)

## A tagger that draws on outside text

Section 5.3 of the dissertation asks whether distance still predicts the accuracy of a tool that knows text
outside its training corpus. The tagger [`encoder`](taggers.md#the-encoder) is such a tool, and the measure
[`embedding`](measures.md#the-embedding-distance) uses the same pretrained model. The model and its layers
come from a pilot on Brown. The [target `encoder`](workflow.md#the-encoder) was then run once, on Brown.

![Accuracy against KL and the embedding distance, for both taggers](encoder-pairs.svg)

{markdown(encoder[["tagger", "accuracy", "measure", "r2", "r2_per_target"]])}

The encoder's accuracy also falls with KL: closely for one target, and loosely for all. `embedding` is not
shown to predict better. These intervals resample whole domains, which can make them too narrow. This is one
seed and one small, frozen model, whose pretraining text may include Brown.

## Predicting accuracy on an unseen domain

Each method's mean absolute error in points, without any label of the test domain:

{markdown(errors.reset_index())}

`default` is `domainsim predict --calibrate`, and `default-one-domain` is `predict` without other domains.
Both were designed on Brown; [Predict](predict.md#how-often-the-interval-holds) tests their intervals.
`best-measure` and `cv-model` are the dissertation's regressions, on one distance and on several. The `+line`
methods regress accuracy on thresholded confidence, and on agreement with other taggers. `mean` predicts the
mean of the other pairs.

## Choosing a training corpus

Each whole domain is the target once, and the others are the candidates. `domainsim rank` uses `renyi:0.99`,
and `largest` takes the largest candidate.

{markdown(ranking[["corpus", "method", "top_1_pct", "accuracy_lost_when_wrong"]])}

## Selecting sentences

Each method of [`domainsim select`](selection.md) chose the same number of tokens. `renyi:0.99` and `js` are
the sequential method with those measures. The accuracy is the mean over MASC's five domains.

{markdown(selectors.sort_values("accuracy", ascending=False))}
""",
)
readme = PROJECT / "README.md"
before, _, after = re.split("<!-- /?findings -->", readme.read_text("utf-8"))
write_text(readme, f"{before}<!-- findings -->\n{answer}\n<!-- /findings -->{after}")
render(forest.overview, points, [DOCS / "claims-by-corpus.svg"])
for name in ("figure-3.4", "pooled-and-per-target", "ratio-law-by-corpus"):
    shutil.copy(RESULTS / "figures" / f"{name}.svg", DOCS)
for name in ("indicator", "ranking"):
    shutil.copy(RESULTS / "tables" / f"{name}.tsv", MEASURED)
