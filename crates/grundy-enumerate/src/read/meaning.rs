//! What the columns of someone's table mean.

use std::fmt::Display;
use std::sync::Once;

use grundy_core::{Context, Goal, Result, Setting, given, message, reject};
use grundy_lang::Column;
use itertools::Itertools;

use super::header::Header;
use super::role::Role;
use crate::block::numbering;
use crate::label::Label;
use crate::schema::{HEAP, OUTCOME, Schema};

/// What the user says of a table, where the table itself does not.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// Names for the columns, in place of their own.
    pub columns: Option<Vec<String>>,
    /// The `n` of the first value in a bare column.
    pub offset: Option<i64>,
    /// With [`Goal::Outcomes`], values are read as outcomes.
    pub goal: Goal,
}

/// How a table's columns become those of its rows.
pub(crate) struct Meaning {
    /// That of the rows.
    pub schema: Schema,
    /// One for each of the table's own columns.
    pub roles: Vec<Role>,
    /// If the table is a bare column of values, the heap of the first.
    first_heap: Option<i64>,
    table: String,
    gap_warning: Once,
}

impl Meaning {
    /// `table` is the name for messages.
    pub fn new(
        table: &str,
        header: &Header,
        reading: &Reading,
        label: Option<&Label>,
        context: &Context,
    ) -> Result<Self> {
        let mut names = header.names.clone();
        let mut aliases = header.aliases.clone();
        let mut roles = names.iter().map(|name| Role::of(name)).collect_vec();
        let first_heap = first_heap(table, header, &roles, reading.offset, context)?;
        if reading.goal == Goal::Outcomes
            && !roles.contains(&Role::Outcome)
            && let Some(place) = roles.iter().position(|&role| role == Role::Grundy)
        {
            roles[place] = Role::GrundyAsOutcome;
            names[place] = OUTCOME.to_owned();
            aliases[place] = None;
        }
        if first_heap.is_some() {
            names.insert(0, HEAP.to_owned());
            aliases.insert(0, None);
        }

        let mut schema = Schema::new(names);
        let placed = |(place, alias): (usize, Option<String>)| Some((alias?, place));
        schema.aliases = aliases.into_iter().enumerate().filter_map(placed).collect();
        // A selection of some of the piles is not a position.
        let piles = label.and_then(|label| label.space.as_ref()?.piles);
        if piles.is_some_and(|piles| piles > schema.piles.len() as u64) && !schema.is_one_heap() {
            schema.piles.clear();
        }
        Ok(Self {
            schema,
            roles,
            first_heap,
            table: table.to_owned(),
            gap_warning: Once::new(),
        })
    }

    /// Puts the heaps before a bare column, which has had `earlier` rows before these.
    pub fn number_rows(&self, columns: &mut Vec<Column>, earlier: u64) {
        if let Some(first) = self.first_heap {
            let heaps = numbering(i128::from(first) + i128::from(earlier), columns[0].len());
            columns.insert(0, heaps);
        }
    }

    /// Says, the first time only, that the row at `place` has no value.
    pub fn warn_of_gap(&self, place: impl Display, context: &Context) {
        self.gap_warning.call_once(|| {
            context.warn(format!(
                "{} has rows without a value, as on {place}; \
                 claims see None there, and charts leave them out",
                self.table
            ));
        });
    }
}

fn first_heap(
    table: &str,
    header: &Header,
    roles: &[Role],
    offset: Option<i64>,
    context: &Context,
) -> Result<Option<i64>> {
    let is_bare = matches!(roles, [Role::Grundy | Role::Outcome]);
    match offset {
        Some(_) if !is_bare => {
            let names = header.names.join(", ");
            reject!([
                Setting::Offset,
                " numbers a bare column of values, but {table} has the columns {names}"
            ])
        }
        None if is_bare => {
            context.warn(message![
                "{table} has only values, so the first is taken as n = 0; ",
                given(Setting::Offset, 1),
                " changes that"
            ]);
            Ok(Some(0))
        }
        _ => Ok(offset),
    }
}
