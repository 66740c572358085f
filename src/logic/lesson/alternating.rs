//! The lessons of alternating chains, and of the patterns that are short ones.

use std::slice;

use super::words::{cells, digits, digits_of, list};
use super::{Arrow, Lesson, Role, Teacher, eureka};
use crate::logic::classic::alternating::chain::{Bond, Chain, Node, Strong};
use crate::logic::classic::position::Candidate;
use crate::logic::classic::slots::shared_houses;
use crate::logic::technique::Technique;
use crate::solve::classic::sets::{Cells, Digits};

impl Teacher<'_> {
    pub(super) fn alternating(&self, chain: &Chain) -> Lesson {
        let (outcome, [first, last]) = (self.outcome(), chain.ends());
        let (digit, tips) = (first.digit, first.cells | last.cells);
        let path = || list(chain.links.iter().map(|link| cells(link.cells(), "and")), "and");
        let text = match (self.step.technique, chain.links.as_slice()) {
            (Technique::RemotePair, _) => format!(
                "{} hold only {}, and alternate, as each sees the next. A cell that sees one of \
                 each kind can be neither digit, so {outcome}.",
                path(),
                digits(self.position.marks_of_any(tips), "and"),
            ),
            (Technique::WWing, [_, middle, _]) => format!(
                "{} hold only {}. The {} of {} sees one of them, and makes it {digit}. A cell \
                 that sees both cannot be {digit}, so {outcome}.",
                cells(tips, "and"),
                digits(self.position.marks_of_any(tips), "and"),
                middle.from.digit,
                list(middle.house(), "and"),
            ),
            (technique, &[one, other]) if technique.is_turbot() => format!(
                "The {digit} of {} is in {}, and that of {} in {}. But {} has only one {digit}, \
                 so {}. Either way, {outcome}.",
                list(one.house(), "and"),
                cells(one.cells(), "or"),
                list(other.house(), "and"),
                cells(other.cells(), "or"),
                list(shared_houses(one.to.cells | other.from.cells).next(), "and"),
                is_true(Node { digit, cells: tips }),
            ),
            _ if chain.is_loop => format!(
                "The chain from \"{}\" closes into a loop, in which either all the \"is\" \
                 statements hold or all their opposites do. Either way, {outcome}.",
                is_false(first),
            ),
            _ if first == last => format!(
                "If {}, a chain shows that {}. So {1}: {outcome}.",
                is_false(first),
                is_true(last),
            ),
            _ => format!(
                "Either {} or, by a chain, {}. Either way, {outcome}.",
                is_true(first),
                is_true(last),
            ),
        };
        let mut lesson =
            Lesson { links: sentences(chain), ..self.linked(slice::from_ref(chain), text) };
        if chain.is_loop {
            lesson.title = format!("{} (loop)", self.step.technique.title());
        }
        for link in chain.links.iter().filter(|link| matches!(link.bond, Bond::Set(_))) {
            lesson = lesson.with(Role::Set, self.all_in(link.cells()));
        }
        if self.step.technique.is_turbot() || self.step.technique == Technique::WWing {
            lesson.houses.extend(chain.links.iter().filter_map(|link| link.house()));
        } else {
            lesson.focus = tips;
        }
        lesson
            .with(Role::True, chain.links.iter().flat_map(|link| link.to.candidates()))
            .with(Role::False, chain.links.iter().flat_map(|link| link.from.candidates()))
    }

    /// A WXYZ-Wing, ALS-XZ or ALS-XY-Wing: chains through the same sets, one for each end digit.
    pub(super) fn almost_locked(&self, chains: &[Chain]) -> Lesson {
        let (chain, outcome) = (&chains[0], self.outcome());
        let is_wing = self.step.technique == Technique::WxyzWing;
        let name = |index: usize| ["A", "B", "C"][index % chain.links.len()];
        let sets = chain.links.iter().enumerate().map(|(index, link)| {
            let held = digits(self.position.marks_of_any(link.cells()), "and");
            format!("{} ({}) has {held}", name(index), cells(link.cells(), "and"))
        });
        let limits = chain.weak_links().enumerate().map(|(index, [node, _])| {
            format!("{} cannot be in both {} and {}", node.digit, name(index), name(index + 1))
        });
        let ends = digits_of(&self.step.eliminations);
        let result = match chain.is_loop {
            true => "each set has one of those two, and all its other digits".to_owned(),
            false => format!("A or {} has {}", name(chain.links.len() - 1), digits(ends, "and")),
        };
        let text = format!(
            "Set {}: each can do without only one digit. As {}, {result}. So {outcome}.",
            Vec::from_iter(sets).join("; set "),
            list(limits, "and"),
        );
        let mut lesson = self.linked(chains, text);
        if is_wing {
            let pivot = chain.links[0].to.cells;
            let pincers = lesson.cells - pivot;
            lesson = lesson
                .with(Role::Pivot, self.all_in(pivot))
                .with(Role::Pincer, self.all_in(pincers));
        }
        chain
            .links
            .iter()
            .fold(lesson, |lesson, link| lesson.with(Role::Set, self.all_in(link.cells())))
    }

    /// A lesson with the candidates, arrows and notation of some chains.
    fn linked(&self, chains: &[Chain], text: String) -> Lesson {
        let (mut pattern, mut arrows): (Vec<Candidate>, Vec<Arrow>) = (Vec::new(), Vec::new());
        for chain in chains {
            let mut weak_links = chain.weak_links();
            for link in &chain.links {
                let digits = match link.bond {
                    Bond::House(_) => Digits::only(link.from.digit),
                    _ => Digits::ALL,
                };
                pattern.extend(self.position.candidates(link.cells(), digits));
                let weak = weak_links.next().map(|ends| arrow(ends, false));
                for arrow in [arrow([link.from, link.to], true)].into_iter().chain(weak) {
                    if !arrows.contains(&arrow) {
                        arrows.push(arrow);
                    }
                }
            }
        }
        Lesson {
            arrows,
            notation: eureka::notation(chains, self.step),
            ..Lesson::of(pattern, text)
        }
    }
}

