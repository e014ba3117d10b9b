"""Scores, regression and significance."""
