//! The searches of the general engine, by their lowest rating.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::climb::Survey;
use super::clues::{self, Class, Method, pairs};
use super::houses::{fish, leftovers, sets, singles, uniqueness};
use super::links::web::Links;
use super::links::{chains, exclusion, one_digit, wings};
use super::step::Step;
use super::trial::Depth;
use crate::logic::technique::Technique::{self, *};
use crate::logic::{Ladder, Tenths};

/// One search for a step.
pub struct Rung {
    /// The lowest rating of its steps.
    pub rating: Tenths,
    /// Their technique. On clues, it is the first of several.
    pub technique: Technique,
    pub finder: Finder,
}

type Find = fn(&Survey) -> Option<Step>;

#[derive(Clone, Copy)]
pub enum Finder {
    /// All its steps rate alike.
    Pattern(Find),
    /// One way to reason, on every stated clue.
    Clues(Method),
    /// Every way to reason, on one class of the sums that follow from house totals.
    Areas(Class),
    Trial(Depth),
}

/// The techniques that the classic engine has too. Its modern ladder rates them: where it has two
/// rungs for one, the second here goes with the second there.
const CLASSIC: &[(Technique, Find)] = &[
    (FullHouse, singles::full_house),
    (HiddenSingle, |survey| singles::hidden(survey, true)),
    (HiddenSingle, |survey| singles::hidden(survey, false)),
    (NakedSingle, singles::naked),
    (Pointing, |survey| sets::locked(survey, true)),
    (Claiming, |survey| sets::locked(survey, false)),
    (NakedPair, |survey| sets::naked(survey, 2)),
    (XWing, |survey| fish::plain(survey, 2)),
    (HiddenPair, |survey| sets::hidden(survey, 2)),
    (NakedTriple, |survey| sets::naked(survey, 3)),
    (RemotePair, wings::remote_pair),
    (Swordfish, |survey| fish::plain(survey, 3)),
    (Skyscraper, one_digit::turbot),
    (HiddenTriple, |survey| sets::hidden(survey, 3)),
    (TwoStringKite, one_digit::turbot),
    (XyWing, |survey| wings::wing(survey, 2)),
    (TurbotFish, one_digit::turbot),
    (XyzWing, |survey| wings::wing(survey, 3)),
    (UniqueRectangle, uniqueness::rectangle),
    (WWing, wings::w_wing),
    (EmptyRectangle, one_digit::empty_rectangle),
    (FinnedXWing, |survey| fish::finned(survey, 2)),
    (HiddenRectangle, uniqueness::rectangle),
    (NakedQuad, |survey| sets::naked(survey, 4)),
    (SimpleColoring, one_digit::coloring),
    (Jellyfish, |survey| fish::plain(survey, 4)),
    (UniqueLoop, uniqueness::long_loop),
    (HiddenQuad, |survey| sets::hidden(survey, 4)),
    (FinnedSwordfish, |survey| fish::finned(survey, 3)),
    (Bug, uniqueness::grave),
    (WxyzWing, chains::wxyz_wing),
    (FinnedJellyfish, |survey| fish::finned(survey, 4)),
    (SueDeCoq, sets::sue_de_coq),
    (AlignedPairExclusion, exclusion::aligned_pair),
    (XChain, |survey| chains::shortest(survey, Links::OneDigit)),
    (XyChain, |survey| chains::shortest(survey, Links::Bivalue)),
    (Aic, |survey| chains::shortest(survey, Links::Grouped)),
    (AlsXz, |survey| chains::almost_locked(survey, 2)),
    (AlsXyWing, |survey| chains::almost_locked(survey, 3)),
    (Aic, |survey| chains::shortest(survey, Links::All)),
];

/// The patterns that a classic puzzle never has.
const VARIANT: &[(Tenths, Technique, Find)] = &[
    (11, LastCell, clues::last_cell),
    (13, Partner, |survey| pairs::partner(survey, pairs::Known::Digit)),
    (14, Partner, |survey| pairs::partner(survey, pairs::Known::Nothing)),
    (21, Partner, |survey| pairs::partner(survey, pairs::Known::Candidates)),
    (29, CommonPeerElimination, sets::common_peers),
    (33, DoublePointing, |survey| fish::of_regions(survey, true)),
    (33, DoubleClaiming, |survey| fish::of_regions(survey, false)),
    (35, LawOfLeftovers, |survey| leftovers::find(survey, 1..=3)),
    (39, SharedExclusion, |survey| exclusion::shared(survey, 2)),
    (41, KillerPair, |survey| clues::used_up(survey, 2)),
    (43, LawOfLeftovers, |survey| leftovers::find(survey, 4..=8)),
    (49, KillerTriple, |survey| clues::used_up(survey, 3)),
    (55, SharedExclusion, |survey| exclusion::shared(survey, 6)),
];

/// Every rung, by rating.
pub fn all() -> &'static [Rung] {
    static RUNGS: LazyLock<Vec<Rung>> = LazyLock::new(|| {
        let rung = |rating, technique, finder| Rung { rating, technique, finder };
        let mut classic = Ladder::Modern.rung_ratings();
        let shared = CLASSIC.iter().filter_map(|&(technique, find)| {
            let (_, rating) = classic.find(|&(each, _)| each == technique)?;
            Some((rating, technique, find))
        });
        let patterns = shared.chain(VARIANT.iter().copied());
        let mut rungs = Vec::from_iter(
            patterns
                .map(|(rating, technique, find)| rung(rating, technique, Finder::Pattern(find))),
        );
        rungs.extend(Method::ALL.map(|way| rung(way.floor(), CaseAnalysis, Finder::Clues(way))));
        rungs.extend(Class::all().map(|class| rung(class.floor(), Innie, Finder::Areas(class))));
        rungs.extend(
            Depth::ALL.map(|depth| rung(depth.floor(), depth.technique(), Finder::Trial(depth))),
        );
        rungs.sort_by_key(|rung| rung.rating);
        rungs
    });
    &RUNGS
}

/// The techniques of the general engine.
pub fn techniques() -> impl Iterator<Item = Technique> {
    let is_shared = |technique| CLASSIC.iter().any(|&(each, _)| each == technique);
    let is_variant = |technique| technique as usize >= CommonPeerElimination as usize;
    Technique::ALL.iter().copied().filter(move |&each| is_shared(each) || is_variant(each))
}

/// Bounds on the ratings of a technique's steps. They are wide for one on clues.
pub fn ratings_of(technique: Technique) -> RangeInclusive<Tenths> {
    let own = all().iter().filter(|rung| rung.technique == technique);
    let spans = own.filter_map(|rung| match rung.finder {
        Finder::Pattern(_) => Some((rung.rating, rung.rating)),
        Finder::Trial(_) => Some((rung.rating, Tenths::MAX)),
        Finder::Clues(_) | Finder::Areas(_) => None,
    });
    let on_clues = (Method::Blind.floor(), Depth::Plain.floor() - 1);
    let (lowest, highest) = spans.reduce(|one, other| (one.0, other.1)).unwrap_or(on_clues);
    lowest..=highest
}
