//! Almost locked sets: cells of a house with one more digit than there are cells.
//!
//! A digit is *restricted* between two sets if its places in one all see its places in the other.
//! At most one of the sets has it, and a set that lacks one digit needs all its others.

use std::array;
use std::collections::BTreeMap;

use super::chain::{Bond, Chain, Node, Strong};
use crate::logic::classic::position::{Candidate, Position};
use crate::logic::classic::slots::{common_peers, count, seeing_any, shared_houses};
use crate::logic::classic::step::{Pattern, Step, Subset};
use crate::logic::classic::survey::Survey;
use crate::solve::classic::grid::{Digit, House};
use crate::solve::classic::sets::{Cells, Digits};

/// Every almost locked set of up to `largest` cells, the smallest first.
pub fn sets(position: &Position, largest: usize) -> Vec<Subset> {
    let (mut sets, pool) = (Vec::new(), position.open() - position.univalue());
    for house in House::all() {
        position.visit_subsets(house.cells() & pool, &mut |cells, size, digits| {
            let digit_count = count(digits);
            if digit_count == size + 1 && shared_houses(cells).next() == Some(house) {
                sets.push((size, Subset { house, cells, digits }));
            }
            size < largest && digit_count <= largest + 1
        });
    }
    sets.sort_by_key(|&(size, _)| size);
    sets.into_iter().map(|(_, set)| set).collect()
}

/// A bivalue cell, and three cells of another house that have its digits and two more.
pub fn wxyz_wing(survey: &Survey) -> Option<Step> {
    let (position, bivalue) = (survey.position, survey.position.bivalue());
    sets(position, 3).into_iter().filter(|set| set.cells.len() == 3).find_map(|set| {
        let pincers =
            position.confined_to(bivalue - set.house.cells(), set.digits) & seeing_any(set.cells);
        pincers.first()?;
        let three = Almost::new(position, set);
        pincers.iter().find_map(|cell| {
            let one = Subset {
                house: House::of(cell)[0],
                cells: Cells::only(cell),
                digits: position.marks(cell),
            };
            join(survey, &three, &Almost::new(position, one))
        })
    })
}

/// Two sets with a restricted digit.
pub fn xz(survey: &Survey) -> Option<Step> {
    let sets = Almost::all(survey.position);
    sets.iter().enumerate().find_map(|(index, larger)| {
        sets[..index].iter().find_map(|smaller| join(survey, smaller, larger))
    })
}

/// Two sets, each with a restricted digit of its own to a third.
pub fn xy_wing(survey: &Survey) -> Option<Step> {
    let sets = Almost::all(survey.position);
    // By outcome: the fewest cells that give it, and their sets and restricted digits.
    let mut found = BTreeMap::new();
    let mut neighbours: Vec<(&Almost, Digit)> = Vec::new();
    for middle in &sets {
        neighbours.clear();
        for other in &sets {
            neighbours.extend(middle.restricted(other).iter().map(|digit| (other, digit)));
        }
        for (index, &(first, x)) in neighbours.iter().enumerate() {
            for &(last, y) in neighbours[index + 1..].iter().filter(|&&(_, y)| y != x) {
                let ends = first.ends(last) - Digits::only(x) - Digits::only(y);
                let victims = first.victims(last, ends);
                if !victims.is_empty() && !first.nests(last) {
                    let wing = [first, middle, last];
                    let size: usize = wing.iter().map(|almost| almost.set.cells.len()).sum();
                    let best = found.entry(victims).or_insert((size, wing, [x, y]));
                    if size < best.0 {
                        *best = (size, wing, [x, y]);
                    }
                }
            }
        }
    }
    let mut found = Vec::from_iter(found);
    found.sort_by_key(|&(_, (size, ..))| size);
    found.into_iter().find_map(|(victims, (_, [first, middle, last], [x, y]))| {
        report(survey, victims, |z| vec![first.link(z, x), middle.link(x, y), last.link(y, z)])
    })
}

/// With one restricted digit, each other digit of both sets is in one of them. Two make a loop.
#[inline]
fn join(survey: &Survey, first: &Almost, last: &Almost) -> Option<Step> {
    let mut restricted = first.restricted(last).iter();
    let x = restricted.next()?;
    if let Some(y) = restricted.next() {
        let chain = Chain { links: vec![first.link(y, x), last.link(x, y)], is_loop: true };
        return survey.eliminate(chain.victims(survey.position), Pattern::Sets(vec![chain]));
    }
    let victims = first.victims(last, first.ends(last) - Digits::only(x));
    victims.first()?;
    report(survey, victims, |z| vec![first.link(z, x), last.link(x, z)])
}

/// Reports the victims, with the chain for each of their digits.
fn report(
    survey: &Survey,
    victims: Vec<Candidate>,
    links: impl Fn(Digit) -> Vec<Strong>,
) -> Option<Step> {
    let digits = Digits::from_iter(victims.iter().map(|victim| victim.digit));
    let chains = digits.iter().map(|digit| Chain::open(links(digit))).collect();
    survey.eliminate(victims, Pattern::Sets(chains))
}

/// A set, with what each of its digits sees.
struct Almost {
    set: Subset,
    /// By digit: its places in the set.
    places: [Cells; 9],
    /// By digit: its places elsewhere that see all of those.
    seen: [Cells; 9],
    /// The digits that have any such place.
    seeing: Digits,
}

impl Almost {
    fn all(position: &Position) -> Vec<Self> {
        sets(position, 8).into_iter().map(|set| Self::new(position, set)).collect()
    }

    fn new(position: &Position, set: Subset) -> Self {
        let places = array::from_fn(|index| set.cells & position.places(index as Digit + 1));
        let (mut seen, mut seeing) = ([Cells::NONE; 9], Digits::NONE);
        for digit in set.digits.iter() {
            let index = usize::from(digit - 1);
            seen[index] = common_peers(places[index]) & position.places(digit);
            if !seen[index].is_empty() {
                seeing.insert(digit);
            }
        }
        Self { set, places, seen, seeing }
    }

    /// Whether one set lies within the other.
    fn nests(&self, other: &Self) -> bool {
        let both = self.set.cells | other.set.cells;
        both == self.set.cells || both == other.set.cells
    }

    /// The digits that both sets could remove from somewhere.
    fn ends(&self, other: &Self) -> Digits {
        self.seeing & other.seeing
    }

    #[inline]
    fn restricted(&self, other: &Self) -> Digits {
        let is_restricted = |&digit: &Digit| {
            let index = usize::from(digit - 1);
            (other.places[index] - self.seen[index]).is_empty()
        };
        self.ends(other).iter().filter(is_restricted).collect()
    }

    /// The candidates that are false if each of `digits` is in one of the two sets.
    #[inline]
    fn victims(&self, other: &Self, digits: Digits) -> Vec<Candidate> {
        let mut victims = Vec::new();
        for digit in digits.iter() {
            let index = usize::from(digit - 1);
            victims
                .extend(Node { digit, cells: self.seen[index] & other.seen[index] }.candidates());
        }
        victims.sort_unstable();
        victims
    }

    fn link(&self, from: Digit, to: Digit) -> Strong {
        let node = |digit: Digit| Node { digit, cells: self.places[usize::from(digit - 1)] };
        Strong { from: node(from), to: node(to), bond: Bond::Set(self.set) }
    }
}
