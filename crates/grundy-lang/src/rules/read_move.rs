//! Reading the statements of one move.

use itertools::Itertools;

use super::board::Board;
use super::lines::Declaration;
use super::statement::{
    Assignment, Choice, Loop, MARKED_SLOT, MoveRule, REMOVED_SLOT, SLOTS, Statement, Target,
};
use crate::bind::Scope;
use crate::builtins::GRAPH_FUNCTIONS;
use crate::source::{Faulty, Span};
use crate::syntax::{Builtin, Kind, Node, Operator, Parser};

/// Loops within loops are read recursively, so this guards the stack.
const MOST_STATEMENTS: usize = 64;

/// Each sign of an assignment, with the operator that joins the old value and the new.
const ASSIGNMENTS: [(&str, Option<Operator>); 6] = [
    ("=", None),
    ("+=", Some(Operator::Add)),
    ("-=", Some(Operator::Subtract)),
    ("*=", Some(Operator::Multiply)),
    ("//=", Some(Operator::Divide)),
    ("%=", Some(Operator::Remainder)),
];

/// A statement that has been read.
struct Parsed {
    /// What it does. A choice with a condition is two statements.
    statements: Vec<Statement>,
    /// How it is printed.
    text: String,
}

/// An expression that has been read.
struct Expression {
    bound: Node,
    /// How it is printed. This is taken before binding, which would turn `x` into `p[0]`.
    text: String,
}

/// What a move is made on. That decides which statements it may have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    FixedPiles,
    /// A list of any length, which a partition is too.
    AnyPiles,
    Graph,
}

/// Reads one `move` declaration, and gives a slot to each name that it brings in.
pub(super) struct MoveReader<'a> {
    scope: &'a Scope,
    dialect: Dialect,
    /// The names in use, by slot.
    locals: Vec<String>,
    statements_read: usize,
}

impl<'a> MoveReader<'a> {
    /// `locals` are the names of the slots that a move starts with.
    pub(super) fn new(scope: &'a Scope, dialect: Dialect, locals: Vec<String>) -> Self {
        Self {
            scope,
            dialect,
            locals,
            statements_read: 0,
        }
    }

    pub(super) fn on_piles(scope: &'a Scope, board: &Board, state_names: &[String]) -> Self {
        let dialect = match board {
            Board::Piles { count: None, .. } => Dialect::AnyPiles,
            _ => Dialect::FixedPiles,
        };
        Self::new(scope, dialect, [&["p".to_owned()], state_names].concat())
    }

    pub(super) fn read(mut self, text: &str, declaration: &Declaration) -> Faulty<MoveRule> {
        let mut rule = MoveRule {
            span: declaration.keyword.to(declaration.body),
            statements: Vec::new(),
            changes: Vec::new(),
        };
        for line in declaration.logical_lines(text) {
            let mut parser = Parser::new(text, line)?;
            if self.dialect == Dialect::Graph {
                parser.extra_functions = GRAPH_FUNCTIONS;
            }
            while !parser.at_end() {
                if rule.splits() {
                    return Err(parser.span().fault("`split` ends a move"));
                }
                let is_change = !parser.sees("choose") && !parser.sees("require");
                let parsed = self.statement(&mut parser)?;
                rule.statements.extend(parsed.statements);
                if is_change {
                    rule.changes.push(parsed.text);
                }
                if !parser.eat(";") {
                    parser.finish()?;
                }
            }
        }
        if rule.statements.is_empty() {
            return Err(rule.span.fault(
                "this move does nothing; write one such as `move choose t in 1..x; x -= t`",
            ));
        }
        Ok(rule)
    }

    fn statement(&mut self, parser: &mut Parser) -> Faulty<Parsed> {
        let start = parser.span();
        self.statements_read += 1;
        if self.statements_read > MOST_STATEMENTS {
            return Err(start.fault(format!("a move has at most {MOST_STATEMENTS} statements")));
        }
        let is_on_graph = self.dialect == Dialect::Graph;
        if parser.eat("require") {
            self.requirement(parser)
        } else if is_on_graph && parser.eat("remove") {
            self.effect(parser, REMOVED_SLOT, start)
        } else if is_on_graph && parser.eat("mark") {
            self.effect(parser, MARKED_SLOT, start)
        } else if is_on_graph && !parser.sees("choose") && !parser.sees_second("=") {
            Err(start.fault(
                "a move on a graph is made of `choose`, `require`, `remove`, `mark` and `name = …`",
            ))
        } else if parser.eat("split") {
            self.split(parser, start)
        } else if parser.eat("choose") {
            // `choose for t in …` is accepted as well.
            parser.eat("for");
            self.choice(parser)
        } else if parser.eat("for") {
            self.for_loop(parser, start)
        } else {
            self.assignment(parser, start)
        }
    }

    /// What follows `require`.
    fn requirement(&self, parser: &mut Parser) -> Faulty<Parsed> {
        let condition = self.expression(parser.expression()?)?;
        Ok(Parsed {
            statements: vec![Statement::Require(condition.bound)],
            text: format!("require {}", condition.text),
        })
    }

    /// What follows `remove` or `mark`. Its items are added to the list in `slot`.
    fn effect(&self, parser: &mut Parser, slot: usize, start: Span) -> Faulty<Parsed> {
        let items = parser.separated(",", |parser| self.bound(parser.expression()?))?;
        Ok(Parsed {
            statements: vec![Statement::append(
                slot,
                parser.node(Kind::List(items), start),
            )],
            text: String::new(),
        })
    }

