"""Points in a plane from the distances between them (A.1)."""

import numpy as np

from domainsim.arrays import Floats


def plane(distances: Floats) -> tuple[Floats, float]:
    """Classical scaling of the mean of both directions; and the share of the spread that the plane shows.

    For a true metric that fits in some space, this equals placing the points there and projecting by PCA.
    """
    n = len(distances)
    squared = ((distances + distances.T) / 2 * (1 - np.eye(n))) ** 2
    centring = np.eye(n) - 1 / n
    values, vectors = np.linalg.eigh(-centring @ squared @ centring / 2)
    top_two = slice(None, -3, -1)  # the eigenvalues come in rising order
    points = vectors[:, top_two] * np.sqrt(np.maximum(values[top_two], 0))
    # An axis's sign is arbitrary, so put the point furthest along each on the positive side.
    furthest = points[np.abs(points).argmax(axis=0), [0, 1]]
    points *= np.where(furthest < 0, -1, 1)
    return points, float(np.sum(points**2) / max(np.abs(values).sum(), 1e-300))


def triangle_violations(distances: Floats) -> int:
    """The ordered triples of different points with d(x, z) > d(x, y) + d(y, z)."""
    off_diagonal = np.where(np.eye(len(distances)), np.nan, distances)
    direct = off_diagonal[:, None, :]
    detour = off_diagonal[:, :, None] + off_diagonal[None, :, :]
    return int(np.sum(direct > detour + 1e-12))
