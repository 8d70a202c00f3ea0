"""Games on graphs and partitions."""

from functools import cache

import networkx
import pytest

import grundy


def node_kayles(graph):
    @cache
    def value(left):
        options = {value(left - {vertex} - set(graph[vertex])) for vertex in left}
        return min(set(range(len(options) + 1)) - options)

    return value(frozenset(graph))


def test_graphs_of_networkx_have_the_values_of_a_brute_force():
    graphs = networkx.graph_atlas_g()[:300] + [networkx.grid_2d_graph(3, 4), networkx.Graph([("a b", -1), (-1, 2.5)])]
    table = grundy.table("node-kayles", graphs=iter(graphs), select="vertices, edges, grundy")
    assert table["grundy"].tolist() == [node_kayles(graph) for graph in graphs]
    assert table["vertices"].tolist() == [len(graph) for graph in graphs]
    assert table["edges"].tolist() == [graph.size() for graph in graphs]


def test_a_move_names_the_nodes():
    answer = grundy.solve("node-kayles", networkx.Graph([("left", "middle"), ("middle", "right")]))
    assert answer.winning_move["description"] == "choose middle; remove left, middle and right"


def test_graphs_come_from_names_files_and_graph6(tmp_path):
    path = tmp_path / "graphs.g6"
    networkx.write_graph6(networkx.petersen_graph(), path)
    edges = tmp_path / "edges.txt"
    networkx.write_edgelist(networkx.petersen_graph(), edges)
    given = [path, edges, "petersen:5,2", ["petersen:5,2"], networkx.petersen_graph(), [path.read_bytes()]]
    for graphs in given:
        assert grundy.table("node-kayles", graphs=graphs)["grundy"].tolist() == [1]
    assert grundy.solve("node-kayles", edges).grundy == 1


def test_other_graphs_are_refused():
    for graph, cause in [
        (networkx.DiGraph([(0, 1)]), "without directions"),
        (networkx.MultiGraph([(0, 1)]), "simple graph"),
        (networkx.Graph([(0, 0)]), "loop"),
    ]:
        with pytest.raises(grundy.InputError, match=cause):
            grundy.solve("arc-kayles", graph)
    with pytest.raises(grundy.InputError, match="no graph"):
        grundy.table("arc-kayles", graphs=[])


def test_every_call_takes_the_new_spaces(tmp_path):
    assert grundy.solve("chomp", [3, 2]).outcome == "P"
    assert grundy.solve("board\nmove place XX\n", "grid:3x6").grundy == 4
    assert grundy.check("sato-welter", sum=(0, 10))
    assert grundy.count("lctr", sum=5, where="lose")["count"].tolist() == [3]
    assert grundy.period("cram", graphs="grid:2x1..16").period == 2
    assert grundy.guess("node-kayles", graphs="grid:2x1..20").guesses[0]["claim"] == "g == n % 2"
    for game, table in [("lctr", grundy.table("lctr", sum=range(8))), ("cram", grundy.table("cram", graphs="2x1..5"))]:
        assert grundy.compare(game, table)
        grundy.plot(table, out=tmp_path / "chart.svg")
    grundy.sweep("arc-kayles", graphs=[networkx.path_graph(4)], out=tmp_path / "sweep")
    assert "g6:Ch,2" in next((tmp_path / "sweep" / "tables").glob("*.csv")).read_text()
