"""What a Magic land's rules text surely lets it do, for one spell on one turn.

An ability counts if the land can always pay for it alone: by tapping, with life, with itself, or
with what it enters with. One that takes mana or another card, or that has a condition, does not.
Wording that fits no pattern here is never guessed at: the land is then marked as not understood.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from drawodds.games.lands import COLOURS, Land

Kinds = tuple[tuple[str, ...], ...]  # choices, each with the words that a type line must have

_ANY_COLOUR = "WUBRG"
_BASIC_TYPES = {"plains": "W", "island": "U", "swamp": "B", "mountain": "R", "forest": "G"}
_LONGEST_TEXT = 2_000
_ASIDE = re.compile(r'\([^()]*\)|"[^"]*"')  # reminders, and abilities that others gain
_ITSELF = re.compile(r"\b[Tt]his (?:land|permanent|artifact|creature)\b")
_OWN_COST = re.compile(r"\{T\}|Pay \d+ life|(?:Sacrifice|Exert|Exile) ~")
_ADDS = re.compile(r"\b[Aa]dd\b")
_SYMBOLS = re.compile(r"(?:\{[WUBRGC]\})+")
_ANY_MANA = re.compile(
    r"(one|two|three) mana (?:of any (?:one )?color(?: in your commander's color identity)?"
    r"|of the chosen color|in any combination of colors)"
)
_CONDITION = re.compile(
    r"Activate only (?!as |once)|can't be spent|^[^.]*\b(?:[Ff]or each|among|X|exiled)\b"
)
_FOR_EACH = re.compile(r"(\{\w\}) for each (\w+) (?:on the battlefield|you control)(?=\.$)")
_ONLY_FOR = re.compile(r"Spend this mana only (?:to cast ([^.]*))?")
_PAST_THE_SPELL = re.compile(r",? (?:or (?:to )?activate|and that)| of the chosen type")
_OR = re.compile(r",? or |, ")
_FETCH = re.compile(
    r"^(?:\{T\}, (?:Pay \d life, )?Sacrifice [^:\n]+: S"
    r"|When (?>.*? enters).*, sacrifice it\. When you do, s)"
    r"earch your library for an? (basic )?([\w ,]+?) card,? (?:and )?put \w+(?: card)? "
    r"onto the battlefield( tapped)?(.*)",
    re.MULTILINE,
)
_TAPPED = re.compile(
    r"^~ (?:enters(?: the battlefield)?|comes into play) tapped(?! unless| if)", re.M
)
_MAY_BE_TAPPED = re.compile(r"(?:~|it) enters(?: the battlefield)? tapped")
_UNTAPS_FOR_LIFE = re.compile(r"you may pay \d+ life\. If you don't")
_CHOOSES_TYPE = re.compile(r"choose a basic land type.*~ is the chosen type", re.DOTALL)
_EVERY_LAND_IS = re.compile(r"^Each land is an? (\w+)", re.MULTILINE)
# Such a land costs other lands or their mana to keep, or is another card in play.
_NEEDS_OTHERS = re.compile(
    r"^When ~ enters[^,]*, (?:sacrifice (?!it\. When)|return an? land)"
    r"|^If ~ would enter[^,]*, sacrifice|as a copy of",
    re.MULTILINE,
)


class Reading(NamedTuple):
    land: Land
    finds: Kinds = ()
    mentions: str | None = None  # the colours of its abilities that count; None if it was not read


class _Mana(NamedTuple):
    """What one ability gives."""

    colours: str = ""
    spells: Kinds | None = None  # if it is not for all
    is_less: bool = False


def read_land(name: str, kinds: Sequence[str], text: str) -> Reading:
    """`kinds` are the words of its type line."""
    written = text[:_LONGEST_TEXT]
    for own_name in filter(None, (name, name.partition(",")[0])):
        written = re.sub(rf"(?<!\w){re.escape(own_name)}(?!\w)", "~", written)
    rules = _ITSELF.sub("~", _ASIDE.sub("", written))
    # A land that counts its own kind has at least itself, and may have more.
    rules = _FOR_EACH.sub(lambda it: it[1] * 2 if it[2].lower() in kinds else it[0], rules)
    fetch = _FETCH.search(_ASIDE.sub("", text[:_LONGEST_TEXT]))
    finds = _kinds(fetch[2], fetch[1] or "") if fetch else ()
    abilities = [_ability(line, rules) for line in rules.split("\n") if _ADDS.search(line)]
    understood = [*filter(None, abilities), *_from_types(kinds, rules)]
    # A creature cannot tap for mana on the turn that it is played.
    tapped = bool(_TAPPED.search(rules)) or "creature" in kinds
    land = Land(
        makes=_in_order("".join(mana.colours for mana in understood if mana.spells is None)),
        tapped=tapped,
        may_be_tapped=bool(_MAY_BE_TAPPED.search(rules))
        and not (tapped or _UNTAPS_FOR_LIFE.search(rules)),
        finds_tapped=bool(fetch and fetch[3]),
    )
    if not text.strip():
        return Reading(land)
    if None in abilities or _NEEDS_OTHERS.search(rules) or text[_LONGEST_TEXT:]:
        return Reading(land._replace(doubt="not understood"), finds)
    only_for = tuple((mana.colours, mana.spells) for mana in understood if mana.spells)
    is_less = (
        any(mana.is_less for mana in understood)
        or bool(fetch and "untap" in fetch[4])
        or bool(not fetch and re.search(r"Search your library for [^.]*\bbasic\b", rules))
    )
    land = land._replace(only_for=only_for, doubt="less" if is_less else "")
    return Reading(land, finds, "".join(mana.colours for mana in understood))


def as_one_card(faces: Sequence[Reading], listed: str) -> tuple[Land, Kinds]:
    """A card that is played as any of these. `listed` are the colours that it can ever make."""
    lands, finds = [face.land for face in faces], faces[0].finds
    land = lands[0]._replace(
        makes=_in_order("".join(land.makes for land in lands)),
        tapped=any(land.tapped for land in lands),
        doubt=max(land.doubt for land in lands),
    )
    if any(face.mentions is None for face in faces):
        return land._replace(makes=listed or land.makes), finds
    mentions = "".join(face.mentions or "" for face in faces)
    if {*listed} <= {*mentions}:
        return land, finds
    if mentions or finds or land.doubt:
        return land._replace(doubt="less"), finds
    return land._replace(makes=listed, doubt="not understood"), finds


def _from_types(kinds: Sequence[str], rules: str) -> list[_Mana]:
    found = [_Mana(_BASIC_TYPES[kind]) for kind in kinds if kind in _BASIC_TYPES]
    if _CHOOSES_TYPE.search(rules):
        found.append(_Mana(_ANY_COLOUR))
    if (every := _EVERY_LAND_IS.search(rules)) and every[1].lower() in _BASIC_TYPES:
        found.append(_Mana(_BASIC_TYPES[every[1].lower()], is_less=True))
    return found


def _ability(line: str, rules: str) -> _Mana | None:
    """None if it is not understood."""
    cost, colon, effect = line.partition(": ")
    if not colon:
        return _Mana(is_less=True) if line.startswith("When") else None
    if not all(_is_own_cost(part, rules) for part in cost.split(", ")) or _CONDITION.search(effect):
        return _Mana(is_less=True)
    first, _, rest = effect.partition(".")
    if not first.startswith("Add "):
        return None
    colours, is_less = "", "instead" in rest
    for choice in _OR.split(first.removeprefix("Add ")):
        if _SYMBOLS.fullmatch(choice):
            colours, is_less = colours + _in_order(choice), is_less or choice.count("{") > 1
        elif amount := _ANY_MANA.fullmatch(choice):
            colours, is_less = colours + _ANY_COLOUR, is_less or amount[1] != "one"
        else:
            return None
    if (other := re.search(r"add (\S+) instead", rest)) and not {*colours} <= {*other[1]}:
        return None
    if not (only := _ONLY_FOR.search(rest)):
        return _Mana(colours, is_less=is_less)
    spells = _kinds(_PAST_THE_SPELL.split(only[1] or "")[0])
    return _Mana(_in_order(colours), spells, is_less or not spells)


def _is_own_cost(cost: str, rules: str) -> bool:
    if counter := re.fullmatch(r"Remove an? (\w+) counter from ~", cost):
        return re.search(rf"~ enters[^.]* with \w+ {counter[1]} counter", rules) is not None
    if cost == "Pay {E}":
        return re.search(r"When ~ enters[^.]*, you get \{E\}", rules) is not None
    return _OWN_COST.fullmatch(cost) is not None


def _kinds(choices: str, shared: str = "") -> Kinds:
    """From `a Dragon creature spell or an Omen spell`, or from `Plains or Island`."""
    each = (re.findall(r"\w+", f"{shared}{choice}".lower()) for choice in _OR.split(choices))
    words = (tuple(w for w in choice if w not in ("a", "an", "spell", "spells")) for choice in each)
    return tuple(filter(None, words))


def _in_order(text: str) -> str:
    return "".join(colour for colour in COLOURS if colour in text)
