//! Flip: turn adjacent `+` into `-`. Each run of `+` is a heap of an octal game.

use std::sync::Arc;

use grundy_core::counting::strings_by_value;
use grundy_core::flip::{self, StringValues};
use grundy_core::heap::{Code, HeapMove, HeapRule};
use grundy_core::search::Search;
use grundy_core::{Context, Goal, Method, Outcome, Play, Result, words};
use grundy_lang::{Alphabet, Column};
use itertools::Itertools;
use num_bigint::BigUint;

use super::shared_heaps::SharedHeaps;
use crate::kinds::{StringShape, Strings};
use crate::position::{Move, Position};
use crate::quotient::{Limits, MisereSums, suggesting_outcomes};
use crate::ruleset::{FastPaths, Origin, Profile, Ruleset, Searchable, Setup, VisitMove};
use crate::solver::{Counter, Solver, Tabulator, Tally, Valuer, first_winning};
use crate::space::Space;

/// The characters that a move turns in Flip Game II.
const USUAL_WIDTH: usize = 2;
/// A listed string is a 64-bit number, so no run in it is longer.
const LONGEST_LISTED_RUN: u64 = 64;

pub(crate) struct Flip {
    /// The characters that a move turns.
    width: usize,
    /// The game that each run is.
    runs: HeapRule,
}

impl Flip {
    /// `width` is what follows the colon in `flip:3`.
    pub fn parse(width: Option<&str>) -> Result<Self> {
        let width = match width {
            Some(text) => words::parse_size(text).map_err(|error| error.at("flip:K"))?,
            None => USUAL_WIDTH as u64,
        };
        Ok(Self {
            runs: HeapRule::Code(Code::flip(width)?),
            width: width as usize,
        })
    }

    fn rule(&self) -> flip::Flip {
        flip::Flip { width: self.width }
    }

    /// The move `step`, in the first run that is its heap.
    fn move_in_run(&self, text: &str, step: &HeapMove) -> Option<Move> {
        let left_before = match step.left[..] {
            [before, _] => before as usize,
            _ => 0,
        };
        let run = flip::runs(text.as_bytes()).find(|run| run.len() as u64 == step.heap)?;
        Some(self.move_at(text, run.start + left_before))
    }

    fn move_at(&self, text: &str, start: usize) -> Move {
        let end = start + self.width;
        let mut after = text.to_owned();
        after.replace_range(start..end, &"-".repeat(self.width));
        let description = match self.width {
            1 => format!("flip character {end}"),
            2 => format!("flip characters {} and {end}", start + 1),
            _ => format!("flip characters {} to {end}", start + 1),
        };
        Move {
            to: Position::Text(after),
            description,
        }
    }
}

impl Ruleset for Flip {
    fn profile(&self) -> Profile {
        let catalogue_name = (self.width == USUAL_WIDTH).then_some("flip");
        let name = catalogue_name.map_or_else(|| format!("flip:{}", self.width), str::to_owned);
        let shape = StringShape(Alphabet::new("+-"));
        Profile {
            methods: &[Method::Portable],
            heap_rule: Some(self.runs.clone()),
            splits: self.runs.splits(),
            ..Profile::new(name, shape, Origin::BuiltIn { catalogue_name })
        }
    }

    fn moves(&self, position: &Position, _context: &Context, visit: VisitMove) -> Result<()> {
        let text = position.string();
        for start in self.rule().starts(text.as_bytes()) {
            let found = self.move_at(text, start);
            let key = found.to.clone();
            visit(found, key)?;
        }
        Ok(())
    }

    fn searchable(&self) -> Arc<dyn Searchable> {
        Arc::new(self.rule())
    }

    fn fast_paths(self: Arc<Self>, setup: Setup) -> FastPaths {
        if setup.is_plain() {
            return FastPaths::default();
        }
        if setup.play == Play::Misere {
            let search = Search::new(Arc::new(self.runs.clone()), Play::Misere, &setup.context);
            let runs = Arc::new(MisereRuns {
                sums: MisereSums::new(&self.runs, &setup.context),
                game: self,
                search,
                setup,
            });
            return FastPaths {
                solver: Some(runs.clone()),
                counter: Some(runs),
                ..FastPaths::default()
            };
        }
        let runs = Arc::new(Runs {
            heaps: SharedHeaps::new(&self.runs, &setup.context),
            game: self,
            context: setup.context,
        });
        FastPaths {
            solver: Some(runs.clone()),
            tabulator: Some(runs.clone()),
            counter: Some(runs),
            ..FastPaths::default()
        }
    }
}

impl Searchable for flip::Flip {
    fn states(&self, position: &Position) -> Result<Vec<Vec<u64>>> {
        Ok(vec![position.string().bytes().map(u64::from).collect()])
    }

    fn fewest_states(&self, space: &dyn Space) -> f64 {
        space.approximate_count()
    }
}

