"""The riichi table beside top players: its rates, its costs, its targets and its speed.

LOGS is a folder of Tenhou's four-player games as XML, one in each file. In the order of their
names, `rates` and `costs` take from the first 500, and `targets` and `speed` from those after them.
"""

import argparse
import json
import random
import re
import statistics
import time
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from math import sqrt
from pathlib import Path
from typing import NamedTuple

from measure import table
from xiangting import PlayerCount, calculate_replacement_number

from drawodds import play
from drawodds.base.statistics import wilson
from drawodds.games.notation import format_hand
from drawodds.games.presets.loading import preset
from drawodds.importers.logs.riichi import read_match
from drawodds.mahjong.calls import legal_melds, waits_among, with_one
from drawodds.mahjong.opponents import TABLE, depth_of
from drawodds.mahjong.replay import TILE_OF, Table, deck_of
from drawodds.mahjong.ruleset import ruleset
from drawodds.mahjong.tiles import TILES
from drawodds.reviewing.scenes import hand_of, riichi_against, side_of

FITTED = 500
GAME = preset("riichi")
RULES, NAMES = ruleset(GAME), [card.name for card in GAME.cards]


def rounds_of(paths):
    for path in paths:
        match = read_match(path.read_text())
        yield from ((played, Table(played, deck_of(reds=match.reds))) for played in match.rounds)


def tiles_of(cards):
    tiles = [0] * len(TILES)
    for name, copies in cards.items():
        tiles[TILE_OF[name]] += copies
    return tuple(tiles)


@cache
def shanten(tiles):
    return calculate_replacement_number(list(tiles), PlayerCount.FOUR) - 1


@cache
def waits(tiles):
    return waits_among(tiles, range(len(TILES))) if shanten(tiles) == 0 else []


def rates(paths, _):
    turns, ended, thrown, shares, waited = (Counter() for _ in range(5))
    exposure = defaultdict(Counter)  # by the kind of ready hand, the shares of its waits by depth
    for _, state in rounds_of(paths):
        waiting = {}  # by seat, the turn that began with its last discard
        for event in state.replay():
            if event.kind == "win":
                ended.update(turn for seat, turn in waiting.items() if seat != event.seat)
                waiting = {}
            elif event.kind in ("draw", "chi", "pon", "kan"):
                waiting.pop(event.seat, None)
            if event.kind != "discard":
                continue
            if state.live >= 4:
                has_declared = state.players[event.seat].riichi is not None
                is_threatened = bool(riichi_against(state, event.seat))
                waiting[event.seat] = state.live // 4, is_threatened, has_declared
                turns[waiting[event.seat]] += 1
            for seat, player in enumerate(state.players):
                wanted = [] if seat == event.seat else waits(tiles_of(player.hand))
                if not wanted or player.safe.intersection(wanted):
                    continue
                unseen = tiles_of(state.unseen(seat))
                total = sum(unseen)
                kind = "open" if player.calls else "silent" if player.riichi is None else "riichi"
                waited[kind] += TILE_OF[event.tile] in wanted
                thrown[depth_of(TILE_OF[event.tile])] += 1
                for tile, copies in enumerate(unseen):
                    shares[depth_of(tile)] += copies / total
                    exposure[kind][depth_of(tile)] += copies / total * (tile in wanted)

    def ending(left, threats):
        keys = [(left, threat, False) for threat in threats]
        return sum(ended[key] for key in keys) / max(sum(turns[key] for key in keys), 1)

    rows = [
        (n, f"{ending(n, (False, True)):.3f}", f"{ending(n, [True]):.3f}") for n in range(1, 18)
    ]
    table(["Draws left", "The round ends", "Against a riichi"], rows)
    declared = [key for key in turns if key[2]]
    usual = sum(turns[key] * ending(key[0], (False, True)) for key in declared)
    table(
        ["After declaring, times as often"],
        [[f"{sum(map(ended.get, ended.keys() & declared)) / usual:.2f}"]],
    )
    readiness = {depth: thrown[depth] / shares[depth] for depth in sorted(shares)}
    table(["Depth", "Thrown"], [(depth, f"{rate:.2f}") for depth, rate in readiness.items()])
    rows = [
        (kind, waited[kind], f"{waited[kind] / sum(by[d] * readiness[d] for d in by):.2f}")
        for kind, by in exposure.items()
    ]
    table(["Ready hand", "Waits thrown", "Times as readily"], rows)

    extra = Counter()
    for path in paths:
        for listed in re.findall(r'<AGARI [^>]*\byaku="([\d,]+)"', path.read_text()):
            numbers = listed.split(",")
            han = dict(zip(numbers[::2], map(int, numbers[1::2]), strict=True))
            if "1" in han:  # Tenhou's number for riichi; 2 is ippatsu, and 53 ura dora
                extra[min(han.get("2", 0) + han.get("53", 0), 3)] += 1
    table(["Extra han", "Share"], [(n, f"{extra[n] / extra.total():.2f}") for n in sorted(extra)])


class Case(NamedTuple):
    hand: str
    options: dict
    happened: object


