//! Single cells, written so that text stays text.

use grundy_lang::Value;
use itertools::Itertools;

fn quoted(text: String) -> String {
    let needs_quotes = text.contains([',', '"', '\n', '\r']) || text.starts_with('#');
    if needs_quotes {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}

fn looks_like_formula(text: &str) -> bool {
    text.starts_with(['=', '+', '-', '@', '\t', '\r'])
}

fn is_signs(text: &str) -> bool {
    text.bytes().all(|symbol| symbol == b'+' || symbol == b'-')
}

/// A text as a cell. A spreadsheet would run one that begins like a formula, so that is marked.
pub fn csv_text(text: &str) -> String {
    quoted(if looks_like_formula(text) {
        format!("'{text}")
    } else {
        text.to_owned()
    })
}

/// The names of the columns, as a line without its end.
pub fn csv_header(names: &[String]) -> String {
    // Brackets keep an expression's meaning.
    let header = |name: &String| {
        quoted(if looks_like_formula(name) {
            format!("({name})")
        } else {
            name.clone()
        })
    };
    names.iter().map(header).join(",")
}

/// Any value as a cell. A string of signs gets brackets, or a spreadsheet would run it.
pub fn csv_cell(value: &Value) -> String {
    match value {
        Value::None => String::new(),
        Value::Text(text) if is_signs(text) => format!("[{text}]"),
        Value::Text(text) => csv_text(text),
        other => quoted(other.to_string()),
    }
}

pub(super) fn latex_text(text: &str) -> String {
    let escape = |symbol: char| match symbol {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{symbol}"),
        '\\' => "\\textbackslash{}".to_owned(),
        '^' => "\\textasciicircum{}".to_owned(),
        '~' => "\\textasciitilde{}".to_owned(),
        // Braces stop ligatures such as `--`.
        '-' | '<' | '>' | '`' | '\'' => format!("{symbol}{{}}"),
        '\n' | '\r' => " ".to_owned(),
        _ => symbol.to_string(),
    };
    format!(
        "\\texttt{{{}}}",
        text.chars().map(escape).collect::<String>()
    )
}

pub(super) fn latex_cell(value: &Value) -> String {
    match value {
        Value::None => String::new(),
        Value::Int(number) if *number < 0 => format!("${number}$"),
        Value::Int(number) => number.to_string(),
        Value::Text(text) => latex_text(text),
        other => latex_text(&other.to_string()),
    }
}

/// A text that Markdown shows as it is.
pub(super) fn markdown_text(text: &str) -> String {
    let mut escaped = String::new();
    for symbol in text.chars() {
        // Brackets alone are text, but `[a](b)` and `[a][b]` are links.
        let makes_link = escaped.ends_with(']') && "([".contains(symbol);
        if makes_link || "\\|*_`<>&~$".contains(symbol) {
            escaped.push('\\');
        }
        escaped.push(if symbol.is_control() { ' ' } else { symbol });
    }
    escaped
}

pub(super) fn markdown_cell(value: &Value) -> String {
    match value {
        Value::None => String::new(),
        Value::Text(text) if is_signs(text) => format!("[{text}]"),
        Value::Text(text) => markdown_text(text),
        other => markdown_text(&other.to_string()),
    }
}
