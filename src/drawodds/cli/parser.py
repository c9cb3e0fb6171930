"""The command line's grammar. Values stay text here: the library reads and checks them."""

import argparse
import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, NoReturn

from drawodds.api import COMMANDS, command
from drawodds.asking.options import OPTIONS, Option
from drawodds.asking.readers import switch, text
from drawodds.base.errors import DrawoddsError, known_language
from drawodds.base.language import ENGLISH, as_flag, marked, tr
from drawodds.base.names import nearest
from drawodds.base.version import VERSION

SHELLS = "bash", "zsh", "fish", "tcsh"
_SEVERAL = "words", "list", "files"

# With those that belong to the command line alone.
_OPTIONS: Mapping[str, Option[object]] = {
    **OPTIONS,
    "all": Option("", switch, marked("print every row, and long fractions too")),
    "json": Option("", switch, marked("print JSON")),
    "csv": Option("", switch, marked("print CSV")),
    "pbn": Option("", switch, marked("print bridge deals in Portable Bridge Notation")),
    "plot": Option("FILE", text, marked("also write a chart, as .png or .svg")),
    "toml": Option("", switch, marked("print a preset's file, to start a game of your own from")),
    "host": Option("HOST", text, marked("the address to listen on (default: 127.0.0.1)")),
    "port": Option(
        "PORT", text, marked("the port to listen on (default: 8642; 0 picks a free one)")
    ),
    "lang": Option(
        "LANGUAGE", text, marked("the language of messages: en (default), or zh for Chinese")
    ),
    "file": Option("FILE", text, marked("default: standard input")),
    "shell": Option("SHELL", text, ", ".join(SHELLS)),
}


class _Grammar(NamedTuple):
    summary: str
    required: Sequence[str] = ()
    options: Sequence[str] = ()
    last: str = ""  # an argument that may be left out


_OTHER_COMMANDS = {
    "chiitoitsu": _Grammar(marked("solve the seven-pairs contest problem"), last="file"),
    "games": _Grammar(
        marked("list the presets, or describe one game"), (), ("cards", "toml", "json"), "game"
    ),
    "serve": _Grammar(marked("start the web page on this machine"), (), ("host", "port")),
    "completion": _Grammar(marked("print a shell's completion script"), ("shell",)),
}


def _grammar(name: str) -> _Grammar:
    if name in _OTHER_COMMANDS:
        return _OTHER_COMMANDS[name]
    takes = command(name)
    outputs = "json", "csv", *(["pbn"] if name == "deal" else ["plot", "all"])
    return _Grammar(COMMANDS[name], takes.required, (*takes.optional, *outputs))


def as_typed(argument: str, value: str) -> str:
    """How messages name an argument."""
    return (
        argument.upper()
        if _OPTIONS[argument].kind in ("bare", *_SEVERAL)
        else as_flag(argument, value)
    )


def _language_help() -> str:
    from drawodds.questions.functions import FUNCTIONS
    from drawodds.questions.steps.read import FORMS, form_of

    over_seats = "any(X), all(X), sum(X), min(X), max(X)"
    parts = {
        tr("functions of a hand, as in me.count(A):"): [each.form for each in FUNCTIONS.values()],
        tr("over seats, values or a generator:"): [over_seats],
        tr("steps, for --then:"): list(map(form_of, FORMS)),
        tr("a game's own terms:"): ["drawodds games GAME"],
    }
    return "\n\n".join("\n  ".join([title, *lines]) for title, lines in parts.items())


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(
            allow_abbrev=False,
            argument_default=argparse.SUPPRESS,
            formatter_class=partial(argparse.RawDescriptionHelpFormatter, width=100),
            **settings,
        )

    def format_help(self) -> str:
        if any(action.dest == "then" for action in self._actions):
            self.epilog = _language_help()
        return super().format_help()

    def error(self, message: str) -> NoReturn:
        hint = ""
        if message.startswith("unrecognized arguments: --"):
            hint = nearest(message.split()[2], (as_flag(name, "") for name in _OPTIONS))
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
    parser = _Parser(prog="drawodds", add_help=False)
    parser.add_argument("--lang", default=ENGLISH)
    return known_language(parser.parse_known_args(arguments)[0].lang)


def parse_command_line(arguments: Sequence[str]) -> dict[str, Any]:
    """The options given. One dash starts no option but -h, so `-hcp` is a question."""
    values = {f" {word}": word for word in arguments if re.match("-[^-]", word) and word != "-h"}
    hidden = [f" {word}" if f" {word}" in values else word for word in arguments]
    options = vars(build_parser(arguments[0] if arguments else None).parse_args(hidden))
    options.pop("lang", None)
    for name, value in options.items():
        if name in _OPTIONS and _OPTIONS[name].kind == "words":
            value = " ".join(value)
        elif name in _OPTIONS and _OPTIONS[name].kind == "files":
            value = _files([values.get(word, word) for word in value])
        options[name] = values.get(value, value) if isinstance(value, str) else value
    return options


def _files(names: list[str]) -> object:
    from pathlib import Path  # most commands never pay for this import

    return list(map(Path, names)) if names[1:] else names[0]


def build_parser(only: str | None = None) -> argparse.ArgumentParser:
    """If `only` is a command, the others are left out, which is quicker."""
    parser = _Parser(
        prog="drawodds",
        description=tr("The odds of card and tile games."),
        epilog=tr('Try: drawodds odds doudizhu "bombs >= 1"'),
    )
    parser.add_argument("--version", action="version", version=f"drawodds {VERSION}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    names = [*COMMANDS, *_OTHER_COMMANDS]
    for name in [only] if only and only in names else names:
        grammar = _grammar(name)
        summary = tr(grammar.summary)
        description = summary[0].upper() + summary[1:] + tr(".")
        _add_arguments(commands.add_parser(name, help=summary, description=description), grammar)
    return parser


def _add_arguments(parser: argparse.ArgumentParser, grammar: _Grammar) -> None:
    for name in filter(None, (*grammar.required, grammar.last)):
        option = _OPTIONS[name]
        count = "?" if name == grammar.last else "+" if option.kind in _SEVERAL else None
        choices = SHELLS if name == "shell" else None
        parser.add_argument(
            name, metavar=option.value, nargs=count, choices=choices, help=tr(option.help)
        )
    for name in (*grammar.options, "lang"):
        option = _OPTIONS[name]
        parser.add_argument(
            as_flag(name, ""),
            action="append" if option.kind == "repeats" else _Once,
            nargs=None if option.value else 0,
            metavar=option.value or None,
            help=tr(option.help),
        )
