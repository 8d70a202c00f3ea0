//! The fast path for CSV: cells stored as whole machine words.
//!
//! A word is stored whatever the cell's length, and the next cell overwrites the excess.

use std::sync::LazyLock;

use grundy_lang::{Alphabet, Column};
use itertools::izip;

use super::text::Text;

const WORD: usize = 8;
/// Numbers below this are looked up. Their table then fits in the second-level cache.
const SMALL: usize = 1 << 13;
/// The longest number of 64 bits, with its sign and a comma.
const LONGEST_NUMBER: usize = 21;
/// The bytes of a row's leading piles that are copied at once.
const PREFIX: usize = 32;

type Spellings = [[u8; WORD]; SMALL];

/// Each small number and a comma, with their length in the last byte.
static SPELLINGS: LazyLock<Box<Spellings>> = LazyLock::new(|| {
    let mut table = Box::new([[b','; WORD]; SMALL]);
    for (number, word) in table.iter_mut().enumerate() {
        let mut digits = itoa::Buffer::new();
        let digits = digits.format(number).as_bytes();
        word[..digits.len()].copy_from_slice(digits);
        word[WORD - 1] = digits.len() as u8 + 1;
    }
    table
});

/// Stores cells into a buffer that has room for them.
struct Pen<'a> {
    out: &'a mut [u8],
    at: usize,
    spellings: &'static Spellings,
    /// Whether the last cell of a row is an outcome, and not a number.
    ends_in_outcome: bool,
}

impl Pen<'_> {
    /// Stores a number and a comma.
    #[inline(always)]
    fn number(&mut self, number: i64) {
        match self.spellings.get(number as usize) {
            Some(word) => {
                self.out[self.at..self.at + WORD].copy_from_slice(word);
                self.at += usize::from(word[WORD - 1]);
            }
            None => self.at += put_large(&mut self.out[self.at..], number),
        }
    }

    /// Stores the last cell of a row, and the line's end.
    #[inline(always)]
    fn finish_row(&mut self, value: i64) {
        if self.ends_in_outcome {
            self.out[self.at] = if value == 0 { b'P' } else { b'N' };
            self.at += 2;
        } else {
            self.number(value);
        }
        self.out[self.at - 1] = b'\n';
    }
}

/// Stores a number and a comma, and returns their length.
#[inline(never)]
fn put_large(out: &mut [u8], number: i64) -> usize {
    let mut digits = itoa::Buffer::new();
    let digits = digits.format(number).as_bytes();
    out[..digits.len()].copy_from_slice(digits);
    out[digits.len()] = b',';
    digits.len() + 1
}

/// Stores the CSV of a plain table in the room of `text`, and returns its length.
///
/// A plain table has numbers or strings of two letters, and then a value or an
/// outcome. For any other, this gives None.
pub(super) fn quick_csv(columns: &[Column], text: &mut Text) -> Option<usize> {
    let (last, leading) = columns.split_last()?;
    let (Column::Ints(values) | Column::Outcomes(values)) = last else {
        return None;
    };
    let row_bytes = match leading {
        [Column::Strings { length, .. }] => *length as usize + "[],".len() + LONGEST_NUMBER,
        _ => columns.len() * LONGEST_NUMBER,
    };
    let pen = Pen {
        out: text.room(values.len() * row_bytes + 2 * PREFIX),
        at: 0,
        spellings: &SPELLINGS,
        ends_in_outcome: matches!(last, Column::Outcomes(_)),
    };
    if let [
        Column::Strings {
            alphabet,
            length,
            codes,
        },
    ] = leading
    {
        return string_rows(pen, alphabet, *length as usize, codes, values);
    }
    let mut piles = Vec::new();
    for column in leading {
        let Column::Ints(cells) = column else {
            return None;
        };
        piles.push(cells.as_slice());
    }
    number_rows(pen, &piles, values)
}

fn string_rows(
    mut pen: Pen,
    alphabet: &Alphabet,
    length: usize,
    codes: &[u64],
    values: &[i64],
) -> Option<usize> {
    let &[zero, one] = alphabet.symbols() else {
        return None;
    };
    let letters_of_byte: [[u8; WORD]; 256] = std::array::from_fn(|byte| {
        std::array::from_fn(|bit| if (byte << bit) & 128 == 0 { zero } else { one })
    });
    for (code, &value) in codes.iter().zip(values) {
        pen.out[pen.at] = b'[';
        let letters = &mut pen.out[pen.at + 1..];
        let mut bits = code.unbounded_shl(u64::BITS - length as u32);
        for word in letters[..length.next_multiple_of(WORD)].as_chunks_mut().0 {
            *word = letters_of_byte[usize::from(bits.to_be_bytes()[0])];
            bits <<= WORD;
        }
        letters[length..][..2].copy_from_slice(b"],");
        pen.at += length + "[],".len();
        pen.finish_row(value);
    }
    Some(pen.at)
}

fn number_rows(mut pen: Pen, piles: &[&[i64]], values: &[i64]) -> Option<usize> {
    let [slow @ .., left, right] = piles else {
        for (row, &value) in values.iter().enumerate() {
            piles.iter().for_each(|pile| pen.number(pile[row]));
            pen.finish_row(value);
        }
        return Some(pen.at);
    };
    // All but the last two piles seldom change, so their text is made once and copied.
    let mut first = 0;
    while first < values.len() {
        let start = pen.at;
        slow.iter().for_each(|pile| pen.number(pile[first]));
        let length = pen.at - start;
        pen.at = start;
        let prefix: [u8; PREFIX] = *pen.out[start..].first_chunk()?;

        // A longer prefix is whole only where it was made.
        let mut end = if length > PREFIX {
            first + 1
        } else {
            values.len()
        };
        for pile in slow.iter().rev() {
            end = first + leading_run(&pile[first..end]);
        }
        for (&left, &right, &value) in
            izip!(&left[first..end], &right[first..end], &values[first..end])
        {
            pen.out[pen.at..pen.at + PREFIX].copy_from_slice(&prefix);
            pen.at += length;
            pen.number(left);
            pen.number(right);
            pen.finish_row(value);
        }
        first = end;
    }
    Some(pen.at)
}

/// How many cells equal the first. Whole groups are compared without a branch for each cell.
fn leading_run(cells: &[i64]) -> usize {
    const GROUP: usize = 8;
    let is_alike =
        |group: &&[i64; GROUP]| group.iter().fold(0, |bits, cell| bits | (cell ^ cells[0])) == 0;
    let in_groups = GROUP * cells.as_chunks().0.iter().take_while(is_alike).count();
    let after = cells[in_groups..]
        .iter()
        .take_while(|&&cell| cell == cells[0]);
    in_groups + after.count()
}
