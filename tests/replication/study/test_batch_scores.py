import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from domainsim.replication.study.batch_scores import micro_f_and_accuracy
from domainsim.stats.scores import micro_f


@given(st.integers(0, 10**6), st.sampled_from([1, 4, 300]))
def test_equals_scoring_each_row_alone(seed, n_classes):
    random = np.random.default_rng(seed)
    gold, training = random.integers(n_classes, size=(2, 200))
    predicted = random.choice(training, (5, 200))
    scores, accuracies = micro_f_and_accuracy(gold, predicted, training)
    assert scores.tolist() == [micro_f(gold, row, training) for row in predicted]
    assert accuracies.tolist() == [100 * np.mean(gold == row) for row in predicted]
