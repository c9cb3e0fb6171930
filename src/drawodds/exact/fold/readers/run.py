"""`run` in the fold. It carries the length of the run that ends at the last group read."""

from collections.abc import Sequence

from drawodds.exact.fold.readers.groups import Grouping, Unread
from drawodds.exact.fold.residual import MAX, Algebra, Range, Residual


class LongestRun(Grouping):
    in_row = True

    def take(self, run: int, counts: Sequence[int]) -> tuple[int, int]:
        longest = 0
        for count in counts:
            run = run + 1 if count >= self.needed else 0
            longest = max(longest, run)
        return run, longest

    def join(self, algebra: Algebra, known: int, rest: Residual) -> Residual:
        return algebra.extreme(MAX, [rest], known)

    def reach(self, run: int, unread: Unread, free: int) -> Range:
        costs, seen = [], set()
        for cards, low, high in unread:
            # A group that the row repeats is paid for once.
            missing = 0 if cards in seen else max(self.needed - low, 0)
            costs.append(missing if high >= self.needed else free + 1)
            seen.add(cards)
        longest = start = spent = 0
        for end, cost in enumerate(costs):
            spent += cost
            while spent > free:
                spent -= costs[start]
                start += 1
            longest = max(longest, end + 1 - start + (run if start == 0 else 0))
        return 0, longest
