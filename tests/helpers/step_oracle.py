"""Steps played with real cards in every order, and small cases to play. No product code is used.

A card is a letter. A position holds every order of the deck that fits what the player has seen,
all equally likely, and a choice is made once for all of them: so it cannot see the order. After the
mulligan the second seat takes the top cards, which then stand in the order, before a "|".
"""

import ast
import re
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache, partial
from itertools import combinations, permutations
from math import gcd, lcm
from types import SimpleNamespace
from typing import NamedTuple

from hypothesis import strategies as st


class ShortOfCardsError(Exception):
    """A draw can run short, and does not say what happens then."""


class Position(NamedTuple):
    hand: str
    aside: str
    orders: tuple
    mulligans: int = 0
    forced: bool = False


class End(NamedTuple):
    value: int
    counts: bool  # the deal meets `given`
    mulligans: int
    forced: bool


class Case(NamedTuple):
    deck: str
    size: int
    steps: tuple
    question: str
    holds: str = ""
    given: str = ""
    other_size: int = 0
    other_holds: str = ""

    def arguments(self):
        """The same case, for `odds` and `simulate`."""
        holds = {"me": self.holds, "you": self.other_holds}
        return {
            "game": ",".join(f"{card}={copies}" for card, copies in Counter(self.deck).items()),
            "question": self.question,
            "deal": {"me": self.size} | ({"you": self.other_size} if self.other_size else {}),
            "holds": {seat: [*cards, "..."] for seat, cards in holds.items() if cards},
            "given": self.given or None,
            "then": list(self.steps),
        }

    def by_draw(self):
        """A case for each number in a range of draws, or else this one, under None."""
        for at, step in enumerate(self.steps):
            if found := re.search(r"(\d+)\.\.(\d+)", step):
                before, after = self.steps[:at], self.steps[at + 1 :]
                return {
                    n: self._replace(steps=(*before, step.replace(found[0], str(n)), *after))
                    for n in range(int(found[1]), int(found[2]) + 1)
                }
        return {None: self}


def in_order(cards):
    return "".join(sorted(cards))


def without(cards, gone):
    return in_order((Counter(cards) - Counter(gone)).elements())


@cache
def shuffled(cards):
    return tuple(sorted(set(map("".join, permutations(cards)))))


def matches(card, where):
    return not where or eval(where, {kind: card == kind for kind in "abcd"})


@cache
def read(text, hand, mulligans, other=""):
    """The value of an expression, which is also Python once each WHERE is in quotes."""

    def seat(cards):
        return SimpleNamespace(
            count=lambda where: sum(matches(card, where) for card in cards),
            sets=lambda size: sum(copies >= int(size) for copies in Counter(cards).values()),
        )

    names = vars(seat(hand)) | {"me": seat(hand), "you": seat(other), "mulligans": mulligans}
    return eval(re.sub(r"(count|sets)\(([^()]*)\)", r"\1('\2')", text), names)


@cache
def parts(step):
    """A step's name and the text of its arguments. One without a name is `first`."""
    call = ast.parse(step, mode="eval").body
    written = {keyword.arg: ast.unparse(keyword.value) for keyword in call.keywords}
    if call.args:
        written["first"] = ast.unparse(call.args[0])
    if written.get("first") == "best":
        written["prefer"] = written.pop("first")
    return call.func.id, written


def mix(weighted):
    mixed = Counter()
    for weight, ends in weighted:
        for end, chance in ends.items():
            mixed[end] += weight * chance
    return mixed


def mean(ends):
    return sum(end.value * chance for end, chance in ends.items())


def chances(ends, of):
    return mix((chance, {of(end): 1}) for end, chance in ends.items())


def turn_over(position, count, then):
    """`then` gets the top cards and the position without them, for each way that they can fall."""
    rests = defaultdict(list)
    for order in position.orders:
        theirs, bar, deck = order.rpartition("|")
        rests[in_order(deck[:count])].append(theirs + bar + deck[count:])
    return mix(
        (
            Fraction(len(orders), len(position.orders)),
            then(top, position._replace(orders=tuple(sorted(orders)))),
        )
        for top, orders in rests.items()
    )


def deck_size(position):
    return len(position.orders[0].rpartition("|")[2])


def draw(position, count, then):
    return turn_over(position, count, lambda top, rest: then(taking(rest, top)))


