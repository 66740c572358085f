//! The search for a puzzle that meets a [`Goal`]. `docs/internals/seeds.md` describes it.
//!
//! A draft is dug only as far as the steps up to a *ceiling* still solve it, so it is never too hard.
//! While it is too easy, it is changed a little and dug again. The solver is only ever asked whether a
//! solution is the only one, so its choices cannot show.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::goal::{Goal, Grade, Span, WITHOUT_TRIAL};
use super::guess::spans_the_grid;
use super::{Attempted, MOST_MISFITS, Maker, NO_ROOM, Request, refusal};
use crate::generate::variant::{can_be_bare, edits, pick};
use crate::generate::{Variant, Variants};
use crate::logic::Tenths;
use crate::logic::general::Atlas;
use crate::rules::chunk::Puzzle;
use crate::rules::geometry::{Cell, Digit, Mask, mask_of};
use crate::rules::{Kind, Rules};
use crate::runtime::random::{Purpose, Seed, Stream};
use crate::runtime::ration::{UNRATIONED, within};
use crate::runtime::schedule::Abort;
use crate::runtime::threads::{Stopped, Watch};
use crate::solve::general::Searcher;

/// The rating of the hardest single. Up to here, grading a draft is as quick as a search.
const SINGLES: Tenths = 23;
/// Below this ceiling, cages alone seldom make a puzzle.
const LOWEST_BARE: Tenths = 27;
/// So many attempts keep a variant's usual form: a killer has no givens, and no line or mark goes.
/// After them, every second one does.
const USUAL_ATTEMPTS: u64 = 4;
/// How many changes in a row may bring a draft no nearer, in the first attempt and at most.
const PATIENCE: RangeInclusive<u64> = 12..=200;
/// How many groups of givens a change brings back.
const RESTORED_GROUPS: usize = 3;
/// A larger grid is slow to grade, and is dug past singles only until it meets the goal.
const MOST_CELLS_DUG_OUT: usize = 100;

/// The ration of work after which a request is refused: some seconds' worth, or less on a grid that
/// has few puzzles.
fn ration_for(rules: &Rules) -> u64 {
    match rules.shape().cells().count() {
        ..=25 => 100_000,
        26..=MOST_CELLS_DUG_OUT => 700_000,
        _ => 300_000,
    }
}

/// The rules of a draft, with what it takes to search and grade under them.
struct Tools {
    rules: Rules,
    atlas: Atlas,
    searcher: Searcher,
}

impl Tools {
    fn new(rules: Rules, request: &Request) -> Attempted<Self> {
        // Ties between steps go by the order of the rules, and may change a rating.
        let atlas = Atlas::new(&edits::in_standard_order(&rules, request.variants)?);
        Ok(Self { searcher: Searcher::new(&rules), rules, atlas })
    }

    /// Whether no solution of `givens` differs from `grid` in any of these cells.
    fn forces(
        &mut self,
        givens: &[Digit],
        cells: &[Cell],
        grid: &[Digit],
        watch: &dyn Watch,
    ) -> Result<bool, Stopped> {
        let mut marks = vec![Mask::MAX; grid.len()];
        self.searcher.prefer(&Vec::from_iter(grid.iter().map(|&digit| 1 << digit >> 1)));
        for &cell in cells {
            watch.check()?;
            marks[cell] = !mask_of(grid[cell]);
            let puzzle = Puzzle { rules: &self.rules, givens, marks: Some(&marks) };
            if self.searcher.search(puzzle, 1, watch, &mut [])? > 0 {
                return Ok(false);
            }
            marks[cell] = !marks[cell];
        }
        Ok(true)
    }

    fn is_proper(&mut self, givens: &[Digit], watch: &dyn Watch) -> Result<bool, Stopped> {
        Ok(self.searcher.search(Puzzle::new(&self.rules, givens), 2, watch, &mut [])? == 1)
    }
}

/// A puzzle with one solution.
#[derive(Clone)]
struct Draft {
    givens: Vec<Digit>,
    grade: Grade,
}

impl Draft {
    fn clue_count(&self) -> usize {
        self.givens.iter().filter(|&&given| given != 0).count()
    }
}

/// By how much a draft misses. The lesser is the nearer.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Miss {
    blanks: usize,
    spare_clues: usize,
    lacks_technique: bool,
    /// How far the goal's technique, or else the rating, is below the ceiling.
    gap: Tenths,
    effort: Reverse<u64>,
}