pub fn arrow([from, to]: [Node; 2], strong: bool) -> Arrow {
    Arrow { from: from.candidates().collect(), to: to.candidates().collect(), strong }
}

/// The chain one statement a line, from its first node being false.
fn sentences(chain: &Chain) -> Vec<String> {
    let mut lines = vec![format!("Suppose {}.", is_false(chain.links[0].from))];
    let mut weak_links = chain.weak_links();
    for &link in &chain.links {
        lines.push(format!("  {}, {}.", is_true(link.to), strong_reason(link)));
        lines.extend(weak_links.next().map(|[from, to]| {
            let house = shared_houses(from.cells | to.cells).next();
            let reason = match house.filter(|_| from.digit == to.digit) {
                Some(house) => format!("{house} has it in {}", cells(from.cells, "or")),
                None => format!("it is {}", from.digit),
            };
            format!("  {}, as {reason}.", is_false(to))
        }));
    }
    lines
}

fn strong_reason(Strong { from, to, bond }: Strong) -> String {
    match bond {
        Bond::Cell => format!("its last candidate without {}", from.digit),
        Bond::House(house) => {
            let places = if is_group(to.cells) { "places" } else { "place" };
            format!("the last {places} in {house} without {}", cells(from.cells, "and"))
        }
        Bond::Set(set) => {
            let left = digits(set.digits - Digits::only(from.digit), "and");
            format!("as {} then have only {left}", cells(set.cells, "and"))
        }
    }
}

fn is_group(cells: Cells) -> bool {
    cells.single().is_none()
}

/// "r1c1 is 5", or "r1c1 or r1c2 is 5".
fn is_true(node: Node) -> String {
    format!("{} is {}", cells(node.cells, "or"), node.digit)
}

/// "r1c1 is not 5", or "r1c1 and r1c2 are not 5".
fn is_false(node: Node) -> String {
    let verb = if is_group(node.cells) { "are" } else { "is" };
    format!("{} {verb} not {}", cells(node.cells, "and"), node.digit)
}
