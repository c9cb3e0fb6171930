"""Truths, for the functions that are written out with others."""

from collections.abc import Iterable

from drawodds.questions.tree import Node, constant, operation


def at_least(node: Node, number: int) -> Node:
    return operation(">=", node, constant(number))


def all_of(truths: Iterable[Node]) -> Node:
    return operation("min", *(list(truths) or [constant(True)]))


def any_of(truths: Iterable[Node]) -> Node:
    return operation("max", *(list(truths) or [constant(False)]))
