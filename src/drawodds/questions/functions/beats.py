"""`beats`: whether a hand holds a play that beats this one.

It does if it holds any play of a more powerful kind, or a higher one of the same kind and length.
Each of those is written out with `sets`, `run` and `count`.
"""

from collections import Counter
from collections.abc import Sequence

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.names import listed
from drawodds.base.text import quote
from drawodds.climbing.plays import Ladder, Play, bodies, ladder, plays_of
from drawodds.games.model import CardSet, Counts, PlayKind, Value
from drawodds.games.notation import parse_cards
from drawodds.questions.functions.call import Call, Function
from drawodds.questions.functions.logic import all_of, any_of, at_least
from drawodds.questions.functions.run import GAP, run_of
from drawodds.questions.functions.sets import sets_of
from drawodds.questions.functions.total import count_of
from drawodds.questions.tree import Node, operation
from drawodds.questions.wilds import WILD


def _build(call: Call) -> Node:
    _check_rules(call)
    play = _read_play(call)
    stronger = [kind for kind in call.names.game.plays.values() if kind.power > play.kind.power]
    # A hand with a bomb wins anyway, so the other plays need only be right for hands with none.
    bombs = [kind.copies for kind in stronger if not (kind.values or kind.chain or kind.wings)]
    most = call.most_copies(list(call.by.cards.values()))
    ways = [
        _holds(call, kind, ladder(kind, call.by), kind.chain or 1, most)
        for kind in stronger
        if kind.copies <= min(bombs, default=most)
    ]
    if play.body:
        higher = ladder(play.kind, call.by)[play.place + 1 :]
        most = min([most, *(copies - 1 for copies in bombs)])
        ways.append(_holds(call, play.kind, higher, len(play.body), most))
    return any_of(ways)


def _check_rules(call: Call) -> None:
    game, chosen = call.names.game, call.names.situation.wild
    if not game.plays:
        cause = tr("beats needs the game's kinds of play, and this game has no [plays]")
        raise call.scope.error(cause, call.node)
    call.names.wild_readings += 1
    if (game.wild or WILD in (*game.terms, *game.tags)) if chosen is None else chosen:
        cause = tr("beats has no rule for wild cards. To ask without them, use {--wild:none}.")
        raise call.scope.error(cause, call.node)


def _read_play(call: Call) -> Play:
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
    found = plays_of(names.game, cards)
    if not found:
        cause = tr(
            "{text} is no play. The kinds of play are {plays}.",
            text=quote(text),
            plays=listed(names.game.plays, 20),
        )
        raise call.scope.error(cause, written)
    play = _chosen(call, text, found)
    lacking = _still_dealt(call, cards)
    names.undealt_plays[text] = tuple(map(min, lacking, names.undealt_plays.get(text, lacking)))
    return play


def _chosen(call: Call, text: str, found: dict[str, Play]) -> Play:
    """The reading that `kind=` names, or else the first. A note names any other."""
    play, *others = found.values()
    if (written := call.keywords.get("kind")) is not None:
        name = call.names.find(call.text(written) or "?", found, written, call.scope)
        if name is None:
            raise call.scope.error(
                tr("{text} can only be read as {found}", text=quote(text), found=listed(found)),
                written,
            )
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


def _still_dealt(call: Call, cards: Counts) -> Counts:
    """Those of the play's cards that are neither seen nor known to be in another hand."""
    situation = call.names.situation
    others = [held for seat, held in enumerate(situation.table.held) if seat not in call.seats]
    placed = zip(cards, situation.seen, *others, strict=False)
    return tuple(max(wanted - sum(known), 0) for wanted, *known in placed)


def _holds(call: Call, kind: PlayKind, values: Ladder, length: int, most: int) -> Node:
    """A play with its body among `values`. Right for hands with at most `most` of any value."""
    cards, wings = call.by.cards, kind.wings * length
    if kind.values:
        needs = Counter(kind.values).items()
        return all_of(at_least(count_of(call, cards[value]), n) for value, n in needs)
    if kind.copies > most:
        return any_of([])
    in_body = kind.copies // kind.wing_copies
    if wings and most // kind.wing_copies > in_body:
        # A body's spare copies are no wings, so it matters which body is played.
        return any_of(_with_wings(call, kind, body, most) for _, body in bodies(values, length))
    row = tuple(GAP if value is None else cards[value] for value in values)
    body = at_least((run_of if length > 1 else sets_of)(call, row, kind.copies), length)
    if not wings:
        return body
    every = _wings(call, list(cards.values()), kind.wing_copies, most)
    return all_of([body, at_least(every, wings + length * in_body)])


def _with_wings(call: Call, kind: PlayKind, body: Sequence[Value], most: int) -> Node:
    cards = call.by.cards
    others = [having for value, having in cards.items() if value not in body]
    held = sets_of(call, [cards[value] for value in body], kind.copies)
    wings = _wings(call, others, kind.wing_copies, most)
    return all_of([at_least(held, len(body)), at_least(wings, kind.wings * len(body))])


def _wings(call: Call, groups: Sequence[CardSet], copies: int, most: int) -> Node:
    """How many wings these values can make."""
    if copies == 1:
        return count_of(call, sum(groups))
    sizes = range(copies, max(most, copies) + 1, copies)
    return operation("sum", *(sets_of(call, groups, size) for size in sizes))


BEATS = Function(
    "beats", "beats(PLAY, kind=KIND)", _build, leading=1, optional=0, keywords=("kind",)
)
