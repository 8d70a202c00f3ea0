//! Misère quotients and their verifier, against a search of every small sum.

use std::collections::HashMap;

use grundy_core::Context;
use grundy_core::heap::{Code, HeapRule};
use grundy_core::misere::{
    Element, Flaw, Growth, HeapMoves, IDENTITY, Monoid, Presentation, Quotient, Search, Word,
    verify,
};
use itertools::Itertools;

fn octal(code: &str) -> HeapRule {
    HeapRule::Code(Code::parse(code, 8).unwrap())
}

/// The quotient of the heaps up to `max`, or of as many as have a small one.
fn quotient(rule: &HeapRule, max: u64) -> Quotient {
    let context = Context::default();
    let mut search = Search::new(rule, 150, &context);
    for _ in 0..=max {
        if search.add_heap().unwrap() == Growth::TooLarge {
            break;
        }
    }
    search.quotient().clone()
}

fn flaw(quotient: &Quotient, rule: &HeapRule) -> Option<Flaw> {
    verify(quotient, rule, &Context::default()).unwrap()
}

/// The sums with up to so many counters in heaps of up to `largest`, each in rising order.
fn sums(counters: u64, largest: u64) -> Vec<Vec<u64>> {
    let mut all = vec![Vec::new()];
    for heap in 1..=largest.min(counters) {
        for mut sum in sums(counters - heap, heap) {
            sum.push(heap);
            all.push(sum);
        }
    }
    all
}

/// Whether each small sum loses, by the definition.
fn outcomes(rule: &HeapRule, counters: u64, largest: u64) -> HashMap<Vec<u64>, bool> {
    let context = Context::default();
    let mut loses: HashMap<Vec<u64>, bool> = HashMap::new();
    let by_counters = |sum: &Vec<u64>| sum.iter().sum::<u64>();
    for sum in sums(counters, largest)
        .into_iter()
        .sorted_by_key(|sum| (by_counters(sum), usize::MAX - sum.len()))
    {
        let mut options = Vec::new();
        for (place, &heap) in sum.iter().enumerate() {
            let mut visit = |parts: &[u64]| {
                let heaps = sum[..place].iter().chain(&sum[place + 1..]).chain(parts);
                options.push(
                    heaps
                        .copied()
                        .filter(|&heap| heap > 0)
                        .sorted()
                        .collect_vec(),
                );
                Ok(())
            };
            rule.for_each_option(heap, &context, &mut visit).unwrap();
        }
        let is_lost = !options.is_empty() && options.iter().all(|option| !loses[option]);
        loses.insert(sum, is_lost);
    }
    loses
}

fn agrees(quotient: &Quotient, outcomes: &HashMap<Vec<u64>, bool>) -> bool {
    outcomes
        .iter()
        .all(|(sum, &loses)| quotient.loses(quotient.image(sum)) == loses)
}

#[test]
fn every_two_digit_code_agrees_with_a_search_of_its_sums() {
    for (whole, digits) in [0, 4].into_iter().cartesian_product(1..0o100) {
        let code = format!("{whole}.{digits:02o}");
        let rule = octal(&code);
        let found = quotient(&rule, 12);
        assert_eq!(flaw(&found, &rule), None, "{code}");
        let largest = found.images.len() as u64 - 1;
        assert!(largest >= 4, "{code}");
        assert!(agrees(&found, &outcomes(&rule, 20, largest)), "{code}");
    }
}

/// Each quotient that differs from `sound` in one image, or in whether one element loses.
fn damaged(sound: &Quotient) -> Vec<Quotient> {
    let mut all = Vec::new();
    for element in sound.monoid.elements() {
        let mut one = sound.clone();
        one.losing[usize::from(element)] ^= true;
        all.push(one);
        for heap in (1..sound.images.len()).filter(|&heap| sound.images[heap] != element) {
            let mut one = sound.clone();
            one.images[heap] = element;
            all.push(one);
        }
    }
    all
}

