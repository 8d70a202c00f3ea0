//! Games on graphs and boards, through every command.

use std::process::Command;

use itertools::Itertools;
use serde_json::json;

use crate::published::rows;
use crate::run::{Folder, GRUNDY, json, last_column, ok, refuses, wait_until};

/// Debian puts `nauty-` before the names of nauty's programs.
pub fn nauty(program: &str, arguments: &str) -> String {
    let run = |name: &str| Command::new(name).args(arguments.split(' ')).output();
    let output = run(program).or_else(|_| run(&format!("nauty-{program}")));
    String::from_utf8(output.expect("nauty is installed").stdout).unwrap()
}

/// The game and the position of a published row, and its value.
fn published_case(game: &str, instance: &str) -> (&'static str, String) {
    let numbers = instance.split(|symbol: char| !symbol.is_ascii_digit());
    let numbers: Vec<usize> = numbers.filter_map(|number| number.parse().ok()).collect();
    match (game, &numbers[..]) {
        ("cram", _) => ("cram", format!("grid:{instance}")),
        ("cram-misere", _) => ("misere:cram", format!("grid:{instance}")),
        ("node-kayles-grid", _) => ("node-kayles", format!("grid:{instance}")),
        ("node-kayles-petersen", [n, k]) => ("node-kayles", format!("petersen:{n},{k}")),
        ("queens", [n, _]) => ("node-kayles", format!("queens:{n}")),
        ("chomp", _) => ("chomp", instance.to_owned()),
        ("arc-kayles", [n]) if instance.starts_with("cycle") => {
            ("arc-kayles", format!("cycle:{n}"))
        }
        ("arc-kayles", [n]) => ("arc-kayles", format!("wheel:{n}")),
        ("arc-kayles", &[left, right]) => {
            let across = (0..left).cartesian_product(left..left + right);
            let leaves = (0..left + right).map(|stem| (stem, stem + left + right));
            let edges = across
                .chain(leaves)
                .map(|(one, other)| format!("{one}-{other}"));
            ("arc-kayles", format!("edges:{}", edges.format(",")))
        }
        _ => panic!("no game for {game} {instance}"),
    }
}

/// Each of the others takes more than a second or so. `reports/graphs.md` compares many of those.
fn is_quick(game: &str, position: &str) -> bool {
    let (family, sizes) = position.split_once(':').unwrap_or_default();
    let sizes: Vec<usize> = sizes
        .split(['x', ','])
        .filter_map(|size| size.parse().ok())
        .collect();
    match (game, family, &sizes[..]) {
        ("cram", _, [rows, columns]) => {
            rows * columns <= 39 || rows % 2 + columns % 2 == 0 || *rows <= 2 && *columns <= 21
        }
        ("misere:cram", _, [rows, columns]) => rows * columns <= 27,
        ("node-kayles", "grid", [3, columns]) => *columns <= 24,
        ("node-kayles", "grid", [rows, columns]) => rows * columns <= 49,
        ("node-kayles", "queens", [side]) => *side <= 11,
        _ => true,
    }
}

#[test]
fn published_values_are_found() {
    let folder = Folder::new();
    let cases = rows("board-values.csv").into_iter().map(|row| {
        let (game, position) = published_case(&row["game"], &row["instance"]);
        (game, (position, row["value"].clone()))
    });
    let quick = cases
        .filter(|(game, (position, _))| is_quick(game, position))
        .collect_vec();
    assert!(quick.len() > 290, "{}", quick.len());
    for (game, cases) in quick.into_iter().into_group_map() {
        folder.write(
            "positions.txt",
            cases.iter().map(|(position, _)| position).join("\n"),
        );
        let answers = folder.ok(&format!("solve {game} --batch positions.txt"));
        assert_eq!(last_column(&answers).len(), cases.len());
        for ((position, value), ours) in cases.iter().zip(last_column(&answers)) {
            assert_eq!(ours, value, "{game} {position}");
        }
    }
}

#[test]
fn every_small_graph_agrees_with_the_plain_solver() {
    let folder = Folder::new();
    let graphs: String = (1..=7)
        .map(|order| nauty("geng", &format!("-q {order}")))
        .collect();
    // OEIS A000088.
    assert_eq!(graphs.lines().count(), 1 + 2 + 4 + 11 + 34 + 156 + 1044);
    folder.write("all.g6", graphs);
    for game in ["node-kayles", "arc-kayles", "domination"] {
        for flags in ["", "--misere", "--outcomes"] {
            let table = format!("table {game} --graphs all.g6 {flags}");
            assert!(
                folder.ok(&table) == folder.ok(&format!("{table} --method plain")),
                "{table}"
            );
        }
    }
}

