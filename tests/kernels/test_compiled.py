"""The cache of compiled kernels, as jobs on a cluster meet it."""

import os
import subprocess
import sys

import pytest

from domainsim.files import PROJECT
from support.workflow import copy_project, edit

# Prints the kernel's answer, and whether it had to be compiled.
CALL = """
import sys
import numpy as np
from numba.core import event
from domainsim.learners.knn.casebase import _tally
with event.install_recorder("numba:compile") as compiled:
    print(_tally(np.array([2, 0, 2], sys.argv[1]))[0].tolist(), bool(compiled.buffer))
"""
COMPILED, LOADED = "[1, 0, 2] True\n", "[1, 0, 2] False\n"


def start(cache, dtype="int32", project=PROJECT, code=CALL, variable="XDG_CACHE_HOME", **variables):
    variables = {"NUMBA_CACHE_DIR": "", variable: str(cache), **variables}
    environment = os.environ | variables | {"PYTHONPATH": str(project / "workflow/src")}
    command = [sys.executable, "-c", code, dtype]
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)


def call(*arguments, **named):
    return start(*arguments, **named).communicate()[0]


@pytest.mark.parametrize(("variable", "damaged"), [("XDG_CACHE_HOME", "*.nbc"), ("NUMBA_CACHE_DIR", "*.nbi")])
def test_a_damaged_file_is_compiled_again_and_mended(tmp_path, variable, damaged):
    assert call(tmp_path, variable=variable) == COMPILED
    (file,) = tmp_path.rglob(damaged)
    content = bytearray(file.read_bytes())
    content[200:400] = bytes(200)
    file.write_bytes(content)
    assert [call(tmp_path, variable=variable) for _ in range(2)] == [COMPILED, LOADED]


def test_a_folder_that_cannot_be_written_only_costs_time(tmp_path):
    (tmp_path / "a file").touch()
    assert call(tmp_path / "a file" / "cache") == COMPILED


def test_jobs_at_the_same_time_keep_their_types_and_processors_apart(tmp_path):
    kinds = [{"dtype": "int32"}, {"dtype": "int64"}, {"NUMBA_CPU_NAME": "generic"}]
    for expected in (COMPILED, LOADED):
        jobs = [start(tmp_path, **kind) for kind in kinds]
        assert [job.communicate()[0] for job in jobs] == [expected] * 3


def test_a_copy_shares_the_cache_until_a_module_that_the_kernel_imports_changes(tmp_path):
    call(tmp_path / "cache")
    project = copy_project(tmp_path / "copy")
    assert call(tmp_path / "cache", project=project) == LOADED
    edit(project, "arrays.py")
    assert call(tmp_path / "cache", project=project) == COMPILED


def test_code_that_is_edited_after_its_import_is_not_kept_under_the_new_digest(tmp_path):
    project = copy_project(tmp_path / "copy")
    editing = f"open({str(project / 'workflow/src/domainsim/arrays.py')!r}, 'a').write('EDITED = True')\n"
    assert call(tmp_path / "cache", project=project, code=CALL.replace("with", editing + "with")) == COMPILED
    assert call(tmp_path / "cache", project=project) == COMPILED


def test_a_callee_that_is_edited_before_its_kernel_is_imported_keeps_the_old_digest(tmp_path):
    project = copy_project(tmp_path / "copy")
    heaps = project / "workflow/src/domainsim/kernels/heaps.py"
    digest = "from domainsim.kernels.compiled import _digest; print(_digest('domainsim.stats.multiple'))"
    editing = f"import domainsim.kernels.heaps; open({str(heaps)!r}, 'a').write('EDITED = True'); {digest}"
    before, during, after = (call(tmp_path, project=project, code=code) for code in (digest, editing, digest))
    assert before == during != after
