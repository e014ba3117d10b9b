"""The variants of a study that the target `robustness` runs."""

from typing import Any

from domainsim.config import Config

READINGS: dict[str, dict[str, Any]] = {
    "equal-tokens": {"roles": {"main": {"equal": "tokens", "size": None}}},
    "four-fifths": {"folds": {"train_on": "rest"}},
    "document-folds": {"folds": {"unit": "document"}},
    "smoothed-renyi": {"measure_options": {"renyi_smoothing": "all"}},
}


def variants(config: Config) -> dict[str, dict[str, Any]]:
    """Each variant's changes to the config."""
    seeds = range(config.seed + 1, config.seed + 1 + config.robustness.seeds)
    return {f"seed-{seed}": {"seed": seed} for seed in seeds} | {
        n: READINGS[n] for n in config.robustness.readings
    }
