"""`solve` with open hands, against a plain search over every legal play."""

import json
import random

import pytest

from drawodds import DrawoddsError, solve
from drawodds.asking.options import Options
from drawodds.base import progress
from drawodds.solving.position import read_position
from drawodds.solving.solution import solution_of
from drawodds.solving.states import States
from tests.helpers.climbing import PAO_DE_KUAI, PAO_DE_KUAI_FILE, RULES, clumped_hand
from tests.helpers.endgames import DECK, Referee, dealt, in_order, less

SEATS = "landlord", "peasant1", "peasant2"
GAMES = {  # the game, its seats, its deck and its rules
    "one deck": ("doudizhu", SEATS, DECK, RULES["one deck"][1:]),
    "two decks": ("doudizhu2", (*SEATS, "peasant3"), DECK * 2, RULES["two decks"][1:]),
    "run fast": (
        PAO_DE_KUAI_FILE,
        ("me", "left", "right"),
        less(DECK, "A222XD"),
        (1, PAO_DE_KUAI, ["bomb", "aces"]),
    ),
}


def position_of(game, hands, **options):
    return read_position(Options({"game": game, "hands": hands, **options}))


@pytest.mark.parametrize("name", GAMES)
def test_a_hands_plays_are_the_legal_ones(name):
    game, _, deck, rules = GAMES[name]
    rng, referee = random.Random(1), Referee((), rules)
    for _ in range(60):
        wanted = clumped_hand(rng, rules[0])[:18]
        hand = in_order(less(wanted, less(wanted, deck)) or "3")
        states = States(position_of(game, [hand, less(deck, hand)[0]]))
        turns = [states.turn(states.first, option) for option in states.options(states.first)]
        legal = {(play[0], play[3]) for play in referee.options(hand, None)}
        assert sorted((turn.kind, turn.cards) for turn in turns) == sorted(legal)


@pytest.mark.parametrize(
    ("name", "sizes", "banned", "games"),
    [
        ("one deck", (8, 7), (), 120),
        ("one deck", (8, 7), ("triple", "pair", "rocket", "four_with_singles"), 40),
        ("one deck", (6, 5, 5), (), 150),
        ("two decks", (9, 8), (), 30),
        ("two decks", (4, 4, 3, 3), (), 40),
        ("run fast", (6, 5, 5), (), 40),
    ],
)
def test_against_a_plain_search(name, sizes, banned, games):
    game, all_seats, deck, rules = GAMES[name]
    rng, chances = random.Random(2), set()
    for _ in range(games):
        *hands, spare = dealt(rng, [*(rng.randint(2, size) for size in sizes), 5], deck)
        first = rng.randrange(len(all_seats)) if len(sizes) > 2 else 0
        seats = (all_seats[first:] + all_seats[:first])[: len(sizes)]
        ours = [seat == seats[0] or seat[:-1] == seats[0][:-1] == "peasant" for seat in seats]
        referee, state, beat = Referee(ours, rules, banned), (tuple(hands), 0, None, 0), None
        if rng.random() < 0.5:
            by, last = rng.randrange(1, len(seats)), rng.choice(referee.options(spare, None))
            state, beat = (state[0], 0, last[:3], by), f"{seats[by]}={last[3]}:{last[0]}"
        result = solve(game, hands, seat=seats[0], beat=beat, without=banned)
        assert len(result.plays) == len(referee.options(hands[0], state[2]))
        for play in result.plays:
            later = referee.after(state, referee.find(state, play.cards, play.kind))
            assert play.chance == play.sure == referee.wins(later), (hands, beat, play)
            assert (play.reply is None) == play.sure
            played(referee, later, play.reply or (), seats)
        assert result.chance == referee.wins(state) == (result.line is not None)
        if result.line:
            end = played(referee, state, result.line, seats)
            assert not end[0][end[3]]
            assert ours[end[3]]
        chances.add(result.chance)
    assert chances == {0, 1}


