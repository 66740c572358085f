//! Whether a constraint's values are those that its kind needs.

use super::{Fit, Misfit, demand, strictly, within};
use crate::rules::Shape;
use crate::rules::constraints::{Clue, Constraint, Value, window};
use crate::rules::geometry::{Cell, Digits};

/// How many digits an arrow's bulb may have.
const MAX_BULB: Value = 4;
/// How many cells an arrow that counts along its arms may name.
const MAX_ARMS: Value = 64;
/// What the total and all the terms of a sum may come to, signs aside.
const MAX_SUM: i64 = 1_000_000_000;

pub fn check(shape: &Shape, Constraint { kind, cells, values, machine, .. }: &Constraint) -> Fit {
    let (clue, range, count) = (kind.form().clue, window(shape, cells), cells.len() as Value);
    demand(machine.is_some() == (clue == Clue::Breaks), "needs a machine just if it reads a line")?;
    let (low, top) = (Value::from(range.lowest), range.highest() as Value);
    let (first, rest) = values.split_first().map_or((-1, &[][..]), |(&first, rest)| (first, rest));
    let (what, allowed) = match clue {
        Clue::Unclued => return demand(values.is_empty(), "takes no value"),
        Clue::CageSum if values.is_empty() => return Ok(()),
        Clue::CageSum => ("sum", (low..low + count).sum()..=(top + 1 - count..=top).sum()),
        Clue::CellSum => ("sum", count * low..=count * top),
        Clue::InnerSum => ("sum", 0..=(low + 1..top).sum()),
        Clue::PrefixSum => ("sum", 1..=(low..=top).sum()),
        Clue::FiveOrTen => {
            demand(matches!(values[..], [5] | [10]), "needs a sum of 5 or 10")?;
            ("sum", 2 * low..=2 * top)
        }
        Clue::Count => ("count", 1..=count),
        Clue::BulbLength => {
            strictly(within("bulb length", first, 1..=MAX_BULB.min(count - 1)))?;
            ("bulb length", 1..=MAX_BULB)
        }
        Clue::Gap => ("gap", 0..=top - low),
        Clue::Distance => {
            strictly(within("difference", first.min(1), 1..=top - low))?;
            ("difference", 1..=top - low)
        }
        Clue::Factor => {
            strictly(within("ratio", first.min(2), 2..=top))?;
            ("ratio", 2..=top)
        }
        Clue::Offset => ("offset", 0..=count),
        Clue::RegionSize => {
            let labels = window(shape, &cells[cells.len() / 2..]);
            let divides = first.checked_mul(2 * Value::from(labels.count)) == Some(count);
            demand(labels.lowest == 1 && divides, "needs a label for each region")?;
            ("region size", 1..=shape.digit_count() as Value)
        }
        Clue::Digits => {
            return all_digits(values, range).and(within(
                "digit count",
                values.len(),
                0..=cells.len(),
            ));
        }
        Clue::Choices => return all_digits(values, range),
        Clue::Qualified => {
            return demand(first >= 0, "needs a number").and(all_digits(rest, range));
        }
        Clue::Fillings => {
            demand(values.len() % cells.len() == 0, "needs a digit for each cell of a filling")?;
            let mut digits = values.iter().zip(cells.iter().cycle());
            return digits
                .try_for_each(|(&digit, &cell)| all_digits(&[digit], shape.digits_at(cell)));
        }
        Clue::Weighted => return check_weights(shape, cells, values),
        Clue::Lengths => return check_lengths(values, 1, count),
        Clue::OneLength => {
            demand(values.iter().all(|&length| length == first), "needs groups of one length")?;
            return check_lengths(values, 1, count);
        }
        Clue::Arms => {
            strictly(within("cell count", count, 2..=MAX_ARMS))?;
            return check_lengths(rest, 0, count - 2).and(within("offset", first, 0..=count));
        }
        Clue::Rank => {
            demand(matches!(rest, [0 | 1]), "needs to say whether it may tie")?;
            return within("rank", first, 1..=4 * count);
        }
        Clue::Breaks => {
            let is_on_line = values.iter().all(|place| (0..=count).contains(place));
            return demand(is_on_line && values.is_sorted(), "needs its breaks in order");
        }
    };
    match values[..] {
        [value] => within(what, value, allowed),
        _ => Err(Misfit::Malformed(format!("needs one {what}"))),
    }
}

fn all_digits(digits: &[Value], range: Digits) -> Fit {
    let allowed = range.lowest.into()..=range.highest() as Value;
    strictly(digits.iter().try_for_each(|&digit| within("digit", digit, allowed.clone())))
}

fn check_weights(shape: &Shape, cells: &[Cell], values: &[Value]) -> Fit {
    demand([1, 1 + cells.len()].contains(&values.len()), "needs a weight for each cell")?;
    let weights = values[1..].iter().chain(std::iter::repeat(&1));
    let most = i64::from(window(shape, cells).highest()) + 1;
    let terms = weights.take(cells.len()).map(|&weight| i64::from(weight).abs() * most);
    let reach = terms.sum::<i64>().max(i64::from(values[0]).abs());
    demand(reach <= MAX_SUM, format_args!("has weights that could take it past {MAX_SUM}"))
}

fn check_lengths(lengths: &[Value], shortest: Value, count: Value) -> Fit {
    let total: i64 = lengths.iter().map(|&length| i64::from(length)).sum();
    let is_cut = total == i64::from(count) && lengths.iter().all(|&length| length >= shortest);
    demand(is_cut, "needs groups that have all its cells")
}
