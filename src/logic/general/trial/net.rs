//! Following an assumption quickly, and keeping only the moves that its contradiction needs.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use super::memo::Memo;
use crate::logic::Candidate;
use crate::logic::general::Position;
use crate::logic::general::atlas::HouseId;
use crate::logic::general::clues::{Clue, Logic};
use crate::logic::general::links::ties::listed;
use crate::logic::general::step::sorted;
use crate::rules::geometry::{Cell, Digit, Mask, digits_of, lone_digit, mask_of};

/// Longer proofs are not searched for moves that they can do without.
const LONGEST_SHORTENED: usize = 60;

/// One deduction under an assumption. It may find a contradiction instead.
#[derive(Clone, Debug)]
pub enum Move {
    /// A cell has one candidate, or none.
    Naked(Cell),
    /// A digit has one place in a house, or none.
    Hidden(HouseId, Digit),
    /// A digit leaves the cells that see all its places in a house.
    Locked(HouseId, Digit),
    /// The cells that are paired with this one lose the digits that have no partner in it.
    Partners(Cell),
    /// The cases of a clue of the [`Tools`].
    Clue(usize),
    /// A trial inside this one.
    Trial(Rc<Proof>),
}

/// The moves from an assumption on. The last finds the contradiction.
#[derive(Clone, Debug)]
pub struct Proof {
    pub assumption: Candidate,
    pub moves: Vec<Move>,
    /// How many moves there are, with those of the trials inside.
    pub size: usize,
    /// The candidates that the moves need to be absent.
    needs: Vec<(Cell, Mask)>,
}

/// The clues that a trial uses.
#[derive(Debug)]
pub struct Tools {
    pub clues: Vec<Arc<Clue>>,
    by_cell: Vec<Vec<usize>>,
    /// Whether it uses intersections and required digits.
    is_thorough: bool,
    memo: RefCell<Memo>,
}

impl Tools {
    pub fn new(position: &Position, mut derived: Vec<Arc<Clue>>, is_thorough: bool) -> Self {
        derived.sort_by(|a, b| a.cells.cmp(&b.cells));
        derived.dedup_by(|a, b| a.cells == b.cells);
        let stated = position
            .atlas
            .clues
            .iter()
            .filter(|clue| is_thorough || !matches!(clue.logic, Logic::Pair));
        let clues = Vec::from_iter(stated.cloned().chain(derived));
        let mut by_cell = vec![Vec::new(); position.marks.len()];
        for (index, clue) in clues.iter().enumerate() {
            clue.cells.iter().for_each(|&cell| by_cell[cell].push(index));
        }
        Self { memo: RefCell::new(Memo::new(clues.len())), clues, by_cell, is_thorough }
    }
}

/// The candidates allow no solution.
#[derive(Debug)]
pub struct Clash;

/// A position under an assumption.
pub struct Net<'a> {
    pub position: Position<'a>,
    tools: &'a Tools,
    assumption: Candidate,
    /// The moves that changed something, each with the count of the position's losses before it.
    trail: Vec<(Move, usize)>,
    /// How many of the losses have been followed up.
    followed: usize,
    /// The moves to try: singles, those on constraints, and intersections.
    queues: [VecDeque<Move>; 3],
    /// By cell and then by clue: whether its move is in a queue.
    is_queued: Vec<bool>,
    victims: Vec<Candidate>,
}

impl<'a> Net<'a> {
    pub fn new(position: &Position<'a>, tools: &'a Tools) -> Self {
        Self {
            position: position.clone(),
            tools,
            assumption: Candidate { cell: 0, digit: 1 },
            trail: Vec::new(),
            followed: 0,
            queues: Default::default(),
            is_queued: vec![false; position.marks.len() + tools.clues.len()],
            victims: Vec::new(),
        }
    }

    /// Starts from `base` with a candidate placed, and follows nothing up.
    pub fn assume(&mut self, base: &Position<'a>, assumption: Candidate) {
        self.position.restore(base);
        self.position.place(assumption);
        (self.assumption, self.followed) = (assumption, 0);
        self.trail.clear();
    }

