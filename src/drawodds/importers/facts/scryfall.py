"""Looking cards up by name on Scryfall, and keeping them in the user's cache folder.

The service is described at https://scryfall.com/docs/api/cards/collection and
https://scryfall.com/docs/api/rate-limits. The page asks in the same way, in `cards/scryfall.js`.
"""

import io
import json
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from http.client import HTTPException
from math import ceil
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from platformdirs import user_cache_path

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.names import fold
from drawodds.base.saving import replace_file
from drawodds.base.version import VERSION
from drawodds.importers.facts import magic
from drawodds.importers.facts.catalog import Catalog

HOST = "api.scryfall.com"
ADDRESS = f"https://{HOST}/cards/collection"
_HEADERS = {
    "User-Agent": f"drawodds/{VERSION}",
    "Accept": "application/json",
    "Content-Type": "application/json",
}
_BATCH = 75
_PAUSE_SECONDS, _LOCKOUT_SECONDS, _TIMEOUT_SECONDS = 0.5, 30, 20
_MISS_SECONDS = 24 * 3600  # an unknown name may be a card of tomorrow's set
_FIELDS = (
    *("object", "name", "layout", "type_line", "oracle_text"),
    *("mana_cost", "cmc", "produced_mana"),
)

_Card = dict[str, Any]


@dataclass
class _Kept:
    cards: dict[str, _Card] = field(default_factory=dict)  # by folded name
    missed: dict[str, float] = field(default_factory=dict)  # when Scryfall last lacked each name
    not_before: float = 0  # the time of the next request, which a later run must keep to as well


def look_up(names: Iterable[str]) -> Catalog:
    """Only the names that have not been found before are sent."""
    fronts = {fold(front): front for front in map(_front, names) if front}
    kept = _load()
    new = [name for key, name in fronts.items() if key not in kept.cards and key not in kept.missed]
    stale = time.time() - _MISS_SECONDS
    retried = [name for key, name in fronts.items() if kept.missed.get(key, stale) < stale]
    try:
        _fetch([*new, *retried], kept)
    except DrawoddsError:
        if new:
            raise
    cards = [kept.cards[key] for key in fronts if key in kept.cards]
    return _catalog(cards) if cards else Catalog("Scryfall", {}, ())


def _front(name: str) -> str:
    """Scryfall finds `Fire // Ice` by one face, and not by its whole name."""
    return name.partition("/")[0].strip()


def _catalog(cards: Sequence[_Card]) -> Catalog:
    return magic.read(io.StringIO(json.dumps(cards)), lambda: None)


def _fetch(names: Sequence[str], kept: _Kept) -> None:
    for start in range(0, len(names), _BATCH):
        batch = names[start : start + _BATCH]
        wait = kept.not_before - time.time()
        if _PAUSE_SECONDS < wait <= _LOCKOUT_SECONDS:  # any longer, and the clock was set back
            raise _too_soon(wait)
        time.sleep(min(max(wait, 0), _PAUSE_SECONDS))
        pause: float = _PAUSE_SECONDS
        try:
            _keep(batch, _post(batch), kept)
        except HTTPError as error:
            error.close()
            if error.code != HTTPStatus.TOO_MANY_REQUESTS:
                cause = tr("it answered with status {status}", status=error.code)
                raise _failed(cause) from None
            pause = _LOCKOUT_SECONDS
            raise _too_soon(pause) from None
        except (OSError, HTTPException):
            raise _failed(tr("it cannot be reached")) from None
        finally:
            kept.not_before = time.time() + pause
            _save(kept)


def _post(names: Sequence[str]) -> list[_Card]:
    body = json.dumps({"identifiers": [{"name": name} for name in names]}).encode()
    with urlopen(Request(ADDRESS, body, _HEADERS), timeout=_TIMEOUT_SECONDS) as response:
        answer = response.read()
    try:
        cards = list(map(_trimmed, json.loads(answer)["data"]))
        if cards:
            _catalog(cards)  # what cannot be read must not be kept
    except (ValueError, LookupError, TypeError, DrawoddsError):
        raise _failed(tr("its answer is not a list of cards")) from None
    return cards


def _trimmed(card: _Card) -> _Card:
    needed = {key: card[key] for key in _FIELDS if key in card}
    if "card_faces" in card:
        needed["card_faces"] = list(map(_trimmed, card["card_faces"]))
    return needed


def _keep(asked: Sequence[str], cards: Sequence[_Card], kept: _Kept) -> None:
    """An answer skips the names that it lacks, so cards are matched by name, not by place."""
    found = {fold(face.strip()): card for card in cards for face in card["name"].split("/")}
    for key in map(fold, asked):
        if key in found:
            kept.cards[key] = found[key]
            kept.missed.pop(key, None)
        else:
            kept.missed[key] = time.time()


def _failed(cause: str) -> DrawoddsError:
    return DrawoddsError(
        tr(
            "the cards were not looked up on Scryfall, as {cause}. Try again later, or give "
            "{--cards} a file of card facts.",
            cause=cause,
        )
    )


def _too_soon(seconds: float) -> DrawoddsError:
    return DrawoddsError(
        tr(
            "Scryfall has had too many requests. Try again in {seconds} seconds.",
            seconds=ceil(seconds),
        )
    )


def _file() -> Path:
    return user_cache_path("drawodds", False) / "scryfall.json"


def _load() -> _Kept:
    try:
        return _Kept(**json.loads(_file().read_bytes()))
    except (OSError, ValueError, TypeError):
        return _Kept()


def _save(kept: _Kept) -> None:
    with suppress(OSError, DrawoddsError):  # then the next run asks again
        _file().parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        replace_file(_file(), json.dumps(vars(kept)).encode())
