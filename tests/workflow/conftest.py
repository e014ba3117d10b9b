import shutil

import pytest

from support.small import make_small, run_small


@pytest.fixture(scope="session")
def clean(tmp_path_factory):
    """A copy in which the small study has run once, on two cores. Tests only read it."""
    folder = make_small(tmp_path_factory.mktemp("small") / "a project")
    run_small(folder, PYTHONHASHSEED="1")
    return folder


@pytest.fixture
def small(clean, tmp_path):
    """A copy of that, to change or to damage."""
    return shutil.copytree(clean, tmp_path / "a copy")
