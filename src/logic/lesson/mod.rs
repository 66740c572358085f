//! A step in words, with what a picture of it should mark.

mod alternating;
mod eureka;
mod forcing;
mod patterns;
mod uniqueness;
mod words;

use super::classic::position::{Candidate, Position};
use super::classic::step::{Pattern, Step};
use crate::solve::classic::grid::{House, name_of};
use crate::solve::classic::sets::{Cells, Digits};

/// A step as it is taught.
#[derive(Clone, Debug, Default)]
pub struct Lesson {
    /// The technique's name in prose.
    pub title: String,
    /// The reasoning and what follows, in a few sentences.
    pub text: String,
    /// A chain's links, one a line. A nested chain is a line indented by four spaces.
    pub links: Vec<String>,
    /// A chain in Eureka notation, if it is a single strand. Otherwise empty.
    pub notation: String,
    /// The cells that the reasoning rests on.
    pub cells: Cells,
    /// Where to look first: the same cells, or those where a chain starts.
    pub focus: Cells,
    /// The digits that the reasoning is about.
    pub digits: Digits,
    /// The houses that it starts from: those of a single or a set, or the base of a fish.
    pub houses: Vec<House>,
    /// The houses that hold the pattern in turn, and so lose its digit.
    pub covers: Vec<House>,
    /// The candidates that the reasoning rests on.
    pub pattern: Vec<Candidate>,
    /// Those of them that have a role. A candidate may have several.
    pub parts: Vec<Part>,
    /// The links between them, in the order of the argument.
    pub arrows: Vec<Arrow>,
}

/// Candidates with one role in a pattern.
#[derive(Clone, Debug)]
pub struct Part {
    /// What they do.
    pub role: Role,
    /// The candidates.
    pub candidates: Vec<Candidate>,
}

/// What some candidates do in a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// True under a chain's assumption, or the first of two colors.
    True,
    /// False under a chain's assumption, or the second of two colors.
    False,
    /// In the base of a fish, but outside its cover.
    Fin,
    /// The middle of a wing.
    Pivot,
    /// An end of a wing.
    Pincer,
    /// What keeps a pattern from having two solutions.
    Extra,
    /// One set of cells. The text calls them A, B and C, in their order.
    Set,
}

impl Role {
    /// The name in data.
    pub const fn name(self) -> &'static str {
        match self {
            Self::True => "true",
            Self::False => "false",
            Self::Fin => "fin",
            Self::Pivot => "pivot",
            Self::Pincer => "pincer",
            Self::Extra => "extra",
            Self::Set => "set",
        }
    }
}

/// A link between two nodes. A node of several candidates is true if any of them is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arrow {
    /// The premise.
    pub from: Vec<Candidate>,
    /// What it decides.
    pub to: Vec<Candidate>,
    /// A strong link leads from false to true, and a weak one to false.
    pub strong: bool,
}

impl Arrow {
    fn between(from: Candidate, to: Candidate, strong: bool) -> Self {
        Self { from: vec![from], to: vec![to], strong }
    }
}

impl Lesson {
    /// The lesson of a pattern of these candidates.
    fn of(mut pattern: Vec<Candidate>, text: String) -> Self {
        pattern.sort_unstable();
        pattern.dedup();
        let (cells, digits) = (words::cells_of(&pattern), words::digits_of(&pattern));
        Self { text, cells, focus: cells, digits, pattern, ..Self::default() }
    }

    /// Gives a role to some candidates, if there are any.
    fn with(mut self, role: Role, candidates: impl IntoIterator<Item = Candidate>) -> Self {
        let mut candidates = Vec::from_iter(candidates);
        candidates.sort_unstable();
        candidates.dedup();
        if !candidates.is_empty() {
            self.parts.push(Part { role, candidates });
        }
        self
    }
}

impl Step {
    /// Puts the step into words, given the position in which it was found.
    pub fn lesson(&self, position: &Position) -> Lesson {
        let teacher = Teacher { step: self, position };
        let mut lesson = match &self.pattern {
            Pattern::Single(house) => teacher.single(Some(*house)),
            Pattern::NakedSingle => teacher.single(None),
            &Pattern::Locked { digit, base, cover, single_in } => {
                teacher.locked(digit, base, cover, single_in)
            }
            Pattern::Naked(subset) => teacher.naked(*subset),
            Pattern::Hidden(subset) => teacher.hidden(*subset),
            Pattern::Fish(fish) => teacher.fish(fish),
            &Pattern::Wing { pivot, pincers, digit } => teacher.wing(pivot, pincers, digit),
            &Pattern::Loop { cells, digits, escape } => teacher.unique_loop(cells, digits, escape),
            Pattern::Grave { extras, escape } => teacher.grave(extras, *escape),
            &Pattern::Aligned { cells, excluders } => teacher.aligned(cells, excluders),
            &Pattern::Coloring { digit, colors, clash } => teacher.coloring(digit, colors, clash),
            &Pattern::SueDeCoq { core, sides } => teacher.sue_de_coq(core, sides),
            Pattern::Alternating(chain) => teacher.alternating(chain),
            Pattern::Sets(chains) => teacher.almost_locked(chains),
            Pattern::Chain(proof) => teacher.forcing(proof),
        };
        if lesson.title.is_empty() {
            lesson.title = self.technique.title().to_owned();
        }
        lesson
    }
}

/// Writes the lesson of one step. Each family's lessons are in a file of their own.
struct Teacher<'a> {
    step: &'a Step,
    position: &'a Position,
}

impl Teacher<'_> {
    /// The lesson of a pattern made of `digits` in `cells`.
    fn about(&self, cells: Cells, digits: Digits, text: String) -> Lesson {
        let pattern = self.position.candidates(cells, digits).collect();
        Lesson { cells, focus: cells, ..Lesson::of(pattern, text) }
    }

    /// Every candidate of some cells.
    fn all_in(&self, cells: Cells) -> impl Iterator<Item = Candidate> {
        self.position.candidates(cells, Digits::ALL)
    }

    /// "place 5 in r1c1", or "remove 5 from r1c1 and r1c2".
    fn outcome(&self) -> String {
        match self.step.placement {
            Some(Candidate { cell, digit }) => format!("place {digit} in {}", name_of(cell)),
            None => format!("remove {}", words::candidates(&self.step.eliminations, "from", "and")),
        }
    }
}
