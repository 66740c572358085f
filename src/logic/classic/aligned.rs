//! Aligned exclusion: list the ways to fill two or three cells, and strike out those that would
//! leave an *excluder*, a small cell that sees them all, without a candidate.

use super::position::{Candidate, Position};
use super::slots::{peers_among, seeing_any};
use super::step::{Pattern, Step};
use super::survey::Survey;
use crate::solve::classic::grid::{Cell, Digit, peers};
use crate::solve::classic::sets::{Cells, Digits};

/// Two cells that see at least two bivalue cells.
pub fn pair(survey: &Survey) -> Option<Step> {
    let Survey { position, changes, .. } = *survey;
    let small = position.bivalue();
    let confined = Confined::new(position);
    let near_changes = seeing_any(small & changes.cells) | changes.cells;
    find_pair(position, small, near_changes, |first, second, excluders| {
        let cells = [first, second];
        let involved = excluders | cells.into_iter().collect();
        (involved & changes.cells).first()?;
        exclude(survey, &confined, cells, excluders)
    })
}

/// Three cells that see at least two cells of two or three candidates. The third is itself that
/// small, and sees one of the others.
pub fn triple(survey: &Survey) -> Option<Step> {
    let Survey { position, changes, .. } = *survey;
    let small = position.bivalue() | position.trivalue();
    let confined = Confined::new(position);
    let near_changes = seeing_any(small & changes.cells) | changes.cells;
    find_pair(position, small, near_changes, |first, second, excluders| {
        let pair = Cells::only(first) | Cells::only(second);
        let mut thirds = (small & seeing_two(excluders)) - pair;
        if (pair & changes.cells).is_empty() {
            thirds &= seeing_any(excluders & changes.cells) | changes.cells;
        }
        thirds.first()?;
        let near = [peers_among(first, thirds), peers_among(second, thirds - peers(first))];
        near.as_flattened().iter().flat_map(|cells| cells.iter()).find_map(|third| {
            let (cells, excluders) = ([first, second, third], excluders & peers(third));
            exclude(survey, &confined, cells, excluders)
        })
    })
}

/// Offers `visit` each pair of open cells, one of them in `focus`, with the two or more of `small`
/// that both see.
fn find_pair(
    position: &Position,
    small: Cells,
    focus: Cells,
    visit: impl Fn(Cell, Cell, Cells) -> Option<Step>,
) -> Option<Step> {
    let mut earlier = Cells::NONE;
    position.open().iter().find_map(|second| {
        let seen = small & peers(second);
        let firsts = if focus.contains(second) { earlier } else { earlier & focus };
        earlier.insert(second);
        let firsts = firsts & seeing_two(seen);
        firsts.iter().find_map(|first| visit(first, second, seen & peers(first)))
    })
}

/// The cells that see at least two of `cells`.
fn seeing_two(cells: Cells) -> Cells {
    let count = |(one, two), cell| (one | peers(cell), two | (one & peers(cell)));
    cells.iter().fold((Cells::NONE, Cells::NONE), count).1
}

/// By set of digits: the cells that have a candidate outside it, in two halves to keep it small.
struct Confined([Cells; 32], [Cells; 16]);

impl Confined {
    fn new(position: &Position) -> Self {
        Self(Self::half(position, 1), Self::half(position, 6))
    }

    fn half<const SETS: usize>(position: &Position, lowest: Digit) -> [Cells; SETS] {
        let mut table = [Cells::NONE; SETS];
        for set in (0..SETS - 1).rev() {
            let absent = set.trailing_ones();
            table[set] = table[set | 1 << absent] | position.places(lowest + absent as Digit);
        }
        table
    }

    /// Those of `cells` that have no candidate outside `digits`.
    fn among(&self, cells: Cells, digits: Digits) -> Cells {
        let bits = usize::from(digits.bits());
        cells - self.0[bits % 32] - self.1[bits / 32 % 16]
    }
}

#[inline]
fn exclude<const N: usize>(
    survey: &Survey,
    confined: &Confined,
    cells: [Cell; N],
    excluders: Cells,
) -> Option<Step> {
    let position = survey.position;
    let marks = cells.map(|cell| position.marks(cell));
    let offered = marks.iter().fold(Digits::NONE, |all, &digits| all | digits);
    let excluders = confined.among(excluders, offered);
    // With a single excluder at stake, this is a subset, a wing or a short chain.
    if excluders.bits() & excluders.bits().wrapping_sub(1) == 0 {
        return None;
    }
    let (mut threatened, mut count) = ([Digits::NONE; 20], 0);
    for cell in excluders.iter() {
        threatened[count] = position.marks(cell);
        count += 1;
    }
    let mut fillings =
        Fillings { cells, marks, excluders: &threatened[..count], used: [Digits::NONE; N] };
    fillings.fill();
    let used = fillings.used;
    (used != marks).then_some(())?;
    let mut victims: Vec<Candidate> = (0..N)
        .flat_map(|i| position.candidates(Cells::only(cells[i]), marks[i] - used[i]))
        .collect();
    victims.sort_unstable();
    let pattern = Pattern::Aligned { cells: cells.into_iter().collect(), excluders };
    survey.eliminate(victims, pattern)
}

/// The ways to fill two or three cells.
struct Fillings<'a, const N: usize> {
    cells: [Cell; N],
    marks: [Digits; N],
    excluders: &'a [Digits],
    /// The digits that each cell takes in some legal filling.
    used: [Digits; N],
}

impl<const N: usize> Fillings<'_, N> {
    fn fill(&mut self) {
        let last = N - 1;
        // What a digit in one cell denies another: itself if they are peers, else nothing.
        let reach = |a: usize, b: usize| {
            if peers(self.cells[a]).contains(self.cells[b]) { Digits::ALL } else { Digits::NONE }
        };
        let (first_middle, first_last) = (reach(0, 1), reach(0, last));
        let middle_last = reach(last - 1, last);
        for first in self.marks[0].iter().map(Digits::only) {
            // A pair has no middle cell: its first stands in.
            let middles = if N == 2 { first } else { self.marks[1] - (first & first_middle) };
            for middle in middles.iter().map(Digits::only) {
                let free = self.marks[last] - (first & first_last) - (middle & middle_last);
                let free = free - self.fatal_after(first | middle);
                if !free.is_empty() {
                    self.used[0] |= first;
                    self.used[last - 1] |= middle;
                    self.used[last] |= free;
                }
            }
        }
    }

    /// The digits that would empty an excluder once `taken` are gone from it.
    fn fatal_after(&self, taken: Digits) -> Digits {
        self.excluders.iter().fold(Digits::NONE, |fatal, &marks| match (marks - taken).bits() {
            0 => Digits::ALL,
            left if left & (left - 1) == 0 => fatal | Digits::from_bits(left),
            _ => fatal,
        })
    }
}
