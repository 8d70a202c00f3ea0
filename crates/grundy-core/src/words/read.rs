//! Reading the numbers that a user types.

use std::time::Duration;

use bytesize::ByteSize;

use super::write::{grouped, shortened};
use crate::{Error, MAX_PILE, Result, reject};

/// Some thirty years. A deadline that is further off could overflow.
const MOST_SECONDS: f64 = 1e9;

/// Reads a size written as `1000000`, `1_000_000`, `1e6`, `2.5e6`, `10^6` or `10**6`.
///
/// No floating point is involved, so every size up to [`MAX_PILE`] is read exactly.
pub fn parse_size(text: &str) -> Result<u64> {
    // A sweep reads millions of plain numbers, so they skip the general reader.
    if let Ok(size) = text.parse()
        && size <= MAX_PILE
        && !text.starts_with('+')
    {
        return Ok(size);
    }
    read_size(text).map_err(|fault| fault.error(text))
}

/// Reads `A` or `A..B` as its first and its last size. Both ends are included.
pub fn parse_span(text: &str) -> Result<(u64, u64)> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let low = parse_size(low)?;
    let high = parse_size(high.trim_start_matches('='))?;
    if low > high {
        reject!("`{text}` runs backwards: write {high}..{low}");
    }
    Ok((low, high))
}

/// Reads a positive amount of memory, such as `4GiB`, as bytes.
pub fn parse_bytes(text: &str) -> Result<u64> {
    match text.parse::<ByteSize>() {
        Ok(size) if size.as_u64() > 0 => Ok(size.as_u64()),
        _ => reject!("expected a size such as 512MiB or 4GiB"),
    }
}

/// Reads a time in seconds, such as `30`, `0.5` or `5s`.
pub fn parse_seconds(text: &str) -> Result<Duration> {
    match text.trim_end_matches('s').parse::<f64>() {
        Ok(seconds) if (0.0..MOST_SECONDS).contains(&seconds) => {
            Ok(Duration::from_secs_f64(seconds))
        }
        _ => reject!("expected seconds, such as 30 or 0.5, and fewer than {MOST_SECONDS:e}"),
    }
}

/// Why a text is not a size.
enum Fault {
    Malformed,
    Negative,
    Fractional,
    TooLarge,
}

impl Fault {
    fn error(self, text: &str) -> Error {
        let why = match self {
            Self::Malformed => "is not a whole number such as 12, 1e6 or 10^6",
            Self::Negative => "is negative: sizes start at 0",
            Self::Fractional => "is not a whole number",
            Self::TooLarge => &format!("is too large: the limit is {}", grouped(MAX_PILE)),
        };
        Error::input(format!("`{}` {why}", shortened(text)))
    }
}

type Reading<T> = std::result::Result<T, Fault>;

fn read_size(text: &str) -> Reading<u64> {
    let text = text
        .trim()
        .replace('_', "")
        .replace("**", "^")
        .to_lowercase();
    if text.starts_with(['-', '−']) {
        return Err(Fault::Negative);
    }
    let size = if let Some((base, exponent)) = text.split_once('^') {
        power(read_digits(base)?, read_digits(exponent)?)?
    } else if let Some((mantissa, exponent)) = text.split_once('e') {
        read_scientific(mantissa, exponent)?
    } else {
        read_digits(&text)?
    };
    if size > MAX_PILE.into() {
        return Err(Fault::TooLarge);
    }
    Ok(size as u64)
}

/// Reads `2.5e6` as 25 · 10^5.
fn read_scientific(mantissa: &str, exponent: &str) -> Reading<u128> {
    let (units, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let decimals = decimals.trim_end_matches('0');
    let digits = read_digits(&format!("{units}{decimals}"))?;
    let exponent = read_digits(exponent.trim_start_matches('+'))?;
    let zeros = exponent
        .checked_sub(decimals.len() as u128)
        .ok_or(Fault::Fractional)?;
    power(10, zeros)?.checked_mul(digits).ok_or(Fault::TooLarge)
}

fn read_digits(digits: &str) -> Reading<u128> {
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Fault::Malformed);
    }
    digits.parse().map_err(|_| Fault::TooLarge)
}

fn power(base: u128, exponent: u128) -> Reading<u128> {
    let exponent = exponent.try_into().map_err(|_| Fault::TooLarge)?;
    base.checked_pow(exponent).ok_or(Fault::TooLarge)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_exact() {
        for text in ["2500000", "2_500_000", "2.5e6", "25E5", "2.50e+6"] {
            assert_eq!(parse_size(text).unwrap(), 2_500_000);
        }
        let huge = 10u64.pow(18);
        assert_eq!(parse_size("10**18").unwrap(), huge);
        assert_eq!(parse_size("1.000000000000000001e18").unwrap(), huge + 1);
    }

    #[test]
    fn other_texts_are_not_sizes() {
        let malformed = ["", "x", "1,000", "e5"];
        let not_natural = ["-1", "1.5", "1.25e1"];
        let too_large = ["1e19", "9^99", "1e99999999999"];
        for text in [&malformed[..], &not_natural, &too_large].concat() {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }
}
