//! Spelling a connected graph so that isomorphic ones nearly always come out alike.
//!
//! The vertices get colours from their surroundings, and are numbered breadth first, by colour. The
//! spelling then has every edge, so equal spellings are always isomorphic graphs. Where unlike
//! vertices tie in colour, isomorphic graphs may be spelt differently, which costs only time.

/// How many edges away a vertex's colour sees degrees. More rounds cost more than they save.
const ROUNDS: usize = 3;
const UNNUMBERED: u16 = u16::MAX;
/// A vertex's kind is below 2 to this power.
const KIND_BITS: usize = 2;

/// A connected graph whose vertices are of up to four kinds. It keeps its space from use to use.
#[derive(Default)]
pub(crate) struct Sketch {
    kinds: Vec<u8>,
    edges: Vec<[u16; 2]>,
    /// Where the neighbours of each vertex start in `neighbours`, and then where the last end.
    starts: Vec<u32>,
    neighbours: Vec<u16>,
    colours: Vec<u32>,
    next_colours: Vec<u32>,
    /// The vertices in the order of their numbers.
    order: Vec<u16>,
    numbers: Vec<u16>,
    /// By number, where the bits of each vertex's edges to later ones start in the spelling.
    rows: Vec<usize>,
}

#[inline]
fn mixed(colour: u32) -> u32 {
    let product = colour.wrapping_mul(0x9E37_79B1);
    (product ^ product >> 15).wrapping_mul(0x85EB_CA6B)
}

impl Sketch {
    /// Starts on a graph that has so many vertices of kind 0, and no edge yet.
    #[inline]
    pub fn begin(&mut self, vertices: usize) {
        self.edges.clear();
        self.kinds.clear();
        self.kinds.resize(vertices, 0);
    }

    /// Adds a vertex, and gives its number.
    pub fn add_vertex(&mut self, kind: u8) -> usize {
        self.kinds.push(kind);
        self.kinds.len() - 1
    }

    /// Adds an edge that it does not have yet.
    #[inline]
    pub fn join(&mut self, one: usize, other: usize) {
        self.edges.push([one as u16, other as u16]);
    }

    /// Adds its spelling to `out`.
    ///
    /// The first bit says if there are kinds. Then each vertex in turn has a bit for each later one
    /// that has been reached, a 1 for each that it is the first to reach, and a 0. The kinds follow.
    pub fn spell(&mut self, out: &mut Vec<u8>) {
        self.link();
        self.colour();
        let edge_bits = self.number();

        let has_kinds = self.kinds.iter().any(|&kind| kind != 0);
        let kind_bits = usize::from(has_kinds) * KIND_BITS * self.kinds.len();
        let start = out.len();
        out.resize(start + (edge_bits + kind_bits).div_ceil(8), 0);
        let mut set = |place: usize, bit: u8| out[start + place / 8] |= bit << (place % 8);
        set(0, has_kinds.into());
        for ends in &self.edges {
            let [one, other] = ends.map(|end| self.numbers[end as usize] as usize);
            set(self.rows[one.min(other)] + one.abs_diff(other) - 1, 1);
        }
        for bit in 0..kind_bits {
            let kind = self.kinds[self.order[bit / KIND_BITS] as usize];
            set(edge_bits + bit, kind >> (bit % KIND_BITS) & 1);
        }
    }

    /// Lists the neighbours of each vertex. Loops over all edges at once mispredict few branches.
    fn link(&mut self) {
        self.starts.clear();
        self.starts.resize(self.kinds.len() + 1, 0);
        for &end in self.edges.as_flattened() {
            self.starts[end as usize] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.neighbours.resize(total as usize, 0);
        for &[one, other] in &self.edges {
            for [from, to] in [[one, other], [other, one]] {
                self.starts[from as usize] -= 1;
                self.neighbours[self.starts[from as usize] as usize] = to;
            }
        }
    }

    fn colour(&mut self) {
        let Self {
            colours,
            next_colours,
            ..
        } = self;
        let degrees = self.starts.windows(2).map(|span| span[1] - span[0]);
        let first_colour =
            |(degree, &kind): (u32, &u8)| mixed((degree + 1) << KIND_BITS | u32::from(kind));
        colours.clear();
        colours.extend(degrees.zip(&self.kinds).map(first_colour));
        for _ in 0..ROUNDS {
            next_colours.clear();
            next_colours.extend(colours.iter().map(|own| own.rotate_left(11)));
            for ends in &self.edges {
                let [one, other] = ends.map(usize::from);
                next_colours[one] = next_colours[one].wrapping_add(colours[other]);
                next_colours[other] = next_colours[other].wrapping_add(colours[one]);
            }
            for (own, &next) in colours.iter_mut().zip(&*next_colours) {
                *own = mixed(next);
            }
        }
    }

    /// Numbers the vertices, and gives the bits that the spelling has before its kinds.
    fn number(&mut self) -> usize {
        let Self {
            starts,
            colours,
            order,
            numbers,
            rows,
            ..
        } = self;
        let vertices = self.kinds.len();
        let span = |vertex: usize| starts[vertex] as usize..starts[vertex + 1] as usize;
        // From a vertex of least degree, few others wait at a time, which keeps the spelling short.
        let rank = |&vertex: &usize| (span(vertex).len() as u64) << 32 | u64::from(colours[vertex]);
        let first = (0..vertices).min_by_key(rank).expect("a part has a vertex");
        numbers.clear();
        numbers.resize(vertices, UNNUMBERED);
        numbers[first] = 0;
        // Each neighbour is written past the end, and kept only if it is new.
        order.resize(vertices + 1, 0);
        order[0] = first as u16;
        rows.clear();

        let mut reached = 1;
        let mut bits = 1;
        for number in 0..vertices {
            assert!(number < reached, "a sketch is connected");
            let earlier = reached;
            for &other in &self.neighbours[span(order[number] as usize)] {
                order[reached] = other;
                reached += usize::from(numbers[other as usize] == UNNUMBERED);
            }
            order[earlier..reached].sort_unstable_by_key(|&other| colours[other as usize]);
            for new in earlier..reached {
                numbers[order[new] as usize] = new as u16;
            }
            rows.push(bits);
            bits += reached - number;
        }
        bits
    }
}

/// Adds one key for a sum of `parts` to `out`, whatever their order. `spell` adds that of one.
pub(crate) fn spell_sum<Part>(
    parts: &[Part],
    out: &mut Vec<u8>,
    mut spell: impl FnMut(&Part, &mut Vec<u8>),
) {
    let mut keys = vec![Vec::new(); parts.len()];
    for (part, key) in parts.iter().zip(&mut keys) {
        spell(part, key);
    }
    keys.sort_unstable();
    out.extend((parts.len() as u16).to_le_bytes());
    out.extend(keys.concat());
}
