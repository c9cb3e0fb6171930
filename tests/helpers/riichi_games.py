"""Simulated riichi games, written in each format of log, with the truth about every discard.

The players are simple, and call far more than people do. Tiles are Tenhou's numbers, 0 to 135.
Every win is worth 6,000, and nobody pays at a draw.
"""

import json
import random
from collections import Counter
from itertools import combinations
from urllib.parse import quote

from drawodds.mahjong.rules import meets_goal
from drawodds.mahjong.tiles import TILES

NAMES = ["A", "B", "C", "D"]
REDS = {16: "0m", 52: "0p", 88: "0s"}


def name(tile):
    return REDS.get(tile, TILES[tile // 4])


def mjai_tile(tile):
    number, suit = name(tile)
    if suit == "z":
        return "ESWNPFC"[int(number) - 1]
    return f"5{suit}r" if number == "0" else name(tile)


def json_tile(tile):
    number, suit = int(name(tile)[0]), "mpsz".index(name(tile)[1])
    return 10 * (suit + 1) + number if number else 51 + suit


def wins(tiles):
    held = Counter(tile // 4 for tile in tiles)
    return meets_goal("any", tuple(held[kind] for kind in range(34)), ())


def is_ready(hand):
    near = {tile // 4 + step for tile in hand for step in (-1, 0, 1)} & set(range(34))
    return any(wins([*hand, 4 * kind]) for kind in near)


class Round:
    def __init__(self, number, chance, calling, scores):
        self.scores = list(scores)  # kept up as the round goes on
        self.deposits = deposits = (100_000 - sum(scores)) // 1000
        self.chance, self.calling, self.dealer = chance, calling, number % 4
        self.wall = chance.sample(range(136), 136)
        self.hands = [[self.wall.pop() for _ in range(13)] for _ in range(4)]
        self.indicators, self.live, self.shown, self.unturned = [self.wall.pop()], 70, 0, 0
        self.pons, self.open, self.riichi = [{} for _ in range(4)], set(), set()
        self.truth = [[] for _ in range(4)]  # for each seat: (discard, wall, draws)
        self.seats = [[list(map(json_tile, hand)), [], []] for hand in self.hands]
        hands = " ".join(
            f'hai{s}="{",".join(map(str, hand))}"' for s, hand in enumerate(self.hands)
        )
        seed = f"{number},0,{deposits},1,1,{self.indicators[0]}"
        ten = ",".join(str(score // 100) for score in scores)
        self.xml = [f'<INIT seed="{seed}" ten="{ten}" oya="{self.dealer}" {hands}/>']
        self.mjai = []
        self.say(
            "start_kyoku",
            bakaze="ES"[number // 4],
            kyoku=number % 4 + 1,
            honba=0,
            kyotaku=deposits,
            scores=scores,
            oya=self.dealer,
            dora_marker=mjai_tile(self.indicators[0]),
            tehais=[list(map(mjai_tile, hand)) for hand in self.hands],
        )
        result = self.play()
        self.say("end_kyoku")
        head = [[number, 0, deposits], scores, list(map(json_tile, self.indicators)), []]
        self.json = [*head, *(part for seat in self.seats for part in seat), result]

    def say(self, kind, **fields):
        self.mjai.append({"type": kind, **fields})

    def play(self):
        seat, must_draw = self.dealer, True
        while self.live or not must_draw:
            drawn = self.draw(seat) if must_draw else None
            if must_draw and wins(self.hands[seat]):
                return self.win(seat, seat)
            if must_draw and self.own_kan(seat):
                continue
            was_in_riichi = seat in self.riichi
            thrown = self.discard(seat, drawn)
            for other in self.riichi - {seat}:
                if wins([*self.hands[other], thrown]):
                    return self.win(other, seat)
            if seat in self.riichi and not was_in_riichi:
                self.scores[seat] -= 1000
                self.deposits += 1
            seat, must_draw = self.call(seat, thrown) or ((seat + 1) % 4, True)
        self.xml.append(f'<RYUUKYOKU sc="{self.pay([0] * 4)}"/>')
        self.say("ryukyoku", deltas=[0] * 4)
        return ["流局", [0] * 4]

    def win(self, seat, source):
        paid = [-2000 if seat == source else -6000 * (at == source) for at in range(4)]
        paid[seat] = 6000 + 1000 * self.deposits
        self.xml.append(f'<AGARI who="{seat}" fromWho="{source}" sc="{self.pay(paid)}"/>')
        self.say("hora", actor=seat, target=source, deltas=paid)
        return ["和了", paid, [seat, source, seat, ""]]

    def pay(self, paid):
        pairs = list(zip(self.scores, paid, strict=True))
        self.scores = list(map(sum, pairs))
        return ",".join(str(points // 100) for pair in pairs for points in pair)

    def draw(self, seat):
        tile, self.live = self.wall.pop(), self.live - 1
        self.hands[seat].append(tile)
        self.xml.append(f"<{'TUVW'[seat]}{tile}/>")
        self.say("tsumo", actor=seat, pai=mjai_tile(tile))
        self.seats[seat][1].append(json_tile(tile))
        return tile

    def discard(self, seat, drawn):
        hand, tile, declares = self.hands[seat], drawn, False
        if seat not in self.riichi:
            tile = min(hand, key=lambda held: self.use(hand, held) + self.chance.random())
            rest = [held for held in hand if held != tile]
            declares = seat not in self.open and self.live > 4 and is_ready(rest)
            unseen = 136 - len(hand) - self.shown - len(self.indicators) + self.unturned
            self.truth[seat].append((name(tile), unseen, self.live // 4))
        if declares:
            self.riichi.add(seat)
            self.xml.append(f'<REACH who="{seat}" step="1"/>')
            self.say("reach", actor=seat)
        hand.remove(tile)
        self.shown, self.unturned = self.shown + 1, 0
        self.xml.append(f"<{'DEFG'[seat]}{tile}/>")
        self.say("dahai", actor=seat, pai=mjai_tile(tile), tsumogiri=tile == drawn)
        code = 60 if tile == drawn else json_tile(tile)
        self.seats[seat][2].append(f"r{code}" if declares else code)
        return tile

    @staticmethod
    def use(hand, tile):
        near = (held for held in hand if held // 36 == tile // 36 and held != tile)
        gaps = {abs(held // 4 - tile // 4) for held in near}
        return 3 * (0 in gaps) + (tile < 108) * (3 * (1 in gaps) + 2 * (2 in gaps) + 1)

    def alike(self, seat, tile):
        return sorted(held for held in self.hands[seat] if held // 4 == tile // 4)

    def may_kan(self):
        return self.live > 4 and len(self.indicators) < 4

    def meld(self, seat, code, held, kind, **fields):
        for tile in held:
            self.hands[seat].remove(tile)
        self.shown += len(held)
        self.xml.append(f'<N who="{seat}" m="{code}"/>')
        self.say(kind, actor=seat, consumed=list(map(mjai_tile, held)), **fields)
        if "kan" in kind:
            self.indicators.append(self.wall.pop())
            self.unturned = int(kind != "ankan")
            self.xml.append(f'<DORA hai="{self.indicators[-1]}"/>')
            self.say("dora", dora_marker=mjai_tile(self.indicators[-1]))

    def own_kan(self, seat):
        for tile in self.hands[seat] if self.may_kan() and seat not in self.riichi else ():
            if len(four := self.alike(seat, tile)) == 4:
                self.meld(seat, tile << 8, four, "ankan")
                self.seats[seat][2].append("{}{}{}a{}".format(*map(json_tile, four)))
                return True
            if tile // 4 in self.pons[seat]:
                code, written = self.pons[seat][tile // 4]
                self.meld(seat, code + 8, [tile], "kakan", pai=mjai_tile(tile))
                self.seats[seat][2].append(written.replace("p", f"k{json_tile(tile)}"))
                return True
        return False

    def call(self, source, tile):
        """The seat that calls, and whether it then draws."""
        others = [(source + step) % 4 for step in (3, 2, 1)]
        for seat in others if self.live else ():
            if seat in self.riichi or len(self.hands[seat]) < 5:
                continue
            if self.chance.random() > self.calling:
                continue
            held, side = self.alike(seat, tile), (source - seat) % 4
            if len(held) == 3 and self.may_kan():
                self.take(
                    seat, source, tile, held, "daiminkan", tile << 8 | side, (6, 2, 0)[side - 1]
                )
                self.seats[seat][2].append(0)
                return seat, True
            if len(held) == 2:
                three = sorted([*held, tile])
                (unused,) = set(range(4)) - {each % 4 for each in three}
                code = (tile // 4 * 3 + three.index(tile)) << 9 | unused << 5 | 8 | side
                written = self.take(seat, source, tile, held, "pon", code, 6 - 2 * side)
                self.pons[seat][tile // 4] = code, written
                return seat, False
            for two in combinations(self.hands[seat], 2) if side == 3 and tile < 108 else ():
                three = sorted([*two, tile])
                low = three[0] // 4
                if [each // 4 - low for each in three] == [0, 1, 2] and low % 9 < 7:
                    code = ((low // 9 * 7 + low % 9) * 3 + three.index(tile)) << 10 | 4 | side
                    code |= sum(each % 4 << 3 + 2 * at for at, each in enumerate(three))
                    self.take(seat, source, tile, two, "chi", code, 0)
                    return seat, False
        return None

    def take(self, seat, source, tile, held, kind, code, place):
        self.open.add(seat)
        self.meld(seat, code, held, kind, target=source, pai=mjai_tile(tile))
        rest, letter = "".join(str(json_tile(each)) for each in held), kind[0].replace("d", "m")
        self.seats[seat][1].append(f"{rest[:place]}{letter}{json_tile(tile)}{rest[place:]}")
        return self.seats[seat][1][-1]


class Game:
    def __init__(self, seed, rounds=2, calling=0.5, names=NAMES):
        chance = random.Random(seed)
        self.rounds, scores = [], [25000] * 4
        for number in range(rounds):
            self.rounds.append(Round(number, chance, calling, scores))
            scores = self.rounds[-1].scores
        log = {"name": names, "rule": {"aka": 1}, "log": [played.json for played in self.rounds]}
        self.json = json.dumps(log, ensure_ascii=False, separators=(",", ":")) + "\n"
        self.link = f"https://tenhou.net/6/#json={quote(self.json.strip())}&ts=0"
        players = " ".join(f'n{seat}="{quote(player)}"' for seat, player in enumerate(names))
        tags = "".join(tag for played in self.rounds for tag in played.xml)
        self.xml = f'<mjloggm ver="2.3"><GO type="169"/><UN {players}/>{tags}</mjloggm>\n'
        events = [{"type": "start_game", "names": names}]
        events += [event for played in self.rounds for event in played.mjai]
        self.mjai = "".join(json.dumps(event) + "\n" for event in events)
