"""Whether the attacher's classifier does better without its lexical features (3.5.3)."""
