//! Reports, opened in headless Chromium. `CHROMIUM` names the program if it is not `chromium`.

use std::process::Command;

use crate::run::{Folder, Running};

/// Runs `steps` in the page, and returns what they `say`.
fn browse(folder: &Folder, steps: &str) -> String {
    let helpers = "const one = (s) => document.querySelector(s), all = (s) => [...document.querySelectorAll(s)], said = [], say = (x) => said.push(x);
        const search = (text) => { one('#rows input').value = text; one('#rows input').dispatchEvent(new Event('input')); };
        const sort = (name) => all('#rows th').find((cell) => cell.textContent == name).click();";
    let script = format!(
        "<script>{{ {helpers} {steps}; document.body.textContent = 'SAID ' + said.join(' | ') + ' END'; }}</script></body>"
    );
    folder.write(
        "test.html",
        folder.read("r.html").replace("</body>", &script),
    );
    let mut browser = Command::new(std::env::var("CHROMIUM").unwrap_or("chromium".to_owned()));
    browser.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
    ]);
    browser.args(["--disable-component-update", "--disable-sync", "--dump-dom"]);
    // Chromium will not start its sandbox as root.
    browser.args((folder.shell("id -u").finish().out == "0\n").then_some("--no-sandbox"));
    browser
        .arg(format!(
            "--user-data-dir={}",
            folder.path("profile").display()
        ))
        .arg(format!("file://{}", folder.path("test.html").display()));
    let page = Running::start(&mut browser).finish().out;
    page.split_once("<body>SAID ")
        .and_then(|(_, rest)| rest.split_once(" END"))
        .expect("the script failed")
        .0
        .to_owned()
}

#[test]
fn a_sweep_can_be_sorted_searched_and_opened() {
    let folder = Folder::new();
    folder.write(
        "games.txt",
        "kayles\n0.07\n0.6\n</script><img src=x onerror=alert(1)>\n",
    );
    folder.expect(2, "sweep games.txt --max 500 --claim 'period != 34' -o d");
    folder.ok("report d -o r.html");
    let steps = "say(one('pre').textContent); say(one('#verdicts td.false').textContent); say(all('img').length);
        sort('period'); sort('period'); say(one('#rows td').textContent);
        search('status=proved 77'); say(one('#rows output').textContent);
        one('#rows td').click(); say(all('#rows circle').length); say(one('#rows pre').textContent)";
    let expected = "grundy sweep games.txt --max 500 --claim 'period != 34' -o d | false | 0 | octal:0.07 | 1 to 1 of 1 | 191 | grundy period octal:0.77 --max 167";
    assert_eq!(browse(&folder, steps), expected);
}

#[test]
fn a_hundred_thousand_games_stay_one_page_of_rows() {
    let folder = Folder::new();
    folder.ok("sweep 'subtraction:{1..86 choose 3}' --max 200 -o d");
    folder.ok("report d -o r.html");
    let steps =
        "sort('period'); say(one('#rows output').textContent); say(all('#rows tbody tr').length);
        search('subtraction:84,85,86'); one('#rows td').click(); say(all('#rows svg').length)";
    assert_eq!(browse(&folder, steps), "1 to 100 of 102,340 | 100 | 1");
}

#[test]
fn a_table_gets_its_chart_and_command() {
    let folder = Folder::new();
    folder.ok("table flip --length 0..3 --where win -o t.csv");
    folder.ok("report t.csv -o r.html");
    let steps =
        "say(one('pre').textContent); say(all('img').length); say(one('#rows td').textContent)";
    assert_eq!(
        browse(&folder, steps),
        "grundy table flip --length 0..3 --where win | 1 | ++"
    );
}
