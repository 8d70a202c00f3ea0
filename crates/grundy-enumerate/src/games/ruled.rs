//! A game that a rule file states, as moves.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, PoisonError, RwLock};

use grundy_core::lattice::{Coverage, Lattice, Moves};
use grundy_core::search::{Options, Rules};
use grundy_core::symmetry::Symmetry;
use grundy_core::{Context, Method, Result, reject, words};
use grundy_lang::rules::{Board, Order, Program, RuleFile};
use itertools::Itertools;
use num_traits::ToPrimitive;

use super::boxed::Boxed;
use super::{Family, Move, Shape, Solver, Tabulator};
use crate::{Position, Space};

/// Rules, with their compiled form for each number of cells.
pub(super) struct Compiled {
    pub rules: RuleFile,
    programs: RwLock<HashMap<usize, Option<Arc<Program>>>>,
}

impl Compiled {
    /// None if the rules cannot be compiled for this many cells.
    pub(super) fn program(&self, cells: usize, context: &Context) -> Result<Option<Arc<Program>>> {
        if let Some(known) = self
            .programs
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .get(&cells)
        {
            return Ok(known.clone());
        }
        let mut programs = self
            .programs
            .write()
            .unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = programs.get(&cells) {
            return Ok(known.clone());
        }
        let program = self
            .rules
            .compile(cells, context)
            .ok()
            .filter(|_| cells > 0)
            .map(Arc::new);
        // That the run was stopped says nothing about the rules, so it is not remembered.
        context.poll()?;
        programs.insert(cells, program.clone());
        Ok(program)
    }

    /// The options up to the declared symmetry.
    fn option_set(&self, state: &[u64], context: &Context) -> Result<BTreeSet<Vec<Vec<u64>>>> {
        let mut options = BTreeSet::new();
        self.rules.for_each_move(state, context, &mut |parts, _| {
            options.insert(self.normalised(parts));
            let bytes_each = 128 + 8 * state.len();
            context.need_memory(
                (2 * bytes_each * options.len()) as f64,
                "comparing a position's moves",
            )
        })?;
        Ok(options)
    }

    fn normalised(&self, parts: &[Vec<u64>]) -> Vec<Vec<u64>> {
        let mut parts = parts.to_vec();
        parts
            .iter_mut()
            .for_each(|part| self.rules.symmetry(part.len()).normalise(part));
        parts.into_iter().sorted().collect()
    }

    fn check_symmetry(&self, state: &[u64], context: &Context) -> Result<()> {
        let symmetry = self.rules.symmetry(state.len());
        for image in symmetry
            .generators(state)
            .into_iter()
            .filter(|image| image != state)
        {
            let (own, theirs) = (
                self.option_set(state, context)?,
                self.option_set(&image, context)?,
            );
            if let Some(option) = own.symmetric_difference(&theirs).next() {
                let (has, lacks) = if own.contains(option) {
                    (state, &image[..])
                } else {
                    (&image[..], state)
                };
                let show = |cells: &[u64]| format!("({})", cells.iter().join(", "));
                let word = if matches!(symmetry, Symmetry::Cyclic(_)) {
                    "cyclic"
                } else {
                    "unordered"
                };
                reject!(
                    "the piles are declared {word}, but {} has a move to {} in some order, and {} has none; add the missing move, or drop `{word}`",
                    show(has),
                    option.iter().map(|part| show(part)).join(" + "),
                    show(lacks)
                );
            }
        }
        Ok(())
    }
}

/// The rules as the general solver takes them. A symmetry is used only if it is proved, and else checked at each position.
pub(super) struct Stepper {
    pub compiled: Arc<Compiled>,
    /// Only interpret, and use no symmetry.
    pub plain: bool,
}

impl Rules for Stepper {
    fn options(&self, state: &[u64], out: &mut Options) -> Result<()> {
        let context = out.context();
        let program = self.compiled.program(state.len(), context)?;
        let proved = program.as_ref().and_then(|program| program.proved_symmetry);
        if proved.is_none() {
            self.compiled.check_symmetry(state, context)?;
        }
        if let Some(program) = program.filter(|_| !self.plain) {
            let (mut pushed, mut cells) = (Ok(()), Vec::new());
            let signed = state.iter().map(|&cell| cell as i64).collect_vec();
            let coverage =
                program.lattices(&signed, &mut Lattice::default(), context, &mut |lattice| {
                    pushed = lattice.for_each(&mut |option| {
                        cells.clear();
                        cells.extend(option.iter().map(|&cell| cell as u64));
                        cells
                            .chunks_mut(state.len())
                            .for_each(|part| proved.unwrap_or(Symmetry::Ordered).normalise(part));
                        out.push_sum(cells.chunks(state.len()))
                    });
                    pushed.is_ok().then_some(())
                })?;
            // What the compiled moves cannot do is left to the interpreter. Options listed twice do no harm.
            if coverage == Coverage::Whole || pushed.is_err() {
                return pushed;
            }
        }
        self.compiled
            .rules
            .for_each_move(state, context, &mut |parts, _| {
                out.push_sum(parts.iter().map(Vec::as_slice))
            })
    }

    fn show(&self, state: &[u64]) -> String {
        words::shortened(&match self.compiled.rules.board {
            Board::Strings { .. } => format!("[{}]", spelled(state)),
            Board::Piles { .. } => format!("({})", state.iter().join(", ")),
        })
    }
}

