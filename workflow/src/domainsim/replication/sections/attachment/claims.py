"""The claim that distance says less about attachment than about tagging."""

from domainsim.arrays import Floats
from domainsim.defaults import DEFAULT_MEASURE
from domainsim.replication.evidence.claims import Claim, Effect
from domainsim.replication.evidence.lines import POOLED, lead, moments, signed_r2
from domainsim.replication.evidence.sample import Sample
from domainsim.replication.study.themes import Theme


def _points(sample: Sample) -> tuple[Floats, Floats]:
    """Return the distances, and the scores of tagging and of attachment."""
    values = sample.pairs(["distance", "accuracy", "attachment_f1"], "attachment", measure=DEFAULT_MEASURE)
    return values[0], values[1:]


def _slope_contrast(sample: Sample) -> float:
    """Return 0 if attachment is as steep as tagging falls, 1/3 if it is half as steep, and 1 if flat."""
    (tagging, attachment), _, _ = moments(*_points(sample), POOLED)  # the slopes, but for a common factor
    return float((-tagging - abs(attachment)) / (abs(tagging) + abs(attachment)))


_ATTACHMENT = Claim(
    "C18",
    "Distance says less about attaching prepositions",
    "Word frequencies say far less about PP attachment than about tagging.",
    [
        Effect(
            "pooled r² of renyi:0.99 for tagging less that for attachment",
            lambda sample: lead(*signed_r2(*_points(sample))),
            bound=0.28,
            published=0.966 - 0.398,
        )
    ],
    theme=Theme.BEYOND_WORDS,
    source="3.5.2",
)

CLAIMS = [
    _ATTACHMENT,
    _ATTACHMENT.control(
        "fairer",
        "Attachment loses less with distance than tagging",
        "The dissertation's point is that the attacher is insensitive, which is a slope and not an r².",
        Effect("difference of the two slopes over their sum", _slope_contrast, bound=1 / 3),
    ),
]
