//! Sums in words: where they come from, and what their cells can add up to.

use super::words::{capital, joined, list};
use super::{Lesson, Role, Teacher};
use crate::logic::general::clues::sums::{Sum, extremes};
use crate::logic::general::clues::{Clue, Origin, Reading};
use crate::logic::general::step::sorted;
use crate::rules::geometry::{Cell, Digit, Mask, digits_of, mask_of};

/// So many sums are named in a sentence. More are counted.
const MOST_NAMED: usize = 8;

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
        let (atlas, Origin::Area { area, taken, is_outside }) = (self.atlas, &clue.origin) else {
            return format!("By {}, {equation}.", self.clue(clue));
        };
        let whole: i64 = area.houses.iter().map(|&house| atlas.house_total(house)).sum();
        let pieces = Vec::from_iter(
            sorted(area.taken(*taken)).into_iter().map(|index| &*atlas.clues[index]),
        );
        let totals = |pieces: &[&Clue]| {
            Vec::from_iter(pieces.iter().filter_map(|piece| Some(piece.sum()?.total)))
        };
        let (cages, others): (Vec<&Clue>, Vec<_>) =
            pieces.iter().partition(|piece| piece.is_cage());
        let verb = if area.houses.len() == 1 { "totals" } else { "total" };
        let mut facts = vec![format!("{} {verb} {whole}", capital(&self.houses(&area.houses)))];
        let caged: i64 = totals(&cages).iter().sum();
        facts.extend(match cages.len() {
            0 => None,
            1 => Some(format!("the cage at {} totals {caged}", self.cell(cages[0].cells[0]))),
            2..=MOST_NAMED => {
                Some(format!("the cages of {} total {caged}", list(totals(&cages), "and")))
            }
            count => Some(format!("{count} cages in them total {caged}")),
        });
        let stated = |piece: &&Clue| {
            Some(format!(
                "{} has {}",
                self.clue(piece),
                self.equation(piece.terms(), piece.sum()?.total)
            ))
        };
        facts.extend(others.iter().filter_map(stated));

        let in_houses =
            area.houses.iter().flat_map(|&house| atlas.cells_of(house)).map(|&cell| (cell, 1));
        let in_pieces =
            pieces.iter().flat_map(|piece| piece.terms()).map(|(cell, weight)| (cell, -weight));
        let (cells, left) = Sum::of(in_houses.chain(in_pieces), 0);
        let filled = |sign: i64| -> i64 {
            let terms = cells
                .iter()
                .zip(&left.weights)
                .filter(|&(&cell, weight)| self.sheet.grid[cell] != 0 && weight * sign > 0);
            terms
                .map(|(&cell, weight)| {
                    weight.abs() * i64::from(atlas.written(cell, self.sheet.grid[cell]))
                })
                .sum()
        };
        let (inside, outside, taken) = (filled(1), filled(-1), totals(&pieces).iter().sum::<i64>());
        facts.extend((inside != 0).then(|| format!("the filled cells left inside make {inside}")));
        facts.extend(
            (outside != 0).then(|| format!("the filled cells that stick out make {outside}")),
        );
        let is_negated = *is_outside != (sum.total < 0);
        let mut numbers = [whole, -taken, -inside, outside]
            .map(|number| if is_negated { -number } else { number });
        numbers.sort_by_key(|&number| number <= 0);
        let rest = numbers[1..]
            .iter()
            .filter(|&&number| number != 0)
            .map(|number| format!(" {} {}", if *number < 0 { '-' } else { '+' }, number.abs()));
        let arithmetic = format!("{}{}", numbers[0], String::from_iter(rest));
        let arithmetic =
            if arithmetic.contains(' ') { format!(" ({arithmetic})") } else { String::new() };
        let last = facts.pop().unwrap_or_default();
        format!("{}, and {last}. So {equation}{arithmetic}.", facts.join(", "))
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

    /// "r1c1 + r1c2 would be at least 10 (9+1), but r2c1 is at most 9".
    pub(super) fn shortfall(&self, clue: &Clue, sum: &Sum, options: &[Mask]) -> String {
        let groups = sum.groups(self.atlas, &clue.cells);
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
            let shown = joined(
                terms.iter().map(|&(_, weight, digit)| times(weight, digit.to_string())),
                "+",
            );
            Some((
                total,
                format!(
                    "at {bound} {total}{}",
                    if terms.len() > 1 { format!(" ({shown})") } else { String::new() }
                ),
            ))
        };
        let [left, right] = [1, -1].map(|sign| self.side(clue.terms(), sign));
        let reason = [false, true].into_iter().find_map(|is_high| {
            let ((own, own_words), (other, other_words)) =
                (extreme(1, is_high)?, extreme(-1, !is_high)?);
            let fails = if is_high { own - other < sum.total } else { own - other > sum.total };
            fails.then(|| match (left.is_empty(), right.is_empty()) {
                (_, true) => format!("the sum would be {own_words}"),
                (true, _) => format!("the sum would be {other_words}"),
                _ => format!("{left} would be {own_words}, and {right} {other_words}"),
            })
        });
        reason.unwrap_or_else(|| {
            "the cells that see each other would lack different digits".to_owned()
        })
    }
}

fn times(weight: i64, term: String) -> String {
    if weight == 1 { term } else { format!("{weight}×{term}") }
}
