//! Terms in SMT-LIB, with the claim language's arithmetic and not the solver's.
//!
//! Division rounds down. Bit operations need bit-vectors, whose width [`super::width`] chooses.

use grundy_lang::syntax::{Builtin, Comparison, Operator};
use grundy_lang::term::{Shared, Term};
use itertools::Itertools;

use super::{Attempt, unknown};

#[derive(Clone, Copy)]
pub(super) struct Theory {
    /// Bit-vectors of this width, or else the integers.
    pub width: Option<u32>,
}

pub(super) fn needs_bits(term: &Term) -> bool {
    term.any(&|part| match part {
        Term::Binary(Operator::And | Operator::Or | Operator::Xor, left, right) => {
            !(left.is_boolean() && right.is_boolean())
        }
        Term::Binary(Operator::ShiftRight, _, by) => !matches!(**by, Term::Int(_)),
        Term::Call(Builtin::Bit | Builtin::Popcount | Builtin::V2, ..) => true,
        _ => false,
    })
}

/// About the most bytes that a term and the condition for its being defined take when they are written.
pub(super) fn written_size(term: &Term) -> f64 {
    const BYTES_PER_PART: f64 = 40.0;
    /// The parts, and the depth.
    fn measure(term: &Term) -> (f64, f64) {
        let own = match term {
            Term::Ranked(_, items) => items.len().pow(2),
            Term::Pick(_, items) => items.len(),
            _ => 1,
        };
        let children = term.children().into_iter().map(|child| measure(child));
        children.fold((own as f64, 1.0), |(parts, depth), (more, below)| {
            (parts + more, depth.max(below + 1.0))
        })
    }
    // The condition may quote a part once for each level above it.
    let (parts, depth) = measure(term);
    BYTES_PER_PART * parts * depth
}

pub(super) fn all(items: impl IntoIterator<Item = String>) -> String {
    format!(
        "(and true {})",
        items.into_iter().filter(|item| item != "true").join(" ")
    )
    .replace("(and true )", "true")
}

pub(super) fn any(items: impl IntoIterator<Item = String>) -> String {
    format!("(or false {})", items.into_iter().join(" "))
}

impl Theory {
    pub(super) fn sort(self) -> String {
        self.width
            .map_or("Int".to_owned(), |width| format!("(_ BitVec {width})"))
    }

    pub(super) fn number(self, number: i128) -> String {
        let size = number.unsigned_abs();
        let plain = self
            .width
            .map_or(size.to_string(), |width| format!("(_ bv{size} {width})"));
        if number < 0 {
            format!("(minus {} {plain})", self.number(0))
        } else {
            plain
        }
    }

    /// The operations, under names that mean the same in either theory.
    pub(super) fn prelude(self) -> String {
        let (sort, zero, one) = (self.sort(), self.number(0), self.number(1));
        let define = |name: &str, result: &str, body: &str| {
            format!("(define-fun {name} ((a {sort}) (b {sort})) {result} {body})\n")
        };
        let Some(width) = self.width else {
            let arithmetic = [
                ("plus", "(+ a b)"),
                ("minus", "(- a b)"),
                ("times", "(* a b)"),
                ("quotient", "(ite (> b 0) (div a b) (div (- a) (- b)))"),
            ];
            let rest = [
                ("remainder", "(ite (> b 0) (mod a b) (- (mod (- a) (- b))))"),
                ("least", "(ite (< a b) a b)"),
                ("most", "(ite (< a b) b a)"),
            ];
            return define("below", "Bool", "(< a b)")
                + &arithmetic
                    .iter()
                    .chain(&rest)
                    .map(|(name, body)| define(name, &sort, body))
                    .join("");
        };
        let bit = |place: u32| format!("(= ((_ extract {place} {place}) a) #b1)");
        let popcount = (0..width)
            .map(|place| format!("(ite {} {one} {zero})", bit(place)))
            .join(" ");
        let v2 = (0..width).rev().fold(zero.clone(), |higher, place| {
            format!(
                "(ite {} {} {higher})",
                bit(place),
                self.number(place.into())
            )
        });
        let operations = [
            ("plus", "(bvadd a b)"),
            ("minus", "(bvsub a b)"),
            ("times", "(bvmul a b)"),
            ("remainder", "(bvsmod a b)"),
            ("quotient", "(bvsdiv (bvsub a (bvsmod a b)) b)"),
            ("least", "(ite (bvslt a b) a b)"),
            ("most", "(ite (bvslt a b) b a)"),
            ("popcount", &format!("(bvadd {popcount})")),
            ("v2", &v2),
        ];
        define("below", "Bool", "(bvslt a b)")
            + &operations
                .iter()
                .map(|(name, body)| define(name, &sort, body))
                .join("")
    }

