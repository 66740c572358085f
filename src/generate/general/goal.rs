//! How hard a puzzle is to be, and how near one comes.

use std::fmt;
use std::ops::RangeInclusive;

use crate::logic::general::{self, Atlas, Position};
use crate::logic::{Ladder, Scope, Technique, Tenths};
use crate::rules::Impossible;
use crate::rules::geometry::{Cell, Digit};
use crate::runtime::threads::{Stopped, Watch};

/// The rating of the easiest step.
const EASIEST: Tenths = 10;
/// No search has a chance of a rating above this.
const HARDEST: Tenths = 120;
/// The highest rating of a step that is no trial.
pub const WITHOUT_TRIAL: Tenths = 75;
/// How far above its lowest rating a band of trials is searched.
const TRIAL_SPAN: Tenths = 15;

/// A band of ratings, and perhaps the technique of the hardest step.
#[derive(Clone, Debug)]
pub struct Goal {
    /// As they were asked for.
    asked: Option<RangeInclusive<Tenths>>,
    pub(super) technique: Option<Technique>,
    /// The ratings that are searched.
    pub(super) lowest: Tenths,
    pub(super) highest: Tenths,
}

impl Goal {
    /// The goal of these options, unless there are none.
    pub fn new(
        ratings: Option<RangeInclusive<Tenths>>,
        technique: Option<Technique>,
    ) -> Result<Option<Self>, Impossible> {
        if ratings.is_none() && technique.is_none() {
            return Ok(None);
        }
        let ranges = [Some(EASIEST..=HARDEST), ratings.clone(), technique.map(general::ratings_of)];
        let (lowest, highest) = ranges
            .iter()
            .flatten()
            .fold((0, Tenths::MAX), |(low, high), it| (low.max(*it.start()), high.min(*it.end())));
        // A puzzle that needs trial is slow to rate and a chore to solve, so it is made only on request.
        let reach = if lowest <= WITHOUT_TRIAL - 5 {
            WITHOUT_TRIAL
        } else {
            lowest.saturating_add(TRIAL_SPAN)
        };
        let goal = Self { asked: ratings, technique, lowest, highest: highest.min(reach) };
        if lowest > highest {
            let own = technique.map_or(EASIEST..=HARDEST, general::ratings_of);
            let whose =
                technique.map_or("ratings in reach".into(), |it| format!("those of {}", it.name()));
            let span = Span(&(*own.start()..=HARDEST.min(*own.end())));
            return Err(Impossible(format!("there is no {goal}: {whose} are {span}, in tenths")));
        }
        Ok(Some(goal))
    }

    /// Whether its technique is one on cages, lines, dots or the like.
    pub(super) fn needs_clues(&self) -> bool {
        let on_clues = Technique::LastCell as usize..=Technique::Partner as usize;
        self.technique.is_some_and(|technique| on_clues.contains(&(technique as usize)))
    }

    /// Goes into every stream, so that puzzles made with one seed for two goals are unrelated.
    pub(super) fn code(&self) -> u64 {
        let name = self.technique.map_or("", Technique::name).bytes();
        let name = name.fold(0, |hash, byte| (131 * hash + u64::from(byte)) % (1 << 16));
        let [lowest, highest] = self.asked.as_ref().map_or([0, 0], |it| [*it.start(), *it.end()]);
        u64::from(lowest) | u64::from(highest) << 8 | name << 16
    }

    /// Whether a puzzle that was graded so meets the goal.
    pub(super) fn is_met(&self, grade: &Grade) -> bool {
        grade.blanks.is_empty()
            && (self.lowest..=self.highest).contains(&grade.rating)
            && self.technique.is_none_or(|wanted| grade.technique == Some(wanted))
    }

    /// Solves a puzzle as far as the steps up to `ceiling` go.
    pub(super) fn grade(
        &self,
        atlas: &Atlas,
        givens: &[Digit],
        ceiling: Tenths,
        watch: &dyn Watch,
    ) -> Result<Grade, Stopped> {
        let scope = Scope { ceiling, ..Ladder::Modern.into() };
        let (mut filled, mut effort, mut wanted) = (givens.to_vec(), 0, None);
        let position = Position::new(atlas, givens, None);
        let ascent = general::explain(position, scope, watch, |_, step| {
            // Eliminations take most of the time, so a ration of work must count them. The
            // explanation finds out for itself if the work is to stop.
            _ = step.placement.is_none().then(|| watch.check());
            step.placement.inspect(|placed| filled[placed.cell] = placed.digit);
            effort += u64::from(step.rating).pow(3);
            if self.technique == Some(step.technique) {
                wanted = wanted.max(Some(step.rating));
            }
        })?;
        let blanks = atlas.shape().cells().filter(|&cell| filled[cell] == 0).collect();
        Ok(Grade { rating: ascent.rating, technique: ascent.technique, wanted, effort, blanks })
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("puzzle")?;
        self.asked.iter().try_for_each(|ratings| write!(f, " rated {}", Span(ratings)))?;
        self.technique.iter().try_for_each(|it| write!(f, " whose hardest step is {}", it.name()))
    }
}

/// Some ratings, as prose gives them.
pub struct Span<'a>(pub &'a RangeInclusive<Tenths>);

impl fmt::Display for Span<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [low, high] = [self.0.start(), self.0.end()].map(|&it| f64::from(it) / 10.0);
        match *self.0.end() {
            Tenths::MAX => write!(f, "{low:.1} or more"),
            _ if low > high => write!(f, "between {high:.1} and {low:.1}"),
            _ if low == high => write!(f, "{low:.1}"),
            _ => write!(f, "{low:.1} to {high:.1}"),
        }
    }
}

/// What the steps up to some ceiling make of a puzzle.
#[derive(Clone, Debug, Default)]
pub struct Grade {
    /// The rating and the technique of the hardest.
    pub rating: Tenths,
    pub technique: Option<Technique>,
    /// The highest rating of those with the goal's technique.
    pub wanted: Option<Tenths>,
    /// Grows with their number, and faster with their ratings.
    pub effort: u64,
    /// The cells that they leave empty.
    pub blanks: Vec<Cell>,
}
