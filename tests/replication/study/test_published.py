import pandas as pd
import pytest

from domainsim.digests import sources
from domainsim.replication.report.layout import compared
from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.published import KEYS, published_table, with_published, write_with_published
from domainsim.replication.study.published_files import FOLDER, published_path
from domainsim.tables import read_table


def test_every_published_table_that_we_compute_is_paired():
    ours = {name for section in SECTIONS.values() for name in section.tables}
    copied_as_inputs = {"table-A.2", "table-A.3", "table-A.5"}
    assert set(KEYS) == ours & {path.stem for path in FOLDER.iterdir()} - copied_as_inputs


@pytest.mark.parametrize("name", KEYS)
def test_a_published_table_is_paired_with_itself_row_by_row(name):
    published = published_table(name)
    both = with_published(name, read_table(published_path(name)).replace("svmtool", "svm"), all_rows=True)
    for column in published.columns.drop(list(KEYS[name])):
        assert both[f"published_{column}"].tolist() == published[column].tolist()


def test_the_file_keeps_our_rows_and_columns_and_the_printed_digits(tmp_path):
    ours = pd.DataFrame({"domain": ["b", "a"], "tokens": [12_345_678, 5]})
    write_with_published({"table-3.1": ours}, [tmp_path / "table-3.1.tsv"], "mine")
    assert (tmp_path / "table-3.1.tsv").read_text().splitlines() == [
        "domain\ttokens\tcorpus\tpublished_domain\tpublished_tokens\tpublished_sentences",
        "b\t12345678\tmine\timaginative\t19507596\t1333450",
        "a\t5\tmine\tworld_affairs\t17925728\t726881",
    ]


def test_the_dissertations_own_domains_are_paired_by_name():
    ours = pd.DataFrame({"domain": published_table("table-3.1")["domain"][::-1]})
    both = with_published("table-3.1", ours)
    assert both["published_domain"].tolist() == both["domain"].tolist()


def test_renyi_gets_the_sign_of_every_other_distance():
    r = published_table("table-3.3").set_index("measure")["r"]
    assert (r["renyi:0.95"], r["kl"]) == ("-0.934", "-0.932")
    assert published_table("table-4.1")["distance"][0] == "15.03"
    assert published_table("table-3.8").query("measure.str.contains('+', regex=False)")["r"].item()[0] != "-"


def test_the_report_shows_our_rows_and_then_those_that_were_only_published():
    grid = compared("table-3.5", pd.DataFrame({"tagger": ["mbt", "mine"], "mean_accuracy": [80.126, 1]}))
    rows = [[cell.text for cell in row] for row in grid.rows]
    assert rows[:3] == [["mbt", "80.13", "91.38"], ["mine", "1.00", ""], ["majority", "", "83.95"]]
    assert grid.n_published == 1


def test_a_corrected_published_value_reruns_the_jobs_that_copy_it():
    assert published_path("table-3.3") in sources("domainsim.replication.sections.cross_domain.tables")
    assert published_path("table-3.3") not in sources("domainsim.replication.study.tagging_runs")
