"""The command as a process: its streams, signals and start-up."""

import json
import os
import signal
import subprocess
import sys

import pytest

import drawodds

COMMAND = [sys.executable, "-m", "drawodds"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal and signals")


def run(*arguments, stdin=b"", **environment):
    line = [*COMMAND, *arguments]
    return subprocess.run(line, input=stdin, capture_output=True, env=os.environ | environment)


def run_python(code, **environment):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, env=os.environ | environment
    )


def test_an_exact_answer_imports_nothing_heavy():
    done = run_python(
        "import sys; from drawodds.cli.commands import run;"
        "run(['odds', 'doudizhu', 'bombs >= 1']);"
        "print({'numba', 'numpy', 'matplotlib', 'distributed', 'starlette'} & set(sys.modules))"
    )
    assert "30.3686%" in done.stdout
    assert done.stdout.endswith("set()\n")


def test_a_deck_list_on_standard_input():
    done = run(
        "odds",
        "-",
        "count(闪电) == 1",
        "--deal",
        "me=1",
        "--json",
        stdin="1 闪电\n3 B".encode("gbk"),
    )
    assert json.loads(done.stdout)["answers"][0]["fraction"] == "1/4"


def test_an_ascii_terminal_gets_plain_bars_and_no_colour():
    done = run("odds", "闪电=4,b=9", "count(闪电)", PYTHONIOENCODING="ascii", NO_COLOR="1")
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"####" in done.stdout
    assert b"\x1b" not in done.stdout


@posix_only
def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "games"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def run_in_shell(script, *arguments, **environment):
    line = ["sh", "-c", script, "sh", *COMMAND, *arguments]
    return subprocess.run(line, capture_output=True, text=True, env=os.environ | environment)


@posix_only
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_write_that_is_cut_short_fails(unbuffered, tmp_path):
    script = f'ulimit -f 1; "$@" > "{tmp_path}/out"'
    done = run_in_shell(script, "games", "--json", PYTHONUNBUFFERED=unbuffered)
    assert done.returncode == 1
    assert "File too large" in done.stderr


@posix_only
@pytest.mark.parametrize(
    ("redirection", "game", "status", "errors"),
    [
        ("<&-", "-", 2, "drawodds: cannot read standard input: it is closed\n"),
        ("<&-", "poker", 0, ""),
        (">&-", "poker", 1, "drawodds: standard output is closed\n"),
        ("2>&-", "poker", 0, ""),
        ("2>&-", "pokr", 2, ""),
        ("2</dev/null", "pokr", 2, ""),
        ("2</dev/null", "1=4,2=4,skip=4", 0, ""),  # it has a note to print
        ("<&- >&- 2>&-", "poker", 1, ""),
    ],
)
def test_closed_streams(redirection, game, status, errors):
    done = run_in_shell(f'"$@" {redirection}', "odds", game, "count()", "--csv")
    assert (done.returncode, done.stderr) == (status, errors)
    assert done.stdout[:5] == ("" if status else "size,")


@pytest.mark.parametrize(
    ("seat", "encoding", "written"),
    [("地主", "cp1252", "utf-8-sig"), ("地主", "gbk", "gbk"), ("é", "cp1252", "cp1252")],
)
def test_csv_loses_no_character(seat, encoding, written):
    line = "odds", "a=1,b=1", "count(a) == 1", "--deal", f"{seat}=1", "--csv"
    expected = f"size,seat,value,method,probability,numerator,denominator{os.linesep},{seat},,exact"
    assert run(*line, PYTHONIOENCODING=encoding).stdout.startswith(expected.encode(written))


