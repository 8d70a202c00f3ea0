//! The manual is true: its commands print what it shows, and its links lead somewhere.
//!
//! `CONTRIBUTING.md` says how a page marks its commands and its files.
//! Proofs need z3 on PATH, which `scripts/test` provides.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use itertools::Itertools;

use crate::run::{Folder, Running, repository};

const FENCE: &str = "```";
const PROMPT: &str = "$ ";
/// In printed output, it stands for any text.
const ELISION: char = '…';

/// A Markdown file.
struct Page {
    path: PathBuf,
    /// The lines outside the blocks.
    prose: Vec<String>,
    blocks: Vec<Block>,
}

/// The lines between two fences.
struct Block {
    /// The words after the opening fence.
    label: String,
    lines: Vec<String>,
}

/// A command, and what the page says that it prints.
struct Example {
    command: String,
    printed: String,
}

impl Page {
    fn read(path: &Path) -> Self {
        Self::parse(path, &fs::read_to_string(path).unwrap())
    }

    fn parse(path: &Path, text: &str) -> Self {
        let mut prose = Vec::new();
        let mut blocks = Vec::new();
        let mut lines = text.lines().map(str::to_owned);
        while let Some(line) = lines.next() {
            match line.trim_start().strip_prefix(FENCE) {
                Some(label) => blocks.push(Block {
                    label: label.to_owned(),
                    lines: lines.by_ref().take_while(|line| !is_fence(line)).collect(),
                }),
                None => prose.push(line),
            }
        }
        Self {
            path: path.to_owned(),
            prose,
            blocks,
        }
    }

    /// Goes through the blocks in a new folder, and describes each one that is not true.
    fn false_examples(&self) -> Vec<String> {
        let mut shell = Shell::new();
        let mut faults = Vec::new();
        for block in &self.blocks {
            if let Some((_, name)) = block.label.split_once(" file=") {
                shell.folder.write(name, block.lines.join("\n") + "\n");
            } else if block.label == "console" {
                let examples = block.examples();
                faults.extend(examples.iter().filter_map(|example| shell.fault(example)));
            } else if block.lines.iter().any(|line| line.starts_with(PROMPT)) {
                faults.push("a block has a prompt, but is not marked `console`".to_owned());
            }
        }
        faults
    }

    fn broken_links(&self) -> Vec<String> {
        let prose = self.prose.join("\n");
        // Every second piece is code, where `p[i](x)` would be no link.
        let words = prose.split('`').step_by(2).join("");
        let links = between(&words, "](", ')');
        let pictures = between(&words, "src=\"", '"');
        links
            .chain(pictures)
            .filter(|target| !target.contains("://") && !self.leads_somewhere(target))
            .map(|target| format!("the link to {target} leads nowhere"))
            .collect()
    }

    fn leads_somewhere(&self, target: &str) -> bool {
        let beside = |file| self.path.parent().unwrap().join(file);
        match target.split_once('#') {
            None => beside(target).exists(),
            Some(("", anchor)) => self.has_anchor(anchor),
            Some((file, anchor)) => {
                beside(file).is_file() && Self::read(&beside(file)).has_anchor(anchor)
            }
        }
    }

    fn has_anchor(&self, anchor: &str) -> bool {
        let mut headings = self.prose.iter().filter(|line| line.starts_with('#'));
        headings.any(|heading| anchor_of(heading) == anchor)
    }
}

impl Block {
    fn examples(&self) -> Vec<Example> {
        let mut examples: Vec<Example> = Vec::new();
        for line in &self.lines {
            if let Some(command) = line.strip_prefix(PROMPT) {
                examples.push(Example {
                    command: command.to_owned(),
                    printed: String::new(),
                });
            } else {
                let example = examples.last_mut().expect("a command comes before output");
                example.printed += &format!("{line}\n");
            }
        }
        examples
    }
}

/// Runs commands one after another, as a reader would type them.
struct Shell {
    folder: Folder,
    last_status: i32,
}

impl Shell {
    fn new() -> Self {
        Self {
            folder: Folder::new(),
            last_status: 0,
        }
    }

    /// Runs the example. None if it prints what it should.
    fn fault(&mut self, Example { command, printed }: &Example) -> Option<String> {
        // The subshell sets `$?`, for an example that shows an exit status.
        let status = self.last_status;
        let script = format!("exec 2>&1; PATH=${{GRUNDY%/*}}:$PATH; (exit {status}); {command}");
        let output = self.folder.shell(&script).finish();
        self.last_status = output.status;

        let actual = without_trailing_spaces(&output.out);
        if fits(printed.trim_end(), actual.trim_end()) {
            return None;
        }
        Some(format!(
            "$ {command}\n--- the page shows\n{printed}--- but it prints\n{actual:.3000}"
        ))
    }
}

