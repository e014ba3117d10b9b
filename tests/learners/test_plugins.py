import shlex
import sys

import pytest

from domainsim import DomainsimError, make_tagger
from domainsim.digests import fingerprint
from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.loading import load_study
from domainsim.replication.study.taggers import configured_tagger
from support.corpora import content, tagged
from support.licensed import put
from support.oracles import require

PERCEPTRON = {"python": "nltk.tag.perceptron:PerceptronTagger", "options": {"load": False}}
REAL_MBT = {"train": "mbtg -T {train} -s {model}/settings", "tag": "mbt -s {model}/settings -T {test}"}


def test_nltks_perceptron_learns_and_repeats_itself(synthetic):
    train, test = synthetic.domain("synthetic-a"), synthetic.domain("synthetic-b")
    first, again = (make_tagger("perceptron", **PERCEPTRON).fit(train).score(test) for _ in range(2))
    assert first == again > make_tagger("majority").fit(train).score(test)


@pytest.mark.parametrize("name", ["mbt", "encoder"])
def test_a_plugin_may_not_have_the_name_of_a_built_in_tagger(name):
    with pytest.raises(DomainsimError, match="a built-in tagger's name"):
        load_study({"plugins": {name: PERCEPTRON}}, SECTIONS)


def test_the_real_mbt_as_a_plugin_gives_our_answers(synthetic):
    require("mbtg", "mbt")
    train, test = synthetic.domain("synthetic-a"), synthetic.domain("synthetic-b")
    ours, theirs = make_tagger("mbt").fit(train), make_tagger("real", **REAL_MBT).fit(train)
    assert content(theirs.predict(test)) == content(ours.predict(test))


def test_a_class_in_a_file_is_loaded_and_watched(tmp_path):
    code = "class Mine:\n def train(self, sentences): pass\n"
    code += " def tag(self, words): return [(w, 'X') for w in words]"
    path = put(tmp_path / "my tagger.py", code)
    settings, sources = configured_tagger(
        load_study({"plugins": {"mine": {"python": f"{path}:Mine"}}}, SECTIONS), "mine"
    )
    assert settings.make().fit(tagged("a/X b/Y")).score(tagged("a/X b/Y")) == 50
    assert path in sources


@pytest.mark.parametrize(
    ("folder", "module", "edited", "reruns"),
    [
        ("code", "single", "single.py", True),
        ("code", "package", "package/__init__.py", True),
        ("code", "package.tagger", "package/deep/features.py", True),
        ("code", "package", "single.py", False),
        ("site-packages", "package.deep", "package/deep/features.py", True),
        ("site-packages", "package.deep", "package/tagger.py", False),
    ],
)
def test_a_package_is_watched(tmp_path, monkeypatch, folder, module, edited, reruns):
    for name in ("single.py", "package/__init__.py", "package/tagger.py", "package/deep/features.py"):
        put(tmp_path / folder / name, "")
    monkeypatch.syspath_prepend(tmp_path / folder)
    config = load_study({"plugins": {"mine": {"python": f"{module}:Mine"}}}, SECTIONS)
    before = fingerprint(*configured_tagger(config, "mine")[1])
    put(tmp_path / folder / edited, "EDITED = True")
    assert (fingerprint(*configured_tagger(config, "mine")[1]) != before) == reruns


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("exit('broken')", "failed with status 1: broken"),
        ("print('a X')", "gave 1 tags for 2 tokens"),
        ("print('a X'); print('b Z')", "gave the tag 'Z'"),
    ],
)
def test_a_command_that_misbehaves_is_named(code, message):
    model = make_tagger("mine", train="true", tag=shlex.join([sys.executable, "-c", code]))
    with pytest.raises(DomainsimError, match=message):
        model.fit(tagged("a/X")).predict(tagged("a/X b/X"))


@pytest.mark.parametrize("plugin", [{"train": "x"}, {**PERCEPTRON, **REAL_MBT}, {"train": "'", "tag": "x"}])
def test_a_bad_plugin_is_refused_with_the_config(plugin):
    with pytest.raises(DomainsimError, match=r"config: plugins\.mine"):
        load_study({"plugins": {"mine": plugin}}, SECTIONS)
