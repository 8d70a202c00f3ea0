//! What a guesser is given, and where its proposals go.

use grundy_core::{Context, Goal, Result};
use grundy_lang::syntax::Node;

use super::claim::Claim;
use super::data::Data;
use super::judge::Judge;

/// A row is late unless it is in the first of so many parts of the seen rows.
const PARTS_BEFORE_LATE: usize = 3;

/// How readily a guesser fits noise.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Manner {
    /// Its formulas have few parts to choose.
    Modest,
    /// Its tries are [counted](super::judge).
    Bold,
}

/// One guesser's turn at the search for formulas.
pub(super) struct Search<'a> {
    /// The rows that a guesser may see.
    pub data: &'a Data,
    /// What a guesser polls. It runs out of time when the search should end.
    pub context: &'a Context,
    /// That of the guesser whose turn it is.
    pub manner: Manner,
    pub judge: &'a Judge<'a>,
    /// What a formula for the targets of `data` says of the whole table.
    claim_of: &'a dyn Fn(Node) -> Claim,
    accepted: Vec<Node>,
}

impl<'a> Search<'a> {
    /// `accepted` has what earlier guessers have found.
    pub fn new(
        data: &'a Data,
        judge: &'a Judge<'a>,
        claim_of: &'a dyn Fn(Node) -> Claim,
        accepted: Vec<Node>,
        context: &'a Context,
    ) -> Self {
        Self {
            data,
            context,
            manner: Manner::Modest,
            judge,
            claim_of,
            accepted,
        }
    }

    /// Accepts `formula` if it gives the target on every row, and says whether it does.
    pub fn propose(&mut self, formula: Node) -> Result<bool> {
        if self.accepted.contains(&formula) {
            return Ok(true);
        }
        let claim = (self.claim_of)(formula.clone());
        // A row tells at most one bit of a set, so some trick fits any few members.
        let is_bold =
            self.manner == Manner::Bold || (self.data.goal == Goal::Outcomes && claim.has_tricks());
        let holds = (!is_bold || self.judge.take_bold_try()) && self.judge.holds(&claim)?;
        if holds {
            self.accepted.push(formula);
        }
        Ok(holds)
    }

    /// The same for a formula that is constant but on the rows that it lists, which end before the
    /// place `end`. If they end late, then any noise that is rare enough has such a formula.
    pub fn propose_list(&mut self, formula: Node, end: usize) -> Result<bool> {
        match PARTS_BEFORE_LATE * end > self.data.rows.len() {
            true => self.boldly(|search| search.propose(formula)),
            false => self.propose(formula),
        }
    }

    /// Counts the tries of `propose`, even if the guesser is otherwise modest.
    pub fn boldly(&mut self, propose: impl FnOnce(&mut Self) -> Result<bool>) -> Result<bool> {
        let own = std::mem::replace(&mut self.manner, Manner::Bold);
        let is_accepted = propose(self);
        self.manner = own;
        is_accepted
    }

    /// Has `seek` look for a part of a formula, whose own inputs and targets are `data`.
    ///
    /// `whole` puts such a part in its place. The result says whether any was accepted.
    pub fn seek_part(
        &mut self,
        data: &Data,
        whole: impl Fn(Node) -> Node,
        seek: impl FnOnce(&mut Search) -> Result<()>,
    ) -> Result<bool> {
        let outer_claim_of = self.claim_of;
        let claim_of = |part| outer_claim_of(whole(part));
        let mut inner = Search::new(data, self.judge, &claim_of, Vec::new(), self.context);
        inner.manner = self.manner;
        let sought = seek(&mut inner);
        let is_found = inner.has_guess();
        self.accepted.extend(inner.accepted.into_iter().map(&whole));
        sought.map(|()| is_found)
    }

    /// How many formulas have been accepted.
    pub fn guesses(&self) -> usize {
        self.accepted.len()
    }

    pub fn has_guess(&self) -> bool {
        self.guesses() > 0
    }

    /// Whether one has been accepted that is short and has no tricks.
    pub fn has_plain_guess(&self) -> bool {
        self.claims().any(|claim| claim.is_plain())
    }

    /// Whether there are guesses, and all have tricks.
    pub fn has_only_tricks(&self) -> bool {
        self.has_guess() && self.claims().all(|claim| claim.has_tricks())
    }

    fn claims(&self) -> impl Iterator<Item = Claim> {
        self.accepted.iter().cloned().map(self.claim_of)
    }

    /// The accepted formulas, in the order of their proposal.
    pub fn into_formulas(self) -> Vec<Node> {
        self.accepted
    }
}
