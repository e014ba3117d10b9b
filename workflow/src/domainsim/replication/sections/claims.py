"""The claims of all sections."""

from domainsim.references import load
from domainsim.replication.evidence.claims import Claim
from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.members import DEFAULT_READING


def claims_and_controls() -> list[tuple[str, Claim]]:
    """Return each with the name of its section, in the order of their ids. A control follows its claim."""
    found = [
        (name, claim)
        for name, section in SECTIONS.items()
        if section.file("claims.py").exists()
        for claim in load(f"{section.package}.claims:CLAIMS")
    ]
    return sorted(found, key=lambda pair: (pair[1].id, pair[1].reading != DEFAULT_READING))


def all_claims() -> list[tuple[str, Claim]]:
    """Return the claims alone, each with the name of its section."""
    return [(name, claim) for name, claim in claims_and_controls() if claim.reading == DEFAULT_READING]
