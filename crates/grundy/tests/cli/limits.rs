//! No command hangs: work is refused with an estimate, keeps within its memory, and can be stopped.
//!
//! How soon is measured by `scripts/bench limits`. Here a hang only has to end in a failed test.

use std::ffi::OsString;
use std::sync::mpsc;
use std::time::Duration;

use grundy::Stop;
use grundy::bindings::STACK;

use crate::run::{Folder, json, refuses, wait_until, words};

/// A folder with rule files that take for ever, each in its own way.
fn slow_games() -> Folder {
    let folder = Folder::new();
    let three_choices =
        "piles x\nmove choose a in 1..10**6; choose b in 1..10**6; choose c in 1..10**6;";
    let doubling = "a = [a, a]; ".repeat(60);
    folder
        .write(
            "nested.game",
            format!("{three_choices} require a * b % c == 10**6 - 1; x -= 1"),
        )
        .write(
            "lattice.game",
            three_choices.replace("move", "move require x > 0;") + " x -= 1",
        )
        .write(
            "doubled.game",
            format!("piles x\nmove a = [x]; {doubling} require a == a and x > 0; x -= 1"),
        )
        .write(
            "squares.game",
            "piles n\nmove choose t in 1..n if isqrt(t)**2 == t; n -= t",
        )
        .write(
            "heavy.game",
            "piles n\nmove require 0 < n < sum(range(n + 10**6)); n -= 1",
        )
        .write("strings.game", "string ab\nmove aa -> bb\nmove aba -> bbb");
    folder
}

#[test]
fn one_position_has_a_limit_of_its_own() {
    let folder = slow_games();
    for game in ["nested", "lattice", "doubled"] {
        for command in [
            "solve GAME.game 3",
            "table GAME.game --max 3",
            "period GAME.game",
        ] {
            folder.refuses(&command.replace("GAME", game), "the limit for one position");
        }
    }
    assert_eq!(
        folder.json(3, "prove doubled.game 'g == x % 2'")["status"],
        "unknown"
    );
    let loops = " for x in [1, 2, 3, 4, 5, 6, 7, 8, 9, n])".repeat(12);
    folder.refuses(
        &format!("check kayles '{}x{loops} > 0' --max 9", "sum(".repeat(12)),
        "the limit for one position",
    );
}

#[test]
fn deep_values_and_terms_do_not_overflow_the_stack() {
    let wrap = format!("{}a{}", "[".repeat(150), "]".repeat(150));
    let moves = [
        format!("a = x; for i in range(90): a = {wrap}; require a == a"),
        "require gcd(x + i for i in range(90000)) == 1".to_owned(),
        format!("require {}", ["x"; 90_000].join(" or ")),
    ];
    for statements in moves {
        let folder = Folder::new();
        folder.write(
            "g.game",
            format!("piles x\nmove require x > 0; {statements}; x -= 1"),
        );
        let output = folder.run("solve g.game 3");
        assert!(
            output.out.contains("Grundy value: 1") || output.err.contains("the limit"),
            "{:.300}",
            output.err
        );
    }
}

#[test]
fn days_of_work_are_refused_with_an_estimate() {
    let folder = slow_games();
    folder.ok("table kayles --max 300000 -o t.csv");
    folder.write(
        "batch.txt",
        (0..900_000)
            .map(|line| format!("{line}\n"))
            .collect::<String>(),
    );
    let lines = [
        "solve fibonacci-nim 100000 3 --grundy",
        "solve squares.game 3e7",
        "table squares.game --max 3e7",
        "table squares.game --min 3e7 --max 3e7",
        "period squares.game --max 3e7",
        "count heavy.game --max 1e7",
        "solve heavy.game --batch batch.txt --time-limit 100",
        "solve misere:kayles 300",
        &format!("solve strings.game {}", "a".repeat(90)),
        "period grundys-game --max 1e9 --method plain",
        "check kayles 'sum(range(10**6)) > 0' --max 1e8",
        // The values of this space take longer to make than a refusal may.
        // So does each row of the next.
        "check wythoff 'sum(range(10**6)) > 0' --max 9000",
        "count wythoff --where 'sum(range(10**6)) > p1' --max 9000",
        "table kayles --select 'sum(i * j for i in range(3000) for j in range(3000))' --max 1e6",
        // The first million rows are quick.
        "check kayles 'n < 10**6 or sum(range(10**6)) > 0' --max 1e9",
        "check --table t.csv 'sum(range(3 * 10**6)) > 0' --time-limit 100",
        "count flip --length 1e6 --time-limit 20",
        "count matchnim --piles 12 --max 1000 --time-limit 10",
        "sweep 'octal:0.00{6..7}' --max 1e9 -o codes",
        "sweep squares.game --max 3e7 -o rules",
        "sweep 'flip:{2..900}' --length 12 --claim 'sum(range(10**5)) > 0' \
         --time-limit 100 -o tables",
        "sweep 'flip:{a} for a in 1..10**6 if sum(range(10**6)) < 0' --dry-run",
    ];
    for line in lines {
        assert!(
            folder.refuses(line, "would take about").contains("--force"),
            "{line}"
        );
    }
}

