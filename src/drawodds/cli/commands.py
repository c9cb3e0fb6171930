"""What each command does. Its output is returned whole, so a failure prints none of it."""

import sys
from collections.abc import Iterable, Sequence
from typing import Any

from drawodds.api import COMMANDS, command
from drawodds.asking.readers import card_facts, optional, whole
from drawodds.asking.situating import read_game
from drawodds.base.errors import DrawoddsError
from drawodds.base.files import read_text
from drawodds.base.language import speaking, tr
from drawodds.base.names import listed
from drawodds.base.text import printable
from drawodds.cli import INTERRUPTED, streams
from drawodds.cli.parser import as_typed, build_parser, language_of, parse_command_line
from drawodds.cli.progress import showing_progress
from drawodds.games.model import Game
from drawodds.games.presets import PRESETS, preset_text
from drawodds.importers.facts.choice import catalog_of, default_file
from drawodds.results.data import to_data
from drawodds.results.document import Document
from drawodds.results.text import to_text
from drawodds.results.views import report

_BAD_INPUT = 2

_Options = dict[str, Any]


def run(arguments: Sequence[str]) -> int:
    """Run one command line, and return its exit status."""
    try:
        with speaking(language_of(arguments), as_typed), showing_progress():
            output, status = _run_command(parse_command_line(arguments))
    except DrawoddsError as error:
        message = "\n".join(map(printable, str(error).split("\n")))
        print(f"drawodds: {message}", file=sys.stderr)
        return _BAD_INPUT
    sys.stdout.write(output)
    return status


def _run_command(options: _Options) -> tuple[str, int]:
    """The standard output and the exit status."""
    name = options.pop("command")
    if name in COMMANDS:
        return _ask(name, options)
    others = {"chiitoitsu": _contest, "games": _games, "serve": _serve, "completion": _completion}
    return others[name](options), 0


def _text(document: Document) -> str:
    return to_text(document, sys.stdout.encoding or "utf-8")


def _warn(notes: Iterable[str]) -> None:
    for note in notes:
        print(f"drawodds: {printable(note)}", file=sys.stderr)


def _json(data: object) -> str:
    import json

    return json.dumps(data, indent=2, allow_nan=False) + "\n"


def _game(options: _Options) -> Game:
    return read_game(options["game"], optional(card_facts)(options.pop("cards", None), "cards"))


def _ask(name: str, options: _Options) -> tuple[str, int]:
    forms = [form for form in ("json", "csv", "pbn") if options.pop(form, None)]
    if len(forms) > 1:
        raise DrawoddsError(
            tr(
                "--{first} and --{second} both print the answer. Choose one.",
                first=forms[0],
                second=forms[1],
            )
        )
    plot, full = options.pop("plot", None), options.pop("all", False)
    if plot is not None:
        from drawodds.results.plot import check_plot_path, save_plot

        check_plot_path(plot)
    if "pbn" in forms:
        options["game"] = _game(options)
    result = command(name).function(**options)
    status = 0 if getattr(result, "finished", True) else INTERRUPTED
    if plot is not None and status == 0:
        _warn(save_plot(result, plot))
    if "pbn" in forms:
        from drawodds.results.pbn import to_pbn

        boards = to_pbn(result, options["game"])
        _warn(result.setup.notes)
        return boards, status
    if "csv" in forms:
        from drawodds.results.spreadsheet import to_csv

        _warn(result.setup.notes)
        _warn([tr("Seed: {seed}", seed=result.seed)] if name == "deal" else [])
        return streams.for_spreadsheet(to_csv(result)), status
    return _json(to_data(result)) if "json" in forms else _text(report(result, full=full)), status


def _contest(options: _Options) -> str:
    from drawodds.mahjong.contest import solve

    return solve(read_text(options.get("file", "-")))


def _games(options: _Options) -> str:
    from drawodds.results.games import game_data, game_report, presets_report

    if "cards" in options and "game" not in options:
        raise DrawoddsError(tr("--cards goes with a deck list: drawodds games DECK --cards FILE"))
    game = _game(options) if "game" in options else None
    if "toml" in options:
        if game is None or not game.preset or "json" in options:
            raise DrawoddsError(
                tr("--toml goes with a preset's name alone: {presets}", presets=listed(PRESETS))
            )
        return preset_text(game.name)
    if game:
        return _json(game_data(game)) if "json" in options else _text(game_report(game))
    presets = [read_game(name) for name in PRESETS]
    if "json" in options:
        return _json({"games": list(map(game_data, presets))})
    return _text(presets_report(presets))


def _serve(options: _Options) -> str:
    port = whole(0, 65535)(options["port"], "port") if "port" in options else None

    from drawodds.web.server import serve

    if default_file():
        try:
            catalog_of(default_file())  # so that no request waits for the index
        except DrawoddsError as error:
            _warn([tr("DRAWODDS_CARDS is not used: {cause}", cause=error.cause)])
    serve(options.get("host", "127.0.0.1"), port)
    return ""


def _completion(options: _Options) -> str:
    import shtab

    return str(shtab.complete(build_parser(), options["shell"])) + "\n"
