"""One reader per file format, behind `registry.FORMATS`."""
