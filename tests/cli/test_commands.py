import json
import os
import re
import subprocess
import sys

import pytest

from domainsim import distance, make_tagger, read_corpus
from domainsim.cli.read_options import _cores
from support.corpora import tagged, write_mbt


@pytest.fixture
def files(tmp_path, synthetic):
    return [write_mbt(synthetic.domain(f"synthetic-{x}"), tmp_path / "two words" / f"{x}.mbt") for x in "ab"]


def test_stats(command, files, synthetic):
    status, out, _ = command("stats", files[0].parent, "--json")
    result = json.loads(out)
    assert (status, result["sentences"]) == (0, 630)
    assert result["domains"]["a"] == {"tokens": synthetic.domain("synthetic-a").n_tokens, "sentences": 300}
    assert f"{result['tokens']:,}" in command("stats", *files)[1]


def test_a_domain_name_is_printed_as_it_is(command, tmp_path):
    path = write_mbt(tagged("a/X"), tmp_path / "[bold]:smile:.mbt")
    assert "[bold]:smile:" in command("stats", path)[1]


def test_distance_gives_the_librarys_numbers_and_its_settings(command, files):
    _, out, _ = command("distance", *files, "-m", "kl", "-m", "renyi:.5", "--set", "lowercase=true", "--json")
    result, (test, train) = json.loads(out), map(read_corpus, files)
    assert result["distances"] == {m: distance(test, train, m, lowercase=True) for m in ("kl", "renyi:0.5")}
    assert "lowercase:true" in result["signature"]
    assert "Perplexity skips" in command("distance", *files, "-m", "perplexity")[1]


@pytest.mark.parametrize("tagger", ["mbt", "majority"])
def test_tag_prints_the_librarys_tags(command, files, tagger, tmp_path):
    status, out, err = command("tag", "--train", files[0], "--tagger", tagger, files[1])
    model, test = make_tagger(tagger).fit(read_corpus(files[0])), read_corpus(files[1])
    assert (status, out) == (0, write_mbt(model.predict(test), tmp_path / "expected").read_text())
    assert f"{model.score(test):.2f}%" in err


MISTAKES = {
    "stats nowhere": "nowhere: does not exist",
    "stats {0} --format mtb": "Did you mean 'mbt'",
    "distance {0} {1} -m lk": "unknown measure",
    "distance {0} {1} --set lowercase": "KEY=VALUE",
    "distance {0} {1} -o {0}": "is a file. Name a folder",
    "tag --train {0} {1} --set unknown.k=0": "unknown.k: should be greater",
    "tag --train {0} {1} --set name=x": "--tagger NAME",
    "replicate --study opne": "Did you mean 'open'",
    "replicate --study dissertation": "needs bnc=PATH .*Oxford Text Archive",
    "select {0} --target {1} -o {1}": "would be overwritten",
    "select {0} --target {1} -o {0}.out --method greedy": "needs a budget",
    "select {0} --target {1} -o {0}.out -m asl1": "does not say which corpus is nearer",
    "select {0} --target {1} -o {0}.out --method=moore-lewis --rows=5 -mkl": "no measure",
    "selftrain --train {0} --target {1} {1} --run": "go together",
    "selftrain --train {0} --target {1} {1} -m renyi:2": "not always a positive",
    "features {0} {1}": "has 1 columns where the others have 2",
    "convert {0} --to text -o {0}.csv": "is named as csv",
    "convert {0} --to conll": "Did you mean 'conllu'",
    "sample {0}": "either --tokens",
    "sample {0} --sentences 301": "has 300 sentences",
    "sample {0} --sentences 1 -o {0}": "would be overwritten",
    "sample {0} --rows 1 --domain-sheet {1} -o {1}": "would be overwritten",
    "split {0} --by-document -o {0}.folds": "a.mbt: has 1 document, too few for 5 folds.*--by-d",
    "split {0} --folds 301 -o {0}.folds": "a.mbt: has 300 sentences, too few",
    "split {0.parent} -o {0.parent}/folds": "lies inside the input",
}


@pytest.mark.parametrize("line", MISTAKES)
def test_a_mistake_exits_2_with_one_line_and_loses_nothing(command, files, line):
    before = [path.read_bytes() for path in files]
    status, out, err = command(*(word.format(*files) for word in line.split()))
    (message,) = (one for one in err.splitlines() if ": read " not in one)
    assert (status, out, [path.read_bytes() for path in files]) == (2, "", before)
    assert re.search(MISTAKES[line], message)


@pytest.mark.parametrize("arguments", ["convert --to conllu", "stats", "stats --json"])
def test_a_reader_that_has_had_enough_is_no_error(files, arguments):
    closed, pipe = os.pipe()
    os.close(closed)
    line = [sys.executable, "-c", "from domainsim.cli.main import main; main()", *arguments.split(), files[0]]
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    done = subprocess.run(line, stdout=pipe, stderr=subprocess.PIPE, env=buffered, check=False)
    os.close(pipe)
    assert (done.returncode, done.stderr.count(b"\n"), b": read as mbt" in done.stderr) == (0, 1, True)


def test_reading_takes_only_the_cores_that_the_process_may_run_on(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {3, 5}, raising=False)
    assert _cores() == 2


def test_significance_gives_table_a_6_and_refuses_another_text(command, tmp_path):
    texts = {"gold": ["a/X", "b/X"], "wrong": ["a/Y", "b/Y"], "other": ["a/X", "c/X"]}
    gold, wrong, other = (write_mbt(tagged(*lines), tmp_path / name) for name, lines in texts.items())
    result = json.loads(command("significance", gold, gold, wrong, "--json")[1])
    assert (result["difference"], result["p"], result["exact"]) == (100, 0.5, True)
    assert (
        "other: has 'c' in sentence 2, where the gold text has 'b'"
        in command("significance", gold, gold, other)[2]
    )
