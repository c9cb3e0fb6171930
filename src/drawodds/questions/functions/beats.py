"""`beats`: whether a hand holds a play that beats this one.

It does if it holds any play of a more powerful kind, or a higher one of the same kind and length.
Each of those is written out with `sets`, `run` and `count`.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.text import quote
from drawodds.climbing.plays import (
    Ladder,
    Play,
    bodies,
    is_ranked,
    kept_apart,
    ladder,
    least_replies,
    readings_of,
    stood_for,
)
from drawodds.climbing.reading import plays_written, wrong_kind
from drawodds.games.model import CardSet, PlayKind, Value, copies_in
from drawodds.games.notation import parse_cards
from drawodds.questions.functions.call import Call, Function, Holder
from drawodds.questions.functions.logic import all_of, any_of, at_least
from drawodds.questions.functions.run import GAP, WildRun, run_of
from drawodds.questions.functions.sets import WildSets, sets_of
from drawodds.questions.functions.total import count_of
from drawodds.questions.tree import Node, constant, operation


class NoRuleError(DrawoddsError):
    """With wild cards, it is not settled what beats the play."""


def can_beat(holder: Holder, play: Play, wild: CardSet) -> Node:
    game, hand = holder.names.game, _Hand(holder, wild)
    if not is_ranked(play, wild):
        raise NoRuleError(
            tr(
                "apps differ on how bombs with wild cards rank, so beats has no rule for a bomb. "
                "To ask without wild cards, use {--wild:none}."
            )
        )
    replies = sorted(least_replies(game, play), key=lambda reply: reply.name == play.name)
    # A hand with a bomb wins anyway, so the other plays need only be right for hands with none.
    stronger = [reply.kind for reply in replies if reply.name != play.name]
    bombs = [kind.copies for kind in stronger if not (kind.values or kind.chain or kind.wings)]
    most = holder.most_copies([cards | wild for cards in hand.cards.values()])
    ways = []
    for reply in replies:
        values = ladder(reply.kind, game.first_attribute)[reply.place :]
        if reply.name == play.name:
            short_of_a_bomb = min([most, *(copies - 1 for copies in bombs)])
            ways.append(hand.holds(reply.kind, values, len(reply.body), short_of_a_bomb))
        elif reply.kind.copies <= min(bombs, default=most):
            ways.append(hand.holds(reply.kind, values, len(reply.body), most))
    return any_of(ways)


def _build(call: Call) -> Node:
    if not call.names.game.plays:
        cause = tr("this needs the game's kinds of play, and this game has no [plays]")
        raise call.scope.error(f"beats: {cause}", call.node)
    wild = call.wild_in_play()
    try:
        return can_beat(call, _read_play(call, wild), wild)
    except NoRuleError as error:
        raise call.scope.error(error.cause, call.node) from None


def _read_play(call: Call, wild: CardSet) -> Play:
    names, written, text = call.names, call.node.args[0], call.text(call.node.args[0])
    if not text:
        raise call.scope.error(tr("PLAY is some cards in quotes, as in beats('56789')"), written)
    try:
        cards = parse_cards(names.game, text)
    except DrawoddsError as error:
        raise call.scope.error(
            tr("in the play {text}: {cause}", text=quote(text), cause=error.cause), written
        ) from None
    if any(count > card.copies for count, card in zip(cards, names.game.cards, strict=True)):
        cause = tr("{text} has more copies of a card than the deck has", text=quote(text))
        raise call.scope.error(cause, written)
    try:
        found = plays_written(names.game, text, cards, wild)
    except DrawoddsError as error:
        raise call.scope.error(error.cause, written) from None
    play = _chosen(call, text, found)
    readings = readings_of(names.game, cards, wild)
    if copies_in(wild, cards) and len(readings) > 1:
        note = tr(
            "With its wild cards, {text} has several readings. It is taken as {play}.",
            text=quote(text),
            play=play,
        )
        names.slips[note] = None
    names.to_beat.setdefault(cards, set()).add(call.seats)
    return play


def _chosen(call: Call, text: str, found: dict[str, Play]) -> Play:
    """The reading that `kind=` names, or else the first. A note names any other."""
    play, *others = found.values()
    if (written := call.keywords.get("kind")) is not None:
        name = call.names.find(call.text(written) or "?", found, written, call.scope)
        if name is None:
            raise call.scope.error(wrong_kind(text, found), written)
        play, others = found[name], []
    call.names.plays[text] = play.name
    for other in others:
        note = tr(
            "{text} is also the play {other}: for that, add kind={kind}.",
            text=quote(text),
            other=other,
            kind=other.name,
        )
        call.names.slips[note] = None
    return play


class _Hand:
    """Whether a hand holds a play. An answer is right if it can make at most `most` alike."""

    def __init__(self, holder: Holder, wild: CardSet) -> None:
        self._holder, self.wild, game = holder, wild, holder.names.game
        self.cards = {value: cards & ~wild for value, cards in game.first_attribute.cards.items()}
        self._free, self._apart = stood_for(game) if wild else [], kept_apart(game)

    def holds(self, kind: PlayKind, values: Ladder, length: int, most: int) -> Node:
        """A play with its body among `values`."""
        if kind.values:
            needs = Counter(kind.values)
            fixed = [self._count(v, n) for v, n in needs.items() if v not in self._free]
            free = {value: n for value, n in needs.items() if value in self._free}
            return all_of([*fixed, *([self._filled(free)] if free else [])])
        if kind.copies > most:
            return any_of([])
        if not kind.wings:
            return self._body(kind, values, length)
        wings, in_body = kind.wings * length, kind.copies // kind.wing_copies
        if self.wild:
            return self._winged_with_wilds(kind, values, length, most)
        if most // kind.wing_copies > in_body or self._may_be_a_body(self._apart, kind):
            # A body's spare copies are no wings, so it matters which body is played.
            return any_of(self._winged(kind, body, most) for _, body in bodies(values, length))
        every = self._wings(self.cards, kind, most)
        return all_of([self._body(kind, values, length), at_least(every, wings + length * in_body)])

    def _count(self, value: Value, least: int) -> Node:
        return at_least(count_of(self._holder, self.cards[value]), least)

    def _filled(self, needs: Mapping[Value, int]) -> Node:
        held = (
            operation("min", count_of(self._holder, self.cards[value]), constant(n))
            for value, n in needs.items()
        )
        return at_least(
            operation("sum", count_of(self._holder, self.wild), *held), sum(needs.values())
        )

    def _body(self, kind: PlayKind, values: Ladder, length: int) -> Node:
        holder, copies, free = self._holder, kind.copies, self._free
        if length == 1:
            faces = self.cards if kind.wings else holder.names.game.first_attribute.cards
            fixed = [faces[v] for v in values if v is not None and v not in free]
            groups = self.wild, *(self.cards[v] for v in values if v is not None and v in free)
            found = [sets_of(holder, fixed, copies)]
            if len(groups) > 1:
                made = WildSets(0, len(groups) - 1, False, holder.seats, groups, copies)
                found.append(made if kind.wings else self._with_its_own_value(made, values))
        elif self.wild:
            rows = (list(row) for _, row in groupby(values, lambda value: value is None))
            stretches = [[self.cards[v] for v in row if v is not None] for row in rows]
            found = [
                WildRun(0, len(stretch), False, holder.seats, (self.wild, *stretch), copies)
                for stretch in stretches
                if len(stretch) >= length
            ]
        else:
            found = [
                run_of(holder, tuple(GAP if v is None else self.cards[v] for v in values), copies)
            ]
        return any_of(at_least(each, length) for each in found)

    def _with_its_own_value(self, made: Node, values: Ladder) -> Node:
        """Wild cards alone stand for nothing else, so one card must show one of the values."""
        faces = self._holder.names.game.first_attribute.cards
        showing = sum(faces[value] for value in values if value in self._free)
        if not self.wild & ~showing:
            return made
        return all_of([at_least(made, 1), at_least(count_of(self._holder, showing), 1)])

    def _winged(self, kind: PlayKind, body: Sequence[Value], most: int) -> Node:
        held = sets_of(self._holder, [self.cards[value] for value in body], kind.copies)
        wings = self._wings(self.cards.keys() - body, kind, most)
        return all_of([at_least(held, len(body)), at_least(wings, kind.wings * len(body))])

    def _winged_with_wilds(self, kind: PlayKind, values: Ladder, length: int, most: int) -> Node:
        """In a hand with no bomb, one value takes every wild card. So a chain has none."""
        holder, unlike = self._holder, (self.cards.keys() - self._free) | self._apart
        if most > kind.copies or self._may_be_a_body(unlike, kind):
            raise NoRuleError(
                tr("beats has no rule for wild cards in the wings of this game's plays")
            )
        wilds = operation("negate", count_of(holder, self.wild))
        natural = operation("sum", constant(kind.copies), wilds)
        each = operation("divide", natural, constant(kind.wing_copies))
        in_body = operation("multiply", each, constant(length))
        wings = operation("sum", in_body, constant(kind.wings * length))
        every = self._wings(self.cards, kind, most)
        return all_of([self._body(kind, values, length), operation(">=", every, wings)])

    def _wings(self, values: Collection[Value], kind: PlayKind, most: int) -> Node:
        """How many wings these values' own cards can make."""
        every = self._any_wings(values, kind, most)
        if not (self._apart and self._apart.issubset(values)):
            return every
        apart = (self._any_wings([v], kind, most) for v in self.cards if v in self._apart)
        return operation("sum", every, operation("negate", operation("min", *apart)))

    def _any_wings(self, values: Iterable[Value], kind: PlayKind, most: int) -> Node:
        groups, copies = sorted(self.cards[value] for value in values), kind.wing_copies
        if copies == 1:
            return count_of(self._holder, sum(groups))
        sizes = range(copies, max(most, copies) + 1, copies)
        return operation("sum", *(sets_of(self._holder, groups, size) for size in sizes))

    def _may_be_a_body(self, values: Iterable[Value], kind: PlayKind) -> bool:
        groups = [self.cards[value] | self.wild * (value in self._free) for value in values]
        return self._holder.most_copies(groups) >= kind.copies


BEATS = Function(
    "beats", "beats(PLAY, kind=KIND)", _build, leading=1, optional=0, keywords=("kind",)
)
