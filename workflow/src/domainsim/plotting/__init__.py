"""The look of every figure, and the plots that several places use. A plot maps its points to a figure."""
