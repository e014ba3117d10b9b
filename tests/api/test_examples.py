"""Every public name documents itself, with an example that runs."""

import doctest
import inspect
import re

import pytest

import domainsim
from domainsim.files import PROJECT

COMMAND_FUNCTIONS = [
    name for name in domainsim.__all__ if getattr(domainsim, name).__module__.startswith("domainsim.api.")
]


def run(examples):
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS)
    for example in examples:
        runner.run(example, out=report.append)
    assert runner.tries, "has no example"
    assert not runner.failures, "".join(report)


# These three need finished runs, so tests/manual/test_own_study.py runs their examples.
@pytest.mark.parametrize("name", sorted({*domainsim.__all__} - {"compare", "export", "verify"}))
def test_a_public_name_has_an_example_that_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run(doctest.DocTestFinder().find(getattr(domainsim, name)))


@pytest.mark.parametrize("name", COMMAND_FUNCTIONS)
def test_a_docstring_explains_each_parameter(name):
    function = getattr(domainsim, name)
    section = inspect.getdoc(function).partition("Args:\n")[2].partition("\n\n")[0]
    assert re.findall(r"^ {4}(\w+): ", section, re.MULTILINE) == list(inspect.signature(function).parameters)


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (PROJECT / "docs" / "api.md").read_text("utf-8").partition("\n## Reference\n")[0]
    sessions = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))
    run([doctest.DocTestParser().get_doctest(sessions, {}, "api.md", None, 0)])
