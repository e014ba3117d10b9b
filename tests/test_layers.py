"""Imports point one way, only the report draws, and only scripts see Snakemake."""

import pytest

from domainsim.files import PACKAGE
from domainsim.runtime.fingerprint import imported_names

LAYERS = {
    "config": 1,
    "runtime": 2,
    "corpus": 3,
    "stats": 3,
    "learners": 4,
    "measures": 5,
    "methods": 6,
    "plotting": 7,
    "study": 8,
    "experiments": 9,
    "report": 10,
    "api": 11,
    "cli": 12,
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
            assert top != "matplotlib" or layer in ("plotting", "report"), module
            if top == "domainsim" and other in LAYERS and other != layer:
                assert LAYERS[other] < LAYERS.get(layer, 0), f"{module} imports {name}"
