"""Each figure is a function from its points to a Matplotlib figure."""
