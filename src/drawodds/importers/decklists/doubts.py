"""Doubts about a list that was read as written, but may not be the deck that its owner shuffles."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from drawodds.base.language import marked, tr
from drawodds.base.names import fold, listed
from drawodds.games.model import Game
from drawodds.importers.decklists.entries import Entry
from drawodds.importers.decklists.printings import pitch

_WITH_COMMANDER, _WITH_LEADER = 100, 51
_FEWEST_SINGLES = 25  # basic lands, and cards such as Relentless Rats, may be most of the copies

_ROLE_LINE = re.compile(r"^[ \t]*(commander|leader)[ \t]*[:：][ \t]*(\S.*)\n?", re.I | re.M)
# Brackets that end the name, or come before a number: not those of "Basic {R} Energy".
_BRACKETED = re.compile(r"\||[(\[<{（][^)\]>}）]{0,60}.(?<=[)\]>}）])(?! ?[^\W\d]+(?: |$))")
_LOOSE = re.compile(r" [-–/]+ | \*| #| (?:[A-Z0-9]{3,5} )?[A-Z-]{0,6}\d\S{0,8}$| [A-Z]{3}$|[+*★]$")


def notes(game: Game, entries: Iterable[Entry]) -> Iterator[str]:
    if alike := _alike(list(_copies(game))):
        yield (
            tr(
                "Counted as different cards, though only a suffix differs: {alike}. If they are "
                "one card, give them one name.",
                alike=listed(alike),
            )
        )
    if merged := _merged(entries):
        yield (
            tr(
                "Counted as one card, with the suffix taken for a set: {merged}. If they differ, "
                "remove the brackets.",
                merged=listed(merged),
            )
        )


def with_roles_named(text: str, read: Callable[[str], list[Entry]]) -> list[Entry] | None:
    """For lines such as `Commander: none`, or that name a card of the list, in any format."""
    roles = {fold(name): role.lower() for role, name in _ROLE_LINE.findall(text)}
    entries = read(_ROLE_LINE.sub("", text)) if roles else []
    singles = {fold(entry.name) for entry in entries if entry.copies == 1}
    if not roles or roles.keys() - singles - {"none"}:
        return None
    return [replace(it, left_out=it.left_out or roles.get(fold(it.name))) for it in entries]


def unmarked_role(game: Game, entries: Iterable[Entry]) -> str | None:
    """The role of a card that the list seems to hold, though it is never shuffled."""
    if any(entry.left_out in ("commander", "leader") for entry in entries):
        return None
    copies = _copies(game)
    singles = sum(count == 1 for count in copies.values())
    if copies.total() == _WITH_COMMANDER and singles >= max(_FEWEST_SINGLES, 0.75 * len(copies)):
        return marked("commander")
    has_playsets = max(copies.values()) >= 4  # Yu-Gi-Oh's decks may have 51 cards too
    return marked("leader") if copies.total() == _WITH_LEADER and singles and has_playsets else None


def _copies(game: Game) -> Counter[str]:
    copies: Counter[str] = Counter()
    for card in game.cards:
        copies[card.name] += card.copies
    return +copies


def _alike(names: list[str]) -> list[str]:
    known = set(map(fold, names))
    by_stem: dict[str, list[str]] = {}
    for name in names:
        stem = _BRACKETED.split(name)[0].strip() or name
        # "Card 1" and "Card 2" are plainly two, so a loose suffix counts only beside the bare name.
        shorter = _LOOSE.split(stem)[0]
        by_stem.setdefault(fold(shorter if fold(shorter) in known else stem), []).append(name)
    return [
        name
        for group in by_stem.values()
        if len(group) > len({pitch(name) for name in group} - {None}) and len(group) > 1
        for name in group
    ]


def _merged(entries: Iterable[Entry]) -> list[str]:
    written: dict[str, dict[str, str]] = {}
    for entry in entries:
        if not entry.left_out:
            spellings = written.setdefault(fold(entry.name), {})
            spellings[entry.doubtful_set] = entry.name + entry.doubtful_set
    return [name for group in written.values() if len(group) > 1 for name in group.values()]
