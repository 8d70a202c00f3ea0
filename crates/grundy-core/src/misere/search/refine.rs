//! A candidate that is right on one more sum.
//!
//! It gets a *counter* for some heaps of that sum, which tells how many of them a sum has. Once no
//! less sum has the same element and counts, each such combination is given the outcome of its least
//! sum. Those that nothing tells apart are then merged.

use itertools::Itertools;
use smallvec::SmallVec;

use super::Sum;
use super::reduce::{Action, reduce};
use crate::misere::{Element, HeapMoves, IDENTITY, Quotient};
use crate::{Context, Result};

/// Before they are merged, there may be so many combinations for each element that is allowed.
const COMBINATIONS_PER_ELEMENT: usize = 2000;
/// The memory for each of them, and what each takes beside that if a sum has it.
const BYTES_PER_COMBINATION: usize = 4;
const BYTES_PER_REACHED: usize = 200;
const NOT_REACHED: u32 = u32::MAX;
/// Few refinements have more counters.
const INLINE_COUNTERS: usize = 8;

/// Which heaps a counter counts. Neither choice suits every game.
#[derive(Clone, Copy)]
enum Scope {
    /// Those of one size.
    Own,
    /// Also the larger ones whose squares are multiples of its square, since those often need the
    /// same counter next. The newest heap is not among them, as its image is only a guess.
    Multiples,
}

/// The smaller of two such candidates. None if both would be too large.
pub(super) fn refine(
    candidate: &Quotient,
    failure: &Sum,
    moves: &dyn HeapMoves,
    mut most_elements: usize,
    context: &Context,
) -> Result<Option<Quotient>> {
    let mut smallest = None;
    for scope in [Scope::Own, Scope::Multiples] {
        let mut counters = Vec::new();
        let most_combinations = most_elements * COMBINATIONS_PER_ELEMENT;
        while let product = (Product {
            candidate,
            counters: &counters,
        }) && product.size() <= most_combinations
        {
            let reached = Reached::of(product, context)?;
            let least = reached.least_sum(reached.place_of(&product.of_sum(failure)));
            if let Some(heap) = largest_excess(failure, &least) {
                counters.push(Counter::new(heap, scope, failure, candidate));
                continue;
            }
            let losing = reached.outcomes(moves, context)?;
            if let Some(reduced) = reduce(
                &losing,
                &reached.actions(),
                &reached.images(),
                most_elements,
                context,
            )? {
                most_elements = reduced.monoid.order() - 1;
                smallest = Some(reduced);
            }
            break;
        }
    }
    Ok(smallest)
}

/// The largest heap of which `sum` has more than the `less` one. None if they are the same.
fn largest_excess(sum: &Sum, less: &Sum) -> Option<u64> {
    let shared = sum
        .iter()
        .zip(less)
        .take_while(|(own, theirs)| own == theirs)
        .count();
    sum.get(shared).copied()
}

/// Counts some heaps up to `threshold`, and from there on only tells their parity.
struct Counter {
    /// For each size, whether it counts such heaps.
    counts: Vec<bool>,
    threshold: usize,
}

impl Counter {
    const PERIOD: usize = 2;

    /// It tells `sum` from each that agrees with it above `heap`, and has fewer of that.
    fn new(heap: u64, scope: Scope, sum: &Sum, candidate: &Quotient) -> Self {
        let newest = candidate.images.len() as u64 - 1;
        let square = |heap: u64| candidate.image(&[heap, heap]);
        let counts = |other: u64| match scope {
            Scope::Multiples if heap < other && other < newest => candidate
                .monoid
                .multiples(square(heap))
                .contains(&square(other)),
            _ => other == heap,
        };
        Self {
            threshold: sum.iter().filter(|&&other| counts(other)).count(),
            counts: (0..=newest).map(counts).collect(),
        }
    }

    fn states(&self) -> usize {
        self.threshold + Self::PERIOD
    }

    fn reading(&self, count: usize) -> usize {
        match count.checked_sub(self.threshold) {
            Some(excess) => self.threshold + excess % Self::PERIOD,
            None => count,
        }
    }
}

/// An element of the candidate, and the reading of each counter.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Combination {
    element: Element,
    readings: SmallVec<[u16; INLINE_COUNTERS]>,
}

/// The monoid of all combinations.
#[derive(Clone, Copy)]
struct Product<'a> {
    candidate: &'a Quotient,
    counters: &'a [Counter],
}

