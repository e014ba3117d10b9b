"""The studies that read the user's paths, and the treebanks that may be missing."""

import shutil
import socket

import lxml.html
import pytest
import yaml

from domainsim.corpus.store import load_corpus
from domainsim.files import read_json
from domainsim.io.layouts.bnc import DOMAINS
from domainsim.replication.datasets.fetching import content_digest
from domainsim.replication.datasets.synthetic.generation import generate
from domainsim.replication.datasets.synthetic.settings import Generated
from domainsim.replication.study.columns import PAIR
from domainsim.tables import read_stacked, read_table
from support.corpora import content, write_mbt
from support.licensed import ONTONOTES_FOLDERS, put, write_bnc, write_genia, write_ontonotes
from support.workflow import copy_project, jobs, replicate, snakemake

# One worker takes the group, so that the study runs once.
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("own")]

SMALLER = [
    "synthetic_features={draws: 1}",
    "real_features={injected_instances: 100}",
    "selection={random_draws: 1}",
]


def generated(domains, sentences):
    return generate("synthetic", Generated(), seed=3, sizes=dict.fromkeys(domains, sentences))


@pytest.fixture(scope="module")
def dissertation(tmp_path_factory):
    """The flags, and the results, of the dissertation's study on synthetic text in its corpora's formats."""
    folder = tmp_path_factory.mktemp("licensed") / "my corpora"
    for edition in ("xml", "world"):
        write_bnc(generated(DOMAINS, 100), folder / edition, edition)
    flags = ["--ontonotes", write_ontonotes(generated(ONTONOTES_FOLDERS, 60), folder / "ontonotes")]
    flags += ["--genia", write_genia(generated(["genia"], 60), folder / "genia")]
    replicate(
        folder / "run",
        "--bnc",
        folder / "xml",
        *flags,
        "--",
        "--config",
        "synthetic=true",
        "folds={count: 2}",
        *SMALLER,
    )
    return folder, flags, folder / "run/results/dissertation"


def test_the_dissertation_study_runs_every_section_and_warns_of_the_sizes(dissertation):
    *_, results = dissertation
    assert read_json(results / "plan.json")["left_out"] == {}
    assert len(read_table(results / "tables/pairs.tsv")) == 72
    assert len(read_table(results / "tables/triples.tsv")) == 504
    assert read_table(results / "tables/attachment-fits.tsv")["n"][0] == 12
    assert read_stacked(results.glob("runs/second-tokens/mbt-*")).groupby(PAIR).ngroups - 5 == 20
    assert read_table(results / "tables/table-4.1.tsv")["test_domain"].unique().tolist() == ["bc", "bn", "nw"]
    assert "not-run" not in set(read_table(results / "claims.tsv")["verdict"])
    sizes = read_table(results / "tables/table-3.2.tsv").set_index("domain")
    assert (sizes.loc["nw", "sentences"], sizes.loc["wsj", "part_of"]) == (180, "nw")
    assert "bnc is over 5% off Table 3.1" in (results / "report.html").read_text()


def test_the_world_edition_gives_the_same_corpus(dissertation, tmp_path):
    folder, flags, results = dissertation
    replicate(tmp_path, "--bnc", folder / "world", *flags, "--", "results/dissertation/corpora/bnc.npz")
    world, xml = (
        load_corpus(top / "corpora/bnc.npz") for top in (tmp_path / "results/dissertation", results)
    )
    assert (content(world), world.domains) == (content(xml), xml.domains)


def test_a_corpus_of_two_oddly_named_domains_gets_the_sections_that_it_allows(tmp_path, synthetic):
    names = ["<script>alert(1) $x$ {y}", "007"]
    for name, domain in zip(names, synthetic.domains, strict=False):
        write_mbt(synthetic.domain(domain), tmp_path / "it's mine" / name / "text.mbt")
    arguments = [
        "--corpus",
        tmp_path / "it's mine",
        "--",
        "--config",
        "taggers=majority",
        "folds={count: 2}",
        *SMALLER,
    ]
    arguments.append("homogeneity={shuffles: 1}")
    done = replicate(tmp_path / "run", *arguments)
    assert "It needs 3 domains, and the corpus has 2 domains." in done.stdout
    results = tmp_path / "run/results/custom"
    assert read_table(results / "tables/table-5.1.tsv")["train_domain"].tolist() == sorted(names)
    page = lxml.html.parse(results / "report.html")
    assert not page.xpath("//script")
    assert names[0] in page.xpath("string(//section[@id='data'])")

    put(tmp_path / "it's mine" / "007" / "text.mbt", "edited X\n<utt>\n")
    assert jobs(replicate(tmp_path / "run", *arguments[:3], "--dry-run", *arguments[3:]))["read_own"] == 1


def test_a_missing_treebank_is_left_out_until_it_appears(tmp_path):
    project = copy_project(tmp_path / "project")
    copy = write_genia(generated(["genia"], 40), tmp_path / "copy")
    files = {path.name: path.read_bytes() for path in copy.iterdir()}
    manifest = yaml.safe_load((project / "resources/corpora.yaml").read_text())

    def run():
        config = ["roles={treebanks: {corpora: [synthetic-second, genia]}}"]
        done = snakemake(project, "results/smoke/plan.json", config=config, DOMAINSIM_CORPORA="")
        return jobs(done), read_json(project / "results/smoke/plan.json")

    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}/genia.tar.gz"
        manifest["genia"] |= {"url": url, "digest": content_digest(files), "file_count": len(files)}
        put(project / "resources/corpora.yaml", yaml.safe_dump(manifest))
        _, plan = run()
        assert "Put genia_treebank_original.tar.gz" in plan["left_out"]["treebanks"]
        assert "cross-domain" in plan["run"]
        assert not run()[0]

        local = project / "resources/corpora/local"
        shutil.make_archive(local / "genia_treebank_original", "gztar", tmp_path, "copy")
        assert "treebanks" in run()[1]["run"]
        shutil.rmtree(local)
        assert not run()[0]
