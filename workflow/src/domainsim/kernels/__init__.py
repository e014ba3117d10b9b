"""What compiled code shares: the decorators, and small building blocks."""
