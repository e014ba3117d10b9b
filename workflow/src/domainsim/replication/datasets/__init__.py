"""The study's corpora: their manifest, their downloads, and synthetic stand-ins."""
