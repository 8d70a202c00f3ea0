//! Numbers for the positions of a box, and for the lines through it.

use crate::space::Space;

/// Indices stay below this, so that a step beyond the box cannot overflow.
const MOST_POSITIONS: i64 = 1 << 60;
/// No memory has a bit for each of more lines.
const MOST_LINES: i64 = 1 << 40;

/// A box whose positions are numbered in lexicographic order of some axes.
#[derive(Clone)]
pub(super) struct Grid {
    /// The cell of each axis.
    pub order: Vec<usize>,
    /// The least and the greatest value of each cell.
    pub low: Vec<i64>,
    pub high: Vec<i64>,
    /// What each cell adds to an index.
    strides: Vec<i64>,
}

impl Grid {
    /// None if the positions are too many to number.
    pub fn new(space: &Space, order: Vec<usize>) -> Option<Self> {
        let mut sides = space.high.iter().map(|high| high + 1);
        let size = sides.try_fold(1, i64::checked_mul)?;
        let unordered = Self {
            order: Vec::new(),
            low: space.low.clone(),
            high: space.high.clone(),
            strides: vec![0; order.len()],
        };
        (size < MOST_POSITIONS).then(|| unordered.with_order(order))
    }

    pub fn with_order(&self, order: Vec<usize>) -> Self {
        let mut grid = Self {
            order,
            ..self.clone()
        };
        let mut stride = 1;
        for &cell in grid.order.iter().rev() {
            grid.strides[cell] = stride;
            stride *= self.high[cell] + 1;
        }
        grid
    }

    /// The cell along which the rows run.
    #[inline]
    pub fn last(&self) -> usize {
        self.order[self.order.len() - 1]
    }

    /// The cells that tell the rows apart, the slowest first.
    #[inline]
    pub fn outer(&self) -> &[usize] {
        &self.order[..self.order.len() - 1]
    }

    pub fn row_length(&self) -> usize {
        self.high[self.last()] as usize + 1
    }

    pub fn rows(&self) -> u64 {
        self.outer()
            .iter()
            .map(|&cell| (self.high[cell] - self.low[cell] + 1) as u64)
            .product()
    }

    #[inline]
    pub fn index(&self, cells: &[i64]) -> u64 {
        self.offset(cells) as u64
    }

    #[inline]
    fn offset(&self, cells: &[i64]) -> i64 {
        cells
            .iter()
            .zip(&self.strides)
            .map(|(cell, stride)| cell * stride)
            .sum()
    }

    #[inline]
    pub fn read(&self, mut index: u64, cells: &mut [i64]) {
        for &cell in self.outer() {
            let stride = self.strides[cell] as u64;
            cells[cell] = (index / stride) as i64;
            index %= stride;
        }
        cells[self.last()] = index as i64;
    }

    /// Moves `cells` on to the next row. Says false if there is none.
    #[inline]
    pub fn next_row(&self, cells: &mut [i64]) -> bool {
        for &cell in self.outer().iter().rev() {
            if cells[cell] < self.high[cell] {
                cells[cell] += 1;
                return true;
            }
            cells[cell] = self.low[cell];
        }
        false
    }
}

/// The lines with one step that cross the rows. Those through a row have consecutive numbers.
pub(super) struct Lines {
    /// Along the axes.
    pub step: Vec<i64>,
    /// The first cell that the step changes, and by how much.
    leader: usize,
    leader_step: i64,
    /// A line's number is the index of its position nearest to 0 in the leader, in a box that is
    /// wide enough for all such. That is `shift + cells · strides + steps · per_step`.
    strides: Vec<i64>,
    /// What one step back adds to that number, and what keeps it from being negative.
    per_step: i64,
    shift: i64,
    /// What the step adds to an index, unless that is more than any index.
    pub index_step: u64,
    pub count: usize,
}

impl Lines {
    /// None if they are too many to number.
    pub fn new(step: Vec<i64>, grid: &Grid) -> Option<Self> {
        let leading_axis = step.iter().position(|&by| by != 0)?;
        let leader = grid.order[leading_axis];
        let leader_step = step[leading_axis];
        let most_steps = grid.high[leader] / leader_step;
        let mut lines = Self {
            leader,
            leader_step,
            strides: vec![0; step.len()],
            per_step: 0,
            shift: 0,
            index_step: 0,
            count: 0,
            step: Vec::new(),
        };
        let mut count = 1i64;
        let mut index_step = 0i128;
        for (&cell, &by) in grid.order.iter().zip(&step).rev() {
            let travel = if cell == leader {
                0
            } else {
                most_steps.checked_mul(by)?
            };
            let side = if cell == leader {
                by
            } else {
                (grid.high[cell] + 1).checked_add(travel.abs())?
            };
            lines.strides[cell] = count;
            lines.per_step = lines.per_step.checked_sub(by.checked_mul(count)?)?;
            lines.shift = lines.shift.checked_add(travel.max(0).checked_mul(count)?)?;
            index_step += i128::from(by) * i128::from(grid.strides[cell]);
            count = count
                .checked_mul(side)
                .filter(|&count| count < MOST_LINES)?;
        }
        Some(Self {
            step,
            index_step: index_step.clamp(0, MOST_POSITIONS.into()) as u64,
            count: count as usize,
            ..lines
        })
    }

    /// The number of the line through a position.
    #[inline]
    pub fn through(&self, cells: &[i64]) -> usize {
        let steps = match self.leader_step {
            1 => cells[self.leader],
            by => cells[self.leader] / by,
        };
        let own = cells
            .iter()
            .zip(&self.strides)
            .map(|(cell, stride)| cell.wrapping_mul(*stride));
        own.fold(
            self.shift.wrapping_add(steps.wrapping_mul(self.per_step)),
            i64::wrapping_add,
        ) as usize
    }
}
