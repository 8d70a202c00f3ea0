//! Tables that are computed, held, given or kept in files.

use std::fs;

use grundy::{
    Cell, Error, ErrorKind, Format, Game, PlotOptions, ReadOptions, Settings, Space, Sweep, Table,
    WriteOptions,
};

use crate::support::{claim, game, rows, table};

#[test]
fn every_source_gives_the_same_answers() {
    let folder = tempfile::tempdir().unwrap();
    let settings = Settings::new();
    let computed = table(&game("wythoff"), Space::up_to(40));
    let all = rows(&computed);

    let column = |place: usize| all.iter().map(move |row| row[place].clone());
    let named = computed.columns().into_iter().zip((0..).map(column));
    let mut sources = vec![
        computed.hold(&settings).unwrap(),
        Table::from_columns(named, &settings).unwrap(),
    ];
    for name in ["t.csv", "t.jsonl"] {
        let path = folder.path().join(name);
        let saved = computed.save(&path, &WriteOptions::new(), &settings);
        assert_eq!(saved.unwrap(), 861);
        sources.push(Table::load(path, &ReadOptions::new(), &settings).unwrap());
    }

    let answers = |table: &Table| {
        let verdict = table.check(&claim("g <= p2 + 3"), &settings).unwrap();
        let counts = table.count_by("p1 % 2", &settings).unwrap();
        let losing = rows(&table.filter(&claim("lose")));
        serde_json::json!([verdict, counts, losing])
    };
    let expected = answers(&computed);
    assert_eq!(expected[0]["holds"], false);
    for source in &sources {
        assert_eq!(rows(source), all);
        assert_eq!(answers(source), expected);
    }
}

#[test]
fn given_columns_are_read_and_not_computed_again() {
    let settings = Settings::new();
    let columns = [("n", [0, 1, 2, 3, 4]), ("grundy", [0, 1, 2, 7, 1])];
    let given = Table::from_columns(columns, &settings).unwrap();
    let verdict = given.compare(&game("kayles"), &settings).unwrap();
    assert_eq!((verdict.rows(), verdict.failures()), (5, 1));
    assert_eq!(verdict.counterexamples()[0].get("n"), Some(Cell::from(3)));
}

