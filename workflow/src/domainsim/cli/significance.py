"""domainsim significance"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from domainsim.cli.options import DEFAULT_SEED, Seed
from domainsim.cli.output import AsJson, print_json, print_table
from domainsim.cli.reading import Reader, reads_corpora
from domainsim.errors import input_error

if TYPE_CHECKING:
    from domainsim.corpus.corpus import Corpus


@reads_corpora
def significance(
    read: Reader,
    gold: Annotated[Path, typer.Argument(help="The text with its right tags.")],
    system_a: Annotated[Path, typer.Argument(help="The same text as one system tagged it.")],
    system_b: Annotated[Path, typer.Argument(help="And as the other did.")],
    shuffles: Annotated[
        int, typer.Option(metavar="N", min=1, max=10**8, help="For the approximate test.")
    ] = 10_000,
    seed: Seed = DEFAULT_SEED,
    as_json: AsJson = False,
) -> None:
    """Test whether two taggings differ in accuracy, by swapping their sentences at random."""
    import numpy as np

    from domainsim.corpus.corpus import on_shared_vocabulary
    from domainsim.seeds import stream
    from domainsim.stats.scores import macro_f
    from domainsim.stats.significance import randomisation

    truth, *systems = on_shared_vocabulary([read(path) for path in (gold, system_a, system_b)])
    right = truth.require_tags("scoring")
    scores: dict[str, float] = {}
    correct = []
    for name, path, system in zip("ab", (system_a, system_b), systems, strict=True):
        _check_same_text(truth, system, path)
        tags = system.require_tags("scoring")
        correct.append(np.add.reduceat(tags == right, truth.offsets[:-1], dtype=np.int64))
        scores |= {
            f"accuracy_{name}": 100 * float(np.mean(tags == right)),
            f"macro_f_{name}": macro_f(right, tags, right),
        }
    test = randomisation(correct[0], correct[1], stream(seed, "randomisation"), shuffles)
    difference = scores["accuracy_a"] - scores["accuracy_b"]
    if as_json:
        print_json({**scores, "difference": difference, **test._asdict()})
        return
    rows = [
        (str(path), f"{scores[f'accuracy_{name}']:.2f}", f"{scores[f'macro_f_{name}']:.2f}")
        for name, path in zip("ab", (system_a, system_b), strict=True)
    ]
    print_table(["system", "accuracy", "macro F"], rows)
    how = f"{'exact' if test.exact else 'approximate'}, {test.shuffles:,} shuffles"
    print(f"\nDifference {difference:+.2f} points, two-sided p = {test.p:.4g} ({how}).")


def _check_same_text(gold: "Corpus", system: "Corpus", path: Path) -> None:
    """Sentences are the gold corpus's, so a system may break them elsewhere."""
    shared = min(gold.n_tokens, system.n_tokens)
    differs = gold.words[:shared] != system.words[:shared]
    if differs.any():
        token = int(differs.argmax())
        found, expected = (corpus.vocabulary[corpus.words[token]] for corpus in (system, gold))
        place = f"in sentence {gold.offsets.searchsorted(token, 'right')}"
        raise input_error(
            path, f"has {found!r} {place}, where the gold text has {expected!r}. Tag that text."
        )
    if gold.n_tokens != system.n_tokens:
        raise input_error(
            path, f"has {system.n_tokens:,} tokens, and the gold text {gold.n_tokens:,}. Tag all of it."
        )