#[test]
fn a_pipe_from_geng_keeps_its_order_on_any_number_of_threads() {
    let folder = Folder::new();
    let graphs = nauty("geng", "-cq 8");
    folder.write("eight.g6", &graphs);
    let piped = folder
        .shell(&format!(
            "cat eight.g6 | {GRUNDY} table node-kayles --graphs - --threads 3"
        ))
        .finish();
    assert_eq!(
        piped.out,
        folder.ok("table node-kayles --graphs eight.g6 --threads 1")
    );
    let names = piped
        .out
        .lines()
        .skip(1)
        .map(|row| row.split(',').next().unwrap());
    assert!(names.eq(graphs.lines().map(|line| format!("g6:{line}"))));
}

#[test]
fn the_catalogue_meets_its_claims() {
    for space in [
        "node-kayles --graphs path:0..130",
        "arc-kayles --graphs path:0..200",
        "domination --graphs path:0..70",
        "cram --graphs grid:0..4x0..6",
        "trominoes --graphs grid:1..4x1..5",
    ] {
        assert!(
            json(0, &format!("check {space}"))["checked"].as_u64() >= Some(20),
            "{space}"
        );
    }
    let flip = json(0, &format!("solve flip {}", "+".repeat(200)));
    assert_eq!(
        json(0, "solve arc-kayles path:200")["grundy"],
        flip["grundy"]
    );
}

#[test]
fn a_winning_move_leads_to_a_position_that_reads_back_and_loses() {
    for (game, start) in [
        ("cram", "grid:3x6"),
        ("cram", "torus:3x5"),
        ("misere:cram", "3x3"),
        ("node-kayles", "queens:5"),
        ("domination", "grid:3x3"),
        ("domination", "edges:a-b,b-c,c-d,d-e,e-f"),
    ] {
        let after = json(0, &format!("solve {game} {start}"))["winning_move"]["to"].clone();
        let answer = json(0, &format!("solve {game} '{}'", after.as_str().unwrap()));
        assert_eq!(
            (&answer["position"], &answer["outcome"]),
            (&after, &json!("P")),
            "{game} {start}"
        );
    }
    let moves = json(0, "solve node-kayles edges:a-b,b-c --moves");
    assert_eq!(
        moves["winning_move"]["description"],
        "choose b; remove a, b and c"
    );
}

#[test]
fn a_saved_table_goes_through_every_command() {
    let folder = Folder::new();
    for file in ["p.csv", "p.jsonl"] {
        folder.ok(&format!(
            "table node-kayles --graphs petersen:5..12,2 -o {file}"
        ));
        assert_eq!(
            folder.json(0, &format!("compare node-kayles {file}"))["checked"],
            8
        );
        folder.expect(1, &format!("compare arc-kayles {file}"));
        let claim = "vertices == 2 * n and edges == 3 * n and degrees == [3] * vertices and k == 2 and m == None";
        folder.ok(&format!("check --table {file} '{claim}'"));
        let batch = folder.ok(&format!("solve node-kayles --batch {file}"));
        assert!(batch.contains("\n\"petersen:5,2\",N,1\n"), "{batch}");
    }
    folder.ok("table node-kayles --graphs grid:2x1..20 -o ladders.csv");
    assert_eq!(
        folder.json(0, "guess --table ladders.csv")["guesses"][0]["claim"],
        "g == n % 2"
    );
    folder.ok("plot ladders.csv -o ladders.svg");
    assert!(folder.read("ladders.svg").contains("period 2"));
    folder.ok("table cram --graphs grid:1..3x1..5 -o boards.csv");
    folder.ok("plot boards.csv -o boards.svg");
    assert!(folder.read("boards.svg").contains(">m<"));

    folder.write("five.g6", nauty("geng", "-q 5"));
    folder.ok("table arc-kayles --graphs five.g6 -o five.csv");
    folder.ok("plot five.csv -o five.svg");
    assert!(folder.read("five.svg").contains("Losing share by edges"));
    // A user's own column hides the name.
    folder.write("own.csv", "graph,edges,grundy\npath:3,99,2\n");
    folder.ok("check --table own.csv 'edges == 99 and vertices == 3'");
    // The smallest counterexample has the fewest vertices.
    folder.write("mixed.txt", "path:7\npath:1\npath:3\n");
    let verdict = folder.json(1, "check node-kayles lose --graphs mixed.txt");
    assert_eq!(verdict["counterexamples"][0]["graph"], "path:1");
}

#[test]
fn a_family_has_an_observed_period() {
    let found = json(3, "period arc-kayles --graphs path:10..190");
    let [status, preperiod, period, computed] =
        ["status", "preperiod", "period", "computed"].map(|key| &found[key]);
    assert_eq!(
        json!([status, preperiod, period, computed]),
        json!(["observed", 53, 34, 190])
    );
    assert_eq!(
        json(3, "period cram --graphs grid:1..16x2 --outcomes")["max_value"],
        json!(null)
    );
    assert_eq!(
        ok("table arc-kayles --graphs cycle:3..4 --format bfile"),
        "3 1\n4 0\n"
    );
    refuses("period cram", "needs a family");
    refuses("period cram --graphs grid:1..3x1..3", "one size runs");
    refuses("period kayles --graphs path:1..9", "not played on graphs");
}

