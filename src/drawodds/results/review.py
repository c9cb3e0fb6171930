"""The report, rows and chart of a review."""

import shlex
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from drawodds.base.language import as_flag, marked, tr
from drawodds.base.text import counted, printable
from drawodds.results.document import Document, Grid, Row, percent
from drawodds.results.play import useful_tiles
from drawodds.results.types.play import Action
from drawodds.results.types.review import NEGLIGIBLE, Compared, Review, Reviewed, ReviewedAction
from drawodds.results.types.story import Scene

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_MISTAKES, _FEWEST_SHOWN = 5, 3
_FIRST_WINDS = (
    marked("east at the start"),
    marked("south at the start"),
    marked("west at the start"),
    marked("north at the start"),
)
_ACTIONS = {
    "pass": marked("no call"),
    "pon": marked("pon"),
    "chi": marked("chi"),
    "declare": marked("riichi"),
    "silent": marked("silent"),
}


class _Step(NamedTuple):
    round: str
    number: int  # of the round
    choice: Reviewed | ReviewedAction

    @property
    def title(self) -> str:
        return tr("{round}, turn {turn}", round=self.round, turn=self.choice.turn)


def report(result: Review) -> Document:
    return _report(result, full=True)


def brief(result: Review) -> Document:
    return _report(result, full=False)


def _steps(result: Review) -> list[_Step]:
    """In the order of play."""
    steps = []
    for played in result.rounds:
        choices: list[Reviewed | ReviewedAction] = [
            *played.calls,
            *played.decisions,
            *played.declarations,
        ]
        steps += [
            _Step(played.name, played.number, each)
            for each in sorted(choices, key=lambda each: each.turn)
        ]
    return steps


def _decisions(result: Review) -> list[tuple[str, Reviewed]]:
    return [(played.name, each) for played in result.rounds for each in played.decisions]


def _player(result: Review) -> str:
    name = printable(result.names[result.seat])
    about = tr(", ").join(filter(None, [name, tr(_FIRST_WINDS[result.seat])]))
    return tr("seat {seat}", seat=result.seat) + f" ({about})"


def _costliest(steps: list[_Step], *, full: bool) -> list[_Step]:
    """The mistakes, and then others. A quick search's figures never lead."""
    costly = sorted(
        (step for step in steps if step.choice.deep and (step.choice.cost or 0) >= NEGLIGIBLE),
        key=lambda step: (not step.choice.mistake, -(step.choice.cost or 0)),
    )
    mistakes = sum(step.choice.mistake for step in costly)
    return costly[: max(mistakes if full else min(mistakes, _MOST_MISTAKES), _FEWEST_SHOWN)]


def _report(result: Review, *, full: bool) -> Document:
    steps = _steps(result)
    method = [
        tr(
            "Points are estimates (~) of what a choice is worth beside folding, as play riichi "
            "gives them."
        ),
        *(tr("{label}: {text}", label=tr("Note"), text=note) for note in result.setup.notes),
    ]
    is_one_turn = len({step.title for step in steps}) == 1 and all(s.choice.deep for s in steps)
    if is_one_turn:
        details = [part for step in steps for part in _detail(step)]
        return [[_headline(result)], *details, _story(result), method]
    costliest = _costliest(steps, full=full)
    if full:
        details = [part for step in costliest for part in _detail(step)]
        method.insert(0, tr("A star marks the figures of a quick search."))
        method.append(tr("{--round:R} with {--turn:T} shows one turn, searched in full."))
    else:
        lead = [line for step in costliest for line in (_said(step), f"  {_way_to_open(step)}")]
        details = [lead or [tr("No choice was found to cost much.")]]
        method.append(tr("--all shows every mistake, and every choice."))
    luck = [each.says for each in result.luck if each.chances]
    every = [_every(steps)] if full else []
    return [[_headline(result)], *details, _story(result), luck, *every, method]


def _headline(result: Review) -> str:
    def tally(mistakes: int, choices: list[Reviewed] | list[ReviewedAction]) -> str:
        judged = sum(each.judged for each in choices)
        return tr("{mistakes} of {judged}", mistakes=mistakes, judged=judged)

    rounds = result.rounds
    return tr(
        "Mistakes by {player}: discards {discards}, calls {calls}, riichi {riichi}.",
        player=_player(result),
        discards=tally(result.mistakes, [each for _, each in _decisions(result)]),
        calls=tally(result.call_mistakes, [each for played in rounds for each in played.calls]),
        riichi=tally(result.declaration_mistakes, [e for r in rounds for e in r.declarations]),
    )


def _said(step: _Step) -> str:
    return tr("{label}: {text}", label=step.title, text=step.choice.says)


def _way_to_open(step: _Step) -> str:
    return tr(
        "To see it, add {--round:{round}} {--turn:{turn}}", round=step.number, turn=step.choice.turn
    )


