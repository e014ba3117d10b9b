"""Whether distance deviation finds harmful features among the tagger's own (4.3.2, 4.3.4)."""
