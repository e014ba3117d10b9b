"""The cache of compiled kernels, as jobs on a cluster meet it."""

import os
import subprocess
import sys

import pytest

from domainsim.files import PROJECT
from support.workflow import copy_project, edit

# Prints the kernel's answer, and how often it had to be compiled.
CALL = """
import sys
import numpy as np
from domainsim.learners.knn.casebase import _tally
print(_tally(np.array([2, 0, 2], sys.argv[1]))[0].tolist(), sum(_tally.stats.cache_misses.values()))
"""
COMPILED, LOADED = "[1, 0, 2] 1\n", "[1, 0, 2] 0\n"


def start(cache, dtype="int32", project=PROJECT, **variables):
    variables |= {"NUMBA_CACHE_DIR": str(cache), "PYTHONPATH": str(project / "workflow/src")}
    command = [sys.executable, "-c", CALL, dtype]
    return subprocess.Popen(command, env=os.environ | variables, stdout=subprocess.PIPE, text=True)


def call(*arguments, **named):
    return start(*arguments, **named).communicate()[0]


def test_a_truncated_file_is_compiled_again_and_mended(tmp_path):
    assert call(tmp_path) == COMPILED
    (file,) = tmp_path.iterdir()
    os.truncate(file, file.stat().st_size // 2)
    assert [call(tmp_path), call(tmp_path)] == [COMPILED, LOADED]


def test_a_folder_that_cannot_be_written_only_costs_time(tmp_path):
    (tmp_path / "a file").touch()
    assert call(tmp_path / "a file" / "cache") == COMPILED


def test_jobs_at_the_same_time_keep_their_types_and_processors_apart(tmp_path):
    kinds = [{"dtype": "int32"}, {"dtype": "int64"}, {"NUMBA_CPU_NAME": "generic"}]
    for expected in (COMPILED, LOADED):
        jobs = [start(tmp_path, **kind) for kind in kinds]
        assert [job.communicate()[0] for job in jobs] == [expected] * 3


@pytest.mark.parametrize(("edited", "expected"), [(False, LOADED), (True, COMPILED)])
def test_a_copy_shares_the_cache_until_a_module_that_the_kernel_imports_changes(tmp_path, edited, expected):
    call(tmp_path / "cache")
    project = copy_project(tmp_path / "copy")
    if edited:
        edit(project, "arrays.py")
    assert call(tmp_path / "cache", project=project) == expected


def test_code_that_is_edited_after_its_import_is_not_kept_under_the_new_digest(tmp_path, monkeypatch):
    project = copy_project(tmp_path / "copy")
    editing = (
        f"open({str(project / 'workflow/src/domainsim/arrays.py')!r}, 'a').write('EDITED = True')\nprint("
    )
    with monkeypatch.context() as patch:
        patch.setitem(globals(), "CALL", CALL.replace("print(", editing))
        assert call(tmp_path / "cache", project=project) == COMPILED
    assert call(tmp_path / "cache", project=project) == COMPILED


def test_a_step_that_is_edited_before_its_kernel_is_imported_is_not_kept_under_the_new_digest(tmp_path):
    project = copy_project(tmp_path / "copy")
    heaps = project / "workflow/src/domainsim/kernels/heaps.py"
    digest = "from domainsim.stats.multiple import _search_subsets; print(_search_subsets._cache._code)"
    editing = f"import domainsim.kernels.heaps; open({str(heaps)!r}, 'a').write('EDITED = True'); {digest}"
    environment = os.environ | {"PYTHONPATH": str(project / "workflow/src")}
    before, during, after = (
        subprocess.check_output([sys.executable, "-c", code], env=environment)
        for code in (digest, editing, digest)
    )
    assert before == during != after
