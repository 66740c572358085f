//! Chains in Eureka notation: `(5)r1c1 = (5)r1c4 - (5=7)r3c5 => r2c2<>5`.

use super::Teacher;
use super::words::joined;
use crate::logic::Candidate;
use crate::logic::general::step::{Bond, Chain, Node, Strong, sorted};
use crate::rules::geometry::Cell;

impl Teacher<'_> {
    /// The chains of a step, and what follows from them.
    pub(super) fn notation(&self, chains: &[Chain]) -> String {
        let written =
            |&Candidate { cell, digit }: &Candidate| (self.atlas.written(cell, digit), cell);
        let victims = sorted(self.step.eliminations.iter().map(written));
        let removals = victims.chunk_by(|a, b| a.0 == b.0).map(|same| {
            format!(
                "{}<>{}",
                self.place(&Vec::from_iter(same.iter().map(|victim| victim.1))),
                same[0].0
            )
        });
        let placing = self
            .step
            .placement
            .iter()
            .map(written)
            .map(|(digit, cell)| format!("{}={digit}", self.cell(cell)));
        let strands = joined(chains.iter().map(|chain| self.strand(chain)), "; ");
        format!("{strands} => {}", joined(removals.chain(placing), ", "))
    }

    fn strand(&self, chain: &Chain) -> String {
        let closing = chain.is_loop.then(|| "loop".to_owned());
        Vec::from_iter(chain.links.iter().map(|link| self.link(link)).chain(closing)).join(" - ")
    }

    fn link(&self, link: &Strong) -> String {
        let digit = |node: &Node| self.atlas.written(node.cells[0], node.digit);
        let node = |node: &Node| format!("({}){}", digit(node), self.place(&node.cells));
        match link.bond {
            Bond::House(_) => format!("{} = {}", node(&link.from), node(&link.to)),
            _ => {
                format!("({}={}){}", digit(&link.from), digit(&link.to), self.place(&link.cells()))
            }
        }
    }

    /// "r1c23", "r12c3", or several such blocks: "r1c23,r2c1". Where a number may have two digits,
    /// each cell is named in full.
    fn place(&self, cells: &[Cell]) -> String {
        let shape = self.atlas.shape();
        if shape.height().max(shape.width()) > 9
            || cells.iter().any(|&cell| cell >= shape.cell_count())
        {
            return joined(cells.iter().map(|&cell| self.cell(cell)), ",");
        }
        // The rows that have the same columns, and those columns.
        let mut blocks: Vec<(String, String)> = Vec::new();
        for row in cells.chunk_by(|&a, &b| shape.position(a).0 == shape.position(b).0) {
            let number = |index: usize| char::from(b'1' + index as u8);
            let columns = String::from_iter(row.iter().map(|&cell| number(shape.position(cell).1)));
            let name = number(shape.position(row[0]).0);
            match blocks.iter_mut().find(|block| block.1 == columns) {
                Some(block) => block.0.push(name),
                None => blocks.push((name.into(), columns)),
            }
        }
        joined(blocks.iter().map(|(rows, columns)| format!("r{rows}c{columns}")), ",")
    }
}