    /// What follows `split`.
    fn split(&self, parser: &mut Parser, start: Span) -> Faulty<Parsed> {
        if self.dialect == Dialect::AnyPiles {
            return Err(start.fault(
                "`split` needs a fixed number of piles; to add a pile, set p to a longer list",
            ));
        }
        if parser.at_end() || parser.sees(";") {
            return Ok(Parsed {
                statements: vec![Statement::Split(Vec::new())],
                text: "split".to_owned(),
            });
        }
        let mut texts = Vec::new();
        let parts = parser.separated(",", |parser| {
            let part = parser.expression()?;
            // A position of several piles is written as a tuple.
            texts.push(match &part.kind {
                Kind::List(cells) if cells.len() > 1 => format!("({})", cells.iter().join(", ")),
                _ => part.to_string(),
            });
            self.bound(part)
        })?;
        Ok(Parsed {
            statements: vec![Statement::Split(parts)],
            text: format!("split {}", texts.join(", ")),
        })
    }

    /// What follows `choose`.
    fn choice(&mut self, parser: &mut Parser) -> Faulty<Parsed> {
        let places = parser.separated(",", Parser::postfix)?;
        let label = places.iter().join(", ");
        let items = self.items(parser)?;
        let mut text = format!("choose {label} in {}", items.text);
        let mut statements = vec![Statement::Choose(Choice {
            targets: self.new_or_old_targets(places)?,
            items: items.bound,
            label,
        })];
        if parser.eat("if") {
            let condition = self.expression(parser.expression()?)?;
            text += &format!(" if {}", condition.text);
            statements.push(Statement::Require(condition.bound));
        }
        Ok(Parsed { statements, text })
    }

    /// What follows `for`.
    fn for_loop(&mut self, parser: &mut Parser, start: Span) -> Faulty<Parsed> {
        let places = parser.separated(",", Parser::postfix)?;
        let label = places.iter().join(", ");
        let items = self.items(parser)?;
        let targets = self.new_or_old_targets(places)?;
        if !parser.eat(":") || parser.sees("split") {
            return Err(parser.since(start).fault(
                "`for` does one change for every item, as in `for i in S: p[i] = 0`; \
                 to pick one item, write `choose`",
            ));
        }
        let body = self.statement(parser)?;
        let for_loop = Loop {
            targets,
            items: items.bound,
            body: body.statements,
        };
        Ok(Parsed {
            statements: vec![Statement::For(for_loop)],
            text: format!("for {label} in {}: {}", items.text, body.text),
        })
    }

    /// `x -= t` or `x, y = a, b`.
    fn assignment(&mut self, parser: &mut Parser, start: Span) -> Faulty<Parsed> {
        let places = parser.separated(",", Parser::postfix)?;
        let Some(operator) = parser.eat_one_of(&ASSIGNMENTS) else {
            return Err(parser.since(start).fault(
                "expected `choose`, `require`, `for`, `split`, or a change such as `x -= t`",
            ));
        };
        let mut values = parser.separated(",", |parser| self.expression(parser.expression()?))?;
        let text = format!(
            "{} {}= {}",
            places.iter().join(", "),
            operator.map_or("", Operator::symbol),
            values.iter().map(|value| &value.text).join(", ")
        );
        let value = if values.len() == 1 {
            values.remove(0).bound
        } else {
            let items = values.into_iter().map(|value| value.bound);
            parser.node(Kind::List(items.collect()), start)
        };
        let targets = match operator {
            None => self.new_or_old_targets(places)?,
            Some(_) => places
                .into_iter()
                .map(|old| self.target(old))
                .try_collect()?,
        };
        let statements = vec![Statement::Assign(Assignment {
            targets,
            operator,
            value,
        })];
        Ok(Parsed { statements, text })
    }

    /// The `in items` of a choice or a loop.
    fn items(&self, parser: &mut Parser) -> Faulty<Expression> {
        parser.expect("in")?;
        self.expression(parser.nested(Parser::disjunction)?)
    }

    fn expression(&self, node: Node) -> Faulty<Expression> {
        let text = node.to_string();
        let bound = self.bound(node)?;
        Ok(Expression { bound, text })
    }

    pub(super) fn bound(&self, mut node: Node) -> Faulty<Node> {
        // A generator may still be running when a later statement brings in a name. So its own
        // names go after every slot that a statement can take.
        let mut locals = self.locals.clone();
        locals.resize(SLOTS, String::new());
        self.scope.bind(&mut node, &mut locals)?;
        Ok(node)
    }

    /// The targets of `places`, with a slot for each name that has no meaning yet.
    fn new_or_old_targets(&mut self, places: Vec<Node>) -> Faulty<Vec<Target>> {
        let mut targets = Vec::new();
        for place in places {
            if let Kind::Name(name) = &place.kind
                && self.bound(place.clone()).is_err()
            {
                if self.locals.len() == SLOTS {
                    return Err(place.span.fault("a move has too many names"));
                }
                self.locals.push(name.clone());
            }
            targets.push(self.target(place)?);
        }
        Ok(targets)
    }

    fn target(&self, place: Node) -> Faulty<Target> {
        let span = place.span;
        match self.bound(place)?.kind {
            Kind::Local(slot) => Ok(Target::Slot(slot)),
            Kind::Call(Builtin::Index, mut parts) if let Kind::Local(slot) = parts[0].kind => {
                let index = parts.remove(1);
                Ok(Target::Item { slot, index })
            }
            _ => Err(span.fault("only a pile, state, or a name of this move can be set")),
        }
    }
}
