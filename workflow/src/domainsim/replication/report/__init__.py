"""The verdicts, the provenance and the HTML page."""