/// In normal play, a string's value is the xor of its runs' values.
struct Runs {
    game: Arc<Flip>,
    heaps: SharedHeaps,
    context: Context,
}

impl Solver for Runs {
    fn value(&self, position: &Position) -> Result<u64> {
        self.heaps
            .value(&flip::unpaired_runs(position.string().as_bytes()))
    }

    fn winning_move(&self, position: &Position) -> Result<Option<Move>> {
        let text = position.string();
        let lengths = flip::unpaired_runs(text.as_bytes());
        let winning = self.heaps.winning_move(&lengths)?;
        Ok(winning.and_then(|(_, step)| self.game.move_in_run(text, &step)))
    }
}

impl Tabulator for Runs {
    fn tabulate(&self, _space: &dyn Space, _goal: Goal) -> Result<Option<Valuer>> {
        let run_values = self.heaps.with(&[LONGEST_LISTED_RUN], |heaps| {
            (0..=LONGEST_LISTED_RUN)
                .map(|run| heaps.value(run))
                .collect()
        })?;
        let strings = StringValues::new(run_values);
        Ok(Some(Box::new(move |block, _pace| match &block[0] {
            Column::Strings { length, codes, .. } => Ok(strings.values(*length, codes)),
            _ => unreachable!("a space of strings has a column of strings"),
        })))
    }
}

impl Counter for Runs {
    fn count(&self, space: &dyn Space, _goal: Goal) -> Result<Option<Vec<Tally>>> {
        let Some(Strings { lengths, .. }) = space.of_kind() else {
            return Ok(None);
        };
        let lengths = *lengths.start() as usize..=*lengths.end() as usize;
        let by_length = self.heaps.with(&[*lengths.end() as u64], |heaps| {
            strings_by_value(heaps, lengths.clone(), &self.context)
        })??;
        let mut tallies = Vec::new();
        for (length, counts) in lengths.zip(by_length) {
            let length = Some(length as u64);
            tallies.extend((0..).zip(counts).map(|(value, count)| Tally {
                length,
                value,
                count,
            }));
        }
        Ok(Some(tallies))
    }
}

/// In misère play the runs' values do not xor, but their order still does not matter.
struct MisereRuns {
    game: Arc<Flip>,
    search: Search,
    sums: MisereSums,
    setup: Setup,
}

impl MisereRuns {
    fn searched(&self, position: &Position) -> Result<u64> {
        let Setup {
            rehearsal, context, ..
        } = &self.setup;
        let heaps = self
            .heaps(position)
            .into_iter()
            .map(|heap| vec![heap])
            .collect_vec();
        rehearsal.watch(position, context, |lookout| {
            self.search.value(&heaps, lookout)
        })
    }

    /// The lengths of the runs that have a move.
    fn heaps(&self, position: &Position) -> Vec<u64> {
        let lengths = flip::runs(position.string().as_bytes()).map(|run| run.len());
        let playable = lengths.filter(|&length| length >= self.game.width);
        playable.map(|length| length as u64).collect()
    }
}

impl Counter for MisereRuns {
    fn count(&self, space: &dyn Space, goal: Goal) -> Result<Option<Vec<Tally>>> {
        let Some(Strings { lengths, .. }) = space.of_kind().filter(|_| goal == Goal::Outcomes)
        else {
            return Ok(None);
        };
        let lengths = *lengths.start() as usize..=*lengths.end() as usize;
        let Some(found) = self
            .sums
            .covering(*lengths.end() as u64, Limits::default())?
        else {
            return Ok(None);
        };
        let by_length = found.losing_strings(lengths.clone(), &self.setup.context)?;
        let mut tallies = Vec::new();
        for (length, losing) in lengths.zip(by_length) {
            let winning = (BigUint::from(1u8) << length) - &losing;
            let length = Some(length as u64);
            tallies.extend((0..).zip([losing, winning]).map(|(value, count)| Tally {
                length,
                value,
                count,
            }));
        }
        Ok(Some(tallies))
    }
}

impl Solver for MisereRuns {
    fn value(&self, position: &Position) -> Result<u64> {
        self.searched(position).map_err(suggesting_outcomes)
    }

    fn outcome(&self, position: &Position) -> Result<Outcome> {
        let heaps = self.heaps(position);
        match self.sums.deciding(&heaps)? {
            Some(found) => Ok(found.outcome(&heaps)),
            None => self.searched(position).map(Outcome::of),
        }
    }

    fn winning_move(&self, position: &Position) -> Result<Option<Move>> {
        let text = position.string();
        let heaps = self.heaps(position);
        if let Some(found) = self.sums.deciding(&heaps)? {
            let winning = self.sums.winning_move(&found, &heaps)?;
            return Ok(winning.and_then(|(_, step)| self.game.move_in_run(text, &step)));
        }
        let rule = self.game.rule();
        let moves = rule
            .starts(text.as_bytes())
            .map(|start| self.game.move_at(text, start));
        first_winning(self, moves)
    }
}
