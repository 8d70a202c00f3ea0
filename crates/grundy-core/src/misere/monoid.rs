//! Finite monoids, by their tables.

/// An element, by its place.
pub type Element = u16;

/// The element that changes no product.
pub const IDENTITY: Element = 0;

/// A multiplication table. Only [`verify`](super::verify) shows that it is a commutative monoid's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Monoid {
    order: usize,
    /// Row after row.
    table: Vec<Element>,
}

impl Monoid {
    /// The one with this many elements, and these products row after row.
    pub fn new(order: usize, table: Vec<Element>) -> Self {
        assert_eq!(table.len(), order * order);
        Self { order, table }
    }

    /// The number of its elements.
    pub fn order(&self) -> usize {
        self.order
    }

    /// Its elements, from the identity on.
    pub fn elements(&self) -> impl DoubleEndedIterator<Item = Element> + Clone + use<> {
        (0..self.order).map(|place| place as Element)
    }

    /// The product of `factor` with each element.
    #[inline]
    pub fn multiples(&self, factor: Element) -> &[Element] {
        &self.table[usize::from(factor) * self.order..][..self.order]
    }

    /// The product of two elements.
    #[inline]
    pub fn times(&self, first: Element, second: Element) -> Element {
        self.table[usize::from(first) * self.order + usize::from(second)]
    }

    /// The product of any number of them.
    pub fn product(&self, factors: impl IntoIterator<Item = Element>) -> Element {
        let factors = factors.into_iter();
        factors.fold(IDENTITY, |product, factor| self.times(product, factor))
    }
}
