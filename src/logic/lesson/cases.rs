//! The cases of a clue in words, and what follows from them.

use std::rc::Rc;
use std::sync::Arc;

use super::words::{self, capital, cells_of, counted, joined, list};
use super::{Lesson, Role, Teacher};
use crate::logic::Candidate;
use crate::logic::general::atlas::HouseId;
use crate::logic::general::clues::lines::{for_each_filling, sandwich_parts, x_sum_parts};
use crate::logic::general::clues::{Cause, Clue, Drop, Form, Logic, Reading};
use crate::logic::general::step::sorted;
use crate::rules::geometry::{Cell, Digit, Mask, digits_of, lone_digit, mask_of};

/// So many cases go in a sentence. More go one to a line.
const MOST_IN_A_SENTENCE: usize = 8;

impl Teacher<'_> {
    pub(super) fn cases(
        &self,
        clue: &Clue,
        reading: &Reading,
        drops: &[Drop],
        required: Mask,
    ) -> Lesson {
        let teacher = self.at(clue.cells[0]);
        let mut sentences = teacher.premise(clue, &reading.options);
        let (summary, mut links) = teacher.summary(clue, reading);
        sentences.extend(summary);
        let alive = reading.cases().filter(|&case| drops.iter().all(|drop| drop.case != case));
        let possible = |at: usize| reading.possible(at, alive.clone());
        let mut objections = Vec::new();
        let mut lesson = self.on_clue(clue, 0, String::new());
        for (words, cases) in self.grouped(drops, &mut lesson) {
            objections.push(format!(
                "{} would leave {words}",
                list(cases.into_iter().map(|case| teacher.label(clue, reading, case)), "or")
            ));
        }
        sentences.extend((!drops.is_empty()).then(|| format!("But {}.", objections.join("; "))));
        let needed = digits_of(required).flat_map(|digit| {
            let places = reading.undecided().filter(move |&at| possible(at) & mask_of(digit) != 0);
            sorted(places.map(|at| clue.cells[at])).into_iter().map(move |cell| (digit, cell))
        });
        let mut shares: Vec<(Mask, Vec<Cell>)> = Vec::new();
        for same in Vec::from_iter(needed).chunk_by(|a, b| a.0 == b.0) {
            let (digit, places) =
                (mask_of(same[0].0), Vec::from_iter(same.iter().map(|each| each.1)));
            match shares.iter_mut().find(|share| share.1 == places) {
                Some(share) => share.0 |= digit,
                None => shares.push((digit, places)),
            }
        }
        let subject = match alive.clone().count() {
            1 => "That",
            _ if drops.is_empty() => "Each",
            _ => "Each of the others",
        };
        let shares = shares.iter().map(|(digits, places)| {
            format!("{} in {}", teacher.digits(*digits, "and"), self.cells(places, "or"))
        });
        sentences.extend(
            (required != 0).then(|| format!("{subject} puts {}.", joined(shares, ", and "))),
        );
        // A digit of a listed set may yet have no arrangement in some cell.
        let listed = alive.clone().fold(0, |all, case| all | reading.holds(case));
        let unfit = self
            .step
            .eliminations
            .iter()
            .copied()
            .filter(|victim| listed & mask_of(victim.digit) != 0);
        let unfit = Vec::from_iter(unfit.filter(|_| required == 0 && reading.form == Form::Sets));
        if !unfit.is_empty() {
            sentences.push(format!(
                "The other cells cannot complete {}.",
                self.candidates(&unfit, "in", "or")
            ));
        }
        sentences.push(format!("So {}.", self.outcome()));

        let shown = |at: usize| {
            self.sheet.candidates(
                [clue.cells[at]],
                possible(at) & if required == 0 { Mask::MAX } else { required },
            )
        };
        lesson.pattern = sorted((0..clue.cells.len()).flat_map(shown).chain(lesson.pattern));
        lesson.digits = words::digits_of(&lesson.pattern);
        links.append(&mut lesson.links);
        Lesson { text: sentences.join(" "), links, ..lesson }
    }

    /// The drops by what they would leave. Their causes join the lesson.
    fn grouped(&self, drops: &[Drop], lesson: &mut Lesson) -> Vec<(String, Vec<usize>)> {
        let (mut groups, mut blockers): (Vec<(String, Vec<usize>)>, _) = (Vec::new(), Vec::new());
        for Drop { case, cause } in drops {
            let words = match *cause {
                Cause::Cell(cell) => {
                    blockers.push(cell);
                    format!(
                        "{} ({}) with no candidate",
                        self.cell(cell),
                        self.at(cell).choice(self.sheet.marks[cell])
                    )
                }
                Cause::House(house, digit) => {
                    let places = self.places(&[house], digit);
                    lesson.covers.extend((!lesson.covers.contains(&house)).then_some(house));
                    lesson.pattern.extend(places.iter().map(|&cell| Candidate { cell, digit }));
                    let (digit, places) =
                        (self.at(places[0]).digit(digit), self.cells(&places, "or"));
                    format!("{} no place for its {digit} ({places})", self.house(house))
                }
                Cause::Clue(ref clue, ref reading) => {
                    blockers.extend(&clue.cells);
                    lesson.constraints.extend(self.sources(clue));
                    format!(
                        "{} none of its ways ({})",
                        self.clue(clue),
                        self.at(clue.cells[0]).brief(clue, reading)
                    )
                }
            };
            match groups.iter_mut().find(|group| group.0 == words) {
                Some(group) => group.1.push(*case),
                None => groups.push((words, vec![*case])),
            }
        }
        lesson.cells =
            sorted(lesson.cells.iter().chain(&blockers).copied().chain(cells_of(&lesson.pattern)));
        lesson.pattern.extend(self.all_in(&blockers));
        *lesson = std::mem::take(lesson).with(Role::Pincer, self.all_in(&blockers));
        groups
    }

    /// "3 in r1c1 and 4 in r1c2", if any cells are decided.
    pub(super) fn decided(&self, clue: &Clue, options: &[Mask]) -> Option<String> {
        const MOST: usize = 9;
        let known =
            clue.cells.iter().zip(options).filter_map(|(&cell, &options)| {
                Some(Candidate { cell, digit: lone_digit(options)? })
            });
        match sorted(known).as_slice() {
            [] => None,
            known if known.len() > MOST => Some(format!("the {} digits that it has", known.len())),
            known => Some(list(known.iter().map(|&known| self.candidate(known)), "and")),
        }
    }

    /// The sentences that state a clue, as far as it is still open.
    pub(super) fn premise(&self, clue: &Clue, options: &[Mask]) -> Vec<String> {
        let name = capital(&self.clue(clue));
        let (first, last) = (self.cell(clue.cells[0]), self.cell(clue.cells[clue.cells.len() - 1]));
        let line = || {
            list(self.atlas.shared_houses(&clue.cells).next().map(|house| self.house(house)), "and")
        };
        let rule = match &clue.logic {
            Logic::Sum(sum) => {
                return [self.derivation(clue, sum)]
                    .into_iter()
                    .chain(self.remainder(clue, sum, options))
                    .collect();
            }
            Logic::Run => format!("{name} holds {} in a run.", counted(clue.cells.len(), "digit")),
            Logic::Spaced => format!("{name} has no two consecutive digits."),
            Logic::Rising(0) => format!("{name} never falls on its way to {last}."),
            Logic::Rising(_) => {
                format!("{name} rises over {} to {last}.", counted(clue.cells.len(), "cell"))
            }
            Logic::Between => format!("{name} lies between {first} and {last}."),
            Logic::Lockout(gap) => format!(
                "{name} has ends that differ by at least {gap}, and its other digits lie outside their range."
            ),
            Logic::Classes(classes) => {
                format!(
                    "{name} takes turns among {}.",
                    list(classes.map(|class| self.set(class, "/")), "and")
                )
            }
            Logic::Sandwich(sum) => {
                format!("In {}, the digits between 1 and {} total {sum}.", line(), clue.cells.len())
            }
            Logic::XSum(sum) => {
                format!("In {}, {first} counts the digits from there that total {sum}.", line())
            }
            Logic::Skyscraper(seen) => {
                format!("From {first}, {} shows {}.", line(), counted(*seen, "skyscraper"))
            }
            Logic::Holds(digits) => format!(
                "{name} must hold {}.",
                list(digits.iter().map(|&digit| self.digit(digit)), "and")
            ),
            Logic::Pair => self.pair_rule(clue),
            Logic::Other => return Vec::new(),
        };
        vec![rule]
    }

    /// The sentence that gives the cases, and any lines that go with it.
    pub(super) fn summary(&self, clue: &Clue, reading: &Reading) -> (Option<String>, Vec<String>) {
        let open = Vec::from_iter(reading.undecided().map(|at| clue.cells[at]));
        let is_blind = reading.is_blind;
        let known = self.decided(clue, &reading.options).filter(|_| clue.sum().is_none());
        let given = match (&known, is_blind) {
            (Some(known), true) => format!("with {known}, "),
            (Some(known), false) => format!("with {known}, and the other candidates, "),
            (None, true) => String::new(),
            (None, false) => "with the candidates, ".to_owned(),
        };
        let is_long =
            reading.len() > MOST_IN_A_SENTENCE || (reading.len() > 2 && reading.form == Form::Ways);
        let labels = || reading.cases().map(|case| self.label(clue, reading, case));
        let (cases, lines) = match is_long {
            true if reading.form == Form::Ways => (
                format!("one of {} below", counted(reading.len(), "case")),
                labels().map(|label| format!("{label}.")).collect(),
            ),
            true => {
                let rows = Vec::from_iter(labels());
                (
                    format!("one of the {} below", reading.len()),
                    rows.chunks(MOST_IN_A_SENTENCE).map(|row| row.join(", ")).collect(),
                )
            }
            false => (list(labels(), "or"), Vec::new()),
        };
        let losers = cells_of(&self.step.eliminations);
        let narrowed = || {
            let changed = (0..clue.cells.len())
                .map(|at| (clue.cells[at], reading.possible(at, reading.cases())));
            let changed = changed.filter(|&(cell, kept)| {
                self.sheet.marks[cell] & !kept != 0 && losers.contains(&cell)
            });
            list(
                changed.map(|(cell, kept)| {
                    format!("{} can only be {}", self.cell(cell), self.at(cell).choice(kept))
                }),
                "and",
            )
        };
        let sentence = match (&clue.logic, reading.form) {
            _ if open.is_empty() => return (known.map(|known| format!("It has {known}.")), lines),
            (Logic::Sum(sum), Form::Bounds) => {
                return (None, self.out_of_reach(clue, sum, reading));
            }
            (Logic::Sum(sum), Form::Sets) => {
                let weight = reading.undecided().next().map_or(1, |at| sum.weights[at]);
                let total = self.rest(clue, sum, &reading.options) / weight;
                let verb = if is_blind { "is" } else { "can only be" };
                format!("{given}{total} in {} {verb} {cases}.", counted(open.len(), "cell"))
            }
            (_, Form::Sets) => {
                format!("{given}{} can only hold {cases}.", self.cells(&sorted(open), "and"))
            }
            (Logic::Other, Form::Fillings) => format!(
                "{given}{} allows ({}) to be only {cases}.",
                self.clue(clue),
                joined(open.iter().map(|&cell| self.cell(cell)), ", ")
            ),
            (_, Form::Fillings) => format!(
                "{given}({}) can only be {cases}.",
                joined(open.iter().map(|&cell| self.cell(cell)), ", ")
            ),
            (Logic::Skyscraper(_), _) => {
                format!("enough taller ones must fit behind, so {}.", narrowed())
            }
            (Logic::Rising(_), _) => format!(
                "{}{}.",
                if is_blind { "" } else { "with the candidates, " },
                self.ladder(clue, reading)
            ),
            (Logic::Holds(_), _)
                if narrowed().is_empty()
                    || self
                        .step
                        .eliminations
                        .iter()
                        .any(|victim| !clue.cells.contains(&victim.cell)) =>
            {
                return (None, lines);
            }
            (Logic::Holds(_), _) => format!(
                "{given}it has just enough room for {}.",
                self.digits(reading.holds(0), "and")
            ),
            (_, Form::Direct) => {
                let given = known.map(|known| format!("with {known}, ")).unwrap_or_default();
                format!("{given}by {}, {}.", self.clue(clue), narrowed())
            }
            _ => format!("{given}that leaves {}{cases}.", if is_long { "" } else { "only " }),
        };
        (Some(capital(&sentence)), lines)
    }

    /// "its cells can be 1 to 5, 2 to 6 and 7, in turn".
    fn ladder(&self, clue: &Clue, reading: &Reading) -> String {
        let ranges =
            (0..clue.cells.len()).map(|at| self.choice(reading.possible(at, reading.cases())));
        format!("its cells can in turn be only {}", joined(ranges, "; "))
    }

    /// The cases in a few words.
    pub(super) fn brief(&self, clue: &Clue, reading: &Reading) -> String {
        let open = joined(reading.undecided().map(|at| self.cell(clue.cells[at])), ", ");
        let cases = || list(reading.cases().map(|case| self.label(clue, reading, case)), "or");
        match reading.form {
            _ if reading.len() > 2 * MOST_IN_A_SENTENCE => counted(reading.len(), "case"),
            Form::Fillings if open.contains(',') => format!("{open} as {}", cases()),
            Form::Fillings | Form::Sets => format!("{} in {open}", cases()),
            Form::Ways if !matches!(clue.logic, Logic::Holds(_)) => cases(),
            _ => {
                let range = |at: usize| (clue.cells[at], reading.possible(at, reading.cases()));
                let narrowed = reading.undecided().filter(|&at| {
                    reading.undecided().count() <= MOST_IN_A_SENTENCE
                        || range(at).1 != reading.options[at]
                });
                joined(
                    narrowed.map(range).map(|(cell, kept)| {
                        format!("{} in {}", self.at(cell).choice(kept), self.cell(cell))
                    }),
                    "; ",
                )
            }
        }
    }

    /// One case: "8+9", "(1, 5, 6)" or "r1c1 low and r1c5 high".
    fn label(&self, clue: &Clue, reading: &Reading, case: usize) -> String {
        let (row, cells, size) = (reading.row(case), &clue.cells, clue.cells.len());
        let sets = |(parts, pool), sum| {
            let mut sets = Vec::new();
            for_each_filling(row, parts, (pool, sum), &mut { usize::MAX }, |set, _| {
                sets.push(self.set(set, "+"))
            });
            if parts[0] == 0 { "nothing".to_owned() } else { list(sets, "or") }
        };
        match (&clue.logic, reading.form) {
            (Logic::Sum(_), Form::Sets) => self.set(reading.holds(case), "+"),
            (_, Form::Sets) => format!("{{{}}}", self.set(reading.holds(case), ", ")),
            (_, Form::Fillings) => {
                let digits =
                    joined(reading.undecided().map(|at| self.at(cells[at]).set(row[at], "")), ", ");
                if digits.contains(',') { format!("({digits})") } else { digits }
            }
            (Logic::Between | Logic::Lockout(_), _) => {
                let [low, high] = if row[0].trailing_zeros() < row[size - 1].trailing_zeros() {
                    [0, size - 1]
                } else {
                    [size - 1, 0]
                };
                let end =
                    |at: usize| format!("{} ({})", self.cell(cells[at]), self.choice(row[at]));
                format!("{} below {}", end(low), end(high))
            }
            (Logic::Classes(classes), _) => {
                let class = |at: usize| {
                    classes
                        .iter()
                        .find(|&class| class & row[at] != 0)
                        .map(|&class| self.set(class, "/"))
                };
                format!("the order {}", joined((0..3).filter_map(class), ", "))
            }
            (&Logic::Sandwich(sum), _) => {
                let ends =
                    Vec::from_iter((0..size).filter(|&at| row[at] & (1 | 1 << (size - 1)) != 0));
                let between = sets(sandwich_parts(size, ends[0], ends[1]), sum);
                format!(
                    "{between} between {} and {}",
                    self.cell(cells[ends[0]]),
                    self.cell(cells[ends[1]])
                )
            }
            (&Logic::XSum(sum), _) => {
                let first = row[0].ilog2() as Digit + 1;
                format!(
                    "{first} and then {}",
                    sets(x_sum_parts(size, first), sum - i64::from(first))
                )
            }
            _ => "one way".to_owned(),
        }
    }

    pub(super) fn dead_ends(&self, clue: &Clue, counts: &[usize]) -> Lesson {
        let options = Vec::from_iter(clue.cells.iter().map(|&cell| self.sheet.options(cell)));
        let mut sentences = self.at(clue.cells[0]).premise(clue, &options);
        let (victims, most) = (&self.step.eliminations, counts.iter().copied().max().unwrap_or(0));
        let ways = |count: usize| match count {
            0 | 1 => "that fails, with no choice on the way".to_owned(),
            _ => format!("all {count} ways to go on fail"),
        };
        let name = if sentences.is_empty() { self.clue(clue) } else { "it".to_owned() };
        let tried = self.candidates(victims, "in", "or");
        let ending = if victims.len() == 1 || most <= 1 {
            ways(most)
        } else {
            "every way to go on fails".to_owned()
        };
        sentences.push(format!(
            "Fill {name} from its candidates, starting with {tried}: {ending}. So {}.",
            self.outcome()
        ));
        let lines = victims
            .iter()
            .zip(counts)
            .map(|(&victim, &count)| format!("With {}, {}.", self.candidate(victim), ways(count)));
        Lesson {
            links: lines.filter(|_| victims.len() > 1 && most > 1).collect(),
            ..self.on_clue(clue, Mask::MAX, sentences.join(" "))
        }
    }

    pub(super) fn used_up(
        &self,
        house: HouseId,
        digits: Mask,
        cells: &[Cell],
        clues: &[(Arc<Clue>, Rc<Reading>)],
    ) -> Lesson {
        let shares = clues
            .iter()
            .map(|(clue, reading)| format!("{} ({})", self.clue(clue), self.brief(clue, reading)));
        let alone = cells
            .iter()
            .map(|&cell| format!("{} ({})", self.cell(cell), self.choice(self.sheet.marks[cell])));
        let text = format!(
            "In {}, {} each need {}. That uses those digits up, so {}.",
            self.house(house),
            list(shares.chain(alone), "and"),
            self.digits(digits, "or"),
            self.outcome(),
        );
        let all =
            Vec::from_iter(clues.iter().flat_map(|(clue, _)| &clue.cells).chain(cells).copied());
        let constraints = clues.iter().flat_map(|(clue, _)| self.sources(clue)).collect();
        Lesson { houses: vec![house], constraints, ..self.about(&all, digits, text) }
    }
}
