//! The move loops of some games, written plainly: what rule files are measured against.
//!
//! Each prints the `count` of its space. Where piles are unordered, a value is computed once for
//! each set of piles, and stored in every order.

/// The values of one position's options, and the number of positions of each value.
struct Tally {
    /// A value has been seen if it has the present stamp here.
    seen: Vec<u32>,
    stamp: u32,
    counts: Vec<u64>,
}

impl Tally {
    fn see(&mut self, value: u16) {
        self.seen[usize::from(value)] = self.stamp;
    }

    /// Ends a position, and gives its value.
    fn mex(&mut self) -> u16 {
        let stamp = self.stamp;
        let value = self.seen.iter().position(|&last| last != stamp).unwrap();
        self.stamp += 1;
        self.counts[value] += 1;
        value as u16
    }
}

/// Two unordered piles. `moves` gets a position, and a way to see an option.
fn two_unordered(side: usize, tally: &mut Tally, moves: impl Fn(usize, usize, &[u16], &mut Tally)) {
    let mut table = vec![0u16; side * side];
    for x in 0..side {
        for y in x..side {
            moves(x, y, &table, tally);
            let value = tally.mex();
            table[x * side + y] = value;
            table[y * side + x] = value;
        }
    }
}

fn two_ordered(side: usize, tally: &mut Tally, moves: impl Fn(usize, usize, &[u16], &mut Tally)) {
    let mut table = vec![0u16; side * side];
    for x in 0..side {
        for y in 0..side {
            moves(x, y, &table, tally);
            table[x * side + y] = tally.mex();
        }
    }
}

fn nim_moves(x: usize, y: usize, side: usize, table: &[u16], tally: &mut Tally) {
    (0..x).for_each(|less| tally.see(table[less * side + y]));
    (0..y).for_each(|less| tally.see(table[x * side + less]));
}

fn wythoff_moves(x: usize, y: usize, side: usize, table: &[u16], tally: &mut Tally) {
    nim_moves(x, y, side, table, tally);
    (1..=x.min(y)).for_each(|t| tally.see(table[(x - t) * side + y - t]));
}

fn wythoff(side: usize, tally: &mut Tally) {
    two_unordered(side, tally, |x, y, table, tally| {
        wythoff_moves(x, y, side, table, tally)
    });
}

fn maharaja(side: usize, tally: &mut Tally) {
    two_unordered(side, tally, |x, y, table, tally| {
        wythoff_moves(x, y, side, table, tally);
        for (a, b) in [(1, 2), (2, 1)] {
            if x >= a && y >= b {
                tally.see(table[(x - a) * side + y - b]);
            }
        }
    });
}

fn a_wythoff(side: usize, tally: &mut Tally) {
    two_unordered(side, tally, |x, y, table, tally| {
        nim_moves(x, y, side, table, tally);
        for k in 1..x + 1 {
            for l in (k - 1).max(1)..y.min(k + 1) + 1 {
                tally.see(table[(x - k) * side + y - l]);
            }
        }
    });
}

fn euclid(side: usize, tally: &mut Tally) {
    two_unordered(side, tally, |x, y, table, tally| {
        if x > 0 {
            (1..(y - 1) / x + 1).for_each(|m| tally.see(table[x * side + y - m * x]));
            (1..(x - 1) / y + 1).for_each(|m| tally.see(table[(x - m * y) * side + y]));
        }
    });
}

fn vector5(side: usize, tally: &mut Tally) {
    two_ordered(side, tally, |x, y, table, tally| {
        for (a, b) in [(2, 6), (3, 3), (6, 1), (6, 19), (19, 6)] {
            if x >= a && y >= b {
                tally.see(table[(x - a) * side + y - b]);
            }
        }
    });
}

fn filtered(side: usize, tally: &mut Tally) {
    two_ordered(side, tally, |x, y, table, tally| {
        for t in (1..x + 1).filter(|t| t * y % 5 != 1) {
            tally.see(table[(x - t) * side + y]);
        }
        for t in (1..y + 1).filter(|t| t.count_ones() % 2 == 1) {
            tally.see(table[x * side + y - t]);
        }
    });
}

fn maximum_nim(side: usize, tally: &mut Tally) {
    let mut table = vec![0u16; side];
    for n in 0..side {
        (1..n.saturating_sub(1) / 2 + 1).for_each(|t| tally.see(table[n - t]));
        table[n] = tally.mex();
    }
}

fn nim_pass(side: usize, tally: &mut Tally) {
    let index = |pass, a, b, c| ((pass * side + a) * side + b) * side + c;
    let mut table = vec![0u16; 2 * side.pow(3)];
    for pass in 0..2 {
        for x in 0..side {
            for y in x..side {
                for z in y..side {
                    (0..x).for_each(|less| tally.see(table[index(pass, y, z, less)]));
                    (0..y).for_each(|less| tally.see(table[index(pass, x, z, less)]));
                    (0..z).for_each(|less| tally.see(table[index(pass, x, y, less)]));
                    if pass == 1 && x + y + z > 0 {
                        tally.see(table[index(0, x, y, z)]);
                    }
                    let value = tally.mex();
                    for [a, b, c] in [[x, y, z], [x, z, y], [y, z, x]] {
                        table[index(pass, a, b, c)] = value;
                        table[index(pass, b, a, c)] = value;
                    }
                }
            }
        }
    }
}

fn moore(side: usize, tally: &mut Tally) {
    let strides = [side * side * side, side * side, side, 1];
    let mut table = vec![0u16; side.pow(4)];
    let orders = (0..256).map(|code| [0, 2, 4, 6].map(|bits| code >> bits & 3));
    let is_order = |order: &[usize; 4]| (0..4).all(|pile| order.contains(&pile));
    let orders: Vec<_> = orders.filter(is_order).collect();
    for index in 0..table.len() {
        let piles = strides.map(|stride| index / stride % side);
        if !piles.is_sorted() {
            continue;
        }
        for i in 0..4 {
            for a in 1..=piles[i] {
                let once = index - a * strides[i];
                tally.see(table[once]);
                for j in i + 1..4 {
                    (1..=piles[j]).for_each(|b| tally.see(table[once - b * strides[j]]));
                }
            }
        }
        let value = tally.mex();
        for order in &orders {
            let offsets = (0..4).map(|place| piles[order[place]] * strides[place]);
            table[offsets.sum::<usize>()] = value;
        }
    }
}

fn main() {
    let words: Vec<String> = std::env::args().collect();
    let side = words[2].parse::<usize>().unwrap() + 1;
    let mut tally = Tally {
        seen: vec![0; 1 << 16],
        stamp: 1,
        counts: vec![0; 1 << 16],
    };
    let game = match words[1].as_str() {
        "wythoff" => wythoff,
        "maharaja" => maharaja,
        "nim-pass" => nim_pass,
        "maximum-nim" => maximum_nim,
        "moore" => moore,
        "a-wythoff" => a_wythoff,
        "vector5" => vector5,
        "filtered" => filtered,
        "euclid" => euclid,
        other => panic!("there is no game {other}"),
    };
    game(side, &mut tally);
    println!("grundy,count");
    for (value, count) in tally.counts.iter().enumerate() {
        if *count > 0 {
            println!("{value},{count}");
        }
    }
}
