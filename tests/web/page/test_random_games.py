"""Seeded moves, undos, reloads and Backs. A plain model of the game says what must be shown."""

import random
from collections import Counter

from playwright.sync_api import expect

from drawodds import odds, play
from drawodds.games.notation import format_cards, parse_cards
from drawodds.importers.loader import load_game
from tests.helpers.page import percent, press

STEPS = 14
MAHJONG = load_game("mahjong")
TILES = [card.name for card in MAHJONG.cards]


def wander(page, source, start, move, check, steps=lambda *_: 1):
    """`move` makes one on the page, and returns the game after it. It takes `steps` to undo."""
    games, undone = [start], 0
    for _ in range(STEPS):
        check(games[-1])
        action = source.choices(["move", "undo", "reload", "back"], [6, 2, 1, 1])[0]
        if action == "move":
            games.append(move(games[-1]))
        elif action == "undo" and len(games) > 1:
            for _ in range(steps(*games[-2:])):
                press(page, "Undo")
            games.pop()
            undone += 1
        elif action == "reload":
            page.reload()
        elif action == "back":
            press(page, "Rigged?")
            page.go_back()
    check(games[-1])
    assert undone


def test_dou_dizhu(visit):
    source, deck = random.Random(2), [*"3456789TJQKA2" * 4, "X", "D"]
    source.shuffle(deck)
    start = {"Me": deck[:20], "Left": deck[20:37], "Right": deck[37:]}
    page = visit(view="doudizhu", mine="".join(start["Me"]))

    def move(hands):
        seat = source.choice([*hands])
        page.click(f"[data-key=tab-by{seat}]")
        page.click(f"[data-key=add-{hands[seat][0]}]")
        return hands | {seat: hands[seat][1:]}

    def check(hands):
        seen = Counter(deck) - Counter(hands["Left"] + hands["Right"])
        deal = {"left": len(hands["Left"]), "right": len(hands["Right"])}
        answers = odds("doudizhu", "bombs >= 1", deal=deal, seen=seen).answers
        shown = page.locator("#output:not([aria-busy]) #bombs .player .big")
        expect(shown).to_have_text([percent(answer.probability, 2) for answer in answers])
        expect(page.locator("[data-key=tab-mine] small")).to_have_text(str(len(hands["Me"])))

    wander(page, source, start, move, check)


def test_dou_dizhu_in_turns(visit):
    """Each seat plays its lowest single that is high enough, or else passes."""
    source, ranks, seats = random.Random(2), "3456789TJQKA2", ["Me", "Right", "Left"]
    deck = [*ranks * 4]
    source.shuffle(deck)
    hands = {"Me": deck[:20], "Right": deck[20:36], "Left": deck[36:]}
    page = visit(view="doudizhu", mine="".join(hands["Me"]), cardsTo="myPlay")

    def move(game):
        hands, seat, table = game
        after = seats[(seats.index(seat) + 1) % 3]
        higher = (
            [card for card in ranks[ranks.index(table[0]) + 1 :] if card in hands[seat]]
            if table
            else sorted(hands[seat], key=ranks.index)
        )
        if not higher or (table and source.random() < 0.4):
            page.click("[data-key=pass]")
            return hands, after, None if table[1] == after else table
        page.click(f"[data-key=add-{higher[0]}]")
        page.click("[data-key=play]")
        left = [*(Counter(hands[seat]) - Counter(higher[:1])).elements()]
        return hands | {seat: left}, after, (higher[0], seat)

    def check(game):
        hands, seat, table = game
        task = f"beat {table[0].replace('T', '10')} ({table[1]})" if table else "lead"
        expect(page.locator("#turn")).to_have_text(f"Turn: {seat}, to {task}")
        expect(page.locator("[data-key=tab-mine] small")).to_have_text(str(len(hands["Me"])))

    def steps(before, after):
        return 1 if before[0] == after[0] else 2  # a pass, or a card and then its turn's end

    wander(page, source, (hands, "Me", None), move, check, steps)


def test_mahjong(visit):
    source, goal = random.Random(2), "seven-pairs"
    first = "147m258p369s1234z"
    counts = zip(TILES, parse_cards(MAHJONG, first), strict=True)
    start = +Counter(dict(counts)), Counter(), 18
    page = visit(view="mahjong", hand=first, draws=18, goal=goal, drawing="own")

    def text(tiles):
        return format_cards(MAHJONG, [tiles[name] for name in TILES]) if tiles else ""

    def move(game):
        hand, seen, draws = game
        tile = source.choice([name for name in TILES if hand[name] + seen[name] < 4])
        if source.random() < 0.25:
            press(page, "Seen")
            press(page, f"Add {tile}")
            return hand, seen + Counter([tile]), draws
        if hand.total() == 14:
            tile = source.choice(sorted(hand))
            page.locator(".discards").get_by_label(f"Discard {tile}").click()
            return hand - Counter([tile]), seen + Counter([tile]), draws
        press(page, f"Drew {tile}")
        return hand + Counter([tile]), seen, draws - 1

    def check(game):
        hand, seen, draws = game
        expect(page.locator("#hand")).to_have_value(text(hand))
        expect(page.locator("#out")).to_have_value(text(seen))
        result = play("mahjong", hand, seen=seen, draws=draws, goal=goal)
        head = page.locator("#output:not([aria-busy]) .figure-head")
        floor = "at least" if result.play == "direct" else ""
        expect(head).to_have_text(f"{floor}{percent(result.win_by[-1], 2)}within {draws} draws")

    wander(page, source, start, move, check)
