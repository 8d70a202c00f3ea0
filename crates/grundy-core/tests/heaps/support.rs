//! Short ways to name a game and to get its values.

use grundy_core::heap::{Code, HeapRule, Heaps, Run, Values};
use grundy_core::{Context, Method};
use itertools::iproduct;

/// The game with this octal or hexadecimal code.
pub fn code(text: &str) -> HeapRule {
    HeapRule::Code(Code::parse(text, 16).unwrap())
}

/// All octal codes with up to three digits after the point.
pub fn short_octal_codes() -> Vec<Code> {
    let digits = iproduct!([0, 4], 0..8, 0..8, 0..8).map(<[u8; 4]>::from);
    digits.map(|digits| Code::new(digits.into())).collect()
}

pub fn short_octal_games() -> Vec<HeapRule> {
    let codes = short_octal_codes();
    codes.into_iter().map(HeapRule::Code).collect()
}

/// The values up to `max`, computed on one thread and without the help of a period.
pub fn values(rule: &HeapRule, max: u64, method: Method) -> Vec<usize> {
    let context = Context::default().with_threads(1).with_method(method);
    resumed(rule, Values::default(), max, &context)
}

/// The values up to `max`, computed from `start` on without the help of a period.
pub fn resumed(rule: &HeapRule, start: Values, max: u64, context: &Context) -> Vec<usize> {
    let run = Run {
        max,
        exhaust: true,
        ..Run::default()
    };
    let mut heaps = Heaps::resume(rule, start, context);
    heaps.run(run, context, &mut |_| Ok(())).unwrap();
    heaps.values().iter().take(max as usize + 1).collect()
}

pub fn stored(values: &[usize]) -> Values {
    let mut stored = Values::default();
    for &value in values {
        stored.push(value);
    }
    stored
}
