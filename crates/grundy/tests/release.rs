//! A program written against the crate of release 1950a8c. It must compile and pass unchanged.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

use grundy::{Error, Move, Outcome, Position, Solution};

fn is_plain_data<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
fn is_comparable<T: Eq>() {}
fn is_a_key<T: Eq + Hash>() {}
fn is_copied<T: Copy>() {}
fn is_an_error<T: std::error::Error + Display>() {}

/// The compiler makes these checks.
#[expect(dead_code)]
fn the_types_have_their_traits() {
    is_plain_data::<Error>();
    is_plain_data::<Move>();
    is_plain_data::<Outcome>();
    is_plain_data::<Position>();
    is_plain_data::<Solution>();
    is_an_error::<Error>();
    is_comparable::<Move>();
    is_comparable::<Solution>();
    is_a_key::<Outcome>();
    is_a_key::<Position>();
    is_copied::<Outcome>();
}

const WHO_WINS: fn(&[u64]) -> Result<&'static str, Error> = grundy::who_wins;
const CAN_WIN: fn(&str) -> Result<bool, Error> = grundy::can_win;
const SOLVE: fn(&str, &str) -> Result<Solution, Error> = grundy::solve;

#[test]
fn the_two_original_problems() {
    assert_eq!(WHO_WINS(&[1, 1, 1]).unwrap(), "Zara");
    assert_eq!(WHO_WINS(&[2, 2, 2, 2]).unwrap(), "Yvonne");
    assert!(CAN_WIN("++++").unwrap());
    assert!(!CAN_WIN("+++++").unwrap());
    assert!(CAN_WIN("+x").unwrap_err().to_string().contains("`x`"));
}

#[test]
fn a_solution_has_its_fields() {
    let Solution {
        outcome,
        grundy,
        winning_move,
        ..
    } = SOLVE("wythoff", "3 4").unwrap();
    // `Outcome` can be matched without a wildcard.
    let letter = match outcome {
        Outcome::N => 'N',
        Outcome::P => 'P',
    };
    assert_eq!((letter, grundy), ('N', Some(2_u64)));
    let Move {
        to, description, ..
    } = winning_move.unwrap();
    assert_eq!(to, Position::Piles(vec![1_u64, 2]));
    assert!(!String::is_empty(&description));

    let flipped = SOLVE("flip", "++").unwrap().winning_move.unwrap();
    assert_eq!(flipped.to, Position::Text(String::from("--")));
    let lost = SOLVE("misere:nim", "1").unwrap();
    assert_eq!(
        (lost.outcome, lost.grundy, lost.winning_move),
        (Outcome::P, Some(0), None)
    );
    assert!(SOLVE("no-such-game", "1").is_err());
}
