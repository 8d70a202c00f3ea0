//! A rule file as a ruleset.

use std::sync::Arc;

use grundy_core::{Context, Result, words};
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

/// Reads `3`, `-1` or `k=3`: a parameter's name if it has one, and its value.
fn parse_parameter(text: &str) -> Result<(Option<String>, i64)> {
    let (name, value) = match text.split_once('=') {
        Some((name, value)) => (Some(name.trim().to_owned()), value),
        None => (None, text),
    };
    let size = |digits: &str| words::parse_size(digits).map_err(|error| error.at("bad parameter"));
    match value.trim().strip_prefix('-') {
        Some(digits) => Ok((name, -(size(digits)? as i64))),
        None => Ok((name, size(value)? as i64)),
    }
}

impl Ruled {
    /// `parameters` is what follows the colon in the game's name.
    pub fn new(
        name: &str,
        text: &str,
        parameters: Option<&str>,
        context: &Context,
    ) -> Result<Self> {
        let given = parameters.into_iter().flat_map(|text| text.split(','));
        let given: Vec<_> = given.map(parse_parameter).try_collect()?;
        let rules = RuleFile::parse(text, name, &given, context)?;
        let mut name = name.to_owned();
        if !rules.parameters.is_empty() {
            let mut values = rules.parameters.iter().map(|(_, value)| value);
            name = format!("{name}:{}", values.join(","));
        }
        let compiled = Arc::new(Compiled::new(rules));
        Ok(Self { name, compiled })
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
