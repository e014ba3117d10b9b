import json

import pytest
import yaml

from domainsim import DomainsimError
from domainsim.files import PROJECT
from domainsim.measures.compared import PUBLISHED_MEASURES
from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.loading import CONFIG, config_model, load_study
from domainsim.replication.study.published_files import published_path
from domainsim.tables import read_table


def test_the_documented_defaults_are_the_defaults():
    documented = yaml.safe_load((CONFIG / "config.yaml").read_text())
    assert documented == config_model(SECTIONS)().model_dump() | {"panel": None}  # which is read as []
    assert set(PUBLISHED_MEASURES) == set(read_table(published_path("table-3.3"))["measure"])


def test_the_schema_is_current():
    """To renew it, see docs/architecture.md."""
    schema = json.loads((PROJECT / "workflow" / "schemas" / "config.schema.json").read_text())
    assert schema == config_model(SECTIONS).model_json_schema()


def test_changes_go_over_the_overlay_key_by_key():
    config = load_study(
        {"study": "smoke", "folds": {"unit": "document"}, "mbt": {"known": {"k": "3"}}}, SECTIONS
    )
    assert (config.folds.count, config.folds.unit) == (2, "document")
    assert (config.mbt.known.algorithm, config.mbt.known.k) == ("igtree", 3)


def test_order_and_spelling_of_lists_do_not_matter():
    assert load_study({"measures": "renyi:.90, KL,kl"}, SECTIONS) == load_study(
        {"measures": ["kl", "renyi:0.9"]}, SECTIONS
    )


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"sede": 1}, "unknown key 'sede'. Did you mean 'seed'"),
        ({"folds": {"cuont": 1}}, "Did you mean 'folds.count'"),
        ({"generated": {"toy": {"shfit": 1}}}, "Did you mean 'generated.toy.shift'"),
        ({"folds": {"unit": "documents"}}, "unknown folds.unit 'documents'. Did you mean 'document'"),
        ({"folds": {"count": 1}}, "folds.count: should be greater than or equal to 2, but is 1"),
        ({"folds": 5}, "folds: should be a block of keys"),
        ({"measures": ["kl", "renyl:0.9"]}, "Did you mean 'renyi:0.9'"),
        ({"measures": []}, "measures: .*at least 1"),
        ({"stability": {"measures": ["euclid"]}}, "Did you mean 'euclidean'"),
        ({"taggers": ["mtb"]}, "Did you mean 'mbt'"),
        ({"study": "smok"}, "Did you mean 'smoke'"),
        ({"roles": {"main": {"corpora": ["brwon"]}}}, "Did you mean 'brown'"),
        ({"mbt": {"known_pattern": "ddxa"}}, "pattern 'ddxa'"),
        ({"mbt": {"known": {"ignore": [5]}}}, "cannot ignore"),
    ],
)
def test_mistakes_get_one_line_with_the_remedy(changes, message):
    with pytest.raises(DomainsimError, match=f"^config: .*{message}[^\n]*$"):
        load_study(changes, SECTIONS)


def test_of_a_whole_copy_of_the_defaults_only_the_edits_count():
    copy = yaml.safe_load((CONFIG / "config.yaml").read_text())
    assert load_study(copy, SECTIONS) == load_study({}, SECTIONS)
    copy["study"], copy["folds"]["unit"] = "smoke", "document"
    assert load_study(copy, SECTIONS) == load_study(
        {"study": "smoke", "folds": {"unit": "document"}}, SECTIONS
    )