def case_of(state, seat, happened, *, thrown=None, offered=None):
    """What a player sees: before their discard, after it, or when another's is offered."""
    player, gone = state.players[seat], Counter(filter(None, [thrown]))
    melded = Counter(tile for tiles, _ in player.melds for tile in tiles)
    seen = Counter(state.deck) - state.unseen(seat) - player.hand - melded
    seen -= Counter([*state.indicators, *player.river, *filter(None, [offered])])
    away = (state.last.seat - seat) % 4 if offered else 0
    options = {
        "seen": dict(seen),
        "discards": dict(Counter(player.river) + gone) or None,
        "dora": dict(Counter(state.indicators)),
        "seat_wind": TILES[state.round.seat_wind(seat)],
        "round_wind": TILES[state.round.round_wind],
        "riichi": [{TILES[t]: 1 for t in each.safe} for each in riichi_against(state, seat)]
        or None,
        "draws": (state.live + away) // 4,
        **({"offered": offered, "by": side_of(state.last.seat, seat)} if offered else {}),
    }
    kept = hand_of(GAME, replace(player, hand=player.hand - gone))
    return Case(format_hand(GAME, kept), options, happened)


def moments(played, state):
    """Each kind of case that arises, with what happened and a way to write it down."""
    winners = {event.seat for event in played.events if event.kind == "win"}
    was_ready = set()
    for event in state.replay():
        last, player = state.last, state.players[event.seat]
        if last.kind == "discard" and last.tile in TILE_OF and event.kind in ("draw", "chi", "pon"):
            # Another's call hides what the rest would have done.
            for seat in {*range(4)} - {last.seat} if event.kind == "draw" else [event.seat]:
                yield from offers(state, seat, has_called=event.kind != "draw")
        if event.kind != "discard" or player.calls or state.live < 4:
            continue
        declares = player.riichi == len(player.river)
        if player.riichi is not None and not declares:
            continue
        if len(riichi_against(state, event.seat)) == 1:
            yield "push", event.seat, event.tile, {}
        steps = shanten(with_one(tiles_of(player.hand), TILE_OF[event.tile], -1))
        yield f"shanten {steps}", event.seat, event.seat in winners, {"thrown": event.tile}
        if steps == 0 and event.seat not in was_ready:
            was_ready.add(event.seat)
            yield "declare", event.seat, declares, {"thrown": event.tile}


def offers(state, seat, *, has_called):
    """A tile that the player could call, and be nearer for it."""
    player, last = state.players[seat], state.last
    tiles = tiles_of(player.hand)
    now = shanten(tiles)
    if player.riichi is not None or not 0 <= shanten(with_one(tiles, TILE_OF[last.tile])) < now:
        return
    side, hand = side_of(last.seat, seat), hand_of(GAME, player)
    melds = legal_melds(hand, NAMES.index(last.tile), side, RULES)
    if any(shanten(RULES.tiles(meld.hand.cards)) < now for meld in melds):
        yield "call", seat, has_called, {"offered": last.tile}


def sample(paths, sizes):
    """An even sample of each kind of case; and for all of that kind, the mean of what happened."""
    chance, found, seen, happenings = random.Random(1), defaultdict(list), Counter(), Counter()
    for played, state in rounds_of(paths):
        for kind, seat, happened, tiles in moments(played, state):
            place, size = chance.randrange(seen[kind] + 1), sizes.get(kind, 0)
            seen[kind] += 1
            happenings[kind] += happened is True
            if place < size:
                cases, case = found[kind], case_of(state, seat, happened, **tiles)
                cases[place : place + (len(cases) == size)] = [case]
    return found, {kind: (happenings[kind] / count, count) for kind, count in seen.items()}


def figures_of(kind, case):
    """All that the fits and the targets need, so that each position is played once."""
    result = play("riichi", case.hand, **case.options)
    found = {"happened": case.happened, "draws": result.draws, "closed": "[" not in case.hand}
    found["riichi"] = bool(case.options["riichi"])
    if kind == "push":
        return found | {"discards": [(e.card, e.points, e.danger) for e in result.discards]}
    if kind == "call":
        passing = next(call.points or 0 for call in result.calls if call.call == "pass")
        calling = max(call.points or 0 for call in result.calls if call.call != "pass")
        return found | {"gain": calling - passing}
    riichi = result.riichi
    found["gain"] = riichi.declared - riichi.free if riichi else -1e9
    return found | {"chance": result.win_by[-1] if result.win_by else 0}


def played(paths, sizes, saved):
    if saved and saved.exists():
        return json.loads(saved.read_text())
    cases, means = sample(paths, sizes)
    found = {kind: [figures_of(kind, case) for case in each] for kind, each in cases.items()}
    if saved:
        saved.write_text(json.dumps([found, means]))
    return found, means


def pushes(cases, deal_in=TABLE.deal_in):
    """For each case: whether the best discard is the player's, its danger, and that of theirs."""
    for case in cases:
        dangers = {card: danger for card, _, danger in case["discards"]}
        extra = deal_in - TABLE.deal_in
        best, _, danger = max(
            case["discards"], key=lambda each: round(each[1] - each[2] * extra, 6)
        )
        yield TILE_OF[best] == TILE_OF[case["happened"]], danger, dangers[case["happened"]]


