//! The table of constraints. A row has a kind's meaning, its names and its [`Form`].

use std::fmt;

use super::{Arithmetic, Clue, Division, Form, Placement, Repeats};
use crate::rules::HouseKind;

/// The marks that exempt two neighbours from the negative rules about dots.
pub const DOTS: [Kind; 2] = [Kind::Difference, Kind::Ratio];

macro_rules! kinds {
    ($(
        $(#[$doc:meta])+
        $kind:ident = $name:literal, $prose:literal:
        $placement:expr, $clue:expr, $division:expr, $repeats:expr, $arithmetic:expr;
    )+) => {
        /// What a [`Constraint`](super::Constraint) demands.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Kind {
            $($(#[$doc])+ $kind,)+
        }

        impl Kind {
            /// The kind that Python knows by this name.
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$kind),)+
                    _ => None,
                }
            }

            /// The name that Python knows it by.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)+
                }
            }

            /// What it is made of.
            pub fn form(self) -> &'static Form {
                use HouseKind::*;
                use {Arithmetic::*, Clue::*, Division::*, Placement::*, Repeats::*};
                match self {
                    $(Self::$kind => &Form {
                        placement: $placement,
                        clue: $clue,
                        division: $division,
                        repeats: $repeats,
                        arithmetic: $arithmetic,
                    },)+
                }
            }
        }

        impl fmt::Display for Kind {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(match self {
                    $(Self::$kind => $prose,)+
                })
            }
        }
    };
}