@posix_only
def test_a_terminal_shows_progress_and_ctrl_c_prints_the_estimate_so_far():
    import pty
    import termios

    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    line = [*COMMAND, "simulate", "doudizhu", "bombs >= 1", "--trials", "1e13", "--json"]
    with subprocess.Popen(
        line,
        stdout=subprocess.PIPE,
        stderr=terminal,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        shown = b""
        while b"M deals/s" not in shown:
            shown += os.read(screen, 1000)
        process.send_signal(signal.SIGINT)
        result = json.load(process.stdout)
    os.close(screen)
    assert b"<" in shown  # the time left
    assert (process.returncode, result["finished"]) == (130, False)
    assert result["answers"][0]["probability"] == pytest.approx(0.3037, abs=0.005)


def test_the_first_run_says_that_it_is_compiling_and_a_pipe_gets_no_bar(tmp_path):
    line = "simulate", "poker", "flush", "--trials", "1e8"
    first, second = (run(*line, NUMBA_CACHE_DIR=str(tmp_path)) for _ in range(2))
    assert b"compiling" in first.stderr
    assert (second.returncode, second.stderr) == (0, b"")
    other = run(*line[:3], "--then", "draw(1)", "--trials", "1000", NUMBA_CACHE_DIR=str(tmp_path))
    assert b"other work may compile more" in first.stderr
    assert other.stderr == first.stderr


def test_simulation_works_where_no_cache_is_writable():
    done = run_python(
        "from numba.core import caching\n"
        "def refuse(_): raise PermissionError\n"
        "caching._CacheLocator.ensure_cache_path = refuse\n"
        "from drawodds import simulate; from drawodds.simulation.kernel import run_deals\n"
        "print(simulate('poker', 'flush', trials=9).dealt, run_deals.stats.cache_path)"
    )
    assert done.stdout == "9 None\n", done.stderr


@pytest.mark.parametrize(
    ("module", "arguments", "extra"),
    [
        ("matplotlib", ["odds", "poker", "flush", "--plot", "a.png"], "plot"),
        ("distributed", ["simulate", "poker", "flush", "--cluster", "local"], "cluster"),
        ("uvicorn", ["serve"], "web"),
    ],
)
def test_a_missing_extra_names_its_install_command(module, arguments, extra):
    done = run_python(
        f"import sys; sys.modules[{module!r}] = None; sys.argv[1:] = {arguments!r}\n"
        "from drawodds.cli import main; main()"
    )
    assert done.returncode == 2
    assert f'pip install ".[{extra}]"' in done.stderr


def test_the_version():
    assert run("--version").stdout.decode().split() == ["drawodds", drawodds.__version__]


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish", "tcsh"])
def test_completion_knows_the_commands_and_options(command, shell):
    status, script, _ = command("completion", shell)
    assert status == 0
    assert "simulate" in script
    assert "detours" in script


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["odds", "poker", "flush", "--deal", "a=1", "--deal", "a=2"], "--deal is given twice"),
        (["odds", "poker", "flush", "--json", "--json"], "--json is given twice"),
        (["simulate", "poker", "flush", "--tri", "5"], "Did you mean '--trials'"),
        (["simulate", "poker", "flush", "--trials", "1.5"], "whole number"),
        (["simulate", "poker", "flush", "--precision", "nan"], "above zero"),
        (["odds", "poker", "flush", "--json", "--csv"], "Choose one"),
        (["odds", "poker", "count(A)", ">=", "1"], "quotes"),
        (["odds", "missing.txt", "1"], "cannot read 'missing.txt'"),
        (["odds", "pokr", "1"], "Did you mean 'poker'"),
        (["odds", "poker", "flush", "--holds", "AhKh"], "SEAT=CARDS"),
        (["odds", "poker", "flush", "--holds", "mee=Ah"], "Did you mean 'me'"),
        (["odds", "poker", "flush", "--plot", "chart.gif"], ".png or .svg"),
        (["play", "poker", "AhKh"], "--goal"),
        ([], "COMMAND"),
    ],
)
def test_refusals(refusal, arguments, message):
    assert message in refusal(*arguments)


def test_repeated_options_add_up(command):
    options = ["--seen", "3", "--seen", "4", "--given", "count(A) >= 1", "--given", "count(K) >= 1"]
    _, output, _ = command("odds", "doudizhu", "bombs", *options, "--deal", "me=9", "--json")
    same = drawodds.odds(
        "doudizhu", "bombs", seen="34", given="count(A) and count(K)", deal={"me": 9}
    )
    assert json.loads(output)["answers"][0]["mean_fraction"] == str(same.answers[0].mean_fraction)


def test_a_question_may_start_with_a_minus(command):
    result = json.loads(command("odds", "bridge", "-hcp", "--json")[1])
    assert (result["question"], result["answers"][0]["mean"]) == ("-hcp", -10)


@pytest.mark.parametrize(
    "swallow",
    [
        "type('Finalised', (), {'__del__': lambda _: interrupt()})()",
        "exec('try: interrupt()\\nexcept BaseException: raise ImportError')",
    ],
)
def test_ctrl_c_is_neither_lost_nor_turned_into_another_error(swallow):
    done = run_python(
        "import signal, drawodds.cli.commands as commands\n"
        "interrupt = lambda: signal.raise_signal(signal.SIGINT)\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"commands.run = lambda _: {swallow} and 0\n"
        "from drawodds.cli import main; main()"
    )
    assert (done.returncode, done.stderr) == (130, "drawodds: interrupted\n")


def test_the_help_lists_the_functions_and_steps():
    text = run("odds", "--help").stdout.decode()
    assert "sets(N" in text
    assert "given(Q)" in text
