"""Whether the results of real riichi games add up to the scores that Tenhou gives.

LOGS is a folder of four-player games in Tenhou's XML, one in each file.
"""

import argparse
import re
from collections import Counter
from pathlib import Path

from measure import table

from drawodds.games.presets.loading import preset
from drawodds.importers.logs.riichi import read_match
from drawodds.reviewing.story import outcome

GAME = preset("riichi")


def checks(text):
    match = read_match(text)
    results = [outcome(GAME, match, played, 0) for played in match.rounds]
    for result, following in zip(results[:-1], match.rounds[1:], strict=True):
        yield "a round leaves the next one's scores", result.scores == following.scores
    final = [100 * int(score) for score in re.search(r'owari="([^"]*)', text)[1].split(",")[::2]]
    # The deposits that are left on the table go to one player.
    left = sum(match.rounds[0].scores) - sum(results[-1].scores)
    gaps = sorted(theirs - ours for theirs, ours in zip(final, results[-1].scores, strict=True))
    yield "the last round leaves the final scores, but for deposits", gaps == [0, 0, 0, left]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", type=Path)
    paths = sorted(parser.parse_args().logs.iterdir())
    found = Counter(check for path in paths for check in checks(path.read_text()))
    names = dict.fromkeys(name for name, _ in found)
    table(
        ["Check", "Holds", "Fails"],
        [(name, found[name, True], found[name, False]) for name in names],
    )


if __name__ == "__main__":
    main()
