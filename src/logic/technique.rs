//! The names of the techniques, and sets of them.

macro_rules! techniques {
    ($($Variant:ident $name:literal $title:literal,)*) => {
        /// A named way to make a step.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Technique {
            $(#[doc = $title] $Variant,)*
        }

        impl Technique {
            /// Every technique, of either ladder.
            pub const ALL: &[Self] = &[$(Self::$Variant,)*];

            /// The name in data, such as `x_wing`.
            pub const fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }

            /// The name in prose, such as `X-Wing`.
            pub const fn title(self) -> &'static str {
                [$($title,)*][self as usize]
            }
        }
    };
}

techniques! {
    FullHouse "full_house" "Full house",
    HiddenSingle "hidden_single" "Hidden single",
    DirectPointing "direct_pointing" "Direct pointing",
    DirectClaiming "direct_claiming" "Direct claiming",
    DirectHiddenPair "direct_hidden_pair" "Direct hidden pair",
    NakedSingle "naked_single" "Naked single",
    DirectHiddenTriple "direct_hidden_triple" "Direct hidden triple",
    Pointing "pointing" "Pointing",
    Claiming "claiming" "Claiming",
    NakedPair "naked_pair" "Naked pair",
    XWing "x_wing" "X-Wing",
    HiddenPair "hidden_pair" "Hidden pair",
    NakedTriple "naked_triple" "Naked triple",
    Swordfish "swordfish" "Swordfish",
    HiddenTriple "hidden_triple" "Hidden triple",
    XyWing "xy_wing" "XY-Wing",
    XyzWing "xyz_wing" "XYZ-Wing",
    UniqueRectangle "unique_rectangle" "Unique rectangle",
    UniqueLoop "unique_loop" "Unique loop",
    NakedQuad "naked_quad" "Naked quad",
    Jellyfish "jellyfish" "Jellyfish",
    HiddenQuad "hidden_quad" "Hidden quad",
    Bug "bug" "Bivalue universal grave",
    AlignedPairExclusion "aligned_pair_exclusion" "Aligned pair exclusion",
    XCycle "x_cycle" "X-cycle",
    YCycle "y_cycle" "Y-cycle",
    XChain "x_chain" "X-chain",
    MixedCycle "mixed_cycle" "Mixed cycle",
    ForcingChain "forcing_chain" "Forcing chain",
    AlignedTripleExclusion "aligned_triple_exclusion" "Aligned triple exclusion",
    Nishio "nishio" "Nishio",
    MultipleForcingChain "multiple_forcing_chain" "Multiple forcing chain",
    DynamicForcingChain "dynamic_forcing_chain" "Dynamic forcing chain",
    DynamicForcingChainPlus "dynamic_forcing_chain_plus" "Dynamic forcing chain with patterns",
    NestedForcingChain "nested_forcing_chain" "Nested forcing chain",
    RemotePair "remote_pair" "Remote pair",
    Skyscraper "skyscraper" "Skyscraper",
    TwoStringKite "two_string_kite" "Two-string kite",
    TurbotFish "turbot_fish" "Turbot fish",
    EmptyRectangle "empty_rectangle" "Empty rectangle",
    WWing "w_wing" "W-Wing",
    FinnedXWing "finned_x_wing" "Finned X-Wing",
    HiddenRectangle "hidden_rectangle" "Hidden rectangle",
    SimpleColoring "simple_coloring" "Simple coloring",
    FinnedSwordfish "finned_swordfish" "Finned swordfish",
    WxyzWing "wxyz_wing" "WXYZ-Wing",
    FinnedJellyfish "finned_jellyfish" "Finned jellyfish",
    SueDeCoq "sue_de_coq" "Sue de Coq",
    XyChain "xy_chain" "XY-chain",
    Aic "aic" "Alternating inference chain",
    AlsXz "als_xz" "ALS-XZ",
    AlsXyWing "als_xy_wing" "ALS-XY-Wing",
    CommonPeerElimination "common_peer_elimination" "Common peer elimination",
    DoublePointing "double_pointing" "Double pointing",
    DoubleClaiming "double_claiming" "Double claiming",
    LawOfLeftovers "law_of_leftovers" "Law of leftovers",
    LastCell "last_cell" "Last cell",
    CageCombination "cage_combination" "Cage combination",
    RequiredDigit "required_digit" "Required digit",
    ConfinedDigit "confined_digit" "Confined digit",
    BlockedCombination "blocked_combination" "Blocked combination",
    KillerPair "killer_pair" "Killer pair",
    KillerTriple "killer_triple" "Killer triple",
    Innie "innie" "Innie",
    Outie "outie" "Outie",
    InnieOutieDifference "innie_outie_difference" "Innie-outie difference",
    CageSplitting "cage_splitting" "Cage splitting",
    SumBounds "sum_bounds" "Sum bounds",
    ArrowBounds "arrow_bounds" "Arrow bounds",
    SumCombination "sum_combination" "Sum combination",
    ThermometerBounds "thermometer_bounds" "Thermometer bounds",
    BetweenBounds "between_bounds" "Between bounds",
    LockoutBounds "lockout_bounds" "Lockout bounds",
    SkyscraperBounds "skyscraper_bounds" "Skyscraper bounds",
    LineCombination "line_combination" "Line combination",
    LineClasses "line_classes" "Line classes",
    SandwichCombination "sandwich_combination" "Sandwich combination",
    XSumCombination "x_sum_combination" "X-sum combination",
    Partner "partner" "Partner",
    SharedExclusion "shared_exclusion" "Shared exclusion",
    AllowedDigits "allowed_digits" "Allowed digits",
    CaseAnalysis "case_analysis" "Case analysis",
    ForcingNet "forcing_net" "Forcing net",
    NestedForcingNet "nested_forcing_net" "Nested forcing net",
}

impl Technique {
    /// The technique with this [name](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|technique| technique.name() == name)
    }

    /// Whether it is a named chain of two strong links on one digit.
    pub(super) fn is_turbot(self) -> bool {
        matches!(
            self,
            Self::Skyscraper | Self::TwoStringKite | Self::TurbotFish | Self::EmptyRectangle
        )
    }
}

/// A set of techniques.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Techniques(u128);

impl Techniques {
    /// Every technique.
    pub const ALL: Self = Self((1 << Technique::ALL.len()) - 1);

    /// The set of these techniques.
    pub const fn of(mut members: &[Technique]) -> Self {
        let mut bits = 0;
        while let [first, rest @ ..] = members {
            bits |= 1 << *first as u32;
            members = rest;
        }
        Self(bits)
    }

    /// The techniques that are in both sets, if there are any.
    pub fn shared_with(self, other: Self) -> Option<Self> {
        (self.0 & other.0 != 0).then_some(Self(self.0 & other.0))
    }

    /// The members, in the order of [`Technique::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Technique> {
        Technique::ALL.iter().copied().filter(move |&technique| self.contains(technique))
    }

    /// Whether `technique` belongs to the set.
    pub const fn contains(self, technique: Technique) -> bool {
        self.0 >> technique as u32 & 1 != 0
    }
}

impl FromIterator<Technique> for Techniques {
    fn from_iter<I: IntoIterator<Item = Technique>>(members: I) -> Self {
        Self(members.into_iter().fold(0, |bits, technique| bits | 1 << technique as u32))
    }
}
