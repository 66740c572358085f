//! The lessons of pairs, and of what a constraint forbids two candidates together.

use super::demands::relation;
use super::words::{capital, cells_of};
use super::{Arrow, Lesson, Role, Teacher};
use crate::logic::Candidate;
use crate::logic::general::atlas::HouseId;
use crate::logic::general::links::ties::Tie;
use crate::rules::geometry::{Cell, Mask};

impl Teacher<'_> {
    pub(super) fn partner(&self, cell: Cell, digits: Mask, source: usize) -> Lesson {
        let (pairs, others) = (&self.atlas.pairs, cells_of(&self.step.eliminations));
        let sides = pairs.of(cell).iter().filter(|side| {
            side.source == source
                && others.contains(&side.other)
                && self.sheet.marks[side.other] & !pairs.partners(side, digits) != 0
        });
        let Some(side) = sides.clone().next() else { return Lesson::default() };
        let (part, name, own) = (pairs.rule(side), self.constraint(source), self.cell(cell));
        let them = if others.len() == 1 {
            self.cells(&others, "and")
        } else {
            format!("each of {}", self.cells(&others, "and"))
        };
        let is_shared = sides.clone().all(|each| {
            pairs.rule(each).kind == part.kind && pairs.rule(each).values == part.values
        });
        let rule = match relation(part).filter(|_| is_shared) {
            Some(relation) => format!("By {name}, {own} and {them} {relation}"),
            None => {
                let mut demands = Vec::from_iter(sides.map(|side| {
                    let pair = if side.is_second { [side.other, cell] } else { [cell, side.other] };
                    self.demand(&name, pairs.rule(side), &pair)
                }));
                demands.dedup();
                demands.join(". ")
            }
        };
        let (choice, victims) = (self.at(cell).choice(digits), &self.step.eliminations);
        let reason = match self.sheet.grid[cell] {
            0 if digits == self.atlas.shape().all_digits_at(cell) => format!(
                "No digit in {own} is a partner for {}",
                self.candidates(victims, "in", "or")
            ),
            0 => format!(
                "{own} is {choice}, and none of those is a partner for {}",
                self.candidates(victims, "in", "or")
            ),
            _ => format!("{own} is {choice}"),
        };
        let text = format!("{rule}. {reason}, so {}.", self.outcome());
        let lesson = self.about(&[&others[..], &[cell]].concat(), 0, text);
        let pattern = Vec::from_iter(self.sheet.candidates([cell], Mask::MAX));
        Lesson { constraints: vec![source], digits: self.sheet.marks[cell], pattern, ..lesson }
    }

    /// "the cage of 9 at r1c1 does not allow 5 in r1c2 with 3 in r1c1".
    pub(super) fn tie(&self, &Tie { from, to, via, source }: &Tie) -> String {
        let (name, from) = (self.constraint(source), self.candidate(from));
        match via {
            Some(via) => format!(
                "with {from}, {name} needs {}, which sees {}",
                self.candidate(via),
                self.cell(to.cell)
            ),
            None => format!("{name} does not allow {} with {from}", self.candidate(to)),
        }
    }

    pub(super) fn exclusion(
        &self,
        house: Option<HouseId>,
        options: &[Candidate],
        ties: &[Tie],
    ) -> Lesson {
        let (first, victims) = (options[0], &self.step.eliminations);
        let premise = match house {
            Some(house) => self.must_go(house, first.digit),
            None => format!(
                "{} is {}",
                self.cell(first.cell),
                self.at(first.cell).digits(self.sheet.marks[first.cell], "or")
            ),
        };
        let text = format!(
            "{premise}. Each of those rules out {}, so {}.",
            self.candidates(victims, "in", "and"),
            self.outcome()
        );
        let line = |option: Candidate, victim: Candidate| {
            let tie = ties
                .iter()
                .find(|tie| [(tie.from, tie.to), (tie.to, tie.from)].contains(&(option, victim)));
            match tie {
                Some(tie) => format!("{}.", capital(&self.tie(tie))),
                None if option.cell == victim.cell => format!(
                    "{} takes the cell of {}.",
                    self.candidate(option),
                    self.candidate(victim)
                ),
                None => format!("{} sees {}.", self.candidate(option), self.cell(victim.cell)),
            }
        };
        let pairs = || {
            victims.iter().flat_map(|&victim| options.iter().map(move |&option| (option, victim)))
        };
        let vias = ties.iter().filter_map(|tie| tie.via);
        Lesson {
            links: pairs().map(|(option, victim)| line(option, victim)).collect(),
            arrows: pairs().map(|(option, victim)| Arrow::between(option, victim, false)).collect(),
            houses: Vec::from_iter(house),
            constraints: ties.iter().map(|tie| tie.source).collect(),
            ..Lesson::of(options.iter().copied().chain(vias).collect(), text)
        }
        .with(Role::Pivot, options.iter().copied())
    }
}
