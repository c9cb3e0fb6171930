"""What each route computes. A request can name neither a file nor a cluster."""

import inspect
import os
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from drawodds import api
from drawodds.api import arguments as read
from drawodds.base.errors import DrawoddsError, blamed, blaming
from drawodds.base.language import tr
from drawodds.base.names import listed, nearest
from drawodds.base.text import quote
from drawodds.importers.loader import game_from_text
from drawodds.results.data import Json, to_data
from drawodds.results.types import Result
from drawodds.web.page_data import describe_game, list_cards

_LIGHT_TRIALS = 20_000_000


# The routes under /page serve the page alone, and may change with it.
ROUTES: Mapping[str, Callable[..., Result | Json]] = {
    "/api/odds": api.odds,
    "/api/simulate": api.simulate,
    "/api/play": api.play,
    "/api/audit": api.audit,
    "/page/game": describe_game,
    "/page/cards": list_cards,
}


def looks_heavy(path: str, arguments: Mapping[str, Any]) -> bool:
    """Whether the request is sure to be long. Others are found out by running them."""
    if path == "/api/play":
        return any(arguments.get(name) for name in ("verify", "detours"))
    try:
        trials = read.whole(arguments.get("trials") or 1, "trials", 1)
    except DrawoddsError:
        return False
    return trials > _LIGHT_TRIALS or bool(arguments.get("precision"))


def run_job(path: str, arguments: Mapping[str, Any]) -> tuple[int, Json]:
    """The response's status and body."""
    try:
        result = ROUTES[path](**_checked(ROUTES[path], arguments))
    except DrawoddsError as error:
        return 400, _refusal(error, arguments)
    return 200, to_data(result) if isinstance(result, Result) else result


def _refusal(error: DrawoddsError, arguments: Mapping[str, Any]) -> Json:
    body: Json = {"error": str(error)}
    if error.text is not None:
        body |= {"cause": error.cause, "text": error.text, "position": error.position}
    if argument := blamed(error) or next(_suspects(error, arguments), None):
        body["argument"] = argument
    return body


def _suspects(error: DrawoddsError, arguments: Mapping[str, Any]) -> Iterator[str]:
    """The arguments that hold the text at fault, and then those that the message names."""
    given = {name: value for name, value in arguments.items() if value is not None}
    for name, value in given.items():
        items = value if isinstance(value, list) else [value]
        texts = [item for item in items if isinstance(item, str)]
        if any(
            error.text in (text, text.strip(), text.partition("=")[2].strip()) for text in texts
        ):
            yield name
    for flag in re.findall(r"--([a-z][a-z-]*)", error.cause):
        if (name := flag.replace("-", "_")) in given:
            yield name


def _checked(function: Callable[..., object], given: Mapping[str, Any]) -> dict[str, Any]:
    arguments = {name: value for name, value in given.items() if value is not None}
    parameters = dict(inspect.signature(function).parameters)
    if "cluster" in arguments:
        raise DrawoddsError(tr("a request cannot name a cluster. Use the command for that."))
    parameters.pop("cluster", None)
    if function is not list_cards:  # whose `cards` are a hand
        if "cards" in arguments:
            raise DrawoddsError(
                tr("a request cannot name a file of cards. Set DRAWODDS_CARDS for drawodds serve.")
            )
        parameters.pop("cards", None)
    for name in arguments.keys() - parameters.keys():
        hint = nearest(name, parameters) or tr(
            " The arguments are {parameters}.", parameters=listed(parameters)
        )
        raise DrawoddsError(tr("unknown argument {name}.{hint}", name=quote(name), hint=hint))
    for name, parameter in parameters.items():
        if parameter.default is parameter.empty and name not in arguments:
            raise DrawoddsError(tr("the argument {name} is missing", name=quote(name)))
    with blaming("game"):
        arguments["game"] = game_from_text(read.text(arguments["game"], "game"))
    if "log" in arguments:  # as a list of lines, which is never taken for a file's name
        arguments["log"] = read.texts(arguments["log"], "log")
    if "threads" in parameters:  # leave cores for other requests; the counts are the same
        share = max((os.cpu_count() or 1) // 2, 1)
        arguments["threads"] = min(read.whole(arguments.get("threads", share), "threads", 1), share)
    return arguments
