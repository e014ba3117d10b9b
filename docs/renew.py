"""Write docs/results.md, its figure and resources/measured/ from a run of the open study.

./run snakemake --cores all && ./run python docs/renew.py
"""

import shutil
import sys

import pandas as pd

from domainsim.files import PROJECT, read_json, write_text
from domainsim.report.closing import closing_message
from domainsim.report.layout import grid
from domainsim.sections.registry import SECTIONS
from domainsim.study.loading import load_study
from domainsim.tables import read_table

RESULTS = PROJECT / "results" / "open"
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
if "Report: " not in closing_message(RESULTS):
    sys.exit(f"{RESULTS} has tables that are newer than its report. Run the open study again.")

claims, seed = read_table(RESULTS / "claims.tsv"), config["seed"]
counts = ", ".join(f"{verdict}: {count}" for verdict, count in claims["verdict"].value_counts().items())
contest = table("prediction").query("tagger == 'mbt'")
errors = contest.pivot(index="method", columns="corpus", values="mae").loc[METHODS].map("{:.2f}".format)
ours = contest[contest["method"].isin(METHODS[:2])][["corpus", "method", "coverage", "interval_width"]]
ranking = table("ranking").query("method in ['renyi:0.99', 'renyi:0.99, equal size', 'largest']")
selectors = table("selection-rivals").groupby("method", as_index=False)["accuracy"].mean()
columns = ["corpus", "method", "targets", "top_1_pct", "accuracy_lost_when_wrong"]

write_text(
    PROJECT / "docs" / "results.md",
    f"""# Results of the open study

Written by `docs/renew.py` from a run with the default config (seed {seed}). `results/open/report.html` has
every table and figure.

![Accuracy against six measures, on 72 pairs of Brown's genres](figure-3.4.svg)

## Verdicts

Of {len(claims)} claims, {counts}. Brown, MASC and GUM stand in for the BNC and OntoNotes, with far less
text, so a claim that fails here may still be true of those.
The report and `claims.tsv` give each criterion.

{markdown(claims[["id", "verdict", "claim", "replicated", "published"]])}

## Predicting accuracy on an unseen domain

The mean absolute error in points, for the memory-based tagger trained on a fifth of a domain. The test
domain is left out of every fit. `default` uses the other domains' labels, as `domainsim predict
--calibrate` does, and `default-one-domain` does not. Their estimates were designed on Brown, and fixed
before the other corpora were tried.

{markdown(errors.reset_index())}

How often their 95% intervals held the truth, in percent, and their mean width. The intervals were set on
these corpora, so [prediction.md](prediction.md#how-often-the-interval-holds) has the fair test of them.

{markdown(ours)}

## Choosing a training corpus

Each whole domain is the target once, and the others, of unequal sizes, are the candidates. `domainsim rank`
is `renyi:0.99`.

{markdown(ranking[columns])}

## Selecting sentences

Accuracy at equal tokens, averaged over MASC's five test domains. `renyi:0.99` and `js` are the sequential
method.

{markdown(selectors.sort_values("accuracy", ascending=False))}
""",
)
shutil.copy(RESULTS / "figures" / "figure-3.4.svg", PROJECT / "docs")
for name in ("indicator", "ranking"):
    shutil.copy(RESULTS / "tables" / f"{name}.tsv", PROJECT / "resources" / "measured")
