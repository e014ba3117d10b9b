import zipfile

from hatchling.builders.wheel import WheelBuilder

from domainsim.files import PROJECT
from support.workflow import copy_project


def test_the_wheel_carries_the_workflow_its_config_and_its_resources(tmp_path):
    (wheel,) = WheelBuilder(str(PROJECT)).build(directory=str(tmp_path), versions=["standard"])
    project = copy_project(tmp_path / "project")
    files = {path.relative_to(project).as_posix() for path in project.glob("*/**/*") if path.is_file()}
    files.remove("workflow/schemas/config.schema.json")  # for editors only
    expected = {
        name.removeprefix("workflow/src/")
        if name.startswith("workflow/src/")
        else f"domainsim/bundled/{name}"
        for name in files
    }
    assert {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name} == expected
