//! Graphs and boards as people save them.

use crate::graphs::nauty;
use crate::run::{Folder, json};

/// The position that `solve` reads from a file with this text.
fn position_in(text: impl AsRef<[u8]>) -> String {
    let folder = Folder::new();
    folder.write("graph.txt", text);
    let answer = folder.json(0, "solve arc-kayles graph.txt");
    answer["position"].as_str().unwrap().to_owned()
}

#[test]
fn a_path_of_four_is_read_from_any_list_of_edges() {
    for text in [
        "0 1\n1 2\n2 3\n",
        "2 3\r\n1 2\r\n0 1",
        "\u{feff}1\t2\n2\t3\n3\t4\n\n\n",
        "# a path\n1,2\n2,3 # the middle\n3,4\n",
        "source,target\n\"a\",\"b\"\nb,c\nc,d\n",
        "0 1 {}\n1 2 {'weight': 3}\n2 3 {}\n",
        "0-1\n1-2\n2-3\n",
        "a -- b;\nb -- c;\nc -- d;\n",
        "(0, 1)\n(1, 2)\n(2, 3)\n",
        "(0, 0) (0, 1) {}\n(0, 1) (0, 2) {}\n(0, 2) (0, 3) {}\n",
        "0 1\n1 0\n1 2\n2 1\n2 3\n3 2\n",
        "[0,1],\n[1,2],\n[2,3]\n",
        "New York,Boston\nBoston,C#\nC#,St. Paul\n",
        "Ch\n",
        ">>graph6<<Ch\r\n",
        ":Cdv\n",
    ] {
        assert_eq!(position_in(text), "g6:Ch", "{text:?}");
    }
    assert_eq!(position_in("0 1\n2\n"), "g6:B_");
}

#[test]
fn a_board_is_read_as_it_is_drawn() {
    for text in [
        "#..\n...\n",
        "# a corner is gone\n#..\n...",
        "X . .\r\n. . .\r\n",
        "\n  *..\n  ...\n\n",
        "#../...\n",
    ] {
        assert_eq!(position_in(text), "board:#../...", "{text:?}");
    }
    assert_eq!(position_in("###\n#..\n"), "board:###/#..");

    let folder = Folder::new();
    folder.write("walled.txt", "#..\n#..\n");
    assert_eq!(
        folder.ok("table cram --graphs walled.txt"),
        "graph,grundy\nboard:#../#..,0\n"
    );
    folder.write("two.txt", "../..\n.#./...\n");
    assert_eq!(folder.ok("table cram --graphs two.txt").lines().count(), 3);
}

#[test]
fn a_malformed_graph_is_refused_with_its_line() {
    for (text, cause) in [
        ("0 1\n1 1\n", "line 2: `1 1` is a loop"),
        ("0 1\n1 2 7\n", "line 2: `1 2 7` is not an edge"),
        ("0: 1\n1: 2\n", "line 1: `0: 1` is not an edge"),
        ("a -> b\n", "line 1: `a -> b` is a directed edge"),
        (
            "4 3\n1 2\n2 3\n3 4\n",
            "line 1: `4 3` could be the numbers of vertices and edges",
        ),
        ("4\n1 2\n2 3\n", "line 1: `4` could be a count"),
        ("u v\n1 2\n2 3\n", "line 1: `u v` could be a header"),
        (
            "4 4\n1 2\n2 3\n3 4\n4 1\n",
            "line 1: `4 4` could be the numbers",
        ),
        ("1\n3 2\n1 2\n2 3\n", "line 1: `1` could be a count"),
        ("u,v\na,b\nb,c\n", "line 1: `u v` could be a header"),
        ("graph {\n0 -- 1;\n}\n", "line 1: `graph {` is not an edge"),
        ("010\n101\n010\n", "no line is an edge"),
        ("..\n..\n\n..\n", "line 4 follows a blank one"),
        ("...\n..\n", "line 2 has 2 cells"),
        ("...\n.o.\n", "line 2 has `o`"),
        ("Ch\nC~\n", "line 2 is a second graph"),
        (
            "\nE?\n",
            "line 2: `E?`: graph6 for 6 vertices has 3 characters",
        ),
        ("", "no graph"),
    ] {
        let folder = Folder::new();
        folder.write("graph.txt", text);
        folder.refuses("solve arc-kayles graph.txt", cause);
    }
    for (text, cause) in [
        ("Ch\nC~\nD?\n", "line 3: `D?`"),
        ("Ch\nC~\nC h\nCr\n", "line 3: `C h` is no graph"),
        ("Ch\n&C???\nCr\n", "line 2: `&C???` is digraph6"),
        ("0 1\n1 2\n\n0 1\n", "line 4 follows a blank one"),
        ("path:3\ncycle:2\n", "line 2: there is no cycle:2"),
        ("", "no graph"),
    ] {
        let folder = Folder::new();
        folder.write("graphs.g6", text);
        folder.refuses("table arc-kayles --graphs graphs.g6", cause);
    }
}

#[test]
fn graph6_and_sparse6_agree_with_nauty() {
    let folder = Folder::new();
    for order in [1, 2, 4, 8, 9, 16, 62, 63, 64, 200] {
        let [dense, sparse] = ["-g", "-s"].map(|format| {
            nauty(
                "genrang",
                &format!("{format} -q -S1 -e{} {order} 20", order / 2),
            )
        });
        for text in [&dense, &sparse] {
            folder.write("graphs", text);
            let table = folder.ok("table node-kayles --graphs graphs --select graph");
            assert_eq!(
                table.replace("g6:", ""),
                format!("graph\n{dense}"),
                "{order}"
            );
        }
    }
}

#[test]
fn the_families_have_their_sizes() {
    for (graph, vertices, edges) in [
        ("path:0", 0, 0),
        ("cycle:5", 5, 5),
        ("complete:6", 6, 15),
        ("wheel:5", 6, 10),
        ("grid:3x4", 12, 17),
        ("torus:3x4", 12, 24),
        // OEIS A144945.
        ("queens:4", 16, 76),
        ("petersen:5,2", 10, 15),
    ] {
        let claim = format!("(vertices, edges) == ({vertices}, {edges})");
        assert_eq!(
            json(0, &format!("check node-kayles '{claim}' --graphs {graph}"))["checked"],
            1
        );
    }
}
