//! A quotient by generators and relations.

use rustc_hash::FxHashMap;

use super::{Element, IDENTITY, Quotient};

/// A product, as the exponent of each generator. It has no zeros at its end.
pub type Word = Vec<u32>;

/// Two words of one element. The second is the element's own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Relation {
    /// No factor can be left out of it without making an element's own word.
    pub left: Word,
    /// What it is rewritten to.
    pub right: Word,
}

/// Any word becomes its element's own if left sides are replaced by right sides for long enough.
#[derive(Clone, Debug)]
pub struct Presentation {
    /// For each generator, the least heap that has it for its image.
    pub heaps: Vec<u64>,
    /// Each element's own word: that with the fewest of the last generator, and so on down.
    pub words: Vec<Word>,
    /// With commutativity, they define the monoid.
    pub relations: Vec<Relation>,
}

impl Presentation {
    /// A heap is a generator unless the smaller ones make its image. They must make every element.
    pub fn of(quotient: &Quotient) -> Self {
        let monoid = &quotient.monoid;
        let mut words: FxHashMap<Element, Word> = FxHashMap::from_iter([(IDENTITY, Word::new())]);
        let mut by_word: FxHashMap<Word, Element> = FxHashMap::from_iter([(Word::new(), IDENTITY)]);
        let mut in_order = vec![IDENTITY];
        let mut heaps = Vec::new();
        let mut relations = Vec::new();
        for (heap, &image) in (0..).zip(&quotient.images) {
            if words.contains_key(&image) {
                continue;
            }
            let generator = heaps.len();
            heaps.push(heap);
            let mut place = 0;
            while let Some(&known) = in_order.get(place) {
                place += 1;
                let mut word = words[&known].clone();
                word.resize(generator + 1, 0);
                word[generator] += 1;
                let product = monoid.times(known, image);
                match words.get(&product) {
                    None => {
                        by_word.insert(word.clone(), product);
                        words.insert(product, word);
                        in_order.push(product);
                    }
                    Some(own) if factors(&word).all(|factor| by_word.contains_key(&factor)) => {
                        relations.push(Relation {
                            left: word,
                            right: own.clone(),
                        });
                    }
                    Some(_) => {}
                }
            }
        }
        Self {
            heaps,
            words: monoid
                .elements()
                .map(|element| words[&element].clone())
                .collect(),
            relations,
        }
    }
}

/// The words that have one generator less.
fn factors(word: &Word) -> impl Iterator<Item = Word> {
    let present = (0..word.len()).filter(|&generator| word[generator] > 0);
    present.map(|generator| {
        let mut factor = word.clone();
        factor[generator] -= 1;
        while factor.last() == Some(&0) {
            factor.pop();
        }
        factor
    })
}
