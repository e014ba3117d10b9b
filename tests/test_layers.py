"""Imports point one way, only the report draws, and only scripts see Snakemake."""

import pytest

from domainsim.files import PACKAGE
from domainsim.fingerprint import imported_names

LAYERS = {
    "corpus": 1,
    "stats": 1,
    "learners": 2,
    "measures": 3,
    "methods": 4,
    "experiments": 5,
    "report": 6,
    "cli": 7,
}
MODULES = [
    path.relative_to(PACKAGE) for path in sorted(PACKAGE.rglob("*.py")) if not path.name.startswith("__")
]


@pytest.mark.parametrize("layer", ["", *LAYERS])
def test_a_layer_imports_only_from_those_below(layer):
    modules = [module for module in MODULES if (module.parts[0] if len(module.parts) > 1 else "") == layer]
    assert modules
    for module in modules:
        for name in imported_names(PACKAGE / module):
            top, other, *_ = [*name.split("."), ""]
            assert top != "snakemake", module
            assert top != "matplotlib" or layer == "report", module
            if top == "domainsim" and other in LAYERS and other != layer:
                assert LAYERS[other] < LAYERS.get(layer, 0), f"{module} imports {name}"
