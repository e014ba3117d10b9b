"""The worked examples of the two statistical tests (A.5.3)."""
