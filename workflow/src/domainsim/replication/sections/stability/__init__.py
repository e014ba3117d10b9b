"""How a distance changes as both samples grow (3.3)."""
