"""The design, which was fixed before any score on these entities or sentiments had been seen.

Each domain is sampled to one size. A model is trained on each domain's sample and tested on all the others,
so no document is in both. The claims, their bounds and their controls are those of section 3.4.2.
"""

#: The most tokens of a domain for entities: about a fold of the dissertation's second corpus (3.4.4).
MAX_TOKENS = 25_000
#: The first answers the question, as it does for parts of speech.
TAGGERS = ("mbt", "svm")
#: The first three are those of claim C01, and the last is their plain rival.
MEASURES = ("kl", "renyi:0.95", "renyi:0.99", "unknown-tokens")
#: The claims, and their controls. That of size is left out, as the samples are equal in what is labelled.
CLAIM_IDS = ("C01", "C38")
CONTROLS = ("random-parts", "unknown-rate", "one-ranking")
#: The public corpora of sentiment that have enough domains for an interval.
SENTIMENT_CORPORA = ("vader", "dmaste")

#: The values of the column `task`.
ENTITIES, PARTS_OF_SPEECH, SENTIMENT = "entities", "parts of speech", "sentiment"
