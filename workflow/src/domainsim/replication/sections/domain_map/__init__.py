"""The domains as points in a plane (A.1)."""
