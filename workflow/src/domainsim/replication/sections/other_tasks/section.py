"""What each task makes. Entities are a part of the panel's report, and sentiment is a target of its own."""

from domainsim.replication.study.section import Figure, Section


def _task(name: str, title: str) -> Section:
    return Section(
        number="Panel",
        title=title,
        folder="other_tasks",
        tables=(f"{name}-evidence", f"{name}-scores"),
        figures={
            f"{name}-pairs": Figure(f"The score on {name} against distance", ".figures:score_by_target")
        },
    )


ENTITIES_PART = _task("entities", "Beyond parts of speech")
SENTIMENT_PART = _task("sentiment", "Classifying sentiment")
