"""Linear models of several measures (3.4.3)."""
