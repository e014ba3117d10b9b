"""What is fixed in the ratio law's design. Its rule reads this too, to watch the code of each."""

TAGGERS = ("mbt", "svm")
#: The law's distance, and the rival of prediction H5.
MEASURES = ("kl", "unknown-tokens")
