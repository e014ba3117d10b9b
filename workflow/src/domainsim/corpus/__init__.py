"""The corpus type, its file, samples and folds."""
