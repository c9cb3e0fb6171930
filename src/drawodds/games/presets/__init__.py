"""The games that come with drawodds. Each is a game file in this folder."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from drawodds.base.language import current_language, speaking, tr
from drawodds.games.gamefile import parse_game_file
from drawodds.games.model import Game

PRESETS = (
    "doudizhu",
    "doudizhu2",
    "guandan",
    "poker",
    "holdem",
    "bridge",
    "mahjong",
    "riichi",
    "sanma",
    "sichuan",
    "hongzhong",
    "taiwan",
)


def preset_text(name: str) -> str:
    return (Path(__file__).parent / f"{name}.toml").read_text("utf-8")


def preset(name: str) -> Game:
    return _preset(name, current_language())


@cache
def _preset(name: str, language: str) -> Game:
    with speaking(language):
        game = parse_game_file(preset_text(name), name)
        terms = {key: replace(term, about=tr(term.about)) for key, term in game.terms.items()}
        refused = {spelling: tr(why) for spelling, why in game.notation.refused.items()}
        notation = replace(game.notation, refused=refused)
        return replace(game, title=tr(game.title), terms=terms, notation=notation, preset=True)
