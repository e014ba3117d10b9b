"""All that an estimate needs to know of a reference. As JSON, this is the file that `--save` writes.

Every estimate is made from a `Calibration`, so a saved one gives the same answer as its reference. It holds
sums and fitted numbers, and no example.
"""

import json
import re
from typing import Literal, Self

from pydantic import Field, PositiveFloat, PositiveInt, ValidationError, model_validator

from domainsim.errors import DomainsimError, input_error
from domainsim.io.sources import Source
from domainsim.methods.estimation.backtest import Performance
from domainsim.methods.estimation.belief import TrackRecord
from domainsim.methods.estimation.estimator import Estimator
from domainsim.methods.estimation.stored import Stored
from domainsim.methods.estimation.words import unpacked
from domainsim.scoring.metrics import Metric
from domainsim.scoring.predictions import Predictions
from domainsim.scoring.spans import Scheme

_MARK = re.compile(rb'"format"\s*:\s*"domainsim calibration"')
#: The mark is looked for in this many bytes. It comes first, unless some tool has sorted the keys.
_HEAD = 1 << 22


class DomainSummary(Stored):
    name: str
    n_examples: PositiveInt
    #: The true score, and the score that the model expects of itself.
    score: float
    own_score: float
    #: The digests in `Words.common`, joined.
    common_words: str


class Calibration(Stored):
    format: Literal["domainsim calibration"] = "domainsim calibration"
    version: Literal[1] = 1

    metric: Metric
    #: The classes, in the order of all lists here.
    classes: list[str]
    #: The `classes` and `class_map` with which the reference was read. They serve as defaults for a target.
    stated_classes: list[str] | None = None
    class_map: dict[str, str] = Field(default_factory=dict)
    is_per_token: bool
    #: Whether the model's decisions were given, and whether some were not for the likeliest class.
    has_decisions: bool
    has_own_rule: bool

    estimator: Estimator
    record: TrackRecord
    #: The reference's `Sample.design_effect`.
    design_effect: PositiveFloat
    backtest: list[Performance]
    domains: list[DomainSummary] = Field(min_length=1)
    #: Per class or type of span: its F1 in the mean domain, and its highest share of a domain's decisions.
    class_f1: list[float]
    highest_shares: list[float]
    #: The highest share of a domain's tokens that are common in no other domain. None without text.
    most_unknown: float | None
    #: Two faults that the reference may have, in words.
    copied_labels: str | None
    wrong_order: str | None

    @model_validator(mode="after")
    def _check_lengths(self) -> Self:
        scheme = Scheme.of(self.classes) if self.metric == "span-f1" else None
        lists = [self.class_f1, self.highest_shares]
        lists += [shift.biases, shift.shares] if (shift := self.estimator.class_shift) else []
        if set(map(len, lists)) != {len(scheme.types if scheme else self.classes)}:
            raise ValueError("its lists do not have one number for each class")
        return self

    @property
    def common_words(self) -> set[str]:
        return set(unpacked("".join(domain.common_words for domain in self.domains)))

    def to_json(self) -> str:
        return json.dumps(self.model_dump(), indent=1) + "\n"

    @classmethod
    def saved_in(cls, source: Source) -> Self | None:
        """Read a saved calibration, or return None if the file is something else."""
        if not _MARK.search(source.read(_HEAD)):
            return None
        remedy = "Save it again from its reference."
        try:
            values = json.loads(source.read())
            if isinstance(values, dict) and isinstance(version := values.get("version"), int) and version > 1:
                problem = f"is a calibration of version {version}, from a later domainsim. Upgrade domainsim."
            else:
                return cls.model_validate(values)
        except ValidationError as error:
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"])) or "as a whole"
            problem = f"is a damaged calibration ({place}: {first['msg']}). {remedy}"
        except ValueError:
            problem = f"is a calibration that is cut off, or no longer JSON. {remedy}"
        raise input_error(str(source), problem)

    def check_same_model(self, target: Predictions) -> None:
        """Refuse outputs that this calibration does not suit."""
        if set(target.classes) != set(self.classes):
            own, known = (", ".join(sorted(classes)) for classes in (target.classes, self.classes))
            problem = f"has the classes {own}, but the calibration is for {known}"
        elif target.is_per_token != self.is_per_token:
            problem = (
                f"has outputs per {'token' if target.is_per_token else 'text'}, but the calibration has not"
            )
        else:
            return
        raise DomainsimError(f"target: {problem}. Calibrate again, on the outputs of this model.")
