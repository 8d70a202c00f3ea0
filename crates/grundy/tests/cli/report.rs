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
        return one('#rows output').textContent;
    };
    const names = () => all('#rows .opens').map((row) => row.firstChild.textContent).join(' ');
    const press = (text) => all('button').find((button) => button.textContent == text).click();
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
fn render(folder: &Folder, name: &str, fragment: &str) -> String {
    let program = std::env::var("CHROMIUM").unwrap_or("chromium".to_owned());
    let mut browser = Command::new(program);
    browser.args(BROWSER_FLAGS);
    // Chromium will not start its sandbox as root.
    if folder.shell("id -u").finish().out == "0\n" {
        browser.arg("--no-sandbox");
    }
    let profile = folder.path("profile");
    browser.arg(format!("--user-data-dir={}", profile.display()));
    browser.arg(format!("file://{}{fragment}", folder.path(name).display()));
    Running::start(&mut browser).finish().out
}

/// Runs `steps` in the report `r.html`, and returns what they `say`.
fn browse(folder: &Folder, steps: &str) -> Vec<String> {
    browse_at(folder, "", steps)
}

/// The same, at the address that ends in `fragment`.
fn browse_at(folder: &Folder, fragment: &str, steps: &str) -> Vec<String> {
    let script = format!(
        "<script>{{
            {HELPERS}
            {steps}
            document.body.textContent = 'SAID ' + said.join(' | ') + ' END';
        }}</script></body>"
    );
    let page = folder.read("r.html").replace("</body>", &script);
    folder.write("test.html", page);
    let document = render(folder, "test.html", fragment);
    let (said, _) = document
        .split_once("<body>SAID ")
        .and_then(|(_, rest)| rest.split_once(" END"))
        .expect("the script failed");
    let said = said
        .replace("&gt;", ">")
        .replace("&lt;", "<")
        .replace("&amp;", "&");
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
        "grundy sweep games.txt --max 500 --claim 'period != 34' -o d\n\
         grundy report d -o report.html",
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
    let commands = "grundy table flip --length 0..3 --where win -o t.csv\n\
                    grundy report t.csv -o report.html";
    let expected = [commands, "1", "++"];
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

/// A folder whose `r.html` has the 64 octal games that begin with 0.1, and two claims about them.
fn octal_report() -> Folder {
    let folder = Folder::new();
    let claims = "--claim 'period != 34' --claim 'computed > 0'";
    folder.expect(1, &format!("sweep 'octal:0.1??' --max 14000 {claims} -o d"));
    folder.ok("report d -o r.html");
    folder
}

#[test]
fn the_address_brings_back_the_search_the_order_and_the_open_game() {
    let folder = octal_report();
    let view = "
        say(one('#rows input').value);
        say(names());
        say(one('.opens [aria-expanded=true]').textContent);
        say(one('#rows [aria-sort=descending]').textContent);
    ";
    let choose = "search('period > 100'); sort('period'); sort('period'); press('octal:0.156');";
    let mut seen = browse(&folder, &format!("{choose} {view} say(location.hash);"));
    let fragment = seen.pop().unwrap();
    assert_eq!(
        seen,
        [
            "period > 100",
            "octal:0.165 octal:0.156",
            "octal:0.156",
            "period"
        ]
    );
    assert_eq!(browse_at(&folder, &fragment, view), seen);

    let nonsense = "#sort=nothing&page=99&open=nobody&order=%";
    assert_eq!(
        browse_at(&folder, nonsense, "say(one('#rows output').textContent);"),
        ["1 to 64 of 64"]
    );
}

