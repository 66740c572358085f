//! Each technique on a position built for it, and on a near miss where it must stay silent.
//!
//! A position starts with every candidate everywhere, and is narrowed by terms:
//! `r1c15=12` leaves those cells only 1 and 2, and `5@b1=r1c12+r2c1` leaves 5 only those places in
//! box 1. A term of 81 characters is a grid. An outcome is `r1c9=9` or terms like `r1c456<>5`.

use std::collections::BTreeSet;

use bitdoku::logic::classic::{Position, Scope, Step, hint};
use bitdoku::logic::general::Atlas;
use bitdoku::logic::{Ladder, Lesson, Technique, Technique::*, Techniques, Tenths};
use bitdoku::runtime::threads::Unwatched;
use bitdoku::solve::classic::grid::{CELLS, EMPTY, House};
use bitdoku::solve::classic::sets::{Cells, Digits};

/// The technique, its rating, the position, the edit that spoils it, and the outcome.
type Case = (Technique, Tenths, &'static str, (&'static str, &'static str), &'static str);

const EIGHT_IN_A_ROW: &str =
    "12345678.........................................................................";
const GRAVE: &str =
    "6291.37.4473.26..1158497263395..4612264319875817265349.82.314.6.416.2.38536948127";
const RING: &str = "r1c1=12 r1c5=23 r5c5=34 r5c1=14";
const AROUND_RING: &str = "r1c2346789<>2 r2346789c5<>3 r5c2346789<>4 r2346789c1<>1";
const FISH: &str = "5@r1=r1c14 5@r4=r4c47 5@r7=r7c17";

