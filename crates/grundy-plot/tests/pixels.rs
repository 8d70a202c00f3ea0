//! What the pixels of a board show, against the rows that it was made from.

use std::collections::{HashMap, HashSet};
use std::io::Cursor;

use grundy_core::{Context, Goal};
use grundy_enumerate::read::Reading;
use grundy_enumerate::{Rows, RuleFiles};
use grundy_games::{Bounds, Game};
use grundy_plot::{PlotOptions, chart};
use itertools::{Itertools, iproduct};

type Colour = [u8; 3];

const ORANGE: Colour = [0xd5, 0x5e, 0x00];
const PALE: Colour = [0xec; 3];
const VECTOR5: &str = include_str!("../../grundy/tests/samples/games/vector5.game");

fn rows_of(name: &str, piles: u64, max: u64, goal: Goal) -> Rows {
    let context = Context::default();
    let mut files = RuleFiles::default();
    files.insert("vector5.game", VECTOR5);
    let game = Game::parse(name, &files, &context).unwrap();
    let bounds = Bounds {
        piles: Some(piles),
        max: Some(max),
        ..Bounds::default()
    };
    Rows::computed(&game, &bounds, goal, &context).unwrap()
}

/// The positions of two piles that lose, as the table lists them.
fn losing(rows: &Rows) -> HashSet<[usize; 2]> {
    let lose = rows.formula("lose").unwrap();
    let mut all = HashSet::new();
    let gather = |part: &mut Vec<[usize; 2]>, block: &grundy_enumerate::Block| {
        let pile = |row, column: usize| block.columns[column].get(row).int().unwrap() as usize;
        part.extend(
            rows.rows_passing(&lose, block)?
                .into_iter()
                .map(|row| [pile(row, 0), pile(row, 1)]),
        );
        Ok(())
    };
    rows.scan(&[], gather, |part| {
        all.extend(part.drain(..));
        Ok(())
    })
    .unwrap();
    all
}

/// The pixels within the frame of one board, from its top left.
struct Board(Vec<Vec<Colour>>);

impl Board {
    fn of(rows: &Rows, options: &PlotOptions) -> Self {
        Self::all(rows, options).swap_remove(0)
    }

    /// The frames are found in the SVG picture, and their pixels in the PNG.
    fn all(rows: &Rows, options: &PlotOptions) -> Vec<Self> {
        let chart = chart(rows, options).unwrap();
        let mut reader = png::Decoder::new(Cursor::new(chart.png().unwrap()))
            .read_info()
            .unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut bytes).unwrap().width as usize;

        let svg = chart.svg().unwrap();
        let view = svg.split("viewBox=\"0 0 ").nth(1).unwrap();
        let zoom = width as f64 / view.split(' ').next().unwrap().parse::<f64>().unwrap();
        let frames = svg
            .lines()
            .filter(|line| line.starts_with("<rect") && line.contains("stroke=\"#000000\""));
        let board = |frame: &str| {
            let numbers = frame.split('"').filter_map(|text| text.parse::<f64>().ok());
            let [x, y, across, down, stroke] = numbers.collect_array().unwrap();
            let inside = |start: f64, length: f64| {
                let first = ((start + stroke / 2.0) * zoom).round() as usize;
                first..first + ((length - stroke) * zoom).round() as usize
            };
            let pixel = |x: usize, y: usize| bytes[4 * (y * width + x)..][..3].try_into().unwrap();
            let line = |y| inside(x, across).map(|x| pixel(x, y)).collect();
            Self(inside(y, down).map(line).collect())
        };
        frames.map(board).collect()
    }

    /// The colour at `within` of the way across and up the cell of a position, among `side` each way.
    fn at(&self, [x, y]: [usize; 2], side: usize, within: f64) -> Colour {
        let pixel = |cell: usize, pixels: usize| {
            ((cell as f64 + within) * pixels as f64 / side as f64) as usize
        };
        self.0[self.0.len() - 1 - pixel(y, self.0.len())][pixel(x, self.0[0].len())]
    }

    fn share(&self, colour: Colour) -> f64 {
        let pixels = self.0.iter().flatten();
        pixels.clone().filter(|&&pixel| pixel == colour).count() as f64 / pixels.count() as f64
    }

    /// Its mean lightness, from 0 to 255.
    fn lightness(&self) -> f64 {
        let pixels = self.0.iter().flatten();
        pixels.clone().map(|&pixel| lightness(pixel)).sum::<f64>() / pixels.count() as f64
    }
}

fn lightness([red, green, blue]: Colour) -> f64 {
    0.299 * f64::from(red) + 0.587 * f64::from(green) + 0.114 * f64::from(blue)
}

