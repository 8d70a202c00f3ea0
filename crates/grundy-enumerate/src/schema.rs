//! The columns of a table, what they mean, and the names that formulas have for them.

use grundy_core::{Goal, Outcome, Setting, message};
use grundy_games::{GRAPH, PARTITION};
use grundy_lang::syntax::{Builtin, Comparison, Kind};
use grundy_lang::{Feature, Formula, Scope, Value};

/// The standard name of the column of Grundy values.
pub const GRUNDY: &str = "grundy";
/// The standard name of the column of outcomes.
pub const OUTCOME: &str = "outcome";
/// The standard name of the column of strings.
pub(crate) const STRING: &str = "string";
/// The standard name of the column of a lone heap.
pub const HEAP: &str = "n";
/// The name of a column whose cells are whole positions, written out.
pub(crate) const POSITION: &str = "position";
/// The first column of a sweep's summary.
pub(crate) const GAME: &str = "game";
/// The name of the column that `count` writes.
pub const COUNT: &str = "count";

/// The conditions that hold of just the losing rows.
///
/// The normal form of formulas cannot tell that these are one condition, since
/// it does not know that a value is never negative and an outcome is P or N.
const LOSING: [&str; 4] = ["lose", "not win", "g == 0", "g < 1"];

/// The names of a table's columns, and the places of those that have a meaning.
#[derive(Clone, Debug, Default)]
pub struct Schema {
    /// Each column's name.
    pub names: Vec<String>,
    /// The places of `p1`…`pK`, or of `n`, under any names.
    pub piles: Vec<usize>,
    /// The columns between the piles and the value.
    pub state: Vec<usize>,
    /// All numbers that may be part of the position, in order: those two kinds, and perhaps more.
    pub coordinates: Vec<usize>,
    /// In someone's table, the columns of numbers that might be overlooked as some of its positions.
    pub other_numbers: Vec<usize>,
    /// Where the positions start, if the table has only values and was numbered as it was read.
    pub first_index: Option<i64>,
    /// The place of the strings.
    pub string: Option<usize>,
    /// The place of the Grundy values.
    pub grundy: Option<usize>,
    /// The place of the outcomes.
    pub outcome: Option<usize>,
    /// Other spellings that a file gave its columns.
    pub aliases: Vec<(String, usize)>,
}

impl Schema {
    /// Finds the meaning of each column from its standard name.
    pub fn new(names: Vec<String>) -> Self {
        let place = |name: &str| names.iter().position(|known| known == name);
        let mut piles: Vec<usize> = (1..)
            .map_while(|number| place(&format!("p{number}")))
            .collect();
        if piles.is_empty() {
            piles.extend(place(HEAP));
        }
        let mut schema = Self {
            string: place(STRING),
            grundy: place(GRUNDY),
            outcome: place(OUTCOME),
            names,
            ..Self::default()
        };
        schema.set_piles(piles);
        schema
    }

    /// Takes these columns for the piles, and those between them and the value for state.
    pub(crate) fn set_piles(&mut self, piles: Vec<usize>) {
        if let (Some(last_pile), Some(value)) = (piles.iter().max(), self.grundy.or(self.outcome)) {
            let between = last_pile + 1..value;
            self.state = between
                .filter(|&column| Some(column) != self.outcome)
                .collect();
        }
        self.coordinates = [piles.as_slice(), &self.state].concat();
        self.piles = piles;
    }

    pub(crate) fn add_coordinates(&mut self, columns: impl IntoIterator<Item = usize>) {
        for column in columns {
            if !self.coordinates.contains(&column) {
                let place = self.coordinates.partition_point(|&other| other < column);
                self.coordinates.insert(place, column);
            }
        }
    }

