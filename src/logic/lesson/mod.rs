//! A step in words, with what a picture of it should mark.

mod alternating;
mod cases;
mod clues;
mod demands;
mod eureka;
mod forcing;
mod patterns;
mod readings;
mod sums;
mod trial;
mod uniqueness;
mod words;

use super::Candidate;
use super::general::atlas::HouseId;
use super::general::step::{Argument, Pattern, sorted};
use super::general::{Atlas, Sheet, Step};
use crate::rules::geometry::{Cell, Mask};

/// A step as it is taught.
#[derive(Clone, Debug, Default)]
pub struct Lesson {
    /// The technique's name in prose.
    pub title: String,
    /// The reasoning and what follows, in a few sentences.
    pub text: String,
    /// A chain's links or a clue's cases, one a line. A nested chain is a line indented by four spaces.
    pub links: Vec<String>,
    /// A chain in Eureka notation, if it is a single strand. Otherwise empty.
    pub notation: String,
    /// The cells that the reasoning rests on.
    pub cells: Vec<Cell>,
    /// Where to look first: the same cells, or those where a chain starts.
    pub focus: Vec<Cell>,
    /// The digits that the reasoning is about.
    pub digits: Mask,
    /// The houses that it starts from: those of a single or a set, or the base of a fish.
    pub houses: Vec<HouseId>,
    /// The houses that hold the pattern in turn, and so lose its digit.
    pub covers: Vec<HouseId>,
    /// The candidates that the reasoning rests on.
    pub pattern: Vec<Candidate>,
    /// Those of them that have a role. A candidate may have several.
    pub parts: Vec<Part>,
    /// The links between them, in the order of the argument.
    pub arrows: Vec<Arrow>,
    /// The indices of the constraints that it uses.
    pub constraints: Vec<usize>,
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
    /// In some houses, but in none of the sums or regions that are held against them.
    Innie,
    /// In those sums or regions, but not in the houses.
    Outie,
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
            Self::Innie => "innie",
            Self::Outie => "outie",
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
    /// Puts a step into words, given the sheet on which it was found.
    pub fn new(atlas: &Atlas, sheet: &Sheet, step: &Step) -> Self {
        let subject =
            step.placement.iter().chain(&step.eliminations).next().map_or(0, |first| first.cell);
        let teacher = Teacher { atlas, sheet, step, subject };
        let mut lesson = teacher.lesson();
        if lesson.title.is_empty() {
            lesson.title = step.technique.title().to_owned();
        }
        if !atlas.rules().constraints().is_empty() {
            teacher.credit_constraints(&mut lesson);
        }
        lesson
    }

    /// The lesson of a pattern of these candidates.
    fn of(pattern: Vec<Candidate>, text: String) -> Self {
        let pattern = sorted(pattern);
        let (cells, digits) = (words::cells_of(&pattern), words::digits_of(&pattern));
        Self { text, focus: cells.clone(), cells, digits, pattern, ..Self::default() }
    }

    /// Gives a role to some candidates, if there are any.
    fn with(mut self, role: Role, candidates: impl IntoIterator<Item = Candidate>) -> Self {
        let candidates = sorted(candidates);
        if !candidates.is_empty() {
            self.parts.push(Part { role, candidates });
        }
        self
    }
}

/// Writes the lesson of one step. Each family's lessons are in a file of their own.
#[derive(Clone, Copy)]
struct Teacher<'a> {
    atlas: &'a Atlas,
    sheet: &'a Sheet,
    step: &'a Step,
    /// A cell whose range of digits is meant, where no other is named.
    subject: Cell,
}

