"""What a run would do with the corpora that it has read: the job behind `replicate --plan`."""

from pathlib import Path
from statistics import median
from typing import Any

from domainsim.corpus.corpus import Corpus
from domainsim.corpus.sampling import domain_sizes
from domainsim.files import read_json, write_json
from domainsim.replication.sections.claims import all_claims
from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.config.folds import Folds
from domainsim.replication.study.config.roles import Role
from domainsim.replication.study.duration import processor_seconds
from domainsim.replication.study.roles import role_corpus

Row = dict[str, Any]
_NEEDS = {name: section.needs for name, section in SECTIONS.items()}
#: A domain with less than this share of the median domain's size is worth leaving out.
_SMALL_SHARE = 0.25


def write_outline(
    member: str,
    plan: Path,
    corpora: list[Path],
    panel_plans: list[Path],
    outline: Path,
    roles: dict[str, Role],
    labels: dict[str, str],
    folds: Folds,
    panel: list[tuple[str, Folds, int]],
) -> None:
    """`panel` has, for each of the `panel_plans`, its corpus, its folds and its number of seeds."""
    planned = read_json(plan)
    files = {path.stem: path for path in corpora}
    domains = []
    for name, role in roles.items():
        if not planned["roles"][name]["absent"]:
            corpus = role_corpus([files[one] for one in role.corpora], role)
            domains += [
                {"role": name, "corpus": labels[name], **row} for row in _domains(corpus, role, folds)
            ]

    seconds = processor_seconds(planned, _NEEDS, folds)
    panel_rows = []
    for path, (corpus_name, own_folds, n_seeds) in zip(panel_plans, panel, strict=True):
        own_plan = read_json(path)
        seconds += n_seeds * processor_seconds(own_plan, _NEEDS, own_folds)
        n_claims = sum(section in own_plan["run"] for section, _ in all_claims())
        facts = own_plan["roles"]["main"]
        problem = facts["absent"] or facts["obstacle"]
        panel_rows.append({"corpus": corpus_name, "claims": n_claims, "seeds": n_seeds, "problem": problem})

    claims = [
        {"id": claim.id, "claim": claim.name, "obstacle": planned["left_out"].get(section)}
        for section, claim in all_claims()
    ]
    notes = list(dict.fromkeys(note for facts in planned["roles"].values() for note in facts["notes"]))
    content = {"domains": domains, "claims": claims, "panel": panel_rows, "notes": notes}
    write_json(outline, {"study": member, "processor_seconds": round(seconds), **content})


def _domains(corpus: Corpus, role: Role, folds: Folds) -> list[Row]:
    tokens, sentences = domain_sizes(corpus, "tokens"), domain_sizes(corpus, "sentences")
    sizes = domain_sizes(corpus, role.equal)
    needed = folds.count * max(needs.sentences_per_fold for needs in _NEEDS.values())

    def why_too_small(domain: str) -> str | None:
        n_documents = len(set(corpus.domain(domain).document_ids.tolist()))
        if folds.unit == "document" and n_documents < folds.count:
            return f"it has fewer documents than the {folds.count} folds"
        if sentences[domain] < needed:
            return f"some sections need {needed} sentences"
        if role.size and sizes[domain] < role.size:
            return f"the study asks for {role.size:,} {role.equal}"
        if not role.size and sizes[domain] < _SMALL_SHARE * median(sizes.values()):
            return f"it has under a quarter of the median domain's {role.equal}"
        return None

    return [
        {"domain": one, "tokens": tokens[one], "sentences": sentences[one], "too_small": why_too_small(one)}
        for one in corpus.domains
    ]
