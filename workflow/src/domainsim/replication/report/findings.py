"""The answer in under 200 plain words, with every verdict, count and figure computed from the evidence."""

from collections.abc import Callable, Mapping
from math import nan
from typing import Any, NamedTuple

import pandas as pd

from domainsim.errors import counted
from domainsim.labels import is_synthetic
from domainsim.learners.registry import tagger_label
from domainsim.replication.evidence import verdicts
from domainsim.replication.evidence.intervals import Estimate, pool
from domainsim.replication.evidence.judging import ALL
from domainsim.replication.evidence.wording import figures
from domainsim.replication.report.headlines import HEADLINES, MAIN, PREDICTIONS, RATIO_LAW, Headline
from domainsim.replication.report.overview import overview
from domainsim.replication.report.verdicts import KEY, judged
from domainsim.replication.sections.blind_trial.predictions import CORPORA, MET, NOT_JUDGED, NOT_MET
from domainsim.replication.sections.claims import claims_and_controls
from domainsim.replication.study.members import DEFAULT_READING
from domainsim.scoring.metrics import TITLES

Tables = Mapping[str, pd.DataFrame]
Row = Mapping[Any, Any]
#: With a bullet before each heading, this is still under 200.
MAX_WORDS = 193
_LABELS = {
    verdicts.GENERAL: "Replicated in general",
    verdicts.HOLDS: "Replicated",
    verdicts.WEAKER: "Weaker than published",
    verdicts.DEPENDS: "Depends on the corpus",
    verdicts.NOT_FOUND: "Not found",
    verdicts.FAILS: "Not found",
    verdicts.UNDECIDED: "Undecided",
    verdicts.INCONCLUSIVE: "Undecided",
}


class Finding(NamedTuple):
    """A heading and its sentences. A remark on all the findings has no heading."""

    heading: str
    #: Each sentence, with the id of the part of the report that has its evidence, if one has.
    sentences: list[tuple[str, str]]
    verdict: str = ""

    def __str__(self) -> str:
        return f"{self.heading}: " * bool(self.heading) + " ".join(text for text, _ in self.sentences)


def findings(tables: Tables) -> list[Finding]:
    """Speak across the panel where it has enough corpora, and else of the study's own.

    Each verdict gets one claim as its example. The main claims are quoted with their figures, as many of them
    as the words allow.
    """
    claims = overview(tables).query("is_summary == 1 and in_tally == 1").dropna(subset="effect")
    scope = _remark(_synthetic(claims, tables), _scope(claims, tables), _skipped(tables))
    if claims.empty:
        return [scope]
    if (is_pooled := claims["corpus"] == ALL).any():
        claims, evidence = claims[is_pooled], tables["panel-claims"]
    else:
        evidence = judged(tables["jackknife"])
    effects = {
        (row["id"], row["reading"]): row for row in evidence.dropna(subset="effect").to_dict("records")
    }
    ending = [_blind_trial(tables)]
    if disputed := int(claims["is_disputed"].sum()):
        ending.append(_remark(f"Second tests dispute {counted(disputed, 'verdict')}, marked †."))

    main = list(MAIN)
    while True:
        found = [scope, *_by_verdict(claims, main, effects.get), *ending]
        if not main or sum(len(str(finding).split()) for finding in found) <= MAX_WORDS:
            return found
        main.pop()


def _remark(*sentences: str) -> Finding:
    return Finding("", [(text, "") for text in sentences if text])


def _by_verdict(
    claims: pd.DataFrame, main: list[str], effect: Callable[[tuple[str, str]], Row | None]
) -> list[Finding]:
    claims = claims.assign(key=claims["part"].where(claims["part"].isin(list(HEADLINES)), claims["id"]))
    order = [*HEADLINES, *claims["key"]]
    rows = sorted(claims.to_dict("records"), key=lambda row: order.index(row["key"]))
    found = []
    for verdict, label in _LABELS.items():
        if group := [row for row in rows if row["verdict"] == verdict]:
            sentences = []
            for row in [row for row in group if row["id"] in main] or group[:1]:
                headline = HEADLINES.get(row["key"], Headline(f"“{row['name']}”"))
                quoted = headline if row["id"] in main else Headline(headline.claim)
                sentences.append((f"That {_statement(quoted, row, effect)}.", row["id"]))
            found.append(Finding(f"{label} ({counted(len(group), 'claim')})", sentences, verdict))
    return found


