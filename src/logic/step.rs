//! One deduction, as data: what follows, and the pattern it follows from.
//!
//! Each engine has its own types for a house (`H`), a set of cells (`C`) and a set of digits (`D`).

use std::collections::HashSet;

use super::{Technique, Tenths};
use crate::rules::geometry::{Cell, Digit};

/// A digit that a cell may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    /// The cell.
    pub cell: Cell,
    /// The digit.
    pub digit: Digit,
}

/// One deduction.
#[derive(Clone, Debug)]
pub struct Step<P> {
    /// How it was made.
    pub technique: Technique,
    /// How hard it is.
    pub rating: Tenths,
    /// The digit that it places, if any.
    pub placement: Option<Candidate>,
    /// The candidates that it removes, besides those that a placement takes with it.
    pub eliminations: Vec<Candidate>,
    pub(super) pattern: P,
}

impl<P> Step<P> {
    /// The step that removes these candidates, unless there are none.
    pub(super) fn eliminating(
        technique: Technique,
        rating: Tenths,
        eliminations: impl IntoIterator<Item = Candidate>,
        pattern: P,
    ) -> Option<Self> {
        let eliminations = Vec::from_iter(eliminations);
        let step = Self { technique, rating, placement: None, eliminations, pattern };
        (!step.eliminations.is_empty()).then_some(step)
    }
}

/// The steps found so far: the first for each technique and outcome.
pub struct Findings<P> {
    pub steps: Vec<Step<P>>,
    outcomes: HashSet<(Technique, Option<Candidate>, Vec<Candidate>)>,
    victims: HashSet<(Technique, Candidate)>,
}

impl<P> Default for Findings<P> {
    fn default() -> Self {
        Self { steps: Vec::new(), outcomes: HashSet::new(), victims: HashSet::new() }
    }
}

impl<P> Findings<P> {
    pub fn add(&mut self, step: Step<P>) {
        if self.outcomes.insert((step.technique, step.placement, step.eliminations.clone())) {
            self.victims.extend(step.eliminations.iter().map(|&victim| (step.technique, victim)));
            self.steps.push(step);
        }
    }

    /// Whether a step of this technique removes `victim`.
    pub fn has(&self, technique: Technique, victim: Candidate) -> bool {
        self.victims.contains(&(technique, victim))
    }
}

/// What a step rests on.
#[derive(Clone, Debug)]
pub enum Pattern<H, C, D, X> {
    /// The placed digit has no other place in this house.
    Single(H),
    /// The placed digit is its cell's only candidate.
    NakedSingle,
    /// In `base`, the digit lies within `cover`. A direct step names the house of its single.
    Locked { digit: Digit, base: H, cover: H, single_in: Option<H> },
    /// The cells have no other digits.
    Naked(Subset<H, C, D>),
    /// The digits have no other cells.
    Hidden(Subset<H, C, D>),
    /// A fish, with or without fins.
    Fish(Fish<H>),
    /// Whichever digit the pivot takes, it or a pincer is `digit`.
    Wing { pivot: Cell, pincers: [Cell; 2], digit: Digit },
    /// These cells could swap `digits`, were it not for their other candidates.
    Loop { cells: C, digits: D, escape: Escape<H, C, D> },
    /// Without the extra candidates, every cell and house would offer exactly two choices.
    Grave { extras: Vec<Candidate>, escape: Escape<H, C, D> },
    /// The eliminated digits occur only in fillings of `cells` that would empty an excluder.
    Aligned { cells: C, excluders: C },
    /// One of two colors is true. If the second is twice in the house `clash`, it is the first.
    Coloring { digit: Digit, colors: [C; 2], clash: Option<H> },
    /// The cells of the core, and those of a side in each of its two houses, need all their digits.
    SueDeCoq { core: C, sides: [Subset<H, C, D>; 2] },
    /// An alternating inference chain.
    Alternating(Chain<H, C, D>),
    /// Chains through the same almost locked sets, one for each digit at their ends.
    Sets(Vec<Chain<H, C, D>>),
    /// An argument that is particular to an engine.
    Other(X),
}

