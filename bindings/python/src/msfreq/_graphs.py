"""The degrees of graphs and sparse matrices, as their own libraries compute them."""

from typing import Any

import numpy as np

from ._errors import Error
from ._library import Array, choice

DEGREES = ("in", "out", "total")


def _is_from(data: Any, package: str) -> bool:
    # By name, so that no package is imported to learn that it was not used.
    return any(f"{kind.__module__}.".startswith(f"{package}.") for kind in type(data).__mro__)


def is_graph(data: Any) -> bool:
    return hasattr(data, "is_directed") and (_is_from(data, "networkx") or _is_from(data, "igraph"))


def is_sparse(data: Any) -> bool:
    return _is_from(data, "scipy.sparse")


def is_degree_view(data: Any) -> bool:
    """Whether this is what graph.degree() gives in networkx: pairs of a node and its degree."""
    return _is_from(data, "networkx") and type(data).__name__.endswith("DegreeView")


def _require_attribute(graph: Any, argument: str, name: Any) -> None:
    # networkx would take 1 for every link.
    if _is_from(graph, "igraph"):
        is_there = name in graph.edge_attributes()
    else:
        is_there = any(name in values for *_, values in graph.edges(data=True))
    if not is_there:
        raise Error(f"{argument}=: the links of the graph have no attribute {name!r}")


def _matrix_degrees(matrix: Any, kind: int, weight: Any) -> Array:
    if weight is not None and not isinstance(weight, bool):
        raise Error("weight= must be True, to add up the entries of a matrix, or None")
    entries = matrix if weight else matrix != 0
    sums = [np.asarray(entries.sum(axis=axis)).ravel() for axis in [[0], [1], [0, 1]][kind]]
    return np.sum(sums, axis=0) if len(set(matrix.shape)) == 1 else np.concatenate(sums)


def degrees_of(graph: Any, degree: str | None, weight: Any) -> Array:
    kind = choice("degree", degree or "in", DEGREES)
    if is_sparse(graph):
        return _matrix_degrees(graph, kind, weight)
    if weight is not None:
        _require_attribute(graph, "weight", weight)
    if _is_from(graph, "igraph"):
        mode = ("in", "out", "all")[kind]
        return np.array(
            graph.strength(mode=mode, weights=weight) if weight else graph.degree(mode=mode)
        )
    method = ("in_degree", "out_degree", "degree")[kind if graph.is_directed() else 2]
    return np.array([value for _, value in getattr(graph, method)(weight=weight)])


def links_of(graph: Any, time: Any) -> dict[str, Any]:
    """The columns source, target and time of a graph's links."""
    _require_attribute(graph, "time", time)
    if _is_from(graph, "igraph"):
        names = graph.vs["name"] if graph.is_named() else range(graph.vcount())
        links = [(names[link.source], names[link.target], link[time]) for link in graph.es]
    else:
        links = list(graph.edges(data=time))
    sources, targets, times = zip(*links, strict=True)
    # A node can be a tuple, which must not become a row of a matrix.
    ends = [np.fromiter(each, object, len(links)) for each in (sources, targets)]
    return {"source": ends[0], "target": ends[1], "time": times}
