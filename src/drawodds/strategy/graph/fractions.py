"""Expected draws as exact fractions, along the discards that floats show can be best."""

from fractions import Fraction

from drawodds.base.gmp import mpq
from drawodds.strategy.graph.model import WIN, Floats, Graph

_NEAR_TIE = 1 + 1e-11
_MOST_BITS = 12_000  # Python refuses to print much longer numbers


class ExactDraws:
    """The recurrence of `values.expected_portions`, for play that keeps each edge's draw."""

    def __init__(self, graph: Graph, portions: Floats, most_nodes: int) -> None:
        self._graph, self._portions, self._most_nodes = graph, portions, most_nodes
        self._known: dict[int, mpq] = {}
        self._best_options: dict[int, list[int]] = {WIN: []}

    def expected_draws(self, root: int, wall: int) -> Fraction | None:
        """None if that takes too many nodes or digits."""
        draws: dict[int, list[tuple[int, list[int]]]] = {}
        pending = [root]
        while pending:
            node = pending.pop()
            if node not in draws and node not in self._known:
                if len(draws) + len(self._known) >= self._most_nodes:
                    self._most_nodes = 0
                    return None
                draws[node] = self._draws(node)
                pending += [option for _, options in draws[node] for option in options]
        for node in sorted(draws, reverse=True):
            total = mpq(1)
            for copies, options in draws[node]:
                if options:
                    total += copies * min(self._known[option] for option in options)
            self._known[node] = total / (1 + sum(copies for copies, _ in draws[node]))
        expected = self._known[root] * (wall + 1)
        if expected.numerator.bit_length() > _MOST_BITS:
            return None
        return Fraction(int(expected.numerator), int(expected.denominator))

    def _draws(self, node: int) -> list[tuple[int, list[int]]]:
        graph = self._graph
        edges = slice(graph.first_edge[node], graph.first_edge[node + 1])
        choices = map(self._contenders, graph.edge_choice[edges].tolist())
        return list(zip(graph.edge_copies[edges].tolist(), choices, strict=True))

    def _contenders(self, choice: int) -> list[int]:
        if choice in self._best_options:
            return self._best_options[choice]
        graph = self._graph
        options = graph.option_node[graph.first_option[choice] : graph.first_option[choice + 1]]
        by_portion = dict(zip(self._portions[options].tolist(), options.tolist(), strict=True))
        cutoff = min(by_portion) * _NEAR_TIE
        best = [node for portion, node in by_portion.items() if portion <= cutoff]
        return self._best_options.setdefault(choice, best)
