"""Estimate any model's score on unlabelled text from its outputs. `docs/estimation.md` has the method."""
