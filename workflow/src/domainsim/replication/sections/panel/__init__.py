"""What the panel's corpora and seeds say together: which claims are general, and why."""
