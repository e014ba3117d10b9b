"""Everything that knows of the dissertation or of Snakemake. The library imports nothing from here."""
