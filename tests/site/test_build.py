"""What the site's build refuses, and its Python end. None of this needs the site's tools."""

import json

import numba
import numpy as np
import pytest

from drawodds import odds, play
from drawodds.columns.code import TALLY
from drawodds.exact import count
from drawodds.importers.facts.choice import catalog_of
from drawodds.importers.facts.index import standalone
from drawodds.kernels import prebuilt, wasm
from drawodds.site import browser, downloads
from drawodds.site.__main__ import build
from drawodds.site.compiling import missing
from drawodds.strategy.mahjong import one_search
from tests.helpers.files import ROOT


def test_every_missing_tool_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(
        downloads.BuildError, match=r"node, npm, wasm-ld.*install nodejs npm lld-19"
    ):
        build(tmp_path / "site", "", tmp_path / "cache")


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(downloads.BuildError, match="left alone"):
        build(tmp_path, "", tmp_path / "cache")
    assert (tmp_path / "thesis.txt").exists()


def test_a_download_must_have_its_hash(tmp_path):
    (tmp_path / f"pyodide-{downloads.PYODIDE.version}.tgz").write_text("something else")
    with pytest.raises(downloads.BuildError, match="pinned hash"):
        downloads.unpack(downloads.PYODIDE, tmp_path, tmp_path / "unpacked")
    assert not list(tmp_path.iterdir())


def test_a_missing_kernel_or_width_is_found():
    widths = [f"((int{bits}[2C], int64), bool)" for bits in (8, 16, 32, 64)]
    assert not list(missing({"columns": widths, "table": ["(int64[2C], int64[2C])"]}))
    assert list(missing({"a": [], "b": widths[1:]})) == ["a", "b for int8[2C]"]


def test_an_array_of_another_type_has_another_signature():
    table = np.zeros((4, 4), np.int64)
    values = table, table.astype(np.int32), table[0], table[:, 1], np.zeros(2, TALLY), 1, True, 0.5
    names = list(map(prebuilt.type_of, values))
    assert len(set(names)) == len(values)
    assert prebuilt.type_of(values) == wasm.type_name(numba.typeof(values))


def test_a_standalone_index_answers_as_its_file_does(tmp_path):
    facts, index = ROOT / "examples/burn-facts.csv", tmp_path / "index"
    index.write_bytes(standalone(catalog_of(str(facts))))
    first, second = (
        odds(ROOT / "examples/burn.txt", "count(land)", cards=file) for file in (facts, index)
    )
    assert first.answers == second.answers


def out_of_memory(*_):
    raise MemoryError


def test_without_memory_a_count_is_simulated(monkeypatch):
    monkeypatch.setattr(count, "_count", out_of_memory)
    assert odds("poker", "flush").method == "simulation"


def test_without_memory_a_search_takes_fewer_detours(monkeypatch):
    valued = one_search._valued
    monkeypatch.setattr(
        one_search,
        "_valued",
        lambda s, *rest: (out_of_memory if s.detours == 2 else valued)(s, *rest),
    )
    assert play("mahjong", "222567m34p33667s1z").detours == 1


def test_without_memory_the_rest_is_refused(monkeypatch):
    monkeypatch.setattr(browser, "run_job", out_of_memory)
    monkeypatch.setattr(browser.progress, "listeners", [])
    reply = json.loads(browser.answer("/api/odds", "lang=en", '{"game": "poker"}', (), bool))
    assert "more memory than a page may use" in reply["data"]["error"]
