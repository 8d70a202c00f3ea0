//! The plain data that calls take and return. The inner crates define and describe it.
//!
//! The examples are here, since only here can they use the library.

pub use grundy_automata::Numeration;
pub use grundy_core::{
    ErrorKind, Evidence, Mention, Method, Need, Outcome, Play, Progress, Setting, UnknownName,
};
pub use grundy_enumerate::{Format, Layout};
pub use grundy_games::catalogue::Listing;
pub use grundy_games::{CustomPosition, Detail, GraphPosition, Move, Technique, ValuedMove};
pub use grundy_patterns::families::Family;
pub use grundy_patterns::guess::{Guess, GuessOptions, GuessedAutomaton};
pub use grundy_patterns::learn::LearnOptions;
pub use grundy_patterns::prove::{Certificate, Obstacle, ProofMethod, ProveOptions, Refutation};
pub use grundy_patterns::{Counterexample, Decision};
pub use grundy_plot::Kind as ChartKind;
pub use grundy_sweep::{DryRun, Totals};

/// ```
/// use grundy::{Game, Position};
///
/// let piles = Position::from([1, 3, 3]);
/// assert_eq!(piles.piles(), Some([1, 3, 3].as_slice()));
/// assert_eq!("nim".parse::<Game>()?.position("1, 3, 3")?, piles);
///
/// let string = "flip".parse::<Game>()?.position("++-+")?;
/// assert_eq!(string.text(), Some("++-+"));
/// # Ok::<(), grundy::Error>(())
/// ```
///
pub use grundy_games::Position;

/// ```
/// use grundy::{Game, Outcome, Position, Settings};
///
/// let analysis = "nim".parse::<Game>()?.solve([3, 4, 5], &Settings::new())?;
/// assert_eq!(analysis.outcome, Outcome::N);
/// assert_eq!(analysis.grundy, Some(2));
/// assert_eq!(analysis.winning_move.unwrap().to, Position::from([1, 4, 5]));
/// # Ok::<(), grundy::Error>(())
/// ```
///
pub use grundy_games::Analysis;

/// ```
/// use grundy::{Game, Outcome, Settings, Space};
///
/// let settings = Settings::new();
/// let table = "wythoff".parse::<Game>()?.outcomes(&Space::up_to(2), &settings)?;
/// let mut losing = Vec::new();
/// table.for_each_row(&settings, |row| {
///     if row[2].outcome() == Some(Outcome::P) {
///         losing.extend(row[1].number());
///     }
///     Ok(())
/// })?;
/// assert_eq!(losing, [0, 2]);
/// # Ok::<(), grundy::Error>(())
/// ```
///
pub use grundy_enumerate::Cell;

/// ```
/// use grundy::{Decision, Game, Settings, Space};
///
/// let settings = Settings::new();
/// let table = "kayles".parse::<Game>()?.table(&Space::up_to(1000), &settings)?;
/// let verdict = table.check(&"g < 8".parse()?, &settings)?;
/// assert_eq!(verdict.decision(), Decision::False);
/// assert_eq!(verdict.counterexamples()[0].get("n"), Some(27.into()));
/// # Ok::<(), grundy::Error>(())
/// ```
///
pub use grundy_patterns::Verdict;

/// ```
/// use grundy::{Claim, Game, Settings, Space};
///
/// let settings = Settings::new();
/// let table = "subtraction:1,2".parse::<Game>()?.table(&Space::up_to(60), &settings)?;
/// let guesses = table.guess(&settings)?;
/// assert_eq!(Claim::from(guesses.best().unwrap()).to_string(), "g == n % 3");
/// # Ok::<(), grundy::Error>(())
/// ```
///
pub use grundy_patterns::guess::Guesses;

/// ```
/// use grundy::{Game, Settings, Space};
///
/// let settings = Settings::new();
/// let table = "matchnim".parse::<Game>()?.table(&Space::up_to(40).piles(3), &settings)?;
/// let families = table.exceptions(&settings)?.families(20, &settings)?;
/// assert!(families.holds());
/// assert_eq!(families.all()[0].step(), [1, 1, 1, 1]);
/// # Ok::<(), grundy::Error>(())
/// ```
///
pub use grundy_patterns::families::Families;

/// ```
/// use grundy::{Game, Proof, Settings};
///
/// let kayles: Game = "kayles".parse()?;
/// match kayles.prove(&"g < 8".parse()?, &Settings::new())? {
///     Proof::Proved(certificate) => panic!("{}", certificate.reason()),
///     Proof::Refuted(refutation) => assert_eq!(refutation.grundy(), Some(8)),
///     other => panic!("{other}"),
/// }
/// # Ok::<(), grundy::Error>(())
/// ```
///
pub use grundy_patterns::prove::Proof;

/// ```
/// use grundy::{ChartKind, Game, PlotOptions, Settings, Space};
///
/// let settings = Settings::new();
/// let table = "matchnim".parse::<Game>()?.table(&Space::up_to(9).piles(3), &settings)?;
/// let options = PlotOptions::new()
///     .y("sum(p) - g")
///     .kind(ChartKind::Slices)
///     .title("How far the value falls short of the sum");
/// table.chart(&options, &settings)?;
/// # Ok::<(), grundy::Error>(())
/// ```
///
pub use grundy_plot::PlotOptions;

/// ```
/// use grundy::{Game, Progress, Settings, Space, Watcher};
///
/// struct Log;
///
/// impl Watcher for Log {
///     fn stage(&self, unit: &'static str, total: Option<u64>) -> Box<dyn Progress> {
///         eprintln!("going through {total:?} {unit}");
///         Box::new(Log)
///     }
///
///     fn warn(&self, message: &str) {
///         eprintln!("warning: {message}");
///     }
/// }
///
/// impl Progress for Log {
///     fn reach(&self, done: u64) {
///         eprintln!("{done} are done");
///     }
/// }
///
/// let settings = Settings::new().watcher(Log);
/// "wythoff".parse::<Game>()?.table(&Space::up_to(50), &settings)?.count(&settings)?;
/// # Ok::<(), grundy::Error>(())
/// ```
///
pub use grundy_core::Watcher;
pub use grundy_core::misere::MisereClass;
pub use grundy_patterns::classify::Classification;
