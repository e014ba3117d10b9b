import dataclasses
import inspect
import runpy

import pytest

import domainsim
from domainsim.files import PROJECT

PAGE = PROJECT / "docs" / "api.md"
FUNCTIONS = [name for name in domainsim.__all__ if inspect.isfunction(getattr(domainsim, name))]


def test_the_reference_is_current():
    written = runpy.run_path(str(PROJECT / "docs" / "reference.py"))["page"]()
    assert PAGE.read_text("utf-8") == written, "Run ./run python docs/reference.py"


@pytest.mark.parametrize("name", FUNCTIONS)
def test_it_has_each_argument_and_each_attribute_of_the_result(name):
    section = PAGE.read_text("utf-8").split(f"\n## `{name}`\n")[1].split("\n## ")[0]
    signature = inspect.signature(getattr(domainsim, name))
    expected = [f"{parameter}`: " for parameter in signature.parameters]
    result = signature.return_annotation
    if dataclasses.is_dataclass(result) and result is not domainsim.Corpus:
        fields = [field.name for field in dataclasses.fields(result) if not field.name.startswith("_")]
        expected += [f"\n{field}: " for field in fields if field != "warnings"]
    assert [line for line in expected if line not in section] == []
