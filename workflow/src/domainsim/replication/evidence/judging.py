"""The one way from tables to verdicts, whether for one run, for several seeds or for several corpora.

Each run stores its effects with and without each domain. Whatever combines runs starts from that table.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from domainsim.labels import is_synthetic
from domainsim.replication.evidence import verdicts
from domainsim.replication.evidence.claims import Claim, Effect
from domainsim.replication.evidence.intervals import MIN_DOMAINS, Estimate, jackknife
from domainsim.replication.evidence.sample import MissingError, Sample
from domainsim.replication.evidence.verdicts import NOT_RUN, Result

#: In the column `corpus`, the row across corpora.
ALL = "all"
#: The results on these were known when the effects and their controls were chosen.
SEEN_CORPORA = {"brown", "masc", "gum", "genia", "nerkor", "icepahc", "arcosg", "bruk", "mac-morpho"}
_UNDEFINED = "The effect is undefined: there are too few domains, or a value that it needs is missing."
_JACKKNIFE = ["id", "reading", "left_out_domain", "value", "null", "note"]
_EVIDENCE = ["id", "reading", "corpus", *Result._fields, "published", "blind", "part", "note"]


def jackknife_table(claims: Iterable[Claim], tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Compute each effect on all domains, and then without each in turn.

    An effect that the tables do not allow has one row, whose note says why.
    """
    sample = Sample(tables)
    rows: list[tuple[Any, ...]] = []
    with np.errstate(all="ignore"):  # what is undefined is NaN
        for claim in claims:
            for part, effect in claim.parts.items():
                rows += [(part, claim.reading, *row) for row in _replicates(effect, sample, claim.unit)]
    return pd.DataFrame(rows, columns=_JACKKNIFE)


def _replicates(effect: Effect, sample: Sample, unit: str) -> list[tuple[str, float, float, str]]:
    whole = sample.without(None, unit)
    try:
        value = float(effect.compute(whole))
        if not np.isfinite(effect.scale.to(value)):
            raise MissingError(_UNDEFINED)
    except MissingError as error:
        return [("", np.nan, np.nan, str(error))]
    null = float(effect.null(whole) if callable(effect.null) else effect.null)
    names = sorted(whole.units) if len(whole.units) >= MIN_DOMAINS else []
    others = {name: float(effect.compute(sample.without(name, unit))) for name in names}
    return [(name, one, null, "") for name, one in ({"": value} | others).items()]


def evidence_table(claims: Iterable[Claim], replicates: pd.DataFrame, pooled: bool = False) -> pd.DataFrame:
    """Judge each claim and each of its parts on each corpus, and if `pooled` across them.

    `replicates` stacks the jackknife tables of any runs, with a column `corpus`. The runs of one corpus are
    its seeds: they are averaged before the interval is taken. A claim's own row is that of its weakest
    `part`. A part's own row has no `part`.
    """
    runs: dict[tuple[str, str], dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for row in replicates.fillna({"note": ""}).itertuples():
        runs[row.id, row.reading][row.corpus].append(row)

    rows = []
    for claim in claims:
        by_part = {
            part: _judged(effect, runs[part, claim.reading], pooled) for part, effect in claim.parts.items()
        }
        for corpus in dict.fromkeys(corpus for by_corpus in by_part.values() for corpus in by_corpus):
            absent = Result(NOT_RUN), _is_blind(corpus), ""
            found = [(part, *by_corpus.get(corpus, absent)) for part, by_corpus in by_part.items()]
            order = verdicts.ACROSS_CORPORA if pooled and corpus == ALL else verdicts.ON_A_CORPUS
            weakest = found[verdicts.weakest([result for _, result, _, _ in found], order)]
            named = {claim.id: weakest} | {one[0]: one for one in found}
            for name, (part, result, blind, note) in named.items():
                about = claim.parts[part].published, int(blind), part if name == claim.id else "", note
                rows.append((name, claim.reading, corpus, *result, *about))
    return pd.DataFrame(rows, columns=_EVIDENCE)


def _judged(
    effect: Effect, runs: Mapping[str, Sequence[Any]], pooled: bool
) -> dict[str, tuple[Result, bool, str]]:
    """Return for each corpus the result, whether the test was blind, and why it did not run."""
    found, estimates, nulls = {}, {}, []
    for corpus, rows in runs.items():
        if ran := [row for row in rows if not row.note]:
            estimates[corpus] = _over_seeds(effect, ran)
            nulls.append(float(np.mean([row.null for row in ran])))
            found[corpus] = verdicts.on_a_corpus(effect, estimates[corpus], nulls[-1]), _is_blind(corpus), ""
        else:
            found[corpus] = Result(NOT_RUN), _is_blind(corpus), rows[0].note
    if pooled and runs:
        result = verdicts.across_corpora(effect, list(estimates.values()), nulls)
        found[ALL] = result, all(map(_is_blind, estimates or runs)), ""
    return found


def _over_seeds(effect: Effect, rows: Sequence[Any]) -> Estimate:
    values = defaultdict(list)
    for row in rows:
        values[row.left_out_domain].append(row.value)
    with np.errstate(all="ignore"):
        means = effect.scale.to(np.array([sum(seeds) / len(seeds) for seeds in values.values()]))
    return jackknife(means[0], means[1:])  # the row with all domains comes first


def _is_blind(corpus: str) -> bool:
    return not is_synthetic(corpus) and SEEN_CORPORA.isdisjoint(corpus.split("+"))
