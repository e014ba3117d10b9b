"""The plain words in which the findings quote a claim. None of them says whether the claim held."""

from collections.abc import Mapping
from typing import NamedTuple

from domainsim.replication.study.members import DEFAULT_READING


class Headline(NamedTuple):
    #: What follows 'That'.
    claim: str
    #: How its figure is given, if it is. The braces stand for the effect with its interval.
    figure: str = ""
    #: The effects that are its lead over a baseline, by their id and reading, and each baseline's name.
    baselines: Mapping[tuple[str, str], str] = {}


_RANDOM_PARTS = "randomly split text"
#: The claims that bear most on practice come first. Any other is quoted by its name. Words that fit only
#: one part of a claim stand under that part's id, and are used only if that part decided the verdict.
HEADLINES = {
    "C38": Headline(
        "for one target, nearer training text tags better",
        "r² {}",
        {
            ("C38a", "unknown-rate"): "counting unknown words",
            ("C38a", "one-ranking"): "one ranking for all targets",
            ("C38a", "size"): "size alone",
            ("C38", "random-parts"): _RANDOM_PARTS,
        },
    ),
    "C01": Headline(
        "one formula predicts every target's accuracy", "r² {}", {("C01", "random-parts"): _RANDOM_PARTS}
    ),
    # This claim's own effect is a lead too, but over a weaker baseline.
    "C22": Headline(
        "selecting training sentences beats chance",
        baselines={("C22", "by-tokens"): "as many random words, in accuracy points"},
    ),
    "C32": Headline("distance foresees self-training's gains"),
    "C02": Headline("the dissertation's favourite distances are best"),
    "C16a": Headline("more uniform text is easier to tag"),
    "C28": Headline("distance between features predicts a classifier's score"),
    "C21a": Headline("selection drops most of the data"),
    "C31": Headline("self-training seldom helps"),
    "C12": Headline("several distances predict better than one"),
    "C10": Headline("distance predicts every tagger's accuracy"),
    "C17": Headline("tagging is better and steadier on familiar text"),
    "C18": Headline("distance says less about parsing than tagging"),
    "C11b": Headline("the simplest tagger's accuracy varies most"),
    **dict.fromkeys(["C37a", "C37b"], Headline("a learned distance beats a plain one")),
    "C20b": Headline("the order of a word's tags predicts better than their frequencies"),
    "C30a": Headline("distance predicts the worth of added data"),
    "C35a": Headline("distances predict the accuracy after self-training"),
    "C33a": Headline("distances that predict better also advise better"),
    "C26": Headline("distance finds harmful features in synthetic data"),
}
#: The findings quote these whatever their verdicts, as far as the words allow.
MAIN = ("C38", "C01", "C22", "C32")

#: The blind trial's law, as a sentence of its own. Its figure is that of H1a, for the memory-based tagger.
RATIO_LAW = Headline(
    "Our own formula for errors",
    "r² {}",
    {("H2a", DEFAULT_READING): "the dissertation's formula", ("H1a", "permuted"): "shuffled data"},
)
#: What follows 'missed:'.
PREDICTIONS = {
    "H1": "a close fit",
    "H2": "beating the dissertation's formula",
    "H3": "errors proportional to distance",
    "H4": "beating one fixed ranking",
    "H5": "a tie with counting unknown words",
}
