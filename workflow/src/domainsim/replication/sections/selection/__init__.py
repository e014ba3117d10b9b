"""Selecting the training sentences that bring a corpus nearer to the test text (4.2)."""
