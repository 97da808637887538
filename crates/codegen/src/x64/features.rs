//! The processor features that generated code may use beyond x86-64-v2.

use std::fmt;

/// An extension of the instruction set.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Feature {
    Avx,
    Avx2,
    Fma,
    Bmi1,
    Bmi2,
    Lzcnt,
}

impl Feature {
    const ALL: [Self; 6] = [Self::Avx, Self::Avx2, Self::Fma, Self::Bmi1, Self::Bmi2, Self::Lzcnt];

    pub fn name(self) -> &'static str {
        ["avx", "avx2", "fma", "bmi1", "bmi2", "lzcnt"][self as usize]
    }
}

/// A set of features. The empty set is x86-64-v2, which has SSE4.2 and `popcnt`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Features(u8);

impl Features {
    pub const V2: Self = Self(0);
    pub const V3: Self = Self((1 << Feature::ALL.len()) - 1);

    /// What this processor has, or `None` if it is older than x86-64-v2.
    #[cfg(target_arch = "x86_64")]
    pub fn detect() -> Option<Self> {
        use std::arch::is_x86_feature_detected as has;
        let present = [has!("avx"), has!("avx2"), has!("fma"), has!("bmi1"), has!("bmi2"), has!("lzcnt")];
        let bits =
            Feature::ALL.iter().zip(present).map(|(&feature, has)| u8::from(has) << feature as u8).sum();
        (has!("ssse3") && has!("sse4.1") && has!("sse4.2") && has!("popcnt")).then_some(Self(bits))
    }

    #[cfg(not(target_arch = "x86_64"))]
    pub fn detect() -> Option<Self> {
        None
    }

    pub fn has(self, feature: Feature) -> bool {
        self.0 & 1 << feature as u8 != 0
    }

    /// The features of `self` that `other` lacks.
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn bits(self) -> u8 {
        self.0
    }

    pub fn from_bits(bits: u8) -> Option<Self> {
        (bits & !Self::V3.0 == 0).then_some(Self(bits))
    }
}

/// The names, with commas between them.
impl fmt::Display for Features {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<_> = Feature::ALL.into_iter().filter(|&f| self.has(f)).map(Feature::name).collect();
        f.write_str(&names.join(", "))
    }
}
