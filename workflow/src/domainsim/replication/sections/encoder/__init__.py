"""Whether distance predicts the accuracy of a tagger that draws on a pretrained model (5.3)."""
