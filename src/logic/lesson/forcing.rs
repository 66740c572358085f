//! A forcing chain of the classic engine in words.

use std::fmt;

use super::words::{cells_of, digits_of};
use super::{Arrow, Lesson, Role, Teacher};
use crate::logic::classic::alternating::chain::{Bond, Chain, Node, Strong};
use crate::logic::classic::alternating::turbots;
use crate::logic::classic::chains::proof::{Argument, Link, Proof, Reason, Statement, Unit};
use crate::logic::classic::position::Candidate;
use crate::logic::classic::recast;
use crate::logic::technique::Technique;
use crate::solve::classic::grid::name_of;

impl Teacher<'_> {
    pub(super) fn forcing(&self, proof: &Proof) -> Lesson {
        let links = || proof.branches.iter().flatten();
        let candidate = |link: &Link| link.statement.candidate;
        let those =
            |holds| links().filter(move |link| link.statement.holds == holds).map(candidate);
        let starts = Vec::from_iter(proof.branches.iter().filter_map(|b| b.first().map(candidate)));
        let text = proof.summary(self, &starts).unwrap_or_default();
        let mut lesson = Lesson {
            links: links().flat_map(|link| link.lines(self)).collect(),
            focus: cells_of(&starts),
            arrows: links().flat_map(Link::arrows).collect(),
            ..Lesson::of(links().map(candidate).collect(), text)
        };
        if let Argument::Cases(Unit::House(house, _)) = proof.form {
            lesson.houses.push(house.index());
        }
        if let Some(chain) = proof.strand() {
            if let Some(name) = self.name_of(&chain) {
                lesson.text = lesson.text.replacen("If", &format!("In this {name}, if"), 1);
            }
            lesson.notation = self.notation(&[recast::chain(&chain)]);
        }
        lesson.with(Role::True, those(true)).with(Role::False, those(false))
    }

    /// What players call a chain, if they have a better name than Sudoku Explainer's.
    fn name_of(&self, chain: &Chain) -> Option<&'static str> {
        let [first, last] = chain.ends();
        (!chain.is_loop && first.digit == last.digit && first != last).then_some(())?;
        let in_cell = |link: &Strong| link.house().is_none();
        let marks = |link: Strong| self.sheet.marks_of_any(&Vec::from_iter(link.cells().iter()));
        match *chain.links.as_slice() {
            [_, _, _, ..] if chain.links.iter().all(in_cell) => Some("XY-chain"),
            [one, _, other] if in_cell(&one) && in_cell(&other) && marks(one) == marks(other) => {
                Some("W-Wing")
            }
            [one, other] => match turbots::shape(one, other)? {
                Technique::Skyscraper => Some("skyscraper"),
                Technique::TwoStringKite => Some("two-string kite"),
                _ => Some("turbot fish"),
            },
            _ => None,
        }
    }
}

impl Proof {
    /// A cycle or forcing chain as an alternating chain.
    fn strand(&self) -> Option<Chain> {
        matches!(self.form, Argument::Chain | Argument::Cycle).then_some(())?;
        let node =
            |statement: Statement| Node::at(statement.candidate.cell, statement.candidate.digit);
        let mut links = Vec::new();
        for link in self.branches.first()? {
            let Reason::Last(unit) = link.reason else { continue };
            let [premise] = link.premises[..] else { return None };
            let bond = match unit {
                Unit::Cell(_) => Bond::Cell,
                Unit::House(house, _) => Bond::House(house),
            };
            links.push(Strong { from: node(premise), to: node(link.statement), bond });
        }
        (!links.is_empty())
            .then_some(Chain { links, is_loop: matches!(self.form, Argument::Cycle) })
    }

