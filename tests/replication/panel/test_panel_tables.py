import numpy as np

from domainsim.replication.report.verdicts import claim_tables, replicates_of
from domainsim.replication.sections.panel.tables import Member, panel_tables
from support import noise


def test_a_corpus_counts_once_and_only_where_the_claim_ran():
    pairs = noise.tables(np.random.default_rng(0), 9, planted=True)["pairs"]
    ran = replicates_of(
        {"pairs": pairs[["train_domain", "test_domain", "kl", "accuracy_mbt"]]}, {}, {"main": "mine"}
    )
    members = [(corpus, "default", seed) for corpus in "abc" for seed in (1, 2)] + [
        ("a", "tags-as-distributed", 1)
    ]
    runs = [ran] * len(members) + [replicates_of({}, {"cross-domain": "Too small."}, {})]
    members = [
        Member(corpus=c, language="", reading=r, seed=s) for c, r, s in [*members, ("d", "default", 1)]
    ]
    tables = panel_tables(members, runs)

    across = tables["panel-claims"].set_index(["id", "reading"])[["corpora", "holds_on", "across_corpora"]]
    assert across.loc["C38", "default"].tolist() == [3, 3, "general"]
    assert across.loc["C38", "tags-as-distributed"].tolist() == [1, 1, "too few"]
    assert len(tables["panel"].query("id == 'C38' and reading == 'default'")) == 7

    results = claim_tables(ran, tables)
    assert results["claims"].set_index("id").loc["C38", "across_corpora"] == "general"
    evidence = results["evidence"].query("id == 'C38'").set_index("corpus")
    assert evidence.index.tolist() == ["a", "b", "c", "d", "all", "mine"]
    assert evidence.loc["d", ["verdict", "note"]].tolist() == ["not-run", "Too small."]
