//! Nothing is lost: not a command's input, an earlier file, or a run whose terminal closes.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::symlink;

use crate::run::{Folder, wait_until};

const RULES: &str = "piles x, y\nmove choose t in 1..x; x -= t\nmove choose t in 1..y; y -= t\n";
const PROOF: &str = "prove nim 'lose == (p1 == p2)' --piles 2";

#[test]
fn no_command_writes_over_its_input() {
    let folder = Folder::new();
    folder
        .write("e.game", RULES)
        .write("table.json", "n,g\n0,0\n")
        .write("table.svg", "n,g\n0,0\n");
    folder.ok("table kayles --max 9 -o d.csv");
    folder.ok("sweep flip --length 2 -o sweep");
    folder
        .write("m.toml", "[[job]]\ngame = 'e.game'\nmax = 2")
        .ok("sweep m.toml -o ruled");
    symlink("d.csv", folder.path("link.csv")).unwrap();
    symlink(".", folder.path("here")).unwrap();
    fs::hard_link(folder.path("d.csv"), folder.path("twin.csv")).unwrap();
    let cases = [
        ("e.game", "table e.game --max 3 -o e.game"),
        ("e.game", "count misere:e.game --max 3 -o here/e.game"),
        ("e.game", "prove e.game 'lose == (x == y)' --emit ./e.game"),
        (
            "e.game",
            "prove nim 'lose == (p1 == p2)' --piles 2 --solver ./e.game --emit e.game",
        ),
        ("e.game", "period e.game --checkpoint e.game"),
        (
            "e.game",
            "table kayles --max 3 --where 'G(\"e.game\", n, n) == 0' -o e.game",
        ),
        (
            "e.game",
            "table kayles --max 3 --where 'G(\"e\" + \".game\", n, n) == 0' -o e.game",
        ),
        ("d.csv", "report d.csv -o d.csv"),
        ("d.csv", "report d.csv -o link.csv"),
        ("d.csv", "count --table link.csv -o sweep/../d.csv"),
        ("d.csv", "table --table d.csv -o twin.csv"),
        ("d.csv", "table --table - -o d.csv < d.csv"),
        ("d.csv", "table --table d.csv >> d.csv"),
        ("d.csv.json", "report d.csv -o d.csv.json"),
        ("table.json", "table --table table.json -o table"),
        ("table.svg", "plot table.svg -o table.svg"),
        ("e.game", "report ruled -o e.game"),
        ("m.toml", "report ruled -o m.toml"),
        ("sweep/journal.log", "report sweep -o sweep/journal.log"),
        (
            "sweep/tables/sweep-length2.csv",
            "report sweep -o sweep/tables/sweep-length2.csv",
        ),
    ];
    for (input, line) in cases {
        let before = folder.read(input);
        let output = folder.shell(&format!("exec $GRUNDY {line}")).finish();
        assert!(
            output.status == 2 && folder.read(input) == before,
            "{line}: {}",
            output.err
        );
    }
    assert!(
        folder
            .refuses("report d.csv -o link.csv", "d.csv")
            .contains("would destroy")
    );
    folder.ok("report sweep -o sweep/report.html");
    folder.ok("report sweep -o sweep/report.html");
}

#[test]
fn an_ignored_signal_stays_ignored() {
    for signal in ["HUP", "INT"] {
        let folder = Folder::new();
        let script =
            format!("mkfifo in; trap '' {signal}; exec $GRUNDY solve kayles --batch in > out");
        let solving = folder.shell(&script);
        wait_until(|| folder.path("out").exists());
        // The pipe is read only once the handlers are in place.
        let feed = format!(
            "{{ echo 5; kill -{signal} {}; sleep 1; echo 6; }} > in",
            solving.child.id()
        );
        assert_eq!(folder.shell(&feed).finish().status, 0);
        assert_eq!(solving.finish().status, 0);
        assert_eq!(
            folder.read("out"),
            "position,outcome,grundy\n5,N,4\n6,N,3\n"
        );
    }
}

