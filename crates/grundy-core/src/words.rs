//! Numbers as people read and type them.

use std::fmt::Display;

use crate::{Error, MAX_PILE, Result};

/// `12271512` as `12,271,512`.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (place, digit) in digits.chars().enumerate() {
        if place > 0 && (digits.len() - place).is_multiple_of(3) && text != "-" {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 row`, `2,000 rows`.
pub fn counted(count: u64, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        grouped(count),
        if count == 1 { "" } else { "s" }
    )
}

/// Rounds up, so that an amount that is needed is enough when it is given as shown.
fn scaled(amount: f64, units: &[(f64, &str)]) -> String {
    let (size, unit) = units
        .iter()
        .rfind(|(size, _)| amount >= *size)
        .unwrap_or(&units[0]);
    match amount / size {
        huge if !huge.is_finite() => format!("more than 1e300 {unit}"),
        huge if huge >= 1e6 => format!("{huge:.1e} {unit}"),
        small if small < 10.0 => format!("{:.1} {unit}", (10.0 * small).ceil() / 10.0),
        middling => format!("{} {unit}", middling.ceil()),
    }
}

pub fn bytes(amount: f64) -> String {
    let [kib, mib, gib, tib] = [1, 2, 3, 4].map(|power| 1024f64.powi(power));
    scaled(
        amount,
        &[
            (1.0, "bytes"),
            (kib, "KiB"),
            (mib, "MiB"),
            (gib, "GiB"),
            (tib, "TiB"),
        ],
    )
}

pub fn duration(seconds: f64) -> String {
    const MINUTE: f64 = 60.0;
    const HOUR: f64 = 60.0 * MINUTE;
    const DAY: f64 = 24.0 * HOUR;
    const YEAR: f64 = 365.25 * DAY;
    if seconds == MINUTE {
        return "one minute".to_owned();
    }
    if seconds == HOUR {
        return "one hour".to_owned();
    }
    scaled(
        seconds,
        &[
            (1.0, "s"),
            (MINUTE, "minutes"),
            (HOUR, "hours"),
            (DAY, "days"),
            (YEAR, "years"),
        ],
    )
}

/// Cuts the middle out of a text too long for a message.
pub fn shortened(text: &str) -> String {
    const KEPT: usize = 40;
    if text.chars().nth(3 * KEPT).is_none() {
        return text.to_owned();
    }
    let head = &text[..text.floor_char_boundary(KEPT)];
    let tail = &text[text.ceil_char_boundary(text.len() - KEPT)..];
    format!("{head}…{tail}")
}

/// Reads a size written as `1000000`, `1_000_000`, `1e6`, `2.5e6`, `10^6` or `10**6`, exactly.
pub fn parse_size(text: &str) -> Result<u64> {
    // A sweep reads millions of plain numbers.
    if let Some(size) = text
        .parse()
        .ok()
        .filter(|&size| size <= MAX_PILE && !text.starts_with('+'))
    {
        return Ok(size);
    }
    let clean = text
        .trim()
        .replace('_', "")
        .replace("**", "^")
        .to_lowercase();
    let fault = |why: &str| Error::input(format!("`{}` {why}", shortened(text)));
    let too_large = || fault(&format!("is too large: the limit is {}", grouped(MAX_PILE)));
    let whole = |digits: &str| -> Result<u128> {
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(fault("is not a whole number such as 12, 1e6 or 10^6"));
        }
        digits.parse().map_err(|_| too_large())
    };
    let power = |base: u128, exponent: u128| base.checked_pow(exponent.try_into().ok()?);
    if clean.starts_with(['-', '−']) {
        return Err(fault("is negative: sizes start at 0"));
    }
    let value = if let Some((base, exponent)) = clean.split_once('^') {
        power(whole(base)?, whole(exponent)?)
    } else if let Some((mantissa, exponent)) = clean.split_once('e') {
        let (units, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let decimals = decimals.trim_end_matches('0');
        let digits = whole(&format!("{units}{decimals}"))?;
        let shift = whole(exponent.trim_start_matches('+'))?
            .checked_sub(decimals.len() as u128)
            .ok_or_else(|| fault("is not a whole number"))?;
        power(10, shift).and_then(|scale| scale.checked_mul(digits))
    } else {
        Some(whole(&clean)?)
    };
    value
        .filter(|&value| value <= MAX_PILE.into())
        .map(|value| value as u64)
        .ok_or_else(too_large)
}

/// Reads `A` or `A..B`, both ends included.
pub fn parse_span(text: &str) -> Result<(u64, u64)> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let (low, high) = (parse_size(low)?, parse_size(high.trim_start_matches('='))?);
    if low > high {
        crate::reject!("`{text}` runs backwards: write {high}..{low}");
    }
    Ok((low, high))
}

pub fn parse_bytes(text: &str) -> Result<u64> {
    let size = text
        .parse::<bytesize::ByteSize>()
        .ok()
        .map(|size| size.as_u64())
        .filter(|&bytes| bytes > 0);
    size.ok_or_else(|| Error::input("expected a size such as 512MiB or 4GiB"))
}

/// `text` as one word of a shell command.
pub fn shell_word(text: &str) -> String {
    let plain = !text.is_empty()
        && text
            .chars()
            .all(|symbol| symbol.is_ascii_alphanumeric() || ".,:/_-=".contains(symbol));
    if plain {
        text.to_owned()
    } else {
        format!("'{}'", text.replace('\'', "'\\''"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_exact() {
        for text in ["2500000", "2_500_000", "2.5e6", "25E5", "2.50e+6"] {
            assert_eq!(parse_size(text).unwrap(), 2_500_000);
        }
        assert_eq!(parse_size("10**18").unwrap(), 10u64.pow(18));
        assert_eq!(
            parse_size("1.000000000000000001e18").unwrap(),
            10u64.pow(18) + 1
        );
        for text in [
            "",
            "-1",
            "1.5",
            "1.25e1",
            "1e19",
            "9^99",
            "1e99999999999",
            "x",
            "1,000",
            "e5",
        ] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }

    #[test]
    fn digits_are_grouped() {
        assert_eq!(grouped(12_271_512), "12,271,512");
        assert_eq!(grouped(-123_456), "-123,456");
    }
}
