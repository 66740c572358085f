use super::Transform;
use crate::runtime::random::{Purpose, Stream};
use crate::solve::classic::grid::{CELLS, EMPTY};

#[test]
fn a_clue_lands_on_every_cell_and_digit_equally_often() {
    let mut grid = EMPTY;
    grid[0] = 1;
    let mut counts = [0.0; CELLS * 9];
    for index in 0..100 * counts.len() {
        let (stream, mut copy) = (&mut Stream::new(2024, Purpose::Shuffle, index as u64, 0), EMPTY);
        Transform::draw(stream).apply(&grid, &mut copy);
        let cell = copy.iter().position(|&value| value != 0).unwrap();
        counts[9 * cell + usize::from(copy[cell] - 1)] += 1.0;
    }
    // With 728 degrees of freedom the mean is 728 and the standard deviation 38.
    let chi_squared: f64 = counts.iter().map(|count| (count - 100.0f64).powi(2) / 100.0).sum();
    assert!((600.0..860.0).contains(&chi_squared), "{chi_squared}");
}
