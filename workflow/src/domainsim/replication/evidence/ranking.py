"""How well a distance chooses the training domain. Matrices are test domain × training domain."""

import numpy as np

from domainsim.arrays import Floats
from domainsim.replication.evidence.lines import PER_TARGET, signed_r2


def per_target_r2(distance: Floats, accuracy: Floats) -> Floats:
    """Return the signed r² of a line for each test domain, averaged over those domains."""
    mean: Floats = signed_r2(distance, accuracy, PER_TARGET).mean(axis=-1)
    return mean


def one_ranking(accuracy: Floats) -> Floats:
    """Rank the training domains by how well they do on the other targets, as if that were a distance."""
    above_mean = accuracy - np.nanmean(accuracy, axis=1, keepdims=True)
    on_other_targets: Floats = np.nansum(above_mean, axis=0) - above_mean
    return -on_other_targets


def points_lost(distance: Floats, accuracy: Floats) -> float:
    """Return what the nearest training domain loses against the best one. Equally near ones take turns."""
    is_nearest = distance == np.nanmin(distance, axis=1, keepdims=True)
    return float(np.mean(np.nanmax(accuracy, axis=1) - np.mean(accuracy, axis=1, where=is_nearest)))
