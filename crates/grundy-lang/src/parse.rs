//! Tokens as a tree, with Python's precedence.

use crate::builtins::FUNCTIONS;
use crate::lex::{self, Token};
use crate::source::{Fault, Faulty, Span, nearest};
use crate::syntax::{Builtin, Clause, Comparison, Kind, MAX_DEPTH, Node, Operator};
use crate::value::Value;

const KEYWORDS: &[&str] = &[
    "and", "or", "not", "if", "else", "for", "in", "is", "True", "False", "None",
];

/// Left-associative operators, with how tightly each binds.
const OPERATORS: &[(&str, Operator, u8)] = &[
    ("|", Operator::Or, 1),
    ("^", Operator::Xor, 2),
    ("&", Operator::And, 3),
    ("<<", Operator::ShiftLeft, 4),
    (">>", Operator::ShiftRight, 4),
    ("+", Operator::Add, 5),
    ("-", Operator::Subtract, 5),
    ("*", Operator::Multiply, 6),
    ("//", Operator::Divide, 6),
    ("%", Operator::Remainder, 6),
];

const COMPARISONS: &[(&str, Comparison)] = &[
    ("==", Comparison::Equal),
    ("!=", Comparison::NotEqual),
    ("<", Comparison::Less),
    ("<=", Comparison::LessOrEqual),
    (">", Comparison::Greater),
    (">=", Comparison::GreaterOrEqual),
    ("in", Comparison::In),
];

pub(crate) struct Parser {
    tokens: Vec<(Token, Span)>,
    at: usize,
    depth: usize,
}

fn constant(value: Value, span: Span) -> Node {
    Node {
        kind: Kind::Constant(value),
        span,
    }
}

fn too_deep(span: Span) -> Fault {
    span.fault(format!(
        "this nests more than {MAX_DEPTH} levels deep, which is the limit; a list with sum() or `in` does not nest"
    ))
}

impl std::str::FromStr for Node {
    type Err = grundy_core::Error;

    /// Parses an expression, and leaves its names unbound.
    fn from_str(text: &str) -> grundy_core::Result<Self> {
        let read = || {
            let end = text.len();
            let mut parser = Parser::new(text, Span { start: 0, end })?;
            let node = parser.expression()?;
            parser.finish().map(|()| node)
        };
        let source = crate::source::Source {
            text: text.to_owned(),
            path: None,
        };
        read().map_err(|fault| source.explain(fault))
    }
}

pub(crate) fn binary(operator: Operator, left: Node, right: Node) -> Faulty<Node> {
    let span = left.span.to(right.span);
    shallow(Node {
        kind: Kind::Binary(operator, left.into(), right.into()),
        span,
    })
}

/// A chain such as `1 + 1 + …` deepens the tree without deepening the parser.
fn shallow(node: Node) -> Faulty<Node> {
    if node.depth() > MAX_DEPTH {
        Err(too_deep(node.span))
    } else {
        Ok(node)
    }
}

impl Parser {
    pub(crate) fn new(text: &str, within: Span) -> Faulty<Self> {
        Ok(Self {
            tokens: lex::tokens(text, within)?,
            at: 0,
            depth: 0,
        })
    }

    pub(crate) fn span(&self) -> Span {
        self.tokens[self.at].1
    }

    /// From `start` to the last token read.
    pub(crate) fn since(&self, start: Span) -> Span {
        Span {
            start: start.start,
            end: self.tokens[self.at.saturating_sub(1)]
                .1
                .end
                .max(start.start),
        }
    }

    /// Whether the token `ahead` places on is this word or symbol.
    pub(crate) fn sees(&self, ahead: usize, text: &str) -> bool {
        match self.tokens.get(self.at + ahead) {
            Some((Token::Word(word), _)) => word == text,
            Some((Token::Symbol(symbol), _)) => *symbol == text,
            _ => false,
        }
    }

    pub(crate) fn sees_name(&self) -> bool {
        matches!(self.tokens[self.at].0, Token::Word(_))
    }

