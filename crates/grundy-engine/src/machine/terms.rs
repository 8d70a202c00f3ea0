//! Whole terms, as values and as conditions.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use grundy_lang::syntax::Comparison;
use grundy_lang::term::Term;

use super::arithmetic::Number;
use super::code::{Code, HEAD};
use crate::algebra::Extent;
use crate::table::Width;

impl Code<'_> {
    /// The numbers that a run is given.
    pub fn arguments(&mut self) -> Vec<Number> {
        let extents = self.arguments.clone().into_iter().enumerate();
        let read = |(place, extent)| {
            let address = self.head(HEAD + place);
            Number::new(self.load(Width::Eight, address), extent)
        };
        extents.map(read).collect()
    }

    /// The value of `term`. The code fails where that has none.
    pub fn value(&mut self, term: &Term, variables: &[Number]) -> Number {
        match term {
            Term::Int(number) => self.number(*number),
            Term::Variable(place) => variables[*place],
            Term::Binary(operator, left, right) => {
                let left = self.value(left, variables);
                let right = self.value(right, variables);
                self.binary(*operator, left, right)
            }
            Term::Call(builtin, first, second) => {
                let own = self.value(first, variables);
                let other = if first == second {
                    own
                } else {
                    self.value(second, variables)
                };
                self.function(*builtin, own, other)
            }
            Term::Compare(comparison, left, right) => {
                let test = self.compare(*comparison, left, right, variables);
                Number::new(self.widened(test), Extent::TRUTH)
            }
            Term::All(_) | Term::Any(_) => {
                self.either(term, &Term::Int(1), &Term::Int(0), variables)
            }
            Term::If(condition, chosen, otherwise) => {
                self.either(condition, chosen, otherwise, variables)
            }
            Term::Ranked(rank, items) => {
                let mut sorted = Vec::new();
                for item in items {
                    let number = self.value(item, variables);
                    self.insert_sorted(&mut sorted, number);
                }
                sorted[*rank]
            }
            Term::Pick(index, items) => {
                let index = self.value(index, variables);
                if items.is_empty() {
                    let always = self.word(1);
                    self.fail_if(always);
                    return index;
                }
                let index = self.within(index, 0, items.len() as i64 - 1);
                self.keep(items.clone());
                Number::new(self.look_up(items, index.word), Extent::of_items(items))
            }
        }
    }

    fn compare(
        &mut self,
        comparison: Comparison,
        left: &Term,
        right: &Term,
        variables: &[Number],
    ) -> Value {
        let left = self.value(left, variables);
        let right = self.value(right, variables);
        let condition = match comparison {
            Comparison::Equal | Comparison::In => IntCC::Equal,
            Comparison::NotEqual | Comparison::NotIn => IntCC::NotEqual,
            Comparison::Less => IntCC::SignedLessThan,
            Comparison::LessOrEqual => IntCC::SignedLessThanOrEqual,
            Comparison::Greater => IntCC::SignedGreaterThan,
            Comparison::GreaterOrEqual => IntCC::SignedGreaterThanOrEqual,
        };
        self.ins().icmp(condition, left.word, right.word)
    }

    fn either(
        &mut self,
        condition: &Term,
        chosen: &Term,
        otherwise: &Term,
        variables: &[Number],
    ) -> Number {
        let fails = self.new_block();
        let after = self.new_block();
        let mut where_it_holds = variables.to_vec();
        self.require(condition, &mut where_it_holds, fails);
        let first = self.value(chosen, &where_it_holds);
        let result = self.variable(first.word);
        self.jump(after, fails);
        let second = self.value(otherwise, variables);
        self.set(result, second.word);
        self.enter(after);
        Number::new(self.get(result), first.extent.or(second.extent))
    }

    /// Goes on if `condition` holds, and else goes to `otherwise`. It narrows the extents of
    /// `variables` by what it has learned.
    pub fn require(&mut self, condition: &Term, variables: &mut [Number], otherwise: Block) {
        match condition {
            Term::All(items) => {
                for item in items {
                    self.require(item, variables, otherwise);
                }
            }
            Term::Any(items) => {
                let holds = self.new_block();
                for item in items {
                    let next_item = self.new_block();
                    self.require(item, &mut variables.to_vec(), next_item);
                    self.jump(holds, next_item);
                }
                self.jump(otherwise, holds);
            }
            Term::Compare(comparison, left, right) => {
                let test = self.compare(*comparison, left, right, variables);
                self.leave_unless(test, otherwise);
                if let (Term::Variable(place), Some(bound)) = (&**left, right.as_int()) {
                    variables[*place] = narrowed_by(variables[*place], *comparison, bound);
                }
            }
            _ => {
                let truth = self.value(condition, variables);
                self.leave_unless(truth.word, otherwise);
            }
        }
    }
}

fn narrowed_by(number: Number, comparison: Comparison, bound: i64) -> Number {
    match comparison {
        Comparison::Less => number.narrowed(i64::MIN, bound.saturating_sub(1)),
        Comparison::LessOrEqual => number.narrowed(i64::MIN, bound),
        Comparison::Greater => number.narrowed(bound.saturating_add(1), i64::MAX),
        Comparison::GreaterOrEqual => number.narrowed(bound, i64::MAX),
        _ => number,
    }
}
