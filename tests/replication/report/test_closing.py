import os

import pytest

from domainsim.replication.report.closing import closing_message
from support.licensed import put

TEXTS = {
    "plan.json": '{"left_out": {}}',
    "provenance.json": '{"warnings": []}',
    "claims.tsv": "id\tverdict\nC01\tholds\n",
}
STUDY = ["plan.json", "tables/table-3.3.tsv", "claims.tsv"]
REPORT = ["provenance.json", "report.html"]
ROBUSTNESS = ["tables/unknown-rate.tsv", "tables/robustness.tsv", "report-robustness.html"]


@pytest.mark.parametrize(
    ("written", "pages"),
    [
        (STUDY, []),
        (STUDY + REPORT, ["report.html"]),
        (STUDY + REPORT + ["tables/encoder-fits.tsv"], ["report.html"]),
        (STUDY + ROBUSTNESS, ["report-robustness.html"]),
        (STUDY + REPORT + ROBUSTNESS, ["report.html", "report-robustness.html"]),
        (ROBUSTNESS + STUDY + REPORT, ["report.html"]),
        (STUDY + REPORT + ROBUSTNESS + ["tables/table-3.3.tsv"], []),
    ],
)
def test_the_message_points_to_each_report_that_is_current(tmp_path, written, pages):
    for time, name in enumerate(written):
        os.utime(put(tmp_path / name, TEXTS.get(name, "")), (time, time))
    lines = closing_message(tmp_path).splitlines()
    assert lines[:1] == (["Claims: holds 1."] if pages else [])
    assert [line.rpartition("/")[2] for line in lines[1:]] == pages
