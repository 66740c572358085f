//! Where a feed meets the lanes.
//!
//! This is all that is compiled for each feed. A call for each puzzle would take an eighth of an
//! easy one's time, so a batch calls the desk for whole sets of lanes.

use fearless_simd::Simd;

use super::bits::Bits;
use super::planes::Planes;
use super::set::{LaneSet, MOST_LANES, for_lanes};
use crate::solve::classic::packed::Packed;
use crate::solve::classic::{Feed, Outcome};

/// Where a search's ticket is kept: its lane's number, or a higher one once it has spread.
pub type Seat = usize;

/// A feed, with its tickets kept out of sight.
pub trait Desk<V: Bits> {
    /// Writes new puzzles to the first of the idle lanes, and returns how many there were.
    fn fill(&mut self, simd: V::Simd, planes: &mut Planes<V>, idle: LaneSet) -> usize;

    /// Hands in the outcomes of some lanes, and sets their counts back to 0.
    fn finish_lanes(&mut self, simd: V::Simd, lanes: LaneSet, outcomes: &mut [Outcome; MOST_LANES]);

    /// Hands in one outcome.
    fn finish(&mut self, seat: Seat, outcome: &Outcome);

    /// Moves a ticket to a free seat.
    fn reseat(&mut self, from: Seat, to: Seat);
}

/// A feed, and the tickets of its puzzles that are under way.
pub struct Tickets<'a, F: Feed> {
    feed: &'a mut F,
    seats: Vec<Option<F::Ticket>>,
}

impl<'a, F: Feed> Tickets<'a, F> {
    /// Seats the tickets that were already taken in the first lanes.
    pub fn new(feed: &'a mut F, taken: Vec<F::Ticket>) -> Self {
        let mut seats = Vec::with_capacity(MOST_LANES);
        seats.extend(taken.into_iter().map(Some));
        seats.resize_with(MOST_LANES, || None);
        Self { feed, seats }
    }
}

impl<V: Bits, F: Feed> Desk<V> for Tickets<'_, F> {
    fn fill(&mut self, simd: V::Simd, planes: &mut Planes<V>, idle: LaneSet) -> usize {
        simd.vectorize(
            #[inline(always)]
            || fill(simd, self.feed, &mut self.seats[..MOST_LANES], planes, idle),
        )
    }

    fn finish_lanes(
        &mut self,
        simd: V::Simd,
        lanes: LaneSet,
        outcomes: &mut [Outcome; MOST_LANES],
    ) {
        simd.vectorize(
            #[inline(always)]
            || finish_lanes(self.feed, &mut self.seats[..MOST_LANES], lanes, outcomes),
        );
    }

    fn finish(&mut self, seat: Seat, outcome: &Outcome) {
        if let Some(ticket) = self.seats[seat].take() {
            self.feed.finish(ticket, outcome);
        }
    }

    fn reseat(&mut self, from: Seat, to: Seat) {
        self.seats.resize_with(self.seats.len().max(to + 1), || None);
        self.seats.swap(from, to);
    }
}

#[inline(always)]
fn fill<V: Bits, F: Feed>(
    simd: V::Simd,
    feed: &mut F,
    seats: &mut [Option<F::Ticket>],
    planes: &mut Planes<V>,
    idle: LaneSet,
) -> usize {
    let mut filled = 0;
    for_lanes!(lane in idle => {
        let Some((ticket, puzzle)) = feed.next() else { return filled };
        planes.write(lane, &Packed::new(simd, puzzle));
        seats[lane] = Some(ticket);
        filled += 1;
    });
    filled
}

#[inline(always)]
fn finish_lanes<F: Feed>(
    feed: &mut F,
    seats: &mut [Option<F::Ticket>],
    lanes: LaneSet,
    outcomes: &mut [Outcome; MOST_LANES],
) {
    for_lanes!(lane in lanes => {
        if let Some(ticket) = seats[lane].take() {
            let outcome = &mut outcomes[lane];
            feed.finish(ticket, if outcome.count == 0 { &Outcome::NONE } else { outcome });
            outcome.count = 0;
        }
    });
}
