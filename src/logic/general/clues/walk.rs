//! Reading along a line with a machine. All that matters of the cells so far is the state that they
//! lead to, so the states are the cases that one must keep in mind.

use super::Clue;
use super::reading::{Form, Reading};
use crate::logic::general::atlas::Atlas;
use crate::rules::constraints::{BREAK, Machine, State, Value};
use crate::rules::geometry::mask_of;

/// How many steps of the machine a walk may look at.
const PATIENCE: usize = 1 << 16;

/// Keeps the digits that are on some way from a start to an end, unless there are too many ways.
pub fn along(atlas: &Atlas, clue: &Clue, machine: &Machine, reading: &mut Reading) -> Option<()> {
    // The index of each cell in turn, with `None` for a break.
    let breaks = &clue.part()?.values;
    let mut line = Vec::from_iter((0..clue.cells.len()).map(Some));
    breaks.iter().rev().for_each(|&at| line.insert(at as usize, None));
    let ranges = Vec::from_iter(clue.cells.iter().map(|&cell| atlas.shape().digits_at(cell)));
    // The mask of a digit that the machine reads at some place, if it is an option there.
    let option = |place: Option<usize>, read: Value| match place {
        None => (read == BREAK).then_some(0),
        Some(at) => {
            ranges[at].rank(read.into()).map(mask_of).filter(|bit| reading.options[at] & bit != 0)
        }
    };
    let (mut layers, mut patience) = (vec![machine.starts().to_vec()], PATIENCE);
    for &place in &line {
        let states = layers.last()?;
        patience =
            patience.checked_sub(states.iter().map(|&state| machine.steps(state).len()).sum())?;
        layers.push(machine.after(states, |read| option(place, read).is_some()));
    }
    let states = layers.iter().map(Vec::len).max()?;
    let (mut live, mut kept): (Vec<State>, _) = (layers.pop()?, vec![0; clue.cells.len()]);
    live.retain(|&state| machine.is_end(state));
    for (&place, mut layer) in line.iter().zip(layers).rev() {
        layer.retain(|&state| {
            let onward =
                machine.steps(state).iter().filter(|step| live.binary_search(&step.1).is_ok());
            let digits =
                onward.filter_map(|step| option(place, step.0)).reduce(|all, bit| all | bit);
            place.zip(digits).into_iter().for_each(|(at, digits)| kept[at] |= digits);
            digits.is_some()
        });
        live = layer;
    }
    reading.start(Form::Walk { states });
    reading.add(|masks| {
        masks.copy_from_slice(&kept);
        (!live.is_empty()).then_some(0)
    });
    Some(())
}
