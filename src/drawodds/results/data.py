"""Results as the JSON that the command and the web routes share. docs/output.md has the keys."""

from dataclasses import asdict
from fractions import Fraction
from typing import Any

from drawodds.results.types import (
    Answer,
    Audit,
    Choices,
    Deals,
    Odds,
    Outcome,
    Play,
    Prospects,
    Result,
)

Json = dict[str, Any]


def to_data(result: Result) -> Json:
    if isinstance(result, Odds):
        return _odds(result) | {"setup": asdict(result.setup)}
    if isinstance(result, Play):
        return _play(result) | {"setup": asdict(result.setup)}
    if isinstance(result, Choices):
        return _choices(result) | {"setup": asdict(result.setup)}
    assert isinstance(result, Deals | Audit)
    return asdict(result)


def _fraction(value: Fraction | None) -> str | None:
    return None if value is None else str(value)


def _value(value: int | Fraction) -> Json:
    if isinstance(value, int):
        return {"value": value}
    return {"value": as_number(value), "value_fraction": str(value)}


def as_number(value: int | Fraction) -> int | float:
    return int(value) if value.denominator == 1 else float(value)


def _odds(result: Odds) -> Json:
    data: Json = {"question": result.question, "method": result.method}
    if result.method == "simulation":
        data |= {"seed": result.seed, "finished": result.finished, "dealt": result.dealt}
    data |= {"share": True} if result.share else {}
    answers = [_answer(answer) for answer in result.answers]
    if result.target is not None:
        data["target"] = float(result.target)
        for answer, own in zip(result.answers, answers, strict=True):
            own["meets_target"] = answer.meets_target
    if result.compared:
        for answer, own in zip(result.answers, answers, strict=True):
            own["exact"] = answer.exact and _answer(answer.exact)
    return data | {"answers": answers}


def _chance(item: Answer | Outcome, *, simulated: bool) -> Json:
    if simulated:
        return {"probability": item.probability, "hits": item.hits, "interval": item.interval}
    return {"probability": item.probability, "fraction": _fraction(item.fraction)}


def _answer(answer: Answer) -> Json:
    data: Json = {"seat": answer.seat}
    simulated = answer.trials is not None
    if answer.copies:
        data["copies"] = dict(answer.copies)
    if answer.deal:
        data["deal"] = dict(answer.deal)
    if answer.draw is not None:
        data["draw"] = answer.draw
    if answer.history:
        data["history"] = asdict(answer.history)
    if simulated:
        data["trials"] = answer.trials
    if answer.kind == "probability":
        return data | _chance(answer, simulated=simulated)
    data["mean"] = answer.mean
    if simulated:
        data["mean_interval"] = answer.mean_interval
    else:
        data["mean_fraction"] = _fraction(answer.mean_fraction)
    data["distribution"] = answer.distribution and [
        _value(outcome.value) | _chance(outcome, simulated=simulated)
        for outcome in answer.distribution
    ]
    return data


def _choices(result: Choices) -> Json:
    return {
        "hand": result.hand,
        "goal": result.goal,
        "value": result.value,
        "fraction": str(result.fraction),
        "choices": [asdict(each) | {"fraction": str(each.fraction)} for each in result.choices],
    }


def _known(data: Json, *optional: str) -> Json:
    return {key: value for key, value in data.items() if value is not None or key not in optional}


def _prospects(prospects: Prospects) -> Json:
    data: Json = {
        "distance": prospects.distance,
        "expected_draws": prospects.expected_draws,
        "fraction": _fraction(prospects.fraction),
        "win_by": prospects.win_by,
        "estimate": prospects.estimate,
    }
    if floor := prospects.floor:
        data["floor"] = _known(asdict(floor), "points") | {"fraction": _fraction(floor.fraction)}
    if prospects.useful is not None:
        data["useful"] = dict(prospects.useful)
    for key, tiles in (("waits", prospects.waits), ("upgrades", prospects.upgrades)):
        data |= {} if tiles is None else {key: dict(tiles)}
    if prospects.points is not None:
        data["points"] = prospects.points
    if prospects.wins is not None:
        data["wins"] = list(map(asdict, prospects.wins))
    return data


def _play(result: Play) -> Json:
    data: Json = {"hand": result.hand, "goal": result.goal, "wall": result.wall}
    data |= {"play": result.play, "detours": result.detours, **_prospects(result)}
    if result.verified:
        data["verified"] = _known(asdict(result.verified), "points", "points_interval")
    if result.discards is not None:
        data["best"] = result.best
        data["discards"] = [{"card": each.card} | _prospects(each) for each in result.discards]
    return data
