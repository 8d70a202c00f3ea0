//! Formulas for one sequence: periods, and linear recurrences.

use grundy_core::{Context, Result};
use itertools::Itertools;

use super::{Data, cascade, linear};

/// A period, counted in terms.
#[derive(Clone, Copy)]
struct Repeat {
    start: usize,
    period: usize,
    saltus: i64,
}

/// The period that shows soonest.
fn best_repeat(data: &Data, context: &Context) -> Result<Option<Repeat>> {
    let terms = &data.targets;
    let len = terms.len();
    let mut best: Option<Repeat> = None;
    for period in 1..=len / 2 {
        if best.is_some_and(|best| best.start + best.period <= period) {
            break;
        }
        let saltus = terms[len - 1] - terms[len - 1 - period];
        let start = (0..len - period)
            .rfind(|&n| terms[n + period] - terms[n] != saltus)
            .map_or(0, |last| last + 1);
        context.spend(1 + (len - period - start) as u64 / 8)?;
        let shows =
            len - start >= (period + period / 2).max(period + 3) && (saltus == 0 || !data.boolean);
        if shows && best.is_none_or(|best| start + period < best.start + best.period) {
            best = Some(Repeat {
                start,
                period,
                saltus,
            });
        }
    }
    Ok(best)
}

/// A periodic or arithmetic-periodic formula, with its exceptions.
pub(super) fn periodic(data: &Data, context: &Context) -> Result<Option<String>> {
    let Some(sequence) = data.sequence() else {
        return Ok(None);
    };
    Ok(best_repeat(data, context)?.and_then(|repeat| periodic_formula(data, sequence, repeat)))
}

fn periodic_formula(
    data: &Data,
    (name, first): (&str, i64),
    Repeat {
        start,
        period,
        saltus,
    }: Repeat,
) -> Option<String> {
    let terms = &data.targets;
    let (modulus, mut pattern) = (period as i64, vec![0; period]);
    let lift = |n: i64| saltus.checked_mul(n.div_euclid(modulus));
    for (n, &term) in (first..).zip(terms).skip(start).take(period) {
        pattern[n.rem_euclid(modulus) as usize] = term.checked_sub(lift(n)?)?;
    }
    let listed = |numbers: &mut dyn Iterator<Item = i64>| {
        format!(
            "[{}]",
            numbers.map(|number| data.constant(number)).join(", ")
        )
    };
    let regular = match saltus {
        0 if period == 1 => data.constant(pattern[0]),
        _ if period == 1 => linear(saltus, name, pattern[0]),
        0 if data.boolean => {
            format!(
                "({name} % {period} in [{}])",
                pattern.iter().positions(|&loses| loses != 0).join(", ")
            )
        }
        0 => format!(
            "{}[{name} % {period}]",
            listed(&mut pattern.iter().copied())
        ),
        _ if saltus == modulus => format!(
            "{name} + {}[{name} % {period}]",
            listed(&mut pattern.iter().zip(0..).map(|(term, place)| term - place))
        ),
        _ => format!(
            "{} + {}[{name} % {period}]",
            linear(saltus, &format!("({name} // {period})"), 0),
            listed(&mut pattern.iter().copied())
        ),
    };
    let is_regular = |n: i64, term: i64| {
        lift(n).and_then(|lift| lift.checked_add(pattern[n.rem_euclid(modulus) as usize]))
            == Some(term)
    };
    let exceptions = (first..)
        .zip(terms)
        .take(start)
        .filter(|(n, term)| !is_regular(*n, **term))
        .map(|(n, &term)| (term, n))
        .into_group_map();
    if exceptions.len() > 100 {
        let opening = format!(
            "{}[{}]",
            listed(&mut terms[..start].iter().copied()),
            linear(1, name, -first)
        );
        return Some(cascade(
            [(opening, format!("{name} < {}", first + start as i64))],
            &regular,
        ));
    }
    let case = |(value, heaps): (i64, Vec<i64>)| match heaps[..] {
        [only] => (data.constant(value), format!("{name} == {only}")),
        _ => (
            data.constant(value),
            format!("{name} in [{}]", heaps.iter().join(", ")),
        ),
    };
    Some(cascade(exceptions.into_iter().sorted().map(case), &regular))
}

/// The shortest recurrence with small whole coefficients, by Berlekamp and Massey's method modulo a prime.
pub(super) fn recurrence(data: &Data, terms: &[i128]) -> Option<String> {
    const PRIME: i128 = (1 << 61) - 1;
    let (name, first) = data.sequence().filter(|_| !data.boolean)?;
    let terms = &terms[..terms.len().min(400)];
    let inverse = |number: i128| {
        (0..61).rev().fold(1, |power: i128, bit| {
            power * power % PRIME
                * if (PRIME - 2) >> bit & 1 == 1 {
                    number
                } else {
                    1
                }
                % PRIME
        })
    };
    let (mut current, mut earlier, mut order, mut gap, mut earlier_miss) =
        (vec![1i128], vec![1i128], 0, 1, 1);
    for n in 0..terms.len() {
        let miss = current
            .iter()
            .zip(terms[..=n].iter().rev())
            .fold(0, |sum, (weight, term)| {
                (sum + weight * term.rem_euclid(PRIME)) % PRIME
            });
        if miss == 0 {
            gap += 1;
            continue;
        }
        let (before, scale) = (current.clone(), miss * inverse(earlier_miss) % PRIME);
        current.resize(current.len().max(earlier.len() + gap), 0);
        current[gap..]
            .iter_mut()
            .zip(&earlier)
            .for_each(|(weight, old)| *weight = (*weight - scale * old).rem_euclid(PRIME));
        gap += 1;
        if 2 * order <= n {
            (order, earlier, earlier_miss, gap) = (n + 1 - order, before, miss, 1);
        }
    }
    current.resize(order + 1, 0);
    let weights = current[1..]
        .iter()
        .map(|&weight| {
            if weight > PRIME / 2 {
                PRIME - weight
            } else {
                -weight
            }
        })
        .collect_vec();
    let trusted = order > 0
        && 2 * order <= terms.len()
        && weights.iter().all(|weight| weight.abs() < 1 << 40);
    trusted.then(|| {
        format!(
            "recurrence([{}], [{}], {})",
            weights.iter().join(", "),
            terms[..order].iter().join(", "),
            linear(1, name, -first)
        )
    })
}
