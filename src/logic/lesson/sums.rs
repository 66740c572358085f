//! Sums in words: where they come from, and what their cells can add up to.

use super::demands::is_plain_sum;
use super::words::{capital, joined, list};
use super::{Lesson, Role, Teacher};
use crate::logic::general::atlas::HouseId;
use crate::logic::general::clues::sums::{Sum, extremes};
use crate::logic::general::clues::{Clue, Origin, Reading};
use crate::logic::general::step::sorted;
use crate::rules::geometry::{Cell, Digit, Mask, digits_of, mask_of};

/// So many sums are named in a sentence. More are counted.
const MOST_NAMED: usize = 8;

/// How many times a number is added to a total, and that number.
type Term = (i64, i64);

impl Teacher<'_> {
    /// "r1c1 + r1c2 = 9", or "r1c1 + r1c2 = 10×r2c1 + r2c2 + 3".
    pub(super) fn equation(
        &self,
        terms: impl Iterator<Item = (Cell, i64)> + Clone,
        total: i64,
    ) -> String {
        let sign = if terms.clone().any(|term| term.1 > 0) { 1 } else { -1 };
        let [left, right] = [sign, -sign].map(|sign| self.side(terms.clone(), sign));
        match (right.is_empty(), sign * total) {
            (true, total) => format!("{left} = {total}"),
            (false, 0) => format!("{left} = {right}"),
            (false, total @ 1..) => format!("{left} = {right} + {total}"),
            (false, total) => format!("{left} + {} = {right}", -total),
        }
    }

    /// The terms of one sign.
    fn side(&self, terms: impl Iterator<Item = (Cell, i64)>, sign: i64) -> String {
        let own = terms.filter(|term| term.1 * sign > 0);
        joined(own.map(|(cell, weight)| times(weight.abs(), self.cell(cell).to_string())), " + ")
    }

    /// The sentences that say why a sum holds, and end with its equation.
    pub(super) fn derivation(&self, clue: &Clue, sum: &Sum) -> String {
        let equation = self.equation(clue.terms(), sum.total);
        let (area, taken, is_outside) = match &clue.origin {
            Origin::Area { area, taken, is_outside } => (area, *taken, *is_outside),
            Origin::Stated(part) if !is_plain_sum(part.kind) => {
                let line = &part.constraint(self.atlas.rules()).cells;
                return format!("{}, so {equation}.", self.demand(&self.part(part), part, line));
            }
            Origin::Stated(part) => return format!("By {}, {equation}.", self.part(part)),
        };
        let whole: i64 = area.houses.iter().map(|&house| self.atlas.house_total(house)).sum();
        let verb = if area.houses.len() == 1 { "totals" } else { "total" };
        let mut facts =
            vec![(format!("{} {verb} {whole}", capital(&self.houses(&area.houses))), (1, whole))];
        let pieces = sorted(area.taken(taken)).into_iter().map(|index| &*self.atlas.clues[index]);
        let pieces = Vec::from_iter(pieces);
        facts.extend(self.totals(&pieces));
        facts.extend(self.filled_cells(&area.houses, &pieces));

        let (mut facts, terms): (Vec<_>, Vec<_>) = facts.into_iter().unzip();
        let arithmetic = arithmetic(&terms, if is_outside == (sum.total < 0) { 1 } else { -1 });
        let last = facts.pop().unwrap_or_default();
        format!("{}, and {last}. So {equation}{arithmetic}.", facts.join(", "))
    }

    /// What the sums that are taken from some houses come to: the cages together, and each other.
    fn totals(&self, pieces: &[&Clue]) -> Vec<(String, Term)> {
        let total = |piece: &&Clue| piece.sum().map_or(0, |sum| sum.total);
        let (cages, others): (Vec<&Clue>, Vec<_>) =
            pieces.iter().partition(|piece| piece.is_cage());
        let caged: i64 = cages.iter().map(total).sum();
        let of_cages = match cages.len() {
            0 => None,
            1 => Some(format!("the cage at {} totals {caged}", self.cell(cages[0].cells[0]))),
            2..=MOST_NAMED => {
                Some(format!("the cages of {} total {caged}", list(cages.iter().map(total), "and")))
            }
            count => Some(format!("{count} cages there total {caged}")),
        };
        let stated = others.iter().map(|piece| {
            let equation = self.equation(piece.terms(), total(piece));
            (format!("{} has {equation}", self.clue(piece)), (-1, total(piece)))
        });
        of_cages.map(|words| (words, (-1, caged))).into_iter().chain(stated).collect()
    }

    /// What the filled cells add, once some sums are taken from some houses. Those that are in just
    /// the houses, or count once in just one sum, go together. Any other, such as a bulb, is named.
    fn filled_cells(&self, houses: &[HouseId], pieces: &[&Clue]) -> Vec<(String, Term)> {
        let in_houses =
            sorted(houses.iter().flat_map(|&house| self.atlas.cells_of(house)).copied());
        let in_pieces = Vec::from_iter(pieces.iter().flat_map(|piece| piece.terms()));
        let cells = sorted(in_pieces.iter().map(|term| term.0).chain(in_houses.iter().copied()));
        let (mut facts, mut inside, mut outside) = (Vec::new(), 0, 0);
        for cell in cells.into_iter().filter(|&cell| self.sheet.grid[cell] != 0) {
            let digit = i64::from(self.atlas.written(cell, self.sheet.grid[cell]));
            let weights = in_pieces.iter().filter(|term| term.0 == cell).map(|term| term.1);
            let (is_in, taken) = (in_houses.contains(&cell), weights.clone().sum::<i64>());
            match (is_in, weights.count(), taken) {
                (true, 0, _) => inside += digit,
                (true, _, 1) => {}
                (false, 1, 1) => outside += digit,
                _ => {
                    let words = format!("{} is {digit}", self.cell(cell));
                    facts.push((words, (taken - i64::from(is_in), digit)));
                }
            }
        }
        let other = if facts.is_empty() { "" } else { "other " };
        for (place, term) in [("left inside", (-1, inside)), ("that stick out", (1, outside))] {
            let words = format!("the {other}filled cells {place} make {}", term.1);
            facts.extend((term.1 != 0).then_some((words, term)));
        }
        facts
    }

    /// "With 3 in r1c1, r1c2 + r1c3 = 12.", if some cells of a sum are decided and some are not.
    pub(super) fn remainder(&self, clue: &Clue, sum: &Sum, options: &[Mask]) -> Option<String> {
        let known = self.decided(clue, options)?;
        let open = clue
            .terms()
            .zip(options)
            .filter(|(_, options)| !options.is_power_of_two())
            .map(|(term, _)| term);
        open.clone().next()?;
        Some(format!(
            "With {known}, that leaves {}.",
            self.equation(open, self.rest(clue, sum, options))
        ))
    }

    /// A sum's total, less its decided cells.
    pub(super) fn rest(&self, clue: &Clue, sum: &Sum, options: &[Mask]) -> i64 {
        let decided = clue.terms().zip(options).filter(|(_, options)| options.is_power_of_two());
        let value =
            |cell, digit: Mask| i64::from(self.atlas.written(cell, digit.ilog2() as Digit + 1));
        sum.total - decided.map(|((cell, weight), &digit)| weight * value(cell, digit)).sum::<i64>()
    }

    pub(super) fn last_cell(&self, clue: &Clue) -> Lesson {
        let Some(sum) = clue.sum() else { return Lesson::default() };
        let filled =
            Vec::from_iter(clue.cells.iter().copied().filter(|&cell| cell != self.subject));
        let (derivation, outcome) = (self.derivation(clue, sum), self.outcome());
        let text = match filled.is_empty() {
            true => format!("{derivation} {}.", capital(&outcome)),
            false => format!(
                "{derivation} With {}, {outcome}.",
                list(
                    self.options_in(&filled).into_iter().map(|known| self.candidate(known)),
                    "and"
                )
            ),
        };
        self.on_clue(clue, 0, text)
    }

    /// A lesson on the cells of a clue, with the houses and constraints behind it.
    pub(super) fn on_clue(&self, clue: &Clue, digits: Mask, text: String) -> Lesson {
        let mut lesson =
            Lesson { constraints: self.sources(clue), ..self.about(&clue.cells, digits, text) };
        if let Origin::Area { area, is_outside, .. } = &clue.origin {
            lesson.houses.clone_from(&area.houses);
            for (role, is_positive) in [(Role::Innie, !is_outside), (Role::Outie, *is_outside)] {
                let cells = Vec::from_iter(
                    clue.terms().filter(|term| (term.1 > 0) == is_positive).map(|term| term.0),
                );
                lesson = lesson.with(role, self.all_in(&cells));
            }
        }
        lesson
    }

    /// The constraints behind a clue.
    pub(super) fn sources(&self, clue: &Clue) -> Vec<usize> {
        match &clue.origin {
            Origin::Stated(part) => vec![part.source],
            Origin::Area { area, taken, .. } => area
                .taken(*taken)
                .flat_map(|index| self.sources(&self.atlas.clues[index]))
                .collect(),
        }
    }

    /// For each cell that loses its highest or lowest digits, why the nearest of them fails.
    pub(super) fn out_of_reach(&self, clue: &Clue, sum: &Sum, reading: &Reading) -> Vec<String> {
        let mut lines = Vec::new();
        for at in reading.undecided() {
            let (cell, kept) = (clue.cells[at], reading.possible(at, reading.cases()));
            let lost = reading.options[at] & self.sheet.marks[cell] & !kept;
            let (low, high) = (
                lost & ((kept & kept.wrapping_neg()).wrapping_sub(1)),
                lost & !0 << kept.max(1).ilog2(),
            );
            for digit in digits_of(low).last().into_iter().chain(digits_of(high).next()) {
                let mut options = reading.options.clone();
                options[at] = mask_of(digit);
                let premise =
                    format!("With {} in {}", self.atlas.written(cell, digit), self.cell(cell));
                lines.push(format!("{premise}, {}.", self.shortfall(clue, sum, &options)));
            }
        }
        lines
    }

    /// "r1c1 + r1c2 would be at least 10 (9+1), and r2c1 + 2 at most 9 (7+2)".
    pub(super) fn shortfall(&self, clue: &Clue, sum: &Sum, options: &[Mask]) -> String {
        let groups = sum.groups(self.atlas, &clue.cells);
        let [left, right] = [1, -1].map(|sign| self.side(clue.terms(), sign));
        // Between two sides, the total stands where the equation has it.
        let has_two_sides = !left.is_empty() && !right.is_empty();
        let constant = |sign: i64| Some(-sign * sum.total).filter(|&it| has_two_sides && it > 0);
        let extreme = |sign: i64, is_high: bool| {
            let mut terms = Vec::new();
            for group in groups.iter().filter(|group| sum.weights[group[0]] * sign > 0) {
                for (&at, digit) in
                    group.iter().zip(extremes(group.iter().map(|&at| options[at]), is_high))
                {
                    terms.push((
                        at,
                        sum.weights[at].abs(),
                        i64::from(self.atlas.written(clue.cells[at], digit?)),
                    ));
                }
            }
            let (terms, bound) = (sorted(terms), if is_high { "most" } else { "least" });
            let total: i64 = terms.iter().map(|&(_, weight, digit)| weight * digit).sum();
            let shown = terms.iter().map(|&(_, weight, digit)| times(weight, digit.to_string()));
            let shown = joined(shown.chain(constant(sign).map(|it| it.to_string())), "+");
            let working =
                if shown.contains(['+', '×']) { format!(" ({shown})") } else { String::new() };
            Some((total, format!("at {bound} {}{working}", total + constant(sign).unwrap_or(0))))
        };
        let plus = |sign| constant(sign).map(|it| format!(" + {it}")).unwrap_or_default();
        let reason = [false, true].into_iter().find_map(|is_high| {
            let ((own, own_words), (other, other_words)) =
                (extreme(1, is_high)?, extreme(-1, !is_high)?);
            let fails = if is_high { own - other < sum.total } else { own - other > sum.total };
            fails.then(|| match (left.is_empty(), right.is_empty()) {
                (_, true) => format!("the sum would be {own_words}, not {}", sum.total),
                (true, _) => format!("the sum would be {other_words}, not {}", -sum.total),
                _ => format!(
                    "{left}{} would be {own_words}, and {right}{} {other_words}",
                    plus(1),
                    plus(-1)
                ),
            })
        });
        reason.unwrap_or_else(|| {
            "the cells that see each other would lack different digits".to_owned()
        })
    }
}

/// " (45 - 16 - 2×9)": the terms times `sign`, with those that add first. One alone needs no working.
fn arithmetic(terms: &[Term], sign: i64) -> String {
    let with_sign = |wanted: i64| {
        let own = terms.iter().filter(|(count, number)| (sign * count * number).signum() == wanted);
        Vec::from_iter(own.map(|(count, number)| times(count.abs(), number.abs().to_string())))
    };
    match (with_sign(1), with_sign(-1)) {
        (added, taken) if added.len() + taken.len() < 2 => String::new(),
        (added, taken) => format!(" ({})", joined([added.join(" + ")].iter().chain(&taken), " - ")),
    }
}

fn times(weight: i64, term: String) -> String {
    if weight == 1 { term } else { format!("{weight}×{term}") }
}
