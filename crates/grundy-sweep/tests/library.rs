//! The crate as the front ends call it. The command line's tests cover what a sweep computes.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use grundy_core::{Context, Play, Setting};
use grundy_sweep::cluster::{self, Coordinator};
use grundy_sweep::{Request, Shard, dry_run, sweep};
use serde_json::json;
use tempfile::tempdir;

/// A request for the file `name`, which is written in `folder`.
fn request_for_file(folder: &Path, name: &str, text: &str) -> Request {
    let path = folder.join(name);
    fs::write(&path, text).unwrap();
    Request::new(path.to_str().unwrap())
}

/// Does a sweep as a scheduler with one worker would.
fn sweep_by_batches(request: &Request, folder: &Path) {
    let mut coordinator = Coordinator::open(request, folder, &Context::default()).unwrap();
    let orders = coordinator.orders().unwrap();
    while coordinator.standing().waiting > 0 {
        let batch = coordinator.take(5).unwrap();
        let scratch = tempdir().unwrap();
        let performed =
            cluster::perform(&orders, &batch.tasks, scratch.path(), None, Arc::default());
        coordinator.accept(&performed.unwrap()).unwrap();
    }
    let standing = coordinator.standing();
    assert_eq!(standing.done, standing.foreseen);
    coordinator.finish(Arc::default()).unwrap();
}

#[test]
fn totals_count_games_and_claims() {
    let home = tempdir().unwrap();
    let mut request = request_for_file(home.path(), "games.txt", "kayles\nofficers\n0.78\n");
    request.bounds.max = Some(500);
    request.claims = vec!["game != ''".to_owned(), "status == 'proved'".to_owned()];
    let folder = home.path().join("d");
    let totals = sweep(&request, &folder, &Context::default()).unwrap();

    assert_eq!(totals.folder(), folder);
    assert_eq!(totals.games(), 3);
    assert_eq!(
        [totals.proved(), totals.without_period(), totals.failed()],
        [1; 3]
    );
    assert_eq!(
        [totals.observed(), totals.tabulated(), totals.cut_short()],
        [0; 3]
    );
    assert_eq!([totals.checked_claims(), totals.false_claims()], [1; 2]);
    assert_eq!(totals.undecided_claims(), 0);
    assert!(
        totals
            .failure_message()
            .unwrap()
            .starts_with("1 game failed")
    );

    let expected = json!({
        "folder": folder,
        "games": 3,
        "statuses": {"failed": 1, "none": 1, "proved": 1},
        "claims": {"checked": 1, "false": 1},
        "cut_short": 0,
    });
    assert_eq!(serde_json::to_value(&totals).unwrap(), expected);
}

#[test]
fn a_dry_run_has_a_line_for_each_game_of_its_shard() {
    let mut request = Request::new("0.7?");
    request.shard = Some(Shard::new(1, 2).unwrap());
    let listed = dry_run(&request, &Context::default()).unwrap();
    let lines: Vec<String> = listed.work().collect();
    assert_eq!(listed.games(), 4);
    assert_eq!(lines.len(), 4);
    assert_eq!(listed.to_string(), lines.join("\n"));
    assert_eq!(
        serde_json::to_value(&listed).unwrap(),
        json!({"work": lines})
    );
}

#[test]
fn a_dry_run_can_be_read_after_its_time_limit() {
    let mut context = Context::default();
    context.time_limit = Some(Duration::from_millis(500));
    let request = Request::new("subtraction:{a + sum(range(10**4))} for a in 1..3");
    let listed = dry_run(&request, &context).unwrap();
    let in_time = listed.to_string();
    while context.poll().is_ok() {
        std::thread::sleep(Duration::from_millis(10));
    }
    assert_eq!(listed.to_string(), in_time);
}

#[test]
fn a_cluster_makes_the_same_files_as_one_machine() {
    // The second job's first game fails with a message that names a setting.
    let manifest = "
        [[job]]
        family = '0.??'
        max = 2000
        claims = ['computed <= 2000']

        [[job]]
        game = 'games.txt'
        length = 4
        table = 'csv'
    ";
    let home = tempdir().unwrap();
    fs::write(home.path().join("games.txt"), "nim\nflip\n").unwrap();
    let request = request_for_file(home.path(), "study.toml", manifest);
    let near = home.path().join("near");
    let far = home.path().join("far");
    sweep(&request, &near, &Context::default()).unwrap();
    sweep_by_batches(&request, &far);

    let read = |folder: &Path, file| fs::read_to_string(folder.join(file)).unwrap();
    for file in ["summary.csv", "claims.csv", "tables/job2-game2-length4.csv"] {
        assert_eq!(read(&far, file), read(&near, file), "{file}");
    }
    assert!(read(&far, "summary.csv").contains("--length"));
}

#[test]
fn refusals_keep_their_settings_as_data() {
    let settings_in_refusal = |request: &Request| -> Vec<Setting> {
        let error = dry_run(request, &Context::default()).unwrap_err();
        let mentions = error.message().mentions();
        mentions.filter_map(|mention| mention.setting()).collect()
    };
    let no_periods = Request::new("wythoff");
    assert_eq!(
        settings_in_refusal(&no_periods),
        [
            Setting::Piles,
            Setting::Length,
            Setting::Sum,
            Setting::Graphs,
            Setting::Range,
            Setting::Periods,
            Setting::Range
        ]
    );

    let mut beside_a_manifest = Request::new("study.toml");
    beside_a_manifest.play = Play::Misere;
    assert_eq!(
        settings_in_refusal(&beside_a_manifest),
        [Setting::Max, Setting::Seconds, Setting::Work]
    );

    let mut endless = Request::new("kayles");
    endless.seconds = Some(Duration::MAX);
    assert_eq!(settings_in_refusal(&endless), [Setting::Seconds]);
}
