//! A trial in words: its moves are made again, and each is told with what it found.

use std::collections::BTreeMap;

use super::words::{capital, cells_of, joined, list};
use super::{Lesson, Role, Teacher};
use crate::logic::Candidate;
use crate::logic::general::Position;
use crate::logic::general::clues::{Clue, Form, Origin, Reading};
use crate::logic::general::step::sorted;
use crate::logic::general::trial::{Move, Net, Proof, Tools, Trial};
use crate::rules::geometry::{Cell, Mask, digits_of};

/// What the telling of a trial has gathered.
#[derive(Default)]
struct Account {
    lines: Vec<String>,
    constraints: Vec<usize>,
    /// What the outermost trial places and removes, and the cells of its contradiction.
    placed: Vec<Candidate>,
    removed: Vec<Candidate>,
    clash: Vec<Cell>,
    ending: String,
}

impl Teacher<'_> {
    pub(super) fn trial(&self, Trial { tools, proof }: &Trial) -> Lesson {
        let mut account = Account::default();
        self.tell(
            &Position::new(self.atlas, &self.sheet.grid, Some(&self.sheet.marks)),
            tools,
            proof,
            0,
            &mut account,
        );
        let Account { lines: links, constraints, placed, removed, clash, ending } = account;
        let Candidate { cell, digit } = proof.assumption;
        let text = format!(
            "If {} is {}, the steps below end in a contradiction: {ending}. So {}.",
            self.cell(cell),
            self.digit(digit),
            self.outcome()
        );
        let lesson = Lesson::of([&placed[..], &removed, &[proof.assumption]].concat(), text);
        let cells = sorted(lesson.cells.iter().chain(&clash).copied());
        Lesson {
            links,
            constraints,
            cells,
            focus: sorted(clash.into_iter().chain([cell])),
            ..lesson
        }
        .with(Role::True, placed)
        .with(Role::False, removed)
    }

    /// Tells a proof that lies within `depth` others.
    fn tell<'a>(
        &self,
        base: &Position<'a>,
        tools: &'a Tools,
        proof: &Proof,
        depth: usize,
        account: &mut Account,
    ) {
        let (mut net, indent) = (Net::new(base, tools), "    ".repeat(depth));
        net.assume(base, proof.assumption);
        let Candidate { cell, digit } = proof.assumption;
        account.lines.push(format!(
            "{indent}Suppose {} is {}.",
            self.cell(cell),
            self.atlas.written(cell, digit)
        ));
        // For each candidate: the last move that relies on its absence.
        let mut last_use = BTreeMap::new();
        for (index, each) in proof.moves.iter().enumerate() {
            net.premises(each, index + 1 == proof.moves.len(), |cell, digits| {
                last_use.extend(
                    digits_of(digits & base.marks[cell])
                        .map(|digit| (Candidate { cell, digit }, index)),
                )
            });
        }
        for (index, each) in proof.moves.iter().enumerate() {
            if let Move::Trial(inner) = each {
                self.tell(&net.position, tools, inner, depth + 1, account);
            }
            let (sheet, count) = ((*net.position).clone(), net.progress());
            let has_failed = net.make(each).is_err();
            let lost = net.losses(count);
            let needed = Vec::from_iter(
                lost.iter()
                    .copied()
                    .filter(|each| last_use.get(each).is_some_and(|&last| last > index)),
            );
            let (teacher, lost) =
                (Teacher { sheet: &sheet, ..*self }, if needed.is_empty() { lost } else { needed });
            let (sentence, cells) =
                teacher.told(each, tools, (!has_failed).then_some(&lost), account);
            let ending = if has_failed { ": a contradiction" } else { "" };
            account.lines.push(format!("{indent}  {}{ending}.", capital(&sentence)));
            if depth == 0 {
                let placed =
                    cells.iter().filter(|&&cell| sheet.grid[cell] != net.position.grid[cell]);
                let placed = Vec::from_iter(
                    placed.map(|&cell| Candidate { cell, digit: net.position.grid[cell] }),
                );
                account
                    .removed
                    .extend(lost.into_iter().filter(|_| placed.is_empty() && !has_failed));
                account.placed.extend(placed);
                (account.clash, account.ending) = (cells, sentence);
            }
            if has_failed {
                break;
            }
        }
    }

    /// A move in words, and the cells that it looks at. It removes `lost`, or else fails.
    fn told(
        &self,
        made: &Move,
        tools: &Tools,
        lost: Option<&Vec<Candidate>>,
        account: &mut Account,
    ) -> (String, Vec<Cell>) {
        let removal =
            |lost: &Vec<Candidate>| format!("remove {}", self.candidates(lost, "from", "and"));
        match *made {
            Move::Naked(cell) => match lost {
                None => (format!("{} has no candidate left", self.cell(cell)), vec![cell]),
                Some(_) => (
                    format!(
                        "{} is {}, its last candidate",
                        self.cell(cell),
                        self.at(cell).choice(self.sheet.options(cell))
                    ),
                    vec![cell],
                ),
            },
            Move::Hidden(house, rank) | Move::Locked(house, rank) => {
                let (cells, places) = (self.atlas.cells_of(house), self.places(&[house], rank));
                let (digit, name) = (self.atlas.written(cells[0], rank), self.house(house));
                account
                    .constraints
                    .extend(self.atlas.house(house).part.as_ref().map(|part| part.source));
                let sentence = match (made, lost) {
                    (_, None) => format!("{name} has no place left for {digit}"),
                    (Move::Locked(..), Some(lost)) => format!(
                        "{name} has its {digit} in {}, so {}",
                        self.cells(&places, "or"),
                        removal(lost)
                    ),
                    _ => format!(
                        "{} is {digit}, the last place in {name}",
                        self.cells(&places, "or")
                    ),
                };
                (sentence, cells.to_vec())
            }
            Move::Partners(cell) => {
                let (pairs, options) = (&self.atlas.pairs, self.sheet.options(cell));
                let losers = lost.map(|lost| cells_of(lost));
                let sides = Vec::from_iter(pairs.of(cell).iter().filter(|side| {
                    let (own, partners) =
                        (self.sheet.options(side.other), pairs.partners(side, options));
                    losers.as_ref().map_or(own & partners == 0, |losers| {
                        own & !partners != 0 && losers.contains(&side.other)
                    })
                }));
                let (sources, others) = (
                    sorted(sides.iter().map(|side| side.source)),
                    sorted(sides.iter().map(|side| side.other)),
                );
                let names = list(sources.iter().map(|&source| self.constraint(source)), "and");
                account.constraints.extend(sources);
                let premise = format!("{} is {}", self.cell(cell), self.at(cell).choice(options));
                let sentence = match lost {
                    Some(lost) => format!("{premise}, so by {names} {}", removal(lost)),
                    None if others.is_empty() => format!(
                        "{premise}, and a cell that it is paired with has no partner for that"
                    ),
                    None => format!(
                        "{premise}, with no partner in {} by {names}",
                        self.cells(&others, "or")
                    ),
                };
                (sentence, [&others[..], &[cell]].concat())
            }
            Move::Clue(index) => {
                let clue = &tools.clues[index];
                account.constraints.extend(self.sources(clue));
                let reading = &mut Reading::default();
                reading.look(self.atlas, self.sheet, clue, false);
                reading.quick(self.atlas, clue);
                let (teacher, name) = (self.at(clue.cells[0]), self.cited(clue));
                let sentence = match lost {
                    Some(lost) => format!(
                        "{name} allows only {}, so {}",
                        teacher.brief(clue, reading),
                        removal(lost)
                    ),
                    None => format!("{name} cannot be met{}", teacher.impasse(clue, reading)),
                };
                (sentence, clue.cells.clone())
            }
            Move::Trial(ref inner) => (
                format!(
                    "remove {}, by the trial above",
                    self.candidates(&[inner.assumption], "from", "and")
                ),
                Vec::new(),
            ),
        }
    }

    /// A clue's name, or the equation of one that an area leaves.
    fn cited(&self, clue: &Clue) -> String {
        match (&clue.origin, clue.sum()) {
            (Origin::Area { area, .. }, Some(sum)) => {
                format!(
                    "the sum {} (from the total of {})",
                    self.equation(clue.terms(), sum.total),
                    self.houses(&area.houses)
                )
            }
            _ => self.clue(clue),
        }
    }

    /// What the cells of a clue that has no case can still hold.
    fn impasse(&self, clue: &Clue, reading: &Reading) -> String {
        const MOST_SHOWN: usize = 9;
        let options =
            Vec::<Mask>::from_iter(clue.cells.iter().map(|&cell| self.sheet.options(cell)));
        let shown = clue.cells.iter().zip(&options).map(|(&cell, &digits)| {
            format!("{} in {}", self.at(cell).choice(digits), self.cell(cell))
        });
        match clue.sum() {
            Some(sum) if reading.form == Form::Bounds && !options.contains(&0) => {
                format!(", as {}", self.shortfall(clue, sum, &options))
            }
            _ if clue.cells.len() > MOST_SHOWN => String::new(),
            _ => format!(" with {}", joined(shown, "; ")),
        }
    }
}
