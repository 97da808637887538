//! The processor features that generated code may use beyond Armv8.0.

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Features {
    /// The atomic instructions of Armv8.1, the "large system extensions".
    pub lse: bool,
}

impl Features {
    pub const V8_0: Self = Self { lse: false };

    /// What this processor has, if it is of this architecture.
    #[cfg(target_arch = "aarch64")]
    pub fn detect() -> Option<Self> {
        Some(Self { lse: std::arch::is_aarch64_feature_detected!("lse") })
    }

    #[cfg(not(target_arch = "aarch64"))]
    pub fn detect() -> Option<Self> {
        None
    }

    pub fn bits(self) -> u8 {
        self.lse.into()
    }

    pub fn from_bits(bits: u8) -> Option<Self> {
        (bits <= 1).then_some(Self { lse: bits == 1 })
    }
}
