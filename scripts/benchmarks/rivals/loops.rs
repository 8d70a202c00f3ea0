//! The move loops of three games, written by hand: what compiled rule files are measured against.
//!
//! Each prints the `count` of its space. A value is computed once for each set of piles, and
//! stored in every order.

fn mex(seen: &[usize], stamp: usize) -> u16 {
    seen.iter().position(|&last| last != stamp).unwrap() as u16
}

fn wythoff(max: usize, counts: &mut [u64]) {
    let side = max + 1;
    let (mut table, mut seen) = (vec![0u16; side * side], vec![0; 4 * side]);
    for x in 0..side {
        for y in x..side {
            let stamp = x * side + y + 1;
            (0..x).for_each(|less| seen[table[less * side + y] as usize] = stamp);
            (0..y).for_each(|less| seen[table[x * side + less] as usize] = stamp);
            (1..=x).for_each(|t| seen[table[(x - t) * side + y - t] as usize] = stamp);
            let value = mex(&seen, stamp);
            (table[x * side + y], table[y * side + x]) = (value, value);
            counts[value as usize] += 1;
        }
    }
}

fn yama(max: usize, counts: &mut [u64]) {
    // Moves leave the box, but never raise twice the larger pile plus the smaller.
    let side = 3 * max / 2 + 2;
    let (mut table, mut seen) = (vec![0u16; (side + 1) * side], vec![0; 4 * side]);
    for sum in 0..=2 * max {
        for x in (2 * sum).saturating_sub(3 * max)..=sum / 2 {
            let (y, stamp) = (sum - x, x * side + sum - x + 1);
            (2..=x).for_each(|t| seen[table[(y + 1) * side + x - t] as usize] = stamp);
            (2..=y).for_each(|t| seen[table[(x + 1) * side + y - t] as usize] = stamp);
            let value = mex(&seen, stamp);
            (table[x * side + y], table[y * side + x]) = (value, value);
            counts[value as usize] += u64::from(y <= max);
        }
    }
}

fn moore(max: usize, counts: &mut [u64]) {
    let side = max + 1;
    let strides = [side * side * side, side * side, side, 1];
    let (mut table, mut seen) = (vec![0u16; side.pow(4)], vec![0; 8 * side]);
    let orders: Vec<[usize; 4]> = (0..256)
        .map(|code| [0, 2, 4, 6].map(|bits| code >> bits & 3))
        .collect();
    let orders: Vec<_> = orders
        .into_iter()
        .filter(|order| (0..4).all(|pile| order.contains(&pile)))
        .collect();
    for index in 0..table.len() {
        let piles = strides.map(|stride| index / stride % side);
        if !piles.is_sorted() {
            continue;
        }
        for i in 0..4 {
            for a in 1..=piles[i] {
                let once = index - a * strides[i];
                seen[table[once] as usize] = index + 1;
                for j in i + 1..4 {
                    (1..=piles[j])
                        .for_each(|b| seen[table[once - b * strides[j]] as usize] = index + 1);
                }
            }
        }
        let value = mex(&seen, index + 1);
        for order in &orders {
            table[(0..4)
                .map(|place| piles[order[place]] * strides[place])
                .sum::<usize>()] = value;
        }
        counts[value as usize] += 1;
    }
}

fn main() {
    let words: Vec<String> = std::env::args().collect();
    let max: usize = words[2].parse().unwrap();
    let mut counts = vec![0; 8 * max + 8];
    match words[1].as_str() {
        "wythoff" => wythoff(max, &mut counts),
        "yama" => yama(max, &mut counts),
        _ => moore(max, &mut counts),
    }
    println!("grundy,count");
    counts
        .iter()
        .enumerate()
        .filter(|(_, count)| **count > 0)
        .for_each(|(value, count)| println!("{value},{count}"));
}
