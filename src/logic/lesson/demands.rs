//! What a constraint demands of some cells, as a step states it before it reasons.

use super::Teacher;
use super::words::{capital, counted, joined, list};
use crate::logic::general::clues::Part;
use crate::logic::general::links::ties::Tie;
use crate::rules::constraints::{Value, groups, window};
use crate::rules::geometry::Cell;
use crate::rules::{Constraint, Kind};

/// So many cells, fillings or rules are named. More are counted.
const MOST_NAMED: usize = 9;

/// What a rule says of two cells in either order, as the end of "r1c1 and r1c2 ...".
pub fn relation(Part { kind, values, .. }: &Part) -> Option<String> {
    let (value, any) = (values.first().copied().unwrap_or(0), list(values, "or"));
    Some(match kind {
        Kind::Difference => format!("differ by {value}"),
        Kind::Whispers => format!("differ by at least {value}"),
        Kind::Ratio => format!("have the ratio {value}"),
        Kind::Nonconsecutive => "are not consecutive".to_owned(),
        Kind::NegativeRatio => format!("do not have the ratio {any}"),
        Kind::NegativeXv => format!("do not total {any}"),
        Kind::Palindrome | Kind::Clone => "are equal".to_owned(),
        _ => return None,
    })
}

/// Whether a rule is a sum whose equations say all that there is to say of it.
pub fn is_plain_sum(kind: Kind) -> bool {
    kind.is_sum() && !matches!(kind, Kind::Zipper | Kind::RegionSum)
}

