"""Whether distances foretell a gain from self-training (4.4, and the poster)."""
