"""Grows a graph with a peer, and prints how many links it has.

Usage: with_peers.py igraph|networkit PROCESS NODES LINKS PARAMETER, as for generate_links.c.
"""

import importlib
import sys
from typing import Any


def with_igraph(process: str, nodes: int, links: int, parameter: float) -> int:
    graphs: Any = importlib.import_module("igraph").Graph
    if process == "independent":
        graph = graphs.Erdos_Renyi(nodes, p=links / nodes, directed=True)
    elif process == "copying":
        # Copying chooses a page in proportion to its in-links plus this much.
        appeal = links * parameter / (1 - parameter)
        graph = graphs.Barabasi(
            nodes, links, directed=True, zero_appeal=appeal, implementation="psumtree_multiple"
        )
    else:
        # The bag is the faster method, and does only linear attachment.
        method = "bag" if parameter == 1 else "psumtree"
        graph = graphs.Barabasi(nodes, links, power=parameter, implementation=method)
    return int(graph.ecount())


def with_networkit(process: str, nodes: int, links: int) -> int:
    generators: Any = importlib.import_module("networkit").generators
    if process == "independent":
        generator = generators.ErdosRenyiGenerator(nodes, links / nodes, directed=True)
    else:
        generator = generators.BarabasiAlbertGenerator(links, nodes)
    return int(generator.generate().numberOfEdges())


def main() -> None:
    peer, process, nodes, links, parameter = sys.argv[1:]
    if peer == "igraph":
        print(with_igraph(process, int(nodes), int(links), float(parameter)))
    else:
        print(with_networkit(process, int(nodes), int(links)))


if __name__ == "__main__":
    main()
