"""From a position to the result of `solve`. Importing this module imports Numba."""

from collections.abc import Iterator

from drawodds.base.language import option, tr
from drawodds.games.notation import format_cards
from drawodds.games.sides import side_of
from drawodds.questions.queries import Usage
from drawodds.questions.restate import restate
from drawodds.results.types.solution import Method, Solution, SolvedPlay, Turn
from drawodds.solving.hidden import hidden_chances
from drawodds.solving.position import Position
from drawodds.solving.puzzle import STATES, Puzzle
from drawodds.solving.states import States


def solution_of(position: Position, seed: int, budget: int = STATES) -> Solution:
    situation, beat, states = position.situation, position.beat, States(position)
    game, seats = situation.game, situation.seats
    method: Method
    if states.hidden:
        (method, plays, deals, searched), line = hidden_chances(states, seed), None
    else:
        puzzle = Puzzle(states, budget)
        (plays, line), method, deals = puzzle.solve(), "solved", None
        searched = puzzle.judge.spent

    def rank(play: SolvedPlay) -> tuple[float, bool]:
        """An undecided play may still win, but one that was not tried comes last."""
        unknown = 0.5 if method == "solved" else -1
        return unknown if play.chance is None else play.chance, play.sure

    plays.sort(key=rank, reverse=True)
    best = [play.cards for play in plays if rank(play) == rank(plays[0])]
    return Solution(
        method=method,
        chance=plays[0].chance,
        best=() if plays[0].chance is None else tuple(dict.fromkeys(best)),
        plays=tuple(plays),
        seat=seats[0],
        side=tuple(seat for seat in seats if seat in side_of(game, seats[0])),
        beat=beat
        and Turn(seat=beat.seat, cards=format_cards(game, beat.cards), kind=beat.play.name),
        line=line,
        deals=deals,
        unplaced=states.hidden and situation.left_over,
        states=searched,
        seed=seed if method == "playouts" else None,
        setup=restate(situation, Usage(), list(_notes(position))),
    )


def _notes(position: Position) -> Iterator[str]:
    game, beat = position.situation.game, position.beat
    if position.banned:
        yield tr("Nobody may play: {kinds}", kinds=", ".join(position.banned))
    if beat and beat.others:
        cards = format_cards(game, beat.cards)
        yield tr(
            "{cards} could also be a {kind}. For that, write {beat}.",
            cards=cards,
            kind=beat.others[0],
            beat=option("beat", f"{beat.seat}={cards}:{beat.others[0]}"),
        )
