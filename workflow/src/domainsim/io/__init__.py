"""Reading and writing corpora: sources, decoding, detection, sheets, and a reader per format."""
