"""Adding a file's facts to a deck. A name that already means something keeps its meaning."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.names import fold, listed
from drawodds.base.text import counted, quote
from drawodds.games.cardnames import CardNames
from drawodds.games.lands import Land
from drawodds.games.mana import MAKES, MANA_COST, with_fetched_mana
from drawodds.games.model import Attribute, CardSet, Facts, Game, cards_by_value
from drawodds.games.ordering import numeric_attribute
from drawodds.importers.decklists.entries import Entry, build_game
from drawodds.importers.facts.catalog import Catalog, Fact

_MOST_NAMED = 100


def join(game: Game, catalog: Catalog, file: str, *, default: bool) -> Game:
    found = [catalog.find(card.name) for card in game.cards]
    if not any(found):
        raise DrawoddsError(
            tr(
                "the card file {file} ({kind}) has none of this deck's cards: ",
                file=quote(file),
                kind=catalog.kind,
            )
            + listed((card.name for card in game.cards), 6)
        )
    game = _with_names(game, found, apart=default)
    # As the rows of a deck's CSV, columns of numbers and of words are told apart in the same way.
    rows = build_game(
        file,
        [
            Entry(str(row), 1, tags=tuple(fact.tags), values=dict(fact.values))
            for row, fact in enumerate(fact or Fact(()) for fact in found)
        ],
    )
    having = {fold(tag): cards for tag, cards in rows.tags.items()}
    tags = {tag: having.get(fold(tag), 0) for tag in catalog.tags}
    attributes = {
        name: replace(attribute, derived=attribute.numeric or name == MANA_COST)
        for name, attribute in rows.attributes.items()
        if name != "name"
    }
    taken = [*CardNames(game).meanings, *game.attributes, *game.terms]
    if default:
        taken.append("wild")
    tags, attributes, hidden = _unless_taken(tags, attributes, taken)
    cards = tuple(
        replace(
            card,
            values={**card.values, **{k: row.values[k] for k in attributes & row.values.keys()}},
        )
        for card, row in zip(game.cards, rows.cards, strict=True)
    )
    by_default = tr(", named by DRAWODDS_CARDS") * default
    origin = f"{quote(file)} ({catalog.kind}{by_default})"
    notes = [tr("Card facts are from {origin}.", origin=origin), *_gaps(game, found, file)]
    if hidden:
        notes.append(
            tr("The deck's own names win over the card file's: {hidden}", hidden=listed(hidden))
        )
    makers = {tag: tags[tag] for tag in MAKES.values() if tag in tags}
    known = {card: fact for card, fact in enumerate(found) if fact}
    facts = Facts(
        names=frozenset([*tags, *attributes]),
        default=default,
        advice=_advice(catalog, origin),
        finds=_finds(found),
        makers=makers,
        lands={card: Land(*fact.land) for card, fact in known.items() if fact.land},
        kinds={card: fact.kinds for card, fact in known.items()},
    )
    joined = replace(
        game,
        cards=cards,
        tags={**game.tags, **tags},
        attributes={**game.attributes, **attributes},
        notes=(*game.notes, *notes),
        facts=facts,
    )
    return with_fetched_mana(joined)


def _finds(found: Sequence[Fact | None]) -> dict[int, CardSet]:
    lands = {card: fact for card, fact in enumerate(found) if fact and "land" in fact.kinds}
    return {
        card: sum(
            1 << other
            for other, land in lands.items()
            if any({*wanted} <= {*land.kinds} for wanted in fetch.finds)
        )
        for card, fetch in lands.items()
        if fetch.finds
    }


def give_way(game: Game, names: Iterable[str]) -> Game:
    """The game without the facts that are named as the user's own terms and tags are."""
    added = game.facts.names if game.facts else frozenset()
    tags, attributes, _ = _unless_taken(
        {name: cards for name, cards in game.tags.items() if name in added},
        {name: it for name, it in game.attributes.items() if name in added},
        names,
    )
    return replace(
        game,
        tags={name: cards for name, cards in game.tags.items() if name not in added} | tags,
        attributes={name: it for name, it in game.attributes.items() if name not in added}
        | attributes,
    )


def _unless_taken(
    tags: dict[str, CardSet], attributes: dict[str, Attribute], names: Iterable[str]
) -> tuple[dict[str, CardSet], dict[str, Attribute], list[str]]:
    """The tags and attributes whose names are free, and the names that are not."""
    taken = set(map(fold, names))
    tags, attributes = dict(tags), dict(attributes)
    for name, attribute in attributes.items():
        values = {str(value): cards for value, cards in attribute.cards.items()}
        if not attribute.derived and taken & set(map(fold, [name, *values])):
            attributes[name], tags = replace(attribute, derived=True), values | tags
    hidden = [name for name in [*tags, *attributes] if fold(name) in taken]
    return (
        {name: cards for name, cards in tags.items() if name not in hidden},
        {name: attribute for name, attribute in attributes.items() if name not in hidden},
        hidden,
    )


def _with_names(game: Game, found: Sequence[Fact | None], *, apart: bool) -> Game:
    """Passcodes become names, and still work.

    Two artworks become one card, which changes what a pair is. With `apart` they keep their
    passcodes instead, and the name is a tag for both.
    """
    pairs = zip(game.cards, found, strict=True)
    names = {card.name: fact.name for card, fact in pairs if fact and fact.name}
    if not names or game.first_attribute.name != "name":
        return game
    codes = cards_by_value("name", (card.name for card in game.cards), game.cards)
    passcodes = numeric_attribute("passcode", {int(code): codes[code] for code in names})
    tags, artworks = dict(game.tags), Counter(names.values())
    for code, name in list(names.items()):
        if apart and artworks[name] > 1:
            tags[name] = tags.get(name, 0) | codes[code]
            del names[code]
    cards = []
    for card in game.cards:
        name = names.get(card.name, card.name)
        code_value = {"passcode": int(card.name)} if card.name in names else {}
        cards.append(replace(card, name=name, values={**card.values, **code_value, "name": name}))
    by_name = cards_by_value("name", (card.name for card in cards), cards)
    attributes = {**game.attributes, "name": Attribute("name", by_name, (), ordered=False)}
    attributes.setdefault("passcode", passcodes)
    notation = replace(game.notation, words=names, parts=names)
    return replace(game, cards=tuple(cards), attributes=attributes, tags=tags, notation=notation)


def _gaps(game: Game, found: Sequence[Fact | None], file: str) -> Iterator[str]:
    facts = dict(zip((card.name for card in game.cards), found, strict=True))
    if lacking := [name for name, fact in facts.items() if not fact]:
        yield (
            tr(
                "Not in {file}, so without its tags and values ({names}): {lacking}",
                file=quote(file),
                names=counted(len(lacking), "name"),
                lacking=listed(lacking, _MOST_NAMED),
            )
        )
    for key in dict.fromkeys(key for fact in found if fact for key in fact.unclear):
        if key not in game.attributes:
            names = [name for name, fact in facts.items() if fact and key in fact.unclear]
            yield tr(
                "No {key}, as the file's is a fraction, missing or in conflict: {names}",
                key=key,
                names=listed(names),
            )


def _advice(catalog: Catalog, origin: str) -> str:
    advice = tr(
        "The card file {origin} gives the tags {tags}.",
        origin=origin,
        tags=listed(catalog.tags, 20) or tr("(none)"),
    )
    if "land" in catalog.tags and "makes_w" not in catalog.tags:
        advice += tr(" It does not say what mana a card makes; Scryfall's bulk file does.")
    return advice
