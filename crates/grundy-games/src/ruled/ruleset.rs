//! A rule file on piles or strings as a ruleset.

use std::sync::Arc;

use grundy_core::{Context, Result};
use grundy_lang::rules::{Board, RuleFile};
use itertools::Itertools;

use super::compiled::{Compiled, spell_cells};
use super::positions::Positions;
use super::spaces::Spaces;
use super::stepper::{Reading, Stepper};
use crate::kinds::{PileCount, PileShape, StringShape};
use crate::position::{Move, Position};
use crate::ruleset::{FastPaths, Origin, Profile, Ruleset, Searchable, Setup, VisitMove};
use crate::shape::Shape;

pub(crate) struct Ruled {
    /// With the value of each parameter.
    name: String,
    compiled: Arc<Compiled>,
}

impl Ruled {
    pub fn new(name: String, rules: RuleFile) -> Self {
        let compiled = Arc::new(Compiled::new(rules));
        Self { name, compiled }
    }

    fn profile_with(&self, shape: impl Shape) -> Profile {
        let rules = &self.compiled.rules;
        Profile {
            splits: rules.splits(),
            ..Profile::new(&self.name, shape, Origin::File(rules.clone()))
        }
    }
}

impl Ruleset for Ruled {
    fn profile(&self) -> Profile {
        let rules = &self.compiled.rules;
        match &rules.board {
            Board::Strings { alphabet, .. } => self.profile_with(StringShape(alphabet.clone())),
            // Sums of such heaps are positions too.
            Board::Piles { .. }
                if rules.width() == Some(1) && !rules.has_domain() && rules.blocking.is_none() =>
            {
                self.profile_with(PileShape {
                    own_names: rules.pile_names.clone(),
                    ..PileShape::HEAPS
                })
            }
            Board::Piles {
                count,
                order,
                state,
            } => self.profile_with(PileShape {
                count: match *count {
                    Some(count) if rules.splits() => PileCount::Sums(count),
                    Some(count) => PileCount::Fixed(count),
                    None => PileCount::Any,
                },
                order: *order,
                state: state.clone(),
                own_names: rules.pile_names.clone(),
            }),
            _ => unreachable!("other boards have rulesets of their own"),
        }
    }

    fn moves(&self, position: &Position, context: &Context, visit: VisitMove) -> Result<()> {
        let states = self.compiled.states(position);
        for (place, state) in states.iter().enumerate() {
            let within = match states.len() {
                1 => String::new(),
                _ => format!("in {}, ", state.iter().join(" ")),
            };
            self.compiled
                .rules
                .for_each_move(state, context, &mut |parts, describe| {
                    let after = [&states[..place], &*parts, &states[place + 1..]].concat();
                    let to = match position {
                        Position::Text(_) => Position::Text(spell_cells(&after[0])),
                        _ => Position::Piles(after.concat()),
                    };
                    let key = Position::Piles(self.compiled.normalised(&after).concat());
                    let description = format!("{within}{}", describe());
                    visit(Move { to, description }, key)
                })?;
        }
        Ok(())
    }

    fn searchable(&self) -> Arc<dyn Searchable> {
        Arc::new(Stepper::new(&self.compiled, Reading::Interpreted))
    }

    fn fast_paths(self: Arc<Self>, setup: Setup) -> FastPaths {
        if setup.is_plain() {
            return FastPaths::default();
        }
        let positions = Arc::new(Positions::new(self.compiled.clone(), self, setup));
        let spaces = Arc::new(Spaces {
            positions: positions.clone(),
        });
        FastPaths {
            solver: Some(positions),
            tabulator: Some(spaces.clone()),
            counter: Some(spaces.clone()),
            lister: Some(spaces.clone()),
            explainer: Some(spaces),
        }
    }
}
