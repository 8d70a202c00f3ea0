//! What the columns of someone's table mean.

use std::fmt::Display;
use std::sync::Once;

use grundy_core::{Context, Goal, Result, Setting, given, message, reject};
use grundy_lang::Column;
use itertools::Itertools;

use super::header::{Header, Heading};
use super::names::{is_pile_name, is_value_name};
use super::reading::Reading;
use super::role::Role;
use crate::block::numbering;
use crate::label::Label;
use crate::schema::{HEAP, OUTCOME, Schema};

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
        let columns = header.columns.iter();
        let mut names = header.names().map(str::to_owned).collect_vec();
        let mut aliases = columns
            .clone()
            .map(|column| column.alias.clone())
            .collect_vec();
        let mut roles = columns.map(|column| column.role).collect_vec();
        let first_heap = first_heap(table, header, &roles, reading.offset, context)?;
        if reading.goal == Goal::Outcomes
            && !header.names().contains(OUTCOME)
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
        schema.first_index = first_heap;
        if first_heap.is_none() {
            find_position(&mut schema, header, label);
        }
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

/// Finds the numbers of a position that have no standard names, as in `x,y,g`.
fn find_position(schema: &mut Schema, header: &Header, label: Option<&Label>) {
    let value = schema.grundy.into_iter().chain(schema.outcome).min();
    let is_loose_number = |&column: &usize| {
        let Heading { role, look, .. } = header.columns[column];
        matches!(role, Role::Other | Role::Pile)
            && look.is_numeric()
            && !schema.piles.contains(&column)
    };
    let numbers = (0..header.columns.len()).filter(is_loose_number);
    let (before, after): (Vec<usize>, Vec<usize>) =
        numbers.partition(|&column| value.is_none_or(|value| column < value));
    // Some tables put the value first.
    let has_value_first = before.is_empty() && schema.piles.is_empty();
    let candidates = if has_value_first { &after } else { &before };
    let piles = piles_among(candidates, schema);

    let is_part_of_another_table = |&column: &usize| {
        let name = schema.names[column]
            .trim_end_matches(|symbol: char| symbol.is_ascii_digit() || symbol == '_');
        is_value_name(name) && name != schema.names[column]
    };
    schema.other_numbers = before
        .iter()
        .copied()
        .chain(after.iter().copied().filter(is_part_of_another_table))
        .collect();

    // A selection may give any name to anything.
    let is_selection = label.is_some_and(|label| label.select.is_some());
    let is_position = value.is_some() || piles.len() + schema.piles.len() == header.columns.len();
    if !schema.piles.is_empty() {
        schema.add_coordinates(piles.into_iter().filter(|_| is_position));
    } else if !piles.is_empty() && is_position && !is_selection {
        schema.set_piles(piles);
    } else if value.is_some() {
        schema.add_coordinates(before);
    }
}

/// The `columns` with usual names for piles. Beside one of those, any other letter is a pile too.
fn piles_among(columns: &[usize], schema: &Schema) -> Vec<usize> {
    let is_usual = |column: &usize| is_pile_name(&schema.names[*column]);
    let has_some = !schema.piles.is_empty() || columns.iter().any(is_usual);
    let is_pile = |column: &usize| is_usual(column) || has_some && schema.names[*column].len() == 1;
    columns.iter().copied().filter(is_pile).collect()
}

fn first_heap(
    table: &str,
    header: &Header,
    roles: &[Role],
    offset: Option<i64>,
    context: &Context,
) -> Result<Option<i64>> {
    let is_bare = matches!(roles, [Role::Grundy | Role::Outcome | Role::Truth(_)]);
    match offset {
        Some(_) if !is_bare => {
            let names = header.names().join(", ");
            reject!([
                Setting::Offset,
                " numbers values that have no positions, but {table} has the columns {names}"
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