impl Teacher<'_> {
    /// "By the difference dot at r1c1, r1c1 and r1c2 differ by 1", for a clause with this `name`.
    pub(super) fn demand(&self, name: &str, part: &Part, cells: &[Cell]) -> String {
        use Kind::*;
        let (shape, values, end) = (self.atlas.shape(), &part.values[..], cells.len() - 1);
        let (value, rest) = values.split_first().map_or((0, values), |(&it, rest)| (it, rest));
        let (first, last, all) = (self.cell(cells[0]), self.cell(cells[end]), self.some(cells));
        let (subject, range) = (capital(name), window(shape, cells));
        let in_turn = |sign| joined(cells.iter().map(|&cell| self.cell(cell)), sign);
        let house = || self.atlas.shared_houses(cells).next();
        let line = || house().map_or_else(|| all.clone(), |house| self.house(house));
        let neighbours = || if end < 3 { &all } else { "any three successive cells" };
        let demand = match (part.kind, rest) {
            (Renban, _) => {
                return format!("{subject} holds {} in a run", counted(end + 1, "digit"));
            }
            (Nabner, _) => return format!("{subject} has no two equal or consecutive digits"),
            (Thermo, _) => in_turn(" < "),
            (SlowThermo, _) => in_turn(" ≤ "),
            (Between, _) => format!("each inner digit lies strictly between {first} and {last}"),
            (Lockout, _) => format!(
                "{first} and {last} differ by at least {value}, and its inner digits lie outside their range"
            ),
            (Modular, _) => {
                format!("{} leave different remainders on division by 3", neighbours())
            }
            (Entropic, _) => {
                format!("{} lie in different thirds ({})", neighbours(), self.thirds(part, cells))
            }
            (Zipper, _) => format!(
                "each two cells equally far from its middle total {}",
                if end % 2 == 0 { "the middle digit" } else { "the same" }
            ),
            (RegionSum, _) => format!(
                "its stretches in each {} total the same",
                if shape.boxes().is_some() { "box" } else { "region" }
            ),
            (Sandwich, _) if shape.is_full(cells) => {
                let (low, high) = (range.lowest, range.highest());
                return format!("In {}, the digits between {low} and {high} total {value}", line());
            }
            (Sandwich | Lunchbox, _) => format!(
                "{all} differ, and the digits that stand between the lowest and the highest total {value}"
            ),
            (XSum, _) => {
                return format!(
                    "In {}, {first} counts the digits from there that total {value}",
                    line()
                );
            }
            (Skyscraper, _) => {
                let seen = counted(value as usize, "skyscraper");
                return format!("From {first}, {} shows {seen}", line());
            }
            (Odd, _) => format!("{first} is odd"),
            (Even, _) => format!("{first} is even"),
            (Given, _) => format!("{first} is {}", list(values, "or")),
            (Minimum, _) => return format!("A minimum, as {first} is, lies below its neighbours"),
            (Maximum, _) => return format!("A maximum, as {first} is, lies above its neighbours"),
            (RowIndexer, [own]) => {
                return format!("{first} names the row where its column has {own}");
            }
            (ColumnIndexer, [own]) => {
                return format!("{first} names the column where its row has {own}");
            }
            (BoxIndexer, [own]) => {
                return format!("{first} names the place where its region has {own}");
            }
            (RowIndexer | ColumnIndexer | BoxIndexer, _) => {
                format!("{first} names a place from 1 to {value}")
            }
            (Quadruple, _) => return format!("{subject} must hold {}", list(values, "and")),
            (Contains, _) => format!(
                "{all} must hold {}{}",
                list(rest, "and"),
                if value == 1 { ", and no more of those" } else { "" }
            ),
            (SameDigits, _) => format!(
                "{} hold the same digits in some order",
                list(groups(cells, values).map(|group| format!("({})", self.some(group))), "and")
            ),
            (CountingCircles, _) => format!("a digit in {all} tells how many of them hold it"),
            (CountDistinct, _) => {
                format!("{first} counts the different digits in {}", self.some(&cells[1..]))
            }
            (Connected, _) => format!(
                "its cells with {} form one area{}, joined by their edges",
                list(rest, "or"),
                if value == 0 { String::new() } else { format!(" of {value}") }
            ),
            (Chaos, _) => format!(
                "each region is one area of {}, in which no digit repeats, and the regions are numbered in reading order",
                counted(value as usize, "cell")
            ),
            (ChaosCount, _) => format!(
                "{} counts those of {} that equal {}",
                self.plus(cells[0], value),
                self.some(&cells[1..]),
                self.cell(cells[1])
            ),
            (ChaosArrow, _) => format!(
                "{} counts {}, and the cells along each arm for as long as they equal that",
                self.plus(cells[0], value),
                self.cell(cells[1])
            ),
            (FullRank, _) => format!(
                "the line from {first} is number {value} from the lowest, with each row and column read both ways as a number"
            ),
            (UntiedRanks, _) => "no two rows or columns read alike, either way".to_owned(),
            (Custom, _) if (1..=MOST_NAMED).contains(&(values.len() / cells.len())) => {
                let fillings =
                    values.chunks(cells.len()).map(|it| format!("({})", joined(it, ", ")));
                format!("({}) is {}", in_turn(", "), list(fillings, "or"))
            }
            (AnyOf, _) => self.alternatives(part.constraint(self.atlas.rules())),
            (Custom | Regex | Automaton, _) => {
                return format!("{subject} must accept the digits of {all}, in order");
            }
            (kind, _) => match relation(part) {
                Some(relation) => format!("{all} {relation}"),
                None if kind.is_distinct() => format!("{all} differ"),
                None => return format!("{subject} binds {all}"),
            },
        };
        format!("By {name}, {demand}")
    }

    /// The rules behind some ties, each once. A plain sum's name says enough.
    pub(super) fn demands_behind(&self, ties: &[Tie]) -> Vec<String> {
        let (rules, mut lines) = (self.atlas.rules(), Vec::new());
        for &Tie { from, to, via, source } in ties {
            let ends = [from.cell, via.unwrap_or(to).cell];
            rules.for_each_clause_of(&rules.constraints()[source], source, &mut |clause| {
                if !is_plain_sum(clause.kind) && ends.iter().all(|end| clause.cells.contains(end)) {
                    let part = Part::new(rules, clause);
                    let line = self.demand(&self.part(&part), &part, clause.cells) + ".";
                    lines.extend((!lines.contains(&line)).then_some(line));
                }
            });
        }
        lines
    }

    /// "r1c1 and r1c2", or "the 31 cells from r1c1 to r4c4".
    fn some(&self, cells: &[Cell]) -> String {
        match *cells {
            [first, .., last] if cells.len() > MOST_NAMED => {
                format!(
                    "the {} cells from {} to {}",
                    cells.len(),
                    self.cell(first),
                    self.cell(last)
                )
            }
            _ => self.cells(cells, "and"),
        }
    }

    /// "r1c1", or "r1c1 + 1".
    fn plus(&self, cell: Cell, offset: Value) -> String {
        match offset {
            0 => self.cell(cell).to_string(),
            _ => format!("{} + {offset}", self.cell(cell)),
        }
    }

    /// "1/2/3, 4/5/6 and 7/8/9": the runs of digits that may not be neighbours on a line.
    fn thirds(&self, part: &Part, cells: &[Cell]) -> String {
        let (rules, range) = (self.atlas.rules(), window(self.atlas.shape(), cells));
        let digits = Vec::from_iter(Value::from(range.lowest)..=range.highest() as Value);
        let clash =
            |&a: &Value, &b: &Value| !part.on(rules, cells).holds(rules, &[Some(a), Some(b)]);
        list(digits.chunk_by(clash).map(|third| joined(third, "/")), "and")
    }

    /// "the cage of 3 at r1c1 or the thermometer at r2c2 must hold".
    fn alternatives(&self, Constraint { children, .. }: &Constraint) -> String {
        if children.len() > MOST_NAMED {
            return format!("one of its {} rules must hold", children.len());
        }
        let names = children.iter().map(|child| match (child.kind, &child.cells[..]) {
            (Kind::Given, &[cell]) => {
                format!("{} in {}", list(&child.values, "or"), self.cell(cell))
            }
            (Kind::Odd | Kind::Even, cells) => {
                format!("{} digits in {}", child.kind.name(), self.some(cells))
            }
            _ => self.named(child, child.text.as_deref()),
        });
        format!("at least one of these holds: {}", joined(names, "; "))
    }
}
