//! The one string that names each game, such as `misere:octal:0.77` or `my.game:3`.

use grundy_core::heap::{Code, HeapRule};
use grundy_core::{Context, Error, Mention, Result, message, reject, words};
use grundy_lang::nearest;
use grundy_lang::rules::{Board, RuleFile};
use itertools::Itertools;

use crate::built_in::extended_code::{self, Meaning};
use crate::built_in::{Flip, HeapGame, MatchNim, subtrahends};
use crate::catalogue::{self, ALIASES, Listing};
use crate::game::Game;
use crate::on_graphs::OnGraphs;
use crate::on_partitions::OnPartitions;
use crate::rule_source::RuleSource;
use crate::ruled::Ruled;

const RULE_FILE_ENDING: &str = ".game";
const OCTAL: u32 = 8;
const HEXADECIMAL: u32 = 16;

/// A name, parted at the colon before its parameters.
struct Name<'a> {
    head: &'a str,
    parameters: Option<&'a str>,
}

impl<'a> Name<'a> {
    /// A name such as `my.game:2`. The path may have colons of its own.
    fn of_rule_file(name: &'a str) -> Option<Self> {
        let lower_case = name.to_ascii_lowercase();
        match lower_case.find(&format!("{RULE_FILE_ENDING}:")) {
            Some(start) => {
                let (head, rest) = name.split_at(start + RULE_FILE_ENDING.len());
                Some(Self {
                    head,
                    parameters: rest.strip_prefix(':'),
                })
            }
            None => lower_case.ends_with(RULE_FILE_ENDING).then_some(Self {
                head: name,
                parameters: None,
            }),
        }
    }

    fn new(name: &'a str) -> Self {
        match name.split_once(':') {
            Some((head, parameters)) => Self {
                head,
                parameters: Some(parameters.trim()),
            },
            None => Self {
                head: name,
                parameters: None,
            },
        }
    }

    /// The head as the catalogue spells it: `Grundy's game` is `grundys-game`.
    fn standard_head(&self) -> String {
        let head = self.head.trim().to_lowercase();
        head.replace(['\'', '’'], "").replace([' ', '_'], "-")
    }
}

/// The rest of a name that begins with `misere:`.
fn after_misere(name: &str) -> Option<&str> {
    let (head, rest) = name.trim().split_once(':')?;
    matches!(head, "misere" | "misère").then_some(rest.trim())
}

/// The name of the same game in misère play.
pub fn in_misere_play(name: &str) -> String {
    match after_misere(name) {
        Some(_) => name.to_owned(),
        None => format!("misere:{name}"),
    }
}

/// The base of the digits in a name such as `octal:0.77` or `misere:hex:0.3F`.
pub fn base_of_code(name: &str) -> u32 {
    let normal = after_misere(name).unwrap_or(name);
    match Name::new(normal).standard_head().as_str() {
        "hex" | "hexadecimal" => HEXADECIMAL,
        _ => OCTAL,
    }
}

/// The path of the rule file that a game's name refers to, if it refers to one.
pub fn rule_file_in(name: &str) -> Option<&str> {
    let normal = after_misere(name).unwrap_or(name.trim());
    Name::of_rule_file(normal).map(|name| name.head)
}

impl Game {
    /// The game that `name` stands for. `files` has the rule files.
    pub fn parse(name: &str, files: &dyn RuleSource, context: &Context) -> Result<Self> {
        match after_misere(name) {
            Some(normal) if after_misere(normal).is_some() => reject!("`misere:` is written once"),
            Some(normal) => normal_game(normal, files, context).map(Self::misere),
            None => normal_game(name.trim(), files, context),
        }
    }
}

