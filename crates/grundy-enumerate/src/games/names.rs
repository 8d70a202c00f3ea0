//! The list of games, and the one string that names each.

use std::sync::Arc;

use grundy_core::heap::{Code, HeapRule};
use grundy_core::{Context, Result, reject, words};
use grundy_lang::nearest;
use itertools::Itertools;

use super::catalogue::{CATALOGUE, rule_text};
use super::flip::Flip;
use super::heap::HeapGame;
use super::matchnim::MatchNim;
use super::ruled::Ruled;
use super::{Family, Game, RuleFiles};
use super::{rule_files, subtrahends};

/// A line of `grundy games`.
#[derive(Clone, Debug)]
pub struct Listing {
    /// With a capital letter for each parameter.
    pub name: String,
    pub rule: String,
}

const FAMILIES: &[(&str, &str)] = &[
    (
        "matchnim",
        "take t ≥ 1 matches from a pile, then burn up to t piles",
    ),
    ("flip", "turn ++ into -- in a string (Flip Game II)"),
    ("flip:K", "turn K adjacent + into -"),
    (
        "octal:CODE",
        "digit i of a code such as 0.07 says how taking i may leave the heap",
    ),
    (
        "hex:CODE",
        "the same, with splits into three heaps, as in hex:0.3F",
    ),
    (
        "subtraction:SET",
        "take a member of a set: 1,3,4; squares, cubes, triangular, primes, fibonacci, factorials; or a formula in k",
    ),
    ("allbut:SET", "take any number but a member of a finite set"),
    ("grundys-game", "split a heap into two of different sizes"),
    ("laskers-nim", "take any number, or split a heap in two"),
];

const TREBLECROSS: &str =
    "treblecross is octal:0.007, in which a strip of n cells is a heap of n + 2";

/// Customary names, and the games that they stand for.
const CUSTOMARY: &[(&str, &str)] = &[
    ("kayles", "octal:0.77"),
    ("dawsons-chess", "octal:0.137"),
    ("dawsons-kayles", "octal:0.07"),
    ("officers", "octal:0.6"),
    ("treblecross", "octal:0.007"),
];

pub fn listings() -> Vec<Listing> {
    let families = FAMILIES
        .iter()
        .map(|(name, rule)| (*name, (*rule).to_owned()));
    let customary = CUSTOMARY
        .iter()
        .map(|(name, game)| (*name, format!("the same as {game}")));
    let ruled = CATALOGUE
        .iter()
        .filter(|(name, _)| FAMILIES.iter().all(|(built_in, _)| built_in != name))
        .map(|(name, text)| {
            let parameters = text
                .lines()
                .filter_map(|line| line.strip_prefix("param ")?.split(' ').next())
                .join(",")
                .to_uppercase();
            let name = if parameters.is_empty() {
                (*name).to_owned()
            } else {
                format!("{name}:{parameters}")
            };
            let title = text
                .lines()
                .next()
                .and_then(|line| line.split_once(": "))
                .map_or("", |(_, rule)| rule.trim_end_matches('.'));
            Listing {
                name,
                rule: title.to_owned(),
            }
        });
    let general = [
        (
            "FILE.game",
            "your own rules; `grundy games wythoff` prints a file to start from",
        ),
        (
            "misere:GAME",
            "any game, in which the last player to move loses",
        ),
    ];
    let listing = |(name, rule): (&str, String)| Listing {
        name: name.to_owned(),
        rule,
    };
    families
        .chain(customary)
        .map(listing)
        .chain(ruled)
        .chain(general.map(|(name, rule)| listing((name, rule.to_owned()))))
        .collect()
}

pub(super) fn parse(name: &str, rules: &RuleFiles, context: &Context) -> Result<Game> {
    let name = name.trim();
    if let Some(normal) = rule_files::after_misere(name) {
        if rule_files::after_misere(normal).is_some() {
            reject!("`misere:` is written once");
        }
        return parse(normal, rules, context).map(Game::misere);
    }
    let normal = |family| Game {
        family,
        misere: false,
        caveat: None,
    };
    if let Some((path, parameters)) = rule_files::split(name) {
        return Ok(normal(Arc::new(Ruled::new(
            path,
            &rules.text(path, context)?,
            parameters,
            context,
        )?)));
    }
    let (head, parameters) = name
        .split_once(':')
        .map_or((name, None), |(head, rest)| (head, Some(rest.trim())));
    let head = head
        .trim()
        .to_lowercase()
        .replace(['\'', '’'], "")
        .replace([' ', '_'], "-");
    let heaps = |rule: HeapRule| -> Arc<dyn Family> { Arc::new(HeapGame(rule)) };
    let family = match (head.as_str(), parameters) {
        ("matchnim", None) => Arc::new(MatchNim) as _,
        ("flip", width) => Arc::new(Flip::new(
            width
                .map_or(Ok(2), words::parse_size)
                .map_err(|error| error.at("flip:K"))?,
        )?) as _,
        ("octal", Some(code)) => heaps(HeapRule::Code(Code::parse(code, 8)?)),
        ("hex" | "hexadecimal", Some(code)) => heaps(HeapRule::Code(Code::parse(code, 16)?)),
        ("subtraction", Some(set)) => heaps(subtrahends::parse(set, context)?),
        ("allbut" | "all-but", Some(set)) => heaps(HeapRule::AllBut(subtrahends::finite(set)?)),
        ("grundys-game", None) => heaps(HeapRule::Grundy),
        ("laskers-nim" | "lasker", None) => heaps(HeapRule::Lasker),
        (_, None)
            if name.contains('.')
                && name.starts_with(|first: char| first == '.' || first.is_ascii_digit()) =>
        {
            heaps(HeapRule::Code(Code::parse(name, 8)?))
        }
        _ if let Some(text) = rule_text(&head) => {
            Arc::new(Ruled::new(&head, text, parameters, context)?) as _
        }
        _ => match CUSTOMARY
            .iter()
            .find(|(customary, _)| *customary == head && parameters.is_none())
        {
            Some((_, game)) => {
                return Ok(Game {
                    caveat: (head == "treblecross").then_some(TREBLECROSS),
                    ..parse(game, rules, context)?
                });
            }
            None => reject!("{}", unknown(&head, name)),
        },
    };
    Ok(normal(family))
}

fn unknown(head: &str, name: &str) -> String {
    let listed = listings()
        .into_iter()
        .map(|listing| listing.name)
        .collect_vec();
    let head_of = |name: &'_ str| name.split(':').next().unwrap_or_default().to_owned();
    let heads = listed.iter().map(|name| head_of(name)).collect_vec();
    let name = words::shortened(name);
    match nearest(head, heads.iter().map(String::as_str))
        .and_then(|near| listed.iter().find(|name| head_of(name) == near))
    {
        Some(near) => {
            format!("there is no game `{name}`; did you mean `{near}`? `grundy games` lists them")
        }
        None => format!("there is no game `{name}`; `grundy games` lists them"),
    }
}