#[test]
fn each_of_a_million_positions_has_its_own_square_of_pixels() {
    let rows = rows_of("vector5.game", 2, 1000, Goal::Outcomes);
    let losing = losing(&rows);
    let board = Board::of(&rows, &PlotOptions::new());
    assert_eq!([board.0.len(), board.0[0].len()], [2002; 2]);
    for (x, y, within) in iproduct!(0..=1000, 0..=1000, [0.25, 0.75]) {
        let expected = if losing.contains(&[x, y]) {
            ORANGE
        } else {
            PALE
        };
        assert_eq!(board.at([x, y], 1001, within), expected, "{x} {y}");
    }
    assert_eq!((100.0 * board.share(ORANGE)).round(), 38.0);
}

#[test]
fn positions_that_do_not_fit_show_as_their_density() {
    let rows = || rows_of("vector5.game", 2, 1000, Goal::Outcomes);
    let small = PlotOptions::new().size(300, 240);
    for rows in [rows(), rows().filtered(Some("lose")).unwrap()] {
        let board = Board::of(&rows, &small);
        let darkness =
            (lightness(PALE) - board.lightness()) / (lightness(PALE) - lightness(ORANGE));
        assert!(board.0.len() < 1001 && board.share(ORANGE) < 0.1);
        assert!((0.3..0.7).contains(&darkness), "{darkness}");
    }
}

#[test]
fn rare_positions_stay_visible_on_both_halves() {
    let whole = rows_of("wythoff", 2, 600, Goal::Outcomes);
    let only_losing = rows_of("wythoff", 2, 50_000, Goal::Values)
        .filtered(Some("lose"))
        .unwrap();
    for rows in [whole, only_losing] {
        let losing = losing(&rows);
        let last = losing.iter().flatten().max().unwrap();
        let side = 1 + last.max(&600);
        let board = Board::of(&rows, &PlotOptions::new());
        // At the width of a column, a mark of this share of the side is a fifth of a millimetre.
        let reach = side / 600;
        for &[x, y] in losing.iter().filter(|[_, y]| y + reach < side) {
            for position in [[x, y], [y, x], [x, y + reach], [y + reach, x]] {
                assert_eq!(board.at(position, side, 0.5), ORANGE, "{position:?}");
            }
        }
        assert!(board.share(ORANGE) < 0.03);
    }
}

#[test]
fn a_slice_of_unordered_piles_is_the_whole_board() {
    let boards = Board::all(&rows_of("nim", 3, 20, Goal::Outcomes), &PlotOptions::new());
    assert_eq!(boards.len(), 6);
    for (board, first) in boards.iter().zip([0, 1, 2, 5, 8, 14]) {
        for (x, y) in iproduct!(0..=20, 0..=20) {
            let expected = if x ^ y == first { ORANGE } else { PALE };
            assert_eq!(board.at([x, y], 21, 0.5), expected, "{first} {x} {y}");
        }
    }
}

#[test]
fn a_few_values_are_written_out_and_differ_even_in_grey() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("t.csv");
    let lines = iproduct!(0..8, 0..8).map(|(x, y)| format!("{x},{y},{}", x ^ y));
    std::fs::write(&path, format!("x,y,g\n{}", lines.format("\n"))).unwrap();
    let rows = Rows::from_file(&path, &Reading::default(), &Context::default()).unwrap();

    let board = Board::of(&rows, &PlotOptions::new());
    assert_eq!(board.0.len(), board.0[0].len());
    let mut colours = HashMap::new();
    for (x, y) in iproduct!(0..8, 0..8) {
        let colour = board.at([x, y], 8, 0.1);
        assert_eq!(*colours.entry(x ^ y).or_insert(colour), colour);
    }
    let greys = colours
        .into_values()
        .map(lightness)
        .sorted_by(f64::total_cmp);
    assert!(
        greys
            .tuple_windows()
            .all(|(darker, lighter)| lighter - darker > 18.0)
    );
    let svg = chart(&rows, &PlotOptions::new()).unwrap().svg().unwrap();
    // The eight cells, the legend, and a tick on each axis.
    assert_eq!(svg.matches(">7<").count(), 11);
}

#[test]
fn what_is_mostly_zero_has_a_light_ground() {
    let rows = rows_of("matchnim", 4, 30, Goal::Values);
    let board = Board::of(&rows, &PlotOptions::new().y("sum(p) - g"));
    assert!(board.share(PALE) > 0.9);
    assert!(lightness(board.at([30, 30], 31, 0.5)) < 60.0);
}

#[test]
fn the_colours_can_be_set() {
    let rows = rows_of("wythoff", 2, 9, Goal::Outcomes);
    let board = Board::of(&rows, &PlotOptions::new().colours("navy, #ffe"));
    assert_eq!(board.at([1, 2], 10, 0.5), [0, 0, 0x80]);
    assert_eq!(board.at([2, 2], 10, 0.5), [0xff, 0xff, 0xee]);
    let grey = Board::of(
        &rows_of("wythoff", 2, 99, Goal::Values),
        &PlotOptions::new().colours("grey"),
    );
    assert!(
        grey.0
            .iter()
            .flatten()
            .all(|pixel| pixel.iter().all_equal())
    );
}
