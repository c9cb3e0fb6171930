"""Compiles the kernels that the samples call: `compiling LINKER FOLDER`, in a fresh process."""

import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from drawodds.kernels import wasm
from drawodds.site.samples import SAMPLES
from drawodds.web.jobs import run_job

_WIDTHS = "int8", "int16", "int32", "int64"


def missing(signatures: Mapping[str, list[str]]) -> Iterator[str]:
    """A kernel whose first array is columns of one width needs them of each."""
    for name, compiled in signatures.items():
        firsts = {signature.lstrip("(").partition(",")[0] for signature in compiled}
        columns = {f"{width}[2C]" for width in _WIDTHS}
        if not compiled:
            yield name
        elif firsts & (columns - {"int64[2C]"}):
            yield from (f"{name} for {kind}" for kind in sorted(columns - firsts))


def _signatures(kernel: Any) -> list[str]:
    return list(map(wasm.type_name, kernel.signatures))


def run_samples() -> dict[str, Any]:
    """Returns the kernels, by name. It exits unless the samples have called them all."""
    for job in SAMPLES:
        status, body = run_job(job)
        if status != 200:
            sys.exit(f"the sample {job.arguments} was refused: {body['error']}")
    kernels = wasm.all_kernels()
    if lacking := list(missing({name: _signatures(each) for name, each in kernels.items()})):
        sys.exit(f"no sample calls {', '.join(lacking)}")
    return kernels


def main(linker: str, folder: str) -> None:
    wasm.write_library(run_samples(), linker, Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