    pub(crate) fn eat(&mut self, text: &str) -> bool {
        let seen = self.sees(0, text);
        self.at += usize::from(seen);
        seen
    }

    pub(crate) fn at_end(&self) -> bool {
        self.tokens[self.at].0 == Token::End
    }

    pub(crate) fn expected(&self, what: &str) -> Fault {
        self.span().fault(match &self.tokens[self.at].0 {
            Token::End => format!("expected {what}, but the text ends here"),
            Token::Symbol("=") => format!("expected {what}; to compare, write `==`"),
            Token::Word(word) if word == "xor" => format!("expected {what}; xor is written `^`"),
            Token::Word(word) if word == "mod" => {
                format!("expected {what}; a remainder is written `%`")
            }
            _ => format!("expected {what}"),
        })
    }

    pub(crate) fn expect(&mut self, text: &str) -> Faulty<()> {
        if self.eat(text) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{text}`")))
        }
    }

    pub(crate) fn finish(&self) -> Faulty<()> {
        if self.at_end() {
            Ok(())
        } else {
            Err(self.expected("an operator or the end"))
        }
    }

    pub(crate) fn name(&mut self) -> Faulty<String> {
        match &self.tokens[self.at].0 {
            Token::Word(word) if !KEYWORDS.contains(&word.as_str()) => {
                self.at += 1;
                Ok(word.clone())
            }
            _ => Err(self.expected("a name")),
        }
    }

    /// `a`, `a, b` or `(a, b)`.
    pub(crate) fn names(&mut self) -> Faulty<Vec<String>> {
        let bracketed = self.eat("(");
        let mut names = vec![self.name()?];
        while self.eat(",") {
            names.push(self.name()?);
        }
        if bracketed {
            self.expect(")")?;
        }
        Ok(names)
    }

    pub(crate) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Faulty<T>) -> Faulty<T> {
        if self.depth >= MAX_DEPTH {
            return Err(too_deep(self.span()));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    fn node(&self, kind: Kind, start: Span) -> Node {
        Node {
            kind,
            span: self.since(start),
        }
    }

    pub(crate) fn expression(&mut self) -> Faulty<Node> {
        self.nested(|parser| {
            let start = parser.span();
            let chosen = parser.disjunction()?;
            if !parser.eat("if") {
                return Ok(chosen);
            }
            let condition = parser.disjunction()?;
            parser.expect("else")?;
            let otherwise = parser.expression()?;
            Ok(parser.node(Kind::If([condition, chosen, otherwise].into()), start))
        })
    }

    pub(crate) fn disjunction(&mut self) -> Faulty<Node> {
        self.joined("or", Kind::Or, |parser| {
            parser.joined("and", Kind::And, Self::negation)
        })
    }

    fn joined(
        &mut self,
        word: &str,
        kind: fn(Vec<Node>) -> Kind,
        operand: fn(&mut Self) -> Faulty<Node>,
    ) -> Faulty<Node> {
        let start = self.span();
        let mut operands = vec![operand(self)?];
        while self.eat(word) {
            operands.push(operand(self)?);
        }
        Ok(if operands.len() == 1 {
            operands.remove(0)
        } else {
            self.node(kind(operands), start)
        })
    }

    fn negation(&mut self) -> Faulty<Node> {
        let start = self.span();
        if self.eat("not") {
            let operand = self.nested(Self::negation)?;
            return Ok(self.node(Kind::Not(operand.into()), start));
        }
        let mut operands = vec![self.span_of_numbers()?];
        let mut comparisons = Vec::new();
        while let Some(comparison) = self.comparison() {
            comparisons.push(comparison);
            operands.push(self.span_of_numbers()?);
        }
        Ok(if comparisons.is_empty() {
            operands.remove(0)
        } else {
            self.node(Kind::Compare(operands, comparisons), start)
        })
    }

    fn comparison(&mut self) -> Option<Comparison> {
        if self.sees(0, "not") && self.sees(1, "in") {
            self.at += 2;
            return Some(Comparison::NotIn);
        }
        if self.eat("is") {
            return Some(if self.eat("not") {
                Comparison::NotEqual
            } else {
                Comparison::Equal
            });
        }
        COMPARISONS
            .iter()
            .find(|(symbol, _)| self.eat(symbol))
            .map(|(_, comparison)| *comparison)
    }

    /// `a..b` is `range(a, b + 1)`.
    fn span_of_numbers(&mut self) -> Faulty<Node> {
        let start = self.span();
        let low = self.operators(0)?;
        if !self.eat("..") {
            return Ok(low);
        }
        let high = self.operators(0)?;
        let one = constant(Value::Int(1), high.span);
        Ok(self.node(
            Kind::Call(Builtin::Range, vec![low, binary(Operator::Add, high, one)?]),
            start,
        ))
    }

    fn operators(&mut self, above: u8) -> Faulty<Node> {
        let mut left = self.unary()?;
        while let Some(&(_, operator, level)) = OPERATORS
            .iter()
            .find(|(symbol, _, level)| *level > above && self.eat(symbol))
        {
            left = binary(operator, left, self.operators(level)?)?;
        }
        Ok(left)
    }

    fn unary(&mut self) -> Faulty<Node> {
        let start = self.span();
        let signs = [
            ("-", 0, Operator::Subtract),
            ("+", 0, Operator::Add),
            ("~", -1, Operator::Subtract),
        ];
        if let Some((_, left, operator)) = signs.into_iter().find(|(sign, ..)| self.eat(sign)) {
            return binary(
                operator,
                constant(Value::Int(left), start),
                self.nested(Self::unary)?,
            );
        }
        let base = self.postfix()?;
        if self.eat("**") {
            binary(Operator::Power, base, self.nested(Self::unary)?)
        } else {
            Ok(base)
        }
    }

    pub(crate) fn postfix(&mut self) -> Faulty<Node> {
        let start = self.span();
        let mut node = self.atom()?;
        loop {
            let kind = if self.eat("[") {
                self.subscript(node)?
            } else if self.eat(".") {
                if !self.eat("count") {
                    return Err(
                        self.expected("`count`, which is the only method that a list has here")
                    );
                }
                self.expect("(")?;
                let item = self.expression()?;
                self.expect(")")?;
                Kind::Call(Builtin::Count, vec![node, item])
            } else {
                return Ok(node);
            };
            node = shallow(self.node(kind, start))?;
        }
    }

    fn subscript(&mut self, list: Node) -> Faulty<Kind> {
        let mut arguments = vec![list];
        loop {
            let omitted = self.sees(0, ":") || (arguments.len() > 1 && self.sees(0, "]"));
            arguments.push(if omitted {
                constant(Value::None, self.span())
            } else {
                self.expression()?
            });
            if arguments.len() == 4 || !self.eat(":") {
                break;
            }
        }
        if arguments.len() == 3 {
            arguments.push(constant(Value::None, self.span()));
        }
        self.expect("]")?;
        Ok(Kind::Call(
            if arguments.len() == 2 {
                Builtin::Index
            } else {
                Builtin::Slice
            },
            arguments,
        ))
    }

    fn atom(&mut self) -> Faulty<Node> {
        let (token, start) = self.tokens[self.at].clone();
        let value = match token {
            Token::Number(number) => Value::Int(number),
            Token::Text(text) => Value::text(&text),
            Token::Word(word) if word == "True" || word == "False" => Value::Bool(word == "True"),
            Token::Word(word) if word == "None" => Value::None,
            Token::Word(word) if !KEYWORDS.contains(&word.as_str()) => {
                self.at += 1;
                let kind = if self.eat("(") {
                    self.call(&word, start)?
                } else {
                    Kind::Name(word)
                };
                return Ok(self.node(kind, start));
            }
            Token::Symbol(open @ ("(" | "[" | "{")) => {
                self.at += 1;
                let kind = self.bracketed(open)?;
                let node = self.node(kind, start);
                return Ok(if open == "{" {
                    self.node(Kind::Call(Builtin::Set, vec![node]), start)
                } else {
                    node
                });
            }
            _ => return Err(self.expected("a number, a name or a bracket")),
        };
        self.at += 1;
        Ok(constant(value, start))
    }

    fn bracketed(&mut self, open: &str) -> Faulty<Kind> {
        let close = match open {
            "(" => ")",
            "[" => "]",
            _ => "}",
        };
        let mut items = Vec::new();
        while !self.eat(close) {
            let generates = items.is_empty();
            let item = self.expression()?;
            if generates && (self.sees(0, "for") || (open == "(" && self.sees(0, close))) {
                let whole = self.generator(item)?;
                self.expect(close)?;
                return Ok(whole.kind);
            }
            items.push(item);
            if !self.sees(0, close) && !self.eat(",") {
                return Err(self.expected(&format!("`{close}`")));
            }
        }
        Ok(Kind::List(items))
    }

    /// `element`, with any `for` clauses that follow it.
    fn generator(&mut self, element: Node) -> Faulty<Node> {
        let start = element.span;
        let mut clauses = Vec::new();
        while self.eat("for") {
            if clauses.len() == 16 {
                return Err(self
                    .span()
                    .fault("a generator has at most 16 `for` clauses"));
            }
            let names = self.names()?;
            self.expect("in")?;
            let mut clause = Clause {
                names,
                slot: 0,
                items: self.nested(Self::disjunction)?,
                conditions: Vec::new(),
            };
            while self.eat("if") {
                clause.conditions.push(self.nested(Self::disjunction)?);
            }
            clauses.push(clause);
        }
        Ok(if clauses.is_empty() {
            element
        } else {
            self.node(Kind::Generator(element.into(), clauses), start)
        })
    }

    fn call(&mut self, name: &str, start: Span) -> Faulty<Kind> {
        let Some(&(_, mut builtin, fewest, most)) =
            FUNCTIONS.iter().find(|(known, ..)| *known == name)
        else {
            let names = FUNCTIONS.iter().map(|(name, ..)| *name);
            return Err(start.fault(match nearest(name, names.clone()) {
                Some(near) => format!("there is no function `{name}`; did you mean `{near}`?"),
                None => {
                    format!(
                        "there is no function `{name}`; the functions are {}",
                        names.collect::<Vec<_>>().join(", ")
                    )
                }
            }));
        };
        let mut arguments = Vec::new();
        while !self.eat(")") {
            if self.sees_name() && self.sees(1, "=") {
                if !self.sees(0, "default") || arguments.len() != 1 {
                    let advice = "give arguments by place, or to compare, write `==`";
                    return Err(self.span().fault(format!(
                        "the only keyword is `default`, after one list; {advice}"
                    )));
                }
                builtin = match builtin {
                    Builtin::Min => Builtin::MinOr,
                    Builtin::Max => Builtin::MaxOr,
                    _ => return Err(self.span().fault("only min and max take a default")),
                };
                self.at += 2;
                arguments.push(self.expression()?);
                self.expect(")")?;
                break;
            }
            let argument = self.expression()?;
            arguments.push(self.generator(argument)?);
            if !self.sees(0, ")") && !self.eat(",") {
                return Err(self.expected("`,` or `)`"));
            }
        }
        match (builtin, arguments.len()) {
            (Builtin::List | Builtin::Set, 0) => {
                arguments.push(self.node(Kind::List(Vec::new()), start))
            }
            (Builtin::Int, 2) => builtin = Builtin::IntInBase,
            _ => {}
        }
        if !(fewest..=most).contains(&arguments.len()) {
            let wanted = match most {
                usize::MAX => format!("at least {fewest}"),
                _ if most == fewest => most.to_string(),
                _ => format!("{fewest} to {most}"),
            };
            return Err(self.since(start).fault(format!(
                "`{name}` is given {} arguments and takes {wanted}",
                arguments.len()
            )));
        }
        Ok(Kind::Call(builtin, arguments))
    }
}
