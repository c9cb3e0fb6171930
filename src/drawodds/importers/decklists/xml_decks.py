"""Deck lists in XML: Magic Online's `.dek` and Cockatrice's `.cod`."""

from collections.abc import Iterator
from typing import NamedTuple
from xml.parsers import expat

from drawodds.base.errors import line_error
from drawodds.base.language import tr
from drawodds.base.text import printable, quote
from drawodds.importers.decklists.entries import Entry, left_out_section, whole_number


class _Element(NamedTuple):
    line: int
    tag: str
    fields: dict[str, str]


def recognises(text: str) -> bool:
    return text.lstrip().startswith("<")


def read(text: str) -> list[Entry]:
    elements = _elements(text)
    reader = _cockatrice if elements[0].tag == "cockatrice_deck" else _magic_online
    return list(reader(elements))


def _magic_online(elements: list[_Element]) -> Iterator[Entry]:
    for element in elements:
        if element.tag == "cards":
            board = element.fields.get("sideboard", "false").lower()
            if board not in ("true", "false"):
                raise line_error(
                    element.line, tr("Sideboard is true or false, not {board}", board=quote(board))
                )
            yield _card(element, "Quantity", "sideboard" if board == "true" else None)


def _cockatrice(elements: list[_Element]) -> Iterator[Entry]:
    section = None
    for element in elements:
        if element.tag == "zone":
            zone = element.fields.get("name", "").lower()
            if not zone:
                raise line_error(element.line, tr("a zone needs a name"))
            section = None if zone == "main" else left_out_section(zone) or printable(zone)
        elif element.tag == "card":
            yield _card(element, "number", section)


def _card(element: _Element, count: str, section: str | None) -> Entry:
    copies = whole_number(element.fields.get(count.lower(), ""))
    if copies is None or copies < 0 or not element.fields.get("name"):
        raise line_error(element.line, tr("a card needs a Name and a {count}", count=count))
    return Entry(element.fields["name"], copies, section)


def _elements(text: str) -> list[_Element]:
    elements = []
    parser = expat.ParserCreate("utf-8")  # the text is decoded already, whatever it declares

    def element(tag: str, attributes: dict[str, str]) -> None:
        fields = {key.lower(): value.strip() for key, value in attributes.items()}
        elements.append(_Element(parser.CurrentLineNumber, tag.lower(), fields))

    def doctype(*_: object) -> None:
        # Entities can only be declared here, so none can expand.
        raise line_error(parser.CurrentLineNumber, tr("a deck file has no DOCTYPE and no entities"))

    parser.StartElementHandler = element
    parser.StartDoctypeDeclHandler = doctype
    try:
        parser.Parse(text.lstrip().encode(errors="replace"), True)
    except expat.ExpatError as error:
        raise line_error(
            error.lineno,
            tr("not valid XML: {reason}", reason=expat.ErrorString(error.code)),
        ) from None
    return elements
