//! The names of the techniques, and sets of them.

macro_rules! techniques {
    ($($Variant:ident $name:literal $title:literal,)*) => {
        /// A named way to make a step.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Technique {
            $(#[doc = $title] $Variant,)*
        }

        impl Technique {
            /// Every technique, in the order in which they are tried.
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
}

impl Technique {
    /// The technique with this [name](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|technique| technique.name() == name)
    }
}

/// A set of techniques.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Techniques(u64);

impl Techniques {
    /// Every technique.
    pub const ALL: Self = Self((1 << Technique::ALL.len()) - 1);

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
