"""The ratio law, which goes beyond the dissertation, and its blind trial."""
