//! The course of learning: the search, the closed form, and the files.

use std::path::Path;
use std::time::Duration;

use grundy_automata::{Numeration, Obligation};
use grundy_core::{Context, Message, Result, Setting, message, reject};
use grundy_enumerate::GRUNDY;
use grundy_enumerate::files::AtomicFile;
use grundy_games::{Bounds, Game};
use itertools::Itertools;

use super::closed_form;
use super::file::Format;
use super::learning::{Learning, Trend};
use super::options::LearnOptions;
use super::set::{LearnedSet, Legend, Target};
use crate::automatic::{Arena, Encoding, Quest, Search, Solved, Stall};
use crate::prove::Referee;

const TIME_FOR_BASE_TWO: Duration = Duration::from_millis(300);

/// Seeks an automaton for what `options` ask of `game`, and proves it.
///
/// It is an error if the game is of a kind that has none, its rules have a fault, a file cannot be
/// written, or the run is stopped.
pub fn learn(game: &Game, options: &LearnOptions, context: &Context) -> Result<Learning> {
    let arena = arena(game, options, context)?;
    // The files are made first, so that a bad name is not found after a long search.
    let files = Files::create(options, context)?;
    let target = options.target;
    let mut learning = Learning {
        subject: format!("{} of {arena}", target.in_words()),
        legend: legend(&arena, target),
        reason: String::new(),
        set: None,
        closed_form: None,
        trends: Vec::new(),
    };
    let search = Search {
        quests: &[Quest::new(arena, target.demand())],
        claim: None,
        numeration: options.numeration,
        time: options.time,
    };
    let solved = match search.run(context)? {
        Ok(solved) => in_base_two_if_smaller(solved, &search, target, context)?,
        Err(stall) => {
            files.abandon(context);
            let trend = |growth| Trend::new(growth, &learning.legend);
            learning.trends = stall.growth.iter().map(trend).collect();
            learning.reason = context.word(&advice(&stall, game, target));
            return Ok(learning);
        }
    };

    learning.legend.value_track = learning
        .legend
        .value_track
        .and(Some(solved.main().encoding));
    learning.reason = format!(
        "it obeys the rules everywhere, and play ends because {}",
        solved.ending()
    );
    let set = LearnedSet {
        legend: learning.legend.clone(),
        automaton: solved.automaton(target.value(), context)?,
    };
    let (closed_form, obligation) = closed_form::find(&solved, target, context)?.unzip();
    learning.closed_form = closed_form;
    learning.set = Some(set);
    files.write(&learning, &solved, obligation.as_slice(), context)?;
    Ok(learning)
}

/// Many sets have an automaton in every numeration, and the first that is proved may be a poor one.
fn in_base_two_if_smaller(
    first: Solved,
    search: &Search,
    target: Target,
    context: &Context,
) -> Result<Solved> {
    if search.numeration.is_some() || first.system().numeration == Numeration::BINARY {
        return Ok(first);
    }
    let in_base_two = Search {
        numeration: Some(Numeration::BINARY),
        time: TIME_FOR_BASE_TWO,
        ..*search
    };
    let states = |solved: &Solved| Result::Ok(solved.automaton(target.value(), context)?.states());
    Ok(match in_base_two.run(context)? {
        Ok(second) if states(&second)? <= states(&first)? => second,
        _ => first,
    })
}

fn arena(game: &Game, options: &LearnOptions, context: &Context) -> Result<Arena> {
    if game.is_on_graphs() {
        reject!("{game} is played on graphs, and automata need a fixed number of piles");
    }
    let smallest = Bounds {
        piles: options.piles,
        ..Bounds::default()
    };
    let cells = game.space(&game.shape().up_to(&smallest, 0))?.names().len();
    Arena::new(game, cells, context)
}

fn legend(arena: &Arena, target: Target) -> Legend {
    let value_track = (target == Target::Values).then_some(Encoding::Plain);
    let last = value_track.map(|_| GRUNDY.to_owned());
    Legend {
        game: arena.game.to_string(),
        value: target.value(),
        tracks: arena.names.iter().cloned().chain(last).collect(),
        value_track,
    }
}

/// Why nothing is proved, and what might be.
fn advice(stall: &Stall, game: &Game, target: Target) -> Message {
    let why = stall.in_words(Setting::Seconds);
    if target == Target::Values && !game.splits() && !stall.is_for_good() {
        return message![
            why,
            ". The losing positions alone may have an automaton: try ",
            Setting::Outcomes
        ];
    }
    why
}

/// The files of a run, which stay as they were unless there is a proof.
struct Files<'a> {
    outputs: Vec<(AtomicFile<'a>, Format)>,
    proof: Option<AtomicFile<'a>>,
}

impl<'a> Files<'a> {
    fn create(options: &LearnOptions, context: &'a Context) -> Result<Self> {
        let output = |path: &Path| {
            let format = Format::of(path)?;
            Result::Ok((AtomicFile::create(path, context)?, format))
        };
        let proof = |path: &Path| {
            if Referee::of(path) != Referee::Mona {
                let path = path.display();
                reject!([
                    Setting::Emit,
                    " writes this proof for MONA, so {path} must end in .mona"
                ]);
            }
            AtomicFile::create(path, context)
        };
        let paths = options.outputs.iter().unique();
        Ok(Self {
            outputs: paths.map(|path| output(path)).try_collect()?,
            proof: options.emit.as_deref().map(proof).transpose()?,
        })
    }

    fn abandon(self, context: &Context) {
        if !self.outputs.is_empty() || self.proof.is_some() {
            context.warn("no file is written, since nothing was proved");
        }
    }

    /// A drawing may be refused, so drawings come last.
    fn write(
        mut self,
        learning: &Learning,
        solved: &Solved,
        closed_form: &[Obligation],
        context: &Context,
    ) -> Result<()> {
        if let Some(mut file) = self.proof {
            for line in learning.to_string().lines() {
                file.write(Referee::Mona.comment(line).as_bytes())?;
            }
            file.write(solved.script(closed_form, context)?.as_bytes())?;
            file.commit()?;
        }
        let set = learning.set().expect("it is proved");
        self.outputs
            .sort_by_key(|(_, format)| matches!(format, Format::Svg));
        for (mut file, format) in self.outputs {
            let text = set
                .text(format)
                .map_err(|error| error.at("it is proved, but not drawn"))?;
            file.write(text.as_bytes())?;
            file.commit()?;
        }
        Ok(())
    }
}
