"""The BNC's download, and each licensed corpus without the other."""

import json
import shutil

import pytest

import domainsim as ds
from domainsim.io.layouts.bnc import DOMAINS
from domainsim.replication.datasets.synthetic.generation import generate
from domainsim.replication.datasets.synthetic.settings import Generated
from domainsim.tables import read_table
from support.licensed import ONTONOTES_FOLDERS, deliver_bnc, put, write_bnc, write_genia, write_ontonotes
from support.server import serving
from support.workflow import jobs, replicate

pytestmark = pytest.mark.slow

CLAIMS = "results/dissertation/claims.tsv"
QUICK = [
    "synthetic=true",
    "folds={count: 2}",
    "taggers=mbt",
    "sections=main-corpus,second-corpus,stability,selection",
    "stability={steps: 4}",
    "selection={random_draws: 1, claims_only: true}",
]


def generated(sizes):
    return generate("synthetic", Generated(), seed=3, sizes=sizes)


def verdicts(folder):
    return read_table(folder / "results/dissertation/claims.tsv").set_index("id")


def test_the_bnc_is_downloaded_only_with_consent_and_runs_alone(tmp_path):
    delivered = deliver_bnc(generated(dict.fromkeys(DOMAINS, 60)), tmp_path)
    run = tmp_path / "run"
    with serving(tmp_path, [(429, 1), 500, "half"]) as (url, asked):
        config = ["--", CLAIMS, "--config", "bnc=download", f"bnc_url={url}/{delivered.name}", *QUICK]
        refused = replicate(run, *config, check=False)
        assert refused.returncode
        assert "accept_licence=bnc" in refused.stdout
        assert asked == []

        done = replicate(run, *config, "accept_licence=bnc")
        assert not jobs(replicate(run, *config, "accept_licence=bnc"))
        assert len(asked) == 4
    assert "fetch_optional" not in jobs(done)
    claims = verdicts(run)
    assert claims.loc["C14", "verdict"] != "not-run"
    assert claims.loc["C21", "verdict"] == "not-run"
    assert "OntoNotes was not given. Add ontonotes=PATH" in claims.loc["C21", "note"]


def test_ontonotes_runs_alone_as_its_plan_foretold(tmp_path):
    flags = ["--ontonotes", write_ontonotes(generated(dict.fromkeys(ONTONOTES_FOLDERS, 60)), tmp_path / "o")]
    flags += ["--genia", write_genia(generated({"genia": 60}), tmp_path / "genia")]
    run = tmp_path / "run"
    printed = replicate(run, *flags, "--plan", "--json", "--", "--config", *QUICK).stdout
    plan = json.loads(printed[printed.index('{\n  "study"') :])
    assert not (run / "results/dissertation/runs").exists()

    replicate(run, *flags, "--", CLAIMS, "--config", *QUICK)
    claims = verdicts(run)
    assert "The British National Corpus was not given" in claims.loc["C14", "note"]
    judged = claims.index[claims["verdict"] != "not-run"].tolist()
    assert judged == [claim["id"] for claim in plan["claims"] if not claim["obstacle"]] != []


def test_the_plan_for_baby_names_its_small_domains_and_heeds_the_reading(tmp_path):
    top = tmp_path / "baby/2553/download"
    write_bnc(generated({"imaginative": 200, "arts": 100, "leisure": 100, "world_affairs": 6}), top, "baby")
    speech = '<catRef targets="demog"/></teiHeader><s><w c5="ITJ">oh</w></s>'
    put(top / "Texts/dem/KB5.xml", f'<bncDoc xml:id="KB5"><teiHeader>{speech}</bncDoc>')
    archive = shutil.make_archive(tmp_path / "2553", "zip", tmp_path / "baby")

    def plan(**named):
        config = {"roles": {"main": {"size": None}}}
        return ds.replicate(bnc=archive, directory=tmp_path, config=config, plan=True, **named)

    result = plan()
    domains = result.plan.domains.set_index("domain")
    assert domains["sentences"].to_dict() == {
        "imaginative": 200,
        "arts": 100,
        "leisure": 100,
        "world_affairs": 6,
    }
    assert domains["too_small"].dropna().to_dict() == {"world_affairs": "some sections need 25 sentences"}
    assert "It needs 5 sentences in each fold" in repr(result)
    assert "other" in plan(reading={"all_texts": True}).plan.domains["domain"].tolist()
