"""A situation, for tests that go below the public functions."""

from drawodds.asking.options import Options
from drawodds.asking.situating import read_game, situate


def situation_of(game, deal=None, holds=None, seen=None, term=None, **others):
    options = Options({"deal": deal, "holds": holds, "seen": seen, "term": term} | others)
    return situate(read_game(game), options)
