//! Reading the declarations of a rule file.

use std::ops::RangeInclusive;

use grundy_core::{Context, Mention, Result, reject};
use itertools::Itertools;

use super::board::{Board, Order, StateCell};
use super::file::{Condition, RuleFile};
use super::graph::GraphTraits;
use super::lines::{Declaration, KEYWORDS, declarations, without_comment};
use super::parameters::Parameters;
use super::read_move::MoveReader;
use super::statement::{MoveRule, PILES_SLOT};
use super::{graph, partitions, strings, tile};
use crate::bind::Scope;
use crate::source::{Blame, Fault, Faulty, Source, Span};
use crate::spelling::nearest;
use crate::syntax::{Builtin, Kind, Node, Parser};
use crate::value::Value;

/// The version of the language that this reads.
const VERSION: i128 = 1;
/// Names that tables, claims and moves give a meaning of their own.
const RESERVED: [&str; 10] = [
    "p", "g", "grundy", "outcome", "lose", "win", "any", "choose", "require", "split",
];
/// The words that may end a `piles` line.
const ORDERS: [(&str, Order); 3] = [
    ("unordered", Order::Unordered),
    ("cyclic", Order::Cyclic),
    ("ordered", Order::Ordered),
];
/// The lines that say what a game is played on, for messages.
const BOARD_LINES: &str = "`piles`, `string`, `partition`, `graph` or `board`";
/// Each pile is a column of a table, so a larger number is most likely a slip.
const MOST_PILES: usize = 1000;
/// Each state cell takes a slot in every move, and most slots are kept for the move's own names.
const MOST_STATE_CELLS: usize = 8;

impl RuleFile {
    /// Reads a rule file. `path` is its name in errors.
    ///
    /// `given` are the values of its parameters, each by name or else by place.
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
        let mut reader = Reader::new(text, given, context);
        for declaration in declarations(text) {
            reader
                .declaration(&declaration)
                .map_err(|fault| source.explain(fault))?;
        }
        reader.finish(source, path)
    }
}

