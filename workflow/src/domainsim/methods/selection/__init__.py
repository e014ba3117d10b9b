"""Choose the sentences of a pool that suit a target text (4.2)."""
