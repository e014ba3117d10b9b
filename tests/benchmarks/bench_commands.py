"""Each command's processor time and peak memory, at a usual input and at ten times that.

    cd tests && ../run python -m benchmarks.bench_commands [CASE ...] [--sentences N]

The text is synthetic. Each corpus has N sentences, by default 5,000 or about 45,000 tokens, and `features`
gets 20 N instances. Each case first runs on a tiny input, so that no figure includes compiling. Times include
the imports and any workers; memory is that of the largest process.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

CASES = {
    "stats": "stats a.pos b.pos",
    "stats-files": "stats files",
    "convert": "convert a.pos --to conllu -o out.conllu",
    "sample": "sample a.pos --tokens 1000 -o out.pos",
    "split": "split a.pos --folds 5 -o folds",
    "distance": "distance a.pos b.pos",
    "bootstrap": "distance a.pos b.pos --bootstrap 20 --stability --explain",
    "rank": "rank a.pos b.pos c.pos",
    "fit": "fit scores.csv",
    "tag": "tag --train a.pos b.pos",
    "predict": "predict --train a.pos b.pos",
    "select": "select a.pos --target b.pos -o out.pos",
    "select-greedy": "select a.pos --target b.pos -o out.pos --method greedy --tokens 10000",
    "selftrain": "selftrain c.pos --train a.pos --target b.pos --run -o out.mbt",
    "features": "features instances.csv instances.csv",
    "significance": "significance a.pos first.pos second.pos",
}
TINY = 200


def write_inputs(folder, n_sentences):
    import numpy as np

    from domainsim.replication.datasets.synthetic.generation import generate
    from domainsim.replication.datasets.synthetic.settings import Generated

    def lines(corpus, error_rate=0):
        for words, tags in corpus.sentences():
            guesses = np.where(random.random(len(tags)) < error_rate, "NN", tags) if error_rate else tags
            yield " ".join(map("{}/{}".format, words, guesses)) + "\n"

    random = np.random.default_rng(1)
    corpus = generate("synthetic", Generated(stems=50_000, trees=False), 1, dict.fromkeys("abc", n_sentences))
    for name in "abc":
        (folder / f"{name}.pos").write_text("".join(lines(corpus.domain(name))))
    for name in ("first", "second"):
        (folder / f"{name}.pos").write_text("".join(lines(corpus.domain("a"), error_rate=0.05)))
    (folder / "files").mkdir()
    sentences = list(lines(corpus.domain("a")))
    for start in range(0, n_sentences, 3):
        (folder / "files" / f"{start}.pos").write_text("".join(sentences[start : start + 3]))
    scores = [f"{train}.pos,{test}.pos,{random.uniform(80, 95):.1f}" for train in "abc" for test in "abc"]
    (folder / "scores.csv").write_text("\n".join(["train,test,score", *scores]))
    # An instance is a window of ten words, and the tag of the fifth.
    words = corpus.vocabulary.decode(corpus.words)
    tags = corpus.tagset.decode(corpus.tags)
    with (folder / "instances.csv").open("w") as file:
        for start in range(20 * n_sentences):
            cells = [*words[start : start + 10], tags[start + 4]]
            print(",".join(cell.replace(",", "comma") for cell in cells), file=file)


def prepare(folder, n_sentences):
    """In another process, because a child's peak memory starts from that of its parent."""
    folder.mkdir()
    call = f"write_inputs(Path(sys.argv[1]), {n_sentences})"
    subprocess.run(
        [sys.executable, "-c", f"from benchmarks.bench_commands import *; {call}", folder], check=True
    )
    return folder


def measure(case, folder):
    """Seconds and megabytes."""
    command = [sys.executable, "-m", "domainsim", *CASES[case].split()]
    with (folder / "messages").open("w") as messages:
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=messages)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{case} failed: {(folder / 'messages').read_text()}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    parser.add_argument("--sentences", type=int, default=5000)
    arguments = parser.parse_args()
    if unknown := set(arguments.cases) - set(CASES):
        parser.error(f"no such case: {', '.join(sorted(unknown))}")
    with TemporaryDirectory() as scratch:
        sizes = {"tiny": TINY, "usual": arguments.sentences, "tenfold": 10 * arguments.sentences}
        tiny, usual, tenfold = (prepare(Path(scratch, name), size) for name, size in sizes.items())
        print(f"{'synthetic text':16}{'usual input':>16}{'ten times that':>18}{'growth':>16}")
        for case in arguments.cases or CASES:
            measure(case, tiny)
            seconds, megabytes = measure(case, usual)
            more_seconds, more_megabytes = measure(case, tenfold)
            print(
                f"{case:16}{seconds:7.1f} s{megabytes:4.0f} MB{more_seconds:8.1f} s{more_megabytes:5.0f} MB"
                f"{more_seconds / seconds:9.1f} ×{more_megabytes / megabytes:4.1f} ×",
                flush=True,
            )


if __name__ == "__main__":
    main()
