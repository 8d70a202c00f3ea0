//! The text of a rule file as a [`RuleFile`].

use grundy_core::{Context, Error, Result, reject};
use itertools::Itertools;

use super::{Board, MoveRule, Order, RuleFile, Statement, Target};
use crate::bind::Scope;
use crate::column::Alphabet;
use crate::eval::Evaluator;
use crate::parse::Parser;
use crate::source::{Faulty, Source, Span, nearest};
use crate::syntax::{Builtin, Kind, Node, Operator};
use crate::value::Value;

const VERSION: i128 = 1;
const KEYWORDS: [&str; 7] = [
    "version", "param", "piles", "state", "string", "move", "claim",
];
/// Names that tables and claims use.
const RESERVED: [&str; 10] = [
    "p", "g", "grundy", "outcome", "lose", "win", "any", "choose", "require", "split",
];
const MOST_PILES: i128 = 1000;
/// Slots for the piles, the state and a move's own names. Generators' names come after them.
const SLOTS: usize = 32;
const MOST_STATEMENTS: usize = 64;

/// Each declaration's lines: one at the margin, and the indented ones after it. Comments are left out.
fn declarations(text: &str) -> Vec<Vec<Span>> {
    let mut all: Vec<Vec<Span>> = Vec::new();
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let code = line.split('#').next().unwrap_or_default().trim_end();
        let span = Span {
            start: start + code.len() - code.trim_start().len(),
            end: start + code.len(),
        };
        let begins = span.start == start
            || KEYWORDS
                .iter()
                .any(|keyword| code.split_whitespace().next() == Some(keyword));
        match all.last_mut() {
            _ if code.is_empty() => {}
            Some(last) if !begins => last.push(span),
            _ => all.push(vec![span]),
        }
        start += line.len();
    }
    all
}

struct Reader<'a> {
    text: &'a str,
    given: &'a [(Option<String>, i64)],
    scope: Scope,
    board: Option<Board>,
    parameters: Vec<(String, i64)>,
    pile_names: Vec<String>,
    /// By slot, for the move being read.
    locals: Vec<String>,
    statements: usize,
    claims: Vec<String>,
    moves: Vec<MoveRule>,
    context: &'a Context,
}

impl RuleFile {
    /// `given` are the parameters' values, each by name or else by place.
    pub fn parse(
        text: &str,
        path: &str,
        given: &[(Option<String>, i64)],
        context: &Context,
    ) -> Result<Self> {
        let source = Source {
            text: text.to_owned(),
            path: Some(path.to_owned()),
        };
        let mut reader = Reader {
            text,
            given,
            scope: Scope::default(),
            board: None,
            parameters: Vec::new(),
            pile_names: Vec::new(),
            locals: vec!["p".to_owned()],
            statements: 0,
            claims: Vec::new(),
            moves: Vec::new(),
            context,
        };
        declarations(text)
            .iter()
            .try_for_each(|lines| reader.declaration(lines))
            .map_err(|fault| source.explain(fault))?;
        let Reader {
            board,
            pile_names,
            parameters,
            claims,
            moves,
            ..
        } = reader;
        let mut places = given
            .iter()
            .enumerate()
            .map(|(place, (name, _))| match name {
                Some(name) => parameters.iter().position(|(known, _)| known == name),
                None => Some(place).filter(|&place| place < parameters.len()),
            });
        if !places.clone().all(|place| place.is_some()) || !places.all_unique() {
            let names = if parameters.is_empty() {
                "no parameters".to_owned()
            } else {
                format!(
                    "the parameters {}, each once",
                    parameters.iter().map(|(name, _)| name).join(", ")
                )
            };
            reject!("{path} takes {names}");
        }
        let board = board.ok_or_else(|| {
            Error::input(grundy_core::message![
                "{path} has no `piles` or `string` line; ",
                grundy_core::Mention::RuleFile("wythoff"),
                " gives an example"
            ])
        })?;
        if moves.is_empty()
            && !matches!(&board, Board::Strings { rewrites, .. } if !rewrites.is_empty())
        {
            reject!("{path} has no `move` line");
        }
        Ok(Self {
            source,
            board,
            pile_names,
            parameters,
            claims,
            moves,
            slots: SLOTS,
        })
    }
}

