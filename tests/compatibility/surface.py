"""What programs can rely on: the public names, the commands' flags, and what the commands print.

`released/programs.json` and `released/corpus.npz` were written by running this file with the library of
commit 5bb786a. They record that release, so do not write them again with a later one.
"""

import inspect
import io
import json
from contextlib import chdir, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

import domainsim
from domainsim.cli.main import app, main

RELEASED = Path(__file__).parent / "released"
#: Made-up sentences, with a tree each.
TREES = {
    "sea": [
        "(S (NP (DT The) (NN tide)) (VP (VBD turned)))",
        "(S (NP (NNS Gulls)) (VP (VBD circled) (PP (IN over) (NP (DT the) (NN café)))))",
    ],
    "sky": ["(S (NP (DT The) (NN fog)) (VP (VBD lifted)))"],
}
COMMANDS = [
    "stats a b",
    "split a --folds 2 -o folds",
    "distance a b --bootstrap 20 --stability --explain",
    "distance a b c",
    "predict b --train a --tagger majority",
    "rank a b c",
    "fit scores.csv -m kl -m js",
    "select a --target b -o chosen",
    "selftrain c d --train a --target b --run -o tagged --tagger majority",
    "features test.csv train.csv",
    "significance a a mistagged",
]


def signatures():
    """Each public function's and method's parameters, with their kinds and defaults."""
    tagger = domainsim.make_tagger("majority")
    functions = {name: getattr(domainsim, name) for name in ("distance", "make_tagger", "read_corpus")}
    functions |= {f"Corpus.{name}": getattr(domainsim.Corpus, name) for name in ("domain", "sentences")}
    functions |= {f"tagger.{name}": getattr(tagger, name) for name in ("fit", "predict", "score")}
    return {
        name: [
            f"{parameter.kind.name} {parameter.replace(annotation=parameter.empty)}"
            for parameter in inspect.signature(function).parameters.values()
        ]
        for name, function in functions.items()
    }


def flags():
    """For each command, a line on each argument by its place, and on each spelling of each flag."""
    root = typer.main.get_command(app)
    described = {}
    for name, command in {"domainsim": root, **root.commands}.items():
        described[name] = []
        for place, parameter in enumerate(command.params):
            is_argument = parameter.param_type_name == "argument"
            spellings = [f"argument {place}"] if is_argument else parameter.opts + parameter.secondary_opts
            many = parameter.multiple or parameter.nargs == -1
            facts = f"default={parameter.default} required={parameter.required} {many=}"
            described[name] += [f"{spelling}: {facts}" for spelling in spellings]
    return described


def json_keys(line):
    """The path of every key that a command prints with --json, in a folder that `write_inputs` has filled."""
    out = io.TextIOWrapper(io.BytesIO(), encoding="utf-8")
    with redirect_stdout(out), redirect_stderr(io.StringIO()), suppress(SystemExit):
        main([*line.split(), "--json"])
    out.seek(0)
    return sorted(set(_key_paths(json.load(out))))


def _key_paths(value, path=""):
    if isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}/{key}"
            yield from _key_paths(item, f"{path}/{key}")
    elif isinstance(value, list):
        for item in value:
            yield from _key_paths(item, f"{path}[]")


def write_inputs():
    """Made-up corpora, scores and instances, in the working directory."""
    for n_nouns, name in enumerate("abcd", 3):
        sentences = [f"the\tD\nnoun{n % n_nouns}\tN\nverb{n % 7}\tV\n<utt>\n" for n in range(40)]
        Path(name).write_text("".join(sentences))
    Path("mistagged").write_text(Path("a").read_text().replace("noun1\tN", "noun1\tV"))
    rows = [f"{a},{b},{90 - abs(ord(a) - ord(b))}" for a in "abcd" for b in "abcd"]
    Path("scores.csv").write_text("\n".join(["train,test,score", *rows, "a,b,"]))
    for shift, name in enumerate(["train.csv", "test.csv"]):
        Path(name).write_text("".join(f"{n % 3},{n % 2 + shift},{n % 2}\n" for n in range(60)))


if __name__ == "__main__":
    from domainsim.corpus.store import save_corpus

    with TemporaryDirectory() as folder, chdir(folder):
        write_inputs()
        keys = {line: json_keys(line) for line in COMMANDS}
        Path("made-up").mkdir()
        for domain, trees in TREES.items():
            Path("made-up", f"{domain}.ptb").write_text("\n".join(trees), encoding="utf-8")
        save_corpus(domainsim.read_corpus("made-up"), RELEASED / "corpus.npz")
    surface = {"names": domainsim.__all__, "signatures": signatures(), "flags": flags(), "json_keys": keys}
    (RELEASED / "programs.json").write_text(json.dumps(surface, indent=1) + "\n")