fn spelled(cells: &[u64]) -> String {
    cells.iter().map(|&cell| char::from(cell as u8)).collect()
}

#[derive(Clone)]
pub(super) struct Ruled {
    name: String,
    pub compiled: Arc<Compiled>,
}

impl Ruled {
    /// `parameters` is what follows the colon in the game's name.
    pub(super) fn new(
        name: &str,
        text: &str,
        parameters: Option<&str>,
        context: &Context,
    ) -> Result<Self> {
        let parameter = |word: &str| {
            let (name, value) = word.split_once('=').map_or((None, word), |(name, value)| {
                (Some(name.trim().to_owned()), value)
            });
            let (sign, digits) = value
                .trim()
                .strip_prefix('-')
                .map_or((1, value), |digits| (-1, digits));
            Ok((
                name,
                sign * words::parse_size(digits).map_err(|error| error.at("bad parameter"))? as i64,
            ))
        };
        let given: Vec<_> = parameters
            .into_iter()
            .flat_map(|text| text.split(','))
            .map(parameter)
            .collect::<Result<_>>()?;
        let rules = RuleFile::parse(text, name, &given, context)?;
        let name = if rules.parameters.is_empty() {
            name.to_owned()
        } else {
            format!(
                "{name}:{}",
                rules.parameters.iter().map(|(_, value)| value).join(",")
            )
        };
        Ok(Self {
            name,
            compiled: Arc::new(Compiled {
                rules,
                programs: RwLock::default(),
            }),
        })
    }

    /// The cells of one position, where that is fixed. More are a sum of positions.
    fn width(&self) -> Option<usize> {
        if let Board::Piles { count, state, .. } = &self.compiled.rules.board {
            count.map(|count| count + state.len())
        } else {
            None
        }
    }
}

impl Family for Ruled {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn shape(&self) -> Shape {
        match &self.compiled.rules.board {
            _ if self.width() == Some(1) => Shape::Heaps,
            Board::Piles {
                count,
                order,
                state,
            } => Shape::Piles {
                count: *count,
                unordered: *order == Order::Unordered,
                state: state
                    .iter()
                    .map(|own| {
                        (
                            own.name.clone(),
                            own.bounds.clone().map(|bounds| bounds.into_inner()),
                        )
                    })
                    .collect(),
                splits: self.splits(),
            },
            Board::Strings { alphabet, .. } => Shape::Strings(alphabet.clone()),
        }
    }

    fn moves(
        &self,
        position: &Position,
        context: &Context,
        visit: &mut dyn FnMut(Position, Move) -> Result<()>,
    ) -> Result<()> {
        let states = self.states(position);
        (0..states.len()).try_for_each(|place| {
            self.compiled
                .rules
                .for_each_move(&states[place], context, &mut |parts, words| {
                    let after = [&states[..place], parts, &states[place + 1..]].concat();
                    let (to, key) = match position {
                        Position::Text(_) => (Position::Text(spelled(&after[0])), after.concat()),
                        Position::Piles(_) => (
                            Position::Piles(after.concat()),
                            self.compiled.normalised(&after).concat(),
                        ),
                    };
                    let within = if states.len() > 1 {
                        format!("in {}, ", states[place].iter().join(" "))
                    } else {
                        String::new()
                    };
                    visit(
                        Position::Piles(key),
                        Move {
                            to,
                            words: within + &words(),
                        },
                    )
                })
        })
    }

    fn rules(&self) -> Arc<dyn Rules> {
        Arc::new(Stepper {
            compiled: self.compiled.clone(),
            plain: true,
        })
    }

    fn states(&self, position: &Position) -> Vec<Vec<u64>> {
        match (position, self.width()) {
            (Position::Text(text), _) => vec![text.bytes().map(u64::from).collect()],
            (Position::Piles(cells), Some(width)) => {
                cells.chunks(width).map(<[u64]>::to_vec).collect()
            }
            (Position::Piles(cells), None) => vec![cells.clone()],
        }
    }

    fn searched_states(&self, space: &Space) -> f64 {
        let rows = space.count().to_f64().unwrap_or(f64::MAX);
        match &self.compiled.rules.board {
            // A row is then a sum of heaps, of which there are few.
            _ if self.width() == Some(1) && space.ceiling().len() > 1 => 0.0,
            Board::Piles {
                order: Order::Cyclic,
                ..
            } => rows / space.ceiling().len() as f64,
            _ => rows,
        }
    }

    fn solver(&self, misere: bool, context: &Context) -> Option<Arc<dyn Solver>> {
        (context.method != Method::Plain).then(|| Arc::new(Boxed::new(self, misere, context)) as _)
    }

    fn tabulator(
        &self,
        space: &Space,
        _outcomes: bool,
        misere: bool,
        context: &Context,
    ) -> Result<Option<Tabulator>> {
        if context.method == Method::Plain {
            Ok(None)
        } else {
            Boxed::new(self, misere, context).tabulator(space)
        }
    }

    fn splits(&self) -> bool {
        self.compiled.rules.splits()
    }

    fn rule_hash(&self) -> Option<String> {
        Some(format!(
            "crc32:{:08x}",
            crc32fast::hash(self.compiled.rules.text().as_bytes())
        ))
    }

    fn rule_set(&self, _context: &Context) -> Option<RuleFile> {
        Some(self.compiled.rules.clone())
    }
}
