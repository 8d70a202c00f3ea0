//! The named families, such as `grid:3x12`, and ranges of them, such as `grid:3x1..12`.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use grundy_core::{Error, Result, reject, words};
use grundy_lang::SizeLetter::{self, K, M, N};
use itertools::Itertools;

use super::figure::{Figure, Layout, cell_name};
use crate::board::{Board, Surface};
use crate::graph::{Graph, admit_order};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Family {
    Path,
    Cycle,
    Complete,
    Wheel,
    Grid,
    Torus,
    Queens,
    Petersen,
}

/// A ring of fewer vertices would need a loop or a double edge.
const SHORTEST_RING: u64 = 3;

impl Family {
    pub const ALL: [Self; 8] = [
        Self::Path,
        Self::Cycle,
        Self::Complete,
        Self::Wheel,
        Self::Grid,
        Self::Torus,
        Self::Queens,
        Self::Petersen,
    ];

    /// How it is written, with capitals for its sizes.
    pub fn pattern(self) -> &'static str {
        match self {
            Self::Path => "path:N",
            Self::Cycle => "cycle:N",
            Self::Complete => "complete:N",
            Self::Wheel => "wheel:N",
            Self::Grid => "grid:MxN",
            Self::Torus => "torus:MxN",
            Self::Queens => "queens:N",
            Self::Petersen => "petersen:N,K",
        }
    }

    pub fn name(self) -> &'static str {
        self.pattern().split(':').next().unwrap_or_default()
    }

    fn letters(self) -> &'static [SizeLetter] {
        match self {
            Self::Grid | Self::Torus => &[M, N],
            Self::Petersen => &[N, K],
            _ => &[N],
        }
    }

    fn write(
        self,
        sizes: impl Iterator<Item: Display>,
        out: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        let between = if self == Self::Petersen { "," } else { "x" };
        write!(out, "{}:{}", self.name(), sizes.format(between))
    }
}

/// One graph of a family.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Member {
    family: Family,
    sizes: Vec<u64>,
}

impl Member {
    fn admit(&self) -> Result<()> {
        let first = u128::from(self.sizes[0]);
        let last = u128::from(self.sizes[self.sizes.len() - 1]);
        let order = match self.family {
            Family::Path | Family::Cycle | Family::Complete => first,
            Family::Wheel => first + 1,
            // A board without cells still has its rows drawn.
            Family::Grid | Family::Torus | Family::Queens => first.max(1) * last.max(1),
            Family::Petersen => 2 * first,
        };
        admit_order(order).map_err(|error| error.at(self))?;
        let is_ring = matches!(
            self.family,
            Family::Cycle | Family::Wheel | Family::Petersen
        );
        if is_ring && self.sizes[0] < SHORTEST_RING {
            reject!(
                "there is no {self}: in {}, N is at least {SHORTEST_RING}",
                self.family.pattern()
            );
        }
        if self.family == Family::Petersen && !(1..first).contains(&last) {
            reject!(
                "there is no {self}: in {}, K is from 1 to N - 1",
                self.family.pattern()
            );
        }
        Ok(())
    }

    pub fn size(&self, letter: SizeLetter) -> Option<u64> {
        let place = self
            .family
            .letters()
            .iter()
            .position(|&own| own == letter)?;
        Some(self.sizes[place])
    }

    pub fn figure(&self) -> Figure {
        let n = self.sizes[0] as usize;
        let second = self.sizes[self.sizes.len() - 1] as usize;
        let ring = || (0..n).map(|vertex| [vertex, (vertex + 1) % n]);
        match self.family {
            Family::Path => Graph::new(n, (1..n).map(|vertex| [vertex - 1, vertex])).into(),
            Family::Cycle => Graph::new(n, ring()).into(),
            Family::Complete => Graph::new(n, (0..n).array_combinations()).into(),
            Family::Wheel => Graph::new(n + 1, ring().chain((0..n).map(|rim| [rim, n]))).into(),
            Family::Grid => Board::without_holes(n, second, Surface::Plane).into(),
            Family::Torus => Board::without_holes(n, second, Surface::Torus).into(),
            Family::Queens => queens(n),
            Family::Petersen => {
                let spokes = (0..n).map(|outer| [outer, n + outer]);
                let star = (0..n).map(|inner| [n + inner, n + (inner + second) % n]);
                Graph::new(2 * n, ring().chain(spokes).chain(star)).into()
            }
        }
    }
}

