"""The games that come with drawodds. Each is a game file in this folder."""

from pathlib import Path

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
