"""A question and its conditions, checked once for each answer that they call for."""

import ast
from collections.abc import Hashable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, Self

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import current_wording, tr
from drawodds.base.names import listed
from drawodds.games.model import CardSet, Counts, Game, Term
from drawodds.games.situation import Situation, Table, build_situation
from drawodds.questions.checker import Checker, OwnCards
from drawodds.questions.defaults import attributes_by_default, wilds_left_unused
from drawodds.questions.meanings import refuse_open_holds, refuse_two_meanings
from drawodds.questions.ratio import Ratio
from drawodds.questions.scope import NamedTerm, Names, Scope
from drawodds.questions.syntax import Source, parse
from drawodds.questions.tree import Node, Operation, Query, leaves, operation, truth

if TYPE_CHECKING:
    from drawodds.questions.steps.model import Steps


class Usage(NamedTuple):
    """What the questions turned out to use."""

    terms: Mapping[str, Term] = {}
    tags: Set[str] = frozenset()
    over_seats: bool = False  # an aggregate such as `any` covers all the seats
    slips: Sequence[str] = ()
    wild: CardSet = 0
    plays: Mapping[str, str] = {}
    to_beat: Mapping[Counts, Set[tuple[int, ...]]] = {}  # plays, each with the hands that try
    value_names: Sequence[str] = ()  # of the question's values, from 0
    wild_notes: Sequence[str] = ()  # that the game's wild cards went unused


class Queries(NamedTuple):
    by_seat: Mapping[str | None, Query]  # one entry, under None, when the seat is said
    same_as: Mapping[str, str]  # a seat -> an earlier one whose answer must be the same
    given_per_seat: bool
    usage: Usage
    steps: "Steps | None" = None
    own_cards: Sequence[Sequence[OwnCards]] = ()  # every reading of one comparison, for one answer

    @property
    def are_shares(self) -> bool:
        questions = [query.question for query in self.by_seat.values()]
        return all(isinstance(each, Ratio) and each.is_share for each in questions)


def check_question(
    situation: Situation,
    question: str,
    given: Sequence[str] = (),
    then: Sequence[str] = (),
    *,
    lenient: bool = False,
) -> Queries:
    """`lenient` lets slips pass."""
    if then:
        queries, named = _read(situation, question, given, then, lenient)
    else:
        queries, named = _read_for_any_cards(_AnyCards.of(situation), question, (*given,), lenient)
    refuse_open_holds(
        situation, [each.question for each in queries.by_seat.values()], queries.steps
    )
    if None in queries.by_seat:
        return queries
    return queries._replace(same_as=_seats_alike(situation, named))


@dataclass(frozen=True)
class _AnyCards:
    """A situation with its known cards put back, so that no check can depend on them.

    Other hands then reuse the trees, and with them the listing's plans and programs. Only the
    seen cards of a deck with fetch lands stay, since those cannot find them.
    """

    situation: Situation = field(compare=False)
    key: Hashable  # all that is left of it, and the wording of any note

    @classmethod
    def of(cls, situation: Situation) -> Self:
        game, nothing = situation.game, (0,) * len(situation.seen)
        table = Table(game.copies, (nothing,) * len(situation.seats), situation.table.sizes)
        seen = situation.seen if game.facts and game.facts.finds else nothing
        blank = replace(situation, table=table, seen=seen, ranges={}, holds_more=frozenset())
        parts = (vars(blank) | {"game": id(game)}).values()
        key = tuple(tuple(part.items()) if isinstance(part, Mapping) else part for part in parts)
        return cls(blank, (key, current_wording()))


@lru_cache(maxsize=8)
def _read_for_any_cards(
    setting: _AnyCards, question: str, given: Sequence[str], lenient: bool
) -> tuple[Queries, Set[int]]:
    return _read(setting.situation, question, given, (), lenient)


