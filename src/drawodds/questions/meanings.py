"""Refusing a line that has two common readings with different answers."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import option, tr
from drawodds.games.model import CardSet, Counts, Game, copies_in
from drawodds.games.notation import format_cards
from drawodds.games.situation import Situation
from drawodds.questions.checker import Checker
from drawodds.questions.scope import NamedTerm
from drawodds.questions.tree import Constant, Node, Operation, leaves, walk
from drawodds.questions.wilds import NATURAL, spent_twice

if TYPE_CHECKING:
    from drawodds.questions.steps.model import Steps


def refuse_two_meanings(checker: Checker, roots: Iterable[Node]) -> None:
    terms = checker.game_terms.items()
    coarse = {node: each for node, each in terms if each[0].term.settled_by}
    for root in roots:
        _refuse_coarse_comparison(root, coarse)
        if spent_twice(root, checker.spenders):
            natural = [name for name in checker.names.game.terms if name.startswith(NATURAL)]
            cause = tr(
                "two parts of this would each spend the same wild cards. Write one part without "
                "them, as in {example}.",
                example=tr(" or ").join([*natural, "sets(2, not wild)"]),
            )
            raise DrawoddsError(cause)


def _refuse_coarse_comparison(
    root: Node, coarse: Mapping[Node, tuple[NamedTerm, tuple[int, ...]]]
) -> None:
    """Seats may not be compared by a term whose ties another term breaks."""
    for node in walk(root) if len(coarse) > 1 else ():
        if isinstance(node, Operation) and node.operator in (">=", "=="):
            parts = _outside(node, coarse)
            inside = [coarse[part] for part in parts if part in coarse]
            both_vary = not any(isinstance(side, Constant) for side in node.operands)
            difference = any(isinstance(p, Operation) and p.operator == "negate" for p in parts)
            if len({hand for _, hand in inside}) > 1 and (both_vary or difference):
                name, term, _ = inside[0][0]
                raise DrawoddsError(
                    tr(
                        "hands of one {term} would count as equal here, whatever their kickers. "
                        "To find the better hand, compare {settled_by}.",
                        term=name,
                        settled_by=term.settled_by,
                    )
                )


def _outside(comparison: Operation, terms: Mapping[Node, object]) -> list[Node]:
    """What it compares, down to these terms, and short of any comparison inside it."""
    parts = list(comparison.operands)
    for part in parts:  # it grows as it is read
        if isinstance(part, Operation) and part not in terms and part.operator not in (">=", "=="):
            parts += [operand for operand in part.operands if operand not in parts]
    return parts


def refuse_open_holds(
    situation: Situation, questions: Iterable[Node], steps: "Steps | None"
) -> None:
    """In a list, `land=2` may mean two lands, or two and whatever else is dealt."""
    game, table = situation.game, situation.table
    if not game.is_list or not any(map(any, table.held)):
        return
    everything = (1 << len(game.cards)) - 1
    sets = [cards for leaf in leaves(*questions) for cards in leaf.card_sets]
    read = [cards for cards in (*sets, *(steps.card_sets if steps else ())) if cards != everything]
    for seat, name in enumerate(situation.seats):
        if not table.places(seat) or name in situation.holds_more or name in situation.ranges:
            continue
        for card, cards in _held(game, table.held[seat]):
            if copies_in(cards, table.pile) and any(cards & each for each in read):
                whose = f"{name}." * (len(situation.seats) > 1)
                written = card if card.isidentifier() else repr(card)
                exactly = f"{whose}count({written}) == {copies_in(cards, table.held[seat])}"
                held = f"{name}={format_cards(game, table.held[seat])}"
                raise DrawoddsError(
                    tr(
                        "{--holds} has two readings here. For exactly so many of {card}, write "
                        "{exactly} in its place. For these and perhaps more, write {at_least}.",
                        card=written,
                        exactly=option("then", f"given({exactly})")
                        if steps and not seat
                        else option("given", exactly),
                        at_least=option("holds", f"{held},..."),
                    )
                )


def _held(game: Game, held: Counts) -> Iterator[tuple[str, CardSet]]:
    """Each name in a hand, with all its printings."""
    for name in (card.name for card, copies in zip(game.cards, held, strict=True) if copies):
        yield name, sum(1 << at for at, card in enumerate(game.cards) if card.name == name)
