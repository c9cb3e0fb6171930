"""`shape`: whether the counts of the values are these, in any order."""

import re
from collections import Counter
from collections.abc import Sequence

from drawodds.base.language import marked, tr
from drawodds.base.text import counted, quote
from drawodds.games.model import CardSet
from drawodds.questions.functions.call import Call, Function
from drawodds.questions.functions.logic import all_of, at_least
from drawodds.questions.functions.sets import sets_of
from drawodds.questions.tree import Node, constant, operation

_PATTERN = re.compile(r"[0-9x]+|([0-9]{1,4}|x)(-([0-9]{1,4}|x))+")
_HINT = marked(
    "Write x for any length, as in '55xx', and dashes if one has two digits: '10-1-1-1'."
)


def _build(call: Call) -> Node:
    written = call.node.args[0]
    text = (call.text(written) or "").lower()
    if not _PATTERN.fullmatch(text):
        cause = tr(
            "PATTERN is the lengths in any order, in quotes, as in shape('5431'). {hint}",
            hint=tr(_HINT),
        )
        raise call.scope.error(cause, written)
    groups, parts = call.groups(), text.split("-") if "-" in text else list(text)
    lengths = [int(part) for part in parts if part != "x"]
    if len(parts) > len(groups) or ("x" in parts and len(parts) < len(groups)):
        cause = tr(
            "{text} has {lengths}, but {by} has {values} here. {hint}",
            text=quote(text),
            lengths=counted(len(parts), "length"),
            by=call.by.name,
            values=counted(len(groups), "value"),
            hint=tr(_HINT),
        )
        raise call.scope.error(cause, written)
    if lengths != sorted(lengths, reverse=True):
        call.names.slips[
            tr("shape({text}) means these lengths in any order.", text=quote(text))
        ] = None
    lengths += [0] * (len(groups) - len(parts))
    if not _possible(call, groups, lengths):
        cause = tr(
            "no hand of {cards} has the shape {text}. {hint}",
            cards=counted(call.size, "card"),
            text=quote(text),
            hint=tr(_HINT),
        )
        call.names.refuse_slip((cause, written), call.scope)

    def reaching(length: int) -> Node:
        return sets_of(call, groups, length) if length else constant(len(groups))

    return all_of(
        at_least(operation("sum", reaching(n), operation("negate", reaching(n + 1))), times)
        for n, times in Counter(lengths).items()
    )


def _possible(call: Call, groups: Sequence[CardSet], lengths: Sequence[int]) -> bool:
    """For this hand, or another seat: a question may be asked of seats of several sizes."""
    stock = sorted(map(call.names.copies, groups), reverse=True)
    if any(n > copies for n, copies in zip(sorted(lengths, reverse=True), stock, strict=False)):
        return False
    free = sum(stock[: len(groups) - len(lengths)]) + sum(call.names.game.copies) - sum(stock)
    deals = call.names.situation.table.sizes
    sizes = {call.size, *(sum(deal[seat] for seat in call.seats) for deal in deals)}
    if len(call.seats) == 1:
        sizes.update(*deals)
    return any(0 <= size - sum(lengths) <= free for size in sizes)


SHAPE = Function(
    "shape", "shape(PATTERN, WHERE, by=ATTRIBUTE)", _build, leading=1, keywords=("by",), by="suit"
)
