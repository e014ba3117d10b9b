"""Records with fields, whether from JSON, a sheet, Parquet or memory, and how they become sentences."""
