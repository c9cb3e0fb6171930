"""Pyodide, and the Python for it to run, in parts that load when they are needed."""

import os
import shutil
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from drawodds.kernels import wasm
from drawodds.site import downloads, licences
from drawodds.site.assembly import files_in
from drawodds.site.downloads import run

PACKAGE = Path(__file__).parents[1]
_OF_PYODIDE = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"
_UNUSED = shutil.ignore_patterns(
    *("__pycache__", "static", "cli"),
    *("tests", "*_tests.*", "f2py", "include", "_examples", "*.pyi", "*.pxd", "*.a"),
)
_IN_NODE = """
const [, pyodide, staging, script] = process.argv;
const python = await (await import(pyodide)).loadPyodide();
python.mountNodeFS("/staging", staging);
try {
  python.runPython((await import("node:fs")).readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
"""


def write_runtime(linker: str, cache: Path, scratch: Path, folder: Path) -> None:
    """Into `folder`: pyodide/, a zip for each part, and licences.txt."""
    pins = downloads.PYODIDE, downloads.SPDX, *downloads.WHEELS
    got = {pin.name: downloads.unpack(pin, cache, scratch / pin.name) for pin in pins}
    staging = scratch / "staging"
    homes = {"drawodds": PACKAGE.parent, **{pin.name: got[pin.name] for pin in downloads.WHEELS}}
    for name, home in homes.items():
        shutil.copytree(home / name, staging / name / name, ignore=_UNUSED)
    for module, source in wasm.stand_ins():
        staging.joinpath("drawodds", *module.split(".")).with_suffix(".py").write_text(source)

    print("Compiling the kernels to WebAssembly. This takes a few minutes.", flush=True)
    env = {**os.environ, **wasm.UNTUNED, "NUMBA_CACHE_DIR": str(scratch / "numba")}
    compiling = sys.executable, "-m", "drawodds.site.compiling"
    run("compiling the kernels", *compiling, linker, staging / "numpy", env=env)
    print("Trying them in Pyodide.", flush=True)
    node = "node", "--input-type=module", "--eval", _IN_NODE
    loader, script = got["pyodide"] / "pyodide.mjs", Path(__file__).with_name("rehearsal.py")
    run("the trial in Pyodide", *node, loader.as_uri(), staging, script)

    (folder / "pyodide").mkdir(parents=True)
    for name in _OF_PYODIDE:
        shutil.copy(got["pyodide"] / name, folder / "pyodide")
    shutil.copy(staging / "stdlib.zip", folder / "pyodide" / "python_stdlib.zip")
    for name in homes:
        write_zip(staging / name, folder / f"{name}.zip")
    (folder / "licences.txt").write_text(licences.notice(got), "utf-8")


def write_zip(folder: Path, archive: Path) -> None:
    """With no dates, so that the same files keep the same address."""
    with ZipFile(archive, "w") as zipped:
        for path in files_in(folder):
            entry = ZipInfo(path.relative_to(folder).as_posix())
            zipped.writestr(entry, path.read_bytes(), ZIP_DEFLATED, 9)