def share(agreements):
    hits, count = sum(each := list(agreements)), len(each)
    low, high = wilson(hits, count)
    return f"{hits / count:.1%} of {count} ({low:.0%} to {high:.0%})"


def danger_ratio(rows):
    def ratio(some):
        return sum(row[1] for row in some) / sum(row[2] for row in some)

    chance = random.Random(1)
    again = sorted(ratio(chance.choices(rows, k=len(rows))) for _ in range(1000))
    return f"{ratio(rows):.2f} ({again[25]:.2f} to {again[974]:.2f})"


def costs(paths, options):
    """Each cost is varied in the choice at hand. Later choices keep the table's present one."""
    found, _ = played(
        paths[:150], dict.fromkeys(("push", "declare", "call"), options.cases), options.saved
    )
    rows = []
    for points in range(2000, 12_001, 2000):
        each = list(pushes(found["push"], points))
        rows.append((points, share(row[0] for row in each), danger_ratio(each)))
    table(["A deal-in", "The same discard", "Danger over theirs"], rows)

    def declares(case, cost):
        return case["gain"] >= (cost - TABLE.declaring) * (1 - case["chance"])

    rows = [
        (cost, share(declares(case, cost) == case["happened"] for case in found["declare"]))
        for cost in range(0, 3001, 250)
    ]
    table(["Declaring", "The same choice"], rows)

    def agrees(cost_of):
        closed = (case for case in found["call"] if case["closed"])
        return share((c["gain"] + TABLE.opening > cost_of(c)) == c["happened"] for c in closed)

    rows = [(flat, agrees(lambda _, flat=flat: flat)) for flat in range(0, 751, 125)]
    rows += [
        (f"{each} a draw", agrees(lambda case, each=each: each * case["draws"]))
        for each in (11, 22, 33, 44, 66)
    ]
    table(["Opening a hand", "The same choice"], rows)


def targets(paths, options):
    steps = [f"shanten {n}" for n in range(3)]
    sizes = dict.fromkeys(("push", "declare", "call"), options.cases)
    found, means = played(
        paths[:300], sizes | dict.fromkeys(steps, options.cases // 3), options.saved
    )
    pushed = list(pushes(found["push"]))
    rows = [
        ("The same discard, against one riichi", share(row[0] for row in pushed)),
        ("Its mean danger, over the players'", danger_ratio(pushed)),
        ("Riichi or silence", share((c["gain"] >= 0) == c["happened"] for c in found["declare"])),
        ("Always declaring", f"{means['declare'][0]:.1%}"),
        ("Call or pass", share((c["gain"] > 0) == c["happened"] for c in found["call"])),
        ("Never calling", f"{1 - means['call'][0]:.1%}"),
    ]
    for kind in steps:
        chances, (won, count) = [case["chance"] for case in found[kind]], means[kind]
        error = 1.96 * statistics.stdev(chances) / sqrt(len(chances))
        said = f"{statistics.mean(chances):.1%} ± {error:.1%} for {len(chances)}"
        rows.append((f"The chance to win at {kind}", f"{said}; {won:.1%} of {count:,} won"))
    table(["Beside top players", "Result (95% interval)"], rows)


def speed(paths, options):
    def seconds(case, **changes):
        began = time.process_time()
        play("riichi", case.hand, **case.options | {"draws": case.options["draws"] or 1} | changes)
        return time.process_time() - began

    found, _ = sample(paths[:20], dict.fromkeys(("push", "shanten 1", "call"), options.cases // 20))
    seconds(found["push"][0])  # load the kernels
    rows = []
    for name, kind, changes in (
        ("A table with a riichi, and `--alone`", "push", {"alone": True}),
        ("A table at shanten 1, and `--alone`", "shanten 1", {"alone": True}),
        ("`--offered`, and the same hand without", "call", {"offered": None, "by": None}),
    ):
        times = [(seconds(case), seconds(case, **changes)) for case in found[kind]]
        first, second = map(sum, zip(*times, strict=True))
        most = max(a / b for a, b in times)
        rows.append(
            (
                name,
                len(times),
                f"{first:.1f} s",
                f"{second:.1f} s",
                f"{first / second:.2f}",
                f"{most:.2f}",
            )
        )
    table(["", "Positions", "First", "Second", "Ratio", "Largest"], rows)


def main():
    checks = {check.__name__: check for check in (rates, costs, targets, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", type=Path)
    parser.add_argument("check", choices=checks)
    parser.add_argument("--cases", type=int, default=400, help="positions of each kind")
    parser.add_argument("--saved", type=Path, help="keep their figures here, or read them back")
    options = parser.parse_args()
    paths = sorted(options.logs.iterdir())
    is_fit = options.check in ("rates", "costs")
    checks[options.check](paths[:FITTED] if is_fit else paths[FITTED:], options)


if __name__ == "__main__":
    main()
