"""Metrics, span schemes, a model's outputs and calibration: what every estimate of a score is built on."""
