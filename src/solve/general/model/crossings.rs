//! Two connected areas that share no cell cannot cross.
//!
//! So they do not take opposite corners of a 2x2 square, and do not alternate around the edge of
//! their frame. Both are the usual reasoning of Yin-Yang puzzles.

use crate::rules::Shape;
use crate::rules::geometry::{Cell, Mask};

/// The rings of cells that two areas among some sorted `cells` may not alternate around.
pub fn rings(shape: &Shape, cells: &[Cell]) -> Vec<Vec<Cell>> {
    let (first, height, width) = shape.frame(cells[0]);
    let around = |(top, left): (usize, usize), (bottom, right): (usize, usize)| {
        let places = (left..right).map(|column| (top, column));
        let places = places.chain((top..bottom).map(|row| (row, right)));
        let places = places.chain((left..right).rev().map(|column| (bottom, column + 1)));
        let places = places.chain((top..bottom).rev().map(|row| (row + 1, left)));
        let ring = places.map(|(row, column)| first + row * width + column);
        Vec::from_iter(ring.filter(|cell| cells.binary_search(cell).is_ok()))
    };
    let corners = (1..height).flat_map(|row| (1..width).map(move |column| (row, column)));
    let squares = corners.map(|(row, column)| around((row - 1, column - 1), (row, column)));
    let edge = (height > 1 && width > 1).then(|| around((0, 0), (height - 1, width - 1)));
    squares.chain(edge).filter(|ring| ring.len() >= 4).collect()
}

/// Keeps the areas of these digits from alternating around a ring.
#[inline(always)]
pub fn keep_apart(masks: &mut [Mask], areas: [Mask; 2]) {
    let owner = |mask: Mask| areas.iter().position(|digits| mask & !digits == 0);
    let mut owners = masks.iter().enumerate().filter_map(|(at, &mask)| Some((at, owner(mask)?)));
    let Some(start) = owners.next() else { return };
    if owners.all(|(_, area)| area == start.1) {
        return;
    }
    // Both are on the ring, so neither can come between two cells of the other.
    let (count, mut last, mut changes) = (masks.len(), start, 0);
    for at in start.0 + 1..=start.0 + count {
        let wrapped = |at: usize| if at < count { at } else { at - count };
        if let Some(area) = owner(masks[wrapped(at)]) {
            if area == last.1 {
                (last.0 + 1..at).for_each(|between| masks[wrapped(between)] &= !areas[1 - area]);
            }
            (changes, last) = (changes + usize::from(area != last.1), (at, area));
        }
    }
    if changes > 2 {
        masks[start.0] = 0;
    }
}
