"""A game file's kinds of play."""

from drawodds.base import limits
from drawodds.base.language import tr
from drawodds.games.gamefile.fields import as_name, as_table, as_values, fault, member, typed
from drawodds.games.model import Attribute, PlayKind

_LEAST = {"copies": 1, "chain": 2, "wings": 1, "wing_copies": 1, "power": 0}


def read_plays(table: object, by: Attribute) -> dict[str, PlayKind]:
    kinds = {
        name: _kind(kind, f"plays.{as_name(name, 'plays')}", by)
        for name, kind in as_table(table, "plays").items()
    }
    if sum(not kind.as_wings for kind in kinds.values()) > 1:
        raise fault("plays", tr("only one kind of play can have as_wings = false"))
    return kinds


def _kind(value: object, key: str, by: Attribute) -> PlayKind:
    table = as_table(value, key)
    as_table(
        table, key, ("values", "power", "as_wings") if "values" in table else (*_LEAST, "values")
    )
    numbers = {name: typed(table[name], int, f"{key}.{name}") for name in _LEAST if name in table}
    for name, number in numbers.items():
        if not _LEAST[name] <= number <= limits.DECK_CARDS:
            cause = tr(
                "expected {least} to {limit:,}, not {number}",
                least=_LEAST[name],
                limit=limits.DECK_CARDS,
                number=number,
            )
            raise fault(f"{key}.{name}", cause)
    order, at = {str(value): value for value in by.cards}, f"{key}.values"
    values = tuple(member(value, order, at) for value in as_values(table.get("values", []), at))
    if not values and "copies" not in table:
        raise fault(key, tr("a kind of play needs copies, or else its values"))
    if "wing_copies" in table and "wings" not in table:
        raise fault(f"{key}.wing_copies", tr("this key needs wings"))
    if not by.ordered or ("chain" in table and not by.rows):
        raise fault(key, tr("plays are ranked by {by}, which has no order", by=by.name))
    if not isinstance(as_wings := table.get("as_wings", True), bool):
        raise fault(f"{key}.as_wings", tr("expected true or false"))
    return PlayKind(values, as_wings=as_wings, **numbers)
