//! The searches that each ladder tries on a 9x9 grid, in order.

use super::alternating::shortest::{self, Links};
use super::alternating::{almost, pairs, turbots};
use super::chains::ChainFamily;
use super::locked::{self, Base};
use super::step::Step;
use super::survey::Survey;
use super::uniqueness::{grave, loops, rectangles};
use super::{aligned, coloring, fish, singles, subsets, sue_de_coq, wings};
use crate::logic::technique::{Technique, Technique::*, Techniques};
use crate::logic::{Ladder, Tenths};

impl Ladder {
    /// The techniques in the order in which they are first tried, each with its lowest rating.
    pub fn techniques(self) -> impl Iterator<Item = (Technique, Tenths)> {
        let mut listed: Vec<(Technique, Tenths)> = Vec::new();
        for rung in self.rungs() {
            for technique in rung.techniques.iter() {
                if listed.iter().all(|&(known, _)| known != technique) {
                    listed.push((technique, rung.rating));
                }
            }
        }
        listed.into_iter()
    }

    /// A ceiling that admits every step of a technique, if a whole explanation can have any.
    pub fn ceiling(self, technique: Technique) -> Option<Tenths> {
        let rung = self.rungs().iter().rfind(|rung| rung.techniques.contains(technique))?;
        match (self, &rung.finder) {
            (Self::Modern, Finder::Pattern(_)) => Some(rung.rating),
            (Self::Modern, Finder::Forcing(ChainFamily::Simple)) => None,
            _ => Some(Tenths::MAX),
        }
    }

    /// Each rung's first technique and lowest rating.
    pub(in crate::logic) fn rung_ratings(self) -> impl Iterator<Item = (Technique, Tenths)> {
        self.rungs().iter().map(|rung| (rung.technique, rung.rating))
    }

    pub(super) fn rungs(self) -> &'static [Rung] {
        match self {
            Self::Explainer => EXPLAINER,
            Self::Modern => MODERN,
        }
    }
}

/// One search for a step.
pub struct Rung {
    /// The lowest rating of its steps.
    pub rating: Tenths,
    /// The first of `techniques`.
    pub technique: Technique,
    pub techniques: Techniques,
    pub finder: Finder,
}

pub enum Finder {
    Pattern(fn(&Survey) -> Option<Step>),
    Forcing(ChainFamily),
}

const fn rung(rating: Tenths, techniques: &[Technique], finder: Finder) -> Rung {
    Rung { rating, technique: techniques[0], techniques: Techniques::of(techniques), finder }
}

const fn pattern(rating: Tenths, technique: Technique, find: fn(&Survey) -> Option<Step>) -> Rung {
    rung(rating, &[technique], Finder::Pattern(find))
}

/// How many rungs the longer ladder has.
pub const MOST_RUNGS: usize =
    if MODERN.len() > EXPLAINER.len() { MODERN.len() } else { EXPLAINER.len() };

const FULL_HOUSE: Rung = pattern(10, FullHouse, singles::full_house);
const SINGLE_IN_BOX: Rung = pattern(12, HiddenSingle, singles::hidden_in_box);
const SINGLE_IN_LINE: Rung = pattern(15, HiddenSingle, singles::hidden_in_line);
const NAKED_SINGLE: Rung = pattern(23, NakedSingle, singles::naked);
const POINTING: Rung = pattern(26, Pointing, |survey| locked::locked(survey, Base::Box));
const CLAIMING: Rung = pattern(28, Claiming, |survey| locked::locked(survey, Base::Line));
const NAKED_PAIR: Rung = pattern(30, NakedPair, |survey| subsets::naked(survey, 2));
const X_WING: Rung = pattern(32, XWing, |survey| fish::fish(survey, 2));
const HIDDEN_PAIR: Rung = pattern(34, HiddenPair, |survey| subsets::hidden(survey, 2));
const NAKED_TRIPLE: Rung = pattern(36, NakedTriple, |survey| subsets::naked(survey, 3));
const SWORDFISH: Rung = pattern(38, Swordfish, |survey| fish::fish(survey, 3));
const HIDDEN_TRIPLE: Rung = pattern(40, HiddenTriple, |survey| subsets::hidden(survey, 3));
const XY_WING: Rung = pattern(42, XyWing, wings::xy);
const XYZ_WING: Rung = pattern(44, XyzWing, wings::xyz);
const NAKED_QUAD: Rung = pattern(50, NakedQuad, |survey| subsets::naked(survey, 4));
const JELLYFISH: Rung = pattern(52, Jellyfish, |survey| fish::fish(survey, 4));
const HIDDEN_QUAD: Rung = pattern(54, HiddenQuad, |survey| subsets::hidden(survey, 4));
const BUG: Rung = pattern(56, Bug, grave::bug);
const ALIGNED_PAIR: Rung = pattern(62, AlignedPairExclusion, aligned::pair);
const ALIGNED_TRIPLE: Rung = pattern(75, AlignedTripleExclusion, aligned::triple);
const NISHIO: Rung = rung(75, &[Nishio], Finder::Forcing(ChainFamily::Nishio));
const MULTIPLE: Rung = rung(80, &[MultipleForcingChain], Finder::Forcing(ChainFamily::Multiple));
const DYNAMIC: Rung = rung(
    85,
    &[DynamicForcingChain, DynamicForcingChainPlus, NestedForcingChain],
    Finder::Forcing(ChainFamily::Dynamic),
);

