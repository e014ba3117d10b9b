"""The size of the corpus that plays the BNC's part (3.2.1). `replication/study/sizes.py` makes the table."""
