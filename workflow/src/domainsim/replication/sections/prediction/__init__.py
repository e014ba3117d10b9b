"""Beyond the dissertation: a contest in predicting accuracy on a domain that no fit has seen."""
