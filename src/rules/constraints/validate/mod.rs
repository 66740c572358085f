//! Refusing constraints that are malformed, past a limit, or such that no digits could keep them.

mod cells;
mod values;

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::clauses::reach;
use super::{Constraint, Kind, Machine, Placement};
use crate::rules::{Impossible, Shape};

/// How many cells the constraints of one puzzle may name in all.
const MAX_NAMED_CELLS: usize = 100_000;
/// How deep rules may be nested.
const MAX_DEPTH: usize = 32;
/// How many steps the machines of one puzzle may have in all, counted at each cell that has them.
const MAX_UNROLLED_STEPS: usize = 10_000_000;

/// Why a constraint does not fit, in words that follow its name.
enum Misfit {
    /// It has no meaning.
    Malformed(String),
    /// No digits could keep it. As an alternative, that is no fault.
    Hopeless(String),
}

type Fit = Result<(), Misfit>;

/// Fails on the first constraint that does not fit the shape. Each choice of rules loses its
/// hopeless alternatives, and gains the cells of the others.
pub fn admit(shape: &Shape, constraints: &mut [Constraint]) -> Result<(), Impossible> {
    let mut gate = Gate { shape, named_cells: 0, unrolled_steps: 0 };
    let fit = constraints.iter_mut().try_for_each(|constraint| gate.admit(constraint, 0));
    fit.map_err(|(Misfit::Malformed(cause) | Misfit::Hopeless(cause))| Impossible(cause))
}

/// What the constraints so far have used of the limits.
struct Gate<'a> {
    shape: &'a Shape,
    named_cells: usize,
    unrolled_steps: usize,
}

impl Gate<'_> {
    fn admit(&mut self, constraint: &mut Constraint, depth: usize) -> Fit {
        // A rule on the whole grid names every cell, each time that it is within another.
        let is_global = constraint.kind.is_global() && depth > 0;
        self.named_cells +=
            if is_global { self.shape.cell_count() } else { constraint.cells.len() };
        if self.named_cells > MAX_NAMED_CELLS {
            let cause = format!("constraints may name {MAX_NAMED_CELLS} cells in all");
            return Err(Misfit::Malformed(format!(
                "{cause}, and the {} passes that",
                constraint.kind
            )));
        }
        self.check(constraint, depth).map_err(|misfit| self.named(constraint, misfit))?;
        if constraint.kind != Kind::AnyOf {
            return constraint.children.iter_mut().try_for_each(|it| self.admit(it, depth + 1));
        }
        for mut child in std::mem::take(&mut constraint.children) {
            match self.admit(&mut child, depth + 1) {
                Ok(()) => constraint.children.push(child),
                Err(Misfit::Hopeless(_)) => {}
                malformed => return malformed,
            }
        }
        constraint.cells = reach(self.shape, &constraint.children);
        if constraint.cells.is_empty() {
            // So that it has a cell to blame.
            constraint.cells.extend(self.shape.cells().next());
        }
        Ok(())
    }

    fn check(&mut self, constraint: &Constraint, depth: usize) -> Fit {
        if constraint.kind.form().placement == Placement::Nested {
            return demand(depth < MAX_DEPTH, format_args!("is nested more than {MAX_DEPTH} deep"));
        }
        demand(constraint.children.is_empty(), "takes no other rules")?;
        cells::check(self.shape, constraint)?;
        values::check(self.shape, constraint)?;
        if let Some(machine) = &constraint.machine {
            self.count_steps(machine, constraint.cells.len() + constraint.values.len());
        }
        demand(
            self.unrolled_steps <= MAX_UNROLLED_STEPS,
            format_args!("passes the {MAX_UNROLLED_STEPS} steps that all the lines may have"),
        )
    }

    /// Counts the steps of a machine along a line, or quickly more for a small one.
    fn count_steps(&mut self, machine: &Machine, length: usize) {
        if machine.step_count() * length <= MAX_UNROLLED_STEPS / 10_000 {
            self.unrolled_steps += machine.step_count() * length;
            return;
        }
        let (mut states, mut is_steady) = (machine.starts().to_vec(), false);
        for _ in 0..length {
            self.unrolled_steps +=
                states.iter().map(|&it| 1 + machine.steps(it).len()).sum::<usize>();
            if self.unrolled_steps > MAX_UNROLLED_STEPS {
                return;
            }
            if !is_steady {
                let next = machine.after(&states, |_| true);
                (is_steady, states) = (next == states, next);
            }
        }
    }

    fn named(
        &self,
        Constraint { kind, cells, text, .. }: &Constraint,
        mut misfit: Misfit,
    ) -> Misfit {
        let first = cells.first().filter(|&&cell| self.shape.is_cell(cell));
        let place = first.map_or(String::new(), |&at| format!(" at {}", self.shape.cell_name(at)));
        let words = text.as_ref().map_or(String::new(), |text| format!(" \"{text}\""));
        let (Misfit::Malformed(cause) | Misfit::Hopeless(cause)) = &mut misfit;
        *cause = format!("the {kind}{words}{place} {cause}");
        misfit
    }
}

/// Fails as hopeless on a number that is out of range.
fn within<T: PartialOrd + Display>(what: &str, found: T, allowed: RangeInclusive<T>) -> Fit {
    let cause = match (allowed.start(), allowed.end()) {
        _ if allowed.contains(&found) => return Ok(()),
        (least, most) if least > most => format!("can have no {what} with these digits"),
        (least, most) if least == most => format!("needs a {what} of {least}, not {found}"),
        (least, most) => format!("needs a {what} from {least} to {most}, not {found}"),
    };
    Err(Misfit::Hopeless(cause))
}

/// The same failure, for a rule that it leaves with no meaning.
fn strictly(fit: Fit) -> Fit {
    fit.map_err(|(Misfit::Malformed(cause) | Misfit::Hopeless(cause))| Misfit::Malformed(cause))
}

fn demand(is_met: bool, cause: impl Display) -> Fit {
    if is_met { Ok(()) } else { Err(Misfit::Malformed(cause.to_string())) }
}
