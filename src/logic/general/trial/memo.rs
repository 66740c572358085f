//! What the cases of a clue came to before. Trials meet the same options again and again.

use crate::logic::general::Sheet;
use crate::logic::general::atlas::Atlas;
use crate::logic::general::clues::{Clue, Reading};
use crate::rules::geometry::Mask;

/// How many outcomes are kept for a clue, and how many masks for all the clues.
const MOST_OUTCOMES: usize = 1 << 9;
const ROOM: usize = 1 << 20;

/// The outcomes of each clue, in a table by the hash of its options.
///
/// An entry is the options, what is left of them (nothing if they clash), and the required digits.
#[derive(Debug)]
pub struct Memo {
    tables: Vec<Vec<Mask>>,
    reading: Reading,
}

impl Memo {
    pub fn new(clues: usize) -> Self {
        Self { tables: vec![Vec::new(); clues], reading: Reading::default() }
    }

    /// What each cell of a clue keeps, and the digits that they need.
    pub fn outcome(
        &mut self,
        atlas: &Atlas,
        sheet: &Sheet,
        index: usize,
        clue: &Clue,
    ) -> (&[Mask], Mask) {
        let (Self { tables, reading }, size) = (self, clue.cells.len());
        let (length, share) = (2 * size + 1, ROOM / tables.len());
        let entries = 1 << (share / length).clamp(1, MOST_OUTCOMES).ilog2();
        reading.look(atlas, sheet, clue, false);
        let hash = reading
            .options
            .iter()
            .fold(0u32, |hash, options| (hash.rotate_left(5) ^ options).wrapping_mul(0x9E37_79B9));
        tables[index].resize(entries * length, 0);
        let entry = &mut tables[index][(hash >> 16) as usize % entries * length..][..length];
        let (options, outcome) = entry.split_at_mut(size);
        if !options.iter().eq(&reading.options) {
            options.copy_from_slice(&reading.options);
            if reading.quick(atlas, clue) {
                (0..size).for_each(|at| outcome[at] = reading.possible(at, reading.cases()));
                outcome[size] = reading.required(reading.cases());
            } else {
                outcome[..size].copy_from_slice(options);
                outcome[size] = 0;
            }
        }
        (&outcome[..size], outcome[size])
    }
}
