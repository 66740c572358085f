//! Free text as cells and what comes between them, from its end to its start.

use memchr::{memrchr2, memrchr3};

/// A piece of text that bears on where a grid is. Spaces, commas, quotes, brackets, frames, tags
/// and LaTeX commands do not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// Digits, symbols and blanks, with nothing between them.
    Cells(&'a [u8]),
    /// Punctuation that no row runs across.
    Stop,
    /// A word that names a row.
    Label,
    /// Any other word.
    Word,
    /// The start of a line.
    LineStart,
}

const NUMERAL: u8 = 1;
const BLANK: u8 = 2;
const UPPER: u8 = 4;
const LOWER: u8 = 8;

/// The class of each character that can be part of a word, else 0.
const CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut character = 0;
    while character < 128 {
        classes[character as usize] = match character {
            b'0'..=b'9' => NUMERAL,
            b'.' | b'_' | b'?' | b'-' | b'*' | b'x' | b'X' => BLANK,
            b'A'..=b'Z' => UPPER,
            b'a'..=b'z' => LOWER,
            _ => 0,
        };
        character += 1u8;
    }
    classes
};

/// Yields a text's tokens, last first.
pub struct Tokens<'a> {
    /// What is still to be read.
    pub text: &'a [u8],
    /// The size of the grid that is looked for. Above 9, letters can be cells.
    pub size: usize,
    /// Where the latest token ends.
    pub end: usize,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let (&last, rest) = self.text.split_last()?;
            self.end = self.text.len();
            let token = if CLASSES[usize::from(last)] != 0 {
                self.word()
            } else {
                self.text = rest;
                match last {
                    b'\n' => Some(Token::LineStart),
                    b':' | b';' | b'(' | b')' | b'=' => Some(Token::Stop),
                    b'|' if ends_in_empty_field(rest) => Some(Token::Cells(b"-")),
                    b'>' => {
                        self.text = before_attributes(rest).unwrap_or(rest);
                        None
                    }
                    b'}' => {
                        self.text = before_style(rest).unwrap_or(rest);
                        None
                    }
                    _ => None,
                }
            };
            if token.is_some() {
                return token;
            }
        }
    }
}

impl<'a> Tokens<'a> {
    /// Takes the word at the end of the text. Markup has no token.
    #[inline(always)]
    fn word(&mut self) -> Option<Token<'a>> {
        let (text, mut start, mut classes) = (self.text, self.text.len(), 0);
        while start > 0 && CLASSES[usize::from(text[start - 1])] != 0 {
            start -= 1;
            classes |= CLASSES[usize::from(text[start])];
        }
        let word;
        (self.text, word) = text.split_at(start);
        if classes & (UPPER | LOWER) == 0 {
            return Some(Token::Cells(if word == b"-1" { b"." } else { word }));
        }
        match (self.text, word) {
            ([.., b'\\'], b"n") => Some(Token::LineStart),
            // An escaped line end, as in JSON, runs into the next row.
            ([.., b'\\'], [b'n', cells @ ..]) if !cells[0].is_ascii_lowercase() => {
                self.text = &text[..=start];
                Some(
                    self.classify(cells, cells.iter().fold(0, |a, &c| a | CLASSES[usize::from(c)])),
                )
            }
            ([.., b'\\'], b"cdot" | b"square") | (_, b"null" | b"None") => Some(Token::Cells(b".")),
            ([.., b'\\' | b'<'] | [.., b'<', b'/'], _) => None,
            _ => Some(self.classify(word, classes)),
        }
    }

    #[inline(always)]
    fn classify(&self, word: &'a [u8], classes: u8) -> Token<'a> {
        let letters = classes & (UPPER | LOWER);
        let bare = &word[word.iter().take_while(|&&c| c == b'*').count()..];
        let is_label = match bare {
            [b'r' | b'R', b'o' | b'O', b'w' | b'W', rest @ ..] => rest.first() != Some(&b's'),
            [b'r' | b'R', b'0'..=b'9', ..] => word.len() < self.size,
            _ => false,
        };
        if is_label {
            Token::Label
        } else if letters == 0 || self.size > 9 && self.are_symbols(word, classes) {
            Token::Cells(word)
        } else if bare.len() == 1 {
            Token::Label
        } else {
            Token::Word
        }
    }

    /// Whether a word with letters is cells of a large grid, and not prose such as "be" or "Done".
    fn are_symbols(&self, word: &[u8], classes: u8) -> bool {
        let is_symbol = |c: u8| c.to_ascii_uppercase() < b'A' + self.size as u8;
        let is_short_prose =
            classes & (NUMERAL | UPPER) == 0 && (2..self.size).contains(&word.len());
        classes & (UPPER | LOWER) != UPPER | LOWER
            && !is_short_prose
            && word.iter().all(|&c| CLASSES[usize::from(c)] == BLANK || is_symbol(c))
    }
}

/// What precedes an HTML tag such as `<td class="given"`, if the text ends in one. The search
/// stops at the previous `>`, so no text is searched twice.
fn before_attributes(text: &[u8]) -> Option<&[u8]> {
    let (before, tag) = text.split_at(memrchr3(b'<', b'>', b'\n', text)?);
    let mut words = tag.strip_prefix(b"<")?.split(|&character| character == b' ');
    let is_tag = words.next()?.first()?.is_ascii_alphabetic() && words.next()?.contains(&b'=');
    is_tag.then_some(before)
}

/// What precedes a LaTeX argument that is not printed, as in `\color{blue`, if the text ends in one.
fn before_style(text: &[u8]) -> Option<&[u8]> {
    let (before, argument) = text.split_at(memrchr2(b'{', b'}', text)?);
    let is_style = before.ends_with(b"color") || before.ends_with(b"\\cline");
    (is_style && argument[0] == b'{').then_some(before)
}

/// Whether the text ends in a table's field that holds only spaces.
fn ends_in_empty_field(text: &[u8]) -> bool {
    let spaces = text.iter().rev().take_while(|&&character| character == b' ').count();
    spaces > 0 && text[..text.len() - spaces].ends_with(b"|")
}
