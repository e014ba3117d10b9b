import lxml.html
import pytest
import yaml

from domainsim.tables import read_table
from support.tasks import write_reviews
from support.workflow import replicate


def test_labelled_texts_run_the_cross_domain_design_with_the_users_estimator_in_the_lead(tmp_path):
    config = {
        "corpus": str(write_reviews(tmp_path / "reviews.csv")),
        "synthetic": True,
        "metric": "macro-f1",
        "taggers": ["linear", "naive"],
        "lead_tagger": "naive",
        "plugins": {"naive": {"estimator": "sklearn.naive_bayes:MultinomialNB"}},
        "sections": ["cross-domain", "selection"],
        "measures": ["kl", "renyi:0.95", "renyi:0.99"],
        "folds": {"count": 2, "models": 1},
        "cross_domain": {"both_normalisations": False},
    }
    (tmp_path / "mine.yaml").write_text(yaml.safe_dump(config))
    done = replicate(tmp_path, "--", "--configfile", "mine.yaml")
    assert "a label for each text" in done.stdout

    results = tmp_path / "results/custom"
    fits = read_table(results / "tables/table-3.3.tsv")
    assert fits.loc[0, ["tagger", "metric", "tag_column"]].tolist() == ["naive", "macro-f1", "label"]
    assert 0 < fits.loc[0, "baseline"] < 50
    claims = read_table(results / "claims.tsv").set_index("id")
    signed = -fits["r"] * fits["r"].abs()
    assert claims.loc["C01", "effect"] == pytest.approx(signed.max(), abs=1e-4)
    page = lxml.html.parse(results / "report.html")
    assert "a label for each text by macro F1" in " ".join(page.xpath("string(//header)").split())
