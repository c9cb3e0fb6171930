"""A preset as a `Game`, with its words in the current language."""

from dataclasses import replace
from functools import cache

from drawodds.base.language import current_language, speaking, tr
from drawodds.games.gamefile import parse_game_file
from drawodds.games.model import Game
from drawodds.games.presets import preset_text


def preset(name: str) -> Game:
    return _preset(name, current_language())


@cache
def _preset(name: str, language: str) -> Game:
    with speaking(language):
        game = parse_game_file(preset_text(name), name)
        terms = {
            key: replace(term, about=tr(term.about), values=tuple(map(tr, term.values)))
            for key, term in game.terms.items()
        }
        refused = {spelling: tr(why) for spelling, why in game.notation.refused.items()}
        notation = replace(game.notation, refused=refused)
        return replace(game, title=tr(game.title), terms=terms, notation=notation, preset=True)
