"""What the distances are for: selecting data, checking features, self-training, predicting accuracy."""
