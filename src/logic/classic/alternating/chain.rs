//! Nodes, links and chains, and what a chain rules out.

use crate::logic::classic::position::{Candidate, Position};
use crate::logic::classic::slots::{common_peers, crossing, house_at, houses};
use crate::logic::classic::step::{Pattern, Step, Subset};
use crate::logic::classic::survey::Survey;
use crate::rules::geometry::bits_of;
use crate::solve::classic::grid::{Cell, Digit, House};
use crate::solve::classic::sets::{Cells, Digits};

/// That a digit is in one of some cells, which share a house.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    pub digit: Digit,
    pub cells: Cells,
}

impl Node {
    pub fn at(cell: Cell, digit: Digit) -> Self {
        Self { digit, cells: Cells::only(cell) }
    }

    pub fn candidates(self) -> impl Iterator<Item = Candidate> {
        self.cells.iter().map(move |cell| Candidate { cell, digit: self.digit })
    }

    /// Whether the two are weakly linked.
    pub fn excludes(self, other: Self) -> bool {
        if self.digit == other.digit {
            (other.cells - common_peers(self.cells)).is_empty()
        } else {
            self.cells == other.cells && self.cells.single().is_some()
        }
    }

    /// The candidates that are false if the node is true.
    fn rivals(self, position: &Position) -> impl Iterator<Item = Candidate> {
        let digit = Digits::only(self.digit);
        let cell = self.cells.single().map_or(Cells::NONE, Cells::only);
        let elsewhere = position.candidates(common_peers(self.cells), digit);
        elsewhere.chain(position.candidates(cell, Digits::ALL - digit))
    }
}

/// Why a link is strong.
#[derive(Clone, Copy, Debug)]
pub enum Bond {
    /// The nodes are a cell's only candidates.
    Cell,
    /// They are all the places of their digit in this house.
    House(House),
    /// They are two digits of an almost locked set, which can do without only one.
    Set(Subset),
}

/// If `from` is false, `to` is true.
#[derive(Clone, Copy, Debug)]
pub struct Strong {
    pub from: Node,
    pub to: Node,
    pub bond: Bond,
}

impl Strong {
    /// The link from one candidate of a bivalue cell to the other.
    pub fn in_cell(cell: Cell, from: Digit, to: Digit) -> Self {
        Self { from: Node::at(cell, from), to: Node::at(cell, to), bond: Bond::Cell }
    }

    fn in_house(house: House, digit: Digit, from: Cells, to: Cells) -> Self {
        let [from, to] = [from, to].map(|cells| Node { digit, cells });
        Self { from, to, bond: Bond::House(house) }
    }

    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }

    pub fn both_ways(self) -> [Self; 2] {
        [self, self.reversed()]
    }

    pub fn house(self) -> Option<House> {
        match self.bond {
            Bond::Cell => None,
            Bond::House(house) | Bond::Set(Subset { house, .. }) => Some(house),
        }
    }

    /// Every cell that the link rests on.
    pub fn cells(self) -> Cells {
        match self.bond {
            Bond::Set(set) => set.cells,
            _ => self.from.cells | self.to.cells,
        }
    }
}

/// The links of the houses with two places for a digit: lines before boxes.
pub fn conjugate_pairs(position: &Position, digit: Digit) -> impl Iterator<Item = Strong> {
    // Gathered without a branch, since no predictor can guess which houses have a pair.
    let paired = |house| u32::from(position.count(house, digit) == 2) << House::index(house);
    bits_of(House::all().map(paired).sum()).map(house_at).filter_map(move |house| {
        let places = position.places(digit) & house.cells();
        let first = Cells::only(places.first()?);
        Some(Strong::in_house(house, digit, first, places - first))
    })
}

/// The links of the houses whose three or more places for a digit lie in two crossing houses.
pub fn grouped_pairs(position: &Position, digit: Digit) -> Vec<Strong> {
    let mut links = Vec::new();
    for house in houses().filter(|&house| (3..=6).contains(&position.count(house, digit))) {
        let (places, crossing) = (position.places(digit) & house.cells(), crossing(house));
        for (index, first) in crossing.iter().enumerate() {
            let (inside, rest) = (places & first.cells(), places - first.cells());
            let holds_rest = |second: &&House| (rest - second.cells()).is_empty();
            if let Some(second) = crossing[index + 1..].iter().find(holds_rest)
                && !rest.is_empty()
                && !(inside - second.cells()).is_empty()
            {
                links.push(Strong::in_house(house, digit, inside, rest));
                // Where a row and a column meet, the cell may go with either.
                let shared = inside & second.cells();
                if !shared.is_empty() {
                    links.push(Strong::in_house(house, digit, inside - shared, rest | shared));
                }
            }
        }
    }
    links
}

/// Strong links, each weakly linked to the next.
#[derive(Clone, Debug)]
pub struct Chain {
    /// At least one.
    pub links: Vec<Strong>,
    /// Whether the last is weakly linked to the first, and the step makes use of that.
    pub is_loop: bool,
}

impl Chain {
    pub fn open(links: impl Into<Vec<Strong>>) -> Self {
        Self { links: links.into(), is_loop: false }
    }

    pub fn ends(&self) -> [Node; 2] {
        [self.links[0].from, self.links[self.links.len() - 1].to]
    }

    /// The weak links, as (true, false) if the chain's first node is false.
    pub fn weak_links(&self) -> impl Iterator<Item = [Node; 2]> {
        let [first, last] = self.ends();
        let inner = self.links.windows(2).map(|pair| [pair[0].to, pair[1].from]);
        inner.chain(self.is_loop.then_some([last, first]))
    }

    /// All that the chain rules out, in reading order.
    ///
    /// In a loop, exactly one node of every link is true. So each weak link acts as a pair of
    /// ends, and a set has lost one of its two linked digits and needs all the others.
    pub fn victims(&self, position: &Position) -> Vec<Candidate> {
        let between = |[one, other]: [Node; 2]| {
            one.rivals(position).filter(move |c| other.excludes(Node::at(c.cell, c.digit)))
        };
        let mut victims = Vec::from_iter(between(self.ends()));
        if self.is_loop {
            victims.extend(self.weak_links().flat_map(between));
            for link in &self.links {
                let Bond::Set(set) = link.bond else { continue };
                let linked = Digits::only(link.from.digit) | Digits::only(link.to.digit);
                for digit in (set.digits - linked).iter() {
                    let seen = common_peers(set.cells & position.places(digit));
                    victims.extend(position.candidates(seen, Digits::only(digit)));
                }
            }
        }
        victims.sort_unstable();
        victims.dedup();
        victims
    }

    pub fn report(self, survey: &Survey) -> Option<Step> {
        survey.eliminate(self.victims(survey.position), Pattern::Alternating(self))
    }
}