def _read(
    situation: Situation, question: str, given: Sequence[str], then: Sequence[str], lenient: bool
) -> tuple[Queries, Set[int]]:
    """With the seats that it tells from the others."""
    names = Names(situation)
    names.lenient = lenient
    checker = Checker(names)
    source = parse(question)
    conditions = [parse(text, "given") for text in given]
    for name, term in situation.terms.items():
        parse(term.text, "term", name)
    steps = None
    if then:
        from drawodds.questions.steps.read import read_steps  # most questions have none

        steps = read_steps(checker, then)
        checker.take_own_cards()  # a step can read no other seat
    seats, (first, *others) = situation.seats, situation.players
    tree = checker.check(source, first, fraction=True)
    per_seat = checker.seat_left_unsaid
    first_given, given_per_seat = _condition(checker, conditions, first)
    if given_per_seat and not per_seat and others:
        raise DrawoddsError(
            tr(
                "{--given} does not say whose hand it means. Put a seat and a dot before each "
                "term or function ({seats}), or use any(...).",
                seats=listed(seats),
            )
        )
    query = Query(tree, first_given)
    by_seat = {seats[first] if per_seat else None: query}
    own_cards = checker.take_own_cards()
    for seat in others if per_seat else ():
        tree = checker.check(source, seat, fraction=True)
        by_seat[seats[seat]] = Query(tree, _condition(checker, conditions, seat)[0])
        own_cards += checker.take_own_cards()
    refuse_two_meanings(checker, [*query.roots, *(steps.trees if steps else ())])
    if steps and steps.best is not None:
        _check_best(steps, steps.best, given, list(by_seat))
    apart = checker.seats_named | ({0} if steps else set())
    if situation.wild is not None and not names.wild_readings:
        raise DrawoddsError(
            tr(
                "nothing in the question reads {--wild}. Use a term that honours wild cards, "
                "or write them in, as in sets(3, wild=wild) or count(wild)."
            ),
            argument="wild",
        )
    usage = Usage(
        names.terms_used,
        names.tags_used,
        checker.aggregates.ranged_over_seats,
        [*names.slips, *attributes_by_default(names)],
        names.wild,
        names.plays,
        names.to_beat,
        _value_names(query.question, checker),
        # Sample deals have conditions, but no question of their own.
        list(wilds_left_unused(checker, [question] if leaves(query.question) else given)),
    )
    return Queries(by_seat, {}, given_per_seat and per_seat, usage, steps, own_cards), apart


def _value_names(question: Node, checker: Checker) -> Sequence[str]:
    if question in checker.game_terms:
        return checker.game_terms[question][0].term.values
    if isinstance(question, Operation) and question.operator in ("min", "max"):
        named = {_value_names(each, checker) for each in question.operands}
        return named.pop() if len(named) == 1 else ()
    return ()


def _check_best(
    steps: "Steps", step: int, given: Sequence[str], seats: Sequence[str | None]
) -> None:
    if given:
        raise steps.error(
            step,
            tr(
                "best cannot be used with {--given}, since a choice would change which deals "
                "count. Put the condition in the question, or spell the choice out with "
                "prefer."
            ),
        )
    if len(seats) > 1:
        raise steps.error(
            step,
            tr(
                "best needs one answer to aim for, but the question has one for each seat. Put a "
                "seat and a dot before each term or function ({seats}).",
                seats=listed(seats),
            ),
        )


def _condition(checker: Checker, sources: Sequence[Source], seat: int) -> tuple[Node | None, bool]:
    """All the conditions as one, and whether any leaves its seat unsaid."""
    trees, unsaid = [], False
    for source in sources:
        trees.append(truth(checker.check(source, seat)))
        unsaid |= checker.seat_left_unsaid
    return operation("min", *trees) if trees else None, unsaid


def _seats_alike(situation: Situation, named: Set[int]) -> dict[str, str]:
    table = situation.table
    first_of_kind: dict[object, str] = {}
    same_as = {}
    ranges = {each.seat: (each.hands, each.weights) for each in table.ranges}
    for seat, name in enumerate(situation.seats):
        if seat not in named and seat in situation.players:
            kind = table.held[seat], tuple(sizes[seat] for sizes in table.sizes), ranges.get(seat)
            if first_of_kind.setdefault(kind, name) != name:
                same_as[name] = first_of_kind[kind]
    return same_as


class _AnySeatChecker(Checker):
    """A game's term may name a seat that only some --deal will have."""

    def seat(self, node: ast.Name, scope: Scope) -> int:  # noqa: ARG002
        return self.seats.setdefault(node.id, len(self.seats))


def check_game_terms(game: Game) -> None:
    """Refuse a game file that has a broken term, even one that is not asked about."""
    situation = build_situation(game)
    for name, term in game.terms.items():
        names = Names(situation)
        checker = _AnySeatChecker(names)
        try:
            source = parse(term.text)
            scope = Scope(source, is_users=False, terms=(NamedTerm(name, term, is_users=False),))
            try:
                checker.whole_or_fraction(source.tree, scope)
            except DrawoddsError:
                if any(isinstance(part, ast.Call) for part in ast.walk(source.tree)):
                    raise
                checker.conditions.cards(source.tree, scope)
        except DrawoddsError as error:
            raise error.reworded(f"{game.name}: terms.{name}: {error.cause}") from None