#[rustfmt::skip]
const EXPLAINER: &[Case] = &[
    (FullHouse, 10, EIGHT_IN_A_ROW, ("8", "."), "r1c9=9"),
    (HiddenSingle, 12, "5@b1=r1c1", ("r1c1", "r1c1+r2c2"), "r1c1=5"),
    (HiddenSingle, 15, "5@c4=r6c4", ("r6c4", "r69c4"), "r6c4=5"),
    (DirectPointing, 17, "5@b1=r1c12 5@b2=r1c4+r2c5", ("r2c5", "r2c56"), "r2c5=5"),
    (DirectClaiming, 19, "5@r1=r1c12 5@r2=r2c15", ("r2c15", "r2c159"), "r2c5=5"),
    (DirectHiddenPair, 20, "12@r1=r1c14 3@r1=r1c19", ("c19", "c189"), "r1c9=3"),
    (NakedSingle, 23, "r5c5=7", ("7", "78"), "r5c5=7"),
    (DirectHiddenTriple, 25, "123@r1=r1c147 4@r1=r1c19", ("c147", "c1478"), "r1c9=4"),
    (Pointing, 26, "5@b1=r1c12", ("r1c12", "r1c12+r2c1"), "r1c456789<>5"),
    (Claiming, 28, "5@r1=r1c12", ("c12", "c124"), "r23c123<>5"),
    (NakedPair, 30, "r1c1=12 r1c5=12", ("c5=12", "c5=123"), "r1c2346789<>12"),
    (XWing, 32, "5@r1=r1c15 5@r5=r5c15", ("r5c15", "r5c16"), "r2346789c15<>5"),
    (HiddenPair, 34, "12@r1=r1c14", ("c14", "c147"), "r1c14<>3456789"),
    (NakedTriple, 36, "r1c1=12 r1c4=23 r1c7=13", ("=13", "=14"), "r1c235689<>123"),
    (Swordfish, 38, FISH, ("r7c17", "r7c18"), "r235689c147<>5"),
    (HiddenTriple, 40, "123@r1=r1c147", ("c147", "c1478"), "r1c147<>456789"),
    (XyWing, 42, "r1c1=12 r1c5=13 r5c1=23", ("=23", "=24"), "r5c5<>3"),
    (XyzWing, 44, "r1c1=123 r1c5=13 r2c2=23", ("r2c2", "r5c1"), "r1c23<>3"),
    // In four boxes, a rectangle cannot swap its digits.
    (UniqueRectangle, 45, "r1c14=12 r2c1=12", ("r2c1", "r4c1"), "r2c4<>12"),
    (UniqueRectangle, 45, "r12c1=12 r1c4=123 r2c4=123", ("r2c4=123", "r2c4=124"), "r12c56<>3 r3c456<>3 r456789c4<>3"),
    (UniqueRectangle, 46, "r12c1=12 r1c4=123 r2c4=124 r5c4=34", ("=34", "=35"), "r346789c4<>34"),
    (UniqueRectangle, 45, "r12c1=12 r1c4=123 r2c4=124 12@c4=r125c4", ("r125", "r1258"), "r5c4<>3456789"),
    (UniqueRectangle, 45, "r12c1=12 1@c4=r12c4", ("r12c4", "r125c4"), "r12c4<>2"),
    (UniqueLoop, 46, "r1c14=12 r2c47=12 r3c7=12", ("r3c7=12", "r3c7=13"), "r3c1<>12"),
    (NakedQuad, 50, "r1c1=12 r1c4=23 r1c7=34 r1c9=14", ("=14", "=15"), "r1c23568<>1234"),
    (Jellyfish, 52, "5@r1=r1c14 5@r4=r4c47 5@r7=r7c79 5@r9=r9c19", ("r9c19", "r9c29"), "r23568c1479<>5"),
    (HiddenQuad, 54, "1234@r1=r1c1479", ("c1479", "c14789"), "r1c1479<>56789"),
    (Bug, 56, GRAVE, ("6291.37.4473.26..1", "6291..7.4473..6..1"), "r2c8<>89"),
    (AlignedPairExclusion, 62, "r1c2=234 r1c5=12 r2c3=13 r1c9=14", ("234", "2345"), "r1c1<>1"),
    (XCycle, 65, FISH, ("r7c17", "r7c18"), "r235689c147<>5"),
    (YCycle, 66, RING, ("=14", "=45"), AROUND_RING),
    (XChain, 66, "5@c1=r15c1 5@c5=r25c5", ("r25c5", "r258c5"), "r1c4<>5"),
    (MixedCycle, 71, "r1c1=12 2@c5=r15c5 r5c2=23 r2c2=13", ("=13", "=34"), "r1c2346789<>2 r5c1346789<>2 r3c2<>2 r46c1<>2 r1346789c2<>3 r1c23<>1 r2c13<>1 r3c123<>1"),
    (ForcingChain, 71, "r1c1=12 r5c9=12 2@c5=r15c5", ("r15c5", "r158c5"), "r1c9<>1"),
    (AlignedTripleExclusion, 75, "r1c2=23 r1c3=45 r1c5=124 r1c8=125 r2c1=134 r3c1=135", ("r1c3=45", "r1c3=456"), "r1c1<>1"),
    (Nishio, 76, "5@b1=r1c12+r2c1 5@c5=r15c5", ("r2c1", "r2c13"), "r5c1<>5"),
    (MultipleForcingChain, 83, "r1c1=123 r1c5=14 r1c6=24 r1c7=34", ("=123", "=1235"), "r1c4<>4"),
    (DynamicForcingChain, 87, "r1c1=123 r1c5=13 r2c2=23", ("=123", "=1234"), "r1c2<>3"),
    (DynamicForcingChainPlus, 91, "r1c1=123 r1c5=12 r1c9=124 r5c9=34", ("=34", "=345"), "r5c1<>3"),
];

