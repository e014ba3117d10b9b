import pytest

import domainsim as ds
from domainsim.tables import read_table

ONE_SECTION = {"sections": ["stability"], "stability": {"steps": 4}, "synthetic": True}


def test_a_corpus_from_memory_gives_the_claims_and_the_report_quietly(synthetic, tmp_path, capfd):
    table = [
        {"tokens": words, "tags": tags, "domain": domain}
        for domain in synthetic.domains
        for words, tags in synthetic.domain(domain).sentences()
    ]
    result = ds.replicate(corpus=table, directory=tmp_path / "two words", config=ONE_SECTION, cores=1)
    assert capfd.readouterr() == ("", "")
    assert result.report == tmp_path / "two words/results/custom/report.html"
    assert result.report.is_file()
    verdicts = read_table(result.results / "claims.tsv")["verdict"].tolist()
    assert [claim["verdict"] for claim in result.to_dict()["claims"]] == verdicts
    assert {"not-run"} < set(verdicts)
    assert str(result.report) in repr(result)


def test_a_failed_run_raises_with_snakemakes_last_lines(tmp_path, capsys):
    with pytest.raises(ds.DomainsimError, match=r"(?s)the workflow failed.*no-such-profile"):
        ds.replicate("smoke", directory=tmp_path, profile="no-such-profile", verbose=True)
    assert "no-such-profile" in capsys.readouterr().err
