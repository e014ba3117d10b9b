"""Prepositional phrase attachment (3.5)."""
