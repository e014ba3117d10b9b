"""A tagger with the features of SVMTool 1.3's default model, M0 (3.4.1)."""
