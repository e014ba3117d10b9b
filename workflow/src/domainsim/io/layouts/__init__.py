"""Named corpora whose folders hold more than their texts, such as the BNC."""
