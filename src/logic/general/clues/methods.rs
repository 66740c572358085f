//! The ways to reason on one clue, and how hard each is.

use std::rc::Rc;
use std::sync::Arc;

use super::areas::Class;
use super::drops::{self, Drop};
use super::finding::Finding;
use super::notebook::Notes;
use super::reading::{Form, Reading};
use super::{Clue, Logic, Origin, fillings};
use crate::logic::general::Position;
use crate::logic::general::climb::Survey;
use crate::logic::general::step::{Argument, Step, sorted};
use crate::logic::{Candidate, Technique, Tenths};
use crate::rules::Kind;
use crate::rules::geometry::{digits_of, mask_of};

/// No step without a trial rates higher.
const HARDEST: Tenths = 74;

/// A way to reason on a clue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// A digit is in none of the cases that the filled cells leave. This needs no pencil marks.
    Blind,
    /// A candidate is in none of the cases that the candidates leave.
    Natural,
    /// Every case has a digit, which leaves the cells that see all its places.
    Required,
    /// A candidate is in none of the fillings.
    Fillings,
    /// A house has a digit only within the clue, which rules out the cases that lack it.
    Confined,
    /// Some cases would leave a cell, a house or another clue with no way to be filled.
    Blocked,
    /// With some candidate, every way to go on fails.
    DeadEnds,
}

impl Method {
    pub const ALL: [Self; 7] = [
        Self::Blind,
        Self::Natural,
        Self::Required,
        Self::Fillings,
        Self::Confined,
        Self::Blocked,
        Self::DeadEnds,
    ];

    /// The rating of its step on a stated clue with one case.
    pub fn floor(self) -> Tenths {
        [14, 20, 27, 28, 31, 36, 37][self as usize]
    }
}

/// What so many cases add to a rating: two tenths each time they double.
fn effort(cases: usize) -> Tenths {
    (cases * cases).max(1).ilog2() as Tenths
}

/// The easiest step that one method finds on the stated clues.
pub fn among_stated(survey: &Survey, method: Method) -> Option<Step> {
    let mut search = Easiest { survey: *survey, best: None };
    survey.notebook.stated.iter().for_each(|notes| search.consider(notes, method, None));
    search.best
}

/// The easiest step from one class of the sums that areas leave.
pub fn among_derived(survey: &Survey, class: Class) -> Option<Step> {
    let crowding = survey.notebook.crowding(survey.position);
    ((survey.rating + crowding).min(HARDEST) <= survey.ceiling).then_some(())?;
    let areas = survey.notebook.derived(survey.position, class.tier);
    let sums =
        || areas.iter().flat_map(|area| &area.sums).filter(|sum| sum.0 == class).map(|sum| &sum.1);
    if class.size == 1 {
        return sums().find_map(|notes| {
            let technique = name(&notes.clue, Method::Natural, Form::Sets);
            survey.allowed.contains(technique).then(|| {
                last_cell_of(
                    &Survey { technique, rating: survey.rating + crowding, ..*survey },
                    &notes.clue,
                )
            })?
        });
    }
    sums().next()?;
    let mut search = Easiest { survey: *survey, best: None };
    let methods = &Method::ALL[1..if class.size <= 3 { 6 } else { 5 }];
    for &method in methods {
        sums().for_each(|notes| search.consider(notes, method, Some(class)));
    }
    search.best
}

/// A stated sum with one empty cell.
pub fn last_cell(survey: &Survey) -> Option<Step> {
    survey.atlas.clues.iter().find_map(|clue| last_cell_of(survey, clue))
}

fn last_cell_of(survey: &Survey, clue: &Arc<Clue>) -> Option<Step> {
    let (Survey { atlas, position, .. }, sum) = (*survey, clue.sum()?);
    let mut open = clue.terms().filter(|&(cell, _)| position.grid[cell] == 0);
    let (cell, weight) = open.next().filter(|_| open.next().is_none())?;
    let filled = clue.terms().map(|(cell, weight)| weight * i64::from(position.grid[cell]));
    let rest = sum.ranked_total(atlas, &clue.cells) - filled.sum::<i64>();
    let digit = digits_of(position.marks[cell]).find(|&digit| weight * i64::from(digit) == rest)?;
    survey.place(Candidate { cell, digit }, Argument::LastCell(Arc::clone(clue)))
}

/// The search for the easiest step. The ceiling of its survey falls with each that it finds.
struct Easiest<'a> {
    survey: Survey<'a>,
    best: Option<Step>,
}

