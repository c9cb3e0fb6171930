"""`compare`'s ready-made questions and Flip 7's best stopping, as whole commands on one core."""

import json
import sys
import tempfile
from itertools import combinations
from pathlib import Path

from commands import compare
from measure import DRAWODDS, run, table

sys.path.append(str(Path(__file__).parents[1]))
from tests.helpers.magic import BASICS, fetch_land, land, spell, typed_land, write_facts

FLIP_SEVEN = [
    *("odds", ",".join(f"{n}={max(n, 1)}" for n in range(13))),
    "0 if sets(2) >= 1 else total(name) + 15 * (count() >= 7)",
    *("--deal", "me=0", "--then", "draw(7, until=best)"),
]
THREE_COLOURS = "W U R 1W 1U 1R WU UR RW UU WUR 1UR 1WW 1UUU 1WWU 2RR 3WU 3WUR"
PAIRS = ["".join(pair) for pair in combinations("WUBRG", 2)]
TRIPLES = ["".join(triple) for triple in combinations("WUBRG", 3)]


def spells(costs):
    def value(cost):
        return sum(int(symbol) if symbol.isdigit() else 1 for symbol in cost)

    return [spell(f"Spell {cost}", cost, value(cost)) for cost in costs]


def sixty():
    lands = [BASICS[0], BASICS[1], BASICS[3], *map(typed_land, ("WU", "UR", "WR"))]
    lands += [land("Triome", "WUR"), land("Ruin", "C")]
    return [*((3, each) for each in lands), *((2, each) for each in spells(THREE_COLOURS.split()))]


def ninety_nine():
    lands = [
        *BASICS,
        *map(typed_land, PAIRS + TRIPLES),
        *(land(f"City {n}", "WUBRG") for n in "abcd"),
    ]
    lands += [fetch_land(f"Wilds {n}", "basic land") for n in "abcdef"]
    lands += [land(f"Ruin {n}", "C") for n in "ab"]
    costs = [f"{more}{colour}" for colour in "WUBRG" for more in ("", 1, 2, 3)]
    costs += [f"{more}{pair}" for pair in PAIRS for more in ("", 2)]
    costs += [*TRIPLES, *(f"3{triple}" for triple in TRIPLES[:5]), *(f"2{c}{c}" for c in "WUBRG")]
    return [(1, each) for each in (*lands, *spells([*costs, "WUBRG", "2WUBRG"]))]


def main():
    numpy, rows = [sys.executable, "-c", "import numpy"], []
    with tempfile.TemporaryDirectory() as folder:
        for questions, deck in (("magic", sixty()), ("commander", ninety_nine())):
            file = Path(folder, "deck.txt")
            file.write_text("".join(f"{copies} {card['name']}\n" for copies, card in deck))
            facts = write_facts(Path(folder, "cards.json"), [card for _, card in deck])
            line = [DRAWODDS, "compare", file, "--questions", questions, "--cards", facts]
            data = json.loads(run(*line, "--json").output)
            estimates = sum(row["answers"][0]["method"] != "exact" for row in data["rows"])
            name = f"`{questions}`: {data['sizes'][0]} cards, {len(data['rows'])} rows"
            rows.append(compare(f"{name}, {estimates} estimated", line, numpy, 3))
    rows.append(compare("Flip 7's best stopping", [DRAWODDS, *FLIP_SEVEN], numpy, 5))
    table(["Work", "drawodds", "Importing NumPy", "Time ratio"], rows)


if __name__ == "__main__":
    main()
