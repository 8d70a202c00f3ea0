//! Whether a claim holds on some rows.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

/// Whether a claim holds on some rows. In JSON it is `true`, `false` or `null`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "Option<bool>", into = "Option<bool>")]
pub enum Decision {
    /// It holds on every row. That proves nothing beyond them.
    Checked,
    /// It fails on some row.
    False,
    /// There was no row to test it on.
    Undecided,
}

/// As `checked`, `false` or `undecided`.
impl Display for Decision {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Checked => "checked",
            Self::False => "false",
            Self::Undecided => "undecided",
        })
    }
}

impl From<Option<bool>> for Decision {
    fn from(holds: Option<bool>) -> Self {
        match holds {
            Some(true) => Self::Checked,
            Some(false) => Self::False,
            None => Self::Undecided,
        }
    }
}

impl From<Decision> for Option<bool> {
    fn from(decision: Decision) -> Self {
        match decision {
            Decision::Checked => Some(true),
            Decision::False => Some(false),
            Decision::Undecided => None,
        }
    }
}