/// The changes to one full grid and its variants.
struct Attempt<'a> {
    request: &'a Request<'a>,
    goal: &'a Goal,
    watch: &'a dyn Watch,
    stream: Stream,
    grid: Vec<Digit>,
    ceiling: Tenths,
    /// No dig goes below this many clues.
    floor: usize,
    /// Whether cages are to do without givens, and whether lines and marks may go.
    is_bare: bool,
    may_thin: bool,
    seen: &'a mut Seen,
}

/// What the attempts at one result have met.
#[derive(Default)]
struct Seen {
    /// The lowest and the highest rating of their finished drafts that had the clues asked for.
    ratings: Option<RangeInclusive<Tenths>>,
    /// The fewest clues of any finished draft.
    fewest_clues: Option<usize>,
    /// The ratings that the goal's technique has had within its band, in ascending order.
    wanted: Vec<Tenths>,
}

impl Seen {
    fn note(&mut self, draft: &Draft, request: &Request) {
        let (rating, count) = (draft.grade.rating, draft.clue_count());
        self.fewest_clues = Some(self.fewest_clues.map_or(count, |fewest| fewest.min(count)));
        // A full grid has no steps, and so no rating.
        if rating > 0 && request.allows(count) {
            let (low, high) =
                self.ratings.take().map_or((rating, rating), RangeInclusive::into_inner);
            self.ratings = Some(low.min(rating)..=high.max(rating));
        }
    }

    /// What stood in the way of a goal, as far as the drafts show.
    fn obstacle(&self, goal: &Goal, request: &Request) -> Option<String> {
        let (fewest, cells) = (self.fewest_clues?, request.rules.shape().cells().count());
        if fewest == cells && request.clue_counts.first() != Some(&cells) {
            return Some(format!(
                "no step rated up to {} could fill a cell",
                Span(&(goal.highest..=goal.highest))
            ));
        }
        if request.clue_counts.last().is_some_and(|&most| fewest > most) {
            return Some(format!("the search met none with fewer than {fewest} clues"));
        }
        let ratings = self.ratings.as_ref()?;
        (goal.technique.is_none() && *ratings.end() < goal.lowest)
            .then(|| format!("the search met only {}", Span(ratings)))
    }
}

impl Maker<'_> {
    /// The givens and the rules of result `index`. Unless it `is_patient`, the search may give up.
    pub(super) fn make_graded(
        &mut self,
        goal: &Goal,
        (seed, index): (Seed, u64),
        is_patient: bool,
        watch: &dyn Watch,
    ) -> Attempted<(Vec<Digit>, Rules)> {
        let Request { rules, variants, .. } = *self.request;
        let only_differ = |kind: Kind| spans_the_grid(kind) && kind.is_distinct();
        if goal.needs_clues()
            && (variants.is_empty() || variants == Variants::from_iter([Variant::Jigsaw]))
            && rules.constraints().iter().all(|constraint| only_differ(constraint.kind))
        {
            return Err(refusal(format!("a {goal} needs a variant or constraints that use it")));
        }
        let (ration, mut seen) =
            (if is_patient { UNRATIONED } else { ration_for(rules) }, Seen::default());
        let made = within(ration, watch, |watch| {
            match self.attempt_until_met(goal, (seed, index), &mut seen, watch) {
                Err(Abort::Stopped) => Err(Stopped),
                made => Ok(made),
            }
        })?;
        made.unwrap_or_else(|| {
            let obstacle = seen.obstacle(goal, self.request).map(|words| format!(": {words}"));
            let why = obstacle.unwrap_or_default();
            Err(refusal(format!(
                "a {goal} is impossible or out of practical reach with these rules and options{why}"
            )))
        })
    }

    fn attempt_until_met(
        &mut self,
        goal: &Goal,
        (seed, index): (Seed, u64),
        seen: &mut Seen,
        watch: &dyn Watch,
    ) -> Attempted<(Vec<Digit>, Rules)> {
        let (request, mut misfits) = (self.request, 0);
        let Request { rules, variants, ref clue_counts, .. } = *request;
        for number in 0..=u64::from(u32::MAX) {
            let purpose = Purpose::Graded(request.code());
            let mut stream = Stream::new(seed, purpose, index, number | goal.code() << 32);
            let mut grid = self.draw(&mut stream, watch)?;
            let own_rules = match variants.is_empty() {
                true => Some(rules.clone()),
                false => variants.draw(self.first_rules, &mut grid, &mut stream, watch)?,
            };
            misfits = if own_rules.is_some() { 0 } else { misfits + 1 };
            let Some(mut own_rules) = own_rules else {
                if misfits < MOST_MISFITS { continue } else { return Err(refusal(NO_ROOM)) }
            };
            // The rating of a step on a constraint varies, so each that it has had gets its turn.
            let ceiling = pick(&seen.wanted, &mut stream).unwrap_or(goal.highest);
            let floor = pick(clue_counts, &mut stream).unwrap_or(0);
            let is_usual = number < USUAL_ATTEMPTS || number % 2 == 1;
            let is_bare = variants.contains(Variant::Killer)
                && can_be_bare(rules)
                && (is_usual && floor == 0 && ceiling >= LOWEST_BARE);
            if !is_usual {
                let own = own_rules.constraints().len() - rules.constraints().len();
                for _ in 0..stream.below(own as u32 + 1) {
                    own_rules =
                        edits::thin(&own_rules, rules, &grid, &mut stream)?.unwrap_or(own_rules);
                }
            }
            let mut attempt = Attempt {
                request,
                goal,
                watch,
                stream,
                grid,
                ceiling,
                floor,
                is_bare,
                may_thin: !is_usual,
                seen,
            };
            let patience = (PATIENCE.start() * (1 + number / 2)).min(*PATIENCE.end());
            if let Some(made) = attempt.run(Tools::new(own_rules, request)?, patience)? {
                return Ok(made);
            }
        }
        Err(refusal(format!("a {goal} is out of practical reach")))
    }
}

