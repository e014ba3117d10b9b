from domainsim.files import PACKAGE, PROJECT
from domainsim.fingerprint import fingerprint, sources
from domainsim.learners.registry import TAGGERS


def reached(*roots):
    return {path.relative_to(PACKAGE).as_posix() for path in sources(*roots) if path.is_relative_to(PACKAGE)}


def test_a_tagger_job_covers_its_own_tagger_and_nothing_that_draws_or_measures():
    script = PROJECT / "workflow" / "scripts" / "run_tagger.py"
    assert "learners/knn/overlap.py" in reached(script, TAGGERS["mbt"].code)
    assert "learners/mbt.py" not in reached(script, TAGGERS["majority"].code)
    assert not [
        name for name in reached(script, TAGGERS["mbt"].code) if name.startswith(("report", "measures"))
    ]


def test_follows_content_and_not_place(tmp_path):
    for name, text in {"a.py": "x = 1", "b.py": "x = 1", "c.py": "x = 2"}.items():
        (tmp_path / name).write_text(text)
    assert fingerprint(tmp_path / "a.py") == fingerprint(tmp_path / "b.py") != fingerprint(tmp_path / "c.py")
