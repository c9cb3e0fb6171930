"""Builds the site: `python -m drawodds.site FOLDER [--cards FILE]`."""

import argparse
import shutil
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from drawodds.base.errors import DrawoddsError
from drawodds.importers.facts.choice import catalog_of
from drawodds.importers.facts.index import standalone
from drawodds.site.assembly import SERVICE_WORKER, assemble, digest, files_in
from drawodds.site.downloads import BuildError
from drawodds.site.runtime import PACKAGE, write_runtime, write_zip

_TOOLS = {  # each one's names, and its Debian package
    ("node",): "nodejs",
    ("npm",): "npm",
    ("wasm-ld-19", "wasm-ld"): "lld-19",
}


def _linker() -> str:
    """Names every tool that is missing."""
    found = {names: next(filter(None, map(shutil.which, names)), "") for names in _TOOLS}
    if lacking := [names for names in _TOOLS if not found[names]]:
        tools = ", ".join(names[-1] for names in lacking)
        packages = " ".join(_TOOLS[names] for names in lacking)
        raise BuildError(f"the build needs {tools}. On Debian: apt-get install {packages}")
    return found["wasm-ld-19", "wasm-ld"]


def _runtime(cache: Path, scratch: Path) -> Path:
    """It is kept until the Python changes."""
    sources = (path for path in files_in(PACKAGE) if path.suffix in (".py", ".toml", ".mo"))
    kept = cache / f"runtime-{digest(sources, version('numba'))}"
    if not kept.exists():
        write_runtime(_linker(), cache, scratch, scratch / "runtime")
        for old in cache.glob("runtime-*"):
            shutil.rmtree(old)
        (scratch / "runtime").rename(kept)
    return kept


def build(folder: Path, cards: str, cache: Path) -> None:
    if folder.exists() and files_in(folder) and not (folder / SERVICE_WORKER).exists():
        raise BuildError(f"{folder} holds other files than a site, so it is left alone")
    facts = standalone(catalog_of(cards)) if cards else b""
    cache.mkdir(exist_ok=True)
    with TemporaryDirectory(dir=cache.resolve()) as name:
        scratch = Path(name)
        site = shutil.copytree(_runtime(cache, scratch), scratch / "site")
        if facts:
            (scratch / "cards").mkdir()
            (scratch / "cards" / Path(cards).name).write_bytes(facts)
            write_zip(scratch / "cards", site / "cards.zip")
        assemble(site, Path(cards).name)
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(site, folder, dirs_exist_ok=True)


def main() -> None:
    parser = argparse.ArgumentParser("python -m drawodds.site")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--cards", default="", help="a file of card facts to build in")
    parser.add_argument("--cache", type=Path, default=Path(".site_cache"), help="for downloads")
    arguments = parser.parse_args()
    try:
        build(arguments.folder, arguments.cards, arguments.cache)
    except (BuildError, DrawoddsError, OSError) as error:
        sys.exit(f"drawodds: {error}")
    print(f"Built. To try it: python3 -m http.server --directory {arguments.folder}")


if __name__ == "__main__":
    main()
