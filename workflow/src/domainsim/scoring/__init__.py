"""A model's outputs on a set of examples: read from files, or made by running the model."""