impl Product<'_> {
    fn size(self) -> usize {
        let states = self.counters.iter().map(Counter::states);
        states.fold(self.candidate.monoid.order(), usize::saturating_mul)
    }

    fn of_sum(self, heaps: &[u64]) -> Combination {
        let reading = |counter: &Counter| {
            counter.reading(
                heaps
                    .iter()
                    .filter(|&&heap| counter.counts[heap as usize])
                    .count(),
            ) as u16
        };
        Combination {
            element: self.candidate.image(heaps),
            readings: self.counters.iter().map(reading).collect(),
        }
    }

    fn times(self, first: &Combination, second: &Combination) -> Combination {
        let counts = first
            .readings
            .iter()
            .zip(&second.readings)
            .map(|(a, b)| usize::from(a + b));
        let readings = self.counters.iter().zip(counts);
        Combination {
            element: self.candidate.monoid.times(first.element, second.element),
            readings: readings
                .map(|(counter, count)| counter.reading(count) as u16)
                .collect(),
        }
    }

    /// Its place among all combinations.
    fn index(self, combination: &Combination) -> usize {
        let readings = self.counters.iter().zip(&combination.readings);
        readings.fold(combination.element.into(), |index, (counter, &reading)| {
            index * counter.states() + usize::from(reading)
        })
    }
}

/// The combinations that sums have, in the order of their least sums.
struct Reached<'a> {
    product: Product<'a>,
    entries: Vec<Entry>,
    /// By the index of a combination.
    places: Vec<u32>,
    /// The heaps whose combinations no smaller heaps make.
    generators: Vec<u64>,
}

struct Entry {
    combination: Combination,
    /// The largest heap of its least sum.
    heap: u64,
    /// The place of the rest of that sum.
    rest: usize,
}

impl<'a> Reached<'a> {
    fn of(product: Product<'a>, context: &Context) -> Result<Self> {
        let bytes = product.size() * BYTES_PER_COMBINATION;
        context.need_memory(bytes as f64, "a larger quotient")?;
        let mut reached = Self {
            product,
            entries: Vec::new(),
            places: vec![NOT_REACHED; product.size()],
            generators: Vec::new(),
        };
        reached.add(Entry {
            combination: product.of_sum(&[]),
            heap: 0,
            rest: 0,
        });
        for heap in 0..product.candidate.images.len() as u64 {
            let own = product.of_sum(&[heap]);
            if reached.places[product.index(&own)] != NOT_REACHED {
                continue;
            }
            reached.generators.push(heap);
            let mut rest = 0;
            while let Some(entry) = reached.entries.get(rest) {
                context.spend(1)?;
                let combination = product.times(&entry.combination, &own);
                reached.add(Entry {
                    combination,
                    heap,
                    rest,
                });
                rest += 1;
            }
            context.hold_memory(
                (bytes + rest * BYTES_PER_REACHED) as f64,
                "a larger quotient",
            )?;
        }
        Ok(reached)
    }

    fn add(&mut self, entry: Entry) {
        let place = &mut self.places[self.product.index(&entry.combination)];
        if *place == NOT_REACHED {
            *place = self.entries.len() as u32;
            self.entries.push(entry);
        }
    }

    fn place_of(&self, combination: &Combination) -> usize {
        self.places[self.product.index(combination)] as usize
    }

    fn least_sum(&self, mut place: usize) -> Sum {
        let mut sum = Sum::new();
        while place != usize::from(IDENTITY) {
            sum.push(self.entries[place].heap);
            place = self.entries[place].rest;
        }
        sum
    }

    /// Whether the least sum of each loses, by the outcomes that its options have been given.
    fn outcomes(&self, moves: &dyn HeapMoves, context: &Context) -> Result<Vec<bool>> {
        let product = self.product;
        let mut options = Vec::new();
        for &heap in &self.generators {
            let mut own = Vec::new();
            moves.for_each_option(heap, context, &mut |parts| {
                own.push(product.of_sum(parts));
                context.spend(1)
            })?;
            options.push(own.into_iter().unique().collect_vec());
        }
        let mut losing = vec![false];
        for place in 1..self.entries.len() {
            let sum = self.least_sum(place);
            context.spend(sum.len() as u64)?;
            let wins_in = |(at, heap): (usize, &u64)| {
                let others = product.of_sum(&[&sum[..at], &sum[at + 1..]].concat());
                let own = &options[self.generators.partition_point(|smaller| smaller < heap)];
                own.iter()
                    .any(|option| losing[self.place_of(&product.times(&others, option))])
            };
            let mut distinct = sum.iter().enumerate().dedup_by(|a, b| a.1 == b.1);
            losing.push(!distinct.any(wins_in));
        }
        Ok(losing)
    }

    /// What adding each generator does.
    fn actions(&self) -> Vec<Action> {
        let action = |&heap: &u64| {
            let own = self.product.of_sum(&[heap]);
            let after =
                |entry: &Entry| self.place_of(&self.product.times(&entry.combination, &own)) as u32;
            self.entries.iter().map(after).collect()
        };
        self.generators.iter().map(action).collect()
    }

    /// The place of each heap.
    fn images(&self) -> Vec<usize> {
        let heaps = 0..self.product.candidate.images.len() as u64;
        heaps
            .map(|heap| self.place_of(&self.product.of_sum(&[heap])))
            .collect()
    }
}
