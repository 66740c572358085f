//! Proper puzzles with a recipe's symmetry and clues. A puzzle is varied by giving it a few more
//! clues of its solution and digging again, which often leaves its hard spot as it was.

use super::{Source, Tried};
use crate::generate::classic::clues::Clues;
use crate::generate::classic::dig::{Dig, dig_all};
use crate::generate::classic::{Recipe, full_grid};
use crate::runtime::random::Stream;
use crate::runtime::threads::{Stopped, Watch};
use crate::solve::classic::grid::{Grid, Input};
use crate::solve::classic::search;

/// How many puzzles a round digs.
const DIGS: usize = 16;

/// How many groups of clues a variation adds. With fewer, it often digs back to the same puzzle.
const ADDED: usize = 3;

pub struct Redig<'a> {
    recipe: &'a Recipe,
    groups: Vec<Vec<u8>>,
}

impl<'a> Redig<'a> {
    pub fn new(recipe: &'a Recipe) -> Self {
        Self { recipe, groups: recipe.symmetry.groups() }
    }

    /// A dig that starts from `puzzle` and some more of its solution, which it tries last.
    fn dig(&self, puzzle: &Grid, solution: Grid, stream: &mut Stream) -> Dig {
        let mut groups = Vec::from_iter(self.groups.iter().map(Vec::as_slice));
        stream.shuffle(&mut groups);
        let (mut given, blank): (Vec<_>, Vec<_>) =
            groups.into_iter().partition(|group| puzzle[usize::from(group[0])] != 0);
        let (added, blank) = blank.split_at(blank.len().min(ADDED));
        given.extend(added);

        let mut clues = Clues::all(solution);
        blank.iter().copied().flatten().for_each(|&cell| clues.remove(cell.into()));
        let floor = match &self.recipe.clue_counts[..] {
            [] => 0,
            counts => counts[stream.below(counts.len() as u32) as usize],
        };
        Dig::new(clues, given.into_iter(), floor)
    }

    fn finish(&self, mut digs: Vec<Dig>, watch: &dyn Watch) -> Result<Vec<Tried>, Stopped> {
        dig_all(&mut digs, watch)?;
        digs.retain(|dig| self.recipe.clue_counts.is_empty() || dig.reached_floor());
        Ok(digs.iter().map(|dig| Tried { grid: dig.puzzle(), slack: 0 }).collect())
    }
}

impl Source for Redig<'_> {
    fn draw(&self, stream: &mut Stream, watch: &dyn Watch) -> Result<Vec<Tried>, Stopped> {
        let digs = (0..DIGS).map(|_| {
            let solution = full_grid(stream);
            self.dig(&solution, solution, stream)
        });
        self.finish(digs.collect(), watch)
    }

    fn vary(
        &self,
        near: &Grid,
        stream: &mut Stream,
        watch: &dyn Watch,
    ) -> Result<Vec<Tried>, Stopped> {
        let solution = search(Input::Givens(near), 1, watch)?.solution;
        self.finish((0..DIGS).map(|_| self.dig(near, solution, stream)).collect(), watch)
    }
}
