import os
import shutil
import subprocess
import sys

import pytest

from domainsim.digests import fingerprint, sources
from domainsim.files import PACKAGE
from domainsim.learners.registry import TAGGERS
from support.licensed import put


def reached(*roots):
    return {path.relative_to(PACKAGE).as_posix() for path in sources(*roots) if path.is_relative_to(PACKAGE)}


def test_a_tagger_job_covers_its_own_tagger_and_nothing_that_draws_or_measures():
    script = "domainsim.replication.study.tagging_runs:write_accuracies"
    assert "learners/knn/overlap.py" in reached(script, TAGGERS["mbt"].code)
    assert "learners/mbt.py" not in reached(script, TAGGERS["majority"].code)
    assert not [
        name
        for name in reached(script, TAGGERS["mbt"].code)
        if name.startswith(("plotting", "report", "measures", "sections"))
    ]


def test_follows_content_and_not_place(tmp_path):
    for name, text in {"a.py": "x = 1", "b.py": "x = 1", "c.py": "x = 2"}.items():
        (tmp_path / name).write_text(text)
    assert fingerprint(tmp_path / "a.py") == fingerprint(tmp_path / "b.py") != fingerprint(tmp_path / "c.py")


LAZY_EXPORTS = """
from typing import TYPE_CHECKING
if TYPE_CHECKING:
    from .used import thing as renamed
    from .unused import other
"""


def digest_of_job(library):
    """In a process of its own, as for each run of the workflow."""
    code = "from domainsim.digests import fingerprint; print(fingerprint('domainsim.toy.job:run'))"
    variables = os.environ | {"PYTHONPATH": str(library.parent)}
    return subprocess.check_output([sys.executable, "-c", code], env=variables)


@pytest.fixture
def library(tmp_path):
    copy = shutil.copytree(PACKAGE, tmp_path / "src/domainsim", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("toy/__init__", "toy/near", "shop/__init__", "shop/used", "shop/unused"):
        put(copy / f"{name}.py", f"# {name}\n")
    return copy


@pytest.mark.parametrize(
    ("job", "exports", "used"),
    [
        ("from .near import thing", "", "toy/near.py"),
        ("from . import near", "", "toy/near.py"),
        ("def run():\n    from ..shop.used import thing", "", "shop/used.py"),
        ("if TYPE_CHECKING:\n    pass\nelse:\n    from . import near", "", "toy/near.py"),
        ("", "", "toy/__init__.py"),
        ("", "", "__init__.py"),
        ("import domainsim.shop.used", "", "shop/__init__.py"),
        ("from domainsim.shop import thing", "from domainsim.shop.used import thing", "shop/used.py"),
        ("from domainsim.shop import thing", "from .used import *", "shop/used.py"),
        ("from domainsim.shop import renamed", LAZY_EXPORTS, "shop/used.py"),
        ("from domainsim import Corpus", "", "corpus/corpus.py"),
    ],
)
def test_an_edit_counts_however_it_is_imported_and_only_then(library, job, exports, used):
    put(library / "toy/job.py", job)
    put(library / "shop/__init__.py", exports)
    before = digest_of_job(library)

    put(library / "shop/unused.py", "EDITED = True")
    assert digest_of_job(library) == before

    put(library / used, (library / used).read_text() + "\nEDITED = True\n")
    assert digest_of_job(library) != before


def test_two_modules_that_swap_their_contents(library):
    put(library / "toy/job.py", "from domainsim.shop import used, unused")
    before = digest_of_job(library)
    put(library / "shop/used.py", "# shop/unused\n")
    put(library / "shop/unused.py", "# shop/used\n")
    assert digest_of_job(library) != before


def test_a_job_covers_the_blocks_of_the_config_that_it_reads_and_no_others():
    blocks = {
        name for name in reached("domainsim.replication.study.folding:write_folds") if "config/" in name
    }
    assert blocks == {
        "replication/study/config/__init__.py",
        "replication/study/config/roles.py",
    }