#[test]
fn the_time_limit_ends_any_run_and_force_lifts_it() {
    let folder = slow_games();
    let line = "count squares.game --max 3000 --time-limit 0.001";
    folder.refuses(line, "--force");
    assert_eq!(
        folder.ok(&format!("{line} --force")),
        folder.ok("count subtraction:squares --max 3000")
    );
    folder.refuses("sweep '0.???' --max 20000 --time-limit 0.2 -o d", "--force");
    // With a checkpoint, a run is meant to be long.
    folder.expect(3, "period 0.6 --max 1e5 --time-limit 0.001 --checkpoint c");
}

#[test]
fn a_whole_proof_is_bounded_and_so_is_z3() {
    let folder = Folder::new();
    // It stands for a z3 that never answers, and keeps the flags that it was given.
    let script = "#!/bin/sh\n[ $1 = --version ] && exec echo Z3 version 0\n\
        echo \"$@\" > flags\nexec sleep 1000";
    folder.write("z3", script);
    folder.shell("chmod +x z3").finish();
    let line = "prove nim 'lose == (p1 == p2)' --piles 2 --solver ./z3 --prover induction \
        --timeout 1000 --memory 1100MiB --threads 64";
    let conclusion = folder.json(3, &format!("{line} --time-limit 3"));
    assert!(
        conclusion["status"] == "unknown"
            && conclusion["reason"]
                .as_str()
                .unwrap()
                .contains("time limit")
    );
    assert!(folder.read("flags").contains("-memory:550"));
    let starved = json(
        3,
        "prove nim 'g == xor(p)' --piles 3 --prover induction --memory 8MiB",
    );
    assert!(
        starved["reason"].as_str().unwrap().contains("--memory"),
        "{starved}"
    );
}

#[test]
fn idle_threads_take_no_memory() {
    assert_eq!(
        json(
            0,
            "prove nim 'g == n' --piles 1 --prover induction --threads 256"
        )["status"],
        "proved"
    );
    json(
        0,
        "check nim 'len(list(range(600000 + n))) > 0' --piles 1 --max 1 --threads 256",
    );
}

#[test]
fn a_cost_that_rises_along_each_line_of_a_table_is_not_taken_to_rise_for_ever() {
    // This takes a quarter of an hour or so. Had the cost gone on rising, it would take a month.
    let claim = "'sum(1 for a in range(p2) for b in range(p2) if a * b == p1) >= 0'";
    let message = refuses(
        &format!("check wythoff {claim} --range p1=0..80 --range p2=0..600 --time-limit 30"),
        "take about",
    );
    assert!(
        message.contains(" minutes,") || message.contains(" hours,"),
        "{message}"
    );
}

#[test]
fn a_period_is_sought_before_a_heap_is_refused() {
    assert_eq!(
        json(0, "solve 0.354 1e12")["grundy"],
        json(0, "solve 0.354 10062000")["grundy"]
    );
}

#[test]
fn searches_among_formulas_and_lines_end() {
    refuses("families wythoff --max 1000 --fit 500", "--where lose");
    let guesses = json(0, "guess matchnim --piles 5 --max 45");
    assert!(
        guesses["guesses"][0]["claim"]
            .as_str()
            .unwrap()
            .ends_with("else sum(p))")
    );
}

#[test]
fn a_dry_run_is_written_as_it_is_made() {
    let first = Folder::new()
        .shell("$GRUNDY sweep 'subtraction:{1..60 choose 5}' --dry-run | head -n 1")
        .finish();
    assert_eq!(
        first.out,
        "subtraction:1,2,3,4,5: period, up to heap 10,000\n"
    );
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "reads a process's peak memory")]
fn the_memory_limit_holds() {
    const LIMIT: u64 = 100 << 20;
    /// The program itself, and the blocks that its threads hold.
    const BESIDE: u64 = 40 << 20;
    let folder = Folder::new();
    folder.ok("sweep 'subtraction:{1..83 choose 3}' --max 200 -o d");
    folder.ok("table matchnim --piles 9 --max 11 -o t.csv");
    let lines = [
        (
            2,
            "check matchnim 'g != sum(p)' --piles 4 --max 100 --show 10000000",
        ),
        (
            1,
            "check matchnim 'g != sum(p)' --piles 4 --max 40 --show 10000000 --json",
        ),
        (0, "report d -o r.html"),
        (0, "report t.csv -o r.html"),
        (0, "count kayles --max 300000 --by n --json"),
        (2, "count kayles --max 1e7 --by n"),
        (
            2,
            "check kayles 'len([x for x in range(9 * 10**6)]) > 0' --max 9",
        ),
        (
            2,
            "check kayles 'len([[i, n, i, n, [i, n]] for i in range(9 * 10**6)]) > 0' --max 9",
        ),
        (
            2,
            "check kayles 'len(zip(range(10**6 + n), range(10**6))) > 0' --max 0",
        ),
        (
            0,
            "check kayles 'all(len(range(500000 + k)) > n for k in range(15))' --max 9",
        ),
        (
            2,
            "table kayles --max 1e6 --select 'range(10**5 * (n > 50000))' -o lists.csv",
        ),
        (2, "sweep 'subtraction:{1..60 choose 5}' -o many"),
        (2, "guess matchnim --piles 5 --max 45"),
    ];
    for (status, line) in lines {
        let output = folder.run(&format!("{line} --memory {LIMIT} --threads 2"));
        assert!(
            output.status == status && (status != 2 || output.err.contains("--memory")),
            "{line}: {}",
            output.err
        );
        assert!(
            output.memory < LIMIT + BESIDE,
            "{line}: {} MiB",
            output.memory >> 20
        );
    }
}

