//! The fast path for CSV: cells stored as whole machine words.

use std::sync::LazyLock;

use grundy_lang::Column;

use super::format::Text;

/// Numbers below this are looked up.
const SMALL: usize = 1 << 13;

/// Each small number and a comma, with the length in the last byte.
static NUMBERS: LazyLock<Box<[[u8; 8]; SMALL]>> = LazyLock::new(|| {
    let mut table = Box::new([[b','; 8]; SMALL]);
    for (number, word) in table.iter_mut().enumerate() {
        let mut digits = itoa::Buffer::new();
        let digits = digits.format(number).as_bytes();
        word[..digits.len()].copy_from_slice(digits);
        word[7] = digits.len() as u8 + 1;
    }
    table
});

/// Stores a number and a comma at `at`, and returns the place after them.
#[inline(always)]
fn put_number(out: &mut [u8], at: usize, number: i64, table: &[[u8; 8]; SMALL]) -> usize {
    match table.get(number as usize) {
        Some(word) => {
            out[at..at + 8].copy_from_slice(word);
            at + usize::from(word[7])
        }
        None => put_large(out, at, number),
    }
}

#[inline(never)]
fn put_large(out: &mut [u8], at: usize, number: i64) -> usize {
    let mut digits = itoa::Buffer::new();
    let digits = digits.format(number).as_bytes();
    out[at..at + digits.len()].copy_from_slice(digits);
    out[at + digits.len()] = b',';
    at + digits.len() + 1
}

/// The CSV of a plain table: numbers or two-letter strings, then a value or an outcome. Returns its length.
pub(super) fn quick_csv(columns: &[Column], text: &mut Text) -> Option<usize> {
    let table = &**NUMBERS;
    let (last, leading) = columns.split_last()?;
    let (values, outcomes) = match last {
        Column::Ints(cells) => (cells, false),
        Column::Outcomes(cells) => (cells, true),
        _ => return None,
    };
    let finish = |out: &mut [u8], at: usize, value: i64| {
        let end = if outcomes {
            out[at] = if value == 0 { b'P' } else { b'N' };
            at + 2
        } else {
            put_number(out, at, value, table)
        };
        out[end - 1] = b'\n';
        end
    };
    if let [
        Column::Strings {
            alphabet,
            length,
            codes,
        },
    ] = leading
    {
        let &[zero, one] = alphabet.symbols() else {
            return None;
        };
        let spelled: [[u8; 8]; 256] = std::array::from_fn(|byte| {
            std::array::from_fn(|bit| if byte << bit & 128 == 0 { zero } else { one })
        });
        let length = *length as usize;
        let out = text.room(values.len() * (length + 24) + 8);
        return Some(codes.iter().zip(values).fold(0, |at, (code, &value)| {
            out[at] = b'[';
            let mut bits = code.unbounded_shl(64 - length as u32);
            for word in out[at + 1..][..length.next_multiple_of(8)]
                .as_chunks_mut()
                .0
            {
                *word = spelled[(bits >> 56) as usize];
                bits <<= 8;
            }
            out[at + 1 + length..][..2].copy_from_slice(b"],");
            finish(out, at + length + 3, value)
        }));
    }
    let numbers = leading.iter().map(|column| {
        if let Column::Ints(cells) = column {
            Some(&cells[..])
        } else {
            None
        }
    });
    let numbers: Vec<&[i64]> = numbers.collect::<Option<_>>()?;
    let out = text.room(values.len() * columns.len() * 21 + 2 * PREFIX);
    let (slow, fast) = numbers.split_at(numbers.len().saturating_sub(2));
    let mut at = 0;
    let mut row = 0;
    // All but the last two piles seldom change, so their text is made once and copied.
    while row < values.len() {
        let end = slow.iter().rev().fold(values.len(), |end, column| {
            row + leading_run(&column[row..end])
        });
        let length = slow
            .iter()
            .fold(at, |at, column| put_number(out, at, column[row], table))
            - at;
        let prefix: [u8; PREFIX] = *out[at..].first_chunk()?;
        let end = if length > PREFIX { row + 1 } else { end };
        match fast {
            [left, right] => {
                for ((&left, &right), &value) in left[row..end]
                    .iter()
                    .zip(&right[row..end])
                    .zip(&values[row..end])
                {
                    out[at..at + PREFIX].copy_from_slice(&prefix);
                    at = put_number(out, at + length, left, table);
                    at = put_number(out, at, right, table);
                    at = finish(out, at, value);
                }
            }
            _ => {
                for row in row..end {
                    at = fast
                        .iter()
                        .fold(at, |at, column| put_number(out, at, column[row], table));
                    at = finish(out, at, values[row]);
                }
            }
        }
        row = end;
    }
    Some(at)
}

/// The bytes of a row's leading piles that are copied at once.
const PREFIX: usize = 32;

/// How many cells equal the first.
fn leading_run(cells: &[i64]) -> usize {
    let differs =
        |group: &[i64; 8]| group.iter().fold(0, |bits, cell| bits | (cell ^ cells[0])) != 0;
    let whole = 8 * cells
        .as_chunks()
        .0
        .iter()
        .take_while(|group| !differs(group))
        .count();
    whole
        + cells[whole..]
            .iter()
            .take_while(|&&cell| cell == cells[0])
            .count()
}