impl Attempt<'_> {
    /// Keeps each change that brings the draft no further from the goal, until it is met or so many
    /// in a row bring it no nearer.
    fn run(&mut self, mut tools: Tools, patience: u64) -> Attempted<Option<(Vec<Digit>, Rules)>> {
        let Some(mut draft) = self.first_draft(&mut tools)? else { return Ok(None) };
        let mut idle = 0;
        while !self.is_met(&draft) {
            self.watch.check()?;
            idle += 1;
            if idle > patience {
                return Ok(None);
            }
            let mut own_tools = self.change_rules(&tools.rules, &draft)?;
            let next = match &mut own_tools {
                Some(tools) => self.shift_givens(tools, &draft, true)?,
                None if self.is_bare => None,
                None => self.shift_givens(&mut tools, &draft, false)?,
            };
            let Some(next) = next else { continue };
            let (before, after) = (self.miss(&draft), self.miss(&next));
            if after <= before || self.is_met(&next) {
                idle = if after < before { 0 } else { idle };
                (draft, tools) = (next, own_tools.unwrap_or(tools));
            }
        }
        // A ceiling cuts searches short, so what counts is the grade that `rate` would give.
        let grade = self.goal.grade(&tools.atlas, &draft.givens, Tenths::MAX, self.watch)?;
        Ok(self.goal.is_met(&grade).then_some((draft.givens, tools.rules)))
    }

    fn first_draft(&mut self, tools: &mut Tools) -> Result<Option<Draft>, Stopped> {
        let mut draft = Draft { givens: self.grid.clone(), grade: Grade::default() };
        if self.is_bare {
            draft.givens.fill(0);
            return self.finish(tools, draft.givens, Vec::new(), true);
        }
        let order = self.request.order((self.floor > 0).then_some(self.floor), &mut self.stream);
        self.dig(tools, &mut draft, &order, self.ceiling.min(SINGLES))?;
        let rest = if self.ceiling > SINGLES { order } else { Vec::new() };
        self.finish(tools, draft.givens, rest, false)
    }

    /// Other rules to try, if they are to change.
    fn change_rules(&mut self, rules: &Rules, draft: &Draft) -> Attempted<Option<Tools>> {
        let Request { rules: base, variants, .. } = *self.request;
        let (grid, stream) = (&self.grid, &mut self.stream);
        let changed = if self.may_thin && stream.below(2) == 0 {
            edits::thin(rules, base, grid, stream)?
        } else if variants.contains(Variant::Killer) && (self.is_bare || stream.below(2) == 0) {
            edits::recage(rules, base, grid, &draft.grade.blanks, stream)?
        } else {
            None
        };
        changed.map(|rules| Tools::new(rules, self.request)).transpose()
    }

    /// Brings back a few groups of givens, and digs the others before those.
    fn shift_givens(
        &mut self,
        tools: &mut Tools,
        draft: &Draft,
        has_new_rules: bool,
    ) -> Result<Option<Draft>, Stopped> {
        let groups = self.request.groups.iter().filter(|_| !self.is_bare);
        let mut order = Vec::from_iter(groups.map(Vec::as_slice));
        self.stream.shuffle(&mut order);
        let mut givens = draft.givens.clone();
        let is_blank = |group: &mut &[Cell]| givens[group[0]] == 0;
        let restored = Vec::from_iter(order.extract_if(.., is_blank).take(RESTORED_GROUPS));
        restored.iter().copied().flatten().for_each(|&cell| givens[cell] = self.grid[cell]);
        order.extend(restored);
        self.finish(tools, givens, order, has_new_rules)
    }

    /// The draft that comes of digging some givens under the attempt's ceiling. Those that are
    /// `in_doubt` may have several solutions, and then there is none.
    fn finish(
        &mut self,
        tools: &mut Tools,
        givens: Vec<Digit>,
        order: Vec<&[Cell]>,
        in_doubt: bool,
    ) -> Result<Option<Draft>, Stopped> {
        if in_doubt && !tools.is_proper(&givens, self.watch)? {
            return Ok(None);
        }
        let grade = self.grade(tools, &givens, self.ceiling)?;
        let mut draft = Draft { givens, grade };
        if draft.grade.blanks.is_empty() {
            self.dig(tools, &mut draft, &order, self.ceiling)?;
            self.seen.note(&draft, self.request);
        }
        Ok(Some(draft))
    }

    /// Blanks each group in turn, unless the steps up to `ceiling` would no longer solve the draft,
    /// or it would no longer meet the goal.
    fn dig(
        &mut self,
        tools: &mut Tools,
        draft: &mut Draft,
        order: &[&[Cell]],
        ceiling: Tenths,
    ) -> Result<(), Stopped> {
        // Harder steps are slow to fail, and some of them rely on there being one solution.
        let needs_proof = ceiling > SINGLES + 1;
        let is_slow =
            needs_proof && (self.grid.len() > MOST_CELLS_DUG_OUT || ceiling > WITHOUT_TRIAL);
        for &group in order {
            if is_slow && self.is_met(draft) {
                break;
            }
            if draft.givens[group[0]] == 0 || draft.clue_count() < self.floor + group.len() {
                continue;
            }
            let mut givens = draft.givens.clone();
            group.iter().for_each(|&cell| givens[cell] = 0);
            if needs_proof && !tools.forces(&givens, group, &self.grid, self.watch)? {
                continue;
            }
            let grade = self.grade(tools, &givens, ceiling)?;
            let next = Draft { givens, grade };
            if next.grade.blanks.is_empty() && (self.is_met(&next) || !self.is_met(draft)) {
                *draft = next;
            }
        }
        Ok(())
    }

    fn grade(
        &mut self,
        tools: &Tools,
        givens: &[Digit],
        ceiling: Tenths,
    ) -> Result<Grade, Stopped> {
        let grade = self.goal.grade(&tools.atlas, givens, ceiling, self.watch)?;
        if let Some(rating) = grade.wanted.filter(|&rating| rating >= self.goal.lowest)
            && let Err(at) = self.seen.wanted.binary_search(&rating)
        {
            self.seen.wanted.insert(at, rating);
        }
        Ok(grade)
    }

    fn is_met(&self, draft: &Draft) -> bool {
        self.goal.is_met(&draft.grade) && self.request.allows(draft.clue_count())
    }

    fn miss(&self, draft: &Draft) -> Miss {
        let (grade, most) = (&draft.grade, self.request.clue_counts.last());
        // A draft that is stuck is to get easier.
        let effort = if grade.blanks.is_empty() { grade.effort } else { 0 };
        let rating = if grade.blanks.is_empty() { grade.wanted.unwrap_or(grade.rating) } else { 0 };
        Miss {
            blanks: grade.blanks.len(),
            spare_clues: most.map_or(0, |&most| draft.clue_count().saturating_sub(most)),
            lacks_technique: self.goal.technique.is_some() && grade.wanted.is_none(),
            gap: self.ceiling.saturating_sub(rating),
            effort: Reverse(effort),
        }
    }
}