#[test]
fn a_space_that_cannot_fit_names_the_memory_that_is_enough() {
    refuses("count euclid --max 100000", "needs about 14 GiB");
    // Each thread has running sets of its own, so the figures depend on their number.
    let wythoff = "solve wythoff 9000 9000 --grundy --threads 2";
    refuses(
        &format!("{wythoff} --memory 4MiB"),
        "A table of all positions up to this one needs 117 MiB",
    );
    json(0, &format!("{wythoff} --memory 117MiB"));
    // With the second, cells of one byte fit, and turn out too narrow.
    let euclid = "count euclid --max 6000 --threads 2";
    for memory in ["4MiB", "18MiB"] {
        refuses(&format!("{euclid} --memory {memory}"), "needs about 35 MiB");
    }
    json(0, &format!("{euclid} --memory 35MiB"));
    refuses("count flip-ring --length 30", "needs about");
}

/// Within this process, nothing ends work that does not look at the flag.
#[test]
fn every_kind_of_loop_sees_the_stop_flag() {
    let folder = slow_games();
    let lines = [
        "solve HERE/nested.game 3",
        "solve HERE/lattice.game 3",
        "solve HERE/heavy.game 1e6 --method plain",
        "table HERE/squares.game --max 3e7 -o HERE/t.csv",
        "solve fibonacci-nim 100000 3 --grundy",
        "solve misere:flip ++++++++++++++++++++++++++++++++++++++++++++\
         ++++++++++++++++++++++++++++++++++++++++++++",
        "solve 0.007 1e18",
        "solve hex:0.F6 1e7",
        "solve laskers-nim 1e8",
        "solve 'subtraction:k + 0 * sum(range(5 * 10**6))' 1e6",
        "count matchnim --piles 12 --max 1000",
        "count matchnim --piles 6 --max 62 --method bitset",
        "count matchnim --piles 18 --max 18 --outcomes",
        "count flip --length 1e6",
        "check kayles 'sum(range(10**6)) > 0' --max 1e9",
        "check kayles 'G(\"0.007\", 10**9 + n) > 0' --max 9",
        "sweep 'flip:{a} for a in 1..10**6 if sum(range(10**6)) < 0' --dry-run",
        "sweep 'octal:0.00{6..7}' --max 1e9 -o HERE/d",
        "prove moore:2 'lose == all(sum(bit(x, b) for x in p) % 3 == 0 for b in range(40))' \
         --piles 4 --bits 40 --prover induction",
        "prove maximum-nim 'g <= n' --prover automata",
        "learn maximum-nim",
        "learn 0.156",
    ];
    for line in lines {
        let line = line.replace("HERE/", &folder.path("").to_string_lossy()) + " --force";
        let command = format!("grundy {line}");
        let words: Vec<OsString> = words(&command).into_iter().map(OsString::from).collect();
        let stop = Stop::new();
        let own_stop = stop.clone();
        let (sender, receiver) = mpsc::channel();
        let work = move || sender.send(grundy::cli::main_until(words.into_iter(), own_stop));
        std::thread::Builder::new()
            .stack_size(STACK)
            .spawn(work)
            .unwrap();
        std::thread::sleep(Duration::from_millis(400));
        stop.request();
        let status = receiver.recv_timeout(Duration::from_secs(20)).expect(&line);
        assert_eq!(status, 130, "{line}");
    }
}

#[test]
fn a_signal_ends_a_command_that_waits_and_leaves_no_partial_file() {
    for signal in ["INT", "TERM", "HUP"] {
        let folder = Folder::new();
        // Nothing is ever written to the rule file that `G` reads.
        folder.shell("mkfifo pipe.game").finish();
        let waiting =
            folder.start("table kayles --max 9 --select 'G(\"pipe\" + \".game\", n)' -o t.csv");
        wait_until(|| folder.path(".t.csv.json.partial").exists());
        waiting.signal(signal);
        assert_eq!(waiting.finish().status, 130);
        assert_eq!(folder.path("").read_dir().unwrap().count(), 1);
    }
}
