"""The corpus type, its file, its readers, sampling and folds."""
