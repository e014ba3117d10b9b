"""Classifiers, taggers and the language model."""
