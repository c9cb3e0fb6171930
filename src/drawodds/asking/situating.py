"""From a call's options to its game and situation."""

from collections.abc import Mapping, Sequence, Set
from operator import le

from drawodds.asking.listed_hands import refuse_lists_of_hands
from drawodds.asking.options import Options
from drawodds.asking.readers import GameSource
from drawodds.base.errors import DrawoddsError, blaming
from drawodds.base.language import tr
from drawodds.exact.count import refuse_forgotten_board
from drawodds.games.model import Counts, Game
from drawodds.games.notation import format_cards, parse_cards
from drawodds.games.situation import Situation, build_situation, with_prizes
from drawodds.games.sweeps import with_added
from drawodds.importers.facts.choice import with_facts
from drawodds.importers.loader import deck_of, load_game
from drawodds.mahjong.ruleset import check_winning
from drawodds.questions.queries import Queries, check_game_terms, check_question

Seats = tuple[int, ...]


def read_game(game: GameSource, card_file: str | None = None) -> Game:
    return with_facts(loaded(game), card_file)


def loaded(game: GameSource) -> Game:
    with blaming("game"):
        if not isinstance(game, Game):
            game = deck_of(game) if isinstance(game, Mapping) else load_game(game)
        if not game.preset and game.terms:
            check_game_terms(game)
    return game


def game_of(options: Options, source: GameSource | None = None) -> Game:
    game = read_game(source or options.game, options.cards)
    with blaming("add"):
        for cards in options.add:
            game = with_added(game, parse_cards(game, cards))
            if game.winning:
                check_winning(game)
    refuse_lists_of_hands(game, options)
    return game


def situate_question(
    game: Game,
    options: Options,
    question: str,
    seats: Mapping[str, int] | None = None,
    *,
    lenient: bool = False,
) -> tuple[Situation, Queries]:
    """The cards of a play to beat are on the table, so they leave the deck."""

    def check(situation: Situation) -> tuple[Situation, Queries]:
        with blaming("question"):
            given, then = options.given, options.then
            return situation, check_question(situation, question, given, then, lenient=lenient)

    situation, queries = check(situate(game, options, seats))
    if queries.steps and queries.steps.others_matter and situation.lacks_prizes:
        situation, queries = check(with_prizes(situation))
    if any(undealt := cards_on_the_table(situation, queries.usage.to_beat)):
        played = format_cards(game, undealt)
        try:
            situation = situate(game, options, seats, played)
        except DrawoddsError as error:
            cause = tr(
                "the play's own cards ({cards}) leave the deck, and then {cause}",
                cards=played,
                cause=error.cause,
            )
            raise error.reworded(cause) from None
        situation, queries = check(situation)
    refuse_forgotten_board(situation, queries)
    return situation, queries


def cards_on_the_table(situation: Situation, plays: Mapping[Counts, Set[Seats]]) -> Counts:
    """The cards of some plays that are still in the deck. Each has the hands that try to beat it.

    A play's cards may be among the seen, or in a hand that does not try to beat it. But if they
    are just what the seen cards and the seats leave over, those are other copies.
    """
    table, whole = situation.table, tuple(map(max, zip(*plays, strict=True)))
    if (
        any(situation.seen)
        and sum(whole) == situation.left_over
        and all(map(le, whole, table.pile))
    ):
        return whole

    def unplaced(cards: Counts, trying: Seats) -> Counts:
        others = [held for seat, held in enumerate(table.held) if seat not in trying]
        placed = zip(cards, situation.seen, *others, strict=True)
        return tuple(max(wanted - sum(known), 0) for wanted, *known in placed)

    each = [
        map(min, zip(*(unplaced(cards, hand) for hand in hands), strict=True))
        for cards, hands in plays.items()
    ]
    return tuple(map(max, zip(*each, strict=True)))


def situate(
    game: Game, options: Options, seats: Mapping[str, int] | None = None, *seen: str
) -> Situation:
    """`seats` stand in for the game's own, unless the options give some."""
    sizes: Sequence[tuple[str, str]] | None = options.deal
    if sizes is None and seats is not None:
        sizes = [(seat, str(size)) for seat, size in seats.items()]
    if sizes and not sizes[0][0]:
        if len(game.seats) > 1:
            cause = tr("say whose sizes these are, as in {--deal:me={sizes}}", sizes=sizes[0][1])
            raise DrawoddsError(cause, argument="deal")
        sizes = [(seat, sizes[0][1]) for seat in game.seats]
    if game.facts:
        from drawodds.importers.facts.join import give_way

        game = give_way(game, [name for name, _ in (*options.term, *options.tag)])
    return build_situation(
        game,
        sizes,
        options.holds,
        [*options.seen, *seen],
        options.term,
        options.tag,
        options.wild,
        options.range,
    )