def taking(position, cards):
    return position._replace(hand=in_order(position.hand + cards))


def throwing(position, cards):
    hand, aside = without(position.hand, cards), in_order(position.aside + "".join(cards))
    return position._replace(hand=hand, aside=aside)


def reshuffled(position, cards):
    """Each order is kept as often as makes them all equally likely again."""
    splits = (order.rpartition("|") for order in position.orders)
    piles = Counter(
        (in_order(theirs) + bar, in_order(deck + cards)) for theirs, bar, deck in splits
    )
    shares = {pile: Fraction(count, len(shuffled(pile[1]))) for pile, count in piles.items()}
    unit = Fraction(
        gcd(*(s.numerator for s in shares.values())), lcm(*(s.denominator for s in shares.values()))
    )
    orders = [
        theirs + order
        for (theirs, deck), share in shares.items()
        for order in shuffled(deck) * int(share / unit)
    ]
    return position._replace(aside="", orders=tuple(sorted(orders)))


def choose(prefer, ways):
    """Each way is the cards thrown, the position that they leave, and how to find the ends."""

    def score(thrown, left, ends):
        liking = (
            mean(ends()) if prefer == "best" else read(prefer or "0", left.hand, left.mulligans)
        )
        return liking, -len(thrown)

    highest = max(score(*way) for way in ways)
    tied = [way[-1] for way in ways if score(*way) == highest]
    return mix((Fraction(1, len(tied)), ends()) for ends in tied)


