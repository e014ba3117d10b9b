"""The size of the treebanks (3.2.3). `replication/study/sizes.py` makes the table."""
