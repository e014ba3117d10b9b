"""Distance and accuracy from every domain to every other, and to itself (5.2)."""
