"""From a hand and what is known of the others to the result of `split`."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from drawodds.asking.answering import simulate_each, understood
from drawodds.asking.options import Options
from drawodds.asking.situating import game_of, situate
from drawodds.base.errors import DrawoddsError, TooLargeError, blaming
from drawodds.base.language import tr
from drawodds.base.names import listed
from drawodds.base.text import counted
from drawodds.climbing.plays import Play
from drawodds.climbing.splitting import splitting_of
from drawodds.exact.count import count_each
from drawodds.games.model import Game
from drawodds.games.notation import format_cards, parse_cards
from drawodds.games.sides import partners_among, seat_named, side_of
from drawodds.questions.functions.beats import NoRuleError, can_beat
from drawodds.questions.functions.call import Holder
from drawodds.questions.functions.logic import any_of
from drawodds.questions.queries import Queries, Usage
from drawodds.questions.restate import restate
from drawodds.questions.scope import Names
from drawodds.questions.tree import Query
from drawodds.questions.varying import Asked
from drawodds.questions.wilds import WILD
from drawodds.results.types.odds import Answer
from drawodds.results.types.split import Split, SplitPlay, Spread
from drawodds.simulation.options import Sampling

if TYPE_CHECKING:
    from drawodds.climbing.shortest import Part

_ME, _BOMBS = "me", "bombs"
_SHARING = 200  # so each count gets a small budget
_FEWEST_TRIALS, _TRIALS, _SAMPLING_MICROSECONDS = 500, 100_000, 200_000


def split_hand(options: Options) -> Split:
    deck = game_of(options)
    with blaming("hand"):
        cards = parse_cards(deck, options.hand)
        if not (size := sum(cards)):
            raise DrawoddsError(tr("the hand has no cards"))
    written = format_cards(deck, cards)
    alone = options.but({"holds": [(_ME, written)], "deal": [(_ME, str(size))]})
    situation = situate(deck, alone)
    wilds = deck.wild if situation.wild is None else situation.wild
    splitting = splitting_of(situation.game, wilds, size)

    others = _other_seats(deck, options, size)
    may_bid = (
        bool(others) and size < max(deck.seats.values()) and not (options.deal or options.holds)
    )
    partners = [] if may_bid else partners_among(deck, others)
    if others and len(partners) == len(others):
        cause = tr("give an opponent's size too, as in {--deal:landlord=9,partner=6}")
        raise DrawoddsError(cause, argument="deal")
    if others:
        known = alone.but({"holds": [*alone.holds, *options.holds]})
        threats = _Threats(deck, known, others, partners)
    else:
        threats = _Threats(deck, alone, {"unseen": str(sum(situation.table.pile))}, ())

    from drawodds.climbing.shortest import shortest_split  # it imports Numba

    parts = shortest_split(situation.game, splitting, cards, wilds, threats.risk)
    setup = restate(threats.situation if others else situation, Usage(wild=wilds))
    result = Split(
        hand=written,
        fewest=len(parts),
        plays=tuple(_shown(deck, part, threats.answer(part), bool(others)) for part in parts),
        partners=tuple(partners),
        dealt=_spread(deck, alone.but({"holds": [], "seen": []}), len(parts)),
        setup=replace(
            setup, holds={seat: cards for seat, cards in setup.holds.items() if seat != _ME}
        ),
    )
    if not may_bid:
        return result
    bidding = alone.but({"deal": [(_ME, str(max(deck.seats.values())))]})
    if not wilds and (landlord := _landlord(deck, size)):
        from drawodds.splitting.bid import bid_for  # it imports Numba

        with suppress(TooLargeError):
            result = replace(result, bid=bid_for(deck, written, landlord))
    result = replace(result, extra=_spread(deck, bidding, len(parts)))
    if _BOMBS in deck.terms and (not wilds or WILD in deck.terms[_BOMBS].text):
        now = _answer(_asked(deck, alone, _BOMBS)).mean_fraction
        result = replace(result, new_bomb=_answer(_asked(deck, bidding, f"{_BOMBS} > {now}")))
    return result


def _landlord(game: Game, size: int) -> str | None:
    """The one seat that takes extra cards, and plays alone against all the others."""
    larger = [seat for side in game.sides for seat in side if game.seats[seat] != size]
    is_alone = len(game.sides) == 2 and tuple(larger) in game.sides and len(larger) == 1
    return larger[0] if is_alone else None


def _other_seats(game: Game, options: Options, size: int) -> Mapping[str, str]:
    """None are known once play has begun, unless the options give them."""
    seats = dict(options.deal or ()) or {name: str(places) for name, places in game.seats.items()}
    as_large = [name for name, written in seats.items() if written.strip() == str(size)]
    if not options.deal and (options.seen or not as_large):
        return {}
    if not all(name and written.strip().isdecimal() for name, written in seats.items()):
        cause = tr("give each other hand one size, as in {--deal:left=9,right=12}")
        raise DrawoddsError(cause, argument="deal")
    if _ME in seats or len(seats) >= len(game.seats):
        mine = _ME if _ME in seats else next(iter(as_large), None)
        if mine not in as_large:
            cause = tr(
                "the hand has {cards}, which is not its size in {--deal}",
                cards=counted(size, "card"),
            )
            raise DrawoddsError(cause, argument="deal")
        sides = {side_of(game, seat_named(game, name) or _ME) for name in as_large}
        if mine != _ME and len(sides) > 1 and any(len(side) > 1 for side in sides):
            cause = tr(
                "the hand could be any of {seats}. Leave your own seat out of {--deal}.",
                seats=listed(as_large),
            )
            raise DrawoddsError(cause, argument="deal")
        del seats[mine]
    return seats


class _Threats:
    """Whether an opponent can beat a play."""

    def __init__(
        self, game: Game, alone: Options, others: Mapping[str, str], partners: Collection[str]
    ) -> None:
        self._opponents = [seat for seat in others if seat not in partners]
        self.situation = situate(game, alone.but({"deal": [*(alone.deal or ()), *others.items()]}))
        self._wilds = game.wild if self.situation.wild is None else self.situation.wild
        self._answers: dict[Play, Answer | None] = {}

    def answer(self, part: "Part") -> Answer | None:
        """None where wild cards leave no rule."""
        if part.play not in self._answers:
            tries = not any(each and each.trials for each in self._answers.values())
            try:
                found = _answer(self._asked(part.play), _TRIALS // 5, tries=tries)
            except NoRuleError:
                found = None
            self._answers[part.play] = found
        return self._answers[part.play]

    def _asked(self, play: Play) -> list[Asked]:
        situation, names = self.situation, Names(self.situation)
        holders = (Holder(names, (situation.seats.index(seat),)) for seat in self._opponents)
        beaten = any_of(can_beat(holder, play, self._wilds) for holder in holders)
        queries = Queries({None: Query(beaten, None)}, {}, False, Usage())
        return [Asked(str(play), situation, queries, restate(situation, queries.usage))]

    def risk(self, part: "Part") -> Fraction:
        found = self.answer(part)
        return Fraction(found.fraction or found.probability or 0) if found else Fraction()


def _shown(game: Game, part: "Part", threat: Answer | None, has_sizes: bool) -> SplitPlay:
    return SplitPlay(
        kind=part.play.name,
        cards=format_cards(game, part.cards),
        body=tuple(map(str, part.play.body)),
        beatable=threat.fraction != 0 if threat else None,
        beaten=threat if has_sizes else None,
    )


def _asked(game: Game, options: Options, question: str) -> list[Asked]:
    return understood(options.but({"question": question}), game)[0]


def _answer(asked: list[Asked], trials: int = _TRIALS, *, tries: bool = True) -> Answer:
    """Exact, if it `tries` to count and that is quick."""
    with suppress(TooLargeError):
        if tries:
            return count_each(asked, _SHARING)[0].answers[0]
    return simulate_each(asked, Sampling(1, trials))[0].answers[0]


def _spread(game: Game, options: Options, fewest: int) -> Spread:
    situation = situate(game, options)
    ((size,),) = situation.table.sizes
    wilds = game.wild if situation.wild is None else situation.wild
    affordable = _SAMPLING_MICROSECONDS / splitting_of(situation.game, wilds, size).work
    to_one_digit = int(float(f"{affordable:.0e}"))
    trials = min(max(to_one_digit, _FEWEST_TRIALS), _TRIALS)
    answer = _answer(_asked(game, options, "plays()"), trials)
    shares = [0.0, 0.0, 0.0]
    for outcome in answer.distribution or ():
        shares[(outcome.value >= fewest) + (outcome.value > fewest)] += outcome.probability
    return Spread(cards=size, fewer=shares[0], as_many=shares[1], more=shares[2], plays=answer)
