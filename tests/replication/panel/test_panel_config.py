import pytest
import yaml

from domainsim import DomainsimError
from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.loading import CONFIG, load_study
from domainsim.replication.study.members import panel_members
from support.licensed import put


def members(**changes):
    return panel_members(load_study(changes, SECTIONS), SECTIONS)


def test_the_open_study_has_eleven_corpora_with_three_seeds_and_two_as_distributed():
    found = members()
    corpora = ["brown", "masc", "nerkor", "icepahc", "arcosg", "bruk", "mac-morpho"]
    corpora += ["norne", "keyaki", "oshb", "pl196x"]
    wanted = {f"open/panel/{corpus}/seed-{seed}" for corpus in corpora for seed in (2012, 2013, 2014)}
    assert set(found) == wanted | {
        f"open/panel/{name}/tags-as-distributed" for name in ("brown", "mac-morpho")
    }
    assert [folder for folder, member in found.items() if member.config.tags_as_distributed] == [
        "open/panel/brown/tags-as-distributed",
        "open/panel/mac-morpho/tags-as-distributed",
    ]


@pytest.mark.parametrize("changes", [{"panel": []}, {"panel": ""}, {"sections": "attachment"}])
def test_there_is_no_panel_without_corpora_or_without_a_section_for_it(changes):
    assert members(**changes) == {}


def test_a_member_does_not_depend_on_the_other_corpora_and_seeds():
    ((folder, alone),) = members(panel="masc", panel_options={"seeds": 1}).items()
    unread = {"panel_options"}  # by any job of a member
    assert alone.config.model_dump(exclude=unread) == members()[folder].config.model_dump(exclude=unread)


def test_the_studys_settings_reach_the_panel_unless_its_own_replace_them():
    changes = {"panel": "masc", "folds": {"count": 4, "models": 3}}
    folds = next(iter(members(**changes).values())).config.folds
    assert (folds.count, list(folds.trained)) == (4, [0])
    folds = next(iter(members(**changes, panel_options={"settings": None}).values())).config.folds
    assert list(folds.trained) == [0, 1, 2]


def test_a_path_is_one_entry(tmp_path):
    put(tmp_path / "My Texts/a/a.pos", "fog/N\n")
    assert {member.corpus for member in members(panel=[str(tmp_path / "My Texts")]).values()} == {"my-texts"}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"panel": ["nerkr"]}, "Did you mean 'nerkor'"),
        ({"panel": ["masc", "masc"]}, "two entries are called masc"),
        ({"panel": [{"name": "brown", "path": "."}]}, "brown is the name of another corpus"),
        ({"panel": [{"name": "masc", "reading": {"encoding": "gbk"}}]}, "`reading` needs a `path`"),
        ({"panel": [{"name": "masc", "domans": []}]}, "Did you mean 'panel.0.domains'"),
        ({"panel_options": {"seeds": 0}}, "panel_options.seeds: should be greater"),
        ({"panel_options": {"settings": {"seed": 1}}}, "cannot change seed"),
        ({"panel_options": {"settings": {"folds": {"modles": 1}}}}, "Did you mean 'folds.models'"),
    ],
)
def test_a_mistake_gets_one_line(changes, message):
    with pytest.raises(DomainsimError, match=f"^[^\n]*{message}[^\n]*$"):
        members(**changes)


def test_an_empty_list_counts_in_a_whole_copy_of_the_config():
    copy = yaml.safe_load((CONFIG / "config.yaml").read_text("utf-8"))
    assert len(load_study(copy, SECTIONS).panel) == 11
    assert load_study(copy | {"panel": []}, SECTIONS).panel == []


def test_a_path_that_gives_no_name_asks_for_one():
    with pytest.raises(DomainsimError, match="'data/2020-news' needs a name"):
        load_study({"panel": ["data/2020-news"]}, SECTIONS)
