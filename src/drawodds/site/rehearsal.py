"""Runs in Pyodide during the build: tries the samples, and compiles the modules that they load."""

import marshal
import re
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

_UNCHECKED = MAGIC_NUMBER + bytes(12)
# Large parts of the standard library that a page has no use for.
_NEEDLESS = re.compile(
    r"_pyrepl|_pydecimal|_pydatetime|_pyio|doctest|email/|encodings/(cp|iso|mac|koi)|ftplib|http/|"
    r"imaplib|mailbox|multiprocessing/|pdb|pickletools|pydoc|smtplib|unittest/|wsgiref/|xmlrpc/"
)


def _bytecode(source: bytes, name: str) -> bytes:
    return _UNCHECKED + marshal.dumps(compile(source, name, "exec", dont_inherit=True, optimize=2))


def rehearse(staging: Path) -> None:
    """Compiling at each visit would take longer than the rest of the start."""
    parts = [folder for folder in staging.iterdir() if folder.is_dir()]
    sys.dont_write_bytecode = True
    sys.path += map(str, parts)
    for name in ("encodings.cp437", "pyodide.ffi", "drawodds.site.browser"):  # as the worker does
        import_module(name)
    from drawodds.site.samples import SAMPLES
    from drawodds.web.jobs import run_job

    for job in SAMPLES:
        status, body = run_job(job)
        if status != 200:
            raise RuntimeError(f"the sample {job.arguments} was refused: {body['error']}")
    loaded = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    for part in parts:
        for path in list(part.rglob("*.py")):
            if str(path) in loaded or part.name == "drawodds":
                name = path.relative_to(part).as_posix()
                path.with_suffix(".pyc").write_bytes(_bytecode(path.read_bytes(), name))
                path.unlink()
    standard = next(path for path in sys.path if path.endswith(".zip"))
    with ZipFile(standard) as old, ZipFile(staging / "stdlib.zip", "w", ZIP_DEFLATED) as new:
        for entry in old.infolist():
            data = old.read(entry)
            if f"{standard}/{entry.filename}" in loaded:
                data = _bytecode(data, entry.filename)
                entry.filename += "c"
            elif _NEEDLESS.match(entry.filename):
                continue
            new.writestr(entry, data, compresslevel=9)


if __name__ == "__main__":
    rehearse(Path("/staging"))
