//! The learnt clauses, each watched at its first two literals.
//!
//! They lie end to end in one array of 16-bit words:
//!
//! ```text
//! length | glue | last use | literals ...
//! ```
//!
//! The glue is the number of levels that the literals had when it was learnt (Audemard and Simon,
//! 2009): the lower, the more useful.

use super::network::{Literal, Network};
use super::trail::{Antecedent, Conflict, Trail};

/// A clause with at most this glue is never forgotten.
const LASTING_GLUE: usize = 2;
/// What it counts against a clause that it went unused from one cull to the next.
const GLUE_PER_IDLE_CULL: usize = 4;
/// How many clauses are learnt before the first cull, and how many more before each later one.
const CULL_INTERVAL: (usize, usize) = (2000, 100);

const GLUE: usize = 1;
const LAST_USE: usize = 2;
const HEADER: usize = 3;

#[derive(Clone, Copy, Debug)]
struct Watcher {
    clause: u32,
    /// Another of its literals. While that is true, the clause need not be read.
    blocker: Literal,
}

#[derive(Clone, Debug)]
pub struct Clauses {
    words: Vec<Literal>,
    /// By literal: the clauses to look at when it turns false.
    watchers: Vec<Vec<Watcher>>,
    /// How many clauses have been added since the last cull, and how many culls there have been.
    recent: usize,
    culls: usize,
}

impl Clauses {
    pub fn new(variables: usize) -> Self {
        Self { words: Vec::new(), watchers: vec![Vec::new(); 2 * variables], recent: 0, culls: 0 }
    }

    /// Adds a clause of two literals or more. With a glue of 0 it is kept for good.
    pub fn add(&mut self, literals: &[Literal], glue: usize) -> Antecedent {
        let clause = self.words.len() as u32;
        self.words.extend([literals.len(), glue, self.culls].map(|word| Literal(word as u16)));
        self.words.extend(literals);
        for (watched, blocker) in [(literals[0], literals[1]), (literals[1], literals[0])] {
            self.watchers[watched.index()].push(Watcher { clause, blocker });
        }
        self.recent += 1;
        Antecedent::Clause(clause)
    }

    #[inline(always)]
    pub fn literals(&self, clause: u32) -> &[Literal] {
        &self.words[clause as usize + HEADER..][..self.words[clause as usize].index()]
    }

    /// Notes that a clause took part in a conflict.
    #[inline(always)]
    pub fn touch(&mut self, clause: u32) {
        self.words[clause as usize + LAST_USE] = Literal(self.culls as u16);
    }

    /// Draws the consequences of a literal that has turned false.
    #[inline(always)]
    pub fn propagate(
        &mut self,
        network: &Network,
        trail: &mut Trail,
        lost: Literal,
    ) -> Result<(), Conflict> {
        if self.watchers[lost.index()].is_empty() {
            return Ok(());
        }
        let mut watchers = std::mem::take(&mut self.watchers[lost.index()]);
        let (mut at, mut result) = (0, Ok(()));
        while let Some(watcher) = watchers.get_mut(at) {
            at += 1;
            if trail.is_true(watcher.blocker) {
                continue;
            }
            let (start, clause) = (watcher.clause as usize, watcher.clause);
            let length = self.words[start].index();
            let (watched, rest) = self.words[start + HEADER..][..length].split_at_mut(2);
            let other = Literal(watched[0].0 ^ watched[1].0 ^ lost.0);
            watcher.blocker = other;
            if trail.is_true(other) {
                continue;
            }
            (watched[0], watched[1]) = (other, lost);
            if let Some(next) = rest.iter_mut().find(|literal| !trail.is_false(**literal)) {
                if trail.is_true(*next) {
                    watcher.blocker = *next;
                    continue;
                }
                std::mem::swap(next, &mut watched[1]);
                at -= 1;
                self.watchers[watched[1].index()].push(watchers.swap_remove(at));
            } else if trail.is_false(other) {
                result = Err((Antecedent::Clause(clause), Some(other)));
                break;
            } else {
                trail.push(network, other, Antecedent::Clause(clause));
            }
        }
        self.watchers[lost.index()] = watchers;
        result
    }

    pub fn is_crowded(&self) -> bool {
        self.recent > CULL_INTERVAL.0 + CULL_INTERVAL.1 * self.culls
    }

    /// Forgets the less useful half of the clauses, but none that is a reason on the trail.
    pub fn cull(&mut self, trail: &mut Trail) {
        let old = std::mem::take(&mut self.words);
        let next =
            |&start: &usize| Some(start + HEADER + old[start].index()).filter(|&at| at < old.len());
        let starts = Vec::from_iter(std::iter::successors((!old.is_empty()).then_some(0), next));
        let now = self.culls as u16;
        let cost = |start: usize| {
            let (glue, idle) =
                (old[start + GLUE].index(), now.wrapping_sub(old[start + LAST_USE].0));
            if glue <= LASTING_GLUE { 0 } else { glue + GLUE_PER_IDLE_CULL * usize::from(idle) }
        };
        let mut costs = Vec::from_iter(starts.iter().map(|&start| cost(start)));
        costs.sort_unstable();
        let bearable = costs.get(costs.len() / 2).map_or(1, |&median| median.max(1));

        self.watchers.iter_mut().for_each(Vec::clear);
        for start in starts {
            let literals = &old[start + HEADER..][..old[start].index()];
            let first = literals[0];
            let is_reason = trail.is_true(first)
                && trail.entries[first.variable()].reason == Antecedent::Clause(start as u32);
            let is_settled = literals
                .iter()
                .any(|&literal| trail.is_true(literal) && trail.level_of(literal) == 0);
            if is_reason || cost(start) < bearable && !is_settled {
                let at = self.words.len();
                let reason = self.add(literals, old[start + GLUE].index());
                self.words[at + LAST_USE] = old[start + LAST_USE];
                if is_reason {
                    trail.entries[first.variable()].reason = reason;
                }
            }
        }
        (self.recent, self.culls) = (0, self.culls + 1);
    }
}
