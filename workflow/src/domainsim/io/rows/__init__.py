"""The one reader of rows: sheets, JSON, Parquet, Arrow, workbooks and data in memory. Start at `opening`."""
