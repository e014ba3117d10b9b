"""What the target `encoder` makes. It needs the extra `models`, so it is no part of `all` or the report."""

from domainsim.replication.study.section import Figure, Section

ENCODER = Section(
    number="5.3",
    title="A tagger that draws on outside text",
    folder="encoder",
    tables=("encoder-fits",),
    figures={
        "encoder-pairs": Figure(
            "Accuracy against distance, with and without pretraining",
            "domainsim.replication.sections.encoder.figures:accuracy_by_target",
        )
    },
)
