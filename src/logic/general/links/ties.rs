//! Which candidates cannot both be true. A *tie* is such a pair that only a constraint forbids.

use crate::logic::Candidate;
use crate::logic::general::Position;
use crate::logic::general::step::{Bond, Chain, Node, sorted};
use crate::rules::geometry::{Cell, Mask, digits_of, lone_digit, mask_of};

/// Some candidates, by cell in reading order.
pub type Rivals = Vec<(Cell, Mask)>;

/// With `from` true, constraint `source` leaves `cell` only the digits of `keep`.
#[derive(Clone, Copy, Debug)]
pub struct Demand {
    pub from: Candidate,
    pub cell: Cell,
    pub keep: Mask,
    pub source: usize,
}

/// A constraint forbids `to` where `from` is true: by itself, or by placing `via`, which sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tie {
    pub from: Candidate,
    pub to: Candidate,
    pub via: Option<Candidate>,
    pub source: usize,
}

/// All the ties of a position.
#[derive(Debug, Default)]
pub struct Ties {
    demands: Vec<Demand>,
    /// By cell and digit. Empty if there are no demands.
    tied: Vec<Rivals>,
}

impl Ties {
    pub fn new(position: &Position, demands: Vec<Demand>) -> Self {
        let stride = position.atlas.stride;
        let mut tied =
            vec![Rivals::new(); if demands.is_empty() { 0 } else { position.marks.len() * stride }];
        for tie in demands.iter().flat_map(|demand| demand.ties(position)) {
            for (one, other) in [(tie.from, tie.to), (tie.to, tie.from)] {
                add(
                    &mut tied[one.cell * stride + usize::from(one.digit - 1)],
                    other.cell,
                    mask_of(other.digit),
                );
            }
        }
        Self { demands, tied }
    }

    pub fn is_empty(&self) -> bool {
        self.demands.is_empty()
    }

    /// The candidates that are tied to this one.
    pub fn of(&self, position: &Position, Candidate { cell, digit }: Candidate) -> &[(Cell, Mask)] {
        self.tied
            .get(cell * position.atlas.stride + usize::from(digit - 1))
            .map_or(&[], Vec::as_slice)
    }

    /// Why two candidates cannot both be true, unless the houses tell.
    pub fn between(&self, position: &Position, one: Candidate, other: Candidate) -> Option<Tie> {
        (!are_plain_rivals(position, one, other)).then_some(())?;
        let demands =
            self.demands.iter().filter(|demand| demand.from == one || demand.from == other);
        let ties = demands.flat_map(|demand| demand.ties(position));
        ties.filter(|tie| tie.to == one || tie.to == other).min_by_key(|tie| tie.via.is_some())
    }
}

impl Demand {
    fn ties(&self, position: &Position) -> impl Iterator<Item = Tie> {
        let Self { from, cell, keep, source } = *self;
        let via = lone_digit(keep).map(|digit| Candidate { cell, digit });
        let direct = position.candidates([cell], !keep).map(|to| (to, None));
        let seen =
            via.into_iter().flat_map(move |via| position.seeing_all([cell].into_iter(), via.digit));
        let all = direct.chain(seen.map(move |to| (to, via)));
        all.filter(move |&(to, _)| to != from && !are_plain_rivals(position, from, to))
            .map(move |(to, via)| Tie { from, to, via, source })
    }
}

fn are_plain_rivals(position: &Position, one: Candidate, other: Candidate) -> bool {
    match one.digit == other.digit {
        true => position.atlas.sees(one.cell, other.cell),
        false => one.cell == other.cell,
    }
}

fn add(rivals: &mut Rivals, cell: Cell, digits: Mask) {
    match rivals.binary_search_by_key(&cell, |&(cell, _)| cell) {
        Ok(at) => rivals[at].1 |= digits,
        Err(at) => rivals.insert(at, (cell, digits)),
    }
}

/// The digits of one cell among some rivals.
pub fn digits_at(rivals: &[(Cell, Mask)], cell: Cell) -> Mask {
    rivals.binary_search_by_key(&cell, |&(cell, _)| cell).map_or(0, |at| rivals[at].1)
}

/// The rivals one by one.
pub fn listed(rivals: &[(Cell, Mask)]) -> impl Iterator<Item = Candidate> {
    rivals
        .iter()
        .flat_map(|&(cell, digits)| digits_of(digits).map(move |digit| Candidate { cell, digit }))
}

