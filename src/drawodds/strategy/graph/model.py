"""The graph that a search builds. A node is about to draw, and a choice is about to discard."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Links = NDArray[np.int32]
Floats = NDArray[np.float64]

WIN = -1  # where a winning draw leads


class Graph(NamedTuple):
    """Node i draws by edges `first_edge[i]` and on. An edge wins or leads to a choice of nodes.

    Nodes and choices are numbered layer by layer. Each `first_` array ends with the total.
    """

    first_edge: Links  # by node
    edge_tile: NDArray[np.int8]  # empty if the search keeps its own account of what is drawn
    edge_copies: NDArray[np.signedinteger[Any]]
    edge_choice: Links
    first_option: Links  # by choice
    option_node: Links
    first_node: Integers  # by layer
    first_choice: Integers  # by layer


def states(graph: Graph) -> int:
    return int(graph.first_node[-1] + graph.first_choice[-1])
