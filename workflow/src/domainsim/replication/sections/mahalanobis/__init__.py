"""A learned Mahalanobis distance beside the Euclidean and KL (A.2)."""