kinds! {
    /// Cells a knight's move apart differ.
    Antiknight = "antiknight", "antiknight rule":
        Global, Unclued, Moves(&[(1, -2), (1, 2), (2, -1), (2, 1)]), Distinct, NoSum;
    /// Cells a king's move apart differ.
    Antiking = "antiking", "antiking rule":
        Global, Unclued, Moves(&[(1, -1), (1, 1)]), Distinct, NoSum;
    /// The cells at one place in their regions differ.
    Disjoint = "disjoint", "disjoint groups rule": Global, Unclued, SamePlaces, Distinct, NoSum;
    /// The cells of each window differ. Windows are squares, one cell apart and from the edge.
    Windoku = "windoku", "windoku rule": Global, Unclued, Windows, Distinct, NoSum;
    /// Neighbours with no dot between them are not consecutive.
    Nonconsecutive = "nonconsecutive", "nonconsecutive rule":
        Global, Unclued, Unmarked(&DOTS, &[]), Free, NoSum;
    /// Neighbours with no dot between them have none of the puzzle's ratios, or else not 2.
    NegativeRatio = "negative_ratio", "negative ratio rule": Global, Unclued, Undotted, Free, NoSum;
    /// Neighbours with no X or V between them sum to neither 10 nor 5.
    NegativeXv = "negative_xv", "negative XV rule":
        Global, Unclued, Unmarked(&[Kind::Xv], &[5, 10]), Free, NoSum;
    /// The cells differ.
    Diagonal = "diagonal", "diagonal": Area, Unclued, Whole, Distinct, NoSum;
    /// The cells differ.
    ExtraRegion = "extra_region", "extra region": Area, Unclued, Whole, Distinct, NoSum;
    /// The cells differ, and sum to the value if there is one.
    Cage = "cage", "cage": Area, CageSum, Whole, Distinct, Summed;
    /// The value counts the first cells, a decimal number that the others sum to.
    Arrow = "arrow", "arrow": Line(2), BulbLength, Whole, Free, Summed;
    /// The line rises.
    Thermo = "thermo", "thermometer": Path, Unclued, Whole, Distinct, NoSum;
    /// The line never falls.
    SlowThermo = "slow_thermo", "slow thermometer": Line(1), Unclued, Whole, Free, NoSum;
    /// The line reads the same from both ends.
    Palindrome = "palindrome", "palindrome": Line(1), Unclued, Mirrored, Free, NoSum;
    /// The inner cells lie strictly between the ends.
    Between = "between", "between line": Line(2), Unclued, Whole, Free, NoSum;
    /// The cells differ, and are consecutive in some order.
    Renban = "renban", "renban line": Line(1), Unclued, Unrepeated, Distinct, NoSum;
    /// Each run of the line within one region has the same sum.
    RegionSum = "region_sum", "region sum line": Runs, Unclued, Whole, Free, Summed;
    /// Cells one or two apart lie in different thirds of the digits.
    Entropic = "entropic", "entropic line": Line(1), Unclued, Whole, Free, NoSum;
    /// Cells one or two apart differ modulo 3.
    Modular = "modular", "modular line": Line(1), Unclued, Whole, Free, NoSum;
    /// Any two cells differ by at least 2.
    Nabner = "nabner", "nabner line": Line(1), Unclued, Unrepeated, Spaced, NoSum;
    /// Mirrored pairs share a sum, which is the middle cell if there is one.
    Zipper = "zipper", "zipper line": Line(1), Unclued, Whole, Free, Summed;
    /// The ends sum to as much as the inner cells.
    DoubleArrow = "double_arrow", "double arrow": Line(3), Unclued, Whole, Free, Summed;
    /// Neighbours on the line differ by at least the value.
    Whispers = "whispers", "whispers line": Line(1), Gap, Successive, Free, NoSum;
    /// The ends differ by at least the value, and the inner cells lie outside their range.
    Lockout = "lockout", "lockout line": Line(2), Gap, Whole, Free, NoSum;
    /// Two cells differ by the value.
    Difference = "difference", "difference dot": Pair, Distance, Whole, Free, NoSum;
    /// One of two cells is the value times the other.
    Ratio = "ratio", "ratio dot": Pair, Factor, Whole, Free, NoSum;
    /// Two cells sum to the value, 5 or 10.
    Xv = "xv", "XV pair": Pair, FiveOrTen, Whole, Free, Summed;
    /// The cells sum to the value.
    LittleKiller = "little_killer", "little killer": Listed, CellSum, Whole, Free, Summed;
    /// In a row or column, the digits between its lowest and its highest sum to the value.
    Sandwich = "sandwich", "sandwich": Straight, InnerSum, Whole, Free, NoSum;
    /// A row or column starts with X, and its first X digits sum to the value.
    XSum = "x_sum", "X-sum": Straight, PrefixSum, Whole, Free, NoSum;
    /// The value counts the digits of a row or column that exceed 0 and all before them.
    Skyscraper = "skyscraper", "skyscraper clue": Straight, Count, Whole, Free, NoSum;
    /// Each cell is odd.
    Odd = "odd", "odd cell": Listed, Unclued, EachCell, Free, NoSum;
    /// Each cell is even.
    Even = "even", "even cell": Listed, Unclued, EachCell, Free, NoSum;
    /// Each cell is below its neighbours, except other minimums.
    Minimum = "minimum", "minimum": Listed, Unclued, Neighbours, Free, NoSum;
    /// Each cell is above its neighbours, except other maximums.
    Maximum = "maximum", "maximum": Listed, Unclued, Neighbours, Free, NoSum;
    /// Each cell names the row where its column holds the cell's own row number.
    RowIndexer = "row_indexer", "row indexer": Listed, Unclued, Places(Column), Free, NoSum;
    /// Each cell names the column where its row holds the cell's own column number.
    ColumnIndexer = "column_indexer", "column indexer": Listed, Unclued, Places(Row), Free, NoSum;
    /// Each cell names the place where its region holds the number of the cell's own place.
    BoxIndexer = "box_indexer", "box indexer": Listed, Unclued, Places(Region), Free, NoSum;
    /// The second half of the cells repeats the first.
    Clone = "clone", "clone": Twins, Unclued, Halves, Free, NoSum;
    /// The cells hold each value at least as often as it is listed.
    Quadruple = "quadruple", "quadruple": Area, Digits, Whole, Free, NoSum;
    /// The values list every filling that the cells may have, one after another.
    Custom = "custom", "custom constraint": Area, Fillings, Whole, Free, NoSum;
    /// The cell holds one of the values.
    Given = "given", "given": Lone, Choices, Whole, Free, NoSum;
    /// The cells, each times its weight if there are any, sum to the first value.
    Sum = "sum", "sum": Endless, Weighted, Whole, Free, Summed;
    /// The groups have one sum.
    EqualSums = "equal_sums", "rule of equal sums": Endless, Lengths, Whole, Free, Summed;
    /// The cells hold each digit at least as often as it is listed, and no more if the first value
    /// is 1.
    Contains = "contains", "list of digits": Endless, Qualified, Whole, Free, NoSum;
    /// The groups hold each digit equally often.
    SameDigits = "same_digits", "rule of same digits": Endless, OneLength, Whole, Free, NoSum;
    /// Each digit that the cells hold is there as often as it says.
    CountingCircles = "counting_circles", "set of counting circles":
        Listed, Unclued, Whole, Free, NoSum;
    /// The first cell counts the different digits of the others.
    CountDistinct = "count_distinct", "count of distinct digits": Led, Unclued, Whole, Free, NoSum;
    /// The machine accepts the line.
    Automaton = "automaton", "automaton": Endless, Breaks, Whole, Free, NoSum;
    /// The same, for a machine that was made from a pattern.
    Regex = "regex", "regular expression": Endless, Breaks, Whole, Free, NoSum;
    /// At least one child holds.
    AnyOf = "any_of", "choice of rules": Nested, Unclued, Whole, Free, NoSum;
    /// Every child holds.
    AllOf = "all_of", "set of rules": Nested, Unclued, Children, Free, NoSum;
    /// The cells with the listed digits make one area. The first value is its size, or 0 for any.
    Connected = "connected", "connected area": Flat, Qualified, Whole, Free, NoSum;
    /// The cells of each label make one area of this size, and differ. The labels first appear in
    /// order.
    Chaos = "chaos", "chaos construction": Partition, RegionSize, Whole, Free, NoSum;
    /// The first cell counts those of the others that equal the second.
    ChaosCount = "chaos_count", "chaos count": Led, Offset, Whole, Free, NoSum;
    /// The first cell counts the second, and those along each arm for as long as they equal it.
    ChaosArrow = "chaos_arrow", "chaos arrow": Led, Arms, Whole, Free, NoSum;
    /// The cells differ, and those between the lowest and the highest sum to the value.
    Lunchbox = "lunchbox", "lunchbox": Area, InnerSum, Whole, Distinct, NoSum;
    /// Read as a number, a row or column is higher than one fewer than so many others.
    FullRank = "full_rank", "rank": Straight, Rank, WithGrid, Free, NoSum;
    /// No two rows or columns read alike, in either direction.
    UntiedRanks = "untied_ranks", "rule against tied ranks": Global, Unclued, WithGrid, Free, NoSum;
}

impl Kind {
    /// Whether it covers the whole grid, and so names no cells.
    pub fn is_global(self) -> bool {
        self.form().placement == Placement::Global
    }

    /// Whether it is drawn as a line through its cells.
    pub fn is_line(self) -> bool {
        matches!(self.form().placement, Placement::Line(_) | Placement::Path | Placement::Runs)
    }

    /// Whether it is about what some digits add up to.
    pub fn is_sum(self) -> bool {
        self.form().arithmetic == Arithmetic::Summed
    }

    /// Whether it forbids a digit to repeat within each of its clauses.
    pub fn is_distinct(self) -> bool {
        self.form().repeats != Repeats::Free
    }

    /// Whether its meaning depends on where the regions lie.
    pub fn needs_regions(self) -> bool {
        let Form { placement, division, .. } = *self.form();
        placement == Placement::Runs
            || matches!(division, Division::SamePlaces | Division::Places(HouseKind::Region))
    }
}
