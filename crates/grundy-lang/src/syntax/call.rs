//! The grammar of a call: which function it names, and whether its arguments fit.

use itertools::Itertools;

use super::parser::Parser;
use super::tree::{Kind, Node};
use crate::builtins::{Builtin, FUNCTIONS, Function};
use crate::source::{Faulty, Span};
use crate::spelling::nearest;

impl Parser {
    /// What follows `name(`, where `start` is the span of the name.
    pub(super) fn call(&mut self, name: &str, start: Span) -> Faulty<Kind> {
        let function = self.function(name, start)?;
        let mut builtin = function.builtin;
        let mut arguments = Vec::new();
        while !self.eat(")") {
            if self.sees_word() && self.sees_second("=") {
                builtin = self.default_keyword(builtin, &arguments)?;
                arguments.push(self.expression()?);
                self.expect(")")?;
                break;
            }
            let argument = self.expression()?;
            arguments.push(self.generator(argument)?);
            if !self.sees(")") && !self.eat(",") {
                return Err(self.expected("`,` or `)`"));
            }
        }
        match (builtin, arguments.len()) {
            (Builtin::List | Builtin::Set, 0) => {
                arguments.push(self.node(Kind::List(Vec::new()), start));
            }
            (Builtin::Int, 2) => builtin = Builtin::IntInBase,
            _ => {}
        }
        if !function.arguments.contains(&arguments.len()) {
            return Err(self.since(start).fault(format!(
                "`{name}` is given {} arguments and takes {}",
                arguments.len(),
                function.arguments_in_words()
            )));
        }
        Ok(Kind::Call(builtin, arguments))
    }

    fn function(&self, name: &str, span: Span) -> Faulty<&'static Function> {
        let functions = FUNCTIONS.iter().chain(self.extra_functions);
        if let Some(function) = functions.clone().find(|function| function.name == name) {
            return Ok(function);
        }
        let mut names = functions.map(|function| function.name);
        let advice = match nearest(name, names.clone()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("the functions are {}", names.join(", ")),
        };
        Err(span.fault(format!("there is no function `{name}`; {advice}")))
    }

    /// Reads `default=`, and gives the form of `builtin` that takes a default.
    fn default_keyword(&mut self, builtin: Builtin, earlier: &[Node]) -> Faulty<Builtin> {
        if !self.sees("default") || earlier.len() != 1 {
            return Err(self.span().fault(
                "the only keyword is `default`, after one list; \
                 give arguments by place, or to compare, write `==`",
            ));
        }
        let with_default = match builtin {
            Builtin::Min => Builtin::MinOr,
            Builtin::Max => Builtin::MaxOr,
            _ => return Err(self.span().fault("only min and max take a default")),
        };
        self.expect("default")?;
        self.expect("=")?;
        Ok(with_default)
    }
}
