//! Text to cells and back.

pub mod find;
pub mod frame;
mod labels;
pub mod line;
pub mod lzstring;
pub mod scan;
