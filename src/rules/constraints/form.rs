//! What a kind of constraint is made of: the columns of the table of kinds.

use super::{Kind, Value};
use crate::rules::HouseKind;
use crate::rules::geometry::Offset;

/// All that the rest of the code needs to know of a kind, short of its test and its propagator.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    /// How its cells lie.
    pub placement: Placement,
    /// What its values are.
    pub clue: Clue,
    /// How it comes apart into clauses.
    pub division: Division,
    /// Whether a digit may repeat within a clause.
    pub repeats: Repeats,
    /// What it says about a sum.
    pub arithmetic: Arithmetic,
}

/// How a constraint's cells lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// It covers the whole grid, and names no cells.
    Global,
    /// Some cells, each once.
    Area,
    /// Some cells, which may be listed more than once.
    Listed,
    /// Any number of cells, which may be listed more than once.
    Endless,
    /// One cell.
    Lone,
    /// A cell whose digit is a count, and then the cells that it is about.
    Led,
    /// Some cells of the grid, or of one hidden group, each once.
    Flat,
    /// Every cell of the grid, and then the hidden cell that holds the region of each.
    Partition,
    /// Wherever its children lie.
    Nested,
    /// Two cells.
    Pair,
    /// Two lists of one length, one after the other.
    Twins,
    /// A whole row or column, from either end.
    Straight,
    /// A line of at least so many cells, which may come back to a cell.
    Line(usize),
    /// A line that never comes back to a cell.
    Path,
    /// A line that the regions cut into runs.
    Runs,
}

/// What a constraint's values are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clue {
    /// There are none.
    Unclued,
    /// The sum of digits that differ, or nothing.
    CageSum,
    /// The sum of all the cells.
    CellSum,
    /// The sum of digits that differ, other than the lowest and the highest.
    InnerSum,
    /// The sum of one or more digits that differ.
    PrefixSum,
    /// A sum of 5 or 10.
    FiveOrTen,
    /// How many of a house's cells are meant.
    Count,
    /// How many of the first cells make a number.
    BulbLength,
    /// The least difference between two digits.
    Gap,
    /// The difference between two digits.
    Distance,
    /// The ratio of two digits.
    Factor,
    /// Some digits, at most one for each cell.
    Digits,
    /// Any number of fillings, each with a digit for every cell.
    Fillings,
    /// Any number of digits.
    Choices,
    /// A total, and then either nothing or a weight for each cell.
    Weighted,
    /// The length of each group of the cells.
    Lengths,
    /// The same, of groups that are all as long.
    OneLength,
    /// A number, and then any number of digits.
    Qualified,
    /// How many cells a region has.
    RegionSize,
    /// What a count is more than the digit that tells it.
    Offset,
    /// The same, and then the length of each arm beyond the cell that they share.
    Arms,
    /// A place among the rows and columns read both ways, and whether it may be shared.
    Rank,
    /// The places before which its machine reads a break, in order.
    Breaks,
}

impl Clue {
    /// Whether a message calls the constraint by it, as in "the cage of 15".
    pub fn is_spoken(self) -> bool {
        use Clue::*;
        match self {
            CageSum | CellSum | InnerSum | PrefixSum | FiveOrTen | Count | Weighted | Rank => true,
            Unclued | BulbLength | Gap | Distance | Factor | Digits | Fillings | Choices => false,
            Lengths | OneLength | Qualified | RegionSize | Offset | Arms | Breaks => false,
        }
    }
}

/// How a constraint comes apart into clauses. Unless it says otherwise, they have its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Division {
    /// One clause.
    Whole,
    /// One clause, with each cell once.
    Unrepeated,
    /// One clause, in which all the cells of the grid follow its own.
    WithGrid,
    /// The clauses of its children.
    Children,
    /// Each cell.
    EachCell,
    /// Each two successive cells.
    Successive,
    /// Each two cells that are as far from opposite ends.
    Mirrored,
    /// Each cell of the first half, with its twin in the second.
    Halves,
    /// Each marked cell, with each neighbour that has no such mark.
    Neighbours,
    /// Each marked cell, with each other cell of its house. The values are the other's place in the
    /// house, and its own. Where some digit is no place, also the cell alone, with the last place.
    Places(HouseKind),
    /// Every two cells that are one of these offsets apart.
    Moves(&'static [Offset]),
    /// The cells at each place of the regions.
    SamePlaces,
    /// Each window.
    Windows,
    /// Every two neighbours with no mark of these kinds between them, and these values.
    Unmarked(&'static [Kind], &'static [Value]),
    /// Every two neighbours with no dot between them. The values are the puzzle's ratios, or 2.
    Undotted,
}

/// Whether a digit may repeat within a clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeats {
    /// It may.
    Free,
    /// It may not.
    Distinct,
    /// It may not, and no two digits are consecutive.
    Spaced,
}

/// What a constraint says about a sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    /// Nothing that holds whatever the digits are.
    NoSum,
    /// Some of its cells add up to a value, or to as much as some others.
    Summed,
}
