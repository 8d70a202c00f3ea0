//! The search against the mex rule on whole positions, for every way that a rule can be searched.

use std::collections::HashMap;
use std::sync::Arc;

use fastrand::Rng;
use grundy_core::mex::mex;
use grundy_core::{Context, InstructionSet, Outcome, Play};
use grundy_graphs::{GraphPosition, Solver, moves};
use grundy_lang::rules::{Board, Dependence, Reach, RuleFile};
use itertools::Itertools;

use Dependence::{General, Marking, Removing};
use Reach::{Component, Graph};

const NODE_KAYLES: &str = "choose v in vertices; remove v, neighbours(v)";
const ARC_KAYLES: &str = "choose u, v in edges; remove u, v";

/// Moves on graphs, each with what its form must show.
const ON_GRAPHS: &[(&str, Dependence, Reach)] = &[
    (NODE_KAYLES, Removing, Component),
    (ARC_KAYLES, Removing, Component),
    ("choose e in edges; remove ends(e)", Removing, Component),
    (
        "choose u in vertices; choose v in neighbours(u); remove u, v",
        Removing,
        Component,
    ),
    (
        "choose u, v in edges; remove u, neighbours(u) - neighbours(v)",
        Removing,
        Component,
    ),
    (
        "choose v in vertices; remove neighbours(v)",
        Removing,
        Component,
    ),
    (
        "choose v in vertices; choose S in subsets(neighbours(v)); remove v, S",
        Removing,
        Component,
    ),
    (
        "choose v in vertices; choose a, b in combinations(neighbours(v), 2) if a not in neighbours(b); remove a, b, v",
        Removing,
        Component,
    ),
    (
        "choose u, v in edges; remove [w for w in neighbours(u) if w in neighbours(v)], u",
        Removing,
        Component,
    ),
    (
        "choose u in vertices; choose v in vertices - {u} - neighbours(u); remove u, v",
        Removing,
        Graph,
    ),
    (
        "choose v in vertices; remove v\nmove choose u, v in edges; remove u, v",
        Removing,
        Component,
    ),
    (
        "choose v in vertices; mark v, neighbours(v)",
        Marking,
        Component,
    ),
    (
        "choose v in vertices; mark neighbours(v)",
        Marking,
        Component,
    ),
    (
        "choose v in unmarked; mark v, neighbours(v)",
        Marking,
        Component,
    ),
    (
        "choose v in unmarked if degree(v) % 2 == 1; mark neighbours(neighbours(v))",
        Marking,
        Component,
    ),
    (
        "choose v in vertices if degree(v) % 2 == 0; remove v",
        General,
        Component,
    ),
    (
        "choose v in vertices; remove v, [u for u in neighbours(v) if degree(u) == 1]",
        General,
        Component,
    ),
    (
        "choose v in vertices; remove v, neighbours(neighbours(v))",
        General,
        Component,
    ),
    (
        "choose v in vertices if neighbours(v); remove v",
        General,
        Component,
    ),
    (
        "choose v in vertices; remove combinations(neighbours(v), 2)",
        General,
        Component,
    ),
    (
        "choose v in vertices; remove [v for u in neighbours(v)]",
        General,
        Component,
    ),
    ("choose v, v in edges; remove v", General, Component),
    (
        "choose _, _, v in combinations(vertices, 3); remove v",
        General,
        Graph,
    ),
    (
        "choose v in vertices; choose _, _ in combinations(neighbours(v), 2); remove v",
        General,
        Component,
    ),
    ("choose v in vertices; remove edges(v)", General, Component),
    (
        "choose u, v in edges if degree(u) == 1; remove edge(u, v)",
        General,
        Component,
    ),
    (
        "choose v in unmarked if any(u in marked for u in neighbours(v)) or degree(v) < 2; mark v",
        General,
        Component,
    ),
    (
        "choose v in marked; remove v, neighbours(v)\nmove choose v in unmarked if degree(v) > 1; mark v",
        General,
        Component,
    ),
    (
        "choose v in vertices if degree(v) == max(degree(u) for u in vertices); remove v, neighbours(v)",
        General,
        Graph,
    ),
    (
        "choose u, v in edges if len(vertices) % 3 != 0; remove u, v\nmove choose v in vertices; remove v",
        General,
        Graph,
    ),
];

const ON_BOARDS: &[&str] = &[
    "place XX",
    "place XX as drawn",
    "place XX/X.",
    "place 1, 3",
    "place .o./oXo/.o.",
    "place oXXo",
    "place Xo/oo as drawn",
    "place X.X\nmove place XX/XX",
];

fn rules(board: &str, moves: &str) -> Arc<RuleFile> {
    let text = format!("{board}\nmove {moves}");
    Arc::new(RuleFile::parse(&text, "test.game", &[], &Context::default()).unwrap())
}

fn position(text: &str) -> GraphPosition {
    GraphPosition::parse(text).unwrap()
}

struct Plain {
    rules: Arc<RuleFile>,
    play: Play,
    values: HashMap<GraphPosition, u64>,
    context: Context,
}

