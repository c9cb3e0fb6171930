"""The cache of compiled kernels follows the code, and nothing in it can stop a run."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import grimp
import numba
import pytest
from numba.core.caching import IndexDataCacheFile

import drawodds
from drawodds.kernels import private as kernel_cache
from drawodds.kernels.fingerprint import modules_behind
from drawodds.kernels.jit import kernel

ADDED = 1


def add(number):
    return number + ADDED


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    return tmp_path


def fresh_run():
    """What a new process would compute, and whether it would find the kernel in the cache."""
    compiled = kernel(add)
    return compiled(10), bool(compiled.stats.cache_hits)


def flip_the_middle(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


@pytest.mark.parametrize(
    ("files", "damage"),
    [
        ("*.nbi", lambda _: b""),
        ("*.nbi", lambda data: data[:-20]),
        ("*.nbc", lambda _: b"rubbish"),
        ("*.nbc", flip_the_middle),
    ],
)
def test_a_damaged_cache_is_rebuilt(cache, files, damage):
    fresh_run()
    (file,) = cache.rglob(files)
    file.write_bytes(damage(file.read_bytes()))
    assert [fresh_run(), fresh_run()] == [(11, False), (11, True)]


@pytest.mark.usefixtures("cache")
def test_a_failed_write_costs_nothing_and_revives_no_older_code(monkeypatch):
    def fail(*_):
        raise OSError("No space left on device")

    assert fresh_run() == (11, False)
    monkeypatch.setitem(globals(), "ADDED", 2)
    monkeypatch.setattr(kernel_cache, "fingerprint", lambda _: "edited")
    monkeypatch.setattr(IndexDataCacheFile, "_save_data", fail)
    assert [fresh_run(), fresh_run()] == [(12, False), (12, False)]


@pytest.fixture
def package(tmp_path):
    copy = tmp_path / "drawodds"
    return shutil.copytree(Path(drawodds.__file__).parent, copy, ignore=lambda *_: ["__pycache__"])


def printed(package, code):
    environment = os.environ | {"PYTHONPATH": str(package.parent)}
    return subprocess.check_output([sys.executable, "-c", code], env=environment).split()


def test_only_an_edit_to_what_a_kernel_imports_compiles_it_again(package):
    (package / "far.py").write_text("VALUE = 1\n")
    (package / "near.py").write_text("from drawodds.far import VALUE\n")
    (package / "own.py").write_text(
        "from drawodds import near\nfrom drawodds.kernels.jit import kernel\n"
        "@kernel\ndef value():\n    return near.VALUE\n"
    )

    def run():
        code = "from drawodds.own import value; print(value(), len(value.stats.cache_hits))"
        return printed(package, code)

    assert run() == [b"1", b"0"]
    with (package / "results/text.py").open("a") as unrelated:
        unrelated.write("# edited\n")
    assert run() == [b"1", b"1"]
    (package / "far.py").write_text("VALUE = 22\n")
    assert run() == [b"22", b"0"]


ROUTINE = """
from typing import NamedTuple
from drawodds.far import VALUE

class Scaling(NamedTuple):
    factor: int

    def run(self, out):
        out[0] = self.factor * VALUE
"""
CALLER = """
from drawodds.kernels.jit import kernel, run_method

@kernel
def fill(code, out):
    run_method(code[1], out)
"""
FILLING = """
import numpy as np
from drawodds.caller import fill
from drawodds.routine import Scaling

for routine in None, Scaling(3):
    out = np.zeros(1, np.int64)
    fill((0, routine), out)
    print(out[0])
print(len(fill.stats.cache_hits))
"""


def test_an_edit_behind_a_routine_compiles_again_only_what_ran_it(package):
    for name, source in {"far": "VALUE = 1", "routine": ROUTINE, "caller": CALLER}.items():
        (package / f"{name}.py").write_text(source)
    assert printed(package, FILLING) == [b"0", b"3", b"0"]
    assert printed(package, FILLING) == [b"0", b"3", b"2"]
    (package / "far.py").write_text("VALUE = 22")
    assert printed(package, FILLING) == [b"0", b"66", b"1"]


def test_the_imports_are_those_that_a_real_parser_finds():
    graph = grimp.build_graph("drawodds", cache_dir=None)
    for module in graph.modules:
        assert modules_behind(module) == {module, *graph.find_upstream_modules(module)}