#[test]
fn an_open_stream_is_written_where_it_stands() {
    let folder = Folder::new();
    for (name, redirection) in [
        ("/dev/stdout", ">"),
        ("/dev/fd/1", ">"),
        ("/dev/stderr", "2>"),
        ("/dev/fd/3", "3>"),
    ] {
        let number = redirection.trim_end_matches('>');
        let script = format!(
            "{{ echo before >&{number:1<1}; $GRUNDY {PROOF} --emit {name}; \
             echo after >&{number:1<1}; }} {redirection} log"
        );
        let output = folder.shell(&script).finish();
        let log = folder.read("log");
        assert!(
            output.status == 0 && log.starts_with("before\n; nim on 2 piles"),
            "{name}: {log:.200}"
        );
        assert!(
            log.ends_with("after\n")
                && log.matches("; Unsat").count() == log.matches("(reset)").count(),
            "{name}"
        );
        assert!(
            format!("{log}{}", output.out).contains("\nProved"),
            "{name}"
        );
    }
    assert_eq!(
        folder
            .shell("$GRUNDY table kayles --max 0 -o /dev/fd/1 | cat")
            .finish()
            .out,
        "n,grundy\n0,0\n"
    );
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs /proc")]
fn another_process_s_pipe_is_written() {
    let script = "sh -c '$GRUNDY table kayles --max 0 -o /proc/$$/fd/1; true' | cat";
    assert_eq!(Folder::new().shell(script).finish().out, "n,grundy\n0,0\n");
}

#[test]
fn a_table_written_through_a_link_has_the_right_side_file_under_both_names() {
    let folder = Folder::new();
    folder.ok("table kayles --max 5 -o t.csv");
    symlink("t.csv", folder.path("link.csv")).unwrap();
    folder.ok("table kayles --max 9 -o link.csv");
    assert!(folder.read("t.csv.json").contains("\"rows\": 10"));
    assert_eq!(folder.read("t.csv.json"), folder.read("link.csv.json"));
}

#[test]
fn a_link_stays_and_leads_to_the_new_file() {
    let folder = Folder::new();
    fs::create_dir(folder.path("sub")).unwrap();
    symlink("../target.smt2", folder.path("sub/dangling")).unwrap();
    folder.ok(&format!("{PROOF} --emit sub/dangling"));
    assert!(
        folder.path("sub/dangling").is_symlink()
            && folder.read("target.smt2").contains("check-sat")
    );
    symlink("circle", folder.path("circle")).unwrap();
    folder.refuses("table kayles --max 3 -o circle", "circle");
    folder.write("precious", "kept");
    symlink("precious", folder.path(".t.csv.partial")).unwrap();
    folder.refuses("table kayles --max 3 -o t.csv", "in the way");
    assert_eq!(folder.read("precious"), "kept");
}

/// Runs a command under strace, whose `flags` can make system calls fail.
/// Returns its status, its messages and the trace.
fn traced(folder: &Folder, flags: &str, line: &str) -> (String, String, String) {
    let output = folder
        .shell(&format!(
            "strace -f -qq -y -o trace {flags} $GRUNDY {line}; echo $?"
        ))
        .finish();
    assert!(
        folder.path("trace").exists(),
        "this test needs strace: {}",
        output.err
    );
    (
        output.out.lines().last().unwrap().to_owned(),
        output.err,
        folder.read("trace"),
    )
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs strace")]
fn a_file_is_on_the_disk_before_it_replaces_another() {
    let folder = Folder::new();
    folder.ok("table kayles --max 3 -o t.csv");
    let (.., trace) = traced(
        &folder,
        "-e trace=fsync,/^rename,/^unlink",
        "table kayles --max 9 -o t.csv",
    );
    let calls: Vec<&str> = trace
        .lines()
        .filter_map(|line| {
            ["fsync", "rename", "unlink"]
                .into_iter()
                .find(|call| line.contains(call))
        })
        .collect();
    assert_eq!(
        calls,
        ["fsync", "fsync", "unlink", "rename", "rename", "fsync"],
        "{trace}"
    );

    let before = folder.read("t.csv");
    let partial = folder.path(".t.csv.partial").display().to_string();
    for fault in ["fsync:error=EIO", "close:error=EIO", "flock:error=EIO"] {
        let (status, message, _) = traced(
            &folder,
            &format!("-P {partial} -e inject={fault}"),
            "table kayles --max 20 -o t.csv",
        );
        assert!(
            status == "2" && message.contains("cannot write t.csv"),
            "{fault}: {message}"
        );
        assert_eq!(folder.read("t.csv"), before);
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs strace")]
fn a_kill_never_leaves_a_table_beside_an_earlier_side_file() {
    for rename in 1..=2 {
        let folder = Folder::new();
        folder.ok("table kayles --max 3 -o t.csv");
        traced(
            &folder,
            &format!("-e inject=/^rename:error=EIO:signal=KILL:when={rename}"),
            "table kayles --max 9 -o t.csv",
        );
        assert_eq!(folder.read("t.csv").lines().count(), [5, 11][rename - 1]);
        assert!(!folder.path("t.csv.json").exists());
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs strace")]
fn a_lock_that_fails_is_an_error_unless_there_are_no_locks() {
    let folder = Folder::new();
    let (status, message, _) = traced(&folder, "-e inject=flock:error=EIO", "sweep kayles -o d");
    assert!(
        status == "2" && message.contains("cannot lock d"),
        "{message}"
    );
    let (status, message, _) = traced(&folder, "-e inject=flock:error=ENOLCK", "sweep kayles -o d");
    assert!(
        status == "0" && message.contains("has no locks"),
        "{message}"
    );
    assert!(folder.read("d/summary.csv").contains("proved"));
}

#[test]
fn a_resumed_sweep_redoes_what_is_damaged() {
    let folder = Folder::new();
    folder.write(
        "s.toml",
        "[[job]]\ngame = 'flip'\nlength = '3..4'\ntable = 'csv'\ncharts = [{}]\n",
    );
    folder.ok("sweep s.toml -o d");
    for file in [
        "d/tables/job1-length3.csv",
        "d/tables/job1-length3.csv.json",
        "d/charts/job1-length4-1.svg",
    ] {
        let whole = folder.read(file);
        for kept in [0, whole.len() / 2] {
            folder
                .write(file, &whole[..kept])
                .refuses("merge d -o merged", "unfinished");
            let output = folder.run("sweep s.toml -o d");
            assert!(
                output.status == 0 && output.err.contains("not as it was written"),
                "{file}: {}",
                output.err
            );
            assert_eq!(folder.read(file), whole);
        }
    }
    assert_eq!(folder.run("sweep s.toml -o d").err, "");
}
