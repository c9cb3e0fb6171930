"""The command line's grammar. Values stay text here: the library reads and checks them."""

import argparse
import re
from collections.abc import Sequence
from typing import Any, NoReturn

from drawodds.base.errors import DrawoddsError, known_language
from drawodds.base.language import ENGLISH, marked, tr
from drawodds.base.names import nearest
from drawodds.base.version import VERSION

_GAME = marked("a preset (see 'drawodds games'), a game file, a deck list or -, or name=copies,...")
_REPEATING = ("holds", "range", "seen", "dora", "given", "term", "tag", "wild", "then", "ask")

# name: (the value's name, or None for a switch; help)
_OPTIONS: dict[str, tuple[str | None, str]] = {
    "deal": ("SEAT=N,...", marked("replace the seats; one size may be a range, as 7..12")),
    "holds": ("SEAT=CARDS", marked("place these cards in a seat before the shuffle")),
    "range": ("SEAT=HANDS", marked("the seat holds one of these hands, as QQ+,AKs")),
    "seen": ("CARDS", marked("take these cards out of the deck")),
    "given": ("QUESTION", marked("count only the deals where this is true")),
    "term": ("NAME=TEXT", marked("name a question, or a condition on one card")),
    "tag": ("NAME=CARD,CARD", marked("name a group of cards")),
    "wild": ("CARD,CARD", marked("make these cards wild, in place of the game's own; or none")),
    "then": ("STEP", marked('what happens after the deal, such as "draw(2)" or "mulligan(best)"')),
    "cards": (
        "FILE",
        marked("facts about a list's cards, such as land (default: $DRAWODDS_CARDS)"),
    ),
    "vary": ("CARD=20..28", marked("give an answer for each number of copies of this card")),
    "against": ("CARD", marked("the card that gives way to it (default: other), or nothing")),
    "target": ("CHANCE", marked("say which answers reach this chance, such as 90%%")),
    "exact": (None, marked("give no estimates")),
    "trials": ("N", marked("stop after N deals (default: 1e7)")),
    "precision": ("E", marked("stop when every 95%% interval is within E of its estimate")),
    "threads": ("N", marked("threads, or workers for --cluster local (default: all cores)")),
    "cluster": ("ADDRESS", marked("run on a Dask scheduler; 'local' starts one")),
    "compare": (None, marked("also count exactly, and show both")),
    "ask": ("QUESTION", marked("test this, in place of the usual tests")),
    "count": ("N", marked("how many deals (default: 1)")),
    "goal": (
        "GOAL",
        marked("any (default), standard, seven-pairs, thirteen-orphans, ready, or a question"),
    ),
    "only": ("WHERE", marked('allow only winning hands of such tiles, as in "suit != m"')),
    "dora": ("TILES", marked("in riichi, the dora indicators, which count as seen")),
    "seat-wind": ("WIND", marked("in riichi; east is the dealer (default: south)")),
    "round-wind": ("WIND", marked("in riichi (default: east)")),
    "draws": ("N", marked("show the chance to win by each draw up to N (default: 18)")),
    "detours": (
        "N",
        marked("allow N kept draws that do not shorten the distance (default: up to 2)"),
    ),
    "verify": ("TRIALS", marked("play the strategy out on shuffled walls")),
    "seed": ("N", marked("the same seed gives the same result")),
    "json": (None, marked("print JSON")),
    "csv": (None, marked("print CSV")),
    "pbn": (None, marked("print bridge deals in Portable Bridge Notation")),
    "plot": ("FILE", marked("also write a chart, as .png or .svg")),
    "toml": (None, marked("print a preset's file, to start a game of your own from")),
    "host": ("HOST", marked("the address to listen on (default: 127.0.0.1)")),
    "lang": ("LANGUAGE", marked("the language of messages: en (default), or zh for Chinese")),
    "port": ("PORT", marked("the port to listen on (default: 8642; 0 picks a free one)")),
}
_SITUATION = "deal holds range seen given term tag wild then cards"
_OUTPUT = "seed json csv plot"
_COMMANDS = {
    "odds": (
        marked("the exact chance or distribution"),
        f"{_SITUATION} vary against target exact {_OUTPUT}",
    ),
    "simulate": (
        marked("an estimate from random deals"),
        f"{_SITUATION} vary against target trials precision threads cluster compare {_OUTPUT}",
    ),
    "deal": (marked("sample deals that meet a condition"), f"{_SITUATION} count seed json csv pbn"),
    "play": (
        marked("the best discard, and the draws to win"),
        "goal only seen dora seat-wind round-wind draws detours exact verify "
        f"deal term tag wild then cards {_OUTPUT}",
    ),
    "audit": (
        marked("whether recorded deals look like fair shuffles"),
        f"ask term tag wild cards {_OUTPUT}",
    ),
    "chiitoitsu": (marked("solve the seven-pairs contest problem"), ""),
    "games": (marked("list the presets, or describe one game"), "cards toml json"),
    "serve": (marked("start the web page on this machine"), "host port"),
    "completion": (marked("print a shell's completion script"), ""),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        hint = ""
        if message.startswith("unrecognized arguments: --"):
            hint = nearest(message.split()[2], (f"--{name}" for name in _OPTIONS))
            hint = "" if f"'{message.split()[2]}'" in hint else hint
        elif message.startswith("unrecognized"):
            hint = tr(" Put quotes round a question that has spaces.")
        raise DrawoddsError(
            tr("{message}.{hint} See: {prog} --help", message=message, hint=hint, prog=self.prog)
        )


class _Once(argparse.Action):
    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        values: str | Sequence[Any] | None,
        option_string: str | None = None,
    ) -> None:
        if hasattr(namespace, self.dest):
            parser.error(tr("{option} is given twice", option=option_string))
        setattr(namespace, self.dest, True if self.nargs == 0 else values)


