//! Failures as data.

use std::fmt::{self, Debug, Display};

use grundy_core::{ErrorKind, Mention, Need, Setting, UnknownName};

use super::wording::as_method;

/// The result of a call that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Bad input, refused work, a failed read or write, or a call that was stopped.
///
/// Its message names the cause and the way out. A false claim is no error, but a result.
///
/// ```
/// use grundy::{ErrorKind, Game, Need, Settings, Space};
///
/// let settings = Settings::new();
/// let game: Game = "matchnim".parse()?;
/// let table = game.table(&Space::up_to(1000).piles(9), &settings)?;
///
/// let refusal = table.rows(&settings).unwrap_err();
/// assert_eq!(refusal.kind(), ErrorKind::Limit);
/// assert!(matches!(refusal.need(), Some(Need::Rows(rows)) if rows > 1e21));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone)]
pub struct Error(pub(crate) grundy_core::Error);

impl Error {
    /// An error of the kind [`Input`](ErrorKind::Input), for a [`Ruleset`](crate::Ruleset) to
    /// return.
    pub fn input(message: impl Display) -> Self {
        Self(grundy_core::Error::input(message))
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind()
    }

    /// The estimate for which the work was refused, if there is one.
    pub fn need(&self) -> Option<Need> {
        self.0.need()
    }

    /// The settings that its message names, as the cause or as the way out.
    pub fn settings(&self) -> impl Iterator<Item = Setting> {
        self.0.message().mentions().filter_map(Mention::setting)
    }

    /// Its message for the users of your own program, who know the settings by other names.
    ///
    /// ```
    /// use grundy::{Game, Mention};
    ///
    /// let error = "nimm".parse::<Game>().unwrap_err();
    /// let message = error.worded(|mention| match mention {
    ///     Mention::Catalogue => "the Games menu".to_owned(),
    ///     _ => "Preferences".to_owned(),
    /// });
    /// assert!(message.ends_with("did you mean `nim`? the Games menu lists them"));
    /// ```
    pub fn worded(&self, wording: impl Fn(&Mention) -> String) -> String {
        self.0.worded(wording)
    }
}

/// The message, in which a setting is named by its method.
impl Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.worded(as_method))
    }
}

/// `main` and `unwrap` print this form, so it has the message too.
impl Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?}: {self}", self.kind())
    }
}

impl std::error::Error for Error {}

impl From<UnknownName> for Error {
    fn from(unknown: UnknownName) -> Self {
        Self::input(unknown)
    }
}

#[doc(hidden)]
impl From<grundy_core::Error> for Error {
    fn from(error: grundy_core::Error) -> Self {
        Self(error)
    }
}
