//! Grids with clues in set cells. Changing a digit or two at a time, towards fewer solutions,
//! reaches a proper puzzle in a few rounds where random digits would hardly ever.

use super::{Source, Tried, Unmet};
use crate::generate::classic::full_grid;
use crate::runtime::random::Stream;
use crate::runtime::threads::{Stopped, Watch};
use crate::solve::classic::grid::{CELLS, Cell, Digit, Grid, House, Input, peers};
use crate::solve::classic::sets::{Cells, Digits};
use crate::solve::classic::{self, Feed, Outcome};

/// By McGuire, Tugemann and Civario's search of 2012.
const FEWEST_CLUES: usize = 17;

/// Solutions are counted this far. Beyond it, the number of candidates is guide enough.
const MOST_COUNTED: u64 = 64;

/// The cells that are to hold the clues.
pub struct CluePattern(Cells);

impl CluePattern {
    /// The pattern of these cells, unless it plainly has no puzzle.
    pub fn new(cells: Cells) -> Result<Self, Unmet> {
        if cells.len() < FEWEST_CLUES {
            return Err(Unmet::FewClues(cells.len()));
        }
        for lines in Vec::from_iter(House::all().take(18)).chunks(3) {
            let mut empty = lines.iter().filter(|line| (line.cells() & cells).is_empty());
            if let (Some(&first), Some(&second)) = (empty.next(), empty.next()) {
                return Err(Unmet::EmptyLines(first, second));
            }
        }
        Ok(Self(cells))
    }

    pub(super) fn cells(&self) -> Cells {
        self.0
    }

    /// The clues that see a cell.
    fn peers(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        (peers(cell) & self.0).iter()
    }

    /// Those of `grids` that have a solution, ranked by their solutions and then their candidates.
    fn solvable(&self, grids: &[Grid], watch: &dyn Watch) -> Result<Vec<Tried>, Stopped> {
        let mut census = SolutionCounts { grids, counts: Vec::with_capacity(grids.len()) };
        classic::search_all(&mut census, MOST_COUNTED, watch)?;
        let tried = |(&grid, count): (&Grid, u64)| match count {
            0 => None,
            1 => Some(Tried { grid, slack: 0 }),
            _ => Some(Tried { grid, slack: count as usize * 9 * CELLS + self.candidates(&grid) }),
        };
        Ok(grids.iter().zip(census.counts).filter_map(tried).collect())
    }

    /// How many candidates the clues leave in the blanks.
    fn candidates(&self, grid: &Grid) -> usize {
        let mut places = [Cells::ALL - self.0; 9];
        for clue in self.0.iter() {
            places[usize::from(grid[clue] - 1)] -= peers(clue);
        }
        places.into_iter().map(Cells::len).sum()
    }
}

impl Source for CluePattern {
    fn draw(&self, stream: &mut Stream, watch: &dyn Watch) -> Result<Vec<Tried>, Stopped> {
        let mut grid = full_grid(stream);
        (Cells::ALL - self.0).iter().for_each(|blank| grid[blank] = 0);
        self.solvable(&[grid], watch)
    }

    fn vary(
        &self,
        near: &Grid,
        stream: &mut Stream,
        watch: &dyn Watch,
    ) -> Result<Vec<Tried>, Stopped> {
        let mut grids = Vec::new();
        for clue in self.0.iter() {
            for digit in (Digits::ALL - Digits::only(near[clue])).iter() {
                let grid = changed(near, clue, digit);
                let clashes: Cells = self.peers(clue).filter(|&peer| near[peer] == digit).collect();
                if clashes.is_empty() {
                    grids.push(grid);
                } else if let Some(other) = clashes.single() {
                    // Where clues crowd together, few can change alone.
                    let taken = self.peers(other).map(|peer| grid[peer]).collect();
                    grids.extend((Digits::ALL - taken).iter().map(|d| changed(&grid, other, d)));
                }
            }
        }
        stream.shuffle(&mut grids);
        self.solvable(&grids, watch)
    }
}

fn changed(grid: &Grid, cell: Cell, digit: Digit) -> Grid {
    let mut grid = *grid;
    grid[cell] = digit;
    grid
}

/// Collects the number of solutions of each grid.
struct SolutionCounts<'a> {
    grids: &'a [Grid],
    counts: Vec<u64>,
}

impl Feed for SolutionCounts<'_> {
    type Ticket = usize;
    const WANTS_SOLUTION: bool = false;

    fn next(&mut self) -> Option<(usize, Input<'_>)> {
        let index = self.counts.len();
        let grid = self.grids.get(index)?;
        self.counts.push(0);
        Some((index, Input::Givens(grid)))
    }

    fn finish(&mut self, index: usize, outcome: &Outcome) {
        self.counts[index] = outcome.count;
    }
}
