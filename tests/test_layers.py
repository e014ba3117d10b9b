"""Imports point one way, only figures draw, and only `runtime/` looks inside Numba and Snakemake."""

import re

import pytest

from domainsim.files import PACKAGE, PROJECT
from domainsim.runtime.fingerprint import imported_names

#: From the bottom up. The first stands for the modules at the top of the package.
LAYERS = [
    "",
    "config",
    "runtime",
    "stats",
    "corpus",
    "learners",
    "measures",
    "models",
    "methods",
    "plotting",
    "study",
    "sections",
    "panel",
    "report",
    "api",
    "cli",
]
MODULES = [path for path in sorted(PACKAGE.rglob("*.py")) if path != PACKAGE / "__main__.py"]


def layer_of(path):
    folders = path.relative_to(PACKAGE).parent.parts
    return folders[0] if folders else ""


def test_every_folder_is_a_layer():
    assert set(map(layer_of, MODULES)) == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_from_those_below(layer):
    above = tuple(f"domainsim.{name}." for name in LAYERS[LAYERS.index(layer) + 1 :])
    for module in (module for module in MODULES if layer_of(module) == layer):
        for name in imported_names(module):
            assert not f"{name}.".startswith(above), f"{module} imports {name}"


def test_only_figures_draw():
    for module in MODULES:
        if layer_of(module) != "plotting" and module.name != "figures.py":
            drawing = ("matplotlib", "domainsim.plotting") if layer_of(module) == "sections" else "matplotlib"
            assert not [name for name in imported_names(module) if name.startswith(drawing)], module


def test_only_the_runtime_looks_inside_numba_and_snakemake():
    for module in (module for module in MODULES if layer_of(module) != "runtime"):
        private = [name for name in imported_names(module) if name.startswith(("numba.", "snakemake"))]
        assert not private, module
    for rules in PROJECT.glob("workflow/rules/**/*.smk"):
        assert not re.search(r"\bworkflow\.\w", rules.read_text("utf-8")), rules
