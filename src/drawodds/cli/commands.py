"""What each command does. Its output is returned whole, so a failure prints none of it."""

import json
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from drawodds import api
from drawodds.api.arguments import read_game, whole
from drawodds.base.errors import DrawoddsError
from drawodds.base.files import read_text
from drawodds.base.language import tr
from drawodds.base.names import listed
from drawodds.cli import streams
from drawodds.cli.parser import build_parser
from drawodds.games.presets import PRESETS, preset_text
from drawodds.importers.facts.choice import catalog_of, default_file
from drawodds.mahjong import contest
from drawodds.results.data import to_data
from drawodds.results.document import Document
from drawodds.results.games import game_data, game_report, presets_report
from drawodds.results.pbn import to_pbn
from drawodds.results.report import report
from drawodds.results.spreadsheet import to_csv
from drawodds.results.text import to_text
from drawodds.results.types import Audit, Choices, Deals, Odds, Play

INTERRUPTED = 130

_Options = dict[str, Any]
_LIBRARY: dict[str, Callable[..., Audit | Odds | Play | Choices | Deals]] = {
    "odds": api.odds,
    "simulate": api.simulate,
    "deal": api.deal,
    "play": api.play,
    "audit": api.audit,
}


def run_command(options: _Options) -> tuple[str, int]:
    """The standard output and the exit status."""
    name = options.pop("command")
    if name in _LIBRARY:
        return _ask(name, options)
    others = {"chiitoitsu": _contest, "games": _games, "serve": _serve, "completion": _completion}
    return others[name](options), 0


def _text(document: Document) -> str:
    return to_text(document, sys.stdout.encoding or "utf-8")


def _warn(notes: Iterable[str]) -> None:
    for note in notes:
        print(f"drawodds: {_text([[note]])}", end="", file=sys.stderr)


def _json(data: object) -> str:
    return json.dumps(data, indent=2, allow_nan=False) + "\n"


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
    plot = options.pop("plot", None)
    if plot is not None:
        from drawodds.results.plot import check_plot_path, save_plot

        check_plot_path(Path(plot))
    if "hand" in options:
        options["hand"] = " ".join(options["hand"])
    if "pbn" in forms:
        options["game"] = read_game(options["game"], options.pop("cards", None))
    result = _LIBRARY[name](**options)
    cut_short = isinstance(result, Odds) and not result.finished
    status = INTERRUPTED if cut_short else 0
    if plot is not None and not cut_short and not isinstance(result, Deals):
        _warn(save_plot(result, Path(plot)))
    if "pbn" in forms and isinstance(result, Deals):
        boards = to_pbn(result, options["game"])
        _warn(result.setup.notes)
        return boards, status
    if "csv" in forms:
        _warn(result.setup.notes)
        _warn([tr("Seed: {seed}", seed=result.seed)] if isinstance(result, Deals) else [])
        return streams.for_spreadsheet(to_csv(result)), status
    return _json(to_data(result)) if "json" in forms else _text(report(result)), status


def _contest(options: _Options) -> str:
    return contest.solve(read_text(options.get("file", "-")))


def _games(options: _Options) -> str:
    if "cards" in options and "game" not in options:
        raise DrawoddsError(tr("--cards goes with a deck list: drawodds games DECK --cards FILE"))
    game = read_game(options["game"], options.get("cards")) if "game" in options else None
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
    port = whole(options["port"], "--port", 0, 65535) if "port" in options else None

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