impl Plain {
    fn new(rules: &Arc<RuleFile>, play: Play) -> Self {
        Self {
            rules: rules.clone(),
            play,
            values: HashMap::new(),
            context: Context::default(),
        }
    }

    fn value(&mut self, graph: &GraphPosition) -> u64 {
        if let Some(&known) = self.values.get(graph) {
            return known;
        }
        let moves = moves(&self.rules, graph, &self.context).unwrap();
        let options = moves
            .iter()
            .map(|played| self.value(&graph.after(played)))
            .collect_vec();
        let value = if options.is_empty() {
            u64::from(self.play == Play::Misere)
        } else {
            mex(&options)
        };
        self.values.insert(graph.clone(), value);
        value
    }
}

/// One solver has all `positions`, so that what it keeps of one is tested on the next.
fn assert_agreement(rules: &Arc<RuleFile>, positions: &[GraphPosition], context: &Context) {
    for play in [Play::Normal, Play::Misere] {
        let mut plain = Plain::new(rules, play);
        let solver = Solver::new(rules.clone(), play, context);
        for graph in positions {
            let subject = format!("{graph} in {play:?} play of\n{}", rules.text());
            let value = plain.value(graph);
            assert_eq!(
                solver.outcome(graph).unwrap(),
                Outcome::of(value),
                "{subject}"
            );
            assert_eq!(solver.value(graph).unwrap(), value, "{subject}");
            let has_move = !moves(rules, graph, context).unwrap().is_empty();
            match solver.winning_move(graph).unwrap() {
                Some(played) => assert_eq!(plain.value(&graph.after(&played)), 0, "{subject}"),
                None => assert!(value == 0 || !has_move, "{subject}"),
            }
        }
    }
}

fn of_edges(order: usize, edges: impl Iterator<Item = [usize; 2]>) -> GraphPosition {
    let vertices = (0..order).map(|vertex| vertex.to_string());
    let edges = edges.map(|[one, other]| format!("{one}-{other}"));
    position(&format!("edges:{}", vertices.chain(edges).join(",")))
}

fn random_edges(order: usize, rng: &mut Rng) -> Vec<[usize; 2]> {
    let density = rng.usize(2..8);
    (0..order)
        .array_combinations()
        .filter(|_| rng.usize(..10) < density)
        .collect()
}

fn random_board(rows: usize, columns: usize, cells: usize, rng: &mut Rng) -> String {
    let mut is_free = (0..rows * columns).map(|cell| cell < cells).collect_vec();
    rng.shuffle(&mut is_free);
    let drawn = |row: &[bool]| {
        row.iter()
            .map(|&free| if free { '.' } else { '#' })
            .join("")
    };
    is_free.chunks(columns).map(drawn).join("/")
}

#[test]
fn the_form_of_a_move_shows_how_it_can_be_searched() {
    for &(moves, dependence, reach) in ON_GRAPHS {
        let Board::Graph(traits) = rules("graph", moves).board else {
            unreachable!()
        };
        assert_eq!(
            (traits.dependence(), traits.reach),
            (dependence, reach),
            "{moves}"
        );
    }
}

#[test]
fn every_rule_agrees_on_small_and_random_graphs() {
    let mut rng = Rng::with_seed(16);
    let mut graphs = Vec::new();
    for order in 0..=4 {
        let edge_sets = (0..order).array_combinations().powerset();
        graphs.extend(edge_sets.map(|edges| of_edges(order, edges.into_iter())));
    }
    for order in (5..=7).cycle().take(24) {
        graphs.push(of_edges(order, random_edges(order, &mut rng).into_iter()));
    }
    graphs.extend(
        [
            "path:7 marked 1 2",
            "cycle:6",
            "grid:2x3 marked (1,1)",
            "grid:2x4",
        ]
        .map(position),
    );
    for (moves, ..) in ON_GRAPHS {
        assert_agreement(&rules("graph", moves), &graphs, &Context::default());
    }
}

#[test]
fn both_kayles_agree_on_larger_graphs() {
    let mut rng = Rng::with_seed(17);
    let random = (8..=11)
        .cycle()
        .take(24)
        .map(|order| of_edges(order, random_edges(order, &mut rng).into_iter()));
    let named = [
        "petersen:6,2",
        "torus:3x4",
        "queens:3",
        "wheel:9",
        "path:14",
        "cycle:12",
    ];
    let graphs = random.chain(named.map(position)).collect_vec();
    for moves in [NODE_KAYLES, ARC_KAYLES] {
        assert_agreement(&rules("graph", moves), &graphs, &Context::default());
    }
}

