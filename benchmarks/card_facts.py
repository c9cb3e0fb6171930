"""--cards on a generated file in the shape of Scryfall's bulk JSON: the first run, and the next."""

import json
import os
import random
import sys
import tempfile
from pathlib import Path

from measure import DRAWODDS, interleaved, run, table

NAMES, PRINTINGS = 36_000, 100_000
TYPES = ("Land", "Creature — Elf", "Instant", "Sorcery", "Legendary Artifact", "Enchantment")


def printing(number):
    chooser = random.Random(number % NAMES)
    address = f"https://cards.example/{chooser.getrandbits(256):x}"
    return {
        "object": "card",
        "name": f"Sample Card's Name {number % NAMES}",
        "layout": "normal",
        "cmc": float(chooser.randrange(9)),
        "type_line": chooser.choice(TYPES),
        "produced_mana": chooser.sample("WUBRGC", chooser.randrange(3)),
        "oracle_text": "Some rules text. " * 15,
        "legalities": {f"format{each}": "not_legal" for each in range(22)},
        "uris": {f"uri{each}": address for each in range(16)},
    }


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = folder
        os.environ.pop("DRAWODDS_CARDS", None)
        cards, deck = Path(folder, "cards.json"), Path(folder, "deck.txt")
        with cards.open("w", encoding="utf-8") as file:
            for number in range(PRINTINGS):
                file.write(",\n" if number else "[\n")
                file.write(json.dumps(printing(number), ensure_ascii=False))
            file.write("\n]\n")
        chosen = [printing(number) for number in range(0, NAMES, NAMES // 100)]
        deck.write_text("Commander: none\n" + "".join(f"1 {card['name']}\n" for card in chosen))
        lands = ",".join(card["name"] for card in chosen if card["type_line"] == "Land")
        ask = [DRAWODDS, "odds", deck, "count(land) >= 3", "--json"]
        lines = {
            "with the index": [*ask, "--cards", cards],
            "with --tag instead": [*ask, "--tag", f"land={lands}"],
            "import numpy": [sys.executable, "-c", "import numpy"],
        }
        first, by_hand = run(*lines["with the index"]), run(*lines["with --tag instead"])
        assert json.loads(first.output)["answers"] == json.loads(by_hand.output)["answers"]
        rivals = {name: lambda line=line: run(*line).seconds for name, line in lines.items()}
        seconds = interleaved(rivals, 11)
        size = cards.stat().st_size / 1e6
    indexed, tagged, numpy = seconds.values()
    rows = [(f"first, {size:.0f} MB", f"{first.seconds:.1f} s, peak {first.megabytes:.0f} MB")]
    rows += [(name, f"{time:.3f} s") for name, time in seconds.items()]
    rows.append(("added by the index", f"{(indexed - tagged) / numpy:.2f} imports of NumPy"))
    table(["Run", "Figure"], rows)


if __name__ == "__main__":
    main()
