//! Nodes, links and chains, and what a chain rules out.

use crate::logic::classic::position::{Candidate, Position};
use crate::logic::classic::slots::{common_peers, crossing, house_at, houses};
pub use crate::logic::classic::step::{Bond, Chain, Node, Strong};
use crate::logic::classic::step::{Pattern, Step};
use crate::logic::classic::survey::Survey;
use crate::rules::geometry::bits_of;
use crate::solve::classic::grid::{Cell, Digit, House};
use crate::solve::classic::sets::{Cells, Digits};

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

impl Chain {
    /// All that the chain rules out, in reading order.
    ///
    /// In a loop, exactly one node of every link is true. So each weak link acts as a pair of
    /// ends, and a set has lost one of its two linked digits and needs all the others.
    pub fn victims(&self, position: &Position) -> Vec<Candidate> {
        let between = |[&one, &other]: [&Node; 2]| {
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