impl Easiest<'_> {
    #[inline]
    fn consider(&mut self, notes: &Notes, method: Method, class: Option<Class>) {
        let (Survey { atlas, position, ceiling, .. }, clue) = (self.survey, &notes.clue);
        // On a sum that had to be found first, the rest of the work counts half.
        let rating = |own: Tenths| match class {
            Some(class) => (class.floor() + (own - Method::Natural.floor()) / 2).min(HARDEST),
            None => own.min(HARDEST),
        };
        let crowd = match method != Method::Blind && (class.is_some() || clue.is_cage()) {
            true => self.survey.notebook.crowding(position),
            false => 0,
        };
        let ceiling = ceiling.saturating_sub(crowd);
        if rating(method.floor()) > ceiling {
            return;
        }
        let changed = match method {
            Method::Confined => {
                let houses = clue.cells.iter().flat_map(|&cell| atlas.houses_of(cell));
                houses.fold(position.changed(&clue.cells), |last, house| {
                    last.max(position.house_changed(house))
                })
            }
            Method::Blocked => position.now(),
            _ => position.changed(&clue.cells),
        };
        let tried = &notes.tried[method as usize];
        if tried.get().0 == changed && tried.get().1.is_none_or(|rating| rating > ceiling) {
            return;
        }
        let is_open = clue.cells.iter().any(|&cell| position.marks[cell] != 0);
        let is_wanted = is_open && (method != Method::DeadEnds || !self.survey.is_stopped());
        let step = is_wanted.then(|| find(&self.survey, notes, method)).flatten();
        let step = step.filter(|step| self.survey.allowed.contains(step.technique));
        let step = step.map(|step| Step { rating: rating(step.rating), ..step });
        tried.set((changed, step.as_ref().map(|step| step.rating)));
        if let Some(step) = step
            .filter(|step| step.rating <= ceiling)
            .map(|step| Step { rating: (step.rating + crowd).min(HARDEST), ..step })
            .and_then(|step| self.survey.report(step))
        {
            self.survey.ceiling = step.rating - 1;
            self.best = Some(step);
        }
    }
}

/// The step of one method on one clue, rated as if the clue were stated.
fn find(survey: &Survey, notes: &Notes, method: Method) -> Option<Step> {
    let (position, clue) = (survey.position, &notes.clue);
    let reading = match method {
        // The partners of a pair say the same in fewer words.
        Method::Blind | Method::Natural if matches!(clue.logic, Logic::Pair) => None,
        Method::Blind => notes.read(position, true, Reading::natural),
        Method::Natural => notes.natural(position),
        Method::Fillings => notes.fillings(position),
        Method::Required if matches!(clue.logic, Logic::Holds(_)) => notes.natural(position),
        Method::Required | Method::Confined | Method::Blocked => notes.closest(position),
        Method::DeadEnds => return dead_ends(position, notes),
    }?;
    let drops = match method {
        Method::Confined => Some(drops::confined(position, clue, &reading)?),
        Method::Blocked => Some(drops::blocked(survey, clue, &reading)?),
        _ => None,
    };
    let drops = drops.unwrap_or_default();
    let alive = reading.cases().filter(|&case| drops.iter().all(|drop| drop.case != case));
    let finding = Finding { position, clue, reading: &reading };
    let mut victims = Vec::new();
    if method != Method::Required {
        victims.extend(finding.unsupported(alive.clone()));
    }
    if !drops.is_empty() {
        victims
            .retain(|&victim| !finding.unsupported(reading.cases()).any(|plain| plain == victim));
    }
    let (mut required, mut placement) = (0, None);
    if victims.is_empty() && (method == Method::Required || !drops.is_empty()) {
        let plain = if drops.is_empty() { 0 } else { reading.required(reading.cases()) };
        let digits = digits_of(reading.required(alive.clone()) & !plain);
        placement = digits.clone().find_map(|digit| finding.only_place(digit, alive.clone()));
        required = placement.map_or(0, |placed| mask_of(placed.digit));
        for digit in digits.filter(|_| placement.is_none()) {
            let count = victims.len();
            victims.extend(position.seeing_all(finding.places(digit, alive.clone()), digit));
            required |= if victims.len() > count { mask_of(digit) } else { 0 };
        }
    }
    (placement.is_some() || !victims.is_empty()).then_some(())?;
    // A dropped case matters only if it would have spared a victim.
    let spares = |drop: &Drop| {
        let spared = |victim: &Candidate| {
            !finding.unsupported(drop.case..=drop.case).any(|each| each == *victim)
        };
        required != 0 || victims.iter().any(spared)
    };
    let drops = Vec::from_iter(drops.iter().filter(|drop| spares(drop)).cloned());
    let (technique, rating) =
        (name(clue, method, reading.form), rating(method, &reading, drops.len()));
    let pattern =
        Argument::Cases { clue: Arc::clone(clue), reading: Rc::clone(&reading), drops, required }
            .into();
    Some(Step { technique, rating, placement, eliminations: sorted(victims), pattern })
}

