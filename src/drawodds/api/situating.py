"""From a call's options to its game and situation."""

from collections.abc import Mapping, Sequence

from drawodds.api.options import Options
from drawodds.api.readers import GameSource
from drawodds.base.errors import DrawoddsError, blaming
from drawodds.base.language import tr
from drawodds.games.model import Game
from drawodds.games.situation import Situation, build_situation
from drawodds.importers.facts.choice import with_facts
from drawodds.importers.loader import deck_of, load_game
from drawodds.questions.queries import check_game_terms


def read_game(game: GameSource, card_file: str | None = None) -> Game:
    with blaming("game"):
        if not isinstance(game, Game):
            game = deck_of(game) if isinstance(game, Mapping) else load_game(game)
        if not game.preset and game.terms:
            check_game_terms(game)
    return with_facts(game, card_file)


def situate(game: Game, options: Options, seats: Mapping[str, int] | None = None) -> Situation:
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
        options.seen,
        options.term,
        options.tag,
        options.wild,
        options.range,
    )
