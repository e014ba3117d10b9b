"""The answer in a few plain sentences, each computed from the results."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from domainsim.errors import counted
from domainsim.labels import is_synthetic
from domainsim.learners.registry import headline_tagger
from domainsim.replication.evidence.claims import Evidence
from domainsim.replication.evidence.pooling import DEPENDS, GENERAL, MIN_CORPORA, NOT_FOUND, NOT_RUN
from domainsim.replication.report.published import published_tables
from domainsim.replication.study.members import DEFAULT_READING

Tables = Mapping[str, pd.DataFrame]
#: The claims that bear most on practice, as a sentence can quote them.
_QUOTED = {
    "C01": "that one straight line gives the accuracy for all targets",
    "C22": "that sentences selected by distance train a better tagger than as many random ones",
    "C31": "that self-training gains sometimes, but in under half of the cases,",
    "C32": "that self-training gains more often when the unlabelled text is nearer to the target",
}


def findings(claims: pd.DataFrame, tables: Tables, config: Mapping[str, Any]) -> list[str]:
    """Across the panel if any claim was judged there, and else on the study's own corpora."""
    has_panel = "panel-claims" in tables and tables["panel-claims"]["corpora"].any()
    results = _AcrossCorpora(claims, tables) if has_panel else _OneStudy(claims, tables)
    central = results.outcome("C01")
    panel_settings = (config["panel_options"]["settings"] or {}) if has_panel else {}

    def on_samples(block: str, *ids: str) -> list[str]:
        """These claims, and the limit that the panel sets on their text."""
        quoted = [_quoted(claim, results.outcome(claim)) for claim in ids]
        if any(quoted) and (tokens := panel_settings.get(block, {}).get("tokens")):
            quoted.append(f"The panel tried this on at most {int(tokens):,} tokens of each domain.")
        return quoted

    sentences = [
        [_synthetic(claims, tables), results.basis(), _skipped(tables)],
        [results.per_target_fit()],
        [central and f"The central claim, {_QUOTED['C01']}, {central}.", results.pooled_fit()],
        on_samples("selection", "C22"),
        on_samples("selftraining", "C31", "C32"),
    ]
    return [" ".join(filter(None, parts)) for parts in sentences if any(parts)]


class _AcrossCorpora:
    """Each method gives a sentence or a clause, which is empty if the run lacks what it takes.

    A line on which accuracy rises with distance counts as explaining nothing.
    """

    def __init__(self, claims: pd.DataFrame, tables: Tables) -> None:
        self.claims = claims.set_index("id")
        self.tables = tables
        self.judged = tables["panel-claims"].query("reading == @DEFAULT_READING and corpora > 0")
        self.fits = _kl_rows(tables.get("panel-fits"), reading=DEFAULT_READING)

    def basis(self) -> str:
        ran = self.tables["panel"].query("reading == @DEFAULT_READING and verdict != @NOT_RUN")
        corpora = self.tables["panel-corpora"]
        languages = corpora.loc[corpora["corpus"].isin(ran["corpus"]), "language"]
        where = _corpora(len(languages))
        if languages.fillna("").all():  # a corpus of the user's own has no stated language
            where += f" in {counted(languages.nunique(), 'language')}"
        tried = (
            f"Of the dissertation's {len(self.claims)} claims, {len(self.judged)} could be tried on {where}, "
            f"with {counted(ran['seed'].nunique(), 'seed')} each"
        )
        if len(languages) < MIN_CORPORA:
            return f"{tried}. It takes {MIN_CORPORA} corpora to say which are general."
        count = self.judged["across_corpora"].value_counts()
        general, depends, not_found = (count.get(word, 0) for word in (GENERAL, DEPENDS, NOT_FOUND))
        too_few = len(self.judged) - general - depends - not_found
        return (
            f"{tried}: {general} proved general, {depends} depended on the corpus, and {not_found} "
            f"{'was' if not_found == 1 else 'were'} not found"
            + (f"; {too_few} ran on too few corpora to say." if too_few else ".")
        )

    def outcome(self, claim: str) -> str:
        for row in self.judged[self.judged["id"] == claim].itertuples():
            holds = f"holds on {row.holds_on} of {_corpora(row.corpora)}"
            if row.inconclusive_on:
                holds += f", and is inconclusive on {row.inconclusive_on}"
            verdict, corpus = self.claims.loc[claim, ["verdict", "corpus"]]
            if (row.across_corpora, verdict) in {(GENERAL, "fails"), (NOT_FOUND, "holds")}:
                holds += f", though in the study's own run it {verdict} on {corpus}"
            words = {GENERAL: "is general", DEPENDS: "depends on the corpus", NOT_FOUND: "was not found"}
            return f"{words[row.across_corpora]}: it {holds}" if row.across_corpora in words else holds
        return ""

    def per_target_fit(self) -> str:
        fits = self.fits.dropna(subset="r2_per_target")
        if fits.empty:
            return ""
        shares = _shares(fits["r2_per_target"] * fits["accuracy_falls_per_target"])
        # A line through n random points has a mean r² of 1 / (n − 1), and a target has domains − 1 points.
        by_chance = (1 / (fits["domains"] - 2)).mean()
        return (
            f"For one target at a time, the KL divergence between word frequencies explains {shares} of the "
            f"variance in accuracy between training domains, across {_corpora(len(fits))}; "
            f"chance would explain {by_chance:.0%}. "
            f"Training on the nearest domain costs {fits['points_lost'].mean():.1f} points against the best "
            f"one, where a random choice costs {fits['random_points_lost'].mean():.1f}."
        )

    def pooled_fit(self) -> str:
        if self.fits["r2"].isna().all():
            return ""
        sentence = _pooled_fit(_shares((self.fits["r2"] * self.fits["accuracy_falls"]).dropna()))
        offsets = self.tables["panel-offsets"]["offset_share_pct"].dropna()
        if len(offsets):
            sentence += (
                f" On average {offsets.mean():.0f}% of what that line misses is an offset for each target, "
                "whatever the tagger was trained on."
            )
        return sentence


