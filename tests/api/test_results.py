"""What a program can do with a result."""

import pickle
import typing
from dataclasses import is_dataclass
from fractions import Fraction

import pytest

import drawodds
from drawodds import DrawoddsError, odds, simulate
from drawodds.api import COMMANDS
from drawodds.results.data import to_data


def types_in(hint):
    yield from [hint] if isinstance(hint, type) and hint.__module__.startswith("drawodds") else []
    for part in typing.get_args(hint):
        yield from types_in(part)


def test_every_type_that_a_result_holds_is_exported():
    waiting = [typing.get_type_hints(getattr(drawodds, name))["return"] for name in COMMANDS]
    reached = set()
    while waiting:
        for found in set(types_in(waiting.pop())) - reached:
            reached.add(found)
            waiting += [*found.__bases__, *typing.get_type_hints(found).values()]
    assert {"SplitPlay", "River", "Prospects", "Setup"} < {each.__name__ for each in reached}
    assert [each for each in reached if getattr(drawodds, each.__name__, None) is not each] == []
    exported = [getattr(drawodds, name) for name in drawodds.__all__]
    assert set(filter(is_dataclass, exported)) <= reached


@pytest.mark.parametrize(
    ("seat", "cards"), [("landlord", 20), ("Landlord", 20), ("地主", 20), ("农民2", 17)]
)
def test_an_answer_is_found_by_its_seat(seat, cards):
    assert odds("doudizhu", "rocket")[seat].fraction == Fraction(cards * (cards - 1), 54 * 53)


def test_a_simulated_or_pickled_answer_is_found_by_its_seat():
    result = pickle.loads(pickle.dumps(simulate("doudizhu", "rocket", trials=1000, seed=1)))
    assert result["农民1"] is result.answers[1]


def test_the_only_seat_has_the_only_answer():
    assert odds("poker", "me.flush")["me"].fraction == odds("poker", "flush").fraction


@pytest.mark.parametrize(
    ("question", "options", "seat", "cause"),
    [
        ("rocket", {}, "landord", "unknown seat 'landord'. Did you mean 'landlord'"),
        ("rocket", {}, "王炸", "unknown seat"),
        ("rocket", {"deal": "me=17"}, "地主", "unknown seat '地主'. The seats are me"),
        ("rocket", {}, 0, "use .answers"),
        ("rocket", {"deal": "me=5..7,you=3"}, "you", "'you' has 3 answers"),
        ("landlord.rocket", {}, "peasant1", "no separate answer for 'peasant1'"),
    ],
)
def test_a_seat_without_one_answer_is_refused(question, options, seat, cause):
    result = odds("doudizhu", question, **options)
    with pytest.raises(DrawoddsError, match=cause):
        result[seat]


def test_a_result_is_no_sequence_and_its_json_has_no_aliases():
    result = odds("doudizhu", "rocket")
    with pytest.raises(TypeError, match="not iterable"):
        list(result)
    assert "aliases" not in to_data(result)["setup"]
