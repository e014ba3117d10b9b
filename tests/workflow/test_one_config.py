"""Whatever is changed and asked for, a results folder describes one config, and no finished study is lost.

The study is built so that its files show what they were made from: the measure `level` tells the plugin's
version, and a domain's name tells the corpus's.
"""

import os
import random
import shutil

import pytest
import yaml

import domainsim
from domainsim.files import PROJECT, read_json
from domainsim.replication.datasets.synthetic.generation import generate
from domainsim.replication.datasets.synthetic.settings import Generated
from domainsim.tables import read_table
from support.corpora import write_mbt
from support.licensed import put
from support.workflow import jobs, replicate, run

pytestmark = pytest.mark.slow

CONFIG = {
    "corpus": "texts",
    "seed": 1,
    "sections": ["main-corpus", "cross-domain"],
    "taggers": ["majority"],
    "measures": ["kl", "level"],
    "plugins": {"level": {"measure": "level.py:level"}},
    "folds": {"count": 2},
    "cross_domain": {"both_normalisations": False},
}
#: Each sequence takes about 50 s of processor time. Set the variable to try others.
SEEDS = os.environ.get("DOMAINSIM_TEST_SEEDS", "1").split()


class Study:
    def __init__(self, folder):
        self.folder, self.results = folder, folder / "results/custom"
        self.config, self.level, self.domain = dict(CONFIG), 1, "first"
        corpus = generate("synthetic", Generated(domains=3, sentences=40), seed=5)
        for domain, name in zip(corpus.domains, ["a", "b", self.domain], strict=True):
            write_mbt(corpus.domain(domain), folder / "texts" / name / "text.mbt")
        #: The distances that have been seen, and the seed that they were seen with.
        self.seed_of = {}

    def change(self, what):
        if what == "plugin":
            self.level += 1
        elif what == "corpus":
            (self.folder / "texts" / self.domain).rename(self.folder / "texts/second")
            self.domain = "second"
        else:
            other = {"seed": 2, "measures": ["js", "kl", "level"], "sections": ["cross-domain"]}
            self.config[what] = other[what]

    def run(self, *arguments, plain=False, fails=False):
        value = "1 / 0" if fails else f"1000 * {self.level} + abs(test.n_tokens - train.n_tokens)"
        put(self.folder / "level.py", f"def level(test, train):\n    return {value}\n")
        put(self.folder / "study.yaml", yaml.safe_dump(self.config))
        arguments = [*arguments, "--cores", "2", "--configfile", "study.yaml"]
        if not plain:
            return replicate(self.folder, "--", *arguments, check=not fails)
        clone = [
            "--snakefile",
            PROJECT / "workflow/Snakefile",
            "--workflow-profile",
            PROJECT / "profiles/default",
        ]
        return run(self.folder, "snakemake", *clone, *arguments, check=not fails)

    def check_agreement(self):
        provenance = read_json(self.results / "provenance.json")
        config = provenance["config"]
        config["measures"] = [measure.partition("=")[0] for measure in config["measures"]]
        assert all(config[key] == self.config[key] for key in ("seed", "measures", "sections"))
        assert (self.results / "report.html").exists() == provenance.get("finished", True)
        assert "main-corpus" in config["sections"] or not (self.results / "tables/table-3.1.tsv").exists()
        for path in self.results.glob("*/*.npz"):
            assert self.domain in domainsim.read_corpus(path).domains
        for path in self.results.rglob("*.tsv"):
            table = read_table(path)
            for column in {"domain", "train_domain"} & set(table) if len(table) else ():
                assert self.domain in set(table[column]), path
            if path.stem in ("table-3.3", "table-3.4", "correlations"):
                assert sorted(table["measure"]) == config["measures"], path
            if "level" in table:
                assert set(table["level"] // 1000) == {self.level}, path
                assert ("js" in table) == ("js" in config["measures"]), path
                assert self.seed_of.setdefault(tuple(table["kl"]), config["seed"]) == config["seed"], path


def contents(folder, *patterns):
    files = [path for pattern in patterns for path in folder.glob(pattern) if path.is_file()]
    return {path.relative_to(folder): path.read_bytes() for path in files}


def results_in(folder):
    return contents(folder, "*", "tables/*", "figures/*")


@pytest.mark.parametrize("seed", SEEDS)
def test_after_any_sequence_each_file_agrees_with_the_provenance(seed, tmp_path):
    draw, study = random.Random(seed), Study(tmp_path)
    shutil.copytree(PROJECT / "tests/compatibility/released/results", study.results)
    finished = [results_in(study.results)]  # by a release, and without Snakemake's records

    before = contents(tmp_path / "results", "**/*")
    study.run("--dry-run")
    assert contents(tmp_path / "results", "**/*") == before

    changes = draw.sample(["seed", "measures", "sections", "plugin", "corpus"], 5)
    targets = draw.sample(["all", "table-3.3", "results/custom/claims.tsv", "fail", "all"], 5)
    for change, target in [(None, "all"), *zip(changes, targets, strict=True)]:
        if change:
            study.change(change)
        was_finished = (study.results / "report.html").exists()
        done = study.run(
            "all" if target == "fail" else target, plain=draw.random() < 0.5, fails=target == "fail"
        )
        assert bool(done.returncode) == (target == "fail")
        assert not was_finished or "The earlier results are kept in results/custom." in done.stdout
        if change in ("measures", "sections", "plugin") and was_finished:
            assert not {"read_own", "cut_folds", "run_tagger"} & jobs(done).keys()

        study.check_agreement()
        if target == "all":
            finished.append(results_in(study.results))
        folders = list(map(results_in, (tmp_path / "results").iterdir()))
        assert all(one in folders for one in finished)
