"""Whether distance deviation finds harmful features, on generated instances (4.3.3)."""
