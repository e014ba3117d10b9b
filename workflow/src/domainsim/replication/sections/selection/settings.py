"""The config's block `selection`, and what is fixed."""

from domainsim.defaults import DEFAULT_MEASURE
from domainsim.settings import Positive, Settings

#: Sentences are selected by each. Its rule reads this too, to watch the measures' code.
SELECTION_MEASURES = (DEFAULT_MEASURE, "js", "suwr", "overlap")
#: The sentences per step that claim C25 compares.
CLAIMED_STEPS = (1, 5, 10, 20)
#: In the curves' column `equal`: Rényi's first sentences, as many as at a point of Jensen-Shannon's curve.
AS_MANY_AS_JS = "sentences of js"


class Selection(Settings):
    epsilon: float = 0.0
    other_epsilons: list[float] = [1.0, -0.01, -1.0]
    steps: list[Positive] = [5, 10, 20, 100]
    random_draws: Positive = 10
    tokens: Positive | None = None
    claims_only: bool = False