#[rustfmt::skip]
const MODERN: &[Case] = &[
    (NakedPair, 30, "r1c12=12", ("c12=12", "c12=123"), "r1c3456789<>12 r23c123<>12"),
    (RemotePair, 37, "r1c15=12 r5c5=12 r5c9=12", ("r5c9", "r6c9"), "r1c2346789<>12 r5c1234678<>12 r2346789c5<>12"),
    (Skyscraper, 39, "5@c1=r15c1 5@c5=r25c5", ("r25c5", "r26c5"), "r1c46<>5 r2c23<>5"),
    (TwoStringKite, 41, "5@r1=r1c27 5@c1=r27c1", ("r27c1", "r47c1"), "r7c7<>5"),
    (TurbotFish, 43, "5@b1=r1c2+r3c3 5@c7=r17c7", ("r17c7", "r47c7"), "r7c3<>5"),
    // Where a corner lacks a digit, that may be what makes these pencil marks unique.
    (UniqueRectangle, 45, "r1c14=12 r2c1=12", ("r2c1=12", "r2c1=12 r2c4=134"), "r2c4<>12"),
    (UniqueRectangle, 45, "r12c1=12 r1c4=123 r2c4=123", ("r2c4=123", "r2c4=13"), "r12c56<>3 r3c456<>3 r456789c4<>3"),
    (UniqueRectangle, 45, "r12c1=12 r1c4=123 r2c4=124 r5c4=34", ("=34", "=35"), "r346789c4<>34"),
    (UniqueRectangle, 45, "r12c1=12 1@c4=r12c4", ("r12c4", "r125c4"), "r12c4<>2"),
    (UniqueRectangle, 45, "r1c1=12 r1c4=123 r2c1=123 r2c4=12", ("r2c1=123", "r2c1=124"), "r1c23<>3 r2c56<>3"),
    (UniqueRectangle, 45, "r1c1=12 r2c4=12 1@r1=r1c14 1@r2=r2c14", ("r2c14", "r2c147"), "r1c4+r2c1<>1"),
    (WWing, 46, "r1c1=12 r5c5=12 1@r9=r9c15", ("r9c15", "r9c16"), "r1c5+r5c1<>2"),
    (EmptyRectangle, 47, "5@b1=r1c123+r23c1 5@c7=r17c7", ("r23c1", "r23c1+r2c2"), "r7c1<>5"),
    (FinnedXWing, 48, "5@r1=r1c15 5@r5=r5c156", ("c156", "c157"), "r46c5<>5"),
    (FinnedXWing, 48, "5@r1=r1c15 5@r5=r5c146", ("c146", "c147"), "r46c5<>5"),
    (HiddenRectangle, 49, "r1c1=12 1@r2=r2c14 1@c4=r12c4", ("r12c4", "r125c4"), "r2c4<>2"),
    (SimpleColoring, 51, "5@r1=r1c15 5@c5=r15c5 5@b5=r5c5+r6c6", ("r6c6", "r6c46"), "r6c1<>5"),
    (SimpleColoring, 51, "5@r1=r1c15 5@c5=r15c5 5@r5=r5c25 5@c2=r25c2", ("r15c5", "r158c5"), "r1c1+r2c2+r5c5<>5"),
    (UniqueLoop, 53, "r1c14=12 r2c47=12 r3c7=12", ("r3c7=12", "r3c7=13"), "r3c1<>12"),
    (FinnedSwordfish, 55, "5@r1=r1c14 5@r4=r4c47 5@r7=r7c178", ("c178", "c1278"), "r89c7<>5"),
    (WxyzWing, 57, "r1c1=1234 r1c5=14 r1c6=24 r2c2=34", ("r2c2", "r5c1"), "r1c23<>4"),
    (FinnedJellyfish, 58, "5@r1=r1c14 5@r4=r4c47 5@r7=r7c79 5@r9=r9c129", ("c129", "c1259"), "r8c1<>5"),
    (SueDeCoq, 60, "r1c12=1234 r1c5=12 r2c3=34", ("=34", "=35"), "r1c346789<>12 r1c3+r2c12+r3c123<>34"),
    (XChain, 66, "5@c1=r15c1 5@c5=r58c5 5@c9=r28c9", ("r28c9", "r248c9"), "r1c78+r2c23<>5"),
    (XChain, 66, FISH, ("r7c17", "r7c178"), "r235689c147<>5"),
    (XyChain, 68, "r1c1=12 r1c5=23 r5c5=34 r5c9=14", ("=14", "=45"), "r1c9+r5c1<>1"),
    (XyChain, 68, RING, ("=14", "=45"), AROUND_RING),
    (Aic, 70, "r1c1=12 r5c9=12 2@c5=r15c5", ("r15c5", "r158c5"), "r1c9+r5c1<>1"),
    (Aic, 70, "r1c1=12 r5c4=12 2@b2=r1c456+r23c4", ("r23c4", "r23c45"), "r1c4+r5c1<>1"),
    (AlsXz, 72, "r1c1=12 r1c5=23 r5c1=14 r5c6=34", ("=34", "=45"), "r456c5+r123c6<>3"),
    (AlsXz, 72, RING, ("=14", "=45"), AROUND_RING),
    (AlsXyWing, 73, "r1c1=12 r1c5=134 r2c5=34 r5c1=23", ("=23", "=25"), "r5c5<>3"),
    (Aic, 74, "r1c1=12 2@c5=r15c5 r5c8=123 r5c9=13", ("=123", "=1234"), "r5c1<>1"),
];

