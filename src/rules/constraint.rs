//! The kinds of constraint, and what each is made of.

use std::fmt;

use crate::geometry::Cell;

/// A rule beyond rows, columns and regions. Its [`Kind`] says what the cells and values mean.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constraint {
    /// Which rule it is.
    pub kind: Kind,
    /// Where it applies. A line is in order, and may come back to a cell.
    pub cells: Vec<Cell>,
    /// Its clues.
    pub values: Vec<u32>,
}

impl Constraint {
    /// A constraint, which [`super::Rules::with_constraints`] has yet to validate.
    pub fn new(kind: Kind, cells: impl Into<Vec<Cell>>, values: impl Into<Vec<u32>>) -> Self {
        Self { kind, cells: cells.into(), values: values.into() }
    }
}

macro_rules! kinds {
    ($($(#[$doc:meta])+ $kind:ident = $name:literal, $prose:literal;)+) => {
        /// What a [`Constraint`] demands. Digits may repeat unless it says otherwise.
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
    Antiknight = "antiknight", "antiknight rule";
    /// Cells a king's move apart differ.
    Antiking = "antiking", "antiking rule";
    /// The cells at one place in their regions differ.
    Disjoint = "disjoint", "disjoint groups rule";
    /// The cells of each window differ. Windows are squares, one cell apart and from the edge.
    Windoku = "windoku", "windoku rule";
    /// Neighbours with no dot between them are not consecutive.
    Nonconsecutive = "nonconsecutive", "nonconsecutive rule";
    /// Neighbours with no dot between them have none of the puzzle's ratios, or else not 2.
    NegativeRatio = "negative_ratio", "negative ratio rule";
    /// Neighbours with no X or V between them sum to neither 10 nor 5.
    NegativeXv = "negative_xv", "negative XV rule";
    /// The cells differ.
    Diagonal = "diagonal", "diagonal";
    /// The cells differ.
    ExtraRegion = "extra_region", "extra region";
    /// The cells differ, and sum to the value if there is one.
    Cage = "cage", "cage";
    /// The value counts the first cells, a decimal number that the others sum to.
    Arrow = "arrow", "arrow";
    /// The line rises.
    Thermo = "thermo", "thermometer";
    /// The line never falls.
    SlowThermo = "slow_thermo", "slow thermometer";
    /// The line reads the same from both ends.
    Palindrome = "palindrome", "palindrome";
    /// The inner cells lie strictly between the ends.
    Between = "between", "between line";
    /// The cells differ, and are consecutive in some order.
    Renban = "renban", "renban line";
    /// Each run of the line within one region has the same sum.
    RegionSum = "region_sum", "region sum line";
    /// Cells one or two apart lie in different thirds of the digits.
    Entropic = "entropic", "entropic line";
    /// Cells one or two apart differ modulo 3.
    Modular = "modular", "modular line";
    /// Any two cells differ by at least 2.
    Nabner = "nabner", "nabner line";
    /// Mirrored pairs share a sum, which is the middle cell if there is one.
    Zipper = "zipper", "zipper line";
    /// The ends sum to as much as the inner cells.
    DoubleArrow = "double_arrow", "double arrow";
    /// Neighbours on the line differ by at least the value.
    Whispers = "whispers", "whispers line";
    /// The ends differ by at least the value, and the inner cells lie outside their range.
    Lockout = "lockout", "lockout line";
    /// Two cells differ by the value.
    Difference = "difference", "difference dot";
    /// One of two cells is the value times the other.
    Ratio = "ratio", "ratio dot";
    /// Two cells sum to the value, 5 or 10.
    Xv = "xv", "XV pair";
    /// The cells sum to the value.
    LittleKiller = "little_killer", "little killer";
    /// In a row or column, the digits between the lowest and the highest sum to the value.
    Sandwich = "sandwich", "sandwich";
    /// A row or column starts with X, and its first X digits sum to the value.
    XSum = "x_sum", "X-sum";
    /// The value counts the digits of a row or column that exceed all before them.
    Skyscraper = "skyscraper", "skyscraper clue";
    /// Each cell is odd.
    Odd = "odd", "odd cell";
    /// Each cell is even.
    Even = "even", "even cell";
    /// Each cell is below its neighbours, except other minimums.
    Minimum = "minimum", "minimum";
    /// Each cell is above its neighbours, except other maximums.
    Maximum = "maximum", "maximum";
    /// Each cell names the row where its column holds the cell's own row number.
    RowIndexer = "row_indexer", "row indexer";
    /// Each cell names the column where its row holds the cell's own column number.
    ColumnIndexer = "column_indexer", "column indexer";
    /// Each cell names the place where its region holds the number of the cell's own place.
    BoxIndexer = "box_indexer", "box indexer";
    /// The second half of the cells repeats the first.
    Clone = "clone", "clone";
    /// The cells hold each value at least as often as it is listed.
    Quadruple = "quadruple", "quadruple";
    /// The values list every filling that the cells may have, one after another.
    Custom = "custom", "custom constraint";
}

impl Kind {
    /// Whether it covers the whole grid, and so names no cells.
    pub fn is_global(self) -> bool {
        use Kind::*;
        matches!(
            self,
            Antiknight
                | Antiking
                | Disjoint
                | Windoku
                | Nonconsecutive
                | NegativeRatio
                | NegativeXv
        )
    }

    /// Whether it is about what some digits add up to.
    pub fn is_sum(self) -> bool {
        use Kind::*;
        matches!(self, Cage | Arrow | RegionSum | Zipper | DoubleArrow | Xv | LittleKiller)
    }

    /// Whether it forbids a digit to repeat within each of its clauses.
    pub fn is_distinct(self) -> bool {
        use Kind::*;
        matches!(self, Antiknight | Antiking | Disjoint | Windoku | Diagonal | ExtraRegion)
            || matches!(self, Cage | Thermo | Renban | Nabner)
    }
}
