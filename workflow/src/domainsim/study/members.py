"""The members of a run: the study itself, and each variant of it.

A member is a config with a folder of its own below `results/`. The workflow's rules tell members apart by
the wildcard `member`, whose value is that folder.
"""

from typing import Any

from domainsim.config.study import Config
from domainsim.study.loading import merged
from domainsim.study.section import Sections

#: Other ways to read the dissertation's text, as changes to the config.
READINGS: dict[str, dict[str, Any]] = {
    "equal-tokens": {"roles": {"main": {"equal": "tokens", "size": None}}},
    "four-fifths": {"folds": {"train_on": "rest"}},
    "document-folds": {"folds": {"unit": "document"}},
    "smoothed-renyi": {"measure_options": {"renyi_smoothing": "all"}},
}


def robustness_variants(study: Config, sections: Sections) -> dict[str, Config]:
    """By their folders: the study with each further seed, and under each other reading."""
    seeds = range(study.seed + 1, study.seed + 1 + study.robustness.seeds)
    changes = {f"seed-{seed}": {"seed": seed} for seed in seeds}
    changes |= {name: READINGS[name] for name in study.robustness.readings}

    by_default = [name for name, section in sections.items() if section.in_variants]
    in_every_variant = {
        "sections": study.robustness.sections or study.sections or by_default,
        "cross_domain": {"both_normalisations": False},  # no claim rests on the second one
    }
    base = merged(study.model_dump(), in_every_variant)
    return {
        f"{study.study}/robustness/{name}": type(study)(**merged(base, change))
        for name, change in changes.items()
    }
