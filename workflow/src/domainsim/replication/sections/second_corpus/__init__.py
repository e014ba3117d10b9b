"""The size of the corpus that plays OntoNotes' part (3.2.2). `replication/study/sizes.py` makes the table."""
