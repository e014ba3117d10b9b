"""Whether distance predicts accuracy between random parts of one domain (3.4.5)."""
