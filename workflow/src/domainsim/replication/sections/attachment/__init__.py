"""Prepositional phrase attachment across domains, beside tagging on the same samples (3.5.2)."""
