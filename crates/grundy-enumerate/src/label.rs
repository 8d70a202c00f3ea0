//! What a table says of itself.

use grundy_core::words::shell_word;
use grundy_core::{Goal, Setting, given};
use grundy_games::{Bounds, OwnNames};
use grundy_lang::syntax::Kind;
use grundy_lang::{Scope, Value};
use itertools::Itertools;

use crate::command_line::as_flag;
use crate::format::Format;
use crate::schema::Schema;

/// How a table was made. A side file stores it.
///
/// It is a statement, not a proof: the file or the arrays may have been edited since.
#[derive(Clone, Debug, Default)]
pub struct Label {
    /// The game's name, if the rows were computed from a game that has one.
    pub game: Option<String>,
    /// For titles, the name of a game in code. It is not stored, and leads to no game.
    pub custom_name: Option<String>,
    /// The names that the game's rule file adds.
    pub names: OwnNames,
    /// Whether there are several piles, and their order makes no difference.
    pub is_unordered: bool,
    /// The checksum of that game's rule file.
    pub rule_hash: Option<String>,
    /// The space of the rows.
    pub space: Option<Bounds>,
    /// The claim that picked them.
    pub filter: Option<String>,
    /// The formulas that became the columns.
    pub select: Option<String>,
    /// The first index of a b-file that numbers its rows.
    pub offset: Option<i64>,
    /// The width that the user has folded one heap by.
    pub period: Option<u64>,
    /// Whether the rows had values or only outcomes.
    pub goal: Goal,
    /// Whether they are only MatchNim's exceptions.
    pub exceptions: bool,
    /// The format that they were written in.
    pub format: Format,
    /// The names that their columns had.
    pub columns: Vec<String>,
}

impl Label {
    /// Adds the rule file's own names to `scope`, where they hide none of a table's.
    pub(crate) fn define_names(&self, schema: &Schema, scope: &mut Scope) {
        for (name, value) in &self.names.parameters {
            scope.define(name, Kind::Constant(Value::Int((*value).into())));
        }
        // A selection may give the name `p1` to anything.
        if self.select.is_none() {
            for (name, &column) in self.names.piles.iter().zip(&schema.piles) {
                scope.define(name, Kind::Column(column));
            }
        }
    }

    /// The command that writes this table, if it was computed.
    pub fn command(&self) -> Option<String> {
        let game = shell_word(self.game.as_ref()?);
        let space = self.space.as_ref()?.message().worded(as_flag);
        let flags = [
            (self.goal == Goal::Outcomes).then_some(Setting::Outcomes.into()),
            self.exceptions.then_some(Setting::Exceptions.into()),
            self.filter
                .as_ref()
                .map(|filter| given(Setting::Filter, filter)),
            self.select
                .as_ref()
                .map(|select| given(Setting::Select, select)),
            (self.format != Format::Csv).then(|| given(Setting::Format, self.format)),
            self.offset.map(|offset| given(Setting::Offset, offset)),
            self.period.map(|period| given(Setting::Period, period)),
        ];
        let flags = flags
            .iter()
            .flatten()
            .map(|flag| format!(" {}", as_flag(flag)))
            .join("");
        Some(format!("grundy table {game} {space}{flags}"))
    }
}
