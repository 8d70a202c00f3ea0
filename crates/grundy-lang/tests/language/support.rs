//! What the tests share: a context, a scope, seeded runs and random expressions.

use std::sync::LazyLock;

use grundy_core::Context;
use grundy_lang::Scope;
use grundy_lang::syntax::Kind;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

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
            .prop_map(|(form, x, y)| format!("({})", form.replace('X', &x).replace('Y', &y)))
    })
}