#[test]
fn a_damaged_quotient_is_refused_just_if_it_misjudges_a_sum() {
    let mut flaws = Vec::new();
    for code in ["0.77", "0.07", "0.123", "0.34", "4.72"] {
        let rule = octal(code);
        let outcomes = outcomes(&rule, 26, 7);
        for one in damaged(&quotient(&rule, 7)) {
            let flaw = flaw(&one, &rule);
            // One that its heaps do not generate may still decide their sums.
            if flaw != Some(Flaw::NoMonoid) {
                let decides = matches!(flaw, None | Some(Flaw::NotReduced));
                assert_eq!(decides, agrees(&one, &outcomes), "{code}: {one:?}");
            }
            flaws.extend(flaw);
        }
    }
    for kind in [Flaw::NoMonoid, Flaw::End, Flaw::FalseLoss, Flaw::FalseWin] {
        assert!(flaws.contains(&kind), "{kind}");
    }
}

#[test]
fn a_damaged_table_is_no_monoid() {
    let rule = octal("0.77");
    let sound = quotient(&rule, 5);
    let order = sound.monoid.order();
    let rows = sound
        .monoid
        .elements()
        .map(|row| sound.monoid.multiples(row));
    let table = rows.flatten().copied().collect_vec();
    for (row, column) in (0..order).cartesian_product(0..order) {
        let mut table = table.clone();
        // Both entries change, so that it still commutes.
        let wrong = (table[row * order + column] + 1) % order as Element;
        table[row * order + column] = wrong;
        table[column * order + row] = wrong;
        let monoid = Monoid::new(order, table);
        assert!(
            flaw(
                &Quotient {
                    monoid,
                    ..sound.clone()
                },
                &rule
            )
            .is_some(),
            "{row} {column}"
        );
    }
}

#[test]
fn a_monoid_with_alike_elements_is_not_the_quotient() {
    // Heaps of one counter, counted modulo 4 where 2 would do.
    let sum = |(x, y): (Element, Element)| (x + y) % 4;
    let too_fine = Quotient {
        monoid: Monoid::new(4, (0..4).cartesian_product(0..4).map(sum).collect()),
        losing: vec![false, true, false, true],
        images: vec![IDENTITY, 1],
    };
    assert_eq!(flaw(&too_fine, &octal("0.77")), Some(Flaw::NotReduced));
}

#[test]
fn the_relations_hold_and_rewrite_each_product_to_its_word() {
    for code in ["0.77", "0.07", "0.123", "0.26"] {
        let found = quotient(&octal(code), 15);
        let Presentation {
            heaps,
            words,
            relations,
        } = Presentation::of(&found);
        let padded = |word: &Word| {
            word.iter()
                .copied()
                .pad_using(heaps.len(), |_| 0)
                .collect_vec()
        };
        let element = |word: &Word| {
            let powers = heaps.iter().zip(word);
            let sum = powers.flat_map(|(&heap, &exponent)| vec![heap; exponent as usize]);
            found.image(&sum.collect_vec())
        };
        assert!(
            relations
                .iter()
                .all(|one| element(&one.left) == element(&one.right)),
            "{code}"
        );
        for (word, generator) in words.iter().cartesian_product(0..heaps.len()) {
            let mut product = padded(word);
            product[generator] += 1;
            let divides =
                |left: &Word, product: &Word| left.iter().zip(product).all(|(x, y)| x <= y);
            while let Some(one) = relations.iter().find(|one| divides(&one.left, &product)) {
                let (left, right) = (padded(&one.left), padded(&one.right));
                for (place, exponent) in product.iter_mut().enumerate() {
                    *exponent = *exponent - left[place] + right[place];
                }
            }
            assert_eq!(
                product,
                padded(&words[usize::from(element(&product))]),
                "{code}"
            );
        }
    }
}
