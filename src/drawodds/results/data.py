"""Results as the JSON that the command and the web routes share. docs/output.md has the keys.

Each field is a key, and a fraction is text. A field whose default is None is left out while it
does not apply. The few keys that differ from their fields are in `_amend`.
"""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from fractions import Fraction
from typing import Any

from drawodds.results.types import Result, Setup
from drawodds.results.types.comparison import Comparison, ComparisonRow
from drawodds.results.types.odds import Answer, Odds, Outcome

Json = dict[str, Any]


def to_data(value: Any) -> Any:
    if isinstance(value, str | int | float | None):
        return value
    if isinstance(value, Mapping):
        return {key: to_data(item) for key, item in value.items()}
    if isinstance(value, Fraction):
        return str(value)
    if not is_dataclass(value):
        return list(map(to_data, value))
    data = {
        field.name: to_data(item)
        for field in fields(value)
        if (item := getattr(value, field.name)) is not None or field.default is not None
    }
    _amend(value, data)
    if isinstance(value, Result):
        data["setup"] = data.pop("setup")  # the answer comes first
    return data


def as_number(value: int | Fraction) -> int | float:
    return int(value) if value.denominator == 1 else float(value)


def _amend(value: object, data: Json) -> None:
    match value:
        case Setup():
            data.setdefault("against", None)
            del data["aliases"]
        case Outcome(value=Fraction() as exactly):
            data |= {"value": as_number(exactly), "value_fraction": str(exactly)}
        case Answer():
            data |= {key: None for key in ("seat", *_figures(value)) if key not in data}
        case ComparisonRow():
            data["differences"] = list(value.differences)
        case Comparison():
            data["rows"] = data.pop("lines")  # in Python, `rows()` is the CSV's
        case Odds():
            data.pop("seconds", None)  # so that a seed always gives the same JSON
            data |= {"target": float(value.target)} if value.target else {}
            for answer in data["answers"]:
                for key in ["exact"] * value.compared + ["meets_target"] * bool(value.target):
                    answer.setdefault(key, None)


def _figures(answer: Answer) -> tuple[str, ...]:
    """These are null if no deal meets the condition."""
    is_exact = answer.trials is None
    if answer.kind == "probability":
        return ("probability", "fraction") if is_exact else ("probability", "hits", "interval")
    return "mean", "mean_fraction" if is_exact else "mean_interval", "distribution"
