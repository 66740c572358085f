//! A clue and its cases in words.

use super::Teacher;
use super::words::{capital, cells_of, counted, joined, list};
use crate::logic::Candidate;
use crate::logic::general::clues::lines::{for_each_filling, sandwich_parts, x_sum_parts};
use crate::logic::general::clues::{Clue, Form, Logic, Reading};
use crate::logic::general::step::sorted;
use crate::rules::geometry::{Digit, Mask, lone_digit};

/// So many cases go in a sentence. More go one to a line.
const MOST_IN_A_SENTENCE: usize = 8;

impl Teacher<'_> {
    /// "3 in r1c1 and 4 in r1c2", if any cells are decided.
    pub(super) fn decided(&self, clue: &Clue, options: &[Mask]) -> Option<String> {
        const MOST: usize = 9;
        let known =
            clue.cells.iter().zip(options).filter_map(|(&cell, &options)| {
                Some(Candidate { cell, digit: lone_digit(options)? })
            });
        match sorted(known).as_slice() {
            [] => None,
            known if known.len() > MOST => {
                Some(format!("the {} digits known in its cells", known.len()))
            }
            known => Some(list(known.iter().map(|&known| self.candidate(known)), "and")),
        }
    }

    /// The sentences that state a clue, as far as it is still open.
    pub(super) fn premise(&self, clue: &Clue, options: &[Mask]) -> Vec<String> {
        match clue.sum() {
            Some(sum) => {
                let remainder = self.remainder(clue, sum, options);
                [self.derivation(clue, sum)].into_iter().chain(remainder).collect()
            }
            None => Vec::from_iter(
                clue.part().map(|part| self.demand(&self.part(part), part, &clue.cells) + "."),
            ),
        }
    }

    /// The sentence that gives the cases, and any lines that go with it.
    pub(super) fn summary(&self, clue: &Clue, reading: &Reading) -> (Option<String>, Vec<String>) {
        let open = Vec::from_iter(reading.undecided().map(|at| clue.cells[at]));
        let is_blind = reading.is_blind;
        let known = self.decided(clue, &reading.options).filter(|_| clue.sum().is_none());
        let given = match (&known, is_blind) {
            (Some(known), true) => format!("with {known}, "),
            (Some(known), false) => format!("with {known}, and the other candidates, "),
            (None, true) => String::new(),
            (None, false) => "with the candidates, ".to_owned(),
        };
        let is_long =
            reading.len() > MOST_IN_A_SENTENCE || (reading.len() > 2 && reading.form == Form::Ways);
        let labels = || reading.cases().map(|case| self.label(clue, reading, case));
        let (cases, lines) = match is_long {
            true if reading.form == Form::Ways => (
                format!("one of {} below", counted(reading.len(), "case")),
                labels().map(|label| format!("{label}.")).collect(),
            ),
            true => {
                let rows = Vec::from_iter(labels());
                (
                    format!("one of the {} below", reading.len()),
                    rows.chunks(MOST_IN_A_SENTENCE).map(|row| row.join(", ")).collect(),
                )
            }
            false => (list(labels(), "or"), Vec::new()),
        };
        let losers = cells_of(&self.step.eliminations);
        let narrowed = || {
            let changed = (0..clue.cells.len())
                .map(|at| (clue.cells[at], reading.possible(at, reading.cases())));
            let changed = changed.filter(|&(cell, kept)| {
                self.sheet.marks[cell] & !kept != 0 && losers.contains(&cell)
            });
            list(
                changed.map(|(cell, kept)| {
                    format!("{} can only be {}", self.cell(cell), self.at(cell).choice(kept))
                }),
                "and",
            )
        };
        let sentence = match (&clue.logic, reading.form) {
            _ if open.is_empty() => return (known.map(|known| format!("It has {known}.")), lines),
            (Logic::Sum(sum), Form::Bounds) => {
                return (None, self.out_of_reach(clue, sum, reading));
            }
            (Logic::Sum(sum), Form::Sets) => {
                let weight = reading.undecided().next().map_or(1, |at| sum.weights[at]);
                let total = self.rest(clue, sum, &reading.options) / weight;
                let options = sorted(reading.undecided().map(|at| reading.options[at]));
                let all = self.atlas.shape().all_digits_at(open[0]);
                let (given, verb) = match options[..] {
                    [left] if is_blind && left == all => (given, "is"),
                    [left] if is_blind => {
                        (format!("without {}, ", self.digits(all & !left, "or")), "is")
                    }
                    _ if is_blind => ("with no digit repeated, ".to_owned(), "can only be"),
                    _ => (given, "can only be"),
                };
                format!("{given}{total} in {} {verb} {cases}.", counted(open.len(), "cell"))
            }
            (_, Form::Sets) => {
                format!("{given}{} can only hold {cases}.", self.cells(&sorted(open), "and"))
            }
            (_, Form::Walk { states }) => format!(
                "{given}read along {}, with at most {} to keep apart at any cell. On every way to its end, {}.",
                self.clue(clue),
                counted(states, "case"),
                narrowed()
            ),
            (_, Form::Fillings) => format!(
                "{given}({}) can only be {cases}.",
                joined(open.iter().map(|&cell| self.cell(cell)), ", ")
            ),
            (Logic::Skyscraper(_), _) => {
                format!("enough taller ones must fit behind, so {}.", narrowed())
            }
            (Logic::Rising(_), _) => format!("{given}{}.", self.ladder(clue, reading)),
            (Logic::Holds(_), _)
                if narrowed().is_empty()
                    || self
                        .step
                        .eliminations
                        .iter()
                        .any(|victim| !clue.cells.contains(&victim.cell)) =>
            {
                return (None, lines);
            }
            (Logic::Holds(_), _) => format!(
                "{given}it has just enough room for {}.",
                self.digits(reading.holds(0), "and")
            ),
            (_, Form::Direct) => {
                let given = known.map(|known| format!("with {known}, ")).unwrap_or_default();
                let culprits = self.candidates(&self.step.eliminations, "in", "or");
                format!("{given}that rule would be broken by {culprits}.")
            }
            _ => format!("{given}that leaves {}{cases}.", if is_long { "" } else { "only " }),
        };
        (Some(capital(&sentence)), lines)
    }

    /// "its cells can be 1 to 5, 2 to 6 and 7, in turn".
    fn ladder(&self, clue: &Clue, reading: &Reading) -> String {
        let ranges =
            (0..clue.cells.len()).map(|at| self.choice(reading.possible(at, reading.cases())));
        format!("its cells can in turn be only {}", joined(ranges, "; "))
    }

    /// The cases in a few words.
    pub(super) fn brief(&self, clue: &Clue, reading: &Reading) -> String {
        let open = joined(reading.undecided().map(|at| self.cell(clue.cells[at])), ", ");
        let cases = || list(reading.cases().map(|case| self.label(clue, reading, case)), "or");
        match reading.form {
            _ if reading.len() > 2 * MOST_IN_A_SENTENCE => counted(reading.len(), "case"),
            Form::Fillings if open.contains(',') => format!("{open} as {}", cases()),
            Form::Fillings | Form::Sets => format!("{} in {open}", cases()),
            Form::Ways if !matches!(clue.logic, Logic::Holds(_)) => cases(),
            _ => {
                let range = |at: usize| (clue.cells[at], reading.possible(at, reading.cases()));
                let narrowed = reading.undecided().filter(|&at| {
                    reading.undecided().count() <= MOST_IN_A_SENTENCE
                        || range(at).1 != reading.options[at]
                });
                joined(
                    narrowed.map(range).map(|(cell, kept)| {
                        format!("{} in {}", self.at(cell).choice(kept), self.cell(cell))
                    }),
                    "; ",
                )
            }
        }
    }

    /// One case: "8+9", "(1, 5, 6)" or "r1c1 low and r1c5 high".
    pub(super) fn label(&self, clue: &Clue, reading: &Reading, case: usize) -> String {
        let (row, cells, size) = (reading.row(case), &clue.cells, clue.cells.len());
        let sets = |(parts, pool), sum| {
            let mut sets = Vec::new();
            for_each_filling(row, parts, (pool, sum), &mut { usize::MAX }, |set, _| {
                sets.push(self.set(set, "+"))
            });
            if parts[0] == 0 { "nothing".to_owned() } else { list(sets, "or") }
        };
        match (&clue.logic, reading.form) {
            (Logic::Sum(_), Form::Sets) => self.set(reading.holds(case), "+"),
            (_, Form::Sets) => format!("{{{}}}", self.set(reading.holds(case), ", ")),
            (_, Form::Fillings) => {
                let digits =
                    joined(reading.undecided().map(|at| self.at(cells[at]).set(row[at], "")), ", ");
                if digits.contains(',') { format!("({digits})") } else { digits }
            }
            (Logic::Between | Logic::Lockout(_), _) => {
                let [low, high] = if row[0].trailing_zeros() < row[size - 1].trailing_zeros() {
                    [0, size - 1]
                } else {
                    [size - 1, 0]
                };
                let end =
                    |at: usize| format!("{} ({})", self.cell(cells[at]), self.choice(row[at]));
                format!("{} below {}", end(low), end(high))
            }
            (Logic::Classes(classes), _) => {
                let class = |at: usize| {
                    classes
                        .iter()
                        .find(|&class| class & row[at] != 0)
                        .map(|&class| self.set(class, "/"))
                };
                format!("the order {}", joined((0..3).filter_map(class), ", "))
            }
            (&Logic::Sandwich(sum), _) => {
                let ends =
                    Vec::from_iter((0..size).filter(|&at| row[at] & (1 | 1 << (size - 1)) != 0));
                let between = sets(sandwich_parts(size, ends[0], ends[1]), sum);
                format!(
                    "{between} between {} and {}",
                    self.cell(cells[ends[0]]),
                    self.cell(cells[ends[1]])
                )
            }
            (&Logic::XSum(sum), _) => {
                let first = row[0].ilog2() as Digit + 1;
                format!(
                    "{first} and then {}",
                    sets(x_sum_parts(size, first), sum - i64::from(first))
                )
            }
            _ => "one way".to_owned(),
        }
    }
}