def _statement(headline: Headline, row: Row, effect: Callable[[tuple[str, str]], Row | None]) -> str:
    """State a claim, with its figure and its lead over its strongest baseline if the headline has these."""
    text, is_disputed = headline.claim + "†" * row["is_disputed"], row["is_disputed"]
    if headline.figure:
        text += f": {headline.figure.format(figures(row))}"
    leads = [(lead, name) for key, name in headline.baselines.items() if (lead := effect(key))]
    if leads:
        lead, baseline = min(leads, key=lambda one: one[0]["effect"])
        if lead["low"] > 0:
            text += f"; lead over {baseline}: {figures(lead)}"
        else:
            text += f"; no {'' if lead['high'] < 0 else 'clear '}lead over {baseline}: {figures(lead)}"
            is_disputed = False  # the sentence has just said so
    return text + "; a second test disagrees" * is_disputed


def _blind_trial(tables: Tables) -> Finding:
    trial = tables.get("blind-trial")
    if trial is None or (trial["outcome"] == NOT_JUDGED).any():
        return Finding("Blind trial", [("Not judged in this run.", "")])
    each = tables["panel-verdicts"]
    blind = each[each["corpus"].isin(CORPORA)].set_index(KEY)["effect"].sort_index()
    parts = {(part, one.reading): one.parts[part] for _, one in claims_and_controls() for part in one.parts}

    def mean(key: tuple[str, str]) -> Row:
        """Pool an effect over the trial's corpora alone."""
        scale = parts[key].scale
        pooled, _ = pool([Estimate(centre, nan, 0) for centre in scale.to(blind[key].to_numpy())])
        low, high = scale.back(pooled.interval())
        return {"effect": scale.back(pooled.centre), "low": low, "high": high, "is_disputed": False}

    n_met = (trial["outcome"] == MET).sum()
    missed = [PREDICTIONS[name] for name in trial.loc[trial["outcome"] == NOT_MET, "id"]]
    outcome = f"On {len(CORPORA)} new languages, {n_met} of {len(trial)} advance predictions held"
    outcome += f" (missed: {'; '.join(missed)})." if missed and n_met else "."
    law = _statement(RATIO_LAW, mean(("H1a", DEFAULT_READING)), mean) + "."
    return Finding("Blind trial", [(outcome, "blind-trial"), (law, "H1")])


def _scope(claims: pd.DataFrame, tables: Tables) -> str:
    if claims.empty:
        return "This run judged none of the dissertation's claims."
    total = sum(claim.in_tally for _, claim in claims_and_controls())
    pooled = claims[claims["corpus"] == ALL]
    if pooled.empty:
        names = ", ".join(claims["corpus"].unique())
        tried = f"{len(claims)} of {total} claims, each on only one corpus ({names})"
    else:
        counts = pooled[KEY].merge(tables["panel-claims"])["corpora"]
        corpora = tables["panel-corpora"]
        languages = corpora.loc[corpora["corpus"].isin(_judged_corpora(tables)), "language"]
        up_to = "up to " if counts.min() < len(languages) else ""
        tried = f"{len(pooled)} of {total} claims on {up_to}{len(languages)} corpora"
        if languages.fillna("").all():  # a corpus of the user's own has no stated language
            tried += f" in {counted(languages.nunique(), 'language')}"
    return f"We tried {tried}. Examples follow; figures are for the {_model(tables)}, with 95% intervals."


def _model(tables: Tables) -> str:
    """Name the model that leads Table 3.3, and its metric if that is not accuracy."""
    lead = tables["table-3.3"].iloc[0].to_dict() if "table-3.3" in tables else {"tagger": "mbt"}
    metric = lead.get("metric", "accuracy")
    return tagger_label(lead["tagger"]) + ("" if metric == "accuracy" else f", scored by {TITLES[metric]}")


def _judged_corpora(tables: Tables) -> pd.Series:
    return tables["panel-verdicts"].dropna(subset="effect")["corpus"]


def _synthetic(claims: pd.DataFrame, tables: Tables) -> str:
    """The findings are also read outside the report, which has a notice of its own."""
    used = [*claims["corpus"], *(tables["panel-corpora"]["corpus"] if "panel-corpora" in tables else [])]
    return "This run used synthetic text." if any(map(is_synthetic, used)) else ""


def _skipped(tables: Tables) -> str:
    if "panel-corpora" not in tables:
        return ""
    corpora = tables["panel-corpora"]
    is_absent, is_judged = corpora["skipped"].notna(), corpora["corpus"].isin(_judged_corpora(tables))
    groups = {
        "Skipped, as they could not be fetched": corpora.loc[is_absent, "corpus"],
        "No claim could be judged on": corpora.loc[~is_absent & ~is_judged, "corpus"],
    }
    return " ".join(f"{why}: {', '.join(names)}." for why, names in groups.items() if len(names))