class Oracle:
    def __init__(self, case):
        self.case = case
        self.after = cache(self.after)

    def opening(self):
        case = self.case
        orders = shuffled(without(case.deck, case.holds + case.other_holds))
        taken = int(parts(case.steps[0])[1].get("taken", 0))
        return Position(in_order(case.holds), "", orders, taken)

    def ends(self):
        """The chance of each way that the game can end."""
        places = self.case.size - len(self.case.holds)
        return draw(self.opening(), places, lambda dealt: self.after(0, dealt))

    def choices(self):
        """The mean after each choice of the first step, by the cards thrown; None is a mulligan."""
        name, written = parts(self.case.steps[0])
        position = self.opening()
        ways = (self.keeps if name == "mulligan" else self.discards)(0, position)
        means = {in_order(thrown): mean(ends()) for thrown, _, ends in ways}
        if name == "mulligan" and position.mulligans < int(written.get("most", 3)):
            means[None] = mean(self.new_hand(position))
        return means

    def with_second_seat(self, position):
        places = self.case.other_size - len(self.case.other_holds)
        if "|" in position.orders[0]:
            return position
        return position._replace(
            orders=tuple(f"{o[:places]}|{o[places:]}" for o in position.orders)
        )

    def after(self, done, position):
        if done == len(self.case.steps):
            return self.finish(self.with_second_seat(position))
        name, written = parts(self.case.steps[done])
        if name != "mulligan":
            position = self.with_second_seat(position)
        if name == "shuffle":
            return self.after(done + 1, reshuffled(position, position.aside))
        if name == "given":
            if read(written["first"], position.hand, position.mulligans):
                return self.after(done + 1, position)
            return {End(0, False, position.mulligans, position.forced): 1}
        if name in ("discard", "redraw"):
            return choose(written.get("prefer"), self.discards(done, position))
        return getattr(self, name)(done, position, written)

    def finish(self, position):
        def end(order):
            theirs = in_order(self.case.other_holds + order.partition("|")[0])
            deal = position.hand, position.mulligans, theirs
            value, counts = read(self.case.question, *deal), read(self.case.given or "1", *deal)
            return End(int(value), bool(counts), position.mulligans, position.forced)

        ends = Counter(map(end, position.orders))
        return {each: Fraction(count, len(position.orders)) for each, count in ends.items()}

    def take(self, done, position, count, until="0", *, must_say=True):
        """Draw one card at a time, and then go on to the next step."""
        reshuffle = parts(self.case.steps[done])[1].get("reshuffle")
        if count and until == "best":
            going_on = self.take(done, position, count, "once", must_say=must_say)
            return max(self.after(done + 1, position), going_on, key=mean)
        until = "best" if until == "once" else until
        if not count or (until != "best" and read(until, position.hand, position.mulligans)):
            return self.after(done + 1, position)
        if not deck_size(position):
            others_have_some = not position.orders[0].startswith("|")
            if reshuffle is None and must_say and (position.aside or others_have_some):
                raise ShortOfCardsError
            if reshuffle != "True" or not position.aside:
                return self.after(done + 1, position)
            position = reshuffled(position, position.aside)
        return draw(
            position, 1, lambda drawn: self.take(done, drawn, count - 1, until, must_say=must_say)
        )

    def draw(self, done, position, written):
        most = read(written.get("first", "99"), position.hand, position.mulligans)
        return self.take(
            done, position, most, written.get("until", "0"), must_say="first" in written
        )

    def discards(self, done, position):
        name, written = parts(self.case.steps[done])
        cards = [card for card in position.hand if matches(card, written.get("first"))]
        most = min(read(written.get("most", "99"), position.hand, position.mulligans), len(cards))
        least = min(read(written.get("least", "0"), position.hand, position.mulligans), most)
        position, ways = self.with_second_seat(position), []
        for count in range(least, most + 1) if "prefer" in written else [most]:
            for thrown in combinations(cards, count):
                left = throwing(position, thrown)
                ends = cache(partial(self.take, done, left, count * (name == "redraw")))
                ways.append((thrown, left, ends))
        return ways

    def look(self, done, position, written):
        count, take = (
            read(written.get(key, "1"), position.hand, position.mulligans)
            for key in ("first", "take")
        )

        def pick(top, rest):
            throws = combinations(top, max(len(top) - take, 0))
            left = [(thrown, throwing(taking(rest, top), thrown)) for thrown in throws]
            return choose(
                written["prefer"], [(*way, partial(self.after, done + 1, way[1])) for way in left]
            )

        return turn_over(position, count, pick)

    def search(self, done, position, written):
        """The searcher sees what the deck has, and shuffles it afterwards."""
        take = read(written.get("take", "1"), position.hand, position.mulligans)
        by_deck = defaultdict(list)
        for order in position.orders:
            by_deck[in_order(order.partition("|")[2])].append(order)

        def pick(deck, orders):
            cards, ways = [card for card in deck if matches(card, written["first"])], []
            theirs = in_order(orders[0].partition("|")[0])
            for taken in combinations(cards, min(take, len(cards))):
                rest = tuple(f"{theirs}|{order}" for order in shuffled(without(deck, taken)))
                left = taking(position._replace(orders=rest), "".join(taken))
                ways.append(((), left, partial(self.after, done + 1, left)))
            return choose(written.get("prefer"), ways)

        if not take:
            return self.after(done + 1, position)
        shares = ((Fraction(len(o), len(position.orders)), pick(d, o)) for d, o in by_deck.items())
        return mix(shares)

    def keeps(self, done, position):
        free = int(parts(self.case.steps[done])[1].get("free", 0))
        count = min(max(position.mulligans - free, 0), len(position.hand))
        left = [(cards, throwing(position, cards)) for cards in combinations(position.hand, count)]
        return [(*way, partial(self.after, done + 1, way[1])) for way in left]

    def new_hand(self, position):
        again = reshuffled(position, position.hand)
        again = again._replace(hand="", mulligans=position.mulligans + 1)
        return draw(again, self.case.size, lambda dealt: self.after(0, dealt))

    def mulligan(self, done, position, written):
        prefer, keep = written.get("prefer"), written.get("first")
        may_go_on = position.mulligans < int(written.get("most", 3))
        ways = self.keeps(done, position)
        if keep is None:
            options = [choose(prefer, ways), *([self.new_hand(position)] if may_go_on else [])]
            return max(options, key=mean)
        if good := [way for way in ways if read(keep, way[1].hand, position.mulligans)]:
            return choose(prefer, good)
        if may_go_on:
            return self.new_hand(position)
        return choose(prefer, self.keeps(done, position._replace(forced=True)))


WHERES = st.sampled_from(["a", "b", "c", "not a", "a or b"])


def text(form, *pieces):
    return st.builds(form.format, *pieces)


def optional(form, piece):
    return st.just("") | text(form, piece)


def call(name, *arguments):
    return st.tuples(*arguments).map(lambda given: f"{name}({', '.join(filter(None, given))})")