fn cases() -> impl Iterator<Item = (Ladder, Case)> {
    let of = |ladder, cases: &'static [Case]| cases.iter().map(move |&case| (ladder, case));
    of(Ladder::Explainer, EXPLAINER).chain(of(Ladder::Modern, MODERN))
}

fn digits(text: &str) -> Digits {
    text.bytes().map(|digit| digit - b'0').collect()
}

fn cells(text: &str) -> Cells {
    let mut cells = Cells::NONE;
    for block in text.split('+') {
        let (rows, columns) = block[1..].split_once('c').unwrap();
        for row in digits(rows).iter() {
            cells |=
                digits(columns).iter().map(|column| usize::from(9 * row + column - 10)).collect();
        }
    }
    cells
}

fn house(text: &str) -> House {
    let index = text[1..].parse::<usize>().unwrap() - 1;
    match &text[..1] {
        "r" => House::row(index),
        "c" => House::column(index),
        _ => House::r#box(index),
    }
}

fn position(terms: &str) -> Position {
    let (mut grid, mut marks) = (EMPTY, [Digits::ALL; CELLS]);
    for term in terms.split(' ') {
        let Some((left, right)) = term.split_once('=') else {
            grid = crate::common::grid(term);
            continue;
        };
        let (place, removed) = match left.split_once('@') {
            Some((what, name)) => (house(name).cells() - cells(right), digits(what)),
            None => (cells(left), Digits::ALL - digits(right)),
        };
        place.iter().for_each(|cell| marks[cell] -= removed);
    }
    Position::new(&grid, &marks)
}

fn find(ladder: Ladder, technique: Technique, terms: &str) -> Option<Step> {
    let scope = Scope { techniques: Techniques::of(&[technique]), ..ladder.into() };
    hint(&position(terms), scope, &Unwatched).unwrap()
}

/// Each (cell, digit, whether it is placed) of an outcome.
fn effects(outcome: &str) -> BTreeSet<(usize, u8, bool)> {
    let effects = outcome.split(' ').flat_map(|term| {
        let (place, what) = term.split_once('=').or(term.split_once("<>")).unwrap();
        let in_cell = move |cell| digits(what).iter().map(move |d| (cell, d, term.contains('=')));
        cells(place).iter().flat_map(in_cell)
    });
    effects.collect()
}

fn lesson(step: &Step, terms: &str) -> Lesson {
    Lesson::new(Atlas::classic(), &(&position(terms)).into(), &step.into())
}

#[test]
fn each_technique_finds_its_pattern() {
    for (ladder, (technique, rating, terms, _, outcome)) in cases() {
        let step =
            find(ladder, technique, terms).unwrap_or_else(|| panic!("no {technique:?} in {terms}"));
        let placed = step.placement.iter().map(|c| (c.cell, c.digit, true));
        let found = placed.chain(step.eliminations.iter().map(|c| (c.cell, c.digit, false)));
        let lesson = lesson(&step, terms);
        assert_eq!(
            (step.technique, step.rating, found.collect()),
            (technique, rating, effects(outcome)),
            "{terms}: {lesson:?}"
        );
    }
}

#[test]
fn each_technique_passes_over_a_near_miss() {
    for (ladder, (technique, _, terms, (from, to), _)) in cases() {
        let spoiled = terms.replacen(from, to, 1);
        let lesson = find(ladder, technique, &spoiled).map(|step| lesson(&step, &spoiled));
        assert!(lesson.is_none(), "{technique:?} in {spoiled}: {lesson:?}");
    }
}

/// Nested chains find a step in any proper puzzle with a choice left: `test_explain.py` has theirs.
#[test]
fn every_other_classic_technique_has_a_case() {
    let classic = [Ladder::Explainer, Ladder::Modern].into_iter().flat_map(Ladder::techniques);
    let uncovered = classic.map(|(t, _)| t).filter(|&t| cases().all(|(_, case)| case.0 != t));
    assert_eq!(Vec::from_iter(uncovered), [NestedForcingChain; 2]);
}
