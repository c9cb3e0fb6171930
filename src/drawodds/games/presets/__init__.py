"""The games that come with drawodds. Each is a game file in this folder."""

import os

# Each with its Chinese names.
PRESETS = {
    "doudizhu": ("斗地主", "鬥地主"),
    "doudizhu2": ("四人斗地主", "两副牌斗地主", "四人鬥地主"),
    "guandan": ("掼蛋", "摜蛋"),
    "poker": ("扑克", "撲克"),
    "holdem": ("德州扑克", "德州", "德州撲克"),
    "omaha": ("奥马哈", "奧馬哈"),
    "shortdeck": ("短牌", "短牌德州"),
    "bridge": ("桥牌", "橋牌"),
    "mahjong": ("麻将", "麻將"),
    "riichi": ("立直麻将", "日本麻将", "日麻", "立直麻將", "日本麻將"),
    "sanma": ("三人麻将", "三麻", "三人麻將"),
    "sichuan": ("四川麻将", "川麻", "血战到底", "四川麻將"),
    "hongzhong": ("红中麻将", "紅中麻將"),
    "taiwan": ("台湾麻将", "台灣麻將"),
}


def preset_text(name: str) -> str:
    with open(os.path.join(os.path.dirname(__file__), f"{name}.toml"), encoding="utf-8") as file:
        return file.read()