    fn summary(&self, teacher: &Teacher, starts: &[Candidate]) -> Option<String> {
        let (branch, outcome) = (self.branches.first()?, teacher.outcome());
        let (first, last) = (branch.first()?.statement, branch.last()?.statement);
        let (end, digit) = (name_of(last.candidate.cell), last.candidate.digit);
        Some(match self.form {
            Argument::Cycle => format!(
                "The chain from \"{first}\" closes into a loop, in which either all the \"is\" \
                 candidates are true or all the others are. Both rule out the same digits, so {outcome}."
            ),
            Argument::Chain => {
                format!("If {first}, a chain shows that {last}. That cannot be, so {outcome}.")
            }
            Argument::Contradiction => format!(
                "If {first}, then {end} must be {digit} and also cannot be. That is impossible, so {outcome}."
            ),
            Argument::Double => {
                format!("Whether or not {first}, it follows that {last}. So {outcome}.")
            }
            Argument::Cases(Unit::Cell(cell)) => format!(
                "Whether {} is {}, it follows that {last}. So {outcome}.",
                name_of(cell),
                teacher.digits(digits_of(starts), "or"),
            ),
            Argument::Cases(Unit::House(house, digit)) => format!(
                "Whether {house} has its {digit} in {}, it follows that {last}. So {outcome}.",
                teacher.cells(&cells_of(starts), "or"),
            ),
        })
    }
}

impl Link {
    fn arrows(&self) -> impl Iterator<Item = Arrow> {
        let Statement { candidate, holds } = self.statement;
        self.premises.iter().map(move |premise| Arrow::between(premise.candidate, candidate, holds))
    }

    /// The link as a sentence under its assumption, and any nested chain in brief under that.
    fn lines(&self, teacher: &Teacher) -> impl Iterator<Item = String> + use<> {
        let Self { statement, reason, premises } = self;
        let from = Vec::from_iter(premises.iter().map(|premise| premise.candidate));
        let (places, values) =
            (teacher.cells(&cells_of(&from), "and"), teacher.digits(digits_of(&from), "and"));
        let sentence = match reason {
            Reason::Assumed => format!("Suppose {statement}."),
            Reason::Rival(Unit::Cell(_)) => format!("{statement}, as it is {values}."),
            Reason::Rival(Unit::House(house, _)) => {
                format!("{statement}, as {house} has it in {places}.")
            }
            Reason::Last(_) if from.is_empty() => format!("{statement}, a single."),
            Reason::Last(Unit::Cell(_)) => {
                format!("{statement}, its last candidate without {values}.")
            }
            Reason::Last(Unit::House(house, _)) => {
                format!("{statement}, the last place in {house} without {places}.")
            }
            Reason::Pattern(technique, members) => {
                format!(
                    "{statement} ({}: {}).",
                    technique.title(),
                    teacher.candidates(members, "in", "and")
                )
            }
            Reason::Nested(_) => format!("{statement}, by a nested chain."),
        };
        let nested =
            if let Reason::Nested(proof) = reason { Some(format!("    {proof}")) } else { None };
        let indent = if matches!(reason, Reason::Assumed) { "" } else { "  " };
        [format!("{indent}{sentence}")].into_iter().chain(nested)
    }
}

impl fmt::Display for Statement {
    /// "r1c1 is not 5", or with `#` the players' shorthand, "r1c1<>5".
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verbs = if f.alternate() { ["<>", "="] } else { [" is not ", " is "] };
        let Candidate { cell, digit } = self.candidate;
        write!(f, "{}{}{digit}", name_of(cell), verbs[usize::from(self.holds)])
    }
}

impl fmt::Display for Proof {
    /// In brief: "if r1c1=5: r1c2<>5, r3c2=5, ...", with deeper chains in brackets.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, branch) in self.branches.iter().enumerate() {
            let opening = if index == 0 { "if " } else { "; if " };
            let separators = [opening, ": "].into_iter().chain(std::iter::repeat(", "));
            for (separator, link) in separators.zip(branch) {
                write!(f, "{separator}{:#}", link.statement)?;
                match &link.reason {
                    Reason::Pattern(technique, _) => write!(f, " ({})", technique.title())?,
                    Reason::Nested(proof) => write!(f, " [{proof}]")?,
                    _ => {}
                }
            }
        }
        match self.form {
            Argument::Chain | Argument::Contradiction => f.write_str(": a contradiction"),
            _ => Ok(()),
        }
    }
}
