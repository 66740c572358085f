//! A classic step in the terms of the general engine, in which every lesson is written.

use super::position::Position;
use super::step::{Bond, Chain, Escape, Fish, Node, Pattern, Step, Subset};
use crate::logic::general::step as general;
use crate::logic::general::{self as engine, Sheet};
use crate::rules::geometry::Mask;
use crate::solve::classic::grid::{CELLS, Cell, House};
use crate::solve::classic::sets::Cells;

impl From<&Position> for Sheet {
    fn from(position: &Position) -> Self {
        let marks = (0..CELLS).map(|cell| position.marks(cell).bits().into());
        Self { grid: position.grid().to_vec(), marks: marks.collect() }
    }
}

impl From<&Step> for engine::Step {
    fn from(step: &Step) -> Self {
        let Step { technique, rating, placement, .. } = *step;
        let (eliminations, pattern) = (step.eliminations.clone(), pattern(&step.pattern));
        Self { technique, rating, placement, eliminations, pattern }
    }
}

fn pattern(pattern: &Pattern) -> general::Pattern {
    use general::Pattern as To;
    let houses = |houses: &[House]| houses.iter().map(|house| house.index()).collect();
    match *pattern {
        Pattern::Single(house) => To::Single(house.index()),
        Pattern::NakedSingle => To::NakedSingle,
        Pattern::Locked { digit, base, cover, single_in } => {
            let single_in = single_in.map(House::index);
            To::Locked { digit, base: base.index(), cover: cover.index(), single_in }
        }
        Pattern::Naked(set) => To::Naked(subset(set)),
        Pattern::Hidden(set) => To::Hidden(subset(set)),
        Pattern::Fish(Fish { digit, ref bases, ref covers }) => {
            To::Fish(general::Fish { digit, bases: houses(bases), covers: houses(covers) })
        }
        Pattern::Wing { pivot, pincers, digit } => To::Wing { pivot, pincers, digit },
        Pattern::Loop { cells, digits, escape: way } => {
            To::Loop { cells: listed(cells), digits: digits.bits().into(), escape: escape(way) }
        }
        Pattern::Grave { ref extras, escape: way } => {
            To::Grave { extras: extras.clone(), escape: escape(way) }
        }
        Pattern::Aligned { cells, excluders } => {
            To::Aligned { cells: listed(cells), excluders: listed(excluders) }
        }
        Pattern::Coloring { digit, colors, clash } => {
            To::Coloring { digit, colors: colors.map(listed), clash: clash.map(House::index) }
        }
        Pattern::SueDeCoq { core, sides } => {
            To::SueDeCoq { core: listed(core), sides: sides.map(subset) }
        }
        Pattern::Alternating(ref links) => To::Alternating(chain(links)),
        Pattern::Sets(ref chains) => To::Sets(chains.iter().map(chain).collect()),
        Pattern::Other(ref proof) => To::Other(general::Argument::Forcing(proof.clone())),
    }
}

fn listed(cells: Cells) -> Vec<Cell> {
    cells.iter().collect()
}

fn subset(Subset { house, cells, digits }: Subset) -> general::Subset {
    general::Subset {
        house: house.index(),
        cells: listed(cells),
        digits: Mask::from(digits.bits()),
    }
}

fn escape(escape: Escape) -> general::Escape {
    use general::Escape as To;
    match escape {
        Escape::OneCell => To::OneCell,
        Escape::OneDigit(digit) => To::OneDigit(digit),
        Escape::Naked(set) => To::Naked(subset(set)),
        Escape::Hidden(set) => To::Hidden(subset(set)),
        Escape::Locked { house, digit } => To::Locked { house: house.index(), digit },
        Escape::Scattered(digit) => To::Scattered(digit),
        Escape::Crossed { digit, lines } => To::Crossed { digit, lines: lines.map(House::index) },
        Escape::Corner { digit, lines } => To::Corner { digit, lines: lines.map(House::index) },
    }
}

pub(in crate::logic) fn chain(chain: &Chain) -> general::Chain {
    let node = |Node { digit, cells }| general::Node { digit, cells: listed(cells) };
    let links = chain.links.iter().map(|link| general::Strong {
        from: node(link.from),
        to: node(link.to),
        bond: match link.bond {
            Bond::Cell => general::Bond::Cell,
            Bond::House(house) => general::Bond::House(house.index()),
            Bond::Set(set) => general::Bond::Set(subset(set)),
        },
    });
    general::Chain { links: links.collect(), is_loop: chain.is_loop }
}
