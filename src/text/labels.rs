//! The words beside the puzzles of a file, kept for the rules that tell a label from a variant's name.

const SLOTS: usize = 64;

/// Labels repeat, and most repeats are left out, so that there is little to search.
pub struct Labels<'a> {
    /// A line for each.
    pub words: Vec<u8>,
    /// The latest with each hash.
    seen: [&'a [u8]; SLOTS],
}

impl<'a> Labels<'a> {
    pub const NONE: Self = Self { words: Vec::new(), seen: [&[]; SLOTS] };

    /// Adds what stands on one side of a puzzle, unless there is no memory for it.
    #[inline(always)]
    pub fn add(&mut self, text: &'a [u8]) -> bool {
        // Numbers name no rule, even in hexadecimal.
        if !text.iter().any(|byte| byte | 0x20 > b'f') {
            return true;
        }
        let is_wordy = |&byte: &u8| byte >= b'A';
        let first = text.iter().position(is_wordy).unwrap_or(0);
        let last = text.iter().rposition(is_wordy).unwrap_or(0);
        // A bracket after the last letter may make it the name of a class.
        let label = &text[first..text.len().min(last + 2)];
        let hash = label.len() + 3 * usize::from(text[last]) + usize::from(label[label.len() / 2]);
        if std::mem::replace(&mut self.seen[hash % SLOTS], label) == label {
            return true;
        }
        let has_room = self.words.try_reserve(label.len() + 1).is_ok();
        if has_room {
            self.words.extend(label.iter().chain(b"\n"));
        }
        has_room
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_each_wording_once_and_no_numbers() {
        let mut labels = Labels::NONE;
        for text in ["1,easy,", "00af3e,2.5", "22,easy,7", ",Anti-Knight 2", "[1, 2]", "Grid(1)"] {
            assert!(labels.add(text.as_bytes()));
        }
        assert_eq!(labels.words, b"easy,\nAnti-Knight \n[1, 2]\nGrid(\n");
    }
}
