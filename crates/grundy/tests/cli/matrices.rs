//! Tables as papers print them.

use crate::run::{Folder, ok, refuses, sample_game};

#[test]
fn an_unordered_game_gets_both_halves() {
    let matrix = "p1\\p2,0,1,2\n0,0,1,2\n1,1,2,0\n2,2,0,1\n";
    assert_eq!(ok("table wythoff --max 2 --format matrix"), matrix);
    let folder = Folder::new();
    folder.ok("table wythoff --max 2 -o t.csv");
    assert_eq!(folder.ok("table --table t.csv --format matrix"), matrix);
    assert_eq!(
        ok("table wythoff --max 2 --where lose --format matrix --select 'sum(p)'"),
        "p1\\p2,0,1,2\n0,0,,\n1,,,3\n2,,3,\n"
    );
}

#[test]
fn what_tells_the_piles_apart_is_not_mirrored() {
    let half = "p1\\p2,0,1\n0,0,1\n1,,0\n";
    assert_eq!(
        ok("table wythoff --max 1 --format matrix --select 'p2 - p1'"),
        half
    );
    let doubles = ok("table nim --piles 2 --max 2 --format matrix --where 'p2 == 2 * p1'");
    assert_eq!(doubles, "p1\\p2,0,1,2\n0,0,,\n1,,,3\n");
}

#[test]
fn an_ordered_game_is_not_mirrored() {
    let folder = Folder::with_rules("piles a, b\ndomain a <= b\nmove require a > 0; a -= 1");
    assert_eq!(
        folder.ok("table g.game --max 1 --format markdown-matrix"),
        "| a\\\\b | 0 | 1 |\n|--:|--:|--:|\n| 0 | 0 | 0 |\n| 1 |  | 1 |\n"
    );
}

#[test]
fn kayles_is_folded_by_twelve_with_its_fourteen_exceptions_in_bold() {
    let latex = ok("table kayles --max 83 --format latex-matrix");
    assert!(latex.starts_with("\\begin{tabular}{r|*{12}{r}}\n$n$ & +0 & +1 &"));
    assert!(latex.contains("\n72 & 4 & 1 & 2 & 8 & 1 & 4 & 7 & 2 & 1 & 8 & 2 & 7 \\\\\n"));
    assert_eq!(latex.matches("\\textbf").count(), 14);
}

#[test]
fn a_fold_keeps_each_heap_in_its_column() {
    assert_eq!(
        ok("table kayles --min 2 --max 8 --format matrix --period 4"),
        "n,0,1,2,3\n0,,,2,3\n4,1,4,3,2\n8,1,,,\n"
    );
}

#[test]
fn what_is_written_is_read_back() {
    let folder = Folder::new();
    let spaces = [
        ("wythoff", "--max 11", 144),
        ("wythoff", "--max 11 --outcomes", 144),
        ("wythoff", "--max 11 --range p1=3", 9),
        ("wythoff", "--max 250", 251 * 251),
        ("kayles", "--max 100", 101),
        ("kayles", "--min 5 --max 100", 96),
        ("subtraction:1,2", "--max 20 --outcomes", 21),
        (&sample_game("vector5"), "--max 9", 100),
    ];
    for (game, space, rows) in spaces {
        for format in ["matrix", "markdown-matrix"] {
            folder.write(
                "f",
                folder.ok(&format!("table {game} {space} --format {format}")),
            );
            let verdict = folder.json(0, &format!("compare {game} f"));
            assert_eq!(verdict["checked"], rows, "{game} {space} {format}");
        }
    }
}

#[test]
fn text_stays_text_in_markdown() {
    let folder = Folder::new();
    let table = "string,note,grundy\n[--],a|b *c* <i> [x](y) \\,0\n[],`,0\n";
    let markdown = folder
        .write("f", table)
        .ok("table --table f --format markdown");
    assert!(markdown.contains(r"| [--] | a\|b \*c\* \<i\> [x]\(y) \\ | 0 |"));
    assert_eq!(folder.write("m", markdown).ok("table --table m"), table);
}

#[test]
fn what_has_no_matrix_is_refused() {
    refuses(
        "table nim --piles 3 --max 3 --format matrix",
        "p1, p2 and p3 all vary",
    );
    refuses("table flip --length 3 --format matrix", "one or two piles");
    refuses(
        "table wythoff --max 3 --format matrix --select p1,g",
        "one formula",
    );
    refuses(
        "table wythoff --max 3 --format matrix --period 2",
        "folds one heap",
    );
    refuses("table kayles --max 3 --period 2", "--format matrix");
    refuses(
        "table kayles --max 3 --format matrix --where 'g > 9'",
        "no rows",
    );
    refuses(
        "table wythoff --max 1e5 --where lose --format matrix",
        "memory",
    );
    let folder = Folder::new();
    folder.write("f", "x,y,g\n0,0,0\n0,1,1\n0,1,2\n");
    folder.refuses("table --table f --format matrix", "two rows that differ");
    folder.ok("table wythoff --max 3 --format matrix --select 'g % 2' -o m.csv");
    folder.refuses("compare wythoff m.csv", "a matrix of `g % 2`");
}
