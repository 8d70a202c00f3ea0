//! A formula that looks its value up in a small table.

use std::collections::BTreeMap;

use grundy_core::Goal;
use grundy_lang::syntax::{Comparison, Node};
use itertools::Itertools;

use super::data::Data;
use super::shorthand::{one_of, tuple, tuple_of};

/// A target for each key that occurs. A key is a few small numbers, none of them negative.
pub(super) struct Lookup {
    entries: BTreeMap<Vec<i64>, i64>,
}

impl Lookup {
    /// None if a key has two targets.
    pub fn new(entries: impl IntoIterator<Item = (Vec<i64>, i64)>) -> Option<Self> {
        let mut known = BTreeMap::new();
        for (key, target) in entries {
            if *known.entry(key).or_insert(target) != target {
                return None;
            }
        }
        Some(Self { entries: known })
    }

    pub fn get(&self, key: &[i64]) -> Option<i64> {
        self.entries.get(key).copied()
    }

    /// Each key with its target.
    pub fn entries(&self) -> impl Iterator<Item = (&[i64], i64)> {
        let entries = self.entries.iter();
        entries.map(|(key, &target)| (key.as_slice(), target))
    }

    /// The number of its keys.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// One more than the largest number in each place of a key.
    pub fn shape(&self) -> Vec<i64> {
        let places = self.entries.keys().next().map_or(0, Vec::len);
        let extent = |place: usize| self.entries.keys().map(|key| key[place] + 1).max();
        (0..places).filter_map(extent).collect()
    }

    /// `(a, b) in [(0, 1), (1, 1)]` or `[[0, 1], [2, 3]][a][b]`, for the `key` a and b.
    pub fn tree(&self, data: &Data, mut key: Vec<Node>) -> Node {
        if let Ok(&only) = self.entries.values().all_equal_value() {
            return data.constant(only);
        }
        if let Some(idle) = self.shape().iter().position(|&extent| extent == 1) {
            key.remove(idle);
            return self.without(idle).tree(data, key);
        }
        if data.goal == Goal::Values {
            if self.entries().all(|(key, target)| key == [target]) {
                return key.remove(0);
            }
            let lists = self.nested(&mut Vec::new(), &self.shape());
            return key.into_iter().fold(lists, Node::index);
        }
        let (members, others): (Vec<_>, Vec<_>) = self.entries().partition(|entry| entry.1 != 0);
        match others[..] {
            [(only, _)] if members.len() > 1 => {
                Node::compare(Comparison::NotEqual, tuple(key), tuple_of(only))
            }
            _ => one_of(tuple(key), members.iter().map(|entry| tuple_of(entry.0))),
        }
    }

    /// The same, for keys without a place in which all agree.
    fn without(&self, place: usize) -> Self {
        let shorter =
            |(key, target): (&[i64], i64)| ([&key[..place], &key[place + 1..]].concat(), target);
        Self {
            entries: self.entries().map(shorter).collect(),
        }
    }

    /// The targets of the keys that begin with `prefix`. A key that never occurs gets 0.
    fn nested(&self, prefix: &mut Vec<i64>, shape: &[i64]) -> Node {
        let Some(&extent) = shape.get(prefix.len()) else {
            return Node::integer(self.get(prefix).unwrap_or(0));
        };
        Node::list((0..extent).map(|next| {
            prefix.push(next);
            let item = self.nested(prefix, shape);
            prefix.pop();
            item
        }))
    }
}