impl Teacher<'_> {
    fn lesson(&self) -> Lesson {
        match &self.step.pattern {
            Pattern::Single(house) => self.single(Some(*house)),
            Pattern::NakedSingle => self.single(None),
            &Pattern::Locked { digit, base, cover, single_in } => {
                self.locked(digit, base, cover, single_in)
            }
            Pattern::Naked(subset) => self.naked(subset),
            Pattern::Hidden(subset) => self.hidden(subset),
            Pattern::Fish(fish) => self.fish(fish),
            &Pattern::Wing { pivot, pincers, digit } => self.wing(pivot, pincers, digit),
            Pattern::Loop { cells, digits, escape } => self.unique_loop(cells, *digits, escape),
            Pattern::Grave { extras, escape } => self.grave(extras, escape),
            Pattern::Aligned { cells, excluders } => self.aligned(cells, excluders),
            Pattern::Coloring { digit, colors, clash } => self.coloring(*digit, colors, *clash),
            Pattern::SueDeCoq { core, sides } => self.sue_de_coq(core, sides),
            Pattern::Alternating(chain) => self.alternating(chain, &[]),
            Pattern::Sets(chains) => self.almost_locked(chains),
            Pattern::Other(argument) => match argument {
                &Argument::CommonPeers(house, digit) => self.common_peers(house, digit),
                Argument::Leftovers(leftovers, digit, side) => {
                    self.leftovers(leftovers, *digit, *side)
                }
                Argument::LastCell(clue) => self.last_cell(clue),
                &Argument::Partner { cell, digits, source } => self.partner(cell, digits, source),
                Argument::Cases { clue, reading, drops, required } => {
                    self.cases(clue, reading, drops, *required)
                }
                Argument::DeadEnds(clue, counts) => self.dead_ends(clue, counts),
                Argument::UsedUp { house, digits, cells, clues } => {
                    self.used_up(*house, *digits, cells, clues)
                }
                Argument::Exclusion { house, options, ties } => {
                    self.exclusion(*house, options, ties)
                }
                Argument::Tied(chain, ties) => self.alternating(chain, ties),
                Argument::Trial(trial) => self.trial(trial),
                Argument::Forcing(proof) => self.forcing(proof),
            },
        }
    }

    /// The lesson of a pattern made of `digits` in `cells`.
    fn about(&self, cells: &[Cell], digits: Mask, text: String) -> Lesson {
        let cells = sorted(cells.iter().copied());
        let pattern = Vec::from_iter(self.sheet.candidates(cells.iter().copied(), digits));
        Lesson {
            text,
            digits: words::digits_of(&pattern),
            pattern,
            focus: cells.clone(),
            cells,
            ..Lesson::default()
        }
    }

    /// Every candidate of some cells.
    fn all_in(&self, cells: &[Cell]) -> Vec<Candidate> {
        self.sheet.candidates(cells.iter().copied(), Mask::MAX).collect()
    }

    /// "place 5 in r1c1", or "remove 5 from r1c1 and r1c2".
    fn outcome(&self) -> String {
        match self.step.placement {
            Some(placed) => format!("place {}", self.candidate(placed)),
            None => format!("remove {}", self.candidates(&self.step.eliminations, "from", "and")),
        }
    }

    /// Adds the constraints whose houses a lesson uses, states those that it has only named, and
    /// says why cells see each other where no house of the grid tells.
    fn credit_constraints(&self, lesson: &mut Lesson) {
        let (atlas, mut sights) = (self.atlas, Vec::new());
        let houses = Vec::from_iter(lesson.houses.iter().chain(&lesson.covers).copied());
        lesson.constraints.extend(
            houses.iter().filter_map(|&house| Some(atlas.house(house).part.as_ref()?.source)),
        );
        if let Pattern::Other(Argument::Exclusion { ties, .. } | Argument::Tied(_, ties)) =
            &self.step.pattern
        {
            lesson.links.extend(self.demands_behind(ties));
        }
        let sees_victims = match &self.step.pattern {
            Pattern::Other(Argument::Cases { required, .. }) => *required != 0,
            Pattern::Other(
                Argument::Trial(_) | Argument::DeadEnds(..) | Argument::Partner { .. },
            ) => false,
            _ => true,
        };
        let weak = lesson
            .arrows
            .iter()
            .filter(|arrow| !arrow.strong)
            .map(|arrow| (&arrow.from, &arrow.to));
        for (ones, others) in
            weak.chain(sees_victims.then_some((&self.step.eliminations, &lesson.pattern)))
        {
            for (one, other) in
                ones.iter().flat_map(|one| others.iter().map(move |other| (one, other)))
            {
                let cells = [one.cell.min(other.cell), one.cell.max(other.cell)];
                let is_told = |house| atlas.house(house).kind.is_some() || houses.contains(&house);
                if one.digit == other.digit
                    && atlas.sees(one.cell, other.cell)
                    && !atlas.shared_houses(&cells).any(is_told)
                {
                    sights.extend(self.parting(&cells).map(|source| (source, cells)));
                }
            }
        }
        for same in sorted(sights).chunk_by(|a, b| a.0 == b.0) {
            let pairs = same
                .iter()
                .map(|&(_, [one, other])| format!("{} sees {}", self.cell(one), self.cell(other)));
            lesson.links.push(format!(
                "By {}, {}.",
                self.constraint(same[0].0),
                words::list(pairs, "and")
            ));
            lesson.constraints.push(same[0].0);
        }
        lesson.constraints = sorted(std::mem::take(&mut lesson.constraints));
    }

    /// A constraint that makes two cells differ.
    fn parting(&self, cells: &[Cell]) -> Option<usize> {
        let mut source = None;
        self.atlas.rules().for_each_clause(|clause| {
            if clause.kind.is_distinct() && cells.iter().all(|cell| clause.cells.contains(cell)) {
                source.get_or_insert(clause.source);
            }
        });
        source
    }
}
