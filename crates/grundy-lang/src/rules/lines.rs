//! The layout of a rule file: which lines make up each declaration.

use crate::source::Span;

/// The words that a declaration can start with.
pub(super) const KEYWORDS: [&str; 12] = [
    "version",
    "param",
    "piles",
    "state",
    "domain",
    "blocking",
    "string",
    "partition",
    "graph",
    "board",
    "move",
    "claim",
];
/// The keywords that make a whole line. They may be names too, as they could be before.
const LONE_KEYWORDS: [&str; 3] = ["partition", "graph", "board"];
/// The keywords that may also be names, as they could be before the language had them.
const SOFT_KEYWORDS: [&str; 2] = ["domain", "blocking"];
/// The words that can follow a name.
const AFTER_A_NAME: [&str; 9] = [
    "and",
    "or",
    "in",
    "if",
    "else",
    "for",
    "ordered",
    "unordered",
    "cyclic",
];

/// A line at the margin or with a keyword, and the indented lines that follow it.
pub(super) struct Declaration {
    /// One or more lines, without their indentation and comments.
    lines: Vec<Span>,
    /// The first word, which should be one of [`KEYWORDS`].
    pub keyword: Span,
    /// All that follows the keyword, and its colon if it has one.
    pub body: Span,
}

pub(super) fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or_default()
}

/// Whether an indented line starts a declaration, and does not continue one.
fn starts_declaration(code: &str) -> bool {
    let words: Vec<&str> = code.split_whitespace().collect();
    let is_used_as_a_name = || {
        let rest = words[1..].join(" ");
        let next_word = rest.split(|symbol| !is_in_name(symbol)).next();
        !rest.starts_with(|symbol| is_in_name(symbol) || symbol == '(')
            || rest.starts_with("not in")
            || next_word.is_some_and(|word| AFTER_A_NAME.contains(&word))
    };
    KEYWORDS.contains(&words[0])
        && !LONE_KEYWORDS.contains(&words[0])
        && !(SOFT_KEYWORDS.contains(&words[0]) && is_used_as_a_name())
}

/// Whether an indented line says what a game is played on, before any move could have that name.
fn opens_a_game(code: &str, earlier: &[Vec<Span>], text: &str) -> bool {
    let is_preamble = |lines: &Vec<Span>| {
        let first = lines[0].of(text);
        first.starts_with("param") || first.starts_with("version")
    };
    let is_closed =
        |lines: &Vec<Span>| !has_open_bracket(lines[0].to(lines[lines.len() - 1]).of(text));
    let word = code.trim();
    let has_it_as_a_name = |line: &Span| {
        let mut names = line.of(text).split(|symbol| !is_in_name(symbol));
        names.any(|name| name == word)
    };
    LONE_KEYWORDS.contains(&word)
        && earlier
            .iter()
            .all(|lines| is_preamble(lines) && is_closed(lines))
        && !earlier.iter().flatten().any(has_it_as_a_name)
}

fn is_in_name(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol == '_'
}

pub(super) fn declarations(text: &str) -> Vec<Declaration> {
    let mut groups: Vec<Vec<Span>> = Vec::new();
    let mut margin = 0;
    for line in text.split_inclusive('\n') {
        let code = without_comment(line).trim_end();
        let indent = code.len() - code.trim_start().len();
        let span = Span::new(margin + indent, margin + code.len());
        margin += line.len();
        if code.is_empty() {
            continue;
        }
        let continues =
            indent > 0 && !starts_declaration(code) && !opens_a_game(code, &groups, text);
        match groups.last_mut() {
            Some(group) if continues => group.push(span),
            _ => groups.push(vec![span]),
        }
    }
    let declaration = |lines| Declaration::new(lines, text);
    groups.into_iter().map(declaration).collect()
}

impl Declaration {
    fn new(lines: Vec<Span>, text: &str) -> Self {
        let first = lines[0].of(text);
        let after_keyword = first.trim_start_matches(char::is_alphanumeric);
        let after_colon = after_keyword.strip_prefix(':').unwrap_or(after_keyword);
        let keyword = Span::new(lines[0].start, lines[0].end - after_keyword.len());
        let body = Span::new(lines[0].end - after_colon.len(), lines[lines.len() - 1].end);
        Self {
            lines,
            keyword,
            body,
        }
    }

    pub(super) fn first_line(&self) -> Span {
        self.lines[0]
    }

    /// The lines of the body, without their comments.
    pub(super) fn body_lines(&self) -> impl Iterator<Item = Span> {
        let first = Span::new(self.body.start, self.lines[0].end);
        [first].into_iter().chain(self.lines[1..].iter().copied())
    }

    /// The lines of the body. As in Python, an open bracket continues a line.
    pub(super) fn logical_lines(&self, text: &str) -> Vec<Span> {
        let mut logical = Vec::new();
        let mut current = Span::new(self.body.start, self.lines[0].end);
        for &next in &self.lines[1..] {
            if has_open_bracket(current.of(text)) {
                current = current.to(next);
            } else {
                logical.push(current);
                current = next;
            }
        }
        logical.push(current);
        logical
    }
}

fn has_open_bracket(line: &str) -> bool {
    line.matches(['(', '[']).count() > line.matches([')', ']']).count()
}
