"""Graphs of networkx, spelled as the library reads them. networkx itself is never imported."""

import os
import re
from collections.abc import Hashable, Iterable, Iterator
from typing import Any, Protocol, runtime_checkable

from ._errors import InputError


@runtime_checkable
class NetworkGraph(Protocol):
    """What is used of a graph of networkx."""

    def __iter__(self) -> Iterator[Hashable]: ...
    def edges(self) -> Iterable[Any]: ...
    def is_directed(self) -> bool: ...
    def is_multigraph(self) -> bool: ...


Graphs = str | os.PathLike[str] | NetworkGraph | Iterable[str | NetworkGraph]


def _names(nodes: list[Hashable]) -> list[str]:
    """The nodes' own names if all are plain words, with (0, 1) as 0_1. Otherwise their places."""
    names = ["_".join(map(str, node)) if isinstance(node, tuple) else str(node) for node in nodes]
    if len(set(names)) == len(names) and all(re.fullmatch(r"\w+", name) for name in names):
        return names
    return [str(place) for place in range(len(nodes))]


def spelled_graph(graph: NetworkGraph) -> str:
    if graph.is_directed() or graph.is_multigraph():
        raise InputError("a game is played on a simple graph without directions; networkx.Graph(…) makes one")
    nodes = list(graph)
    names = dict(zip(nodes, _names(nodes), strict=True))
    edges = (f"{names[one]}-{names[other]}" for one, other in graph.edges())
    return "edges:" + ",".join([*names.values(), *edges])


def _line(graph: object) -> str:
    if isinstance(graph, NetworkGraph):
        return spelled_graph(graph) + "\n"
    # networkx gives graph6 as bytes.
    text = graph.decode("latin-1") if isinstance(graph, bytes) else graph
    if not isinstance(text, str):
        raise InputError(f"graphs: expected a graph of networkx or the name of one, not {type(graph).__name__}")
    return text.strip() + "\n"


def spelled_graphs(graphs: Graphs) -> str:
    """A family, a path, or a line for each graph."""
    if isinstance(graphs, str | os.PathLike):
        return os.fspath(graphs)
    if isinstance(graphs, NetworkGraph | bytes) or not isinstance(graphs, Iterable):
        return _line(graphs)
    return "".join(map(_line, graphs)) or "\n"
