"""Every distance between corpora, behind `registry.FAMILIES`."""