def language_of(arguments: Sequence[str]) -> str:
    """The value of --lang. It is read first, so that the other arguments' errors are in it."""
    if not any(word.startswith("--lang") for word in arguments):
        return ENGLISH
    parser = _Parser(prog="drawodds", add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", default=ENGLISH)
    return known_language(parser.parse_known_args(arguments)[0].lang)


def parse_command_line(arguments: Sequence[str]) -> dict[str, Any]:
    """The options given. One dash starts no option but -h, so `-hcp` is a question."""
    values = {f" {word}": word for word in arguments if re.match("-[^-]", word) and word != "-h"}
    hidden = [f" {word}" if f" {word}" in values else word for word in arguments]
    options = vars(build_parser().parse_args(hidden))
    options.pop("lang", None)
    return {name: values.get(it, it) if isinstance(it, str) else it for name, it in options.items()}


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="drawodds",
        description=tr("The odds of card and tile games."),
        epilog=tr('Try: drawodds odds doudizhu "bombs >= 1"'),
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"drawodds {VERSION}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, (summary, options) in _COMMANDS.items():
        summary = tr(summary)
        command = commands.add_parser(
            name,
            help=summary,
            description=summary[0].upper() + summary[1:] + tr("."),
            allow_abbrev=False,
            argument_default=argparse.SUPPRESS,
        )
        _add_positionals(command, name)
        for option in (*options.split(), "lang"):
            value, meaning = _OPTIONS[option]
            if option in _REPEATING:
                command.add_argument(
                    f"--{option}", action="append", metavar=value, help=tr(meaning)
                )
            else:
                count = None if value else 0
                command.add_argument(
                    f"--{option}", action=_Once, nargs=count, metavar=value, help=tr(meaning)
                )
    return parser


def _add_positionals(command: argparse.ArgumentParser, name: str) -> None:
    if name in ("odds", "simulate", "deal", "play", "audit"):
        command.add_argument("game", metavar="GAME", help=tr(_GAME))
    if name in ("odds", "simulate"):
        command.add_argument("question", metavar="QUESTION", help=tr('such as "count(A) >= 2"'))
    elif name == "play":
        command.add_argument(
            "hand", metavar="HAND", nargs="+", help=tr("such as 123m456p78s11122z")
        )
    elif name == "audit":
        command.add_argument(
            "log", metavar="LOG", help=tr("a file of deals, or - for standard input")
        )
    elif name == "chiitoitsu":
        command.add_argument("file", metavar="FILE", nargs="?", help=tr("default: standard input"))
    elif name == "games":
        command.add_argument("game", metavar="GAME", nargs="?", help=tr(_GAME))
    elif name == "completion":
        command.add_argument("shell", choices=("bash", "zsh", "fish", "tcsh"))
