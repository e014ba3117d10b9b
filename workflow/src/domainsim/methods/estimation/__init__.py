"""Estimate any model's score on unlabelled text from its outputs. `docs/estimate.md` has the method."""
