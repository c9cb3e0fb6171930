"""What each route computes. A request can name neither a file nor a cluster."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from drawodds.api import COMMANDS, Command, command
from drawodds.asking import readers as read
from drawodds.asking.options import OPTIONS
from drawodds.base.errors import DrawoddsError, blaming
from drawodds.base.language import (
    ENGLISH,
    Naming,
    as_flag,
    as_keyword,
    option,
    speaking,
    tr,
)
from drawodds.base.names import listed, nearest
from drawodds.base.text import quote
from drawodds.comparing.question_files import questions_from_text
from drawodds.games.model import Game
from drawodds.importers.decklists.union import with_each_others_cards
from drawodds.importers.facts.choice import SentFacts, catalog_of
from drawodds.importers.loader import deck_of, game_from_text
from drawodds.results.data import Json, to_data
from drawodds.results.document import setup_rows
from drawodds.results.types import Result
from drawodds.web.page_data import (
    accept_questions,
    describe_game,
    describe_match,
    kinds_of_play,
    list_cards,
    luck_in_match,
    possible_bombs,
    ready_made_questions,
    table_draws,
)

_LIGHT_TRIALS = 20_000_000

# The routes under /page serve the page alone, and may change with it.
ROUTES: Mapping[str, Command] = {
    **{f"/api/{name}": command(name) for name in COMMANDS},
    "/page/game": Command(describe_game),
    "/page/cards": Command(list_cards),
    "/page/questions": Command(ready_made_questions),
    "/page/question-file": Command(accept_questions),
    "/page/draws": Command(table_draws),
    "/page/match": Command(describe_match),
    "/page/luck": Command(luck_in_match),
    "/page/plays": Command(kinds_of_play),
    "/page/bombs": Command(possible_bombs),
}


class Job(NamedTuple):
    path: str
    arguments: Mapping[str, Any]
    language: str = ENGLISH
    fields: Mapping[str, str] | None = None  # from the page: its label for each argument


def field_labels(query: Mapping[str, str]) -> dict[str, str] | None:
    """The page says `page&field.deal=Players`, for messages to name its fields."""
    labels = {name: query[key] for name in OPTIONS if (key := f"field.{name}") in query}
    return labels if "page" in query else None


def too_large() -> str:
    return tr("the request is over the limit of 1 MB")


def looks_heavy(job: Job) -> bool:
    """Whether the request is sure to be long. Others are found out by running them."""
    if job.path == "/api/review" and not job.arguments.get("round"):
        return True
    if any(job.arguments.get(name) for name in ("verify", "detours", "precision")):
        return True
    try:
        return read.whole(1)(job.arguments.get("trials") or 1, "trials") > _LIGHT_TRIALS
    except DrawoddsError:
        return False


def run_job(job: Job) -> tuple[int, Json]:
    """The response's status and body."""
    route = ROUTES[job.path]
    with speaking(job.language, as_keyword if job.fields is None else _by_label(job.fields)):
        try:
            given = dict(job.arguments)
            gone = [] if job.fields is None else read.texts(given.pop("gone", None), "gone")
            result = route.function(**_checked(route, given, gone))
        except DrawoddsError as error:
            return 400, _refusal(error)
        body = to_data(result)
        if job.fields is not None and isinstance(result, Result):
            body["setup"]["rows"] = setup_rows(result.setup)
        return 200, body


def _by_label(fields: Mapping[str, str]) -> Naming:
    def name(argument: str, value: str) -> str:
        if argument not in fields:
            return tr("the command's {flag}", flag=as_flag(argument, value))
        label = tr("“{label}”", label=fields[argument])
        is_typed = argument not in ("tag", "cards")
        return f"{label} ({value})" if value and is_typed else label

    return name


def _refusal(error: DrawoddsError) -> Json:
    body: Json = {"error": str(error)}
    if error.text is not None:
        body |= {"cause": error.cause, "text": error.text, "position": error.position}
    if error.line is not None:
        body["line"] = error.line
    return body | ({"argument": error.argument} if error.argument else {})


def _game(text: str, gone: Sequence[str]) -> Game:
    """The page names the cards that have `gone` from a list. With no copies, they count 0."""
    game = game_from_text(text)
    return with_each_others_cards([game, deck_of(dict.fromkeys(gone, 1))])[0] if gone else game


def _sent_facts(file: Mapping[str, object]) -> SentFacts:
    with blaming("cards"):
        facts = SentFacts(*(read.text(file.get(key), f"cards.{key}") for key in ("title", "text")))
        catalog_of(facts)
    return facts


def _checked(route: Command, given: Mapping[str, Any], gone: Sequence[str]) -> dict[str, Any]:
    arguments = {name: value for name, value in given.items() if value is not None}
    has_facts = "cards" in route.optional and isinstance(arguments.get("cards"), dict)
    facts = _sent_facts(arguments.pop("cards")) if has_facts else None
    known = [*route.required, *(name for name in route.optional if OPTIONS[name].kind != "local")]
    for name in arguments.keys() - set(known):
        if name in route.optional:
            cause = tr(
                "a request cannot name a file, a service or a cluster in {option}. For card facts, "
                "send a file's title and text, or set DRAWODDS_CARDS for drawodds serve.",
                option=option(name),
            )
            raise DrawoddsError(cause, argument=name)
        hint = nearest(name, known) or tr(
            " The arguments are {parameters}.", parameters=listed(known)
        )
        raise DrawoddsError(tr("unknown argument {name}.{hint}", name=quote(name), hint=hint))
    for name in route.required:
        if name not in arguments:
            raise DrawoddsError(tr("the argument {name} is missing", name=quote(name)))
    if "game" in arguments:
        with blaming("game"):
            arguments["game"] = _game(read.text(arguments["game"], "game"), gone)
    if "decks" in arguments:
        with blaming("decks"):
            arguments["decks"] = [
                _game(text, gone) for text in read.texts(arguments["decks"], "decks")
            ]
    if facts is not None:
        arguments["cards"] = facts
    if "questions" in arguments:
        with blaming("questions"):
            text = read.text(arguments["questions"], "questions")
            arguments["questions"] = questions_from_text(text)
    if "log" in arguments:  # as a list of lines, which is never taken for a file's name
        arguments["log"] = read.texts(arguments["log"], "log")
    if "threads" in known:  # leave cores for other requests; the counts are the same
        share = max((os.cpu_count() or 1) // 2, 1)
        arguments["threads"] = min(read.whole(1)(arguments.get("threads", share), "threads"), share)
    return arguments
