"""Replaying a riichi round by the rules. The table then says what any player could see."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from drawodds.base.language import tr
from drawodds.base.text import counted
from drawodds.mahjong.events import HIDDEN, PLAYERS, Event, Round
from drawodds.mahjong.tiles import RED_FIVES, TILES, is_run

TILE_OF = {name: TILES.index(RED_FIVES.get(name, name)) for name in (*TILES, *RED_FIVES)}
HAND, LIVE_WALL, MOST_KANS = 13, 70, 4

_CALLS = {"chi": 2, "pon": 2, "kan": 3}  # with the tiles that each takes from the hand


def deck_of(*, reds: bool) -> Counter[str]:
    deck = Counter(dict.fromkeys(TILES, 4))
    for red, five in RED_FIVES.items() if reds else ():
        deck.update({red: 1, five: -1})
    return deck


@dataclass
class Player:
    hand: Counter[str]
    melds: list[tuple[list[str], bool]] = field(default_factory=list)  # each, and if it is closed
    river: list[str] = field(default_factory=list)
    called: list[int] = field(default_factory=list)  # places in the river
    riichi: int | None = None  # the place of the discard that declared it
    safe: set[int] = field(default_factory=set)  # the tiles that they cannot win on now
    is_away: bool = False  # disconnected, so that the server plays for them

    @property
    def is_locked(self) -> bool:
        """Whether they have declared riichi and made its discard."""
        return self.riichi is not None and self.riichi < len(self.river)

    @property
    def calls(self) -> int:
        return sum(not closed for _, closed in self.melds)


class Table:
    def __init__(self, played: Round, deck: Mapping[str, int]) -> None:
        self.round, self.deck = played, deck
        self.players = [Player(Counter(hand)) for hand in played.hands]
        self.live = LIVE_WALL
        self.drawn: str | None = None  # by the player about to discard, unless they have called
        self.last = Event("discard", (played.dealer - 1) % PLAYERS)  # that moved a tile
        self._indicators = [played.indicator]
        self.kans = self._turned = 0
        self._due = 0  # the indicators of kans that a log must give: a robbed kan turns none
        self._shown: Counter[str] = Counter()
        self._dealt: Counter[str] = Counter()
        self._is_over = False

    @property
    def indicators(self) -> list[str]:
        """An open kan's is turned only after the discard, though logs give it before."""
        return self._indicators[: 1 + self._turned]

    @property
    def lacks_indicator(self) -> bool:
        """Once the round is over: whether a kan turned an indicator that the log does not give."""
        return len(self._indicators) < 1 + self._due

    def unseen(self, seat: int) -> Counter[str]:
        return Counter(self.deck) - self._shown - self.players[seat].hand - Counter(self.indicators)

    def replay(self) -> Iterator[Event]:
        """Each event is checked, then yielded, and only then takes place."""
        for hand in self.round.hands:
            self._require(len(hand) == HAND, tr("a starting hand has {tiles}", tiles=_tiles(hand)))
            self._deal(*hand)
        self._deal(self.round.indicator)
        for event in self.round.events:
            self._check(event)
            for seat, player in enumerate(self.players):
                player.is_away = seat in event.away
            yield event
            self._apply(event)
        self._require(self._is_over, tr("the log is cut off before the round ends"))

    def _require(self, holds: object, cause: str) -> None:
        if not holds:
            raise self.round.error(cause)

    def _deal(self, *tiles: str) -> None:
        for tile in tiles:
            self._dealt[tile] += 1
            if tile != HIDDEN and self._dealt[tile] > (has := self.deck.get(tile, 0)):
                raise self.round.error(
                    tr("the log has more of {tile} than the {has} that exist", tile=tile, has=has)
                )

    def _check(self, event: Event) -> None:
        if self._is_over and event.kind not in ("win", "dora"):
            raise self.round.error(tr("play goes on after the round has ended"))
        if fault := self._fault(event):
            raise self.round.error(tr("seat {seat} {fault}", seat=event.seat, fault=fault))

    def _fault(self, event: Event) -> str | None:
        kind, player = event.kind, self.players[event.seat]
        if not self._is_in_turn(event):
            return tr("moves out of turn")
        lacking = Counter(_from_hand(event)) - player.hand
        if lacking.total() > player.hand[HIDDEN] or HIDDEN in _from_hand(event):
            return tr("plays {tile}, which it does not hold", tile=next(iter(lacking), HIDDEN))
        if kind == "draw" and not self.live:
            return tr("draws from an empty wall")
        if kind == "riichi" and (player.calls or player.riichi is not None):
            return tr("declares riichi with an open hand, or twice")
        changes = kind == "discard" and self.drawn not in (event.tile, HIDDEN)
        if player.is_locked and (changes or kind in _CALLS):
            return tr("changes its hand after riichi")
        if (kind in _CALLS or "kan" in kind) and not self._is_meld(event):
            return tr("makes a meld that the rules do not allow")
        return None

    def _is_in_turn(self, event: Event) -> bool:
        last, seat = self.last, event.seat
        is_next = last.kind == "discard" and seat == (last.seat + 1) % PLAYERS
        match event.kind:
            case "draw":
                return is_next or ("kan" in last.kind and seat == last.seat)
            case "discard":
                return seat == last.seat and last.kind in ("draw", "chi", "pon")
            case "chi" | "pon" | "kan":
                is_offered = last[:3] == ("discard", event.source, event.tile)
                return is_offered and (is_next if event.kind == "chi" else seat != last.seat)
            case "win":
                return event.source == last.seat and (seat == last.seat) == (last.kind == "draw")
            case "dora" | "end":
                return True
        return seat == last.seat and last.kind == "draw"

    def _is_meld(self, event: Event) -> bool:
        if "kan" in event.kind and self.kans == MOST_KANS:
            return False
        if event.kind == "added kan":
            return self._pon_of(event) is not None
        size = _CALLS.get(event.kind, 4)
        tiles = sorted(TILE_OF.get(tile, -1) for tile in _meld(event))
        if len(event.own) != size or tiles[0] < 0:
            return False
        if event.kind == "chi":
            return is_run(tiles[0]) and tiles == [tiles[0] + step for step in range(3)]
        return tiles[0] == tiles[-1]

    def _pon_of(self, event: Event) -> list[str] | None:
        melds = (tiles for tiles, _ in self.players[event.seat].melds)
        three = [TILE_OF[event.tile]] * 3
        return next((tiles for tiles in melds if [TILE_OF[t] for t in tiles] == three), None)

    def _apply(self, event: Event) -> None:
        player = self.players[event.seat]
        for tile in _from_hand(event):
            if not player.hand[tile]:
                self._deal(tile)
            player.hand[tile if player.hand[tile] else HIDDEN] -= 1
            self._shown[tile] += 1
        match event.kind:
            case "win" | "end":
                self._is_over = True
            case "riichi":
                player.riichi = len(player.river)
            case "dora":
                self._deal(event.tile)
                self._indicators.append(event.tile)
            case "draw":
                self._deal(event.tile)
                player.hand[event.tile] += 1
                self.live, self.drawn, self.last = self.live - 1, event.tile, event
            case "discard":
                self._discard(event)
            case _:
                self._meld(event)
        if event.kind in ("draw", "discard"):
            self._due = self._turned

    def _discard(self, event: Event) -> None:
        player, tile = self.players[event.seat], TILE_OF[event.tile]
        player.river.append(event.tile)
        if player.riichi is None or player.riichi == len(player.river) - 1:
            player.safe = {TILE_OF[name] for name in player.river}  # the hand may have changed
        for each in self.players:
            each.safe.add(tile)
        self.drawn, self.last, self._turned = None, event, self.kans

    def _meld(self, event: Event) -> None:
        if event.kind == "added kan":
            (self._pon_of(event) or []).append(event.tile)
        else:
            self.players[event.seat].melds.append((_meld(event), event.kind == "closed kan"))
        if event.kind in _CALLS:
            source = self.players[event.source]
            source.called.append(len(source.river) - 1)
        if "kan" in event.kind:
            self._turned, self.kans = self.kans + (event.kind == "closed kan"), self.kans + 1
        self.last = event


def _tiles(hand: Sequence[str]) -> str:
    return counted(len(hand), "tile")


def _from_hand(event: Event) -> Sequence[str]:
    return [event.tile] if event.kind in ("discard", "added kan") else event.own


def _meld(event: Event) -> list[str]:
    return [event.tile, *event.own] if event.kind in _CALLS else [*event.own]