#[test]
fn every_tile_agrees_on_boards_with_holes() {
    let mut rng = Rng::with_seed(18);
    let mut boards = [
        "3x4",
        "4x3",
        "1x9",
        "0x3",
        "torus:3x3",
        "torus:2x4",
        "torus:1x2",
    ]
    .map(position)
    .to_vec();
    for [rows, columns] in [[3, 5], [5, 3], [4, 4], [2, 7]]
        .into_iter()
        .cycle()
        .take(24)
    {
        let surface = if rng.usize(..4) == 0 {
            "torus"
        } else {
            "board"
        };
        boards.push(position(&format!(
            "{surface}:{}",
            random_board(rows, columns, 12, &mut rng)
        )));
    }
    for moves in ON_BOARDS {
        assert_agreement(&rules("board", moves), &boards, &Context::default());
    }
    for instruction_set in InstructionSet::all() {
        let mut context = Context::default();
        context.instruction_set = instruction_set;
        assert_agreement(&rules("board", "place XX"), &boards, &context);
    }
}

#[test]
fn a_half_turn_decides_only_boards_whose_middle_is_no_move() {
    let mut rng = Rng::with_seed(19);
    let sizes = [[3, 4], [4, 4], [3, 5], [4, 5], [2, 6], [5, 4]];
    let boards = sizes.into_iter().cycle().take(48).map(|[rows, columns]| {
        let holes = [0; 3].map(|_| rng.usize(..rows * columns));
        let symbol =
            |cell| match holes.contains(&cell) || holes.contains(&(rows * columns - 1 - cell)) {
                true => '#',
                false => '.',
            };
        let row = |row: usize| {
            (0..columns)
                .map(|column| symbol(row * columns + column))
                .join("")
        };
        position(&format!("board:{}", (0..rows).map(row).join("/")))
    });
    let boards = boards.collect_vec();
    assert_agreement(&rules("board", "place XX"), &boards, &Context::default());
    assert_agreement(&rules("graph", NODE_KAYLES), &boards, &Context::default());
}

/// Isolated vertices and holes spread a position over several words, and change no value.
#[test]
fn positions_of_many_words_have_the_values_of_small_ones() {
    let mut rng = Rng::with_seed(20);
    let context = Context::default();
    let value = |rules: &Arc<RuleFile>, graph: &GraphPosition| {
        Solver::new(rules.clone(), Play::Normal, &context)
            .value(graph)
            .unwrap()
    };
    for order in [65, 128, 129, 257, 1024] {
        let edges = random_edges(10, &mut rng);
        let mut places = (0..order).collect_vec();
        rng.shuffle(&mut places);
        let small = of_edges(10, edges.iter().copied());
        let large = of_edges(order, edges.iter().map(|ends| ends.map(|end| places[end])));
        let lone_vertices = (order as u64 - 10) % 2;
        for (moves, added) in [
            (NODE_KAYLES, lone_vertices),
            (ARC_KAYLES, 0),
            ("choose v in vertices; mark neighbours(v)", 0),
        ] {
            let rules = rules("graph", moves);
            assert_eq!(
                value(&rules, &large),
                value(&rules, &small) ^ added,
                "{moves} on {small}"
            );
        }
    }
    for side in [8, 10, 15, 31, 40] {
        let small = random_board(4, 5, 18, &mut rng);
        for margin in [0, (side - 5) / 2, side - 5] {
            let holes = |count: usize| "#".repeat(count);
            let rows = small
                .split('/')
                .map(|row| holes(margin) + row + &holes(side - 5 - margin));
            let large = vec![holes(side); margin]
                .into_iter()
                .chain(rows)
                .pad_using(side, |_| holes(side))
                .join("/");
            for rules in ["place XX", "place XX/X."].map(|moves| rules("board", moves)) {
                let [small, large] =
                    [&small, &large].map(|board| position(&format!("board:{board}")));
                assert_eq!(value(&rules, &large), value(&rules, &small), "{large}");
            }
        }
    }
}

#[test]
fn values_past_the_window_of_candidates_are_exact() {
    // A chain of nested neighbourhoods is a heap: choosing a vertex removes all of no greater degree.
    let nim = rules(
        "graph",
        "choose v in vertices if v in marked; remove [u for u in vertices & marked if degree(u) <= degree(v)]",
    );
    let heap = 40;
    let edges =
        (0..heap).flat_map(|one| (0..=one).map(move |other| format!("{one}-{}", heap + other)));
    let graph = position(&format!(
        "edges:{} marked {}",
        edges.format(","),
        (0..heap).join(" ")
    ));
    let solver = Solver::new(nim, Play::Normal, &Context::default());
    assert_eq!(solver.value(&graph).unwrap(), heap);
}

#[test]
fn threads_and_a_full_memo_change_no_value() {
    // From data/published/board-values.csv.
    let published = [("4x7", 3), ("5x6", 2), ("3x12", 1), ("3x13", 2)];
    for (threads, memory) in [(1, 1 << 20), (2, 4 << 20), (4, 1 << 30)] {
        let mut context = Context::default().with_threads(threads);
        context.memory = memory;
        let solver = Solver::new(rules("board", "place XX"), Play::Normal, &context);
        for (board, value) in published {
            assert_eq!(
                solver.value(&position(board)).unwrap(),
                value,
                "{board} on {threads} threads"
            );
        }
    }
}