#[test]
fn a_search_finds_the_rows_that_a_claim_does() {
    let folder = octal_report();
    let cases = [
        ("status != proved", r#"status != "proved""#),
        ("period>100", "period != None and period > 100"),
        ("10 < period <= 40", "period != None and 10 < period <= 40"),
        (
            "preperiod > period",
            "period != None and preperiod > period",
        ),
        ("period == None", "period == None"),
        (
            "not (d1 == 2 or d2 >= 3) proved",
            r#"not (d1 == 2 or d2 >= 3) and status == "proved""#,
        ),
        ("(d1 - 4) % 3 == d2 // 2", "(d1 - 4) % 3 == d2 // 2"),
        ("computed == 14e3", "computed == 14000"),
        ("d1 ≥ 2 and d1 ≥ 5 and not d2", "d1 >= 5 and not d2"),
        ("stop != error", r#"stop != "error""#),
        ("1,550", "period == 1550"),
        ("dawsons-chess", r#"game == "octal:0.137""#),
        ("game == 0.137", r#"game == "octal:0.137""#),
    ];
    let steps: String = cases
        .iter()
        .map(|(query, _)| format!("search('{query}'); say(names());"))
        .collect();
    for (found, (query, claim)) in browse(&folder, &steps).iter().zip(cases) {
        let table = folder.ok(&format!(
            "table --table d/summary.csv --where '{claim}' --select game"
        ));
        let expected: Vec<&str> = table.lines().skip(1).collect();
        assert!(
            !expected.is_empty() && *found == expected.join(" "),
            "{query}: {found}"
        );
    }
}

#[test]
fn counts_filter_and_a_search_that_is_not_understood_says_so() {
    let steps = "
        say(all('.counts button').map((button) => button.textContent).join(', '));
        press('21 none');
        say(one('#rows output').textContent);
        press('1 checked');
        say(one('#verdicts tbody').children[0].children[2].textContent);
        for (const query of ['perod > 3', 'period >', 'period > many', 'status < 3', '(proved', 'status != prove', 'd1 > 1 && d2 > 1', 'proved']) {
            search(query);
            say(one('#rows-problem').textContent.split(': ').at(-1).split(';')[0]);
        }
        say(one('#rows dd').textContent);
    ";
    let expected = [
        "1 false, 1 checked, 43 proved, 21 none",
        "1 to 21 of 21",
        "computed > 0",
        "there is no column perod",
        "something is missing after >.",
        "many is neither a whole number nor a column.",
        "the column status does not hold numbers.",
        "a bracket is not closed.",
        "prove is no status",
        "&& is not expected here",
        "",
        "the game's full name",
    ];
    assert_eq!(browse(&octal_report(), steps), expected);
}

#[test]
fn a_late_period_is_charted_and_its_values_are_those_of_their_command() {
    let folder = Folder::new();
    folder
        .write("late.txt", "0.165\n0.127\n")
        .ok("sweep late.txt --max 100000 -o d");
    folder.ok("report d -o r.html");
    let steps = "
        let copied;
        navigator.clipboard.writeText = (text) => { copied = text; };
        for (const game of ['octal:0.165', 'octal:0.127']) {
            press(game);
            const chart = one('.detail svg');
            const band = chart.querySelector(`rect[fill='${COLOURS.firstPeriod}']`).getBBox();
            const isInBand = (dot) => band.x < dot.cx.baseVal.value && dot.cx.baseVal.value < band.x + band.width;
            say([...chart.querySelectorAll('circle')].filter(isInBand).length);
            say(all('.detail pre')[1].textContent);
            press('Copy values');
            say(copied);
        }
    ";
    let said = browse(&folder, steps);
    for (seen, period) in said.chunks(3).zip(["1550", "4"]) {
        assert_eq!(seen[0], period);
        assert!(folder.ok(seen[1].strip_prefix("grundy ").unwrap()) == seen[2]);
    }
}

#[test]
fn on_a_telephone_the_chart_the_name_and_the_header_stay_in_view() {
    let steps = "
        one('main').style.cssText = 'width: 358px; margin: 0 16px';
        press('octal:0.165');
        const scroller = one('#rows .scroll');
        scroller.scrollTo(300, one('.opens [aria-expanded=true]').closest('tr').offsetTop + 20);
        const view = scroller.getBoundingClientRect();
        const isInView = (selector) => {
            const box = one(selector).getBoundingClientRect();
            return view.left <= box.left && box.right <= view.right && view.top <= box.top && box.top < view.bottom;
        };
        say(scroller.scrollLeft > 0 && scroller.scrollTop > 0);
        say(['.detail svg', '.opens [aria-expanded=true]', '#rows th'].map(isInView));
        say(one('.detail svg').viewBox.baseVal.width <= 358);
    ";
    assert_eq!(
        browse(&octal_report(), steps),
        ["true", "true,true,true", "true"]
    );
}

#[test]
fn vast_numbers_sort_as_numbers() {
    let folder = Folder::new();
    folder.write("t.csv", "size,count\n1,100000000000000000001\n2,-90000000000000000000\n3,9\n4,100000000000000000000\n5,-10\n");
    folder.ok("report t.csv -o r.html");
    let steps = "
        sort('count');
        say(all('#rows tbody tr').map((row) => row.firstChild.textContent));
        say(search('count > 1e20'));
    ";
    assert_eq!(browse(&folder, steps), ["2,5,3,4,1", "1 to 1 of 1"]);
}

#[test]
fn a_page_states_its_choices_and_its_commands_give_it_again() {
    let cases = [
        (
            "sweep 'octal:0.7?' --max 300 --outcomes --shard 2/3 -o d",
            "d",
            ["shard 2/3", "not of the Grundy values"],
        ),
        (
            "table wythoff --max 9 --where 'p1 > 1' -o sub/t.csv",
            "sub/t.csv --where lose --outcomes",
            ["where lose", "not Grundy values"],
        ),
    ];
    for (make, source, statements) in cases {
        let folder = Folder::new();
        folder.write("sub/empty", "").ok(make);
        folder.ok(&format!("report {source} -o r.html"));
        let steps =
            "say(one('pre').textContent); say(all('main > p').map((note) => note.textContent));";
        let said = browse(&folder, steps);
        assert!(
            statements
                .iter()
                .all(|statement| said[1].contains(statement)),
            "{said:?}"
        );

        let elsewhere = Folder::new();
        for command in said[0].lines() {
            elsewhere.ok(command.strip_prefix("grundy ").unwrap());
        }
        assert!(
            elsewhere.read("report.html") == folder.read("r.html"),
            "{make}"
        );
    }
}

#[test]
fn the_command_of_a_manifest_keeps_the_bound_that_it_was_given() {
    let folder = Folder::new();
    let jobs =
        "[[job]]\nfamily = 'kayles'\nmax = 50\n[[job]]\nfamily = '0.6'\nmax = 70\nseconds = 200\n";
    folder
        .write("two.toml", jobs)
        .ok("sweep two.toml --max 90 -o d");
    folder.ok("report d -o r.html");
    assert!(
        folder
            .read("r.html")
            .contains("grundy sweep two.toml --max 90 -o d")
    );
}
