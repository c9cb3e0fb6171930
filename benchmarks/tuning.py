"""A column of Frank Karsten's table of coloured sources, as one whole program."""

import sys

from commands import compare
from measure import run, table

COLUMN = """
from drawodds import odds
keep = "2 <= lands <= (5 if mulligans == 0 else 4)"
for coloured, cost in (1, 1), (1, 2), (2, 2), (2, 3), (2, 4), (3, 3):
    result = odds(
        "white=14,land=11,spell=35",
        f"count(white) >= {coloured}",
        term="lands=count(white or land)",
        given=f"lands >= {cost}",
        then=[f"mulligan({keep}, prefer=(-abs(lands - 3), count(white)))", f"draw({cost - 1})"],
        vary="white=8..25",
        against="land",
        target=89 + cost,
        exact=True,
    )
    print(next(answer.copies["white"] for answer in result.answers if answer.meets_target))
"""

if __name__ == "__main__":
    ours, numpy = [sys.executable, "-c", COLUMN], [sys.executable, "-c", "import numpy"]
    name = f"six costs, 8 to 25 sources: {', '.join(run(*ours).output.split())}"
    table(["Work", "drawodds", "Importing NumPy", "Time ratio"], [compare(name, ours, numpy, 7)])
