"""The routine behind `plays()`: the search for the fewest plays, lane by lane."""

from typing import NamedTuple

from drawodds.climbing.search import Search, add_cards, fewest, start_hand
from drawodds.climbing.splitting import Splitting
from drawodds.climbing.tables import new_search, rules_for
from drawodds.columns.code import Columns, Records


class FewestPlays(NamedTuple):
    search: Search

    def with_new_scratch(self) -> "FewestPlays":
        return FewestPlays(new_search(self.search.rules))

    def run(self, columns: Columns, out: int, operands: Records) -> None:
        """The operands count the wild cards, and then the cards of each value."""
        search = self.search
        for lane in range(columns.shape[1]):
            wilds = size = columns[operands[0]["column"], lane]
            is_hand = 0 <= wilds <= search.rules.copies[0]  # a dead lane holds anything
            start_hand(search, wilds)
            for value in range(1, len(operands)):
                count = columns[operands[value]["column"], lane]
                size, is_hand = size + count, is_hand and 0 <= count <= search.rules.copies[value]
                add_cards(search, value - 1, count if is_hand else 0)
            columns[out, lane] = (
                fewest(search, size) if is_hand and size <= search.rules.size else 0
            )


def plays_routine(splitting: Splitting) -> FewestPlays:
    return FewestPlays(new_search(rules_for(splitting)))
