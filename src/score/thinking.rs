//! The parts of a model's text that may hold its answer: not its thinking, and only its last
//! `<answer>` element if it has one.

use std::ops::Range;

use memchr::{memchr3_iter, memrchr_iter};

/// The tags that open and close thinking, in the formats of various models and prompts.
const THINKING: [[&[u8]; 2]; 14] = [
    [b"<think>", b"</think>"],
    [b"<thinking>", b"</thinking>"],
    [b"<thought>", b"</thought>"],
    [b"<reasoning>", b"</reasoning>"],
    [b"<analysis>", b"</analysis>"],
    REFLECTION,
    [b"<scratchpad>", b"</scratchpad>"],
    [b"<seed:think>", b"</seed:think>"],
    [b"[THINK]", b"[/THINK]"],
    ["◁think▷".as_bytes(), "◁/think▷".as_bytes()],
    [b"<|START_THINKING|>", b"<|END_THINKING|>"],
    [b"<|begin_of_thought|>", b"<|end_of_thought|>"],
    [b"<|channel|>analysis", b"<|channel|>final"],
    [b"<|channel>thought", b"<channel|>"],
];
/// This may follow an answer, so a closing tag alone says nothing of what precedes it.
const REFLECTION: [&[u8]; 2] = [b"<reflection>", b"</reflection>"];
const END_OF_THINKING: &[u8] = THINKING[0][1];
const ANSWER: [&[u8]; 2] = [b"<answer>", b"</answer>"];
/// What stands between those tags where a text only mentions them.
const PLACEHOLDERS: [&[u8]; 4] = [b"", b"...", "…".as_bytes(), b"and"];
/// A bracket that is sought by its second byte, since frames share its first.
const TRIANGLE: &[u8] = "◁".as_bytes();

/// A piece of text that is no thinking.
#[derive(Clone, Copy, Debug)]
pub struct Said<'a> {
    pub text: &'a [u8],
    /// Whether it lies in an `<answer>` element.
    pub is_tagged: bool,
}

/// What a text says, last first. What precedes its last `</think>` is long, and can wait unless it
/// may hold the `<answer>` element.
pub fn said(text: &[u8]) -> impl Iterator<Item = Said<'_>> {
    let mut tags = memrchr_iter(b'<', text);
    let end = tags.find(|&at| has_tag(text, at, END_OF_THINKING));
    let (head, tail) = text.split_at(end.map_or(0, |at| at + END_OF_THINKING.len()));
    let (mut last, mut is_all) = said_in(tail);
    if !is_all && tags.any(|at| has_tag(text, at, ANSWER[1])) {
        (last, is_all) = (said_in(text).0, true);
    }
    last.into_iter().chain((!is_all).then_some(head).into_iter().flat_map(|head| said_in(head).0))
}

/// What a text says, last first, and whether that overrules all earlier text.
fn said_in(text: &[u8]) -> (Vec<Said<'_>>, bool) {
    let (mut parts, mut start, mut is_all) = (Vec::new(), 0, false);
    let (mut awaited, mut opened, mut element) = (None, None, None);
    for at in likely_tags(text) {
        let is = |tag| has_tag(text, at, tag);
        if let Some(close) = awaited {
            if is(close) {
                (awaited, start) = (None, at + close.len());
            }
        } else if is(ANSWER[0]) {
            opened = Some(at);
        } else if is(ANSWER[1]) {
            let content = |start: usize| text[start + ANSWER[0].len()..at].trim_ascii();
            let start = opened.take().filter(|&start| !PLACEHOLDERS.contains(&content(start)));
            element = start.map(|start| start..at).or(element);
        } else if let Some(&[_, close]) = THINKING.iter().find(|[open, _]| is(open)) {
            parts.push(start..at);
            awaited = Some(close);
        } else if let Some([_, close]) = THINKING.iter().find(|[_, close]| is(close))
            && *close != REFLECTION[1]
        {
            // The prompt opened this thinking.
            parts.clear();
            (start, opened, element, is_all) = (at + close.len(), None, None, true);
        }
    }
    parts.extend(awaited.is_none().then_some(start..text.len()));

    // A stop sequence leaves the last element open.
    let open = opened.map(|start| start..text.len());
    let is_tagged = element.is_some();
    let rest = element.unwrap_or(0..opened.unwrap_or(text.len()));
    let within = |(span, is_tagged): (Range<usize>, bool)| {
        parts.iter().rev().filter_map(move |part: &Range<usize>| {
            let text = text.get(part.start.max(span.start)..part.end.min(span.end))?;
            Some(Said { text, is_tagged })
        })
    };
    let spans = open.map(|span| (span, true)).into_iter().chain([(rest, is_tagged)]);
    (spans.flat_map(within).collect(), is_all || is_tagged)
}

/// Where tags may start. This rules out at a glance the brackets of lists and the tags of tables.
fn likely_tags(text: &[u8]) -> impl Iterator<Item = usize> {
    memchr3_iter(b'<', b'[', TRIANGLE[1], text).filter_map(|at| {
        let (start, name) = match text[at].is_ascii() {
            true => (at, &text[at + 1..]),
            false => (at.checked_sub(1)?, text[at - 1..].strip_prefix(TRIANGLE)?),
        };
        let letters = name.strip_prefix(b"/").unwrap_or(name).get(..3)?;
        letters.iter().all(|&it| it.is_ascii_alphabetic() || it == b'|').then_some(start)
    })
}

/// Whether a tag starts here, in either case. One between backticks is only being talked about.
fn has_tag(text: &[u8], at: usize, tag: &[u8]) -> bool {
    let end = at + tag.len();
    text.get(at..end).is_some_and(|it| it.eq_ignore_ascii_case(tag))
        && !(text[..at].ends_with(b"`") && text[end..].starts_with(b"`"))
}
