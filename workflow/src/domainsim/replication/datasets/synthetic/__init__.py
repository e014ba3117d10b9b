"""Generated corpora, for tests and for the smoke study."""
