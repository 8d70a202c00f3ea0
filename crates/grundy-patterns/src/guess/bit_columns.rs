//! Outcomes as in Moore's Nim: write the piles in binary, one above the other, and the position
//! loses if every column adds up to a multiple of some modulus.

use grundy_core::Result;
use grundy_lang::syntax::{Builtin, Node};

use super::pile_function::piles;
use super::search::Search;
use super::shorthand::is_multiple;

/// The bits of the largest pile.
const BITS: u32 = i64::BITS - 1;
/// The modulus 2 is better written with `xor(p)`, which another guesser finds.
const LEAST_MODULUS: i64 = 3;

pub(super) fn guess(search: &mut Search) -> Result<()> {
    let data = search.data;
    // No column adds up to more than the number of piles, so all larger moduli say the same.
    for modulus in LEAST_MODULUS..=data.piles as i64 + 1 {
        let fits = |(piles, loses)| is_balanced(piles, modulus) == (loses != 0);
        if data.examples().all(fits) {
            search.propose(formula(modulus))?;
        }
    }
    Ok(())
}

fn is_balanced(piles: &[i64], modulus: i64) -> bool {
    let column = |bit| piles.iter().map(|pile| (pile >> bit) & 1).sum::<i64>();
    (0..BITS).all(|bit| column(bit) % modulus == 0)
}

/// `all(sum(bit(x, b) for x in p) % modulus == 0 for b in bits(p))`
fn formula(modulus: i64) -> Node {
    let bit = Node::call(Builtin::Bit, [Node::name("x"), Node::name("b")]);
    let column = Node::call(Builtin::Sum, [Node::generator(bit, "x", piles())]);
    let bits = Node::call(Builtin::Bits, [piles()]);
    let columns = Node::generator(is_multiple(column, modulus), "b", bits);
    Node::call(Builtin::All, [columns])
}
