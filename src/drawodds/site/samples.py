"""Requests that between them call every kernel, with every signature.

The build compiles what they call, and a test compares their answers with the native ones.
"""

from collections.abc import Iterator
from typing import Any

from drawodds.web.jobs import Job

_SCALES = 1, 1000, 10**6, 10**12  # a question's largest value sets the width of its columns
_LOG = "\n".join(f"{rank}h {rank}s 2c 3d 9c" for rank in "45678TJQKA")
_RANGES = ["me=QQ+,AK", "you=22+,ATs+"]
_SIX = "a=2,b=2,c=2,d=2,e=2,f=2,board=5"
_MANY_RANGES = [f"{seat}=22+,A2+,K2+" for seat in "abcdef"]
_ROUND = (
    '{"log": [[[0, 0, 0], [], [45], [], [12, 13, 14, 15, 16, 17, 22, 23, 24, 36, 37, 38, 38], '
    "[41], [13], [11, 11, 11, 19, 19, 19, 21, 21, 21, 29, 29, 29, 44], [44], [], "
    "[31, 31, 31, 39, 39, 39, 42, 42, 42, 43, 43, 43, 45], [], [], "
    '[46, 46, 46, 47, 47, 47, 45, 32, 32, 32, 28, 28, 27], [], [], ["", [], [1, 1]]]]}'
)


def _job(command: str, game: str, **arguments: Any) -> Job:
    return Job(f"/api/{command}", {"game": game, "seed": 1, **arguments})


def _of_each_width(scale: int) -> Iterator[Job]:
    aces, trials = f"{scale} * me.count(A)", 20_000
    yield _job("simulate", "poker", question=aces, deal="me=5", trials=trials)
    yield _job("simulate", "holdem", question=aces, range=_RANGES, trials=trials)
    redraw = "redraw(prefer=count(A), most=2)"
    yield _job("simulate", "poker", question=aces, deal="me=5", then=redraw, trials=trials)
    yield _job("audit", "poker", log=_LOG, ask=f"{scale} * count(A)")
    kickers = f"{scale} * (me.high('1', suit == 'h') > you.high('1', suit == 's'))"
    yield _job("odds", "poker", question=kickers, deal="me=2,you=2")


SAMPLES = (
    _job("odds", "doudizhu", question="bombs >= 1"),
    *(job for scale in _SCALES for job in _of_each_width(scale)),
    Job("/api/split", {"game": "doudizhu", "hand": "3444567889TJQKAA2"}),
    _job("solve", "doudizhu", hands=["3455AA2", "345JJK", "366TTK"]),
    _job("solve", "doudizhu", hands="33456778899TJQKKAA2X"),
    _job("simulate", "doudizhu", question="plays()", deal="me=4", then="draw(1)", trials=1000),
    _job("simulate", "doudizhu", question="plays()", deal="me=2", range="me=33,45", trials=1000),
    _job("audit", "doudizhu", log="34567\n33445\n9TJQK", ask="plays()"),
    _job("odds", "holdem", question="equity", holds=["me=AhKh", "you=QsQd"]),
    _job("odds", "omaha", question="equity", holds=["me=AhKsQd2c", "you=9c9d8s7s"]),
    _job("odds", "mahjong", question="shanten"),
    _job("simulate", "holdem", question="equity", range=_MANY_RANGES, deal=_SIX, trials=1000),
    Job("/api/compare", {"decks": ["land=24,other=36"], "questions": "magic"}),
    _job("deal", "bridge", given="north.hcp >= 20"),
    _job("audit", "poker", log=_LOG),
    _job("play", "mahjong", hand="222567m34p33667s1z", verify=1000),
    _job("play", "mahjong", hand="1122m3344p5567s1z", goal="seven-pairs", verify=1000),
    _job("play", "hongzhong", hand="222567m34p3367s77z", verify=1000),
    _job("play", "riichi", hand="222067m34p33667s1z", dora="1m", verify=1000),
    _job("play", "riichi", hand="222067m34p33667s1z", exact=True, verify=1000, riichi="1z"),
    _job("play", "riichi", hand="234m45p67899s155z", offered="5z", riichi="9m", verify=1000),
    Job("/api/review", {"log": _ROUND, "seat": 0}),
    _job("play", "poker", hand="AhKh7h2c3d", goal="flush", draws=4, verify=1000),
    # Over 127 copies of a card take a wider array.
    _job("play", "a=200,b=200,c=9", hand="c=3", deal="hand=3", goal="has(a, b)", verify=1000),
)
