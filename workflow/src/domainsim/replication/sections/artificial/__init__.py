"""The measures on the dissertation's made-up distributions (A.4)."""
