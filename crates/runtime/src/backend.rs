//! The targets that code can be compiled for.

use seaglass_codegen::x64::Features;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Target(Features);

impl Target {
    pub fn host() -> Self {
        Self(Features::detect().unwrap_or(Features::V2))
    }

    pub fn baseline() -> Self {
        Self(Features::V2)
    }

    pub(crate) fn bits(self) -> u64 {
        self.0.bits().into()
    }

    pub(crate) fn from_bits(bits: u64) -> Option<Self> {
        Features::from_bits(bits.try_into().ok()?).map(Self)
    }

    pub(crate) fn largest_page(self) -> usize {
        4096
    }

    pub(crate) fn check_runs_here(self) -> Result<(), String> {
        match self.0.without(Self::host().0) {
            Features::V2 => Ok(()),
            missing => Err(format!("it needs processor features that this one lacks: {missing}")),
        }
    }

    pub(crate) fn relocate(self, instruction: &mut [u8], distance: i64) -> bool {
        i32::try_from(distance - 5)
            .map(|field| instruction[1..5].copy_from_slice(&field.to_le_bytes()))
            .is_ok()
    }
}
