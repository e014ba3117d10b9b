"""The defaults that the workflow, the Python functions and the commands share."""

DEFAULT_SEED = 2012

#: Rényi with α just below 1: the measure of most of the dissertation, and ours wherever none is named.
DEFAULT_ALPHA = 0.99
DEFAULT_MEASURE = f"renyi:{DEFAULT_ALPHA}"