impl Reader<'_> {
    fn declaration(&mut self, lines: &[Span]) -> Faulty<()> {
        self.context.poll().map_err(|error| lines[0].blame(error))?;
        let first = &self.text[lines[0].start..lines[0].end];
        let keyword = &first[..first
            .find(|symbol: char| !symbol.is_alphanumeric())
            .unwrap_or(first.len())];
        let head = Span {
            start: lines[0].start,
            end: lines[0].start + keyword.len(),
        };
        let rest = Span {
            start: head.end + usize::from(first[keyword.len()..].starts_with(':')),
            end: lines[lines.len() - 1].end,
        };
        match (keyword, &self.board) {
            ("piles" | "string", Some(_)) => {
                Err(head.fault("a game has one `piles` or `string` line"))
            }
            ("move" | "state", None) => {
                Err(head.fault("a `piles` or `string` line must come first"))
            }
            ("string", _) => self.alphabet(rest),
            ("move", Some(Board::Strings { .. })) => self.rewrite(rest),
            ("move", _) => self.move_rule(
                &[
                    &[Span {
                        start: rest.start,
                        end: lines[0].end,
                    }],
                    &lines[1..],
                ]
                .concat(),
                head.to(rest),
            ),
            ("claim", _) => {
                Parser::new(self.text, rest)
                    .and_then(|mut parser| parser.expression().and_then(|_| parser.finish()))?;
                let lines = self.text[rest.start..rest.end]
                    .lines()
                    .map(|line| line.split('#').next().unwrap_or_default().trim());
                self.claims
                    .push(lines.collect_vec().join(" ").trim().to_owned());
                Ok(())
            }
            ("version" | "param" | "piles" | "state", _) => {
                let mut parser = Parser::new(self.text, rest)?;
                match keyword {
                    "version" if self.constant(&mut parser)? != Value::Int(VERSION) => {
                        return Err(rest.fault(format!("this grundy reads version {VERSION}")));
                    }
                    "param" => self.parameter(&mut parser)?,
                    "piles" => self.piles(&mut parser)?,
                    "state" => self.state(&mut parser)?,
                    _ => {}
                }
                parser.finish()
            }
            _ => {
                let advice = nearest(keyword, KEYWORDS)
                    .map_or("indent it to continue a move".to_owned(), |near| {
                        format!("did you mean `{near}`?")
                    });
                Err(lines[0].fault(format!(
                    "a line starts with one of {}; {advice}",
                    KEYWORDS.join(", ")
                )))
            }
        }
    }

    fn evaluate(&self, mut node: Node) -> Faulty<Value> {
        let mut parameters = Scope::default();
        self.parameters.iter().for_each(|(name, value)| {
            parameters.define(name, Kind::Constant(Value::Int((*value).into())))
        });
        parameters.bind(&mut node, &mut Vec::new())?;
        Evaluator::new(&[], None, self.context).on_row(&node, 0)
    }

    fn constant(&self, parser: &mut Parser) -> Faulty<Value> {
        self.evaluate(parser.expression()?)
    }

    fn new_name(&self, parser: &mut Parser) -> Faulty<String> {
        let (span, name) = (parser.span(), parser.name()?);
        let taken = self
            .parameters
            .iter()
            .map(|(name, _)| name)
            .chain(&self.pile_names)
            .chain(&self.locals)
            .contains(&name);
        if taken || RESERVED.contains(&name.as_str()) {
            Err(span.fault(format!("the name `{name}` is taken")))
        } else {
            Ok(name)
        }
    }

    fn parameter(&mut self, parser: &mut Parser) -> Faulty<()> {
        let (span, name) = (parser.span(), self.new_name(parser)?);
        let default = parser.eat("=").then(|| self.constant(parser)).transpose()?;
        let default = default.map(|value| {
            value
                .number()
                .and_then(|number| number.try_into().ok())
                .ok_or_else(|| {
                    parser
                        .since(span)
                        .fault("a parameter is a whole number of 64 bits")
                })
        });
        let given = self.given.iter().enumerate().find(|(place, (given, _))| {
            given
                .as_ref()
                .map_or(*place == self.parameters.len(), |given| *given == name)
        });
        let value = given.map(|(_, (_, value))| *value).or(default.transpose()?);
        let value = value.ok_or_else(|| {
            span.fault(format!(
                "`{name}` has no default, so the game's name must end in `:{name}=VALUE`"
            ))
        })?;
        self.scope
            .define(&name, Kind::Constant(Value::Int(value.into())));
        self.parameters.push((name, value));
        Ok(())
    }

    fn piles(&mut self, parser: &mut Parser) -> Faulty<()> {
        let span = parser.span();
        let count = if parser.eat("any") {
            None
        } else if parser.sees_name()
            && !self.parameters.iter().any(|(name, _)| parser.sees(0, name))
        {
            while self.pile_names.is_empty() || parser.eat(",") {
                let name = self.new_name(parser)?;
                let parts = [
                    Kind::Local(0),
                    Kind::Constant(Value::Int(self.pile_names.len() as i128)),
                ];
                self.scope.define(
                    &name,
                    Kind::Call(Builtin::Index, parts.map(|kind| Node { kind, span }).into()),
                );
                self.pile_names.push(name);
            }
            Some(self.pile_names.len())
        } else {
            let count = self
                .constant(parser)?
                .number()
                .filter(|count| (1..=MOST_PILES).contains(count));
            Some(count.ok_or_else(|| {
                parser
                    .since(span)
                    .fault(format!("a game has 1 to {MOST_PILES} piles"))
            })? as usize)
        };
        let orders = [
            ("unordered", Order::Unordered),
            ("cyclic", Order::Cyclic),
            ("ordered", Order::Ordered),
        ];
        let order = orders
            .into_iter()
            .find(|(word, _)| parser.eat(word))
            .map_or(Order::Ordered, |(_, order)| order);
        self.board = Some(Board::Piles {
            count,
            order,
            state: Vec::new(),
        });
        if parser.at_end() {
            Ok(())
        } else {
            Err(parser.expected("`unordered`, `cyclic` or the end"))
        }
    }

    fn state(&mut self, parser: &mut Parser) -> Faulty<()> {
        let (span, name) = (parser.span(), self.new_name(parser)?);
        let is_pile = name == "n"
            || name
                .strip_prefix('p')
                .is_some_and(|number| number.parse::<u32>().is_ok());
        if is_pile || name != name.to_lowercase() || !self.moves.is_empty() || self.locals.len() > 8
        {
            return Err(
                span.fault("state comes before the moves, in up to 8 lower-case names other than n and p1, p2, …")
            );
        }
        let mut bounds = None;
        if parser.eat("in") {
            let fault = || span.fault("bounds are written as in `state pass in 0..1`");
            let Kind::Call(Builtin::Range, ends) = parser.expression()?.kind else {
                return Err(fault());
            };
            let ends: Vec<Value> = ends
                .into_iter()
                .map(|end| self.evaluate(end))
                .collect::<Faulty<_>>()?;
            let ends = ends
                .iter()
                .map(|end| u64::try_from(i64::try_from(end.number()?).ok()?).ok())
                .collect_tuple();
            let Some((Some(low), Some(stop))) = ends.filter(|(low, stop)| low < stop) else {
                return Err(fault());
            };
            bounds = Some(low..=stop - 1);
        }
        let Some(Board::Piles { state, .. }) = &mut self.board else {
            return Err(span.fault("a string game has no state beside its string"));
        };
        state.push(super::StateCell {
            name: name.clone(),
            bounds,
        });
        self.locals.push(name);
        Ok(())
    }

    fn alphabet(&mut self, span: Span) -> Faulty<()> {
        let text = self.text[span.start..span.end].trim();
        let (symbols, ring) = text
            .strip_suffix(" ring")
            .map_or((text, false), |symbols| (symbols, true));
        let symbols: String = symbols
            .chars()
            .filter(|symbol| !matches!(symbol, ' ' | '"' | '\''))
            .collect();
        if symbols.len() < 2
            || !symbols.chars().all_unique()
            || !symbols
                .chars()
                .all(|symbol| symbol.is_ascii_alphanumeric() || "+-._*".contains(symbol))
        {
            return Err(span.fault("expected two or more different characters, as in `string +-`, from letters, digits and + - . _ *; then `ring` if wished"));
        }
        self.board = Some(Board::Strings {
            alphabet: Alphabet::new(&symbols),
            ring,
            rewrites: Vec::new(),
        });
        Ok(())
    }

    fn rewrite(&mut self, span: Span) -> Faulty<()> {
        let Some(Board::Strings {
            alphabet, rewrites, ..
        }) = &mut self.board
        else {
            return Ok(());
        };
        let sides = self.text[span.start..span.end]
            .rsplit_once("->")
            .map(|sides| {
                <[&str; 2]>::from(sides).map(|side| side.trim().trim_matches(['"', '\'']))
            });
        match sides {
            Some([from, to])
                if !from.is_empty()
                    && from.bytes().chain(to.bytes()).all(|symbol| alphabet.symbols().contains(&symbol)) =>
            {
                rewrites.push((from.to_owned(), to.to_owned()));
                Ok(())
            }
            _ => Err(span.fault("expected one rewrite in the characters of the `string` line, as in `move ++ -> --`")),
        }
    }

    fn move_rule(&mut self, lines: &[Span], span: Span) -> Faulty<()> {
        let (shared, mut statements) = (self.locals.len(), Vec::new());
        self.statements = 0;
        let mut lines = lines.iter();
        while let Some(&first) = lines.next() {
            // As in Python, an open bracket continues a line.
            let mut line = first;
            let is_open = |line: Span| {
                self.text[line.start..line.end].matches(['(', '[']).count()
                    > self.text[line.start..line.end].matches([')', ']']).count()
            };
            while let Some(&next) = is_open(line).then(|| lines.next()).flatten() {
                line = line.to(next);
            }
            let mut parser = Parser::new(self.text, line)?;
            while !parser.at_end() {
                if matches!(statements.last(), Some(Statement::Split(_))) {
                    return Err(parser.span().fault("`split` ends a move"));
                }
                self.statement(&mut parser, &mut statements)?;
                if !parser.eat(";") {
                    parser.finish()?;
                }
            }
        }
        if statements.is_empty() {
            return Err(span.fault(
                "this move does nothing; write one such as `move choose t in 1..x; x -= t`",
            ));
        }
        self.locals.truncate(shared);
        self.moves.push(MoveRule { span, statements });
        Ok(())
    }

    fn bound(&self, mut node: Node) -> Faulty<Node> {
        let mut locals = self.locals.clone();
        locals.resize(SLOTS, String::new());
        self.scope.bind(&mut node, &mut locals).map(|()| node)
    }

    /// `a` or `a, b`.
    fn values(&self, parser: &mut Parser) -> Faulty<Vec<Node>> {
        let mut values = Vec::new();
        while values.is_empty() || parser.eat(",") {
            values.push(self.bound(parser.expression()?)?);
        }
        Ok(values)
    }

    fn targets(&mut self, nodes: Vec<Node>, may_be_new: bool) -> Faulty<Vec<Target>> {
        let target = |node: Node| {
            if let Kind::Name(name) = &node.kind
                && may_be_new
                && self.bound(node.clone()).is_err()
            {
                if self.locals.len() == SLOTS {
                    return Err(node.span.fault("a move has too many names"));
                }
                self.locals.push(name.clone());
            }
            let span = node.span;
            match self.bound(node)?.kind {
                Kind::Local(slot) => Ok(Target::Slot(slot)),
                Kind::Call(Builtin::Index, mut parts) if let Kind::Local(slot) = parts[0].kind => {
                    Ok(Target::Item(slot, parts.remove(1)))
                }
                _ => Err(span.fault("only a pile, state, or a name of this move can be set")),
            }
        };
        nodes.into_iter().map(target).collect()
    }

    fn statement(&mut self, parser: &mut Parser, statements: &mut Vec<Statement>) -> Faulty<()> {
        let start = parser.span();
        self.statements += 1;
        if self.statements > MOST_STATEMENTS {
            return Err(start.fault(format!("a move has at most {MOST_STATEMENTS} statements")));
        }
        if parser.eat("require") {
            statements.push(Statement::Require(self.bound(parser.expression()?)?));
            return Ok(());
        }
        if parser.eat("split") {
            if matches!(self.board, Some(Board::Piles { count: None, .. })) {
                return Err(start.fault(
                    "`split` needs a fixed number of piles; to add a pile, set p to a longer list",
                ));
            }
            statements.push(Statement::Split(self.values(parser)?));
            return Ok(());
        }
        let (chooses, loops) = (parser.eat("choose"), parser.eat("for"));
        let mut places = Vec::new();
        while places.is_empty() || parser.eat(",") {
            places.push(parser.postfix()?);
        }
        if !chooses && !loops {
            let operators = [
                ("=", None),
                ("+=", Some(Operator::Add)),
                ("-=", Some(Operator::Subtract)),
            ];
            let (_, operator) = operators.into_iter().find(|(sign, _)| parser.eat(sign)).ok_or_else(|| {
                parser.since(start).fault("expected `choose`, `require`, `for`, `split`, or a change such as `x -= t`")
            })?;
            let mut values = self.values(parser)?;
            let value = if values.len() == 1 {
                values.remove(0)
            } else {
                Node {
                    kind: Kind::List(values),
                    span: parser.since(start),
                }
            };
            statements.push(Statement::Assign {
                targets: self.targets(places, operator.is_none())?,
                operator,
                value,
            });
            return Ok(());
        }
        let named = places[0].span.to(places[places.len() - 1].span);
        parser.expect("in")?;
        let items = self.bound(parser.nested(Parser::disjunction)?)?;
        let targets = self.targets(places, true)?;
        if chooses {
            statements.push(Statement::Choose {
                targets,
                items,
                label: self.text[named.start..named.end].to_owned(),
            });
            if parser.eat("if") {
                statements.push(Statement::Require(self.bound(parser.expression()?)?));
            }
            return Ok(());
        }
        if !parser.eat(":") || parser.sees(0, "split") {
            return Err(parser.since(start).fault(
                "`for` does one change for every item, as in `for i in S: p[i] = 0`; to pick one item, write `choose`",
            ));
        }
        let mut body = Vec::new();
        self.statement(parser, &mut body)?;
        statements.push(Statement::For {
            targets,
            items,
            body,
        });
        Ok(())
    }
}
