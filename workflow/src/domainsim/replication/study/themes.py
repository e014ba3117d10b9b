"""The themes by which a reader finds the claims."""

from enum import StrEnum


class Theme(StrEnum):
    """In the order of the report."""

    PREDICTING = "Distance predicts accuracy"
    MEASURES = "Which measure does it best"
    BEYOND_WORDS = "Beyond tagging and word frequencies"
    SELECTING = "Selecting training data"
    FEATURES = "Finding harmful features"
    SELF_TRAINING = "Self-training"
    OTHER = "Other claims"
    RATIO_LAW = "Beyond the dissertation: the ratio law"
