//! A rule file on partitions as a ruleset.

use std::sync::Arc;

use grundy_core::search::{Options, Rules};
use grundy_core::{Context, Goal, Result, words};
use grundy_lang::rules::RuleFile;

use super::ranking::Ranking;
use super::table::{Entry, Table};
use crate::approach::{Approach, Technique};
use crate::kinds::{ByTotal, PartitionShape, rows_in, rows_of};
use crate::position::{Move, Position};
use crate::ruleset::{FastPaths, Origin, Profile, Ruleset, Searchable, Setup, VisitMove};
use crate::solver::{Counter, Explainer, Tabulator, Tally, ThinSet, Valuer};
use crate::space::Space;

/// A partition takes about this many times as long in a search as in a table.
const SEARCH_COST: f64 = 30.0;

pub(crate) struct OnPartitions {
    name: String,
    rules: Arc<RuleFile>,
}

impl OnPartitions {
    pub fn new(name: String, rules: RuleFile) -> Self {
        let rules = Arc::new(rules);
        Self { name, rules }
    }
}

impl Ruleset for OnPartitions {
    fn profile(&self) -> Profile {
        Profile::new(&self.name, PartitionShape, Origin::File(self.rules.clone()))
    }

    fn moves(&self, position: &Position, context: &Context, visit: VisitMove) -> Result<()> {
        self.rules
            .for_each_move(&rows_of(position), context, &mut |parts, describe| {
                let to = Position::Piles(parts[0].clone());
                let key = to.clone();
                visit(
                    Move {
                        to,
                        description: describe(),
                    },
                    key,
                )
            })
    }

    fn searchable(&self) -> Arc<dyn Searchable> {
        Arc::new(Interpreter(self.rules.clone()))
    }

    fn fast_paths(self: Arc<Self>, setup: Setup) -> FastPaths {
        if setup.is_plain() {
            return FastPaths::default();
        }
        let tables = Arc::new(Tables {
            rules: self.rules.clone(),
            setup,
        });
        FastPaths {
            tabulator: Some(tables.clone()),
            counter: Some(tables.clone()),
            explainer: Some(tables),
            ..FastPaths::default()
        }
    }
}

struct Interpreter(Arc<RuleFile>);

impl Rules for Interpreter {
    fn options(&self, rows: &[u64], out: &mut Options) -> Result<()> {
        self.0
            .for_each_move(rows, out.context(), &mut |parts, _| out.push(&parts[0]))
    }
}

impl Searchable for Interpreter {
    fn states(&self, position: &Position) -> Result<Vec<Vec<u64>>> {
        Ok(vec![rows_of(position)])
    }

    fn fewest_states(&self, space: &dyn Space) -> f64 {
        space.approximate_count()
    }
}

struct Tables {
    rules: Arc<RuleFile>,
    setup: Setup,
}

/// A space that a table suits.
struct Job<'a> {
    space: &'a ByTotal,
    /// The number of partitions in the table.
    entries: usize,
}

impl<'a> Job<'a> {
    fn new(space: &'a dyn Space) -> Option<Self> {
        let by_total: &ByTotal = space.of_kind()?;
        let greatest = Some(by_total.totals.high).filter(|&total| total < Ranking::TOO_LARGE)?;
        let entries = Ranking::new(greatest).len();
        let is_worthwhile = entries as f64 <= SEARCH_COST * space.approximate_count();
        is_worthwhile.then_some(Self {
            space: by_total,
            entries,
        })
    }

    fn bytes(&self) -> f64 {
        (self.entries * size_of::<Entry>()) as f64
    }
}

impl Tables {
    fn fill(&self, job: &Job) -> Result<Option<Table>> {
        let Setup { play, context, .. } = &self.setup;
        let greatest = job.space.totals.high;
        context.need_memory(
            job.bytes(),
            format!("a table of all partitions up to {greatest}"),
        )?;
        Table::fill(&self.rules, greatest, *play, context)
    }
}

impl Tabulator for Tables {
    fn tabulate(&self, space: &dyn Space, _goal: Goal) -> Result<Option<Valuer>> {
        let Some(job) = Job::new(space) else {
            return Ok(None);
        };
        Ok(self.fill(&job)?.map(|table| -> Valuer {
            Box::new(move |block, _pace| {
                let value = |row| Ok(table.value(&rows_in(&block[0].get(row))?).into());
                (0..block[0].len()).map(value).collect()
            })
        }))
    }
}

impl Counter for Tables {
    fn count(&self, space: &dyn Space, goal: Goal) -> Result<Option<Vec<Tally>>> {
        let Some(job) = Job::new(space).filter(|job| job.space.has_all_partitions()) else {
            return Ok(None);
        };
        let Some(table) = self.fill(&job)? else {
            return Ok(None);
        };
        let mut counts = vec![0u64; usize::from(Entry::MAX) + 1];
        for total in job.space.totals.low..=job.space.totals.high {
            for &value in table.of_total(total) {
                counts[usize::from(value)] += 1;
            }
        }
        Ok(Some(Tally::of_each_value(counts, goal)))
    }
}

impl Explainer for Tables {
    fn explain(&self, space: &dyn Space, _goal: Goal, _set: Option<ThinSet>) -> Result<Approach> {
        let Some(job) = Job::new(space) else {
            return Ok(Approach::new(
                Technique::Search,
                "The space has too few of the partitions up to its greatest total for a table of them all.",
            ));
        };
        let reason = format!(
            "All {} partitions up to the greatest total are valued in order. \
             If a move does not lower the total, a search takes over.",
            words::grouped(job.entries)
        );
        Ok(Approach {
            bytes: Some(job.bytes()),
            ..Approach::new(Technique::Sweep, reason)
        })
    }
}
