//! Limits, full disks and kills.

use std::io::Read;
use std::process::Stdio;

use crate::run::{Folder, Running, refuses, wait_until};

const ENDLESS: &str = "table flip --length 32 --where 'sum(runs) > 30' -o t.csv";

#[test]
fn oversized_work_is_refused_with_its_size() {
    refuses(
        "table matchnim --piles 9 --max 1000",
        "2,882,163,562,453,289,940,826 rows",
    );
    refuses("table matchnim --piles 1000 --max 9e18", "rows");
    refuses("table flip --length 5000 --force", "about 1.4e1505 rows");
    refuses("table flip --length 55 --force -o t.csv", "free");
    refuses(
        "table matchnim --piles 6 --max 42 --method bitset --memory 10MiB",
        "--memory",
    );
    refuses(
        "table flip --length 20 --method plain --memory 1MiB",
        "--memory",
    );
    refuses(
        "table matchnim --piles 9 --max 30 --method plain",
        "--force",
    );
}

#[test]
fn a_space_must_suit_its_game() {
    refuses("table matchnim --max 5", "--piles");
    refuses("table matchnim --piles 3", "--max");
    refuses("table flip --max 5", "--length");
    refuses("table matchnim --piles 2 --max 5 --range p3=1", "p1, p2");
    refuses("table flip --length 3 --method bitset", "no method");
}

#[test]
fn a_stopped_run_leaves_the_earlier_file() {
    let folder = Folder::new();
    folder.write("t.csv", "earlier");
    let partial = folder.path(".t.csv.partial");
    let writing = || partial.metadata().is_ok_and(|file| file.len() > 0);
    let interrupted = folder.start(ENDLESS);
    wait_until(writing);
    folder.refuses("table flip --length 2 -o t.csv", "another process");
    interrupted.signal("INT");
    assert_eq!(interrupted.finish().status, 130);
    assert!(!partial.exists());
    let killed = folder.start(ENDLESS);
    wait_until(writing);
    drop(killed);
    assert_eq!(folder.read("t.csv"), "earlier");
    folder.ok("table flip --length 0 -o t.csv");
    assert_eq!(
        (folder.read("t.csv").as_str(), partial.exists()),
        ("string,grundy\n[],0\n", false)
    );
}

#[test]
fn a_failed_write_leaves_the_earlier_file() {
    let folder = Folder::new();
    folder.write("t.csv", "earlier");
    let output = folder
        .shell("trap '' XFSZ; ulimit -f 64; exec $GRUNDY table flip --length 16 -o t.csv")
        .finish();
    assert_eq!(output.status, 2);
    assert_eq!(
        (
            folder.read("t.csv").as_str(),
            folder.path("").read_dir().unwrap().count()
        ),
        ("earlier", 1)
    );
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs /dev/full")]
fn a_full_disk_is_named() {
    refuses("table flip --length 4 -o /dev/full", "the disk is full");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    let mut table = Running::start_with(&mut folder.command("table flip --length 30"), |command| {
        command.stdout(Stdio::piped())
    });
    table
        .child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 10])
        .unwrap();
    let output = table.finish();
    assert_eq!((output.status, output.err.as_str()), (0, ""));
}