def numbers(*, mulligans, seat=""):
    counts = text(seat + "count({})", WHERES)
    return st.one_of(
        counts,
        text("{} - 2 * {}", counts, counts),
        text("-abs({} - 1)", counts),
        text("min({}, {})", counts, counts),
        st.sampled_from([f"{seat}count()", f"{seat}sets(2)"]),
        text("{} + mulligans", counts) if mulligans else st.nothing(),
    )


def conditions(values):
    one = text("{} {} {}", values, st.sampled_from([">=", "==", "<"]), st.integers(1, 2))
    return one | text("{} {} {}", one, st.sampled_from(["and", "or"]), one)


def preferences(values):
    return values | conditions(values) | text("({}, {})", values, values)


def later_steps(values, prefers):
    fixed = text("{}", st.integers(0, 3))
    count = fixed | text("2 if {} else 0", conditions(values)) | text("count({})", WHERES)
    throws = optional("{}", WHERES), optional("most={}", count), optional("prefer={}", prefers)
    chosen = optional("{}", WHERES), text("least={}", count), text("prefer={}", prefers)
    reshuffle = st.sampled_from(["reshuffle=True", "reshuffle=False", ""])
    return st.one_of(
        call("draw", count, reshuffle),
        call("draw", optional("{}", count), text("until={}", conditions(values)), reshuffle),
        call("discard", *throws),
        call("discard", *chosen),
        call("redraw", *throws, reshuffle),
        call("redraw", *chosen, reshuffle),
        call("look", count, optional("take={}", count), text("prefer={}", prefers)),
        call("search", WHERES, optional("take={}", count), optional("prefer={}", prefers)),
        call("shuffle"),
    )


@st.composite
def mulligan_steps(pick, keeps, prefers):
    keep, most = pick(keeps), pick(st.integers(0, 3))
    extras = [pick(optional(key + "={}", st.integers(0, most))) for key in ("free", "taken")]
    prefer = "" if keep == "best" else pick(optional("prefer={}", prefers))
    return pick(call("mulligan", *map(st.just, [keep, f"most={most}", *extras, prefer])))


@st.composite
def cases(pick, *, best=False, ranges=True):
    """With `best`, some step chooses so, and there is no `given`."""
    deck = "abc" + "".join(pick(st.lists(st.sampled_from("aabcd"), min_size=2, max_size=4)))
    mulligans, other_size = pick(st.booleans()), pick(st.sampled_from([0, 0, 1, 2]))
    size, cards = pick(st.sampled_from([2, 3, 1, 3, 0])), "".join(pick(st.permutations(deck)))
    holds = cards[: pick(st.sampled_from([0, 0, min(size, 1), size]))]
    other_holds = cards[-1] if other_size and pick(st.booleans()) else ""

    values = numbers(mulligans=mulligans)
    prefers = preferences(values) | (st.just("best") if best else st.nothing())
    steps = pick(st.lists(later_steps(values, prefers), min_size=not mulligans, max_size=3))
    if ranges and pick(st.integers(0, 3)) == 3:
        steps.insert(pick(st.integers(0, len(steps))), f"draw({pick(st.integers(0, 1))}..2)")
    if mulligans:
        keeps = conditions(values) | (st.just("best") if best else st.nothing())
        steps.insert(0, pick(mulligan_steps(keeps, prefers)))
    if pick(st.integers(0, 3)) == 3:
        first_best = next((at for at, step in enumerate(steps) if "best" in step), len(steps))
        if first_best >= mulligans:
            at = pick(st.integers(mulligans, first_best))
            steps.insert(at, pick(call("given", conditions(values))))
    if best and "best" not in "".join(steps):
        choice = st.sampled_from(
            [
                "redraw(best)",
                "redraw(best, most=1)",
                "look(2, prefer=best)",
                "draw(until=best)",
                "draw(2, until=best, reshuffle=True)",
            ]
        )
        earliest = max([mulligans, *(at + 1 for at, step in enumerate(steps) if "given" in step)])
        steps.insert(pick(st.integers(earliest, len(steps))), pick(choice))

    asked = numbers(mulligans=mulligans, seat="me.")
    if other_size:
        asked |= text("{} + 2 * {}", asked, numbers(mulligans=False, seat="you."))
    question = pick(asked | conditions(asked))
    given = "" if best else pick(optional("{}", conditions(asked)))
    return Case(in_order(deck), size, tuple(steps), question, holds, given, other_size, other_holds)