/// Which weak links a search may use.
#[derive(Clone, Copy)]
pub struct Weak<'a> {
    pub position: &'a Position<'a>,
    /// Whether two candidates of one cell count.
    pub in_cells: bool,
    pub ties: Option<&'a Ties>,
}

impl<'a> Weak<'a> {
    /// Those of classic Sudoku.
    pub fn plain(position: &'a Position) -> Self {
        Self { position, in_cells: true, ties: None }
    }

    /// The candidates that are false if this one is true.
    pub fn rivals_of(&self, candidate: Candidate) -> Rivals {
        let (position, Candidate { cell, digit }) = (self.position, candidate);
        let mut rivals = Rivals::with_capacity(16);
        rivals.extend(
            position.seeing_all([cell].into_iter(), digit).map(|peer| (peer.cell, mask_of(digit))),
        );
        if self.in_cells {
            add(&mut rivals, cell, position.marks[cell] & !mask_of(digit));
        }
        for &(cell, digits) in self.ties.map_or(&[][..], |ties| ties.of(position, candidate)) {
            add(&mut rivals, cell, digits);
        }
        rivals
    }

    /// The candidates that are false whichever of these is true.
    pub fn common_rivals(&self, mut options: impl Iterator<Item = Candidate>) -> Rivals {
        let position = self.position;
        let mut rivals = options.next().map_or_else(Rivals::new, |first| self.rivals_of(first));
        for option in options {
            let tied = self.ties.map_or(&[][..], |ties| ties.of(position, option));
            let bit = mask_of(option.digit);
            rivals.retain_mut(|(cell, digits)| {
                let own = if self.in_cells && *cell == option.cell { !bit } else { 0 };
                let seen = if position.atlas.sees(*cell, option.cell) { bit } else { 0 };
                *digits &= own | seen | digits_at(tied, *cell);
                *digits != 0
            });
        }
        rivals
    }

    /// Whether two nodes are weakly linked.
    pub fn excludes(&self, one: &Node, other: &Node) -> bool {
        let rivals = self.common_rivals(one.candidates());
        other.cells.iter().all(|&cell| digits_at(&rivals, cell) & mask_of(other.digit) != 0)
    }

    /// All that a chain rules out.
    ///
    /// In a loop, exactly one node of every link is true. So each weak link acts as a pair of
    /// ends, and a set has lost one of its two linked digits and needs all the others.
    pub fn victims(&self, chain: &Chain) -> Vec<Candidate> {
        let position = self.position;
        let mut victims = Vec::new();
        for [one, other] in Self::pairs_of_ends(chain) {
            victims.extend(listed(&self.common_rivals(one.candidates().chain(other.candidates()))));
        }
        for link in chain.links.iter().filter(|_| chain.is_loop) {
            let Bond::Set(set) = &link.bond else { continue };
            for digit in digits_of(set.digits & !mask_of(link.from.digit) & !mask_of(link.to.digit))
            {
                victims.extend(
                    position.seeing_all(position.having(&set.cells, digit).into_iter(), digit),
                );
            }
        }
        sorted(victims)
    }

    /// The ties that a chain needs: in its weak links, and to reach its victims.
    pub fn ties_of(&self, chain: &Chain) -> Vec<Tie> {
        let Some(ties) = self.ties.filter(|ties| !ties.is_empty()) else { return Vec::new() };
        let inner = chain
            .weak_links()
            .map(|[one, other]| (sorted(one.candidates()), sorted(other.candidates())));
        let outer = Self::pairs_of_ends(chain).map(|[one, other]| {
            let ends = sorted(one.candidates().chain(other.candidates()));
            let victims = listed(&self.common_rivals(ends.iter().copied())).collect();
            (ends, victims)
        });
        let mut needed = Vec::new();
        for (ones, others) in inner.chain(outer) {
            for (&one, &other) in
                ones.iter().flat_map(|one| others.iter().map(move |other| (one, other)))
            {
                let tie = ties.between(self.position, one, other);
                needed.extend(tie.filter(|tie| !needed.contains(tie)));
            }
        }
        needed
    }

    fn pairs_of_ends(chain: &Chain) -> impl Iterator<Item = [&Node; 2]> {
        let open = (!chain.is_loop).then(|| chain.ends());
        open.into_iter().chain(chain.weak_links().filter(|_| chain.is_loop))
    }
}