    /// The place of the column `name`.
    pub fn place(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|known| known == name)
    }

    /// The place of the graphs, if the positions are those.
    pub fn graph(&self) -> Option<usize> {
        self.place(GRAPH).filter(|_| self.has_no_other_position())
    }

    /// The place of the partitions, if the positions are those.
    pub fn partition(&self) -> Option<usize> {
        self.place(PARTITION)
            .filter(|_| self.has_no_other_position())
    }

    fn has_no_other_position(&self) -> bool {
        self.piles.is_empty() && self.string.is_none()
    }

    /// Whether the position is one heap, and not the first pile of several.
    pub fn is_one_heap(&self) -> bool {
        matches!(self.piles[..], [only] if self.names[only] != "p1")
    }

    /// Whether the rows have values, or outcomes at the most.
    pub fn goal(&self) -> Goal {
        match self.grundy {
            Some(_) => Goal::Values,
            None => Goal::Outcomes,
        }
    }

    /// The greatest value that a row can have if `filter` keeps it, where its shape shows that.
    pub(crate) fn greatest_value(&self, filter: &Formula) -> Option<u64> {
        if self.keeps_only_losing(filter) {
            return Some(0);
        }
        filter.upper_bound(self.grundy?)?.try_into().ok()
    }

    /// Whether `filter` says that a row loses, in any spelling, and perhaps more.
    fn keeps_only_losing(&self, filter: &Formula) -> bool {
        let scope = self.own_scope();
        let parse = |text: &&str| Formula::parse(text, &scope).ok();
        let mut conditions = LOSING.iter().filter_map(parse);
        conditions.any(|condition| filter.implies(&condition))
    }

    /// The names that a formula about these columns may use, whatever their game is.
    pub fn own_scope(&self) -> Scope {
        let mut scope = Scope::default();
        for (place, name) in self.names.iter().enumerate() {
            scope.define(name, Kind::Column(place));
        }
        for (name, place) in &self.aliases {
            scope.define(name, Kind::Column(*place));
        }
        self.define_values(&mut scope);
        self.define_position(&mut scope);
        scope
    }

    /// Defines `g`, `lose` and `win`, or says why they are absent.
    fn define_values(&self, scope: &mut Scope) {
        if let Some(place) = self.grundy {
            scope.define("g", Kind::Column(place));
        }
        if let Some(place) = self.outcome {
            scope.define_test(
                "lose",
                place,
                Comparison::Equal,
                Value::text(Outcome::P.letter()),
            );
            scope.define_test(
                "win",
                place,
                Comparison::Equal,
                Value::text(Outcome::N.letter()),
            );
            let reason = message![
                "these rows have only outcomes; use `lose` and `win`, or drop ",
                Setting::Outcomes
            ];
            scope.explain_absence("g", reason);
        } else if let Some(place) = self.grundy {
            // Unlike `==`, an order fails on an empty cell, which is neither a win nor a loss.
            scope.define_test("lose", place, Comparison::LessOrEqual, Value::Int(0));
            scope.define_test("win", place, Comparison::Greater, Value::Int(0));
        } else {
            let names = self.names.join(", ");
            let reason = message![
                "none of the columns {names} is known as a value; name them with ",
                Setting::Columns
            ];
            for name in ["g", "lose", "win"] {
                scope.explain_absence(name, reason.clone());
            }
        }
    }

    /// Defines what can be read off a graph or a partition. It comes last, so that any other name hides it.
    pub(crate) fn define_features(&self, scope: &mut Scope) {
        let of_graphs = self
            .place(GRAPH)
            .map(|column| (column, &Feature::OF_GRAPHS[..]));
        let of_partitions = self
            .place(PARTITION)
            .map(|column| (column, &Feature::OF_PARTITIONS[..]));
        for (column, features) in of_graphs.into_iter().chain(of_partitions) {
            for &feature in features {
                scope.define_call(feature.name(), Builtin::Feature(feature), column);
            }
        }
    }

    /// Defines `g_misere` and `genus`, for the columns of a game's own table. Any other name hides them.
    pub(crate) fn define_misere(&self, scope: &mut Scope) {
        let position: Vec<usize> = (0..self.names.len() - 1).collect();
        for feature in Feature::OF_MISERE {
            scope.define_call_on_list(feature.name(), Builtin::Feature(feature), &position);
        }
    }

    fn define_position(&self, scope: &mut Scope) {
        if !self.piles.is_empty() {
            scope.define_list("p", &self.piles);
        }
        if let [only] = self.piles[..] {
            scope.define(HEAP, Kind::Column(only));
        }
        for (number, &pile) in (1..).zip(&self.piles) {
            scope.define(&format!("p{number}"), Kind::Column(pile));
        }
        if let Some(place) = self.string {
            scope.define_call("length", Builtin::Len, place);
            scope.define_call("runs", Builtin::Runs, place);
        }
    }
}
