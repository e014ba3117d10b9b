"""The properties of the measures (2.4)."""
