"""Every command and Python example in the README and the manual gives the output shown.

In a `console` block a command starts with `$`, and `...` in its output stands for anything.
"""

import doctest
import inspect
import re
import shlex
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import distributed
import pytest

import drawodds
from tests.helpers import reference

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


EXAMPLES = [
    pytest.param(*example.split("\n", 1), id=f"{page.name}: {example.splitlines()[0][:60]}")
    for page in PAGES
    for block in blocks(page, "console")
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]
]


@pytest.fixture(autouse=True)
def in_a_copy_of_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("line", "shown"), EXAMPLES)
def test_commands(command, line, shown):
    program, *arguments = shlex.split(line)
    if program == "make":
        # Run the recipe with this environment, which is already set up.
        options = [
            "--no-print-directory",
            "--assume-old=.venv/.product",
            f"BIN={Path(sys.executable).parent}",
        ]
        printed = subprocess.check_output(["make", *options, *arguments], cwd=ROOT, text=True)
    else:
        assert program == "drawodds"
        printed = "".join(command(*arguments)[1:])
    assert doctest.OutputChecker().check_output(shown.strip(), printed.strip(), doctest.ELLIPSIS), (
        printed
    )


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda p: p.name
)
def test_python(page):
    examples = doctest.DocTestParser().get_doctest(
        "".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


def program_of(examples):
    return "".join(example.source for example in doctest.DocTestParser().get_examples(examples))


# A user's settings, and not the project's. A page may use one name for several results.
USERS_MYPY = """
[mypy]
strict = True
allow_redefinition = True
local_partial_types = True
pretty = True

[mypy-pandas.*,numba.*,llvmlite.*,distributed.*]
follow_imports = skip
ignore_missing_imports = True
"""

# Under `strict`, an ignore that is not needed is an error, so each of these slips must be caught.
CAUGHT_BY_MYPY = """
from typing import assert_type
import drawodds

result = drawodds.play("mahjong", "222567m34p33667s1z")
assert_type(result, drawodds.Play)
assert_type(drawodds.play("poker", "AhKh", then="draw(1)"), drawodds.Choices)
result.discards[0].tile  # type: ignore[union-attr]
result.distance + 1  # type: ignore[operator]
drawodds.odds("poker", "flush").probability.upper()  # type: ignore[union-attr]
drawodds.play("mahjong", "1m", draw=3)  # type: ignore[call-overload]
drawodds.odd  # type: ignore[attr-defined]
"""


def test_the_python_passes_a_users_type_checker():
    programs = {"slips": CAUGHT_BY_MYPY}
    for page in PAGES:
        name = re.sub(r"\W", "_", page.relative_to(ROOT).as_posix())
        programs[name] = program_of("".join(blocks(page, "pycon")))
        programs[f"{name}_scripts"] = "".join(blocks(page, "python"))
    imports = f"from drawodds import {', '.join(drawodds.__all__)}\n"
    for place, name in enumerate(drawodds.__all__):
        examples = program_of(inspect.getdoc(getattr(drawodds, name)))
        programs[f"docstring_{place}_{name}"] = examples and imports + examples
    files = {f"{name}.py": program for name, program in programs.items() if program}
    assert {"docs_python_md.py"} < files.keys()
    for name, text in {**files, "mypy.ini": USERS_MYPY}.items():
        Path(name).write_text(text, "utf-8")
    line = [sys.executable, "-m", "mypy", "--cache-dir", ROOT / ".mypy_cache" / "manual", *files]
    checked = subprocess.run(line, capture_output=True, encoding="utf-8", check=False)
    assert checked.returncode == 0, checked.stdout + checked.stderr


def test_the_python_reference_is_current():
    assert reference.PATH.read_text("utf-8") == reference.page(), "run make reference"


def shell_lines(page):
    lines = "".join(blocks(ROOT / page, "sh")).splitlines()
    return [shlex.split(line, comments=True) for line in lines]


@contextmanager
def running(program, *arguments):
    line = [Path(sys.executable).with_name(program), *arguments]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def on_a_free_port(lines, shown):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    return [[word.replace(shown, port) for word in line] for line in lines]


def test_the_commands_that_start_the_page():
    for line in on_a_free_port(
        [*shell_lines("README.md")[2:], *shell_lines("docs/web.md")], "9000"
    ):
        with running(*line) as server:
            assert server.stdout.readline().startswith("drawodds is at http://127.0.0.1:")


def test_the_commands_that_start_a_cluster(command):
    scheduler, worker, simulation = on_a_free_port(shell_lines("docs/simulation.md"), "8786")
    quiet = "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
    with running(*scheduler, *quiet), running(*worker, *quiet):
        with distributed.Client(simulation[-1], timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
        assert "1,000,000,000 deals" in command(*simulation[1:])[1]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.stat().st_size, name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], name
