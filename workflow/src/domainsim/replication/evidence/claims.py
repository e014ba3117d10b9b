"""How a claim is declared: its words, and for each of its parts one effect with its null and its bound."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, replace
from math import nan
from string import ascii_lowercase
from typing import Any, Self

from domainsim.replication.evidence.intervals import PLAIN, Scale
from domainsim.replication.evidence.sample import Sample
from domainsim.replication.study.members import DEFAULT_READING
from domainsim.replication.study.themes import Theme


@dataclass(frozen=True)
class Effect:
    """One number, signed so that more is more as claimed."""

    #: What the number is, with its unit.
    description: str
    compute: Callable[[Sample], Any]
    _: KW_ONLY
    #: The size that the claim needs: most often half the published effect. It is the null if not given.
    bound: float | None = None
    #: The value under no relation. A function computes it from the data, such as by permuting them.
    null: float | Callable[[Sample], Any] = 0
    #: In place of a bound, for a claim that something is absent or small: the range it must lie within.
    margin: tuple[float, float] | None = None
    published: float = nan
    scale: Scale = PLAIN


@dataclass(frozen=True)
class Claim:
    """A claim, or a control beside one. Each section lists its own as `CLAIMS` in its `claims.py`."""

    id: str
    #: The claim in a few words, for a reader who has not met it.
    name: str
    #: The claim as a sentence. For a control, the reason for it.
    statement: str
    effects: list[Effect]
    _: KW_ONLY
    theme: Theme = Theme.OTHER
    #: Where the dissertation or the poster makes it.
    source: str = ""
    #: The ending of the columns that name what is left out in turn.
    unit: str = "domain"
    #: False for a sanity check, which any sample passes.
    in_tally: bool = True
    #: The key of a control.
    reading: str = DEFAULT_READING

    def control(self, reading: str, name: str, reason: str, *effects: Effect) -> Self:
        """Return a second test, which stands beside this claim and changes none of its verdicts."""
        return replace(
            self, reading=reading, name=name, statement=reason, effects=list(effects), in_tally=False
        )

    @property
    def parts(self) -> dict[str, Effect]:
        """The effects by their ids: C33a and C33b, or the claim's own id if it has only one."""
        letters = ascii_lowercase if len(self.effects) > 1 else [""]
        return {self.id + letter: effect for letter, effect in zip(letters, self.effects, strict=False)}

    def by_part(self, texts: Iterable[str]) -> str:
        """Join a text for each part as '(a) …; (b) …', leaving out the empty ones."""
        labels = [f"({part[-1]}) " if part != self.id else "" for part in self.parts]
        return "; ".join(label + text for label, text in zip(labels, texts, strict=True) if text)