    /// `body`, with `names` rebound in ascending order.
    pub(super) fn sorted(names: &[String], body: &str) -> String {
        let exchanges = (1..names.len())
            .flat_map(|end| (0..end).rev())
            .collect_vec();
        let bindings = exchanges
            .iter()
            .map(|&place| {
                format!(
                    "(let (({0} (least {0} {1})) ({1} (most {0} {1}))) ",
                    names[place],
                    names[place + 1]
                )
            })
            .join("");
        format!("{bindings}{body}{}", ")".repeat(exchanges.len()))
    }

    /// The item of `table` at `index`, which lies from `first` to below `first` plus its length.
    pub(super) fn lookup(self, index: &str, first: usize, table: &[u64]) -> String {
        if table.iter().all_equal() {
            return self.number(table[0].into());
        }
        let (lower, upper) = table.split_at(table.len() / 2);
        let middle = first + lower.len();
        let (lower, upper) = (
            self.lookup(index, first, lower),
            self.lookup(index, middle, upper),
        );
        format!(
            "(ite (below {index} {}) {lower} {upper})",
            self.number(middle as i128)
        )
    }

    pub(super) fn truth(self, term: &Term, names: &[String]) -> Attempt<String> {
        let truths = |items: &[Shared]| {
            items
                .iter()
                .map(|item| self.truth(item, names))
                .collect::<Attempt<Vec<_>>>()
        };
        Ok(match term {
            Term::Int(number) => (*number != 0).to_string(),
            Term::All(items) => all(truths(items)?),
            Term::Any(items) => any(truths(items)?),
            Term::Compare(comparison, left, right) => {
                let (left, right) = (self.value(left, names)?, self.value(right, names)?);
                match comparison {
                    Comparison::Equal | Comparison::In => format!("(= {left} {right})"),
                    Comparison::NotEqual | Comparison::NotIn => format!("(not (= {left} {right}))"),
                    Comparison::Less => format!("(below {left} {right})"),
                    Comparison::Greater => format!("(below {right} {left})"),
                    Comparison::LessOrEqual => format!("(not (below {right} {left}))"),
                    Comparison::GreaterOrEqual => format!("(not (below {left} {right}))"),
                }
            }
            _ => format!("(not (= {} {}))", self.value(term, names)?, self.number(0)),
        })
    }

