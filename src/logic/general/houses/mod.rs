//! The techniques that need only houses, and which cells see each other.

pub mod families;
pub mod fish;
pub mod leftovers;
pub mod sets;
pub mod singles;
pub mod uniqueness;

use crate::rules::geometry::bits_of;

/// Offers `visit` each choice of `size` among the sets in `pool` whose union has `width` members,
/// as (the choice, the union), until it accepts one.
fn find_choice<T>(
    sets: &[u32],
    pool: u32,
    (size, width): (u32, u32),
    visit: &mut impl FnMut(u32, u32) -> Option<T>,
) -> Option<T> {
    fn extend<T>(
        sets: &[u32],
        (pool, chosen, union): (u32, u32, u32),
        (wanted, width): (u32, u32),
        visit: &mut impl FnMut(u32, u32) -> Option<T>,
    ) -> Option<T> {
        (pool.count_ones() >= wanted).then_some(())?;
        bits_of(pool).find_map(|index| {
            let (chosen, union) = (chosen | 1 << index, union | sets[index]);
            match (wanted, union.count_ones()) {
                (1, count) if count == width => visit(chosen, union),
                (2.., count) if count <= width => {
                    let later = pool & !1 << index;
                    extend(sets, (later, chosen, union), (wanted - 1, width), visit)
                }
                _ => None,
            }
        })
    }
    extend(sets, (pool, 0, 0), (size, width), visit)
}

/// The same for a union of `size` members, among the sets that have at least two.
fn find_locked_set<T>(
    sets: &[u32],
    size: u32,
    mut visit: impl FnMut(u32, u32) -> Option<T>,
) -> Option<T> {
    let fits = |set: &u32| u32::from((2..=size).contains(&set.count_ones()));
    let pool = sets.iter().rev().fold(0, |pool, set| pool << 1 | fits(set));
    find_choice(sets, pool, (size, size), &mut visit)
}

/// The items at the set bits.
pub fn picked<T: Copy>(items: &[T], bits: u32) -> Vec<T> {
    bits_of(bits).map(|index| items[index]).collect()
}
