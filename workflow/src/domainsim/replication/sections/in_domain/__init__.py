"""Distance and accuracy between the folds of one domain (3.4.5)."""
