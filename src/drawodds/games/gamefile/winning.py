"""A mahjong game's winning rules. Whether its tiles fit them is for `mahjong/ruleset.py`."""

from drawodds.base.language import tr
from drawodds.games.gamefile.fields import as_table, as_values, fault, member, typed
from drawodds.games.model import Seating, Winning

_USUAL = Winning()
_MOST_SETS = 5


def read_winning(value: object) -> Winning:
    table = as_table(value, "winning", vars(_USUAL))

    def number(key: str, most: int) -> int:
        found = typed(table.get(key, getattr(_USUAL, key)), int, f"winning.{key}")
        if not 1 <= found <= most:
            raise fault(
                f"winning.{key}", tr("expected 1 to {most}, not {found}", most=most, found=found)
            )
        return found

    known = {form: form for form in _USUAL.forms}
    written = as_values(table.get("forms", list(known)), "winning.forms")
    forms = {member(form, known, "winning.forms") for form in written}
    rules = Winning(
        number("sets", _MOST_SETS),
        tuple(form for form in known if form in forms),
        table.get("four_are_two_pairs", False),
        number("most_suits", _USUAL.most_suits),
        table.get("scoring"),
        table.get("chi", True),
    )
    _check(rules)
    return rules


def read_table(value: object) -> Seating:
    table = as_table(value, "table", ("players", "dead"))
    players = typed(table.get("players"), int, "table.players")
    dead = typed(table.get("dead", 0), int, "table.dead")
    if players < 1 or dead < 0:
        raise fault("table", tr("expected 1 player or more, and 0 dead tiles or more"))
    return Seating(players, dead)


def _check(rules: Winning) -> None:
    if not rules.forms:
        raise fault("winning.forms", tr("give at least one"))
    if rules.sets != _USUAL.sets and rules.forms != ("standard",):
        raise fault(
            "winning.forms", tr('with {sets} sets, the only form is "standard"', sets=rules.sets)
        )
    for key in ("four_are_two_pairs", "chi"):
        if not isinstance(getattr(rules, key), bool):
            raise fault(f"winning.{key}", tr("expected true or false"))
    if rules.four_are_two_pairs and "seven-pairs" not in rules.forms:
        raise fault("winning.four_are_two_pairs", tr('this needs the form "seven-pairs"'))
    if rules.most_suits < _USUAL.most_suits and "thirteen-orphans" in rules.forms:
        raise fault("winning.forms", tr("the thirteen orphans take all three suits"))
    if rules.scoring not in (None, "riichi"):
        raise fault("winning.scoring", tr('the only scoring is "riichi"'))
    if rules.scoring and rules != Winning(scoring=rules.scoring, chi=rules.chi):
        raise fault(
            "winning.scoring", tr("riichi's scores are for the usual sets, forms and suits")
        )
