"""The answer in a few plain sentences, each computed from the evidence."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from domainsim.errors import counted
from domainsim.labels import is_synthetic
from domainsim.replication.evidence import verdicts
from domainsim.replication.evidence.judging import ALL
from domainsim.replication.evidence.verdicts import MIN_CORPORA, NOT_RUN
from domainsim.replication.evidence.wording import figures, number
from domainsim.replication.report.overview import overview
from domainsim.replication.sections.claims import claims_and_controls
from domainsim.replication.study.members import DEFAULT_READING

Tables = Mapping[str, pd.DataFrame]
#: The claims that bear most on practice, as a sentence can quote them, and the block of their settings.
_QUOTED = {
    "C38": ("that, for one target, accuracy falls with the training domain's distance", ""),
    "C01": ("that one straight line gives the accuracy for all targets", ""),
    "C22": ("that sentences selected by distance train a better tagger than random ones", "selection"),
    "C32": ("that self-training gains more often when the unlabelled text is nearer", "selftraining"),
}
#: These rows test a neighbouring result, so their verdicts cannot dispute that of their claim.
_NEIGHBOURS = ("footnote-3", "figure-4.7", "significant")
_PREDICATES = {
    verdicts.GENERAL: "is general",
    verdicts.HOLDS: "holds",
    verdicts.WEAKER: "is weaker than published",
    verdicts.DEPENDS: "depends on the corpus",
    verdicts.NOT_FOUND: "was not found",
    verdicts.FAILS: "fails",
    verdicts.UNDECIDED: "is undecided",
    verdicts.INCONCLUSIVE: "is inconclusive",
}


def findings(tables: Tables, config: Mapping[str, Any]) -> list[str]:
    """Speak across the panel where it has enough corpora, and else of the study's own."""
    tests = overview(tables).query("is_summary == 1 and verdict != @NOT_RUN")
    claims = tests[tests["in_tally"] == 1]
    sentences = [[_synthetic(claims, tables), _tally(claims, tables), _skipped(tables)]]
    panel_settings = config["panel_options"]["settings"] or {}
    for name, (quoted, block) in _QUOTED.items():
        for claim in claims[claims["id"] == name].to_dict("records"):
            tokens = claim["in_panel"] and panel_settings.get(block, {}).get("tokens")
            limit = (
                f"The panel tried this on at most {int(tokens):,} tokens of each domain." if tokens else ""
            )
            sentences.append([_outcome(claim, quoted), *_disagreements(claim, tests), limit])
    others = claims[~claims["id"].isin(_QUOTED)].to_dict("records")
    if disputed := [claim["id"] for claim in others if _disagreements(claim, tests)]:
        sentences.append([f"A control disagrees with the verdict on {', '.join(disputed)}."])
    return [" ".join(filter(None, parts)) for parts in sentences]


def _tally(claims: pd.DataFrame, tables: Tables) -> str:
    if claims.empty:
        return "This run judged none of the dissertation's claims."
    total = sum(claim.in_tally for _, claim in claims_and_controls())
    pooled = claims[claims["corpus"] == ALL]
    if pooled.empty:
        return (
            f"Of the dissertation's {total} claims, {len(claims)} could be tried ({_counts(claims)}). Each "
            f"verdict rests on one corpus: it takes a panel of {MIN_CORPORA} to say which claims are general."
        )
    ran = tables["panel"].query("verdict != @NOT_RUN")
    corpora = tables["panel-corpora"]
    languages = corpora.loc[corpora["corpus"].isin(ran["corpus"]), "language"]
    where = f"{len(languages)} corpora"
    if languages.fillna("").all():  # a corpus of the user's own has no stated language
        where += f" in {counted(languages.nunique(), 'language')}"
    alone = claims[claims["corpus"] != ALL]
    return (
        f"Of the dissertation's {total} claims, {len(pooled)} could be tried on {where} ({_counts(pooled)})"
        + (f", and {len(alone)} on one corpus alone ({_counts(alone)})." if len(alone) else ".")
        + " Figures are for the memory-based tagger, with 95% intervals."
    )


def _counts(claims: pd.DataFrame) -> str:
    count = claims["verdict"].value_counts()
    return ", ".join(f"{word}: {count[word]}" for word in _PREDICATES if word in count)


def _outcome(claim: Mapping[Any, Any], quoted: str) -> str:
    where = "" if claim["corpus"] == ALL else f" on {claim['corpus']}"
    return (
        f"The claim {quoted} {_PREDICATES[claim['verdict']]}{where}. "
        f"The {claim['description']}: {figures(claim)}, against the published {number(claim['published'])}."
    )


def _disagreements(claim: Mapping[Any, Any], tests: pd.DataFrame) -> list[str]:
    """Return a sentence for each control that finds its effect where the claim does not, or the reverse."""
    is_beside = (tests["id"] == claim["id"]) & (tests["corpus"] == claim["corpus"])
    controls = tests[is_beside & ~tests["reading"].isin([DEFAULT_READING, *_NEIGHBOURS])]
    return [
        f"The control “{control['name']}” {_PREDICATES[control['verdict']]}."
        for control in controls.to_dict("records")
        if _is_found(control) != _is_found(claim)
    ]


def _is_found(test: Mapping[Any, Any]) -> bool:
    if test["verdict"] == verdicts.DEPENDS:
        return bool(test["low"] > test["null"])
    return test["verdict"] in (verdicts.GENERAL, verdicts.HOLDS, verdicts.WEAKER)


def _synthetic(claims: pd.DataFrame, tables: Tables) -> str:
    """The sentences are also read outside the report, which has a notice of its own."""
    used = [*claims["corpus"], *(tables["panel-corpora"]["corpus"] if "panel-corpora" in tables else [])]
    return "This run used synthetic text." if any(map(is_synthetic, used)) else ""


def _skipped(tables: Tables) -> str:
    if "panel-corpora" not in tables:
        return ""
    corpora, panel = tables["panel-corpora"], tables["panel"]
    is_absent = corpora["skipped"].notna()
    is_judged = corpora["corpus"].isin(panel.loc[panel["verdict"] != NOT_RUN, "corpus"])
    groups = {
        "Skipped, as they could not be fetched": corpora.loc[is_absent, "corpus"],
        "No claim could be judged on": corpora.loc[~is_absent & ~is_judged, "corpus"],
    }
    return " ".join(f"{why}: {', '.join(names)}." for why, names in groups.items() if len(names))
