"""A verdict on each finding of the dissertation, computed from the tables."""