#[test]
fn a_sweep_keeps_its_graphs() {
    let folder = Folder::new();
    folder.write("games.txt", "node-kayles\nmisere:arc-kayles\n");
    folder.write("four.g6", nauty("geng", "-q 4"));
    let sweep = "sweep games.txt --graphs four.g6 --claim 'g <= vertices' -o out";
    folder.ok(sweep);
    assert_eq!(
        folder.read("out/tables/sweep-game1.csv"),
        folder.ok("table node-kayles --graphs four.g6")
    );
    folder.write("four.g6", "C~\n");
    folder.refuses(sweep, "different text");
    std::fs::remove_file(folder.path("four.g6")).unwrap();
    folder.ok("report out -o page.html");

    folder.write(
        "study/s.toml",
        "[[job]]\ngame = 'cram'\ngraphs = 'b.txt'\n[[job]]\ngame = 'lctr'\nsum = '3..4'\n",
    );
    folder.write("study/b.txt", "grid:2x1..3\n");
    folder.ok("sweep study/s.toml -o study/out");
    assert_eq!(
        folder.ok("table --table study/out/summary.csv --select rows"),
        "rows\n3\n3\n5\n"
    );
}

#[test]
fn a_search_stays_within_its_limits() {
    let folder = Folder::new();
    folder.refuses("solve cram grid:7x9 --time-limit 1", "time limit");
    let small = folder.run("solve cram grid:5x7 --memory 4MiB --json");
    assert!(small.out.contains("\"grundy\":1"), "{}", small.err);
    folder.refuses("solve arc-kayles complete:1000 --memory 20MiB", "--memory");
    folder.refuses("solve node-kayles path:1025", "the limit is 1,024");
    folder.refuses(
        "table node-kayles --graphs path:1..1e9",
        "the limit is 1,024",
    );

    folder.write(
        "triples.game",
        "graph\nmove choose S in combinations(vertices, 3); remove S",
    );
    folder.refuses("solve triples.game path:45 --time-limit 1", "time limit");
    folder.refuses(
        "solve arc-kayles complete:151 --threads 8 --memory 64MiB",
        "or lower --threads",
    );

    let running = folder.start("table cram --graphs grid:7x9 -o t.csv");
    wait_until(|| folder.path(".t.csv.partial").exists());
    running.signal("INT");
    assert_eq!(running.finish().status, 130);
}

#[test]
fn a_rule_that_could_see_the_numbering_is_refused() {
    for (statements, cause) in [
        ("choose u, v in edges if u < v; remove u", "numbered"),
        ("choose v in vertices if v % 2 == 0; remove v", "numbered"),
        ("remove min(vertices)", "numbered"),
        (
            "choose v in vertices; remove list(neighbours(v))[0]",
            "numbered",
        ),
        (
            "choose v in vertices; remove sorted(neighbours(v))",
            "numbered",
        ),
        (
            "choose v in vertices if [degree(u) for u in neighbours(v)] == [1, 2]; remove v",
            "numbered",
        ),
        (
            "choose v in vertices if sum([[degree(u)] for u in neighbours(v)], []) == [1, 2]; remove v",
            "numbered",
        ),
        ("choose v in vertices if v; remove v", "not true or false"),
        ("choose e in edges; remove [u for u, v in [e]]", "no order"),
        ("choose v in vertices; remove 0", "only vertices and edges"),
        ("choose e in edges; mark e", "only vertices"),
        (
            "choose v in vertices; remove neighbours(3)",
            "takes a vertex",
        ),
        ("choose v in vertices", "changes nothing"),
        (
            "choose v in vertices; for u in neighbours(v): remove u",
            "is made of",
        ),
        (
            "choose v in vertices; remove nieghbours(v)",
            "did you mean `neighbours`",
        ),
    ] {
        let folder = Folder::new();
        folder.write("a.game", format!("graph\nmove {statements}\n"));
        assert!(
            folder
                .refuses("solve a.game path:3", cause)
                .contains("a.game:2"),
            "{statements}"
        );
    }
}

#[test]
fn a_game_takes_only_its_own_kind_of_space() {
    refuses("prove cram", "proofs need a fixed number of piles");
    refuses("learn cram", "played on graphs");
    refuses("table cram --max 5", "--graphs");
    refuses("table cram --graphs path:1..4", "played on a board");
    refuses("table nim --graphs path:3", "not played on graphs");
    refuses("table flip --sum 3", "--length");
    refuses(
        "table node-kayles --graphs gird:3x3",
        "did you mean `grid:`",
    );
    refuses("solve node-kayles path:1..3", "a range of graphs");
    refuses("solve node-kayles missing.txt", "cannot read missing.txt");
    assert!(ok("explain misere:cram --graphs 2x2").contains("searched together"));
}