#[test]
fn bad_columns_are_errors() {
    let cases = [
        (vec![("n", vec![0, 1]), ("grundy", vec![0])], "rows"),
        (vec![("n", vec![0]), ("n", vec![0])], "`n`"),
        (vec![], "no columns"),
    ];
    for (columns, cause) in cases {
        let error = Table::from_columns(columns, &Settings::new()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input);
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn no_call_writes_over_what_its_table_was_made_from() {
    let folder = tempfile::tempdir().unwrap();
    let settings = Settings::new();
    let rules = folder.path().join("my.game");
    let values = folder.path().join("values.svg");
    let rule_text = "piles n\nmove require n > 0; n -= 1\n";
    let value_text = "n,grundy\n0,0\n1,1\n";
    fs::write(&rules, rule_text).unwrap();
    fs::write(&values, value_text).unwrap();

    let computed = table(&game(rules.to_str().unwrap()), Space::up_to(5));
    let loaded = Table::load(&values, &ReadOptions::new(), &settings).unwrap();
    let held = loaded.hold(&settings).unwrap();
    let csv = WriteOptions::new().format(Format::Csv);
    for (table, path) in [(&computed, &rules), (&loaded, &values), (&held, &values)] {
        assert!(table.save(path, &csv, &settings).is_err());
        assert!(table.report(path, &settings).is_err());
        assert!(table.plot(path, &PlotOptions::new(), &settings).is_err());
    }
    assert_eq!(fs::read_to_string(&rules).unwrap(), rule_text);
    assert_eq!(fs::read_to_string(&values).unwrap(), value_text);

    // The settings remember nothing, so another table may go there.
    assert_eq!(computed.save(&values, &csv, &settings).unwrap(), 6);
}

#[test]
fn shards_merge_into_the_folder_of_one_run() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let settings = Settings::new();
    let sweep = Sweep::new("subtraction:{1..5 choose 2}").periods(500);
    assert_eq!(sweep.dry_run(&settings).unwrap().work().count(), 10);

    assert_eq!(sweep.run(path("whole"), &settings).unwrap().proved(), 10);
    for (index, name) in [(1, "first"), (2, "second")] {
        let shard = sweep.clone().shard(index, 2);
        shard.run(path(name), &settings).unwrap();
    }
    Sweep::merge([path("first"), path("second")], path("merged"), &settings).unwrap();
    let summary = |name| fs::read_to_string(path(name).join("summary.csv")).unwrap();
    assert_eq!(summary("merged"), summary("whole"));

    Sweep::report(path("merged"), path("page.html"), &settings).unwrap();
    let page = fs::read_to_string(path("page.html")).unwrap();
    assert!(page.contains("subtraction:2,5"));

    let impossible = sweep.shard(3, 2).run(path("third"), &settings);
    assert_eq!(impossible.unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn a_rule_keeps_its_own_names_wherever_its_table_goes() {
    let folder = tempfile::tempdir().unwrap();
    let settings = Settings::new();
    let rules = "param k = 3\npiles a, b\nmove choose t in 1..min(a, k); a -= t";
    let computed = table(&Game::from_rules(rules).unwrap(), Space::up_to(9));
    let saved = |options: WriteOptions| {
        let path = folder.path().join("t.csv");
        computed.save(&path, &options, &settings).unwrap();
        Table::load(&path, &ReadOptions::new(), &settings).unwrap()
    };
    let check = |table: &Table, text| table.check(&claim(text), &settings);

    let held = computed.hold(&settings).unwrap();
    for table in [&computed, &held, &saved(WriteOptions::new())] {
        assert!(check(table, "g == a % (k + 1)").unwrap().holds());
    }
    let exchanged = saved(WriteOptions::new().select("p1 = p2, p2 = p1, grundy"));
    assert!(check(&exchanged, "a >= 0").is_err());

    // The game's own name is not sought on the disk.
    let itself = check(&computed, "g == G('rule.game', a, 0)");
    assert!(itself.unwrap().holds());
}

#[test]
fn each_filter_is_a_condition_of_its_own() {
    let strings = table(&game("flip"), Space::new().length(3..=3));
    let twice = strings.filter(&claim("runs")).filter(&claim("g == 1"));
    let error = twice.rows(&Settings::new()).unwrap_err();
    assert!(error.to_string().contains("True or False"), "{error}");
}

#[test]
fn rows_are_visited_in_order_until_an_error() {
    let table = table(&game("wythoff"), Space::up_to(200));
    let mut visited = Vec::new();
    let ended = table.for_each_row(&Settings::new(), |row| {
        visited.push(row.to_vec());
        match visited.len() {
            10_000 => Err(Error::input("enough")),
            _ => Ok(()),
        }
    });
    assert_eq!(ended.unwrap_err().to_string(), "enough");
    assert_eq!(visited, rows(&table)[..10_000]);
}

#[test]
fn a_space_is_worded_as_rust_spells_it() {
    let settings = Settings::new();
    let subject = |name, space| {
        let verdict = table(&game(name), space).check(&claim("g >= 0"), &settings);
        verdict.unwrap().to_string()
    };
    assert!(subject("flip", Space::new().length(2..=3)).contains("flip length(2..=3)"));
    let narrowed = subject("wythoff", Space::up_to(5).range("p1", 3..=3));
    assert!(
        narrowed.contains("max(5) range(\"p1\", 3..=3)"),
        "{narrowed}"
    );
}

#[test]
fn a_sweep_of_tables_needs_no_bound_but_the_largest_heap() {
    let folder = tempfile::tempdir().unwrap();
    let sweep = Sweep::new("subtraction:{1..3}").tables(&Space::up_to(9));
    let totals = sweep.run(folder.path(), &Settings::new()).unwrap();
    assert_eq!((totals.tabulated(), totals.proved()), (3, 0));
}
