"""Whether distance predicts the score on other tasks than parts of speech: entities and sentiment."""