/// The pieces of `text` that follow an `opening`, each up to the next `closing`.
fn between<'a>(text: &'a str, opening: &'a str, closing: char) -> impl Iterator<Item = &'a str> {
    let rests = text.split(opening).skip(1);
    rests.filter_map(move |rest| Some(rest.split_once(closing)?.0))
}

fn is_fence(line: &str) -> bool {
    line.trim() == FENCE
}

/// A page cannot show them, and editors remove them.
fn without_trailing_spaces(text: &str) -> String {
    text.lines().map(str::trim_end).join("\n")
}

/// Whether `text` is `pattern`, with some text in the place of each elision.
fn fits(pattern: &str, text: &str) -> bool {
    let Some((start, later)) = pattern.split_once(ELISION) else {
        return pattern == text;
    };
    let Some(mut rest) = text.strip_prefix(start) else {
        return false;
    };
    let mut pieces = later.split(ELISION);
    let end = pieces.next_back().unwrap_or_default();
    for piece in pieces {
        match rest.split_once(piece) {
            Some((_, after)) => rest = after,
            None => return false,
        }
    }
    rest.ends_with(end)
}

/// The name that GitHub gives a heading.
fn anchor_of(heading: &str) -> String {
    let title = heading.trim_start_matches('#').trim();
    let mut anchor = title.to_lowercase().replace(' ', "-");
    anchor.retain(|letter| letter.is_alphanumeric() || matches!(letter, '-' | '_'));
    anchor
}

/// The pages at `path`, which is a file or a folder.
fn pages_at(path: &Path) -> Vec<Page> {
    if path.is_dir() {
        let entries = fs::read_dir(path).unwrap();
        let paths = entries.map(|entry| entry.unwrap().path()).sorted();
        paths.flat_map(|path| pages_at(&path)).collect()
    } else if path.extension().is_some_and(|ending| ending == "md") {
        vec![Page::read(path)]
    } else {
        Vec::new()
    }
}

/// Fails with all the faults of the pages at `places`, which start at the repository's root.
fn assert_no_faults(places: &[&str], faults_of: fn(&Page) -> Vec<String>) {
    let mut faults = Vec::new();
    for place in places {
        let pages = pages_at(Path::new(&repository(place)));
        assert!(!pages.is_empty(), "there is no page at {place}");
        for page in pages {
            let located = |fault| format!("{}: {fault}", page.path.display());
            faults.extend(faults_of(&page).into_iter().map(located));
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n\n"));
}

#[test]
fn the_commands_print_what_the_pages_show() {
    // Without z3, this fails at once and says why.
    let z3 = Running::start(Command::new("z3").arg("--version")).finish();
    assert_eq!(z3.status, 0, "{}", z3.err);

    let manual = ["README.md", "CONTRIBUTING.md", "docs"];
    assert_no_faults(&manual, Page::false_examples);
}

#[test]
fn every_link_leads_somewhere() {
    let places = ["README.md", "CONTRIBUTING.md", "docs", "reports", "data"];
    assert_no_faults(&places, Page::broken_links);
}

#[test]
fn a_false_example_is_noticed() {
    let faults = |label: &str, lines: &str| {
        let text = format!("```text file=a.txt\none\ntwo\n```\n```{label}\n{lines}\n```\n");
        let page = Page::parse(Path::new("page.md"), &text);
        page.false_examples().len()
    };
    assert_eq!(faults("console", "$ cat a.txt\none\ntwo"), 0);
    assert_eq!(faults("console", "$ cat a.txt\no…e\n…o"), 0);
    assert_eq!(faults("console", "$ false\n$ echo $?\n1"), 0);

    assert_eq!(faults("console", "$ cat a.txt\none"), 1);
    assert_eq!(faults("console", "$ cat a.txt\n…two…one…"), 1);
    assert_eq!(faults("console", "$ cat a.txt\none…one"), 1);
    assert_eq!(faults("console", "$ cat missing.txt"), 1);
    assert_eq!(faults("sh", "$ cat a.txt\none\ntwo"), 1);
}

#[test]
fn a_broken_link_is_noticed() {
    let folder = Folder::new();
    folder.write("other.md", "# Your own `game`, again\n```\n# code\n```\n");
    let faults = |target: &str| {
        let text = format!("# Top\nSee [`this`]({target}), but not `p[0](x)`.");
        let page = Page::parse(&folder.path("page.md"), &text);
        page.broken_links().len()
    };
    for target in ["other.md", "other.md#your-own-game-again", "#top"] {
        assert_eq!(faults(target), 0, "{target}");
    }
    for target in ["gone.md", "gone.md#top", "other.md#code", "#bottom"] {
        assert_eq!(faults(target), 1, "{target}");
    }
}
