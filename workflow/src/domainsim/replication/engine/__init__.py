"""What jobs run on: their entry point, and all that touches Snakemake."""
