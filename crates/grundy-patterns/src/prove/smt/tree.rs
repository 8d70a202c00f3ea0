//! The nested lists that SMT-LIB is written in, and their one printer.
//!
//! A claim's list of 100,000 constants becomes a tree of that depth, so nothing here recurses.

use std::fmt::{self, Display, Write};
use std::sync::Arc;
use std::{iter, mem, slice};

/// A name that stands for a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variable {
    /// The cell of the position at this place: `c1`, `c2`, ….
    Cell(usize),
    /// A number that a move chooses: `t0`, `t1`, ….
    Choice(usize),
    /// An item of a list that is being sorted: `r0`, `r1`, ….
    Item(usize),
    /// A letter of its own.
    Letter(char),
}

impl Display for Variable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(place) => write!(out, "c{}", place + 1),
            Self::Choice(place) => write!(out, "t{place}"),
            Self::Item(place) => write!(out, "r{place}"),
            Self::Letter(letter) => out.write_char(*letter),
        }
    }
}

/// A leaf of a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Atom {
    /// A keyword, or the name of a function or a sort.
    Word(&'static str),
    Variable(Variable),
    Numeral(u128),
    BitVector {
        value: u128,
        width: u32,
    },
}

impl Display for Atom {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => out.write_str(word),
            Self::Variable(variable) => variable.fmt(out),
            Self::Numeral(number) => number.fmt(out),
            Self::BitVector { value, width } => write!(out, "(_ bv{value} {width})"),
        }
    }
}

/// An atom, or a list of trees. A clone shares its lists with the original.
#[derive(Clone)]
pub(super) enum Tree {
    Atom(Atom),
    List(Arc<[Tree]>),
}

/// What is met in reading a tree from left to right.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Token {
    Open,
    Atom(Atom),
    Close,
}

impl Tree {
    pub fn word(word: &'static str) -> Self {
        Self::Atom(Atom::Word(word))
    }

    pub fn numeral(number: impl Into<u128>) -> Self {
        Self::Atom(Atom::Numeral(number.into()))
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::List(items.into_iter().collect())
    }

    /// `(head rest…)`
    pub fn form(head: &'static str, rest: impl IntoIterator<Item = Self>) -> Self {
        Self::list(iter::once(Self::word(head)).chain(rest))
    }

    pub fn contains(&self, atom: Atom) -> bool {
        self.tokens().any(|token| token == Token::Atom(atom))
    }

    /// The bytes that it takes as text, where a shared list is written each time.
    pub fn printed_size(&self) -> usize {
        struct Counter(usize);
        impl Write for Counter {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                self.0 += text.len();
                Ok(())
            }
        }
        let mut counter = Counter(0);
        write!(counter, "{self}").expect("counting cannot fail");
        counter.0
    }

    fn tokens(&self) -> impl Iterator<Item = Token> {
        let mut open_lists = vec![slice::from_ref(self).iter()];
        iter::from_fn(move || match open_lists.last_mut()?.next() {
            Some(Self::Atom(atom)) => Some(Token::Atom(*atom)),
            Some(Self::List(items)) => {
                open_lists.push(items.iter());
                Some(Token::Open)
            }
            None => {
                open_lists.pop();
                (!open_lists.is_empty()).then_some(Token::Close)
            }
        })
    }

    /// Moves the lists just below this one to `detached`, unless another tree shares this one.
    fn detach_lists(&mut self, detached: &mut Vec<Self>) {
        if let Self::List(items) = self
            && let Some(items) = Arc::get_mut(items)
        {
            let lists = items
                .iter_mut()
                .filter(|item| matches!(item, Self::List(_)));
            detached.extend(lists.map(|list| mem::replace(list, Self::word(""))));
        }
    }
}

impl From<Variable> for Tree {
    fn from(variable: Variable) -> Self {
        Self::Atom(Atom::Variable(variable))
    }
}

impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        self.tokens().eq(other.tokens())
    }
}

impl Display for Tree {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut previous = Token::Open;
        for token in self.tokens() {
            if previous != Token::Open && token != Token::Close {
                out.write_char(' ')?;
            }
            match token {
                Token::Open => out.write_char('(')?,
                Token::Atom(atom) => atom.fmt(out)?,
                Token::Close => out.write_char(')')?,
            }
            previous = token;
        }
        Ok(())
    }
}

/// Frees one list at a time, where the compiler's own drop would recurse.
impl Drop for Tree {
    fn drop(&mut self) {
        let mut detached = Vec::new();
        self.detach_lists(&mut detached);
        while let Some(mut list) = detached.pop() {
            list.detach_lists(&mut detached);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shared_list_is_printed_each_time() {
        let sum = Tree::form("+", [Variable::Cell(0).into(), Tree::numeral(7u32)]);
        let tree = Tree::list([sum.clone(), Tree::list([]), sum]);
        assert_eq!(tree.to_string(), "((+ c1 7) () (+ c1 7))");
        assert_eq!(tree.printed_size(), tree.to_string().len());
    }

    #[test]
    fn a_variable_is_not_found_in_a_longer_name() {
        let tree = Tree::form("-", [Variable::Choice(10).into()]);
        assert!(tree.contains(Atom::Variable(Variable::Choice(10))));
        assert!(!tree.contains(Atom::Variable(Variable::Choice(1))));
    }

    #[test]
    fn depth_takes_no_stack() {
        const DEPTH: usize = 500_000;
        let deep = || (0..DEPTH).fold(Tree::word("x"), |inner, _| Tree::list([inner]));
        assert!(deep() == deep());
        assert_eq!(deep().printed_size(), 2 * DEPTH + 1);
    }
}