def _story(result: Review) -> list[str]:
    lines = []
    for played in result.rounds:
        line = tr("{label}: {text}", label=played.name, text=played.result.says)
        if scores := played.result.scores:
            line = tr("{story} You have {score:,}.", story=line, score=scores[result.seat])
        lines += [line, f"  {played.deal_in}"] if played.deal_in else [line]
    if len(result.rounds) > 1 and all(each.result.loser != result.seat for each in result.rounds):
        lines.append(tr("You never dealt in."))
    return lines


def _points(points: float | None) -> str:
    return "" if points is None else f"~{round(points):,}"


def _danger(chance: float | None) -> str:
    return "" if chance is None else percent(chance, 1)


def _detail(step: _Step) -> Document:
    decision, seen = step.choice, step.choice.scene
    position = tr(
        "Hand {hand}, dora indicator {dora}, {draws} left",
        hand=seen.hand,
        dora=seen.dora,
        draws=counted(seen.draws, "draw"),
    )
    if isinstance(decision, ReviewedAction):
        return [[_said(step), position], _play_command(seen)]

    def cells(each: Compared) -> dict[str, str]:
        role = tr("best") if each.card in decision.best else ""
        return {
            tr("discard"): each.card,
            "": tr("thrown") if each.card == decision.discard else role,
            tr("shanten"): "" if each.shanten is None else str(each.shanten),
            tr("points"): _points(each.points),
            **({} if each.danger is None else {tr("danger"): _danger(each.danger)}),
            tr("useful"): useful_tiles(each.useful, full=False),
        }

    rows = list(map(cells, decision.compared))
    alignment = "<<" + ">" * (len(rows[0]) - 3) + "<"
    grid = Grid(list(rows[0]), alignment, [[*row.values()] for row in rows], position)
    return [[_said(step)], grid, _play_command(seen)]


def _play_command(seen: Scene) -> Grid:
    """A table's cell is never wrapped, so the line can be copied."""
    names = "seen", "discards", "dora", "seat_wind", "round_wind", "called", "offered", "by"
    given = [(name, getattr(seen, name)) for name in names]
    given += [*(("riichi", safe) for safe in seen.riichi), ("draws", str(seen.draws))]
    flags = [as_flag(name, value) for name, value in given if value]
    line = " ".join(["drawodds play riichi", shlex.quote(seen.hand), *flags])
    return Grid([tr("For every choice in this position:")], "<", [[line]])


def _every(steps: list[_Step]) -> Grid:
    def chosen_and_best(choice: Reviewed | ReviewedAction) -> tuple[str, str]:
        if isinstance(choice, Reviewed):
            return choice.discard, " ".join(choice.best)
        best = choice.other if choice.cost else choice.chosen
        return _in_words(choice.chosen, choice.scene.offered), _in_words(best, choice.scene.offered)

    def mark(choice: Reviewed | ReviewedAction) -> str:
        marks = {
            tr("mistake"): choice.mistake,
            tr("dealt in"): isinstance(choice, Reviewed) and choice.dealt_in,
            tr("not judged"): not choice.judged,
        }
        return tr(", ").join(words for words, applies in marks.items() if applies)

    rows = [
        [
            *(name, str(each.turn), each.scene.hand, *chosen_and_best(each)),
            _points(each.cost) + ("" if each.deep or each.cost is None else "*"),
            _danger(each.danger if isinstance(each, Reviewed) else None),
            mark(each),
        ]
        for name, _, each in steps
    ]
    headings = [tr("round"), tr("turn"), tr("hand"), tr("choice"), tr("best")]
    return Grid([*headings, tr("cost"), tr("danger"), ""], "<><<<>><", rows)


def _in_words(action: Action, offered: str | None) -> str:
    return " ".join(filter(None, [tr(_ACTIONS[action.action]), action.meld or offered]))


def rows(result: Review) -> Iterator[Row]:
    names = "turn", "hand", "discard", "wall", "draws", "cost", "danger", "mistake", "excuse"
    more = "dealt_in", "judged", "deep"
    yield ["round", *names, "best", *more]
    for name, each in _decisions(result):
        first, last = ([getattr(each, key) for key in keys] for keys in (names, more))
        yield [name, *first, " ".join(each.best), *last]


def draw(axes: "Axes", result: Review) -> tuple[str, str]:
    decisions = _decisions(result)
    for label, is_mistake, colour in ((tr("mistake"), True, "C3"), (tr("no mistake"), False, "C0")):
        costs = [(each.cost or 0) * (each.mistake == is_mistake) for _, each in decisions]
        axes.bar(range(len(costs)), costs, color=colour, label=label)
    starts = {at: name for at, (name, each) in enumerate(decisions) if each.turn == 1}
    axes.set_xticks(list(starts), list(starts.values()), rotation=30, ha="right")
    axes.set_ylabel(tr("points"))
    return tr("The cost of each discard by {player}", player=_player(result)), tr("estimate")
