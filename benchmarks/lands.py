"""How many lands of a file of card facts are read fully, counted for less, or not understood.

Usage: python benchmarks/lands.py FILE [--names]
"""

import sys
from pathlib import Path

from measure import table

from drawodds.games.lands import Land
from drawodds.importers.facts.formats import read_catalog


def verdict(land):
    if land.doubt:
        return {"less": "counted for less", "not understood": "not understood"}[land.doubt]
    return "read fully, with mana only for some spells" if land.only_for else "read fully"


def main():
    names, facts = {}, set()
    for name, fact in read_catalog(Path(sys.argv[1])).cards.items():
        if fact.land and id(fact) not in facts:  # a card with two faces has several names
            facts.add(id(fact))
            land = Land(*fact.land)
            names.setdefault(verdict(land), []).append(f"{name} ({land.makes or '-'})")
    rows = [(kind, f"{len(each)}", f"{len(each) / len(facts):.1%}") for kind, each in names.items()]
    table([f"{len(facts):,} lands", "Number", "Share"], sorted(rows, reverse=True))
    if "--names" in sys.argv[2:]:
        for kind, each in names.items():
            print(f"\n{kind}: {', '.join(sorted(each))}")


if __name__ == "__main__":
    main()
