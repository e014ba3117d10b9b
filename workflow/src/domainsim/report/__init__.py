"""Figures, verdicts and the HTML page. Nothing else draws."""
