//! The proof of MatchNim's families, on right ones and on damaged ones.

use grundy_core::matchnim::proof::{Fault, Finding, WrongClaim, decide};
use grundy_core::matchnim::{Exceptions, Family, Progression};
use grundy_core::{Context, ErrorKind, Goal, Method};
use itertools::{Itertools, iproduct};

const PILES: usize = 5;
const FAR: u64 = 1_000_000_000_000;

/// The starts of the piles and of the value, and then their steps.
type Row = [[u64; PILES + 1]; 2];

const STILL: [u64; PILES + 1] = [0; PILES + 1];
const THREE_EQUAL: Row = [[0, 0, 1, 1, 1, 0], [0, 0, 1, 1, 1, 1]];

/// No member of one is a member of another.
const TRUE_ROWS: [Row; 22] = [
    THREE_EQUAL,
    [[0, 1, 1, 1, 1, 1], [0, 1, 1, 1, 1, 2]],
    [[0, 1, 1, 1, 3, 3], [0, 1, 1, 1, 2, 3]],
    [[0, 1, 2, 2, 2, 0], [0, 1, 1, 1, 1, 1]],
    [[2, 2, 2, 2, 3, 6], [1, 1, 1, 1, 1, 3]],
    [[1, 1, 1, 1, 2, 3], [1, 1, 1, 1, 2, 4]],
    [[1, 2, 2, 2, 2, 2], [1, 1, 1, 1, 1, 2]],
    [[1, 2, 3, 3, 3, 0], [1, 1, 1, 1, 1, 1]],
    [[3, 3, 3, 3, 3, 0], [1, 1, 1, 1, 1, 1]],
    [[4, 4, 4, 4, 9, 16], [1, 1, 1, 1, 2, 4]],
    [[4, 4, 4, 4, 14, 21], [1, 1, 1, 1, 3, 5]],
    [[4, 4, 4, 9, 9, 21], [1, 1, 1, 2, 2, 5]],
    [[1, 1, 1, 1, 1, 2], STILL],
    [[1, 1, 1, 1, 3, 4], STILL],
    [[1, 1, 1, 1, 5, 6], STILL],
    [[1, 1, 1, 3, 3, 6], STILL],
    [[1, 3, 3, 3, 3, 12], STILL],
    [[2, 2, 2, 2, 2, 5], STILL],
    [[2, 2, 2, 2, 5, 8], STILL],
    [[2, 2, 2, 2, 8, 11], STILL],
    [[2, 2, 2, 5, 5, 11], STILL],
    [[3, 3, 3, 3, 7, 16], STILL],
];

fn family(&[starts, steps]: &Row) -> Family {
    let column = |place: usize| Progression {
        start: starts[place],
        step: steps[place],
    };
    Family::new((0..PILES).map(column), column(PILES))
}

fn finding(rows: &[Row]) -> grundy_core::Result<Finding> {
    let families = rows.iter().map(family).collect_vec();
    decide(&families, PILES, &Context::default())
}

fn assert_proved(rows: &[Row]) {
    let finding = finding(rows).unwrap();
    assert!(matches!(finding, Finding::Proved(_)), "{finding:?}");
}

fn fault(rows: &[Row]) -> Fault {
    match finding(rows).unwrap() {
        Finding::Refuted(fault) => fault,
        Finding::Proved(_) => panic!("these were proved: {rows:?}"),
    }
}

/// The members of `row` from the index `first` on, in steps of `stride` indices.
fn part([starts, steps]: Row, first: u64, stride: u64) -> Row {
    let starts = std::array::from_fn(|place| starts[place] + first * steps[place]);
    [starts, steps.map(|step| step * stride)]
}

fn with(extra: Row) -> Vec<Row> {
    [&TRUE_ROWS[..], &[extra]].concat()
}

fn replacing(index: usize, rows: impl IntoIterator<Item = Row>) -> Vec<Row> {
    let mut all = TRUE_ROWS.to_vec();
    all.splice(index..=index, rows);
    all
}

