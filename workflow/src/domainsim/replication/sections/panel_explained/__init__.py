"""Why the fit of accuracy to distance differs between corpora. docs/panel.md has the methods."""
