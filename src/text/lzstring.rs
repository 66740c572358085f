//! lz-string's Base64 form, in which links carry their puzzles.
//!
//! It is LZW over UTF-16 units. Code 0 brings in a new unit of 8 bits and code 1 one of 16, code 2
//! ends the stream, and codes from 3 are the phrases met so far. A code is as wide as the number of
//! codes in use. Values go lowest bit first into characters that fill from their highest bit.
//!
//! Output can grow with the square of the input, and the libraries for this format set no limit.

use std::collections::HashMap;
use std::ops::Range;

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const NARROW: usize = 0;
const WIDE: usize = 1;
const END: usize = 2;
const FIRST_PHRASE: usize = 3;

const SLASH: u8 = 63;
/// How many lost slashes are put back, and how many places are tried for each.
const REPAIRS: usize = 8;
/// Each try decodes from the start, and no longer link gets through a server anyway.
const LONGEST_REPAIRED: usize = 1 << 16;

/// Why a payload gave no text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadPayload {
    /// It unpacks to more than the limit.
    TooLong,
    /// It stops making sense at this character.
    Damaged(usize),
}

fn code_width(codes: usize) -> usize {
    codes.ilog2() as usize + 1
}

/// Packs text exactly as lz-string's `compressToBase64` does.
pub fn pack(text: &str) -> String {
    let units: Vec<u16> = text.encode_utf16().collect();
    let mut bits = Vec::new();
    let mut put = |value: usize, width| bits.extend((0..width).map(|bit| (value >> bit & 1) as u8));
    // A phrase is a shorter phrase, or none, and one more unit.
    let mut phrases: HashMap<(Option<usize>, u16), usize> = HashMap::new();
    let (mut codes, mut at, mut previous) = (FIRST_PHRASE, 0, None);
    while let Some(&first) = units.get(at) {
        let width = code_width(codes);
        let known = phrases.get(&(None, first)).copied();
        let mut phrase = known.unwrap_or(codes);
        if known.is_none() {
            phrases.insert((None, first), codes);
            codes += 1;
        }
        if previous.is_some() {
            phrases.insert((previous, first), codes);
            codes += 1;
        }
        at += 1;
        if known.is_some() {
            while let Some(&longer) = units.get(at).and_then(|&u| phrases.get(&(Some(phrase), u))) {
                (phrase, at) = (longer, at + 1);
            }
            put(phrase, width);
        } else {
            put(if first < 256 { NARROW } else { WIDE }, width);
            put(first.into(), if first < 256 { 8 } else { 16 });
        }
        previous = Some(phrase);
    }
    put(END, code_width(codes));

    bits.resize((bits.len() / 6 + 1) * 6, 0);
    let sextets = bits.chunks(6).map(|six| six.iter().fold(0, |high, &bit| high << 1 | bit));
    let payload: String = sextets.map(|sextet| char::from(ALPHABET[usize::from(sextet)])).collect();
    let padding = "=".repeat(payload.len().next_multiple_of(4) - payload.len());
    payload + &padding
}

/// Unpacks a payload, with or without its padding, to at most `limit` UTF-16 units.
///
/// Servers and chat programs collapse `//` in a link. The stream then fails soon after that slash,
/// so the slashes just before a failure are doubled in turn, and whichever gets furthest is kept.
pub fn unpack(payload: &str, limit: usize) -> Result<String, BadPayload> {
    let sextet = |(at, byte)| match ALPHABET.iter().position(|&letter| letter == byte) {
        Some(value) => Ok(value as u8),
        None => Err(BadPayload::Damaged(at)),
    };
    let characters = payload.trim_end_matches('=').bytes().enumerate();
    let mut sextets = characters.map(sextet).collect::<Result<Vec<_>, _>>()?;
    let first_failure = match decode(&sextets, limit) {
        Err(BadPayload::Damaged(at)) if sextets.len() <= LONGEST_REPAIRED => at,
        result => return result,
    };
    let mut failure = first_failure;
    for _ in 0..REPAIRS {
        let slashes = (0..failure.min(sextets.len())).rev().filter(|&at| sextets[at] == SLASH);
        let mut best = None;
        for slash in slashes.take(REPAIRS) {
            let mended = [&sextets[..=slash], &sextets[slash..]].concat();
            match decode(&mended, limit) {
                Ok(text) => return Ok(text),
                Err(BadPayload::Damaged(at)) if at > failure + 1 => {
                    (failure, best) = (at, Some(mended))
                }
                Err(_) => {}
            }
        }
        let Some(mended) = best else { break };
        sextets = mended;
    }
    Err(BadPayload::Damaged(first_failure))
}

fn decode(sextets: &[u8], limit: usize) -> Result<String, BadPayload> {
    let mut bits = BitReader { sextets, at: 0 };
    let mut units: Vec<u16> = Vec::new();
    // Every phrase is somewhere in the output already.
    let mut phrases: Vec<Range<usize>> = Vec::new();
    let mut previous: Option<Range<usize>> = None;
    loop {
        let start = units.len();
        let code = bits.take(code_width(FIRST_PHRASE + phrases.len()))?;
        match code {
            NARROW | WIDE => {
                units.push(bits.take(if code == NARROW { 8 } else { 16 })? as u16);
                phrases.push(start..start + 1);
            }
            END if sextets.len() <= bits.at / 6 + 1 => return Ok(String::from_utf16_lossy(&units)),
            END => return Err(bits.damaged()),
            _ => {}
        }
        phrases.extend(previous.map(|phrase| phrase.start..phrase.end + 1));
        if code >= FIRST_PHRASE {
            // One unit at a time, since the newest phrase ends with its own first unit.
            for at in phrases.get(code - FIRST_PHRASE).ok_or(bits.damaged())?.clone() {
                units.push(units[at]);
            }
        }
        if units.len() > limit {
            return Err(BadPayload::TooLong);
        }
        previous = Some(start..units.len());
    }
}

struct BitReader<'a> {
    sextets: &'a [u8],
    at: usize,
}

impl BitReader<'_> {
    fn take(&mut self, width: usize) -> Result<usize, BadPayload> {
        (0..width).try_fold(0, |value, bit| {
            let sextet = self.sextets.get(self.at / 6).ok_or(self.damaged())?;
            let is_set = sextet >> (5 - self.at % 6) & 1;
            self.at += 1;
            Ok(value | usize::from(is_set) << bit)
        })
    }

    fn damaged(&self) -> BadPayload {
        BadPayload::Damaged(self.at / 6)
    }
}
