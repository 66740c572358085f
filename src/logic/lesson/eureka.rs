//! Chains in Eureka notation: `(5)r1c1 = (5)r1c4 - (5=7)r3c5 => r2c2<>5`.

use super::words::cells_of;
use crate::logic::classic::alternating::chain::{Bond, Chain, Node, Strong};
use crate::logic::classic::position::Candidate;
use crate::logic::classic::step::Step;
use crate::solve::classic::grid::{column_of, row_of};
use crate::solve::classic::sets::{Cells, Digits};

/// The chains of a step, and what follows from them.
pub fn notation(chains: &[Chain], step: &Step) -> String {
    let removals = Digits::ALL.iter().filter_map(|digit| {
        let victims = step.eliminations.iter().copied().filter(|victim| victim.digit == digit);
        let victims = Vec::from_iter(victims);
        (!victims.is_empty()).then(|| format!("{}<>{digit}", place(cells_of(&victims))))
    });
    let placing = |Candidate { cell, digit }| format!("{}={digit}", place(Cells::only(cell)));
    let outcome = Vec::from_iter(removals.chain(step.placement.map(placing)));
    format!("{} => {}", Vec::from_iter(chains.iter().map(strand)).join("; "), outcome.join(", "))
}

fn strand(chain: &Chain) -> String {
    let closing = chain.is_loop.then(|| "loop".to_owned());
    Vec::from_iter(chain.links.iter().map(link).chain(closing)).join(" - ")
}

fn link(link: &Strong) -> String {
    let node = |Node { digit, cells }| format!("({digit}){}", place(cells));
    match link.bond {
        Bond::House(_) => format!("{} = {}", node(link.from), node(link.to)),
        _ => format!("({}={}){}", link.from.digit, link.to.digit, place(link.cells())),
    }
}

/// "r1c23", "r12c3", or several such blocks: "r1c23,r2c1".
fn place(cells: Cells) -> String {
    // The rows that have the same columns, and those columns.
    let mut blocks: Vec<(String, String)> = Vec::new();
    for row in Vec::from_iter(cells.iter()).chunk_by(|&a, &b| row_of(a) == row_of(b)) {
        let number = |index: usize| char::from(b'1' + index as u8);
        let columns = String::from_iter(row.iter().map(|&cell| number(column_of(cell))));
        let name = number(row_of(row[0]));
        match blocks.iter_mut().find(|block| block.1 == columns) {
            Some(block) => block.0.push(name),
            None => blocks.push((name.into(), columns)),
        }
    }
    Vec::from_iter(blocks.iter().map(|(rows, columns)| format!("r{rows}c{columns}"))).join(",")
}
