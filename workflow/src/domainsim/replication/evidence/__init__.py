"""From tidy tables to an effect, an interval and a verdict for each claim, per corpus and across corpora."""
