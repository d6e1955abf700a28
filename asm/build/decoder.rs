//! Builds the decision tree that finds a word's row.
//!
//! Each inner node switches on a run of bits. A leaf lists the rows that remain, the most specific first.

use std::cmp::Reverse;

use crate::rows::Row;

const WIDEST_SWITCH: u32 = 7;

struct Tree<'a> {
    rows: &'a [Row<'a>],
    /// The shift, width and first child of an inner node; the count, zero and first candidate of a leaf.
    nodes: Vec<(u32, u32, usize)>,
    candidates: Vec<usize>,
}

/// The Rust expression for the decoder of the rows under `decoder NAME`.
pub fn build(rows: &[Row], name: &str) -> String {
    let mut members: Vec<usize> =
        (0..rows.len()).filter(|&row| rows[row].size > 0 && rows[row].decoder == name).collect();
    members.sort_by_key(|&row| Reverse(rows[row].mask.count_ones()));
    let mut tree = Tree { rows, nodes: vec![(0, 0, 0)], candidates: Vec::new() };
    tree.fill(0, &members, 0);
    format!("Decoder {{ rows: &ROWS, nodes: &{:?}, candidates: &{:?} }}", tree.nodes, tree.candidates)
}

impl Tree<'_> {
    fn fill(&mut self, node: usize, members: &[usize], tested: u32) {
        let rows = self.rows;
        let union = |bits: fn(&Row) -> u32| members.iter().fold(0, |all, &row| all | bits(&rows[row]));
        let telling = union(|row| row.bits) & union(|row| row.mask & !row.bits) & !tested;
        if telling == 0 || members.len() <= 1 {
            self.check_overlaps(members);
            self.nodes[node] = (members.len() as u32, 0, self.candidates.len());
            self.candidates.extend(members);
            return;
        }
        // Bits that every row fixes split the rows without copying any.
        let shared = !union(|row| !row.mask) & !tested;
        let usable = if shared & telling == 0 { 1 << telling.ilog2() } else { shared };
        let window = |shift: u32| {
            let width = (usable >> shift).trailing_ones().min(WIDEST_SWITCH);
            let bits = telling >> shift & ((1 << width) - 1);
            (bits.count_ones(), shift, u32::BITS - bits.leading_zeros())
        };
        let (_, shift, width) = (0..32).map(window).max().expect("a word has bits");
        let (first, window) = (self.nodes.len(), ((1 << width) - 1) << shift);
        self.nodes[node] = (shift, width, first);
        self.nodes.resize(first + (1 << width), (0, 0, 0));
        for value in 0..1u32 << width {
            let agrees = |&row: &usize| (rows[row].bits ^ value << shift) & rows[row].mask & window == 0;
            let remaining: Vec<usize> = members.iter().copied().filter(agrees).collect();
            self.fill(first + value as usize, &remaining, tested | window);
        }
    }

    fn check_overlaps(&self, members: &[usize]) {
        let excludes =
            |a: &Row, b: &Row| a.attributes.required.iter().any(|name| b.attributes.forbidden.contains(name));
        for (position, &first) in members.iter().enumerate() {
            for &second in &members[position + 1..] {
                let (a, b) = (&self.rows[first], &self.rows[second]);
                if !(a.attributes.overlaps || b.attributes.overlaps || excludes(a, b) || excludes(b, a)) {
                    a.line.fail(format!("the bits overlap those of {} at {}; say `overlaps`", b.name, b.line.place));
                }
            }
        }
    }
}
