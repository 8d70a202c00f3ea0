//! Threads, limits, progress, stopping, and errors as data.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use grundy::{
    Claim, ErrorKind, Game, Mention, Method, Need, PeriodOptions, Progress, Proof, Setting,
    Settings, Space, Stop, Watcher, WriteOptions,
};

use crate::support::{claim, game, table};

/// Keeps all that it is told. It requests `stop` at the first progress.
#[derive(Clone, Default)]
struct Diary {
    lines: Arc<Mutex<Vec<String>>>,
    stop: Stop,
}

impl Diary {
    fn note(&self, line: String) {
        self.lines.lock().unwrap().push(line);
    }

    fn has(&self, line: &str) -> bool {
        self.lines.lock().unwrap().iter().any(|own| own == line)
    }
}

impl Watcher for Diary {
    fn stage(&self, unit: &'static str, total: Option<u64>) -> Box<dyn Progress> {
        self.note(format!("{total:?} {unit}"));
        Box::new(self.clone())
    }

    fn warn(&self, message: &str) {
        self.note(format!("warning: {message}"));
    }
}

impl Progress for Diary {
    fn reach(&self, done: u64) {
        self.note(format!("reached {done}"));
        self.stop.request();
    }
}

#[test]
fn a_watcher_is_told_of_stages_and_progress() {
    let diary = Diary::default();
    let settings = Settings::new().watcher(diary.clone());
    let nim = table(&game("nim"), Space::up_to(99).piles(2));
    nim.check(&claim("g == xor(p)"), &settings).unwrap();
    assert!(diary.has("Some(5050) rows"), "{:?}", diary.lines);
    assert!(diary.has("reached 5050"), "{:?}", diary.lines);
}

#[test]
fn a_stopped_call_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let diary = Diary::default();
    let settings = Settings::new().stop(&diary.stop).watcher(diary.clone());
    let strings = table(&game("flip"), Space::new().length(24..=24));

    let saved = strings.save(folder.path().join("t.csv"), &WriteOptions::new(), &settings);
    assert_eq!(saved.unwrap_err().kind(), ErrorKind::Interrupted);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn each_call_has_the_time_limit_afresh() {
    let limit = Duration::from_secs(2);
    let settings = Settings::new().time_limit(limit);
    let long_run = PeriodOptions::new().max(1 << 30);
    assert!(game("0.007").period(&long_run, &settings).is_err());

    std::thread::sleep(limit);
    let found = game("kayles").period(&PeriodOptions::new(), &settings);
    assert!(found.unwrap().is_proved());
}

#[test]
fn threads_and_methods_change_no_row() {
    let matchnim = table(&game("matchnim"), Space::up_to(9).piles(4));
    let rows = |settings: Settings| matchnim.rows(&settings).unwrap();
    let plain = rows(Settings::new().threads(1).method(Method::Plain));
    assert_eq!(plain.len(), 715);
    assert_eq!(rows(Settings::new().threads(3)), plain);
}

#[test]
fn a_refusal_is_data_and_names_no_flag() {
    let vast = table(&game("flip"), Space::new().length(40..=40));
    let refusal = vast.check(&claim("g < 9"), &Settings::new()).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::Limit);
    assert_eq!(refusal.need(), Some(Need::Rows(2f64.powi(40))));
    assert!(refusal.settings().any(|named| named == Setting::Force));

    let message = refusal.to_string();
    assert!(message.contains("`Settings::force`"), "{message}");
    assert!(!message.contains("--"), "{message}");
    let own = refusal.worded(|mention| match mention {
        Mention::Setting(Setting::Force) => "the red button".to_owned(),
        _ => "a menu".to_owned(),
    });
    assert!(own.contains("the red button"), "{own}");
}

#[test]
fn bad_spaces_are_errors() {
    let (low, high) = (2, 3);
    let cases = [
        ("nim", Space::up_to(5), "piles"),
        ("kayles", Space::new(), "max"),
        ("kayles", Space::up_to(u64::MAX), "too large"),
        ("flip", Space::new().length(high..=low), "runs backwards"),
        ("flip", Space::up_to(5), "length"),
        ("wythoff", Space::up_to(5).range("p3", 1..=1), "p3"),
    ];
    for (name, space, cause) in cases {
        let error = game(name).table(&space, &Settings::new()).unwrap_err();
        let message = error.to_string();
        assert_eq!(error.kind(), ErrorKind::Input, "{message}");
        assert!(message.contains(cause), "{message}");
        assert!(!message.contains("--"), "{message}");
    }
}

#[test]
fn a_rule_file_needs_no_disk() {
    let text = "param k = 2\npiles n\nmove choose t in 1..min(n, k); n -= t";
    let settings = Settings::new().rule_file("take.game", text);
    let three = Game::named("take.game:3", &settings).unwrap();
    let table = three.table(&Space::up_to(50), &settings).unwrap();
    let both = claim("g == n % 4 and G('take.game', n) == n % 3");
    assert!(table.check(&both, &settings).unwrap().holds());
}

/// A program's own threads have the default stack, which is far smaller than that of ours.
#[test]
fn the_deepest_claims_fit_the_stack_of_an_ordinary_thread() {
    let nestings: [fn(usize) -> String; 5] = [
        |depth| format!("g == {}g{}", "(".repeat(depth), ")".repeat(depth)),
        |depth| format!("g == {}g{}", "abs(".repeat(depth), ")".repeat(depth)),
        |depth| format!("g == g{}", " + 0 * n".repeat(depth)),
        |depth| format!("{}g >= 0", "not not ".repeat(depth)),
        |depth| format!("{}True", "True if n == 3 else ".repeat(depth)),
    ];
    let try_all = move || {
        let settings = Settings::new();
        let kayles = game("kayles");
        for nested in nestings {
            assert!(nested(100_000).parse::<Claim>().is_err());
            let parsed = (1..).map_while(|depth| nested(depth).parse::<Claim>().ok());
            let deepest = parsed.last().unwrap();
            let rows = table(&kayles, Space::up_to(9)).filter(&deepest);
            assert!(rows.check(&deepest, &settings).unwrap().holds());
            let proof = kayles.prove(&deepest, &settings).unwrap();
            assert!(!matches!(proof, Proof::Refuted(_)), "{proof}");
        }
    };
    let ordinary = std::thread::Builder::new().stack_size(2 << 20);
    ordinary.spawn(try_all).unwrap().join().unwrap();
}
