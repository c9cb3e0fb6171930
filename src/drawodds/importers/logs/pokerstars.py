"""Hand histories as PokerStars writes them. Only the player's own cards are in every hand."""

import re
from collections.abc import Mapping

from drawodds.base.errors import DrawoddsError, line_error
from drawodds.base.language import tr
from drawodds.base.names import listed
from drawodds.games.model import Game
from drawodds.games.presets.loading import preset
from drawodds.importers.logs.records import Record, Records

# After the hand's number, a home game has its club's name in braces.
_START = re.compile(
    r"^[ \t]*Poker.{0,30}(?:Hand|Game) #(\w+)(?::[ \t]*\{[^}\n]{0,99}\})?(.*)", re.MULTILINE
)
_OWN_CARDS = re.compile(r"Dealt to .* \[([^\[\]]+)\]\s*$")
_PRESETS = {  # by the game's name in a hand's first line; the first that fits
    "shortdeck": re.compile(r"6\+ ?Hold|Six Plus|Short ?Deck", re.IGNORECASE),
    "holdem": re.compile(r"Hold.?em\b(?!/)", re.IGNORECASE),
    "omaha": re.compile(r"Omaha|Courchevel|\bPLO\b", re.IGNORECASE),
    "poker": re.compile(r"\b(?:Stud|Razz|Draw|Badugi)\b", re.IGNORECASE),
}
_OTHER_SITE = re.compile(
    r"^[ \t]*(?:\*{2,5} ?(?:HOLE CARDS|Dealing down cards|.{0,30}History for )"
    r"|Seat \d+: .{1,60}\([^\n\d]{0,4}\d|Dealt to .{1,60}\[|Game # ?\d+ - .{0,60}Table "
    r"|Game started at: |Winamax Poker - |Full Tilt Poker Game #)"
    r'|<(?:session sessioncode|HISTORY ID|Game hhversion|description type)="|\{\s*"ohh"',
    re.MULTILINE | re.IGNORECASE,
)


def recognises(text: str) -> bool:
    return _START.search(text) is not None


def refuse_other_sites(text: str) -> None:
    if _OTHER_SITE.search(text[:10_000]):
        raise DrawoddsError(
            tr(
                "this looks like a hand history of another poker site, and only those of "
                "PokerStars are read. Write your own cards of each hand on a line, as in AhKd."
            )
        )


def read(game: Game, text: str) -> Records:
    starts: dict[str, int] = {}  # by the hand's number, so that one saved twice counts once
    records: dict[str, Record] = {}
    played: dict[str, int] = {}  # each game's preset, and the line of its first hand
    hand, title = "", ""
    for number, line in enumerate(text.split("\n"), 1):
        if start := _START.match(line):
            hand, title = start.groups()
            starts.setdefault(hand, number)
        elif (dealt := _OWN_CARDS.match(line)) and hand not in records:
            records[hand] = Record(number, [dealt[1]])
            if name := next((name for name, form in _PRESETS.items() if form.search(title)), None):
                played.setdefault(name, starts[hand])
    if not records:
        raise DrawoddsError(tr("no hand of this history shows cards that were dealt to you"))
    _check_game(game, played)
    unseen = [line for hand, line in starts.items() if hand not in records]
    note = tr("Left out, as you were dealt no cards: lines {lines}.", lines=listed(unseen, 8))
    return Records([next(iter(game.seats))], list(records.values()), [note] if unseen else [])


def _check_game(game: Game, played: Mapping[str, int]) -> None:
    """Fair hands of one game look rigged as another's. Plain poker takes any with its deck."""
    is_one_variant = game.preset and game.name != "poker"
    for name, line in played.items():
        same_deck = sum(game.copies) == sum(preset(name).copies)
        if same_deck and (name == game.name or not is_one_variant):
            continue
        if len(played) > 1:
            cause = tr(
                "this hand is of {name}, and the log mixes {games}. Audit each game's hands apart.",
                name=name,
                games=listed(played),
            )
        else:
            cause = tr("this hand is of another game. Audit the log as {name}.", name=name)
        raise line_error(line, cause)
