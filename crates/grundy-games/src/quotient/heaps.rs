//! The moves of a game on heaps, and the theorem that can show their images to be periodic.

use std::sync::Arc;

use grundy_core::heap::period::{Proof, Terms, Theorem};
use grundy_core::heap::{HeapRule, Values};
use grundy_core::misere::{Element, HeapMoves, VisitParts};
use grundy_core::{Context, Goal, Result, reject};
use grundy_lang::rules::RuleFile;
use itertools::Itertools;

use crate::game::Game;
use crate::kinds::PileShape;
use crate::period::{Derivation, Line, RegularRows};

pub(super) enum Heaps {
    BuiltIn(HeapRule),
    Written {
        rules: Arc<RuleFile>,
        regular: Option<RegularRows>,
    },
}

impl Heaps {
    pub fn of(game: &Game, context: &Context) -> Result<Self> {
        if let Some(rule) = game.heap_moves() {
            return Ok(Self::BuiltIn(rule.clone()));
        }
        let is_on_one_heap = game.piles().is_some_and(PileShape::is_one_heap);
        let Some(rules) = game.rule_file(context).filter(|_| is_on_one_heap) else {
            reject!(
                "a quotient needs a game that is given by the moves in one heap: an octal, hexadecimal or \
                 subtraction game, or a rule file with one pile and no state. {game} is not given so"
            );
        };
        if rules.has_domain() || rules.blocking.is_some() {
            reject!("a quotient needs a game without a domain and without blocking");
        }
        // The theorem is about the options alone, so who wins at the end makes no difference.
        let regular = match RegularRows::derive(&game.clone().normal(), &Line::default(), context)?
        {
            Derivation::Regular(regular) => Some(regular),
            Derivation::Blocked(_) | Derivation::Inapplicable => None,
        };
        Ok(Self::Written { rules, regular })
    }

    /// A period of `images` that is seen for so long that each later heap has the options of an
    /// earlier one. The theorems for Grundy values show just that, if there is no saltus.
    pub fn period_of(&self, images: &[Element]) -> Option<Proof> {
        let terms = Terms {
            values: &Values::Narrow(images.to_vec()),
            len: images.len(),
            goal: Goal::Values,
        };
        let mut proof = match self {
            Self::BuiltIn(rule) => {
                use Theorem::{BoundedSplits, GuySmith, Subtraction};
                let proof = terms.prove(rule).ok();
                proof.filter(|one| matches!(one.theorem, GuySmith | BoundedSplits | Subtraction))?
            }
            Self::Written { regular, .. } => {
                let regular = regular.as_ref()?;
                let (period, last_heap) = regular.sufficient(terms, 0, regular.threshold)?;
                Proof {
                    period: terms.least_period(period),
                    theorem: regular.theorem(),
                    last_heap,
                }
            }
        };
        proof.theorem = Theorem::Quotient;
        proof.period.preperiod = proof.period.preperiod.max(1);
        Some(proof)
    }
}

impl HeapMoves for Heaps {
    fn for_each_option(&self, heap: u64, context: &Context, visit: VisitParts) -> Result<()> {
        let rules = match self {
            Self::BuiltIn(rule) => return rule.for_each_option(heap, context, visit),
            Self::Written { rules, .. } => rules,
        };
        rules.for_each_move(&[heap], context, &mut |parts, _| {
            let parts = parts.iter().map(|part| part[0]).collect_vec();
            if let Some(large) = parts.iter().find(|&&part| part >= heap) {
                reject!("a quotient needs moves that leave only smaller heaps, but a move from {heap} leaves {large}");
            }
            visit(&parts)
        })
    }
}
