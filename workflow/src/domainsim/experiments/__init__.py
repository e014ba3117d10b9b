"""A module per section of the dissertation: corpora and settings in, tidy tables out."""
