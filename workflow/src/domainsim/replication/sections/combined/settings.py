"""What this section uses whatever the config says."""

#: The largest model of Table 3.7.
MAX_MEASURES = 7
#: The size of the best model that goes on to the second corpus.
CARRIED_MEASURES = 3
#: The size of the models that `average-model` averages.
AVERAGED_MEASURES = 5
#: The folds on which `cv-model` decides where to stop.
STEPWISE_FOLDS = 6
#: What the table of weights calls a model's constant term.
INTERCEPT = "intercept"
