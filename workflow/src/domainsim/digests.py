"""A digest of the library code that a job or a compiled kernel runs, taken without importing it.

Registries name their entries as strings, so following `import` statements from a module reaches the code
that it uses, and stops short of the entries that were not asked for.
"""

import ast
import hashlib
from collections.abc import Callable, Iterator
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from importlib.util import resolve_name
from pathlib import Path

from domainsim.files import PACKAGE, PROJECT

_SOURCE_FOLDER = PACKAGE.parent
#: Modules that compute nothing, so that an edit to them need not rerun anything.
_NO_EFFECT = {PACKAGE / name for name in ("errors.py", "digests.py", "replication/engine/jobs.py")}
#: Modules that read data files, which count as part of their code.
_DATA_OF = {PACKAGE / "replication/study/published.py": list(PROJECT.glob("resources/published/*.tsv"))}
#: The packages whose version can change a result, by the names that import them.
_NUMERICAL = {
    name: name
    for name in ("matplotlib", "nltk", "numba", "numpy", "pandas", "scipy", "torch", "transformers")
}
_NUMERICAL["sklearn"] = "scikit-learn"


def hash_of_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def fingerprint(*roots: str | Path, hash_of: Callable[[Path], str] = hash_of_file) -> str:
    """Digest the files or 'module[:attribute]' references given, and all library code that they import.

    A file of the library counts with its place in the library, and any other by its content alone. So moving
    a project changes no digest, but swapping the contents of two modules does.
    """
    lines = []
    for path in sources(*roots):
        place = path.relative_to(PACKAGE).as_posix() if path.is_relative_to(PACKAGE) else ""
        lines.append(f"{hash_of(path)} {place}")
    return hashlib.sha256("\n".join(sorted(lines)).encode()).hexdigest()[:16]


def numerical_versions(*roots: str | Path) -> dict[str, str | None]:
    """Return the version of each numerical package that the code behind `fingerprint` imports."""
    imported = {name.partition(".")[0] for path in sources(*roots) for name in imported_names(path)}
    return {package: installed_version(package) for name, package in _NUMERICAL.items() if name in imported}


@cache
def installed_version(package: str) -> str | None:
    try:
        return version(package)
    except PackageNotFoundError:
        return None


def sources(*roots: str | Path) -> set[Path]:
    """The files that `fingerprint` reads."""
    pending: list[Path] = []
    for root in roots:
        pending += [root] if isinstance(root, Path) else _files_behind(root.replace(":", "."))

    found: set[Path] = set()
    while pending:
        path = pending.pop()
        if path not in found and path not in _NO_EFFECT:
            found.add(path)
            pending += _files_imported_by(path) + _DATA_OF.get(path, [])
    return found


@cache
def imported_names(path: Path) -> list[str]:
    """Every absolute, dotted name that running a file may import. Imports for type checkers do not count."""
    statements = _import_statements(_parse(path), for_type_checkers=False)
    return [name for statement in statements for _, name in _bindings(statement, path)]


@cache
def _files_imported_by(path: Path) -> list[Path]:
    return [file for name in imported_names(path) for file in _files_behind(name)]


@cache
def _files_behind(name: str) -> list[Path]:
    """The library's files that Python runs to reach a dotted name: each package, and then a module."""
    parts = name.split(".")
    if parts[0] != PACKAGE.name:
        return []

    files: list[Path] = []
    place = _SOURCE_FOLDER
    for part in parts:
        place /= part
        if (place / "__init__.py").is_file():
            files.append(place / "__init__.py")
        elif place.with_suffix(".py").is_file():
            return [*files, place.with_suffix(".py")]
        else:  # an attribute of the last package
            return [*files, *_lazily_exported(files[-1], part)]
    # The package itself was imported, so any of its attributes may be used.
    return [*files, *_lazily_exported(files[-1], "*")]


@cache
def _lazily_exported(init_file: Path, attribute: str) -> list[Path]:
    """The files behind a name that a package imports on first use, or behind all such names for '*'.

    The package shows type checkers where each comes from, and those imports are followed here.
    """
    files = []
    for statement in _import_statements(_parse(init_file), for_type_checkers=True):
        for bound_as, name in _bindings(statement, init_file):
            if attribute in ("*", bound_as):
                files += _files_behind(name)
    return files


def _parse(path: Path) -> ast.Module:
    """A data file has no imports. Nor has one with a syntax error, which the job that runs it will report."""
    try:
        return ast.parse(path.read_bytes() if path.suffix == ".py" else "")
    except SyntaxError:
        return ast.parse("")


def _import_statements(node: ast.AST, for_type_checkers: bool) -> Iterator[ast.Import | ast.ImportFrom]:
    """Those at any depth, and those under `if TYPE_CHECKING:` only if asked."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        yield node
        return
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.If) and getattr(node.test, "id", "") == "TYPE_CHECKING" and not for_type_checkers:
        children = list(node.orelse)
    for child in children:
        if not isinstance(child, ast.expr):
            yield from _import_statements(child, for_type_checkers)


def _bindings(statement: ast.Import | ast.ImportFrom, path: Path) -> list[tuple[str, str]]:
    """Each name that an import statement in a file binds, with the absolute name of what it is bound to."""
    if isinstance(statement, ast.Import):
        return [(alias.asname or alias.name, alias.name) for alias in statement.names]

    module = "." * statement.level + (statement.module or "")
    if statement.level:
        if not path.is_relative_to(PACKAGE):  # a plugin's package is digested whole
            return []
        module = resolve_name(module, ".".join(path.relative_to(_SOURCE_FOLDER).parent.parts))
    return [(alias.asname or alias.name, f"{module}.{alias.name}") for alias in statement.names]
