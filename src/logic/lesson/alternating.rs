//! The lessons of alternating chains, and of the patterns that are short ones.

use std::slice;

use super::words::{capital, digits_of, list};
use super::{Arrow, Lesson, Role, Teacher};
use crate::logic::Technique;
use crate::logic::general::links::ties::Tie;
use crate::logic::general::step::{Bond, Chain, Node, Strong, sorted};
use crate::rules::geometry::{Mask, mask_of};

impl Teacher<'_> {
    pub(super) fn alternating(&self, chain: &Chain, ties: &[Tie]) -> Lesson {
        let (outcome, [first, last]) = (self.outcome(), chain.ends());
        let (digit, tips) =
            (self.digit(first.digit), sorted([&first.cells[..], &last.cells].concat()));
        let house = |link: &Strong| list(link.house().map(|house| self.house(house)), "and");
        let pair = || self.digits(self.sheet.marks_of_any(&tips), "and");
        let text = match (self.step.technique, chain.links.as_slice()) {
            (Technique::RemotePair, links) => format!(
                "{} hold only {}, and alternate, as each sees the next. A cell that sees one of \
                 each kind can be neither digit, so {outcome}.",
                list(links.iter().map(|link| self.cells(&link.cells(), "and")), "and"),
                pair(),
            ),
            (Technique::WWing, [_, middle, _]) => format!(
                "{} hold only {}. The {} of {} sees one of them, and makes it {digit}. A cell \
                 that sees both cannot be {digit}, so {outcome}.",
                self.cells(&tips, "and"),
                pair(),
                self.digit(middle.from.digit),
                house(middle),
            ),
            (technique, [one, other]) if technique.is_turbot() => format!(
                "The {digit} of {} is in {}, and that of {} in {}. But {}, so {}. Either way, {outcome}.",
                house(one),
                self.cells(&one.cells(), "or"),
                house(other),
                self.cells(&other.cells(), "or"),
                match self.shared_house([&one.to, &other.from]) {
                    Some(house) => format!("{house} has only one {digit}"),
                    None => format!(
                        "{} sees {}",
                        self.cells(&other.from.cells, "and"),
                        self.cells(&one.to.cells, "and")
                    ),
                },
                self.is_true(&Node { digit: first.digit, cells: tips.clone() }),
            ),
            _ if chain.is_loop => format!(
                "The chain from \"{}\" closes into a loop, in which either all the \"is\" \
                 statements hold or all their opposites do. Either way, {outcome}.",
                self.is_false(first),
            ),
            _ if first == last => format!(
                "If {}, a chain shows that {}. So {1}: {outcome}.",
                self.is_false(first),
                self.is_true(last),
            ),
            _ => format!(
                "Either {} or, by a chain, {}. Either way, {outcome}.",
                self.is_true(first),
                self.is_true(last)
            ),
        };
        let mut lesson = Lesson {
            links: self.sentences(chain, ties),
            ..self.linked(slice::from_ref(chain), text)
        };
        lesson.constraints.extend(ties.iter().map(|tie| tie.source));
        if chain.is_loop {
            lesson.title = format!("{} (loop)", self.step.technique.title());
        }
        for link in chain.links.iter().filter(|link| matches!(link.bond, Bond::Set(_))) {
            lesson = lesson.with(Role::Set, self.all_in(&link.cells()));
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
        let name = |index: usize| ["A", "B", "C"][index % chain.links.len()];
        let sets = chain.links.iter().map(Strong::cells).enumerate().map(|(index, cells)| {
            let held = self.digits(self.sheet.marks_of_any(&cells), "and");
            format!("{} ({}) has {held}", name(index), self.cells(&cells, "and"))
        });
        let limits = chain.weak_links().enumerate().map(|(index, [node, _])| {
            format!(
                "{} cannot be in both {} and {}",
                self.digit(node.digit),
                name(index),
                name(index + 1)
            )
        });
        let ends = self.digits(digits_of(&self.step.eliminations), "and");
        let result = match chain.is_loop {
            true => "each set has one of those two, and all its other digits".to_owned(),
            false => format!("A or {} has {ends}", name(chain.links.len() - 1)),
        };
        let text = format!(
            "Set {}: each can do without only one digit. As {}, {result}. So {outcome}.",
            Vec::from_iter(sets).join("; set "),
            list(limits, "and"),
        );
        let mut lesson = self.linked(chains, text);
        if self.step.technique == Technique::WxyzWing {
            let (pivot, mut pincers) = (&chain.links[0].to.cells, lesson.cells.clone());
            pincers.retain(|cell| !pivot.contains(cell));
            lesson = lesson
                .with(Role::Pivot, self.all_in(pivot))
                .with(Role::Pincer, self.all_in(&pincers));
        }
        chain
            .links
            .iter()
            .fold(lesson, |lesson, link| lesson.with(Role::Set, self.all_in(&link.cells())))
    }

    /// A lesson with the candidates, arrows and notation of some chains.
    fn linked(&self, chains: &[Chain], text: String) -> Lesson {
        let (mut pattern, mut arrows, mut constraints) = (Vec::new(), Vec::new(), Vec::new());
        for chain in chains {
            let mut weak_links = chain.weak_links();
            for link in &chain.links {
                let digits = if matches!(link.bond, Bond::House(_)) {
                    mask_of(link.from.digit)
                } else {
                    Mask::MAX
                };
                pattern.extend(self.sheet.candidates(link.cells(), digits));
                constraints.extend(
                    link.house()
                        .and_then(|house| Some(self.atlas.house(house).part.as_ref()?.source)),
                );
                let weak = weak_links.next().map(|ends| arrow(ends, false));
                for arrow in [arrow([&link.from, &link.to], true)].into_iter().chain(weak) {
                    if !arrows.contains(&arrow) {
                        arrows.push(arrow);
                    }
                }
            }
        }
        Lesson { arrows, constraints, notation: self.notation(chains), ..Lesson::of(pattern, text) }
    }

    /// The chain one statement a line, from its first node being false. Then come the ties by which
    /// it reaches its victims.
    fn sentences(&self, chain: &Chain, ties: &[Tie]) -> Vec<String> {
        let mut lines = vec![format!("Suppose {}.", self.is_false(&chain.links[0].from))];
        let (mut weak_links, mut untold) = (chain.weak_links(), ties.to_vec());
        for link in &chain.links {
            lines.push(format!("  {}, {}.", self.is_true(&link.to), self.strong_reason(link)));
            lines.extend(weak_links.next().map(|[from, to]| {
                let has = |candidate| {
                    from.candidates().chain(to.candidates()).any(|each| each == candidate)
                };
                let own = Vec::from_iter(untold.extract_if(.., |tie| has(tie.from) && has(tie.to)));
                let reason = match self.shared_house([from, to]) {
                    _ if own.len() > 2 => {
                        let names = sorted(own.iter().map(|tie| tie.source))
                            .into_iter()
                            .map(|source| self.constraint(source));
                        format!("each of those rules that out by {}", list(names, "or"))
                    }
                    _ if !own.is_empty() => list(own.iter().map(|tie| self.tie(tie)), "and"),
                    _ if from.digit != to.digit => {
                        format!("it is {}", self.at(from.cells[0]).digit(from.digit))
                    }
                    Some(house) => format!("{house} has it in {}", self.cells(&from.cells, "or")),
                    None => format!("it sees {}", self.cells(&from.cells, "and")),
                };
                format!("  {}, as {reason}.", self.is_false(to))
            }));
        }
        lines.extend(untold.iter().map(|tie| format!("{}.", capital(&self.tie(tie)))));
        lines
    }

    fn shared_house(&self, [one, other]: [&Node; 2]) -> Option<String> {
        let cells = sorted([&one.cells[..], &other.cells].concat());
        self.atlas.shared_houses(&cells).next().map(|house| self.house(house))
    }

    fn strong_reason(&self, Strong { from, to, bond }: &Strong) -> String {
        let teacher = self.at(from.cells[0]);
        match bond {
            Bond::Cell => format!("its last candidate without {}", teacher.digit(from.digit)),
            &Bond::House(house) => {
                let places = if to.cells.len() > 1 { "places" } else { "place" };
                format!(
                    "the last {places} in {} without {}",
                    self.house(house),
                    self.cells(&from.cells, "and")
                )
            }
            Bond::Set(set) => {
                let left = teacher.digits(set.digits & !mask_of(from.digit), "and");
                format!("as {} then have only {left}", self.cells(&set.cells, "and"))
            }
        }
    }

    /// "r1c1 is 5", or "r1c1 or r1c2 is 5".
    fn is_true(&self, node: &Node) -> String {
        format!(
            "{} is {}",
            self.cells(&node.cells, "or"),
            self.atlas.written(node.cells[0], node.digit)
        )
    }

    /// "r1c1 is not 5", or "r1c1 and r1c2 are not 5".
    fn is_false(&self, node: &Node) -> String {
        let verb = if node.cells.len() > 1 { "are" } else { "is" };
        format!(
            "{} {verb} not {}",
            self.cells(&node.cells, "and"),
            self.atlas.written(node.cells[0], node.digit)
        )
    }
}

fn arrow([from, to]: [&Node; 2], strong: bool) -> Arrow {
    Arrow { from: from.candidates().collect(), to: to.candidates().collect(), strong }
}
