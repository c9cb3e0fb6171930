"""Reading the steps. Each is written like a call, and is read, never run."""

import ast
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from drawodds.base import limits
from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.names import find, fold, listed, nearest
from drawodds.base.text import quote
from drawodds.games.model import CardSet
from drawodds.questions.checker import Checker
from drawodds.questions.scope import Scope, items
from drawodds.questions.slips import written_number
from drawodds.questions.steps import words
from drawodds.questions.steps.model import (
    BEST,
    USUAL_MULLIGANS,
    Discard,
    Draw,
    Given,
    Look,
    Mulligan,
    Prefer,
    Reshuffle,
    Search,
    Shuffle,
    Step,
    Steps,
    is_best,
)
from drawodds.questions.steps.sizes import Sizes
from drawodds.questions.syntax import Source, parse
from drawodds.questions.tree import Constant, Node, constant, leaves, truth

# Each step's arguments, of which only the first may go without its name.
FORMS = {
    "draw": ("N", "until", "reshuffle"),
    "discard": ("WHERE", "least", "most", "prefer"),
    "redraw": ("WHERE", "least", "most", "prefer", "reshuffle"),
    "look": ("N", "take", "prefer"),
    "search": ("WHERE", "take", "prefer"),
    "shuffle": (),
    "given": ("Q",),
    "mulligan": ("KEEP", "most", "free", "prefer", "taken"),
}
_RANGE = re.compile(r"^(\s*\w+\s*[(（]\s*-?\d+\s*)\.\.(?=\s*-?\d)")

Arguments = Mapping[str, ast.expr]


def form_of(name: str) -> str:
    keys = FORMS[name]
    return f"{name}({', '.join([*keys[:1], *(f'{key}=...' for key in keys[1:])])})"


def read_steps(checker: Checker, texts: Sequence[str]) -> Steps:
    """The checker is left knowing how large the first seat can end up."""
    sources = [_parse(text) for text in texts]
    if len(sources) > limits.STEPS:
        extra = sources[limits.STEPS]
        raise extra.error(
            tr(
                "there are {count} steps; the limit is {limit}",
                count=len(sources),
                limit=limits.STEPS,
            ),
            extra.tree,
        )
    if checker.names.situation.table.ranges:
        raise DrawoddsError(
            tr("{--range} does not combine with {--then}. Give the cards with {--holds}.")
        )
    reader = _Reader(checker)
    steps = [reader.read(source, is_first=source is sources[0]) for source in sources]
    reader.resize(reader.sizes)
    situation = checker.names.situation
    only_prizes = situation.prizes is not None and len(situation.seats) == 2
    read = Steps([tuple(steps)], None, sources, reader.words, reader.others_matter, only_prizes)
    if reader.ranged is None:
        return read
    at, draws = reader.ranged
    ranged = steps[at]
    assert isinstance(ranged, Draw)
    variants = [(*steps[:at], replace(ranged, count=constant(n)), *steps[at + 1 :]) for n in draws]
    return replace(read, variants=variants, draws=draws)


def _parse(text: str) -> Source:
    """A range is read as a power, which is as long, and is no part of the language."""
    source = parse(_RANGE.sub(r"\1**", text), "then")
    return (
        source._replace(text=source.text.replace("**", "..", 1)) if _RANGE.match(text) else source
    )


