"""The columns that say which run, or which pair of domains, a row is about."""

RUN = ["train_domain", "train_fold", "test_domain", "test_fold"]
PAIR = ["train_domain", "test_domain"]
TRIPLE = ["train_domain", "unlabelled_domain", "test_domain"]
