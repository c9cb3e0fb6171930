"""A question and its conditions, checked once for each answer that they call for."""

import ast
from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from drawodds.base.errors import DrawoddsError
from drawodds.base.names import listed
from drawodds.games.model import Game, Term
from drawodds.games.situation import Situation, build_situation
from drawodds.questions.checker import Checker
from drawodds.questions.scope import NamedTerm, Names, Scope
from drawodds.questions.syntax import Source, parse
from drawodds.questions.tree import Node, Query, operation, truth


class Usage(NamedTuple):
    """What the questions turned out to use."""

    terms: Mapping[str, Term] = {}
    tags: Set[str] = frozenset()
    over_seats: bool = False  # an aggregate such as `any` covers all the seats
    slips: Sequence[str] = ()


class Queries(NamedTuple):
    by_seat: Mapping[str | None, Query]  # one entry, under None, when the seat is said
    same_as: Mapping[str, str]  # a seat -> an earlier one whose answer must be the same
    given_per_seat: bool
    usage: Usage


def check_question(situation: Situation, question: str, given: Sequence[str] = ()) -> Queries:
    names = Names(situation)
    checker = Checker(names)
    source = parse(question)
    conditions = [parse(text, "--given") for text in given]
    for name, term in situation.terms.items():
        parse(term.text, f"the term {name}")
    first = checker.check(source, 0)
    per_seat = checker.seat_left_unsaid
    first_given, given_per_seat = _condition(checker, conditions, 0)
    seats = situation.seats
    if given_per_seat and not per_seat and len(seats) > 1:
        raise DrawoddsError(
            f"--given does not say whose hand it means. Put a seat and a dot before each term "
            f"or function ({listed(seats)}), or use any(...)."
        )
    by_seat = {seats[0] if per_seat else None: Query(first, first_given)}
    if per_seat:
        for seat in range(1, len(seats)):
            tree = checker.check(source, seat)
            by_seat[seats[seat]] = Query(tree, _condition(checker, conditions, seat)[0])
    same_as = _seats_alike(situation, checker.seats_named) if per_seat else {}
    usage = Usage(
        names.terms_used, names.tags_used, checker.aggregates.ranged_over_seats, list(names.slips)
    )
    return Queries(by_seat, same_as, given_per_seat and per_seat, usage)


def _condition(checker: Checker, sources: Sequence[Source], seat: int) -> tuple[Node | None, bool]:
    """All the conditions as one, and whether any leaves its seat unsaid."""
    trees, unsaid = [], False
    for source in sources:
        trees.append(truth(checker.check(source, seat)))
        unsaid |= checker.seat_left_unsaid
    return operation("min", *trees) if trees else None, unsaid


def _seats_alike(situation: Situation, named: set[int]) -> dict[str, str]:
    table = situation.table
    first_of_kind: dict[object, str] = {}
    same_as = {}
    for seat, name in enumerate(situation.seats):
        if seat not in named:
            kind = table.held[seat], tuple(sizes[seat] for sizes in table.sizes)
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
            scope = Scope(source, own=False, terms=(NamedTerm(name, term, own=False),))
            try:
                checker.value(source.tree, scope)
            except DrawoddsError:
                if any(isinstance(part, ast.Call) for part in ast.walk(source.tree)):
                    raise
                checker.conditions.cards(source.tree, scope)
        except DrawoddsError as error:
            cause = f"{game.name}: terms.{name}: {error.cause}"
            raise DrawoddsError(cause, error.text, error.position) from None