/// What the declarations so far have said.
struct Reader<'a> {
    text: &'a str,
    context: &'a Context,
    /// The parameters and the named piles, for moves to use.
    scope: Scope,
    board: Option<Board>,
    parameters: Parameters<'a>,
    pile_names: Vec<String>,
    state_names: Vec<String>,
    claims: Vec<String>,
    domain: Vec<Condition>,
    blocking: Option<u64>,
    moves: Vec<MoveRule>,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, given: &'a [(Option<String>, i64)], context: &'a Context) -> Self {
        Self {
            text,
            context,
            scope: Scope::default(),
            board: None,
            parameters: Parameters::new(given, context),
            pile_names: Vec::new(),
            state_names: Vec::new(),
            claims: Vec::new(),
            domain: Vec::new(),
            blocking: None,
            moves: Vec::new(),
        }
    }

    /// The file that the declarations add up to, unless a part of it is missing.
    fn finish(self, source: Source, path: &str) -> Result<RuleFile> {
        self.parameters.check_given(path)?;
        let Some(board) = self.board else {
            let example = Mention::RuleFile("wythoff".to_owned());
            reject!([
                "{path} has no {BOARD_LINES} line; ",
                example,
                " gives an example"
            ]);
        };
        let has_moves = match &board {
            Board::Piles { .. } | Board::Partition | Board::Graph(_) => !self.moves.is_empty(),
            Board::Squares { tiles } => !tiles.is_empty(),
            Board::Strings { rewrites, .. } => !rewrites.is_empty(),
        };
        if !has_moves {
            reject!("{path} has no `move` line");
        }
        if self.blocking.is_some()
            && let Some(rule) = self.moves.iter().find(|rule| rule.splits())
        {
            return Err(source.explain(rule.span.fault(
                "a blocking game cannot `split`: it has outcomes only, \
                 and those of the parts do not decide a sum",
            )));
        }
        if self.blocking.is_some() && !matches!(board, Board::Piles { .. } | Board::Strings { .. })
        {
            reject!("{path} has a `blocking` line, which is only for games on piles and strings");
        }
        Ok(RuleFile {
            source,
            board,
            parameters: self.parameters.values,
            pile_names: self.pile_names,
            claims: self.claims,
            blocking: self.blocking,
            domain: self.domain,
            moves: self.moves,
        })
    }

    fn declaration(&mut self, declaration: &Declaration) -> Faulty<()> {
        self.context.poll().blame(declaration.first_line())?;
        let Declaration { keyword, body, .. } = *declaration;
        match (keyword.of(self.text), &mut self.board) {
            ("piles" | "string" | "partition" | "graph" | "board", Some(_)) => {
                return Err(keyword.fault(format!("a game has one {BOARD_LINES} line")));
            }
            ("move" | "state" | "domain", None) => {
                return Err(keyword.fault(format!("a {BOARD_LINES} line must come first")));
            }
            ("version", _) => {
                self.read_body(body, |reader, parser| reader.version(parser, body))?
            }
            ("param", _) => self.read_body(body, Self::parameter)?,
            ("piles", _) => self.read_body(body, Self::piles)?,
            ("state", _) => self.read_body(body, Self::state)?,
            ("domain", _) => self.read_body(body, Self::domain)?,
            ("blocking", _) => self.read_body(body, Self::blocking)?,
            ("string", _) => self.board = Some(strings::read_board(self.text, body)?),
            ("partition", _) => self.lone_board(Board::Partition, body)?,
            ("graph", _) => self.lone_board(Board::Graph(GraphTraits::default()), body)?,
            ("board", _) => self.lone_board(Board::Squares { tiles: Vec::new() }, body)?,
            ("move", Some(board)) => match board {
                Board::Strings {
                    alphabet, rewrites, ..
                } => rewrites.push(strings::read_rewrite(self.text, body, alphabet)?),
                Board::Piles { .. } => {
                    let reader = MoveReader::on_piles(&self.scope, board, &self.state_names);
                    self.moves.push(reader.read(self.text, declaration)?);
                }
                Board::Partition => {
                    self.moves
                        .push(partitions::read_move(self.text, declaration, &self.scope)?);
                }
                Board::Graph(traits) => {
                    self.moves.push(graph::read_move(
                        self.text,
                        declaration,
                        &self.scope,
                        traits,
                    )?);
                }
                Board::Squares { tiles } => {
                    tiles.extend(tile::read_move(self.text, declaration, &self.parameters)?);
                }
            },
            ("claim", _) => self.claim(body)?,
            (word, _) => return Err(unknown_keyword(word, declaration.first_line())),
        }
        Ok(())
    }

    /// Runs `read` on the tokens of `body`, all of which it must use.
    fn read_body(
        &mut self,
        body: Span,
        read: impl FnOnce(&mut Self, &mut Parser) -> Faulty<()>,
    ) -> Faulty<()> {
        let mut parser = Parser::new(self.text, body)?;
        read(self, &mut parser)?;
        parser.finish()
    }

    /// A line of one word, such as `graph`.
    fn lone_board(&mut self, board: Board, body: Span) -> Faulty<()> {
        if !Parser::new(self.text, body)?.at_end() {
            return Err(body.fault(
                "this line is one word: a position is given when the game is solved, not in its rules",
            ));
        }
        self.board = Some(board);
        Ok(())
    }

    /// Reads a name that has no meaning yet.
    fn new_name(&self, parser: &mut Parser) -> Faulty<String> {
        let span = parser.span();
        let name = parser.name()?;
        let is_taken = RESERVED.contains(&name.as_str())
            || self.parameters.names().contains(&name)
            || self.pile_names.contains(&name)
            || self.state_names.contains(&name);
        if is_taken {
            return Err(span.fault(format!("the name `{name}` is taken")));
        }
        Ok(name)
    }

    /// `version 1`
    fn version(&self, parser: &mut Parser, body: Span) -> Faulty<()> {
        if self.parameters.evaluate(parser.expression()?)? != Value::Int(VERSION) {
            return Err(body.fault(format!("this grundy reads version {VERSION}")));
        }
        Ok(())
    }

    /// `param k` or `param k = 2`.
    fn parameter(&mut self, parser: &mut Parser) -> Faulty<()> {
        let start = parser.span();
        let name = self.new_name(parser)?;
        let meaning = self.parameters.declare(&name, start, parser)?;
        self.scope.define(&name, meaning);
        Ok(())
    }

    /// `piles any`, `piles x, y` or `piles 5`, and then the order.
    fn piles(&mut self, parser: &mut Parser) -> Faulty<()> {
        let count = if parser.eat("any") {
            None
        } else if parser.sees_word() && !self.parameters.names().any(|name| parser.sees(name)) {
            Some(self.named_piles(parser)?)
        } else {
            Some(self.pile_count(parser)?)
        };
        let order = parser.eat_one_of(&ORDERS).unwrap_or(Order::Ordered);
        if !parser.at_end() {
            return Err(parser.expected("`unordered`, `cyclic` or the end"));
        }
        self.board = Some(Board::Piles {
            count,
            order,
            state: Vec::new(),
        });
        Ok(())
    }

    /// Defines each name as an item of `p`, and gives their number.
    fn named_piles(&mut self, parser: &mut Parser) -> Faulty<usize> {
        parser.separated(",", |parser| {
            let name = self.new_name(parser)?;
            let place = Node::integer(self.pile_names.len() as i128);
            let pile = Node::index(Kind::Local(PILES_SLOT).into(), place);
            self.scope.define(&name, pile.kind);
            self.pile_names.push(name);
            Ok(())
        })?;
        Ok(self.pile_names.len())
    }

    fn pile_count(&self, parser: &mut Parser) -> Faulty<usize> {
        let start = parser.span();
        let count = self.parameters.evaluate(parser.expression()?)?;
        match count.number().map(usize::try_from) {
            Some(Ok(count @ 1..=MOST_PILES)) => Ok(count),
            _ => {
                let message = format!("a game has 1 to {MOST_PILES} piles");
                Err(parser.since(start).fault(message))
            }
        }
    }

    /// `state r` or `state pass in 0..1`.
    fn state(&mut self, parser: &mut Parser) -> Faulty<()> {
        let span = parser.span();
        let name = self.new_name(parser)?;
        let is_allowed = !is_pile_column(&name)
            && name == name.to_lowercase()
            && self.moves.is_empty()
            && self.state_names.len() < MOST_STATE_CELLS;
        if !is_allowed {
            return Err(span.fault(format!(
                "state comes before the moves, \
                 in up to {MOST_STATE_CELLS} lower-case names other than n and p1, p2, …"
            )));
        }
        let mut bounds = None;
        if parser.eat("in") {
            bounds = Some(self.state_bounds(parser.expression()?, span)?);
        }
        let Some(Board::Piles { state, .. }) = &mut self.board else {
            return Err(span.fault("only a game on piles has state beside them"));
        };
        self.state_names.push(name.clone());
        state.push(StateCell { name, bounds });
        Ok(())
    }

    fn state_bounds(&self, range: Node, name: Span) -> Faulty<RangeInclusive<u64>> {
        let malformed = || name.fault("bounds are written as in `state pass in 0..1`");
        let Kind::Call(Builtin::Range, arguments) = range.kind else {
            return Err(malformed());
        };
        let mut ends = Vec::new();
        for argument in arguments {
            ends.push(self.parameters.number(argument)?);
        }
        match ends[..] {
            [Some(low @ 0..), Some(stop)] if low < stop => Ok(low as u64..=stop as u64 - 1),
            _ => Err(malformed()),
        }
    }

    /// `domain a >= b >= c`
    fn domain(&mut self, parser: &mut Parser) -> Faulty<()> {
        let start = parser.span();
        let Some(board @ Board::Piles { .. }) = &self.board else {
            return Err(start.fault("only a game on piles can have a domain"));
        };
        let reader = MoveReader::on_piles(&self.scope, board, &self.state_names);
        let test = reader.bound(parser.expression()?)?;
        let span = parser.since(start);
        self.domain.push(Condition { test, span });
        Ok(())
    }

    /// `blocking 2`
    fn blocking(&mut self, parser: &mut Parser) -> Faulty<()> {
        let start = parser.span();
        if self.blocking.is_some() {
            return Err(start.fault("a game has one `blocking` line"));
        }
        let Some(needed @ 1..) = self.parameters.number(parser.expression()?)? else {
            return Err(parser.since(start).fault(
                "this is the number of losing options that a win takes, so it is at least 1",
            ));
        };
        self.blocking = Some(needed as u64);
        Ok(())
    }

    /// A claim is kept as one line of text, since its names are bound only when there is a table.
    fn claim(&mut self, body: Span) -> Faulty<()> {
        Parser::new(self.text, body)?.whole_expression()?;
        let lines = body.of(self.text).lines();
        let claim = lines.map(|line| without_comment(line).trim()).join(" ");
        self.claims.push(claim.trim().to_owned());
        Ok(())
    }
}

/// Whether a table may have this name for a pile.
fn is_pile_column(name: &str) -> bool {
    let is_number = |digits: &str| digits.parse::<u32>().is_ok();
    name == "n" || name.strip_prefix('p').is_some_and(is_number)
}

fn unknown_keyword(word: &str, line: Span) -> Fault {
    let advice = match nearest(word, KEYWORDS) {
        Some(near) => format!("did you mean `{near}`?"),
        None => "indent it to continue a move".to_owned(),
    };
    let keywords = KEYWORDS.join(", ");
    line.fault(format!("a line starts with one of {keywords}; {advice}"))
}