fn normal_game(text: &str, files: &dyn RuleSource, context: &Context) -> Result<Game> {
    if let Some(Name {
        head: path,
        parameters,
    }) = Name::of_rule_file(text)
    {
        let rules = files.text(path, context)?;
        return of_rules(path, &rules, parameters, context);
    }
    let name = Name::new(text);
    let head = name.standard_head();
    if let Some(game) = built_in(&head, name.parameters, context)? {
        return Ok(game);
    }
    if let Some(rules) = catalogue::rule_text(&head) {
        return of_rules(&head, rules, name.parameters, context);
    }
    if name.parameters.is_none() {
        if let Some(alias) = ALIASES.iter().find(|alias| alias.name == head) {
            return Ok(code_game(alias.code, OCTAL, context)?.with_caveat(alias.caveat));
        }
        let begins_as_code = text.starts_with(|first: char| first == '.' || first.is_ascii_digit());
        if begins_as_code && text.contains('.') {
            return code_game(text, OCTAL, context);
        }
    }
    Err(unknown(&head, text))
}

/// The game of a rule file. `parameters` is what follows the colon in its name.
fn of_rules(name: &str, text: &str, parameters: Option<&str>, context: &Context) -> Result<Game> {
    let given = parameters.into_iter().flat_map(|text| text.split(','));
    let given: Vec<_> = given.map(parse_parameter).try_collect()?;
    let rules = RuleFile::parse(text, name, &given, context)?;
    let mut name = name.to_owned();
    if !rules.parameters.is_empty() {
        let mut values = rules.parameters.iter().map(|(_, value)| value);
        name = format!("{name}:{}", values.join(","));
    }
    Ok(match rules.board {
        Board::Piles { .. } | Board::Strings { .. } => Game::new(Ruled::new(name, rules)),
        Board::Partition => Game::new(OnPartitions::new(name, rules)),
        Board::Graph(_) | Board::Squares { .. } => Game::new(OnGraphs::new(name, rules)),
    })
}

/// Reads `3`, `-1` or `k=3`: a parameter's name if it has one, and its value.
fn parse_parameter(text: &str) -> Result<(Option<String>, i64)> {
    let (name, value) = match text.split_once('=') {
        Some((name, value)) => (Some(name.trim().to_owned()), value),
        None => (None, text),
    };
    let size = |digits: &str| words::parse_size(digits).map_err(|error| error.at("bad parameter"));
    match value.trim().strip_prefix('-') {
        Some(digits) => Ok((name, -(size(digits)? as i64))),
        None => Ok((name, size(value)? as i64)),
    }
}

fn built_in(head: &str, parameters: Option<&str>, context: &Context) -> Result<Option<Game>> {
    Ok(Some(match (head, parameters) {
        ("matchnim", None) => Game::new(MatchNim),
        ("flip", width) => Game::new(Flip::parse(width)?),
        ("octal", Some(code)) => code_game(code, OCTAL, context)?,
        ("hex" | "hexadecimal", Some(code)) => code_game(code, HEXADECIMAL, context)?,
        ("subtraction", Some(set)) => heap_game(subtrahends::parse(set, context)?),
        ("allbut" | "all-but", Some(set)) => heap_game(HeapRule::AllBut(subtrahends::finite(set)?)),
        ("grundys-game", None) => heap_game(HeapRule::Grundy),
        ("laskers-nim" | "lasker", None) => heap_game(HeapRule::Lasker),
        _ => return Ok(None),
    }))
}

fn heap_game(rule: HeapRule) -> Game {
    Game::new(HeapGame(rule))
}

fn code_game(code: &str, base: u32, context: &Context) -> Result<Game> {
    if base == OCTAL && extended_code::is_extended(code) {
        return match extended_code::parse(code)? {
            Meaning::Heap(rule) => Ok(heap_game(rule)),
            Meaning::Rules(text) => of_rules(&format!("octal:{code}"), &text, None, context),
        };
    }
    Ok(heap_game(HeapRule::Code(Code::parse(code, base)?)))
}

fn unknown(head: &str, name: &str) -> Error {
    let listings = catalogue::listings();
    let near = nearest(head, listings.iter().map(Listing::head));
    let hint = match listings.iter().find(|listing| Some(listing.head()) == near) {
        Some(listing) => format!("did you mean `{}`? ", listing.name),
        None => String::new(),
    };
    let name = words::shortened(name);
    Error::input(message![
        "there is no game `{name}`; {hint}",
        Mention::Catalogue,
        " lists them"
    ])
}
