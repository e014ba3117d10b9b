"""Predict a tagger's accuracy on text that has no labels."""
