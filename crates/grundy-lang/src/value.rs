//! What an expression evaluates to.

use std::cmp::Ordering;
use std::fmt::{self, Display, Write};
use std::sync::Arc;

use grundy_core::{Error, Result, words};
use itertools::Itertools;

/// Lists are walked recursively, so one that nests deeper counts as past every limit.
pub(crate) const DEEPEST_LIST: usize = 1000;
/// Every number with up to this many digits fits in 128 bits.
const SAFE_DIGITS: usize = 38;

/// What an expression evaluates to.
///
/// Tuples and lists are one kind, so `p == (1, 1, 1)` and `p == [1, 1, 1]` agree. The derived order
/// only sorts output: claims compare values as Python does.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    /// An empty cell.
    None,
    /// `True` or `False`.
    Bool(bool),
    /// A whole number.
    Int(i128),
    /// A text, such as an outcome or the position of a string game.
    Text(Arc<str>),
    /// A list or a tuple.
    List(Arc<[Value]>),
    /// A set, whose items ascend without repeats.
    Set(Arc<[Value]>),
}

impl Value {
    /// A text as a value.
    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    pub(crate) fn set(items: &[Self]) -> Self {
        Self::Set(items.iter().map(Self::sort_key).sorted().dedup().collect())
    }

    /// An equal value whose derived order is Python's.
    pub(crate) fn sort_key(&self) -> Self {
        match self {
            Self::Bool(truth) => Self::Int((*truth).into()),
            Self::List(items) => Self::List(items.iter().map(Self::sort_key).collect()),
            _ => self.clone(),
        }
    }

    /// The number that it is, if any. As in Python, `True` and `False` count as 1 and 0.
    #[inline]
    pub fn number(&self) -> Option<i128> {
        match *self {
            Self::Int(number) => Some(number),
            Self::Bool(truth) => Some(truth.into()),
            _ => None,
        }
    }

    /// Like [`Self::number`], but anything else is an error.
    #[inline]
    pub fn int(&self) -> Result<i128> {
        self.number().ok_or_else(|| {
            Error::input(format!(
                "expected a whole number, found {}",
                self.described()
            ))
        })
    }

    /// As in Python, `None`, 0 and whatever is empty are false.
    pub fn truth(&self) -> bool {
        match self {
            Self::None => false,
            Self::Bool(truth) => *truth,
            Self::Int(number) => *number != 0,
            Self::Text(text) => !text.is_empty(),
            Self::List(items) | Self::Set(items) => !items.is_empty(),
        }
    }

    /// The items of a list or a set, or the characters of a text.
    pub fn items(&self) -> Result<Arc<[Self]>> {
        match self {
            Self::List(items) | Self::Set(items) => Ok(items.clone()),
            Self::Text(text) => Ok(text
                .chars()
                .map(|symbol| Self::text(symbol.encode_utf8(&mut [0; 4])))
                .collect()),
            _ => Err(Error::input(format!(
                "expected a list, found {}",
                self.described()
            ))),
        }
    }

    /// The items, which must be `count` in number.
    pub fn unpack(&self, count: usize) -> Result<Arc<[Self]>> {
        let items = self.items()?;
        if items.len() == count {
            Ok(items)
        } else {
            Err(Error::input(format!(
                "cannot unpack {} into {count} names",
                self.described()
            )))
        }
    }

    /// The number of values in it, at any depth, counted no further than a little past `limit`.
    #[inline]
    pub(crate) fn weight(&self, limit: u64) -> u64 {
        self.weight_at(0, limit)
    }

    fn weight_at(&self, depth: usize, limit: u64) -> u64 {
        match self {
            _ if depth > DEEPEST_LIST => limit + 1,
            Self::Text(text) => 1 + text.len() as u64,
            Self::List(items) | Self::Set(items) => {
                let mut weight = 1;
                for item in items.iter() {
                    if weight > limit {
                        break;
                    }
                    weight += item.weight_at(depth + 1, limit - weight);
                }
                weight
            }
            _ => 1,
        }
    }

    /// The bytes that an allocation takes beside its contents, roughly.
    pub const ALLOCATION: usize = 32;

    /// The memory that it takes, roughly.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.heap_bytes()
    }

    /// The memory that it takes on the heap, roughly.
    pub(crate) fn heap_bytes(&self) -> usize {
        match self {
            Self::Text(text) => Self::ALLOCATION + text.len(),
            Self::List(items) | Self::Set(items) => {
                Self::ALLOCATION + items.iter().map(Self::bytes).sum::<usize>()
            }
            _ => 0,
        }
    }

    /// The value as an error names it, as in "the number 5".
    pub fn described(&self) -> String {
        let shown = words::shortened(&self.to_string());
        match self {
            Self::None => "None (an empty cell)".to_owned(),
            Self::Bool(_) => shown,
            Self::Int(_) => format!("the number {shown}"),
            // A reader of files keeps such a cell as a text.
            Self::Text(text) if is_long_number(text) => {
                format!("{shown}, which overflows 128 bits")
            }
            Self::Text(_) => format!("the text {shown}"),
            Self::List(_) => format!("the list {shown}"),
            Self::Set(_) => format!("the set {shown}"),
        }
    }

    /// Python's `==`, except that a number and a text are an error. False would hide misread cells.
    pub(crate) fn equals(&self, other: &Self) -> Result<bool> {
        match (self, other) {
            (Self::None, _) | (_, Self::None) | (Self::Set(_), Self::Set(_)) => Ok(self == other),
            (Self::List(left), Self::List(right)) => {
                let mut same = left.len() == right.len();
                for (a, b) in left.iter().zip(right.iter()) {
                    same = same && a.equals(b)?;
                }
                Ok(same)
            }
            _ => Ok(self.compare(other)?.is_eq()),
        }
    }

    /// Python's order of two numbers, two texts or two lists.
    pub(crate) fn compare(&self, other: &Self) -> Result<Ordering> {
        match (self, other) {
            (Self::Text(left), Self::Text(right)) => Ok(left.cmp(right)),
            (Self::List(left), Self::List(right)) => {
                for (a, b) in left.iter().zip(right.iter()) {
                    let order = a.compare(b)?;
                    if order.is_ne() {
                        return Ok(order);
                    }
                }
                Ok(left.len().cmp(&right.len()))
            }
            _ => match (self.number(), other.number()) {
                (Some(left), Some(right)) => Ok(left.cmp(&right)),
                _ => Err(Error::input(format!(
                    "cannot compare {} with {}",
                    self.described(),
                    other.described()
                ))),
            },
        }
    }
}

fn is_long_number(text: &str) -> bool {
    text.len() > SAFE_DIGITS && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Writes `text` in double quotes, with an escape for each character that would not show.
fn write_quoted(text: &str, out: &mut fmt::Formatter<'_>) -> fmt::Result {
    out.write_char('"')?;
    for symbol in text.chars() {
        match symbol {
            '\'' => out.write_char(symbol)?,
            _ => write!(out, "{}", symbol.escape_debug())?,
        }
    }
    out.write_char('"')
}

/// As Python would print it.
impl Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => out.write_str("None"),
            Self::Bool(truth) => out.write_str(if *truth { "True" } else { "False" }),
            Self::Int(number) => number.fmt(out),
            Self::Text(text) => write_quoted(text, out),
            Self::List(items) => write!(out, "[{}]", items.iter().format(", ")),
            Self::Set(items) => write!(out, "{{{}}}", items.iter().format(", ")),
        }
    }
}
