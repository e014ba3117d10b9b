"""The columns that say which run, or which pair of domains, a row is about."""

#: One model, trained on a fold, on one test fold.
RUN = ["train_domain", "train_fold", "test_domain", "test_fold"]
PAIR = ["train_domain", "test_domain"]
FOLD_COLUMNS = ["train_fold", "test_fold"]
#: A table's metric, the column that its tags came from, and the score of always giving the commonest tag.
SCORING = ["metric", "tag_column", "baseline"]
#: One case of self-training.
TRIPLE = ["train_domain", "unlabelled_domain", "test_domain"]