    /// The same, followed for as long as anything follows. Returns the proof if it fails.
    pub fn suppose(&mut self, base: &Position<'a>, assumption: Candidate) -> Option<Proof> {
        self.assume(base, assumption);
        self.queues.iter_mut().for_each(VecDeque::clear);
        self.is_queued.fill(false);
        self.follow()
    }

    /// Removes the assumption of a trial inside this one, and follows that up.
    pub fn refute(&mut self, proof: Proof) -> Option<Proof> {
        self.queues[0].push_front(Move::Trial(Rc::new(proof)));
        self.follow()
    }

    /// How much has followed.
    pub fn progress(&self) -> usize {
        self.position.losses.len()
    }

    /// The candidates that have gone since it had made so much progress.
    pub fn losses(&self, since: usize) -> Vec<Candidate> {
        sorted(listed(&self.position.losses[since..]))
    }

    /// Marks the digits that are now placed. Less would follow from any of them alone.
    pub fn mark_placements(&self, marks: &mut [Mask]) {
        marks
            .iter_mut()
            .zip(&self.position.grid)
            .for_each(|(marks, digit)| *marks |= 1 << digit >> 1);
    }

    fn follow(&mut self) -> Option<Proof> {
        loop {
            let next =
                self.wake().or_else(|| self.queues.iter_mut().find_map(VecDeque::pop_front))?;
            let before = self.progress();
            match next {
                Move::Partners(cell) => self.is_queued[cell] = false,
                Move::Clue(index) => self.is_queued[self.position.marks.len() + index] = false,
                _ => {}
            }
            if self.make(&next).is_err() {
                self.position.losses.truncate(before);
                return Some(self.trace(next));
            }
            if self.progress() > before {
                self.trail.push((next, before));
            }
        }
    }

    /// Queues the moves that the new losses may allow, or returns one that is sure to fail.
    fn wake(&mut self) -> Option<Move> {
        let Self { position, queues: [singles, others, slowest], is_queued, tools, .. } = self;
        let mut enqueue = |index: usize, next| {
            if !std::mem::replace(&mut is_queued[index], true) {
                others.push_back(next)
            }
        };
        for &(cell, lost) in &position.losses[self.followed..] {
            match position.marks[cell] {
                0 if position.grid[cell] == 0 => return Some(Move::Naked(cell)),
                marks if marks.is_power_of_two() => singles.push_back(Move::Naked(cell)),
                _ => {}
            }
            for house in position.atlas.houses_of(cell) {
                for digit in digits_of(lost & position.missing(house)) {
                    match position.slots(house, digit).count_ones() {
                        0 => return Some(Move::Hidden(house, digit)),
                        1 => singles.push_back(Move::Hidden(house, digit)),
                        2 | 3 if tools.is_thorough => slowest.push_back(Move::Locked(house, digit)),
                        _ => {}
                    }
                }
            }
            if !position.atlas.pairs.of(cell).is_empty() {
                enqueue(cell, Move::Partners(cell));
            }
            tools.by_cell[cell]
                .iter()
                .for_each(|&index| enqueue(position.marks.len() + index, Move::Clue(index)));
        }
        self.followed = position.losses.len();
        None
    }

