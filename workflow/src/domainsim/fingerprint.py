"""A digest of the library code that a job or a compiled kernel runs, taken without importing it.

Registries name their entries as strings, so following `import` statements from a module reaches
the code it uses and stops short of the entries that were not asked for.
"""

import ast
import hashlib
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

_SOURCES = Path(__file__).parent.parent
# These compute nothing.
_NO_EFFECT = {"domainsim.errors", "domainsim.fingerprint", "domainsim.jobs"}


def load(reference: str) -> Any:
    """The object that a registry names as 'module:attribute'."""
    module, _, attribute = reference.partition(":")
    return getattr(import_module(module), attribute)


def fingerprint(*roots: str | Path) -> str:
    """Digest the files or 'module[:attribute]' references given, and every library module they import."""
    digest = hashlib.sha256()
    for content in sorted(path.read_bytes() for path in sources(*roots)):
        digest.update(hashlib.sha256(content).digest())
    return digest.hexdigest()[:16]


def sources(*roots: str | Path) -> set[Path]:
    """The files that `fingerprint` reads."""
    pending = [root if isinstance(root, Path) else _file(root.partition(":")[0]) for root in roots]
    found: set[Path] = set()
    while pending:
        path = pending.pop()
        if path not in found:
            found.add(path)
            pending.extend(_imported(path))
    return found


def _file(module: str) -> Path:
    return _SOURCES.joinpath(*module.split(".")).with_suffix(".py")


@cache
def _imported(path: Path) -> list[Path]:
    try:
        names = set(imported_names(ast.parse(path.read_bytes() if path.suffix == ".py" else ""))) - _NO_EFFECT
    except SyntaxError:  # the job that runs it will say so
        return []
    return [_file(name) for name in names if name.startswith("domainsim.") and _file(name).is_file()]


def imported_names(node: ast.AST) -> Iterator[str]:
    """Every dotted name that running the code may import. Imports for type checkers do not count."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield str(node.module)
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    elif not (isinstance(node, ast.If) and getattr(node.test, "id", None) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.expr):
                yield from imported_names(child)
