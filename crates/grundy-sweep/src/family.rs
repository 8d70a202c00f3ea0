//! A pattern such as `subtraction:{1..20 choose 3}`, as a numbered list of games.

use grundy_core::{Context, Result, reject};

use crate::expansion::Expansion;
use crate::pattern::Pattern;

/// A family of games. They can be millions, so only their parameters are kept, and not their names.
pub(crate) struct Family {
    pattern: Pattern,
    expansion: Expansion,
}

impl Family {
    /// Fails if the pattern has no games, or too many.
    pub(crate) fn new(text: &str, context: &Context) -> Result<Self> {
        let pattern = Pattern::parse(text)?;
        let expansion = Expansion::of(&pattern.loops, context)?;
        if expansion.games() == 0 {
            reject!("the family `{text}` has no games");
        }
        Ok(Self { pattern, expansion })
    }

    pub(crate) fn len(&self) -> usize {
        self.expansion.games()
    }

    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> usize {
        self.expansion.bytes()
    }

    /// The name and the value of each parameter of a game.
    pub(crate) fn parameters(&self, game: usize) -> impl Iterator<Item = (&str, i64)> {
        let names = self.pattern.names.iter().map(String::as_str);
        names.zip(self.expansion.parameters(game).iter().copied())
    }

    pub(crate) fn name(&self, game: usize, context: &Context) -> Result<String> {
        self.pattern.spell(self.expansion.parameters(game), context)
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::pattern::as_first_released;

    fn names(pattern: &str) -> String {
        let context = Context::default();
        let family = Family::new(pattern, &context).unwrap();
        let name = |game| family.name(game, &context).unwrap();
        (0..family.len()).map(name).join(" ")
    }

    /// Journals on disk depend on this order.
    #[test]
    fn clauses_loop_outside_the_template_and_the_last_loop_turns_fastest() {
        assert_eq!(
            names("{1..2}/{k}/{3..4} for k in [9, 8]"),
            "1/9/3 1/9/4 2/9/3 2/9/4 1/8/3 1/8/4 2/8/3 2/8/4"
        );
        assert_eq!(names("{1..4 choose 2}"), "1,2 1,3 1,4 2,3 2,4 3,4");
        assert_eq!(names("hex:? if d1 > 12"), "hex:D hex:E hex:F");
        assert_eq!(names("{y, x} for (x, y) in [(1, 2), (0, 5)]"), "2,1 5,0");
        assert_eq!(names("kayles"), "kayles");
    }

    #[test]
    fn a_digit_has_the_base_of_its_code_in_misere_play_too() {
        assert_eq!(names("misère:hex:? if d1 > 14"), "misère:hex:F");

        let first = as_first_released("misere:hex:?? if d1 > 6 and d2 > 5");
        assert_eq!(names(&first), "misere:hex:76 misere:hex:77");
        assert_eq!(as_first_released("hex:0.??"), "hex:0.??");
        assert_eq!(as_first_released("misere:0.??"), "misere:0.??");
    }
}
