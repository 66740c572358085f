//! Lookup tables for one digit's places in one band, computed from their definitions.
//!
//! ```text
//! places: bit 9·row + column      triads: bit 3·row + box
//!   0  1  2 |  3  4  5 |  6  7  8       0 | 1 | 2
//!   9 10 11 | 12 13 14 | 15 16 17       3 | 4 | 5
//!  18 19 20 | 21 22 23 | 24 25 26       6 | 7 | 8
//! ```

/// Every cell of a band.
pub const BAND: u32 = (1 << 27) - 1;
/// The first row of a band.
pub const ROW: u32 = 0o777;
/// The first column of a band. Multiplying by it repeats a row in all three.
pub const COLUMN: u32 = 0o001_001_001;
const BOX: u32 = 7 * COLUMN;

macro_rules! table {
    ($length:literal, |$index:ident| $entry:expr) => {{
        let mut table = [0; $length];
        let mut $index = 0;
        while $index < $length {
            table[$index] = $entry;
            $index += 1;
        }
        table
    }};
}

/// For a row's places, the boxes that hold any.
pub static TRIADS: [u8; 512] = table!(512, |row| {
    (row & 0o007 != 0) as u8 | ((row & 0o070 != 0) as u8) << 1 | ((row & 0o700 != 0) as u8) << 2
});

/// For a band's triads, the cells of those that some choice of one per row and box includes.
pub static BAND_RULE: [u32; 512] = table!(512, |triads| {
    const BOX_ORDERS: [[usize; 3]; 6] =
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let (mut cells, mut order) = (0, 0);
    while order < 6 {
        let [a, b, c] = BOX_ORDERS[order];
        if triads >> a & triads >> (3 + b) & triads >> (6 + c) & 1 != 0 {
            cells |= 7 << (3 * a) | 7 << (9 + 3 * b) | 7 << (18 + 3 * c);
        }
        order += 1;
    }
    cells
});

/// For a band's columns, their cells moved round each box: by one in the low half, by two in the
/// high half.
pub static ROTATED_COLUMNS: [u64; 512] = table!(512, |columns| {
    let by_one = (columns >> 1 & 0o333 | columns << 2 & 0o444) as u64;
    let by_two = (columns >> 2 & 0o111 | columns << 1 & 0o666) as u64;
    (by_one | by_two << 32) * COLUMN as u64
});

/// For a cell of a band, all but the other cells of its box. Past the band, every cell.
pub static OUTSIDE_BOX: [u32; 33] =
    table!(33, |cell| if cell < 27 { !(BOX << (cell % 9 / 3 * 3)) | 1 << cell } else { BAND });
