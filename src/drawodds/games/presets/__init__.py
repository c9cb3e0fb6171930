"""The games that come with drawodds. Each is a game file in this folder."""

import os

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
    with open(os.path.join(os.path.dirname(__file__), f"{name}.toml"), encoding="utf-8") as file:
        return file.read()
