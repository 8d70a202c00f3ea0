//! Reports, opened in headless Chromium. `CHROMIUM` names the program if it is not `chromium`.

use std::process::Command;

use crate::run::{Folder, Running};

/// What the steps of a test can call in the page.
const HELPERS: &str = "
    const one = (selector) => document.querySelector(selector);
    const all = (selector) => [...document.querySelectorAll(selector)];
    const said = [];
    const say = (text) => said.push(text);
    const sort = (name) => all('#rows th').find((cell) => cell.textContent == name).click();
    const search = (text) => {
        one('#rows input').value = text;
        one('#rows input').dispatchEvent(new Event('input'));
    };
";

/// With these the browser prints the page once its scripts have run, and needs no network.
const BROWSER_FLAGS: [&str; 8] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--dump-dom",
];

/// The document that the folder's file `name` has become once its scripts have run.
fn render(folder: &Folder, name: &str) -> String {
    let program = std::env::var("CHROMIUM").unwrap_or("chromium".to_owned());
    let mut browser = Command::new(program);
    browser.args(BROWSER_FLAGS);
    // Chromium will not start its sandbox as root.
    if folder.shell("id -u").finish().out == "0\n" {
        browser.arg("--no-sandbox");
    }
    let profile = folder.path("profile");
    browser.arg(format!("--user-data-dir={}", profile.display()));
    browser.arg(format!("file://{}", folder.path(name).display()));
    Running::start(&mut browser).finish().out
}

/// Runs `steps` in the report `r.html`, and returns what they `say`.
fn browse(folder: &Folder, steps: &str) -> Vec<String> {
    let script = format!(
        "<script>{{
            {HELPERS}
            {steps}
            document.body.textContent = 'SAID ' + said.join(' | ') + ' END';
        }}</script></body>"
    );
    let page = folder.read("r.html").replace("</body>", &script);
    folder.write("test.html", page);
    let document = render(folder, "test.html");
    let (said, _) = document
        .split_once("<body>SAID ")
        .and_then(|(_, rest)| rest.split_once(" END"))
        .expect("the script failed");
    said.split(" | ").map(str::to_owned).collect()
}

#[test]
fn a_sweep_can_be_sorted_searched_and_opened() {
    let folder = Folder::new();
    let games = "kayles\n0.07\n0.6\n</script><img src=x onerror=alert(1)>\n";
    folder.write("games.txt", games);
    folder.expect(2, "sweep games.txt --max 500 --claim 'period != 34' -o d");
    folder.ok("report d -o r.html");
    let steps = "
        say(one('pre').textContent);
        say(one('#verdicts td.false').textContent);
        say(all('img').length);

        sort('period');
        sort('period');
        say(one('#rows td').textContent);

        search('status=proved 77');
        say(one('#rows output').textContent);

        one('#rows td').click();
        say(all('#rows circle').length);
        say(one('#rows pre').textContent);
    ";
    let expected = [
        "grundy sweep games.txt --max 500 --claim 'period != 34' -o d",
        "false",
        "0",
        "octal:0.07",
        "1 to 1 of 1",
        "191",
        "grundy period octal:0.77 --max 167",
    ];
    assert_eq!(browse(&folder, steps), expected);
}

#[test]
fn a_hundred_thousand_games_stay_one_page_of_rows() {
    let folder = Folder::new();
    folder.ok("sweep 'subtraction:{1..86 choose 3}' --max 200 -o d");
    folder.ok("report d -o r.html");
    let steps = "
        sort('period');
        say(one('#rows output').textContent);
        say(all('#rows tbody tr').length);

        search('subtraction:84,85,86');
        one('#rows td').click();
        say(all('#rows svg').length);
    ";
    assert_eq!(browse(&folder, steps), ["1 to 100 of 102,340", "100", "1"]);
}

#[test]
fn a_table_gets_its_chart_and_command() {
    let folder = Folder::new();
    folder.ok("table flip --length 0..3 --where win -o t.csv");
    folder.ok("report t.csv -o r.html");
    let steps = "
        say(one('pre').textContent);
        say(all('img').length);
        say(one('#rows td').textContent);
    ";
    let expected = ["grundy table flip --length 0..3 --where win", "1", "++"];
    assert_eq!(browse(&folder, steps), expected);
}

#[test]
fn a_table_without_a_chart_says_why_in_the_words_of_the_command_line() {
    let folder = Folder::new();
    folder.write("t.csv", "name,size\nkayles,3\n");
    folder.ok("report t.csv -o r.html");
    let page = folder.read("r.html");
    assert!(page.contains("There is no chart"));
    assert!(page.contains("cannot chart name; choose --x and --y"));
}
