"""The named corpora: their manifest, their downloads and the layout of each."""
