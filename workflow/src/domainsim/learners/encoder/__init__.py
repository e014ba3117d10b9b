"""The tagger `encoder`: a frozen pretrained model gives each word a vector, and a linear head tags it."""
