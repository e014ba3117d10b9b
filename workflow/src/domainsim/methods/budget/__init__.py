"""How much labelling some of the target gains, and which of its rows to label."""
