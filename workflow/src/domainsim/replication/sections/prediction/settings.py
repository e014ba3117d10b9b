"""The config's block `prediction`, and what is fixed."""

from domainsim.defaults import DEFAULT_MEASURE
from domainsim.settings import Positive, Settings

#: `domainsim predict` with other labelled domains, and without.
OUR_METHODS = ("default", "default-one-domain")
#: This measure needs the test corpus's tags, so the contest takes it on predicted ones.
ON_PREDICTED_TAGS = "uptr"
#: Training corpora are ranked by each. Its rule reads this too, to watch the measures' code.
RANKING_MEASURES = (DEFAULT_MEASURE, "kl", "js")


class Prediction(Settings):
    test_folds: Positive = 2
