from dataclasses import replace

import numpy as np
import pytest

from domainsim import DomainsimError, read_corpus
from domainsim.corpus.domains import keep_domains
from domainsim.corpus.store import save_corpus
from domainsim.files import read_json
from domainsim.replication.datasets.extraction import absent_corpus
from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.config.folds import Folds
from domainsim.replication.study.config.roles import Role
from domainsim.replication.study.loading import load_study, own_corpora
from domainsim.replication.study.plan import make_plan, presumed_plan
from domainsim.replication.study.survey import describe_role, write_plan
from support.licensed import put

NEEDS = {name: section.needs for name, section in SECTIONS.items()}


@pytest.mark.parametrize(
    ("change", "section", "reason"),
    [
        (
            lambda c: keep_domains(c, c.domains[:2]),
            "cross-domain",
            "It needs 3 domains, and the corpus has 2 domains.",
        ),
        (
            lambda c: c.take(np.arange(c.n_sentences - 396)),
            "cross-domain",
            "'synthetic-d' has 3 sentences, too few",
        ),
        (
            lambda c: c.take(np.arange(c.n_sentences - 379)),
            "homogeneity",
            "5 sentences in each fold, and one has 4",
        ),
        (lambda c: replace(c, tags=None), "matrices", "has no tags"),
        (lambda c: replace(c, trees=None), "treebanks", "needs constituent trees"),
        (lambda c: absent_corpus("gum", "Put it there."), "treebanks", "Put it there."),
    ],
)
def test_a_section_is_left_out_with_the_reason(tmp_path, synthetic, change, section, reason):
    def plan(corpus):
        save_corpus(corpus, tmp_path / "a.npz")
        facts = describe_role([tmp_path / "a.npz"], Role(corpora=["a"]), Folds(), seed=1)
        return make_plan({"main": facts, "treebanks": facts}, NEEDS)

    assert section in plan(synthetic)["run"]
    assert reason in plan(change(synthetic))["left_out"][section]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"bnc": "{}/nowhere"}, "bnc: .*nowhere: does not exist.*Oxford Text Archive"),
        ({"bnc": "{}/other"}, "holds no BNC texts"),
        ({"bnc": "download"}, "BNC User Licence.*accept_licence=bnc"),
        ({"bnc": "download", "accept_licence": "yes"}, "accept_licence.*Choose from: bnc"),
        ({"study": "dissertation"}, "needs bnc=PATH"),
        ({"bnc": "{}/bnc", "ontonotes": "{}/bnc"}, "holds no English .parse"),
        ({"bnc": "{}/bnc", "ontonotes": "{}/other"}, "only skeleton files"),
        ({"study": "custom"}, "needs corpus=PATH"),
        ({"study": "open", "corpus": "{}"}, "study open does not read corpus"),
    ],
)
def test_a_missing_or_wrong_path_is_found_before_any_job(tmp_path, changes, message):
    put(tmp_path / "bnc/A00", "<bncDoc id=A00>")
    put(tmp_path / "other/a.gold_skel", "")
    with pytest.raises(DomainsimError, match=message):
        own_corpora(load_study({key: value.format(tmp_path) for key, value in changes.items()}, SECTIONS))


@pytest.mark.parametrize(("length", "foldable"), [(2, True), (30, False)])
def test_the_other_normalisation_is_planned_only_if_it_can_be_folded(tmp_path, length, foldable):
    put(tmp_path / "texts/short", "a/X\n" * 20)
    put(tmp_path / "texts/long", ("a/X " * length + "\n") * 20)
    save_corpus(read_corpus(tmp_path / "texts"), tmp_path / "a.npz")
    facts = describe_role([tmp_path / "a.npz"], Role(corpora=["a"], equal="sentences"), Folds(), seed=1)
    assert (facts["obstacle"], facts["other_sample"]) == (None, foldable)


@pytest.mark.parametrize(("second", "contest"), [("a", ["main"]), ("b", ["main", "second"])])
def test_the_contest_leaves_out_a_role_only_if_its_data_is_anothers(tmp_path, synthetic, second, contest):
    save_corpus(synthetic, tmp_path / "a.npz")
    facts = {
        role: describe_role([tmp_path / "a.npz"], Role(corpora=[name]), Folds(), seed=1)
        for role, name in (("main", "a"), ("second", second))
    }
    assert make_plan(facts, NEEDS)["contest"] == contest


@pytest.mark.parametrize(
    ("name", "advice"), [("{kind}_{number}", "groups their names into: mail, news."), ("x{number}", "")]
)
def test_documents_taken_for_domains_are_refused_with_a_pattern_that_groups_them(tmp_path, name, advice):
    for number in range(40):
        put(tmp_path / "texts" / name.format(kind=["news", "mail"][number % 2], number=number), "a/X\n")
    save_corpus(read_corpus(tmp_path / "texts"), tmp_path / "a.npz")
    arguments = [tmp_path / "a.npz"], [tmp_path / "plan.json"], {"main": Role(corpora=["a"])}, Folds(), [1]
    with pytest.raises(DomainsimError, match=f"It has 40 domains.*--domain-pattern.*{advice}") as refusal:
        write_plan(*arguments, list(NEEDS.items()), [], is_study=True)
    if advice:
        pattern = str(refusal.value).split("--domain-pattern '")[1].split("'")[0]
        assert list(read_corpus(tmp_path / "texts", domain_pattern=pattern).domains) == ["mail", "news"]
    write_plan(*arguments, list(NEEDS.items()), [], is_study=False)  # the panel goes on without it
    assert "cross-domain" in read_json(tmp_path / "plan.json")["left_out"]


def test_a_presumed_plan_leaves_out_only_what_the_config_or_the_last_plan_rules_out():
    assert presumed_plan(["main", "second", "selection", "treebanks"], {}, NEEDS, [])["run"] == list(SECTIONS)
    assert presumed_plan(["main"], {}, NEEDS, ["stability", "selection"])["run"] == ["stability"]
    assert not presumed_plan(["main"], {"main": {"absent": "Not there."}}, NEEDS, ["stability"])["run"]


def test_a_folder_called_download_is_still_a_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    put(tmp_path / "download/A00", "<bncDoc id=A00>")
    assert own_corpora(load_study({"bnc": "download"}, SECTIONS)) == {"bnc": ["download/A00"]}
    consenting = load_study({"bnc": "download", "accept_licence": "bnc"}, SECTIONS)
    assert own_corpora(consenting) == {"bnc": ["resources/corpora/bnc.zip"]}
