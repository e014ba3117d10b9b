"""Whether accuracy follows the change in P(tag | word) (3.6)."""
