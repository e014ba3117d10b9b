"""What the panel says of the ratio law and its five predictions."""