    pub(super) fn value(self, term: &Term, names: &[String]) -> Attempt<String> {
        let (value, zero, one) = (
            |term: &Term| self.value(term, names),
            self.number(0),
            self.number(1),
        );
        let product = |factors: &mut dyn Iterator<Item = String>| {
            factors.fold(one.clone(), |so_far, factor| {
                format!("(times {so_far} {factor})")
            })
        };
        Ok(match term {
            Term::Int(number) => self.number((*number).into()),
            Term::Variable(place) => names[*place].clone(),
            Term::Compare(..) | Term::All(_) | Term::Any(_) => {
                format!("(ite {} {one} {zero})", self.truth(term, names)?)
            }
            Term::If(condition, chosen, otherwise) => {
                format!(
                    "(ite {} {} {})",
                    self.truth(condition, names)?,
                    value(chosen)?,
                    value(otherwise)?
                )
            }
            Term::Binary(operator, left, right) => {
                let (a, b) = (value(left)?, value(right)?);
                match (operator, &**right, self.width) {
                    (Operator::Add, ..) => format!("(plus {a} {b})"),
                    (Operator::Subtract, ..) => format!("(minus {a} {b})"),
                    (Operator::Multiply, ..) | (Operator::And, _, None) => {
                        format!("(times {a} {b})")
                    }
                    (Operator::Divide, ..) => format!("(quotient {a} {b})"),
                    (Operator::Remainder, ..) => format!("(remainder {a} {b})"),
                    (Operator::Power, &Term::Int(power @ 0..=8), _) => {
                        format!(
                            "(let ((a {a})) {})",
                            product(&mut (0..power).map(|_| "a".to_owned()))
                        )
                    }
                    (Operator::ShiftRight, _, Some(_)) => format!("(bvashr {a} {b})"),
                    (Operator::ShiftRight, &Term::Int(by @ 0..=100), _) => {
                        format!("(quotient {a} {})", self.number(1 << by))
                    }
                    (Operator::ShiftLeft, &Term::Int(by @ 0..=100), _) => {
                        format!("(times {a} {})", self.number(1 << by))
                    }
                    (Operator::And | Operator::Or | Operator::Xor, _, Some(_)) => {
                        format!("(bv{} {a} {b})", format!("{operator:?}").to_lowercase())
                    }
                    // Over the integers, only truth values get here.
                    (Operator::Or, ..) => format!("(most {a} {b})"),
                    (Operator::Xor, ..) => format!("(ite (= {a} {b}) {zero} {one})"),
                    _ => {
                        return unknown(
                            "a power or a shift by an unknown or large amount is not supported",
                        );
                    }
                }
            }
            Term::Ranked(rank, items) => {
                let places = (0..items.len())
                    .map(|place| format!("r{place}"))
                    .collect_vec();
                let bindings: Vec<String> = places
                    .iter()
                    .zip(items)
                    .map(|(name, item)| {
                        Ok::<_, super::Setback>(format!("({name} {})", value(item)?))
                    })
                    .try_collect()?;
                format!(
                    "(let ({}) {})",
                    bindings.join(" "),
                    Self::sorted(&places, &places[*rank])
                )
            }
            Term::Pick(index, items) => {
                let cases = (0..)
                    .zip(items.iter())
                    .map(|(place, &item)| {
                        format!(
                            "(ite (= a {}) {} ",
                            self.number(place),
                            self.number(item.into())
                        )
                    })
                    .join("");
                format!(
                    "(let ((a {})) {cases}{zero}{})",
                    value(index)?,
                    ")".repeat(items.len())
                )
            }
            Term::Call(builtin, first, second) => match (builtin, value(first)?, &**second) {
                (Builtin::Int, a, _) => a,
                (Builtin::Abs, a, _) => format!("(let ((a {a})) (most a (minus {zero} a)))"),
                (Builtin::Bit, a, _) => format!("(bvand (bvashr {a} {}) {one})", value(second)?),
                (Builtin::Popcount | Builtin::V2, a, _) => {
                    format!("({} {a} {zero})", builtin.name())
                }
                (Builtin::Binomial, a, &Term::Int(k @ 0..=4)) => {
                    let falling = product(
                        &mut (0..k).map(|less| format!("(minus a {})", self.number(less.into()))),
                    );
                    format!(
                        "(let ((a {a})) (quotient {falling} {}))",
                        self.number((1..=k.into()).product())
                    )
                }
                _ => return unknown(format!("the function {} is not supported", builtin.name())),
            },
        })
    }

    /// The condition under which evaluating `term` gives no error.
    pub(super) fn defined(self, term: &Term, names: &[String]) -> Attempt<String> {
        let (defined, zero) = (|term: &Term| self.defined(term, names), self.number(0));
        let natural = |term: &Term| {
            Ok::<_, super::Setback>(format!("(not (below {} {zero}))", self.value(term, names)?))
        };
        let own = match term {
            Term::If(condition, chosen, otherwise) => {
                let (chosen, otherwise) = (defined(chosen)?, defined(otherwise)?);
                let branches = if chosen == otherwise {
                    chosen
                } else {
                    format!(
                        "(ite {} {chosen} {otherwise})",
                        self.truth(condition, names)?
                    )
                };
                return Ok(all([defined(condition)?, branches]));
            }
            Term::All(items) | Term::Any(items) => {
                return items
                    .iter()
                    .rev()
                    .try_fold("true".to_owned(), |later, item| {
                        let goes_on = format!(
                            "({} {})",
                            if matches!(term, Term::All(_)) {
                                "and true"
                            } else {
                                "not"
                            },
                            self.truth(item, names)?
                        );
                        Ok(all([
                            defined(item)?,
                            if later == "true" {
                                later
                            } else {
                                format!("(=> {goes_on} {later})")
                            },
                        ]))
                    });
            }
            Term::Binary(Operator::Divide | Operator::Remainder, _, number)
            | Term::Call(Builtin::V2, number, _) => self.truth(number, names)?,
            Term::Binary(Operator::ShiftRight, _, number)
            | Term::Call(Builtin::Bit, _, number)
            | Term::Call(Builtin::Popcount | Builtin::Binomial, number, _) => natural(number)?,
            Term::Pick(index, items) => all([
                natural(index)?,
                format!(
                    "(below {} {})",
                    self.value(index, names)?,
                    self.number(items.len() as i128)
                ),
            ]),
            _ => "true".to_owned(),
        };
        Ok(all(term
            .children()
            .iter()
            .map(|child| defined(child))
            .chain([Ok(own)])
            .collect::<Attempt<Vec<_>>>()?))
    }
}
