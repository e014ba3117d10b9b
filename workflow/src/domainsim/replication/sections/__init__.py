"""A folder for each part of the dissertation. `registry.py` lists them, and docs/architecture.md explains."""
