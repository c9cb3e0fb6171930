"""The one table of options. The command's parser and the web routes are made from it.

A public function takes an option by having an argument of its name.
"""

from collections.abc import Mapping
from typing import Generic, Literal, TypeVar

from drawodds.asking import readers as read
from drawodds.asking.readers import Reader, named, optional, several, whole
from drawodds.base.errors import DrawoddsError
from drawodds.base.language import marked

_T = TypeVar("_T")
Kind = Literal["bare", "words", "list", "files", "once", "repeats", "local"]


class Option(Generic[_T]):
    """`value` is what its help calls the value; a switch has none.

    A `bare` one has no flag, and `words` may also be typed with spaces and no quotes. A `list` is
    one bare value or more, and so are `files`, of which several come as paths. A `local` one
    names a file or a machine, so no web request gives it.
    """

    def __init__(self, value: str, reader: Reader[_T], help: str, kind: Kind = "once") -> None:
        self.value, self.reader, self.help, self.kind = value, reader, help, kind

    def __get__(self, _options: "Options", _type: type) -> _T:
        """For an option that the function lacks."""
        return self.reader(None, "")


class Options:
    """A call's arguments, each read into one form."""

    def __init__(self, arguments: Mapping[str, object]) -> None:
        for name, value in arguments.items():
            try:
                setattr(self, name, OPTIONS[name].reader(value, name))
            except DrawoddsError as error:
                error.argument = name
                raise

    def but(self, changes: Mapping[str, object]) -> "Options":
        """The changes have been read already."""
        other = Options({})
        vars(other).update(vars(self), **changes)
        return other

    game = Option(
        "GAME",
        read.game,
        marked(
            "a preset (see 'drawodds games'), a game file, a deck list or -, or name=copies,..."
        ),
        "bare",
    )
    decks = Option(
        "DECK", several(read.game), marked("one or more, each given as a GAME is"), "list"
    )
    question = Option("QUESTION", read.text, marked('such as "count(A) >= 2"'), "bare")
    hand = Option("HAND", read.hand, marked("such as 123m456p78s11122z"), "words")
    hands = Option(
        "HAND",
        read.hands,
        marked("your own; in a puzzle, then each other hand, in the order of play"),
        "list",
    )
    log = Option(
        "LOG", read.log, marked("a file, or - for standard input; in riichi, also a link"), "files"
    )

    deal = Option(
        "SEAT=N,...",
        optional(read.seat_sizes),
        marked("replace the seats; one size may be a range, as 7..12"),
    )
    holds = Option(
        "SEAT=CARDS",
        named(read.hand, "SEAT=CARDS"),
        marked("place these cards in a seat; end with ,... if it may be dealt more of them"),
        "repeats",
    )
    range = Option(
        "SEAT=HANDS",
        named(read.joined_texts, "SEAT=HANDS"),
        marked("the seat holds one of these hands, as QQ+,AKs"),
        "repeats",
    )
    seen = Option(
        "CARDS", several(read.cards), marked("take these cards out of the deck"), "repeats"
    )
    add = Option("CARDS", several(read.cards), marked("put more copies into the deck"), "repeats")
    given = Option(
        "QUESTION", read.texts, marked("count only the deals where this is true"), "repeats"
    )
    term = Option(
        "NAME=TEXT",
        named(read.text, "NAME=TEXT"),
        marked("name a question, or a condition on one card"),
        "repeats",
    )
    tag = Option(
        "NAME=CARD,CARD",
        named(read.text_or_texts, "NAME=CARD,CARD"),
        marked("name a group of cards"),
        "repeats",
    )
    wild = Option(
        "CARD,CARD",
        optional(read.texts),
        marked("make these cards wild, in place of the game's own; or none"),
        "repeats",
    )
    then = Option(
        "STEP",
        read.texts,
        marked('what happens after the deal, such as "draw(2)" or "mulligan(best)"'),
        "repeats",
    )
    cards = Option(
        "FILE",
        optional(read.card_facts),
        marked("card facts, or scryfall to look them up online (default: $DRAWODDS_CARDS)"),
        "local",
    )

    vary = Option(
        "CARD=20..28",
        optional(read.card_and_numbers),
        marked("give an answer for each number of copies of this card or group"),
    )
    against = Option(
        "CARD",
        optional(read.text),
        marked("the card that gives way to it (default: other), or nothing"),
    )
    target = Option(
        "CHANCE", optional(read.chance), marked("say which answers reach this chance, such as 90%%")
    )
    exact = Option("", read.switch, marked("give no estimates"))
    seed = Option("N", read.seed, marked("the same seed gives the same result"))

    trials = Option("N", optional(whole(1)), marked("stop after N deals (default: 1e7)"))
    precision = Option(
        "E",
        optional(read.positive),
        marked("stop when every 95%% interval is within E of its estimate"),
    )
    threads = Option(
        "N",
        optional(whole(1, 1024)),
        marked("threads, or workers for --cluster local (default: all cores)"),
    )
    cluster = Option(
        "ADDRESS", read.anything, marked("run on a Dask scheduler; 'local' starts one"), "local"
    )
    compare = Option("", read.switch, marked("also count exactly, and show both"))

    count = Option("N", whole(1, 100_000), marked("how many deals (default: 1)"))
    ask = Option(
        "QUESTION",
        read.texts,
        marked("a question to ask; in audit, in place of the usual tests"),
        "repeats",
    )
    questions = Option(
        "FILE",
        read.anything,
        marked("a file of questions, or a ready-made one: magic or commander"),
    )

    goal = Option(
        "GOAL",
        optional(read.text),
        marked(
            "any (default), standard, triplets, seven-pairs, thirteen-orphans, ready, or a question"
        ),
    )
    only = Option(
        "WHERE",
        optional(read.text),
        marked('allow only winning hands of such tiles, as in "suit != m"'),
    )
    dora = Option(
        "TILES",
        optional(several(read.cards)),
        marked("in riichi, the dora indicators, which count as seen"),
        "repeats",
    )
    riichi = Option(
        "TILES",
        optional(several(read.cards)),
        marked("an opponent has declared riichi, and these tiles are safe against them"),
        "repeats",
    )
    discards = Option(
        "TILES",
        optional(several(read.cards)),
        marked("your own discards, for furiten; they count as seen"),
        "repeats",
    )
    offered = Option(
        "TILE",
        optional(read.cards),
        marked("another player has just thrown this: call or pass? It counts as seen"),
    )
    by = Option("WHO", optional(read.side), marked("who threw it: left (default), across or right"))
    called = Option(
        "TILE",
        optional(read.cards),
        marked("you have just called this tile, so some discards are forbidden"),
    )
    alone = Option("", read.switch, marked("in riichi, play with no opponents"))
    seat_wind = Option(
        "WIND", optional(read.wind), marked("in riichi; east is the dealer (default: south)")
    )
    round_wind = Option("WIND", optional(read.wind), marked("in riichi (default: east)"))
    draws = Option(
        "N",
        optional(whole(0)),
        marked("play for a win within N draws (default: your share of the wall)"),
    )
    detours = Option(
        "N",
        optional(whole(0, 13)),
        marked("allow N kept draws that do not shorten the distance (default: up to 2)"),
    )
    seat = Option(
        "SEAT",
        optional(read.seat),
        marked("in solve, your seat; in review, a player's name, or 0 (the first dealer) to 3"),
    )
    beat = Option(
        "[SEAT=]CARDS",
        optional(read.text),
        marked("the play on the table: the previous player's, unless a seat is named"),
    )
    without = Option(
        "KIND", read.texts, marked("ban a kind of play, such as triple_with_pair"), "repeats"
    )
    round = Option("N", optional(whole(1)), marked("only the log's Nth round"))
    turn = Option("N", optional(whole(1)), marked("only that round's Nth turn, searched in full"))
    verify = Option("TRIALS", optional(whole(1)), marked("play the strategy out on shuffled walls"))


OPTIONS: Mapping[str, Option[object]] = {
    name: option for name, option in vars(Options).items() if isinstance(option, Option)
}