#[test]
fn the_true_families_are_proved_on_each_number_of_piles() {
    for piles in 1..=PILES {
        let within = |row| family(row).within(piles);
        let families = TRUE_ROWS.iter().filter_map(within).collect_vec();
        let finding = decide(&families, piles, &Context::default()).unwrap();
        assert!(
            matches!(finding, Finding::Proved(_)),
            "{piles}: {finding:?}"
        );
    }
}

#[test]
fn they_are_proved_however_they_are_cut_up() {
    for (index, &row) in TRUE_ROWS.iter().enumerate() {
        assert_proved(&replacing(index, (0..7).map(|first| part(row, first, 7))));
        assert_proved(&with(part(row, FAR, 0)));
        assert_proved(&with(part(row, FAR, 3)));
        assert_proved(&with(part(row, 1, FAR)));
    }
    let one_by_one = (0..500).map(|first| part(THREE_EQUAL, first, 0));
    assert_proved(&replacing(0, one_by_one.chain([part(THREE_EQUAL, 500, 1)])));
}

#[test]
fn every_change_of_one_number_is_refuted_at_a_true_value() {
    let context = Context::default().with_method(Method::Bitset);
    let truth = Exceptions::below(&[30; PILES], Goal::Values, &context).unwrap();
    let changes = iproduct!(0..TRUE_ROWS.len(), 0..2, 0..=PILES, [-1, 1, 2]);
    for (index, half, place, change) in changes {
        let mut row = TRUE_ROWS[index];
        let Some(changed) = row[half][place].checked_add_signed(change) else {
            continue;
        };
        row[half][place] = changed;
        let fault = fault(&replacing(index, [row]));
        assert!(truth.covers(&fault.piles, Goal::Values), "{fault:?}");
        assert_eq!(truth.value(&fault.piles), fault.value, "{row:?}");
        assert!(fault.claim.is_none_or(|claim| claim.family == index));
    }
}

#[test]
fn a_family_that_ends_is_refuted_where_it_ends() {
    for (index, &row) in TRUE_ROWS
        .iter()
        .enumerate()
        .filter(|(_, row)| row[1] != STILL)
    {
        for members in [0, 3, 400] {
            let first_ones = (0..members).map(|first| part(row, first, 0));
            // It begins again, but too late.
            let rows = replacing(index, first_ones.chain([part(row, FAR, 1)]));
            let [missing, _] = part(row, members, 0);
            let fault = fault(&rows);
            assert_eq!(
                (fault.value, fault.claim),
                (missing[PILES], None),
                "{row:?}"
            );
        }
    }
}

#[test]
fn a_missing_residue_is_found() {
    let all_but_one = (0..299).map(|first| part(THREE_EQUAL, first, 300));
    assert_eq!(fault(&replacing(0, all_but_one)).piles, [300; 3]);
}

#[test]
fn an_extra_family_is_refuted_however_far_out() {
    let claim = |value| {
        let family = TRUE_ROWS.len();
        Some(WrongClaim { family, value })
    };
    for size in [100, 5000, FAR] {
        let ordinary = fault(&with([[0, 0, size, size, size + 1, 7], STILL]));
        assert_eq!((ordinary.value, ordinary.claim), (3 * size + 1, claim(7)));

        let its_sum = fault(&with([[0, 0, 0, 1, size, size + 1], STILL]));
        assert_eq!(its_sum.claim, claim(size + 1));

        // Its first member is right.
        let start = [0, 0, size, size, size, size - 1];
        let second = fault(&with([start, [0, 0, 1, 1, 1, 2]]));
        assert_eq!((second.value, second.claim), (size, claim(size + 1)));
        let astray = fault(&with([start, [0, 0, 1, 1, 2, 2]]));
        assert_eq!(astray.piles, [size + 2, size + 1, size + 1]);
        let twice = fault(&with([start, [0, 0, 0, 0, 0, 1]]));
        assert_eq!((twice.value, twice.claim), (size - 1, claim(size)));
    }
}

#[test]
fn what_is_out_of_reach_is_left_open() {
    let too_large = with([[0, 0, u64::MAX, u64::MAX, 1, 0], STILL]);
    let error = finding(&too_large).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(error.to_string().contains("family 23"), "{error}");
}
