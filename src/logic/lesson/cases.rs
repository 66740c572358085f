//! The lessons of what follows from the cases of a clue.

use std::rc::Rc;
use std::sync::Arc;

use super::words::{self, cells_of, joined, list};
use super::{Lesson, Role, Teacher};
use crate::logic::Candidate;
use crate::logic::general::atlas::HouseId;
use crate::logic::general::clues::{Cause, Clue, Drop, Form, Reading};
use crate::logic::general::step::sorted;
use crate::rules::geometry::{Cell, Mask, digits_of, mask_of};

impl Teacher<'_> {
    pub(super) fn cases(
        &self,
        clue: &Clue,
        reading: &Reading,
        drops: &[Drop],
        required: Mask,
    ) -> Lesson {
        let teacher = self.at(clue.cells[0]);
        let mut sentences = teacher.premise(clue, &reading.options);
        let (summary, mut links) = teacher.summary(clue, reading);
        sentences.extend(summary);
        let alive = reading.cases().filter(|&case| drops.iter().all(|drop| drop.case != case));
        let possible = |at: usize| reading.possible(at, alive.clone());
        let mut objections = Vec::new();
        let mut lesson = self.on_clue(clue, 0, String::new());
        for (words, cases) in self.grouped(drops, &mut lesson) {
            objections.push(format!(
                "{} would leave {words}",
                list(cases.into_iter().map(|case| teacher.label(clue, reading, case)), "or")
            ));
        }
        sentences.extend((!drops.is_empty()).then(|| format!("But {}.", objections.join("; "))));
        let needed = digits_of(required).flat_map(|digit| {
            let places = reading.undecided().filter(move |&at| possible(at) & mask_of(digit) != 0);
            sorted(places.map(|at| clue.cells[at])).into_iter().map(move |cell| (digit, cell))
        });
        let mut shares: Vec<(Mask, Vec<Cell>)> = Vec::new();
        for same in Vec::from_iter(needed).chunk_by(|a, b| a.0 == b.0) {
            let (digit, places) =
                (mask_of(same[0].0), Vec::from_iter(same.iter().map(|each| each.1)));
            match shares.iter_mut().find(|share| share.1 == places) {
                Some(share) => share.0 |= digit,
                None => shares.push((digit, places)),
            }
        }
        let subject = match alive.clone().count() {
            1 => "That",
            _ if drops.is_empty() => "Each",
            _ => "Each of the others",
        };
        let shares = shares.iter().map(|(digits, places)| {
            format!("{} in {}", teacher.digits(*digits, "and"), self.cells(places, "or"))
        });
        sentences.extend(
            (required != 0).then(|| format!("{subject} puts {}.", joined(shares, ", and "))),
        );
        // A digit of a listed set may yet have no arrangement in some cell.
        let listed = alive.clone().fold(0, |all, case| all | reading.holds(case));
        let unfit = self
            .step
            .eliminations
            .iter()
            .copied()
            .filter(|victim| listed & mask_of(victim.digit) != 0);
        let unfit = Vec::from_iter(unfit.filter(|_| required == 0 && reading.form == Form::Sets));
        if !unfit.is_empty() {
            sentences.push(format!(
                "The other cells cannot complete {}.",
                self.candidates(&unfit, "in", "or")
            ));
        }
        sentences.push(format!("So {}.", self.outcome()));

        let shown = |at: usize| {
            self.sheet.candidates(
                [clue.cells[at]],
                possible(at) & if required == 0 { Mask::MAX } else { required },
            )
        };
        lesson.pattern = sorted((0..clue.cells.len()).flat_map(shown).chain(lesson.pattern));
        lesson.digits = words::digits_of(&lesson.pattern);
        links.append(&mut lesson.links);
        Lesson { text: sentences.join(" "), links, ..lesson }
    }

    /// The drops by what they would leave. Their causes join the lesson.
    fn grouped(&self, drops: &[Drop], lesson: &mut Lesson) -> Vec<(String, Vec<usize>)> {
        let (mut groups, mut blockers): (Vec<(String, Vec<usize>)>, _) = (Vec::new(), Vec::new());
        for Drop { case, cause } in drops {
            let words = match *cause {
                Cause::Cell(cell) => {
                    blockers.push(cell);
                    format!(
                        "{} ({}) with no candidate",
                        self.cell(cell),
                        self.at(cell).choice(self.sheet.marks[cell])
                    )
                }
                Cause::House(house, digit) => {
                    let places = self.places(&[house], digit);
                    lesson.covers.extend((!lesson.covers.contains(&house)).then_some(house));
                    lesson.pattern.extend(places.iter().map(|&cell| Candidate { cell, digit }));
                    let (digit, places) =
                        (self.at(places[0]).digit(digit), self.cells(&places, "or"));
                    format!("{} no place for its {digit} ({places})", self.house(house))
                }
                Cause::Clue(ref clue, ref reading) => {
                    blockers.extend(&clue.cells);
                    lesson.constraints.extend(self.sources(clue));
                    match self.at(clue.cells[0]).brief(clue, reading) {
                        ways if ways.is_empty() => format!("no way to keep {}", self.clue(clue)),
                        ways => format!("{} none of its ways ({ways})", self.clue(clue)),
                    }
                }
            };
            match groups.iter_mut().find(|group| group.0 == words) {
                Some(group) => group.1.push(*case),
                None => groups.push((words, vec![*case])),
            }
        }
        lesson.cells =
            sorted(lesson.cells.iter().chain(&blockers).copied().chain(cells_of(&lesson.pattern)));
        lesson.pattern.extend(self.all_in(&blockers));
        *lesson = std::mem::take(lesson).with(Role::Pincer, self.all_in(&blockers));
        groups
    }

    pub(super) fn dead_ends(&self, clue: &Clue, counts: &[usize]) -> Lesson {
        let options = Vec::from_iter(clue.cells.iter().map(|&cell| self.sheet.options(cell)));
        let mut sentences = self.at(clue.cells[0]).premise(clue, &options);
        let (victims, most) = (&self.step.eliminations, counts.iter().copied().max().unwrap_or(0));
        let ways = |count: usize| match count {
            0 | 1 => "that fails, with no choice on the way".to_owned(),
            _ => format!("all {count} ways to go on fail"),
        };
        let tried = self.candidates(victims, "in", "or");
        let ending = if victims.len() == 1 || most <= 1 {
            ways(most)
        } else {
            "every way to go on fails".to_owned()
        };
        sentences.push(format!(
            "Fill its cells from their candidates, starting with {tried}: {ending}. So {}.",
            self.outcome()
        ));
        let lines = victims
            .iter()
            .zip(counts)
            .map(|(&victim, &count)| format!("With {}, {}.", self.candidate(victim), ways(count)));
        Lesson {
            links: lines.filter(|_| victims.len() > 1 && most > 1).collect(),
            ..self.on_clue(clue, Mask::MAX, sentences.join(" "))
        }
    }

    pub(super) fn used_up(
        &self,
        house: HouseId,
        digits: Mask,
        cells: &[Cell],
        clues: &[(Arc<Clue>, Rc<Reading>)],
    ) -> Lesson {
        let shares = clues
            .iter()
            .map(|(clue, reading)| format!("{} ({})", self.clue(clue), self.brief(clue, reading)));
        let alone = cells
            .iter()
            .map(|&cell| format!("{} ({})", self.cell(cell), self.choice(self.sheet.marks[cell])));
        let text = format!(
            "In {}, {} each need {}. That uses those digits up, so {}.",
            self.house(house),
            list(shares.chain(alone), "and"),
            self.digits(digits, "or"),
            self.outcome(),
        );
        let all =
            Vec::from_iter(clues.iter().flat_map(|(clue, _)| &clue.cells).chain(cells).copied());
        let constraints = clues.iter().flat_map(|(clue, _)| self.sources(clue)).collect();
        Lesson { houses: vec![house], constraints, ..self.about(&all, digits, text) }
    }
}