class _OneStudy:
    """As `_AcrossCorpora`, for a run without a panel."""

    def __init__(self, claims: pd.DataFrame, tables: Tables) -> None:
        self.claims = claims.set_index("id")
        self.tables = tables

    def basis(self) -> str:
        count = self.claims["verdict"].value_counts()
        judged = len(self.claims) - count.get(NOT_RUN, 0)
        if not judged:
            return "This run judged none of the dissertation's claims."
        verdicts = ", ".join(f"{name}: {n}" for name, n in count.items() if name != NOT_RUN)
        return (
            f"Of the dissertation's {len(self.claims)} claims, {judged} could be tried ({verdicts}). "
            "Each verdict rests on one corpus and one seed, and may change with either."
        )

    def outcome(self, claim: str) -> str:
        verdict, corpus = self.claims.loc[claim, ["verdict", "corpus"]]
        return "" if verdict == NOT_RUN else f"{verdict.replace('inc', 'is inc')} on {corpus}"

    def per_target_fit(self) -> str:
        share = self._share("table-3.4")
        return share and (
            f"For one target at a time, the KL divergence between word frequencies explains {share} of the "
            "variance in accuracy between training domains."
        )

    def pooled_fit(self) -> str:
        share = self._share("table-3.3")
        return share and _pooled_fit(share)

    def _share(self, table: str) -> str:
        rows = _kl_rows(self.tables.get(table))
        return "" if rows["r2"].isna().all() else _shares(rows["r2"])


def _kl_rows(fits: pd.DataFrame | None, **wanted: str) -> pd.DataFrame:
    """Those for KL and the headline tagger."""
    if fits is None or fits.empty:
        return pd.DataFrame(columns=["r2", "r2_per_target"])
    wanted |= {"measure": "kl", "tagger": headline_tagger(fits["tagger"])}
    return fits[(fits[list(wanted)] == pd.Series(wanted)).all(axis=1)]


def _pooled_fit(share: str) -> str:
    published = Evidence(published_tables()).r2(["kl"])["kl"]
    return f"Over all targets at once, KL explains {share}, against the published {published:.0%}."


def _shares(r2: pd.Series) -> str:
    """'59%', '59% to 73%', or '3% to 97% (median 61%)'."""
    ends = " to ".join(dict.fromkeys(f"{value:.0%}" for value in (r2.min(), r2.max())))
    return f"{ends} (median {r2.median():.0%})" if len(r2) > 2 else ends


def _corpora(number: int) -> str:
    return f"{number} {'corpus' if number == 1 else 'corpora'}"


def _quoted(claim: str, outcome: str) -> str:
    return outcome and f"The claim {_QUOTED[claim]} {outcome}."


def _synthetic(claims: pd.DataFrame, tables: Tables) -> str:
    """The sentences are also read outside the report, which has a notice of its own."""
    used = [*claims.loc[claims["id"].isin(_QUOTED), "corpus"].dropna()]
    used += [*tables["panel-corpora"]["corpus"]] if "panel-corpora" in tables else []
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