fn rating(method: Method, reading: &Reading, drops: usize) -> Tenths {
    let (cases, cells) =
        (effort(reading.len()), reading.undecided().count().saturating_sub(2).min(8) as Tenths);
    method.floor()
        + match (method, reading.form) {
            (_, Form::Walk { states }) => 2 * effort(states) + cells,
            (Method::Blind, Form::Bounds) => cells / 4,
            (Method::Blind, Form::Direct) => cells / 2,
            (Method::Blind, _) if reading.len() == 1 => 0,
            (Method::Blind, _) => 1 + cases / 2 + cells,
            (_, Form::Fillings) => cases + cases / 2 + cells + effort(drops) / 2,
            (Method::Natural, _) => cases + cells,
            _ => cases / 2 + cells + effort(drops) / 2,
        }
}

fn dead_ends(position: &Position, notes: &Notes) -> Option<Step> {
    let (clue, reading) = (&notes.clue, &mut Reading::default());
    notes.closest(position).is_none_or(|closest| !closest.is_exact(clue)).then_some(())?;
    reading.look(position.atlas, position, clue, false);
    reading.natural(position.atlas, clue);
    let found = fillings::dead_ends(position.atlas, clue, reading);
    let least = found.iter().map(|&(.., count)| effort(count)).min()?;
    let easiest = found.into_iter().filter(|&(.., count)| effort(count) == least);
    let victim =
        |(at, digit, count)| Some((position.candidates([clue.cells[at]], digit).next()?, count));
    let mut victims = sorted(easiest.filter_map(victim));
    victims.dedup_by_key(|(victim, _)| *victim);
    let (victims, counts): (Vec<_>, _) = victims.into_iter().unzip();
    let rating = Method::DeadEnds.floor() + 2 * least;
    Step::eliminating(
        Technique::CaseAnalysis,
        rating,
        victims,
        Argument::DeadEnds(Arc::clone(clue), counts).into(),
    )
}

/// What players call a method on a clue.
fn name(clue: &Clue, method: Method, form: Form) -> Technique {
    use Technique::*;
    let kind = match &clue.origin {
        Origin::Stated(part) => part.kind,
        Origin::Area { .. } if clue.terms().any(|(_, weight)| weight < 0) => {
            return InnieOutieDifference;
        }
        Origin::Area { .. } if clue.cells.len() > 1 => return CageSplitting,
        Origin::Area { is_outside, .. } => return if *is_outside { Outie } else { Innie },
    };
    match (method, &clue.logic, form) {
        (Method::Required, ..) | (_, Logic::Holds(_), Form::Ways) => RequiredDigit,
        (Method::Confined, ..) => ConfinedDigit,
        (Method::Blocked, ..) => BlockedCombination,
        (_, Logic::Sum(_), Form::Bounds) if kind == Kind::Arrow => ArrowBounds,
        (_, Logic::Sum(_), Form::Bounds) => SumBounds,
        (_, Logic::Sum(_), _) if clue.is_cage() => CageCombination,
        (_, Logic::Sum(_), _) => SumCombination,
        (_, _, Form::Fillings | Form::Walk { .. }) => CaseAnalysis,
        (_, Logic::Run | Logic::Spaced, _) => LineCombination,
        (_, Logic::Rising(_), _) => ThermometerBounds,
        (_, Logic::Between, _) => BetweenBounds,
        (_, Logic::Lockout(_), _) => LockoutBounds,
        (_, Logic::Classes(_), _) => LineClasses,
        (_, Logic::Sandwich(_), _) => SandwichCombination,
        (_, Logic::XSum(_), _) => XSumCombination,
        (_, Logic::Skyscraper(_), _) => SkyscraperBounds,
        (_, Logic::Holds(_) | Logic::Pair | Logic::Machine(_) | Logic::Other, _) => AllowedDigits,
    }
}
