//! Whether a family lies within others that are proved.

use std::cmp::Reverse;

use itertools::{Itertools, chain};
use num_integer::Integer;

use crate::matchnim::family::{Family, Member, Progression};
use crate::{Context, Result};

pub(super) enum Inclusion {
    Whole,
    /// The first member that is not among the proved ones.
    Outside(Member),
    /// Its members pass 2^63 before that is decided.
    TooLarge,
}

/// Goes through the members of `family`, until one is not among `proved`, or all later ones must be.
///
/// A proved family that is not parallel to it has only a few of its members. A parallel one that
/// has one of them has every n-th from there on, for some period n. So it is enough that parallel
/// ones have as many members in a row as the least common multiple of their periods.
pub(super) fn of(family: &Family, proved: &[Family], context: &Context) -> Result<Inclusion> {
    let mut period = 1;
    let mut in_a_row = 0;
    for index in 0.. {
        context.spend(proved.len() as u64 + 1)?;
        let Some(member) = family.member(index) else {
            break;
        };
        let has_member = |host: &&Family| host.value_of(&member.piles) == Some(member.value);
        let hosts = proved.iter().filter(has_member).collect_vec();
        if hosts.is_empty() {
            return Ok(Inclusion::Outside(member));
        }
        if family.is_sporadic() {
            return Ok(Inclusion::Whole);
        }
        let periods = hosts
            .iter()
            .filter_map(|host| period_in(host, family, index));
        let Some(own) = periods.min() else {
            in_a_row = 0;
            continue;
        };
        period = (period / period.gcd(&own)).saturating_mul(own);
        in_a_row += 1;
        if in_a_row >= period {
            return Ok(Inclusion::Whole);
        }
    }
    Ok(Inclusion::TooLarge)
}

/// If the two are parallel, how many steps of `family` make a whole number of steps of `host`.
/// `host` has the member at `index`, and its piles keep their order.
fn period_in(host: &Family, family: &Family, index: u64) -> Option<u64> {
    let order = |pile: &&Progression| Reverse((pile.start + pile.step * index, pile.step));
    let own = chain(family.piles.iter().sorted_by_key(order), [&family.value]);
    let hosts = chain(&host.piles, [&host.value]);
    let are_in_proportion = |(own, hosts): (&Progression, &Progression)| {
        let product = |a, b| u128::from(a) * u128::from(b);
        product(own.step, host.sum.step) == product(hosts.step, family.sum.step)
    };
    let both_grow = host.sum.step > 0 && (1..u64::MAX).contains(&family.sum.step);
    let is_parallel = both_grow
        && host.piles.len() == family.piles.len()
        && own.zip(hosts).all(are_in_proportion);
    is_parallel.then(|| host.sum.step / host.sum.step.gcd(&family.sum.step))
}
