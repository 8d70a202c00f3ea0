//! A quotient as text, as LaTeX and as JSON.

use std::fmt::{self, Display};

use grundy_core::misere::{Element, Presentation, Word};
use grundy_core::words::{counted, grouped};
use grundy_core::{Setting, Wording, message};
use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::seek::{Found, Stage, Stop};
use crate::game::Game;

/// The heaps in a line of the table of images, unless a period fits better.
const USUAL_WIDTH: usize = 10;
const GREATEST_WIDTH: usize = 16;
const LETTERS: u8 = 26;

/// What is known of the misère quotient of a game.
#[derive(Clone, Debug)]
pub struct Report {
    game: String,
    /// The quotient, and how its search has ended.
    pub found: Found,
    presentation: Presentation,
    /// Why it is only partial, as a sentence.
    shortfall: Option<String>,
}

#[derive(Clone, Copy)]
enum Notation {
    Text,
    Latex,
}

impl Notation {
    /// `a` to `z`, and then `x27` and so on.
    fn generator(self, place: usize) -> String {
        match (u8::try_from(place), self) {
            (Ok(place @ ..LETTERS), _) => char::from(b'a' + place).to_string(),
            (_, Self::Text) => format!("x{}", place + 1),
            (_, Self::Latex) => format!("x_{{{}}}", place + 1),
        }
    }

    /// `ab^2c`
    fn word(self, word: &Word) -> String {
        let power = |(place, &exponent): (usize, &u32)| match (exponent, self) {
            (0, _) => String::new(),
            (1, _) => self.generator(place),
            (_, Self::Text) => format!("{}^{exponent}", self.generator(place)),
            (_, Self::Latex) => format!("{}^{{{exponent}}}", self.generator(place)),
        };
        match word.is_empty() {
            true => "1".to_owned(),
            false => word.iter().enumerate().map(power).collect(),
        }
    }
}

impl Report {
    /// For what was `found` of `game`.
    pub fn new(game: &Game, found: Found, wording: Wording) -> Self {
        let next = grouped(found.computed() + 1);
        let shortfall = match found.stop {
            Stop::Proof => None,
            Stop::Max => Some(message!["A larger ", Setting::Max, " adds more heaps."]),
            Stop::Order => Some(message![
                "A candidate for heap {next} has too many elements. That quotient may be infinite; a larger ",
                Setting::MaxOrder,
                " tries on."
            ]),
            Stop::Time => Some(message![
                "The time ran out at heap {next}; ",
                Setting::Seconds,
                " allows more."
            ]),
            Stop::Memory => Some(message![
                "The memory ran out at heap {next}; ",
                Setting::Memory,
                " allows more."
            ]),
        };
        Self {
            game: game.clone().misere().to_string(),
            presentation: Presentation::of(&found.quotient),
            shortfall: shortfall.map(|message| message.worded(wording)),
            found,
        }
    }

    fn written(&self, element: Element, notation: Notation) -> String {
        notation.word(&self.presentation.words[usize::from(element)])
    }

    /// The class of `heap` as a word, if that is known.
    pub fn image(&self, heap: u64) -> Option<String> {
        let element = self.found.covers(heap).then(|| self.found.image(heap))?;
        Some(self.written(element, Notation::Text))
    }

    fn generators(&self, notation: Notation) -> Vec<String> {
        let places = 0..self.presentation.heaps.len();
        places.map(|place| notation.generator(place)).collect()
    }

    fn relations(&self, notation: Notation) -> Vec<String> {
        let relations = self.presentation.relations.iter();
        relations
            .map(|one| {
                format!(
                    "{} = {}",
                    notation.word(&one.left),
                    notation.word(&one.right)
                )
            })
            .collect()
    }

    fn losing(&self, notation: Notation) -> Vec<String> {
        let quotient = &self.found.quotient;
        let losing = quotient
            .monoid
            .elements()
            .filter(|&element| quotient.loses(element));
        losing
            .map(|element| self.written(element, notation))
            .collect()
    }

    /// The images from heap 0 on, in lines of one period if that is short, with each line's first heap.
    fn lines(&self, notation: Notation) -> Vec<(usize, Vec<String>)> {
        let period = self.found.proof.map(|proof| proof.period);
        let width = match period.map(|period| period.period as usize) {
            Some(short @ ..=GREATEST_WIDTH) => {
                short * (GREATEST_WIDTH / short).min(USUAL_WIDTH.div_ceil(short))
            }
            _ => USUAL_WIDTH,
        };
        let end = period.map_or(self.found.quotient.images.len(), |period| {
            (period.end() as usize).next_multiple_of(width)
        });
        let image = |heap: usize| self.written(self.found.image(heap as u64), notation);
        let line = |first: usize| (first, (first..end.min(first + width)).map(image).collect());
        (0..end).step_by(width).map(line).collect()
    }

