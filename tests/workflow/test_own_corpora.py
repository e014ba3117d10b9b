"""The studies that read the user's paths, and the treebanks that may be missing."""

import shutil
import socket

import lxml.html
import pytest
import yaml

from domainsim.files import read_json
from domainsim.io.layouts.bnc import DOMAINS
from domainsim.replication.datasets.fetching import content_digest
from domainsim.replication.datasets.synthetic.generation import generate
from domainsim.replication.datasets.synthetic.settings import Generated
from domainsim.tables import read_table
from support.corpora import write_mbt
from support.licensed import ONTONOTES_FOLDERS, put, write_bnc, write_genia, write_ontonotes
from support.workflow import copy_project, jobs, replicate, snakemake

pytestmark = pytest.mark.slow


def generated(domains, sentences):
    return generate("synthetic", Generated(), seed=3, sizes=dict.fromkeys(domains, sentences))


def test_the_dissertation_study_allows_every_section_and_warns_of_the_sizes(tmp_path):
    """On synthetic text in the formats of its corpora. The smoke study runs the sections themselves."""
    folder = tmp_path / "my corpora"
    write_bnc(generated(DOMAINS, 100), folder / "bnc", "xml")
    flags = ["--ontonotes", write_ontonotes(generated(ONTONOTES_FOLDERS, 60), folder / "ontonotes")]
    flags += ["--genia", write_genia(generated(["genia"], 60), folder / "genia"), "--bnc", folder / "bnc"]
    settings = ["synthetic=true", "folds.count=2", "folds.models=1", "taggers=mbt", "measures=kl"]
    settings.append("cross_domain.both_normalisations=false")
    done = replicate(tmp_path, *flags, "--", "section-3.2", "table-3.3", "--config", *settings)

    results = tmp_path / "results/dissertation"
    plan = read_json(results / "plan.json")
    assert plan["left_out"] == {}
    assert plan["roles"]["selection"]["domains"] == ["bc", "bn", "nw"]
    assert [len(plan["roles"][role]["domains"]) for role in ("second", "treebanks")] == [5, 4]
    assert len(read_table(results / "tables/pairs.tsv")) == 72
    sizes = read_table(results / "tables/table-3.2.tsv").set_index("domain")
    assert (sizes.loc["nw", "sentences"], sizes.loc["wsj", "part_of"]) == (180, "nw")
    assert "bnc is over 5% off Table 3.1" in done.stdout


def test_a_corpus_of_two_oddly_named_domains_gets_the_sections_that_it_allows(tmp_path, synthetic):
    names = ["<script>alert(1) $x$ {y}", "007"]
    for name, domain in zip(names, synthetic.domains, strict=False):
        write_mbt(synthetic.domain(domain), tmp_path / "it's mine" / name / "text.mbt")
    arguments = ["--corpus", tmp_path / "it's mine", "--", "--config", "taggers=majority", "folds.count=2"]
    arguments.append("sections=main-corpus,cross-domain,matrices")
    done = replicate(tmp_path / "run", *arguments)
    assert "It needs 3 domains, and the corpus has 2 domains." in done.stdout
    results = tmp_path / "run/results/custom"
    assert read_table(results / "tables/table-5.1.tsv")["train_domain"].tolist() == sorted(names)
    page = lxml.html.parse(results / "report.html")
    assert not page.xpath("//script")
    assert names[0] in page.xpath("string(//section[@id='data'])")


def test_a_missing_treebank_is_left_out_until_it_appears(tmp_path):
    project = copy_project(tmp_path / "project")
    copy = write_genia(generated(["genia"], 40), tmp_path / "copy")
    files = {path.name: path.read_bytes() for path in copy.iterdir()}
    manifest = yaml.safe_load((project / "resources/corpora.yaml").read_text())

    def run(*flags):
        config = ["roles={treebanks: {corpora: [synthetic-second, genia]}}"]
        done = snakemake(project, "results/smoke/plan.json", *flags, config=config, DOMAINSIM_CORPORA="")
        return jobs(done), read_json(project / "results/smoke/plan.json")

    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}/genia.tar.gz"
        manifest["genia"] |= {"url": url, "digest": content_digest(files), "file_count": len(files)}
        put(project / "resources/corpora.yaml", yaml.safe_dump(manifest))
        _, plan = run()
        assert "Put genia_treebank_original.tar.gz" in plan["left_out"]["treebanks"]
        assert "cross-domain" in plan["run"]

        local = project / "resources/corpora/local"
        shutil.make_archive(local / "genia_treebank_original", "gztar", tmp_path, "copy")
        assert "treebanks" in run()[1]["run"]
        shutil.rmtree(local)
        assert not run()[0]

        archive = (project / "resources/corpora/genia.zip").read_bytes()
        assert "treebanks" in run("--forcerun", "fetch_optional")[1]["run"]
        assert (project / "resources/corpora/genia.zip").read_bytes() == archive