    /// Makes a move, if the position allows it.
    pub fn make(&mut self, next: &Move) -> Result<(), Clash> {
        let Self { position, victims, tools, .. } = self;
        let atlas = position.atlas;
        match *next {
            Move::Naked(cell) if position.options(cell) == 0 => return Err(Clash),
            Move::Naked(cell) => lone_digit(position.marks[cell])
                .into_iter()
                .for_each(|digit| position.place(Candidate { cell, digit })),
            Move::Hidden(house, digit) | Move::Locked(house, digit)
                if position.missing(house) & mask_of(digit) == 0 => {}
            Move::Hidden(house, digit) => {
                let cell = position.places(house, digit).next().ok_or(Clash)?;
                if position.slots(house, digit).is_power_of_two() {
                    position.place(Candidate { cell, digit });
                }
            }
            Move::Locked(house, digit) => {
                victims.extend(position.seeing_all(position.places(house, digit), digit))
            }
            Move::Partners(cell) => {
                for side in atlas.pairs.of(cell) {
                    let partners = atlas.pairs.partners(side, position.options(cell));
                    (position.options(side.other) & partners != 0).then_some(()).ok_or(Clash)?;
                    position.remove(side.other, !partners);
                }
            }
            Move::Clue(index) => {
                let clue = &tools.clues[index];
                let mut memo = tools.memo.borrow_mut();
                let (kept, required) = memo.outcome(atlas, position, index, clue);
                (kept[0] != 0).then_some(()).ok_or(Clash)?;
                for digit in digits_of(if tools.is_thorough { required } else { 0 }) {
                    let places =
                        clue.cells.iter().zip(kept).filter(|&(_, kept)| kept & mask_of(digit) != 0);
                    victims.extend(position.seeing_all(places.map(|(&cell, _)| cell), digit));
                }
                clue.cells.iter().zip(kept).for_each(|(&cell, kept)| position.remove(cell, !kept));
            }
            Move::Trial(ref proof) => victims.push(proof.assumption),
        }
        victims.drain(..).for_each(|victim| position.remove(victim.cell, mask_of(victim.digit)));
        Ok(())
    }

    /// The candidates whose absence a move relies on, to remove others or to fail.
    pub fn premises(&self, next: &Move, fails: bool, mut visit: impl FnMut(Cell, Mask)) {
        let atlas = self.position.atlas;
        match *next {
            Move::Naked(cell) => visit(cell, Mask::MAX),
            Move::Hidden(house, digit) | Move::Locked(house, digit) => {
                atlas.house(house).cells.iter().for_each(|&cell| visit(cell, mask_of(digit)));
            }
            Move::Partners(cell) => {
                let others = atlas.pairs.of(cell).iter().filter(|_| fails).map(|side| side.other);
                others.chain([cell]).for_each(|cell| visit(cell, Mask::MAX));
            }
            Move::Clue(index) => {
                self.tools.clues[index].cells.iter().for_each(|&cell| visit(cell, Mask::MAX))
            }
            Move::Trial(ref proof) => {
                proof.needs.iter().for_each(|&(cell, digits)| visit(cell, digits))
            }
        }
    }

    /// The proof that ends with this move: it, and the earlier ones that it rests on.
    fn trace(&self, last: Move) -> Proof {
        let (mut needs, mut end) = (vec![0; self.position.marks.len()], self.progress());
        self.premises(&last, true, |cell, digits| needs[cell] |= digits);
        let mut moves = vec![last];
        for (earlier, start) in self.trail.iter().rev() {
            if self.position.losses[*start..end].iter().any(|&(cell, lost)| needs[cell] & lost != 0)
            {
                self.premises(earlier, false, |cell, digits| needs[cell] |= digits);
                moves.push(earlier.clone());
            }
            end = *start;
        }
        moves.reverse();
        let size = moves
            .iter()
            .map(|each| if let Move::Trial(inner) = each { inner.size + 1 } else { 1 })
            .sum();
        let needs = needs.into_iter().enumerate().filter(|&(_, digits)| digits != 0).collect();
        Proof { assumption: self.assumption, moves, size, needs }
    }

    /// A proof with no trial inside, less the moves that it can do without.
    pub fn shorten(&mut self, base: &Position<'a>, mut proof: Proof) -> Proof {
        let count = if proof.size <= LONGEST_SHORTENED { proof.size - 1 } else { 0 };
        for spare in (0..count).rev() {
            self.assume(base, proof.assumption);
            let mut others = proof.moves.iter().enumerate().filter(|&(at, _)| at != spare);
            if let Some((last, _)) =
                others.find(|(_, each)| self.make(each).is_err()).filter(|&(last, _)| last > spare)
            {
                proof.moves.truncate(last + 1);
                proof.moves.remove(spare);
                proof.size = proof.moves.len();
            }
        }
        proof
    }
}
