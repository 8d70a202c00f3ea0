//! Winning moves, and the standard form of a code.

use grundy_core::heap::{Code, HeapMove, HeapRule, Heaps};
use grundy_core::{Context, Method};
use itertools::iproduct;

use crate::support::{code, short_octal_codes, stored, values};

const HUGE: u64 = 10u64.pow(18);

fn is_legal(rule: &HeapRule, step: &HeapMove) -> bool {
    let taken = step.heap - step.left.iter().sum::<u64>();
    match rule {
        HeapRule::Code(code) => code.digits()[taken as usize] >> step.left.len() & 1 == 1,
        HeapRule::AllBut(set) => taken > 0 && !set.contains(&taken),
        HeapRule::Subtraction(set) => set.contains(&taken),
        _ => false,
    }
}

/// Small heaps, huge ones, and some of every magnitude between.
fn sizes() -> impl Iterator<Item = u64> + Clone {
    (0..60).flat_map(|offset| {
        let power_of_three = 3u64.pow(offset as u32 * 37 / 59);
        [offset, power_of_three + offset, HUGE - offset]
    })
}

#[test]
fn huge_heaps_have_legal_winning_moves() {
    let context = Context::default().with_threads(1);
    let octal = ["0.77", "0.07", "0.156", "4.3"].map(code);
    let hexadecimal = ["0.28", "0.9C", "0.B8", "0.F8", "0.8"].map(code);
    let sets = [
        HeapRule::AllBut(vec![2, 3, 7]),
        HeapRule::Subtraction(vec![1, 4, 10]),
    ];
    for rule in octal.iter().chain(&hexadecimal).chain(&sets) {
        let mut heaps = Heaps::new(rule, &context);
        heaps.reach(HUGE, &context).unwrap();
        for position in iproduct!(sizes(), sizes().step_by(7)).map(<[u64; 2]>::from) {
            let Some((place, step)) = heaps.winning_move(&position, &context).unwrap() else {
                assert_eq!(heaps.sum(&position), 0);
                continue;
            };
            let other_heap = heaps.value(position[1 - place]);
            assert_eq!(heaps.sum(&step.left), other_heap, "{rule} {position:?}");
            assert!(is_legal(rule, &step), "{rule} {position:?}");
        }
    }
}

#[test]
fn a_standard_form_is_the_same_game_shifted() {
    let octal = |text| Code::parse(text, 8).unwrap();
    assert_eq!(octal("0.007").standard_form(), (octal("0.11337"), 2));

    let plain = |code: &Code, max| {
        let rule = HeapRule::Code(code.clone());
        stored(&values(&rule, max, Method::Plain))
    };
    for code in short_octal_codes() {
        let (standard, shift) = code.standard_form();
        let mut shifted = plain(&standard, 200 - shift);
        shifted.shift(shift as usize);
        assert_eq!(shifted, plain(&code, 200), "{code}");
    }
}