class _Reader:
    def __init__(self, checker: Checker) -> None:
        self._checker, self._names = checker, checker.names
        table = self._names.situation.table
        opening = [sizes[0] for sizes in table.sizes]
        cards = sum(table.pile) + sum(table.held[0])
        others = sum(map(table.places, range(1, len(table.held))))
        self.sizes = Sizes(min(opening), max(opening), max(opening), cards, others)
        self.others_matter = self._after_best = False
        self.ranged: tuple[int, range] | None = None
        self.words: list[str] = []

    def resize(self, sizes: Sizes) -> None:
        self._checker.resize_first_seat(range(sizes.least, sizes.most + 1))

    def read(self, source: Source, *, is_first: bool) -> Step:
        self._source = source
        name, arguments = self._call(source)
        if name == "mulligan" and not is_first:
            raise source.error(tr("mulligan can only be the first step"), source.tree)
        builders: Mapping[str, Callable[[Arguments], Step]] = {
            "draw": self._draw,
            "discard": lambda given: self._discard(given, redraws=False),
            "redraw": lambda given: self._discard(given, redraws=True),
            "look": self._look,
            "search": self._search,
            "shuffle": lambda _: Shuffle(),
            "given": self._given,
            "mulligan": self._mulligan,
        }
        self.resize(self.sizes)
        step = builders[name](arguments)
        may_run_short = self.sizes.wanted(step) > self.sizes.left
        if isinstance(step, Draw | Discard):
            reshuffle = self._reshuffle(step, arguments)
            step = replace(step, reshuffle=reshuffle if may_run_short else False)
        self.others_matter |= may_run_short or isinstance(step, Search | Shuffle)
        self._after_best |= is_best(step)
        any_card = isinstance(step, Discard) and step.cards == self._checker.conditions.deck
        self.sizes = self.sizes.after(step, any_card=any_card)
        written = {
            key: ast.get_source_segment(source.text, node) or "" for key, node in arguments.items()
        }
        self.words.append(words.describe(step, written))
        return step

    def _call(self, source: Source) -> tuple[str, Arguments]:
        node = source.tree
        function = node.func if isinstance(node, ast.Call) else node
        written = function.id if isinstance(function, ast.Name) else source.text
        name = find(written, FORMS)
        if name is None:
            hint = tr(
                "{hint} The steps are {forms}.", hint=nearest(written, FORMS), forms=listed(FORMS)
            )
            raise source.error(
                tr("unknown step {written}.{hint}", written=quote(written), hint=hint), node
            )
        keys, form = FORMS[name], tr("the form is {form}", form=form_of(name))
        if not isinstance(node, ast.Call):
            raise source.error(form, node)
        for extra in node.args[bool(keys) :]:
            raise source.error(form, extra)
        arguments = dict(zip(keys, node.args, strict=False))
        for keyword in node.keywords:
            if keyword.arg not in keys[1:] or keyword.arg in arguments:
                raise source.error(form, keyword.value)
            arguments[keyword.arg] = keyword.value
        return name, arguments

    def _reshuffle(self, step: Step, arguments: Arguments) -> Reshuffle:
        if (written := arguments.get("reshuffle")) is None:
            return False if isinstance(step, Draw) and "N" not in arguments else None
        if (word := fold(ast.unparse(written))) not in ("true", "false"):
            raise self._source.error(tr("reshuffle is True or False"), written)
        return word == "true"

    def _given(self, arguments: Arguments) -> Given:
        if not arguments:
            cause = tr("say what must hold, as in given(count(land) == 2)")
            raise self._source.error(cause, self._source.tree)
        if self._after_best:
            cause = tr(
                "given cannot follow best, since a choice would change which games count. Put it "
                "before, or spell the choice out with prefer."
            )
            raise self._source.error(cause, self._source.tree)
        return Given(self._condition(arguments["Q"], "Q"))

    def _draw(self, arguments: Arguments) -> Draw:
        if not arguments.keys() - {"reshuffle"}:
            raise self._source.error(
                tr("say how many, as in draw(2) or draw(until=...)"), self._source.tree
            )
        written = arguments.get("N")
        if isinstance(written, ast.BinOp) and _RANGE.match(self._source.text):
            count = self._range(written)
        else:
            count = self._count(written, self.sizes.cards)
        if "until" not in arguments:
            return Draw(count)
        if self._says_best(arguments["until"]):
            return Draw(count, BEST)
        self.resize(self.sizes.drawing(0, max(count.high, 0)))
        return Draw(count, self._condition(arguments["until"], "until"))

    def _range(self, node: ast.BinOp) -> Node:
        first, last = written_number(node.left), written_number(node.right)
        if first is None or last is None or not 0 <= first <= last <= limits.DECK_CARDS:
            cause = tr(
                "a range rises from 0 or more to {limit:,} at most, as in draw(0..5)",
                limit=limits.DECK_CARDS,
            )
            raise self._source.error(cause, node)
        if self.ranged or self._names.situation.swept is not None:
            raise self._source.error(tr("only one size or draw may be a range"), node)
        self.ranged = len(self.words), range(first, last + 1)
        return Node(first, last, False)  # each variant puts its own number here

    def _discard(self, arguments: Arguments, *, redraws: bool) -> Discard:
        where, cards = arguments.get("WHERE"), self._checker.conditions.deck
        most = self._count(arguments.get("most"), self.sizes.cards)
        least = self._count(arguments.get("least"), 0)
        if "most" in arguments and least.low > most.high:
            raise self._source.error(tr("least is more than most"), arguments["least"])
        if where and self._says_best(where):
            return Discard(cards, most, self._only_best(arguments), redraws, least)
        if "least" in arguments and not {"most", "prefer"} & arguments.keys():
            cause = tr("least alone would throw every card. Add most=, or prefer= to choose.")
            raise self._source.error(cause, arguments["least"])
        cards = self._matching(where) if where else cards
        self.resize(self.sizes.throwing(max(most.high, 0)))
        return Discard(cards, most, self._prefer(arguments), redraws, least)

    def _matching(self, where: ast.expr) -> CardSet:
        excuses = self._names.wild_readings + self._names.empty_readings
        cards = self._checker.conditions.cards(where, Scope(self._source))
        if not cards and self._names.wild_readings + self._names.empty_readings == excuses:
            raise self._source.error(tr("no card of the game meets this condition"), where)
        return cards

    def _search(self, arguments: Arguments) -> Search:
        if "WHERE" not in arguments:
            cause = tr(
                "say which cards to search for, as in search(land) or search(True, prefer=best)"
            )
            raise self._source.error(cause, self._source.tree)
        step = Search(self._matching(arguments["WHERE"]), self._count(arguments.get("take"), 1), ())
        self.resize(self.sizes.after(step))
        return replace(step, prefer=self._prefer(arguments))

    def _look(self, arguments: Arguments) -> Look:
        if not {"N", "prefer"} <= arguments.keys():
            cause = tr("look needs N and prefer, as in look(3, prefer=count(land)) or prefer=best")
            raise self._source.error(cause, self._source.tree)
        step = Look(self._count(arguments["N"], 0), self._count(arguments.get("take"), 1), ())
        self.resize(self.sizes.after(step))
        return replace(step, prefer=self._prefer(arguments))

    def _mulligan(self, arguments: Arguments) -> Mulligan:
        if "KEEP" not in arguments:
            cause = tr(
                "say which hands to keep, as in mulligan(2 <= count(land) <= 5) or mulligan(best)"
            )
            raise self._source.error(cause, self._source.tree)
        most = self._fixed(arguments, "most", USUAL_MULLIGANS, limits.MULLIGANS)
        free, taken = (self._fixed(arguments, key, 0, most) for key in ("free", "taken"))
        step = Mulligan(None, most, free, taken, ())
        self._checker.mulligans = most
        if self._says_best(arguments["KEEP"]):
            return replace(step, prefer=self._only_best(arguments))
        self.resize(self.sizes.after(step))
        keep = self._condition(arguments["KEEP"], "KEEP")
        return replace(step, keep=keep, prefer=self._prefer(arguments))

    def _value(self, node: ast.expr) -> Node:
        value = self._checker.check(self._source._replace(tree=node), 0)
        if any(leaf.seats != (0,) for leaf in leaves(value)):
            seat = self._names.situation.seats[0]
            cause = tr(
                "a step reads only the first seat, {seat}: the others' cards are unseen",
                seat=seat,
            )
            raise self._source.error(cause, node)
        return value

    def _condition(self, node: ast.expr, name: str) -> Node:
        value = self._value(node)
        if isinstance(value, Constant) and not value.true_or_false:
            raise self._source.error(
                tr("{name} is a condition on the hand, not a number", name=name), node
            )
        return truth(value)

    def _count(self, node: ast.expr | None, default: int) -> Node:
        count = constant(default) if node is None else self._value(node)
        if node and count.high < 0:
            raise self._source.error(tr("a number of cards cannot be negative"), node)
        return count

    def _fixed(self, arguments: Arguments, key: str, default: int, most: int) -> int:
        if key not in arguments:
            return default
        number = self._value(arguments[key])
        if not isinstance(number, Constant) or not 0 <= number.low <= most:
            raise self._source.error(
                tr("{key} is a fixed number from 0 to {most}", key=key, most=most), arguments[key]
            )
        return number.low

    def _prefer(self, arguments: Arguments) -> Prefer:
        if (written := arguments.get("prefer")) is None:
            return ()
        if self._says_best(written):
            return BEST
        return tuple(map(self._value, items(written) or [written]))

    def _says_best(self, node: ast.expr) -> bool:
        if not isinstance(node, ast.Name) or fold(node.id) != BEST:
            return False
        return self._names.meaning(node, Scope(self._source)) is None

    def _only_best(self, arguments: Arguments) -> Prefer:
        if "prefer" in arguments and not self._says_best(arguments["prefer"]):
            cause = tr("best already makes every choice of this step. Leave out prefer.")
            raise self._source.error(cause, arguments["prefer"])
        return BEST
