"""Reading running text: beside NLTK, beside another checkout, and cut into many files.

    cd tests && ../run python -m benchmarks.bench_text [FOLDER] [--other PYTHON] [--runs N]

FOLDER has .txt files of English prose, with a paragraph on each line. Without it, 2.7 MB of synthetic text
is used. PYTHON is the interpreter of another checkout, such as its .venv/bin/python. Each figure is the
least processor time of N fresh processes, imports included. Equal digests mean equal sentences and tokens.
That of the many files may differ, because each file's format is detected from its own few lines.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from domainsim.replication.datasets.synthetic.generation import generate
from domainsim.replication.datasets.synthetic.settings import Generated

N_FILES = 20_000
OURS = """
import domainsim
sentences = (words for words, _ in domainsim.read_corpus(sys.argv[1]).sentences())
"""
NLTK = """
from support.nltk_english import english
lines = open(sys.argv[1], encoding="utf-8").read().split("\\n")
sentences = [words for line in lines for _, words in english(line.strip()) if words]
"""
REPORT = """
seconds = time.process_time()
print(seconds, hashlib.sha256(repr(list(sentences)).encode()).hexdigest()[:12])
"""


def synthetic_paragraphs():
    """Sentences with their punctuation attached, and some with quotation marks, brackets or a clitic."""
    corpus = generate("synthetic", Generated(domains=1, sentences=60_000, stems=50_000, trees=False), seed=1)
    forms = ["{} {}"] * 6 + ['"{} {}"', "({} {})", "{}'s {}", "{} -- {}"]
    sentences = []
    for number, (words, _) in enumerate(corpus.sentences()):
        rest = " ".join(words[1:-1]).replace(" ,", ",") + words[-1]
        sentences.append(forms[number % len(forms)].format(words[0].title(), rest))
    return [" ".join(sentences[start : start + 3]) for start in range(0, len(sentences), 3)]


def paragraphs_in(folder):
    lines = (line for path in sorted(folder.rglob("*.txt")) for line in path.read_text("utf-8").split("\n"))
    return [line for line in lines if line.strip()]


def write(paragraphs, folder):
    """As one file, and as a folder of files."""
    (one := folder / "one.txt").write_text("\n\n".join(paragraphs), "utf-8")
    (many := folder / "many").mkdir()
    n_files = min(N_FILES, len(paragraphs))
    for number in range(n_files):
        part = paragraphs[number * len(paragraphs) // n_files : (number + 1) * len(paragraphs) // n_files]
        (many / f"{number:05}.txt").write_text("\n\n".join(part), "utf-8")
    return one, many, n_files


def measure(python, program, path, runs):
    environment = dict(os.environ)
    if python != sys.executable:
        environment.pop("PYTHONPATH", None)  # it would lead the other interpreter to this checkout
    command = [python, "-c", f"import hashlib, sys, time\n{program}{REPORT}", path]
    results = [subprocess.check_output(command, text=True, env=environment).split() for _ in range(runs)]
    return min((float(seconds), digest) for seconds, digest in results)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--other", metavar="PYTHON")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    paragraphs = paragraphs_in(arguments.folder) if arguments.folder else synthetic_paragraphs()
    with TemporaryDirectory() as scratch:
        one, many, n_files = write(paragraphs, Path(scratch))
        print(f"{one.stat().st_size / 1e6:.1f} MB of {'text' if arguments.folder else 'synthetic text'}")
        cases = {
            "one file": (sys.executable, OURS, one),
            f"{n_files:,} files": (sys.executable, OURS, many),
            "NLTK, tokens only": (sys.executable, NLTK, one),
        }
        if arguments.other:
            cases["other checkout"] = (arguments.other, OURS, one)
        ours = None
        for name, case in cases.items():
            seconds, digest = measure(*case, arguments.runs)
            ours = ours or seconds
            print(f"{name:20}{seconds:6.2f} s {seconds / ours:5.1f} times the first   {digest}", flush=True)


if __name__ == "__main__":
    main()
