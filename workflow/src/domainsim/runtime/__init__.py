"""What jobs and compiled kernels run on. Every use of Numba's or Snakemake's private API is here."""
