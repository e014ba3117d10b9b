"""What this section needs and makes."""

from domainsim.replication.sections.prediction.settings import Prediction
from domainsim.replication.study.section import Figure, Needs, Section

SECTION = Section(
    number="Beyond",
    title="Predicting accuracy on an unseen domain",
    needs=Needs(role="main", domains=4, training=True, token_accuracy=True, sentences_per_fold=5),
    tables=("prediction", "ranking"),
    figures={
        "predictions": Figure("Predicted against true accuracy", ".figures:predicted_against_true"),
    },
    settings=Prediction,
    in_variants=False,
)