def played(referee, state, turns, seats):
    """Each turn must be legal, and must keep the result as it is."""
    result = referee.wins(state)
    for turn in turns:
        assert turn.seat == seats[state[1]]
        state = referee.after(state, referee.find(state, turn.cards, turn.kind))
        assert referee.wins(state) == result
    return state


def test_a_published_puzzle():
    """The hardest in SimonFang1/PokerRaceAI's README, whose solver also leads the 3."""
    assert solve("doudizhu", ["335599TJQQKKX", "3446688TTKAA2"]).best == ("3",)


def test_what_the_budget_leaves_undecided_is_never_called_lost():
    position = position_of("doudizhu", ["335599TJQQKKX", "3446688TTKAA2"])
    result = solution_of(position, 0, budget=500)
    assert (result.chance, result.best, result.states) == (None, (), 500)
    assert next(play.chance for play in result.plays if play.cards == "3") is None
    assert str(result).startswith("Undecided")


def test_a_search_reports_its_progress_and_can_be_stopped(monkeypatch):
    def stop(now):
        if now.task == "searching" and now.done:
            raise KeyboardInterrupt

    monkeypatch.setattr(progress, "listeners", [stop])
    with pytest.raises(KeyboardInterrupt):
        solve("doudizhu", ["335599TJQQKKX", "3446688TTKAA2"])


def test_hands_may_be_one_text_and_seats_may_be_chinese():
    assert solve("doudizhu", "3TTKAA TTJJQKA") == solve("doudizhu", ["3 10 10 k a a", "TTJJQKA"])
    result = solve("doudizhu", ["55K", "389", "TJ2"], seat="农民1", beat="地主=7")
    assert (result.side, result.beat.seat) == (("peasant1", "peasant2"), "landlord")


def test_every_output(command, tmp_path):
    line = "solve", "doudizhu", "3TTKAA", "TTJJQKA"
    text = command(*line, "--plot", tmp_path / "plays.svg")[1]
    assert text.startswith("Best: K, which wins")
    assert json.loads(command(*line, "--json")[1])["plays"][0]["fraction"] == "1"
    assert command(*line, "--csv")[1].splitlines()[1].startswith("K,single,1")
    assert "wins" not in command(*line, "--lang", "zh")[1]


@pytest.mark.parametrize(
    ("game", "hands", "options", "cause"),
    [
        ("poker", ["Ah", "Kh"], {}, r"\[plays\] and sides"),
        ("doudizhu", ["333", "33K"], {}, "too many of '3'"),
        ("doudizhu", ["333", "3K"], {"beat": "3"}, "on the table, too many of '3'"),
        ("doudizhu", ["3", ""], {}, "no cards"),
        ("doudizhu", ["3", "4", "5", "6"], {}, "not 4"),
        ("doudizhu", "3456789TJQ 3456789TJQ", {}, "one hand or several"),
        ("doudizhu", ["3", "4"], {"beat": "34"}, "'34' is no play"),
        ("doudizhu", ["3", "4"], {"beat": "landlord=5"}, "your own seat"),
        ("doudizhu", ["3", "4"], {"beat": "55:bomb"}, "only be read as pair"),
        ("doudizhu", ["3", "4"], {"beat": "55", "without": "pair"}, "bans"),
        ("doudizhu", ["3", "4"], {"seat": "farmer"}, "unknown seat"),
        ("doudizhu", ["3", "4"], {"without": "tripel"}, "Did you mean 'triple'"),
        ("doudizhu", ["3", "4"], {"without": "single"}, "must stay a play"),
        ("doudizhu", ["3", "4"], {"wild": "7"}, "no rule for wild"),
        ("doudizhu", ["3", "4"], {"deal": "peasant1=1"}, "for hidden hands"),
        ("doudizhu", ["3456789TJQKA2" * 3, "X"], {}, "too large"),
    ],
)
def test_refusals(game, hands, options, cause):
    with pytest.raises(DrawoddsError, match=cause):
        solve(game, hands, **options)


def test_play_points_to_solve(refusal):
    assert "use solve" in refusal("play", "doudizhu", "3455KK")
