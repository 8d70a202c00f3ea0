//! The general solver: the mex rule, searched with a shared memo.
//!
//! It knows nothing of a game but its moves, which makes it the plain solver that
//! every fast path is tested against. The search keeps its own stack, so the length
//! of a play is limited by memory alone.
//!
//! ```
//! use std::sync::Arc;
//! use grundy_core::pace::Lookout;
//! use grundy_core::search::{Options, Rules, Search};
//! use grundy_core::{Context, Play, Result};
//!
//! /// Take one or two counters.
//! struct OneOrTwo;
//!
//! impl Rules for OneOrTwo {
//!     fn options(&self, state: &[u64], out: &mut Options) -> Result<()> {
//!         for taken in 1..=state[0].min(2) {
//!             out.push(&[state[0] - taken])?;
//!         }
//!         Ok(())
//!     }
//! }
//!
//! let context = Context::default();
//! let search = Search::new(Arc::new(OneOrTwo), Play::Normal, &context);
//! assert_eq!(search.value(&[vec![100]], &mut Lookout::blind(&context))?, 1);
//! # Ok::<(), grundy_core::Error>(())
//! ```

mod memo;
mod rules;
mod solver;
mod sums;

pub use rules::{Options, Rules};
pub use solver::{Search, Valuation};
