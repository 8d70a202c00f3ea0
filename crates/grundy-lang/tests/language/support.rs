//! What the tests share: a context, a scope, seeded runs and random expressions.

use std::cell::Cell;
use std::sync::LazyLock;

use grundy_core::Context;
use grundy_lang::Scope;
use grundy_lang::syntax::Kind;
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

pub static CONTEXT: LazyLock<Context> = LazyLock::new(|| Context::default().with_threads(1));

/// The columns `alpha` and `b`, which are also the list `p`.
pub fn scope() -> Scope {
    let mut scope = Scope::default();
    scope.define("alpha", Kind::Column(0));
    scope.define("b", Kind::Column(1));
    scope.define_list("p", &[0, 1]);
    scope
}

/// A run that tries the same cases every time.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Whether a random case reached the code that a property is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Case {
    Compared,
    /// The fast path declined it, so there was nothing to compare.
    Skipped,
}

/// Tests `property` on seeded cases, of which at least `least_compared` must not be skipped.
///
/// Without that floor, a fast path that declined every case would pass.
pub fn check<S: Strategy>(
    cases: u32,
    least_compared: u32,
    strategy: S,
    property: impl Fn(S::Value) -> Result<Case, TestCaseError>,
) {
    let compared = Cell::new(0);
    let outcome = TestRunner::new(seeded(cases)).run(&strategy, |case| {
        if property(case)? == Case::Compared {
            compared.set(compared.get() + 1);
        }
        Ok(())
    });
    if let Err(failure) = outcome {
        panic!("{failure}");
    }
    let compared = compared.get();
    println!("{compared} of {cases} cases were compared");
    assert!(compared >= least_compared, "too few cases were compared");
}

/// Texts made by putting smaller ones in place of `X` and `Y` in `forms`, down to `leaves`.
pub fn texts(
    leaves: &[&'static str],
    forms: &[&'static str],
    depth: u32,
) -> impl Strategy<Value = String> + use<> {
    let forms = prop::sample::select(forms.to_vec());
    let leaves = prop::sample::select(leaves.to_vec()).prop_map(str::to_owned);
    leaves.prop_recursive(depth, 20, 2, move |inner| {
        (forms.clone(), inner.clone(), inner)
            .prop_map(|(form, x, y)| format!("({})", filled(form, &x, &y)))
    })
}

/// Like [`texts`], but never a bare leaf. `depth` counts the outermost form.
pub fn compound_texts(
    leaves: &[&'static str],
    forms: &[&'static str],
    depth: u32,
) -> impl Strategy<Value = String> + use<> {
    let operand = || texts(leaves, forms, depth - 1);
    (prop::sample::select(forms.to_vec()), operand(), operand())
        .prop_map(|(form, x, y)| filled(form, &x, &y))
}

/// `form` with these texts in place of `X` and `Y`.
pub fn filled(form: &str, x: &str, y: &str) -> String {
    form.replace('X', x).replace('Y', y)
}
