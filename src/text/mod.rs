//! Text to cells and back.

pub mod find;
pub mod frame;
pub mod line;
pub mod lzstring;
pub mod scan;