    /// The sentences on what is proved.
    fn summary(&self) -> String {
        let quotient = &self.found.quotient;
        let order = grouped(quotient.monoid.order());
        let losing = counted(quotient.p_portion() as u64, "losing element");
        let computed = grouped(self.found.computed());
        let Some(proof) = self.found.proof else {
            return format!(
                "partial. For the heaps up to {computed}, the quotient is proved to have order {order}, with {losing}."
            );
        };
        let [period, preperiod] = [proof.period.period, proof.period.preperiod].map(grouped);
        format!(
            "proved. The quotient has order {order}, with {losing}. The images of the heaps have period {period} \
             from heap {preperiod}, by {} and the heaps up to {computed}.",
            proof.theorem
        )
    }

    /// The presentation, the losing elements and a table of the images, for the body of a document.
    pub fn latex(&self) -> String {
        let notation = Notation::Latex;
        // Inline formulas can break across lines, which a long presentation needs.
        let list = |items: Vec<String>| items.join(",\\allowbreak\\ ");
        let generators = list(self.generators(notation));
        let relations = list(self.relations(notation));
        let losing = list(self.losing(notation));
        let lines = self.lines(notation);
        let width = lines.first().map_or(0, |(_, images)| images.len());
        let mut text = format!(
            "% {}\n\
             \\noindent Status: {}\n\n\
             \\noindent $\\mathcal{{Q}} = \\langle {generators} \\mid {relations} \\rangle$\n\n\
             \\noindent $\\mathcal{{P}} = \\{{ {losing} \\}}$\n\n\
             \\noindent $\\begin{{array}}{{r|{}}}\n\\Phi & {} \\\\ \\hline\n",
            grundy_core::words::on_one_line(&self.game),
            self.summary(),
            "c".repeat(width),
            (0..width).format(" & "),
        );
        for (first, images) in lines {
            text += &format!("{first}+ & {} \\\\\n", images.join(" & "));
        }
        text + "\\end{array}$"
    }
}

impl Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let notation = Notation::Text;
        writeln!(out, "{}: {}", self.game, self.summary())?;
        if let Some(shortfall) = &self.shortfall {
            writeln!(out, "{shortfall}")?;
            let stage = |stage: &Stage| format!("{} at heap {}", stage.order, stage.heap);
            if !self.found.growth.is_empty() {
                writeln!(
                    out,
                    "The order grows to {}.",
                    self.found.growth.iter().map(stage).format(", ")
                )?;
            }
        }
        let generators = self.generators(notation).join(", ");
        writeln!(
            out,
            "Q = <{generators} | {}>",
            self.relations(notation).join(", ")
        )?;
        write!(out, "P = {{{}}}", self.losing(notation).join(", "))?;
        let lines = self.lines(notation);
        let widest = lines
            .iter()
            .flat_map(|(_, images)| images)
            .map(String::len)
            .max()
            .unwrap_or(0);
        for (first, images) in lines {
            let cells = images
                .iter()
                .map(|image| format!("{image:widest$}"))
                .join(" ");
            write!(out, "\n{first:>5}+  {}", cells.trim_end())?;
        }
        Ok(())
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(rename_all = "lowercase")]
        enum Status {
            Proved,
            Partial,
        }
        #[derive(Serialize)]
        struct Json<'a> {
            game: &'a str,
            status: Status,
            order: usize,
            p_portion: usize,
            preperiod: Option<u64>,
            period: Option<u64>,
            computed: u64,
            stop: Stop,
            generators: Vec<String>,
            relations: Vec<String>,
            losing: Vec<String>,
            images: Vec<String>,
            growth: &'a [Stage],
        }
        let Found {
            quotient,
            proof,
            stop,
            growth,
        } = &self.found;
        let images = quotient.images.iter();
        let json = Json {
            game: &self.game,
            status: proof.map_or(Status::Partial, |_| Status::Proved),
            order: quotient.monoid.order(),
            p_portion: quotient.p_portion(),
            preperiod: proof.map(|proof| proof.period.preperiod),
            period: proof.map(|proof| proof.period.period),
            computed: self.found.computed(),
            stop: *stop,
            generators: self.generators(Notation::Text),
            relations: self.relations(Notation::Text),
            losing: self.losing(Notation::Text),
            images: images
                .map(|&image| self.written(image, Notation::Text))
                .collect(),
            growth,
        };
        json.serialize(serializer)
    }
}
