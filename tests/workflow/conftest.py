import pytest

from support.workflow import copy_project, snakemake


@pytest.fixture(scope="session")
def smoke(tmp_path_factory):
    """A copy of the project, in a path with a space, in which the smoke study has run."""
    folder = copy_project(tmp_path_factory.mktemp("smoke") / "a project")
    snakemake(folder)
    return folder