/// In the base lines, a digit lies within as many cover lines, but for any fins.
#[derive(Clone, Debug)]
pub struct Fish<H> {
    pub digit: Digit,
    pub bases: Vec<H>,
    pub covers: Vec<H>,
}

/// Cells of one house, and their digits.
#[derive(Clone, Copy, Debug)]
pub struct Subset<H, C, D> {
    pub house: H,
    pub cells: C,
    pub digits: D,
}

/// What follows from knowing that one of a pattern's extra candidates is true.
#[derive(Clone, Copy, Debug)]
pub enum Escape<H, C, D> {
    /// Type 1: they are all in one cell.
    OneCell,
    /// Type 2: they are all one digit.
    OneDigit(Digit),
    /// Type 3: they act as one more cell of this naked subset.
    Naked(Subset<H, C, D>),
    /// Type 3: their two cells act as one more cell of this hidden subset.
    Hidden(Subset<H, C, D>),
    /// Type 4: one of their two cells must take `digit`.
    Locked { house: H, digit: Digit },
    /// Type 5: they are all one digit, in cells that share no house.
    Scattered(Digit),
    /// Type 6: they are in opposite corners, and two parallel lines need `digit` in the rectangle.
    Crossed { digit: Digit, lines: [H; 2] },
    /// A hidden rectangle: both lines of one corner need `digit` in the rectangle.
    Corner { digit: Digit, lines: [H; 2] },
}

impl<H, C, D> Escape<H, C, D> {
    /// The type number by which players know it.
    pub fn number(&self) -> Option<u8> {
        Some(match self {
            Self::OneCell => 1,
            Self::OneDigit(_) => 2,
            Self::Naked(_) | Self::Hidden(_) => 3,
            Self::Locked { .. } => 4,
            Self::Scattered(_) => 5,
            Self::Crossed { .. } => 6,
            Self::Corner { .. } => return None,
        })
    }
}

/// That a digit is in one of some cells, which share a house.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node<C> {
    pub digit: Digit,
    pub cells: C,
}

/// Why a link is strong.
#[derive(Clone, Copy, Debug)]
pub enum Bond<H, C, D> {
    /// The nodes are a cell's only candidates.
    Cell,
    /// They are all the places of their digit in this house.
    House(H),
    /// They are two digits of an almost locked set, which can do without only one.
    Set(Subset<H, C, D>),
}

/// If `from` is false, `to` is true.
#[derive(Clone, Copy, Debug)]
pub struct Strong<H, C, D> {
    pub from: Node<C>,
    pub to: Node<C>,
    pub bond: Bond<H, C, D>,
}

impl<H: Copy, C, D> Strong<H, C, D> {
    pub fn house(&self) -> Option<H> {
        match self.bond {
            Bond::Cell => None,
            Bond::House(house) | Bond::Set(Subset { house, .. }) => Some(house),
        }
    }
}

/// Strong links, each weakly linked to the next.
#[derive(Clone, Debug)]
pub struct Chain<H, C, D> {
    /// At least one.
    pub links: Vec<Strong<H, C, D>>,
    /// Whether the last is weakly linked to the first, and the step makes use of that.
    pub is_loop: bool,
}

impl<H, C, D> Chain<H, C, D> {
    pub fn open(links: impl Into<Vec<Strong<H, C, D>>>) -> Self {
        Self { links: links.into(), is_loop: false }
    }

    pub fn ends(&self) -> [&Node<C>; 2] {
        [&self.links[0].from, &self.links[self.links.len() - 1].to]
    }

    /// The weak links, as (true, false) if the chain's first node is false.
    pub fn weak_links(&self) -> impl Iterator<Item = [&Node<C>; 2]> {
        let [first, last] = self.ends();
        let inner = self.links.windows(2).map(|pair| [&pair[0].to, &pair[1].from]);
        inner.chain(self.is_loop.then_some([last, first]))
    }
}
