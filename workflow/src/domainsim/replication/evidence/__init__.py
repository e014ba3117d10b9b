"""Claims, their verdicts, and how the verdicts of several corpora are combined."""