/// Two cells are neighbours if a queen on one attacks the other.
fn queens(side: usize) -> Figure {
    let cells = Board::without_holes(side, side, Surface::Plane).free;
    let attack = |&[one, other]: &[usize; 2]| {
        let [down, across] = [0, 1].map(|axis| cells[one][axis].abs_diff(cells[other][axis]));
        down == 0 || across == 0 || down == across
    };
    Figure {
        graph: Graph::new(
            cells.len(),
            (0..cells.len()).array_combinations().filter(attack),
        ),
        layout: Layout::Named(cells.iter().copied().map(cell_name).collect()),
    }
}

impl Display for Member {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.family.write(self.sizes.iter(), out)
    }
}

/// The graphs of a family whose sizes lie in some ranges. The last size runs fastest.
#[derive(Clone, Debug)]
pub struct FamilyRange {
    family: Family,
    sizes: Vec<RangeInclusive<u64>>,
}

impl FamilyRange {
    /// None if `text` does not name a family. `3x4` alone is a grid.
    pub fn parse(text: &str) -> Option<Result<Self>> {
        let text = text.trim();
        let is_bare_grid = text.starts_with(|first: char| first.is_ascii_digit())
            && text.contains(['x', '×'])
            && text
                .chars()
                .all(|symbol| symbol.is_ascii_digit() || ".x×".contains(symbol));
        let (name, sizes) = match text.split_once(':') {
            None if is_bare_grid => (Family::Grid.name(), text),
            parts => parts?,
        };
        let is_named = |family: &Family| family.name().eq_ignore_ascii_case(name.trim());
        let family = Family::ALL.into_iter().find(is_named)?;
        Some(Self::new(family, sizes))
    }

    fn new(family: Family, written: &str) -> Result<Self> {
        let at_name = |error: Error| error.at(format!("in {}", family.pattern()));
        let spans = written.split(['x', 'X', '×', ',']).map(words::parse_span);
        let spans: Vec<(u64, u64)> = spans.try_collect().map_err(at_name)?;
        if spans.len() != family.letters().len() {
            let written = words::shortened(written);
            reject!(
                "`{}:{written}` is not of the form {}",
                family.name(),
                family.pattern()
            );
        }
        let range = Self {
            family,
            sizes: spans.iter().map(|&(low, high)| low..=high).collect(),
        };
        // What holds at every corner of the ranges holds within them.
        let corners = spans
            .iter()
            .map(|&(low, high)| [high, low])
            .multi_cartesian_product();
        for sizes in corners {
            Member { family, sizes }.admit()?;
        }
        Ok(range)
    }

    pub(crate) fn members(&self) -> impl Iterator<Item = Member> {
        let family = self.family;
        let all_sizes = self.sizes.iter().cloned().multi_cartesian_product();
        all_sizes.map(move |sizes| Member { family, sizes })
    }

    /// The name of each of its graphs.
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.members().map(|member| member.to_string())
    }

    /// The values of its one size that has several, if just one has.
    pub fn free_size(&self) -> Option<RangeInclusive<u64>> {
        let free = self
            .sizes
            .iter()
            .filter(|range| range.start() < range.end());
        free.exactly_one().ok().cloned()
    }
}

impl Display for FamilyRange {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spans = self
            .sizes
            .iter()
            .map(|range| [range.start(), range.end()].into_iter().dedup().join(".."));
        self.family.write(spans, out)
    }
}