const EXPLAINER: &[Rung] = &[
    FULL_HOUSE,
    SINGLE_IN_BOX,
    SINGLE_IN_LINE,
    pattern(17, DirectPointing, |survey| locked::direct(survey, Base::Box)),
    pattern(19, DirectClaiming, |survey| locked::direct(survey, Base::Line)),
    pattern(20, DirectHiddenPair, |survey| subsets::direct(survey, 2)),
    NAKED_SINGLE,
    pattern(25, DirectHiddenTriple, |survey| subsets::direct(survey, 3)),
    POINTING,
    CLAIMING,
    NAKED_PAIR,
    X_WING,
    HIDDEN_PAIR,
    NAKED_TRIPLE,
    SWORDFISH,
    HIDDEN_TRIPLE,
    XY_WING,
    XYZ_WING,
    rung(45, &[UniqueRectangle, UniqueLoop], Finder::Pattern(loops::easiest)),
    NAKED_QUAD,
    JELLYFISH,
    HIDDEN_QUAD,
    BUG,
    ALIGNED_PAIR,
    rung(
        65,
        &[XCycle, YCycle, XChain, MixedCycle, ForcingChain],
        Finder::Forcing(ChainFamily::Simple),
    ),
    ALIGNED_TRIPLE,
    NISHIO,
    MULTIPLE,
    DYNAMIC,
];

/// Up to the forcing chains, ratings rise from rung to rung and all of a rung's steps rate alike.
/// So the first step found is the easiest, and a rating tells the technique.
const MODERN: &[Rung] = &[
    FULL_HOUSE,
    SINGLE_IN_BOX,
    SINGLE_IN_LINE,
    NAKED_SINGLE,
    POINTING,
    CLAIMING,
    NAKED_PAIR,
    X_WING,
    HIDDEN_PAIR,
    NAKED_TRIPLE,
    pattern(37, RemotePair, pairs::remote_pair),
    SWORDFISH,
    pattern(39, Skyscraper, turbots::turbot),
    HIDDEN_TRIPLE,
    pattern(41, TwoStringKite, turbots::turbot),
    XY_WING,
    pattern(43, TurbotFish, turbots::turbot),
    XYZ_WING,
    pattern(45, UniqueRectangle, rectangles::unique),
    pattern(46, WWing, pairs::w_wing),
    pattern(47, EmptyRectangle, turbots::empty_rectangle),
    pattern(48, FinnedXWing, |survey| fish::finned(survey, 2)),
    pattern(49, HiddenRectangle, rectangles::hidden),
    NAKED_QUAD,
    pattern(51, SimpleColoring, coloring::simple),
    JELLYFISH,
    pattern(53, UniqueLoop, loops::long),
    HIDDEN_QUAD,
    pattern(55, FinnedSwordfish, |survey| fish::finned(survey, 3)),
    BUG,
    pattern(57, WxyzWing, almost::wxyz_wing),
    pattern(58, FinnedJellyfish, |survey| fish::finned(survey, 4)),
    pattern(60, SueDeCoq, sue_de_coq::sue_de_coq),
    ALIGNED_PAIR,
    pattern(66, XChain, |survey| shortest::chains(survey, Links::OneDigit)),
    pattern(68, XyChain, |survey| shortest::chains(survey, Links::Bivalue)),
    pattern(70, Aic, |survey| shortest::chains(survey, Links::Grouped)),
    pattern(72, AlsXz, almost::xz),
    pattern(73, AlsXyWing, almost::xy_wing),
    pattern(74, Aic, |survey| shortest::chains(survey, Links::Sets)),
    ALIGNED_TRIPLE,
    // These have something to find only where alternating chains are not allowed.
    rung(65, &[XCycle, YCycle, MixedCycle, ForcingChain], Finder::Forcing(ChainFamily::Simple)),
    NISHIO,
    MULTIPLE,
    DYNAMIC,
];
