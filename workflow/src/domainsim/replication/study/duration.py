"""A rough estimate of the processor time that a study takes."""

from collections.abc import Mapping

from domainsim.replication.study.config.folds import Folds
from domainsim.replication.study.plan import Plan
from domainsim.replication.study.section import Needs

#: Seconds for each section; for each domain that a model is tested on; and for each token in that domain.
#: They were fitted to the open study and to the dissertation's size, on the machine of docs/performance.md.
_PER_SECTION = 2.0
_PER_TEST = 0.12
_PER_TOKEN = 3.7e-6


def processor_seconds(plan: Plan, needs: Mapping[str, Needs], folds: Folds) -> float:
    """Each role costs by its size, its share of models that are trained, and its share of sections."""
    seconds = _PER_SECTION * len(plan["run"])
    for role, facts in plan["roles"].items():
        sections = [name for name in needs if needs[name].role == role]
        share = len(set(sections) & set(plan["run"])) / len(sections)
        if share and facts["fold_tokens"]:
            n_tests = len(facts["domains"]) ** 2 * len(folds.trained)
            seconds += share * n_tests * (_PER_TEST + _PER_TOKEN * facts["fold_tokens"] * folds.count)
    return seconds
