//! Rules on two cells, such as dots and whispers: each digit of one needs a *partner* in the other.

use std::collections::HashMap;

use super::Part;
use crate::logic::general::atlas::Atlas;
use crate::logic::general::climb::Survey;
use crate::logic::general::step::{Argument, Step};
use crate::rules::constraints::{Division, Placement, Value};
use crate::rules::geometry::{Cell, Digits, MAX_SIZE, Mask, bits_of, digits_of, mask_of};
use crate::rules::{Clause, Kind};

/// By digit: its partners.
type Table = [Mask; MAX_SIZE];

/// A pair, as one of its cells has it.
#[derive(Clone, Copy, Debug)]
pub struct Side {
    pub other: Cell,
    /// The index of its constraint.
    pub source: usize,
    /// Its rule, whose first table is for its first cell.
    rule: usize,
    pub is_second: bool,
}

/// Every pair of some rules.
#[derive(Debug)]
pub struct Pairs {
    by_cell: Vec<Vec<Side>>,
    rules: Vec<(Part, [Table; 2])>,
}

impl Pairs {
    pub fn new(cells: usize) -> Self {
        Self { by_cell: vec![Vec::new(); cells], rules: Vec::new() }
    }

    /// The pairs of a cell, in the order of their constraints.
    #[inline]
    pub fn of(&self, cell: Cell) -> &[Side] {
        &self.by_cell[cell]
    }

    /// The digits of the other cell that have a partner among these.
    #[inline]
    pub fn partners(&self, side: &Side, digits: Mask) -> Mask {
        let table = &self.rules[side.rule].1[usize::from(side.is_second)];
        bits_of(digits).fold(0, |partners, digit| partners | table[digit])
    }

    /// A clause with the kind, the values and the words of a pair.
    pub fn rule(&self, side: &Side) -> &Part {
        &self.rules[side.rule].0
    }
}

/// The rules that pairs have so far. Most pairs share theirs with many.
#[derive(Default)]
pub struct Tables(HashMap<Meaning, usize>);

/// A kind, its values, the ranges of two cells, and whether those see each other.
type Meaning = (Kind, Vec<Value>, [(u8, u8); 2], bool);

impl Tables {
    /// Gives an atlas the pair of a clause.
    pub fn add(&mut self, atlas: &mut Atlas, clause: Clause) {
        let (Clause { kind, values, text, source, .. }, cells) =
            (clause, [clause.cells[0], clause.cells[1]]);
        let ranges = cells
            .map(|cell| atlas.shape().digits_at(cell))
            .map(|Digits { lowest, count }| (lowest, count));
        // Only these are sure to mean the same wherever their cells lie.
        let is_common = kind.form().placement == Placement::Pair
            || !matches!(kind.form().division, Division::Whole | Division::WithGrid);
        let key = (kind, values.to_vec(), ranges, atlas.sees(cells[0], cells[1]));
        let count = atlas.pairs.rules.len();
        let rule =
            if is_common && text.is_none() { *self.0.entry(key).or_insert(count) } else { count };
        if rule == count {
            let entry = (Part::new(atlas.rules(), clause), tabulate(atlas, clause));
            atlas.pairs.rules.push(entry);
        }
        for (at, &cell) in cells.iter().enumerate() {
            atlas.pairs.by_cell[cell].push(Side {
                other: cells[1 - at],
                source,
                rule,
                is_second: at == 1,
            });
        }
    }
}

fn tabulate(atlas: &Atlas, clause: Clause) -> [Table; 2] {
    let (shape, [first, second]) = (atlas.shape(), [clause.cells[0], clause.cells[1]]);
    // In a house of the digits from 1, an indexer's digit is nowhere but at the place that it names.
    let index = match (clause.kind.form().division, clause.values) {
        (Division::Places(_), &[place, own]) if shape.is_square() && shape.digits().lowest == 1 => {
            Some((place, own))
        }
        _ => None,
    };
    let mut tables = [[0; MAX_SIZE]; 2];
    for (a, b) in digits_of(shape.all_digits_at(first))
        .flat_map(|a| digits_of(shape.all_digits_at(second)).map(move |b| (a, b)))
    {
        let (x, y) = (atlas.written(first, a), atlas.written(second, b));
        let is_misplaced = index.is_some_and(|(place, own)| y == own && x != place);
        if clause.holds(atlas.rules(), &[Some(x), Some(y)])
            && !(a == b && atlas.sees(first, second))
            && !is_misplaced
        {
            tables[0][usize::from(a - 1)] |= mask_of(b);
            tables[1][usize::from(b - 1)] |= mask_of(a);
        }
    }
    tables
}

/// What a player needs to know of a cell to see that it has no partner for some digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Known {
    Digit,
    Nothing,
    Candidates,
}

/// The candidates that have no partner in one cell, under one constraint.
pub fn partner(survey: &Survey, known: Known) -> Option<Step> {
    let (Survey { atlas, position, .. }, pairs) = (*survey, &survey.atlas.pairs);
    // What has no partner at all does not come back.
    (!pairs.rules.is_empty() && (known != Known::Nothing || survey.since == 0)).then_some(())?;
    // What several marked cells say of one is told of each in turn.
    let is_marked =
        |side: &Side| side.is_second && pairs.rule(side).kind.form().placement == Placement::Listed;
    let go_together = |a: &Side, b: &Side| a.source == b.source && !is_marked(a) && !is_marked(b);
    let is_new = |&cell: &Cell| {
        position.changed(&[cell]) > survey.since
            && (position.grid[cell] != 0) == (known == Known::Digit)
    };
    (0..position.grid.len()).filter(is_new).find_map(|cell| {
        let digits = if known == Known::Nothing {
            atlas.shape().all_digits_at(cell)
        } else {
            position.options(cell)
        };
        pairs.of(cell).chunk_by(go_together).find_map(|sides| {
            let victims = sides
                .iter()
                .flat_map(|side| position.candidates([side.other], !pairs.partners(side, digits)));
            survey.eliminate(victims, || Argument::Partner {
                cell,
                digits,
                source: sides[0].source,
            })
        })
    })
}
