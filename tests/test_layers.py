"""Imports point one way, only figures draw, and the library knows neither Snakemake nor the replication."""

import re

import pytest

from domainsim.digests import imported_names
from domainsim.files import PACKAGE, PROJECT

#: From the bottom up. The first stands for the modules at the top of the package.
LAYERS = [
    "",
    "kernels",
    "corpus",
    "io",
    "stats",
    "learners",
    "measures",
    "plotting",
    "scoring",
    "methods",
    "replication.engine",
    "replication.datasets",
    "replication.study",
    "replication.evidence",
    "replication.sections",
    "replication.report",
    "replication",
    "api",
    "cli",
]
MODULES = [path for path in sorted(PACKAGE.rglob("*.py")) if path != PACKAGE / "__main__.py"]


def layer_of_name(name):
    return max((layer for layer in LAYERS if f"{name}.".startswith(f"{layer}.")), key=len, default="")


def layer_of(path):
    return layer_of_name(".".join(path.relative_to(PACKAGE).parent.parts))


def test_every_folder_is_a_layer():
    folders = {module.parent for module in MODULES}
    beside_the_layers = {folder for folder in folders if folder.parent in (PACKAGE, PACKAGE / "replication")}
    assert {".".join(folder.relative_to(PACKAGE).parts) for folder in beside_the_layers} == set(LAYERS[1:])


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_from_those_below(layer):
    for module in (module for module in MODULES if layer_of(module) == layer):
        for name in (name for name in imported_names(module) if name.startswith("domainsim.")):
            imported = layer_of_name(name.removeprefix("domainsim."))
            assert LAYERS.index(imported) <= LAYERS.index(layer), f"{module} imports {name}"
            assert not (layer == "cli" and imported.startswith("replication")), f"{module} imports {name}"


def test_only_figures_draw():
    for module in MODULES:
        if layer_of(module) != "plotting" and module.name != "figures.py":
            in_section = layer_of(module) == "replication.sections"
            drawing = ("matplotlib", "domainsim.plotting") if in_section else "matplotlib"
            assert not [name for name in imported_names(module) if name.startswith(drawing)], module


@pytest.mark.parametrize(("package", "layer"), [("snakemake", "replication.engine"), ("numba.", "kernels")])
def test_one_layer_looks_inside_a_package(package, layer):
    for module in (module for module in MODULES if layer_of(module) != layer):
        assert not [name for name in imported_names(module) if name.startswith(package)], module


def test_no_rule_looks_inside_snakemake():
    for rules in PROJECT.glob("workflow/rules/**/*.smk"):
        assert not re.search(r"\bworkflow\.\w", rules.read_text("utf-8")), rules
