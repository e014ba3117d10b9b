"""A function and a result object for each command."""
