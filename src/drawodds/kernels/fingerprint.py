"""A digest of the code that a module runs: its own, and all of the package that it imports."""

import hashlib
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

_ROOT = Path(__file__).parents[2]
# Parsing the files would slow every start. The package's imports are all absolute.
_IMPORT = re.compile(r"\n *(?:from (drawodds[\w.]*) import (\([^)]*|.*)|import (drawodds[\w.]*))")


@cache
def fingerprint(module: str) -> str:
    sources = (f"{name}\0{_source(name)}\0" for name in sorted(modules_behind(module)))
    return hashlib.sha256("".join(sources).encode()).hexdigest()


def modules_behind(module: str) -> set[str]:
    """The module, and those of the package that it imports, directly or not."""
    found: set[str] = set()
    pending = [module]
    while pending:
        name = pending.pop()
        if name not in found:
            found.add(name)
            pending += _imports(name)
    return found


def _imports(module: str) -> Iterator[str]:
    for parent, names, whole in _IMPORT.findall("\n" + (_source(module) or "")):
        if whole:
            yield whole
        for name in re.findall(r"(\w+)(?: as \w+)?", re.sub("#.*", "", names)):
            yield parent if _source(f"{parent}.{name}") is None else f"{parent}.{name}"


@cache
def _source(module: str) -> str | None:
    path = _ROOT.joinpath(*module.split("."))
    for file in (path / "__init__.py", path.with_suffix(".py")):
        # Where letter case is ignored, the class `Graph` must not pass for the module `graph`.
        if module.islower() and file.is_file():
            return file.read_text("utf-8")
    return None
