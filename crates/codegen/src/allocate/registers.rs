//! What the registers hold, now and at the edges of blocks.
//!
//! A value is in at most one register. A live value that is in none is in its slot, or is a constant.

use crate::machine::{Origin, Virtual};
use crate::register::{Register, RegisterSet};
use seaglass_ir::analysis::refill;

/// The content of the registers at one point; the values are kept by [`Registers`].
#[derive(Clone, Copy, Default)]
pub(super) struct Snapshot {
    pub occupied: RegisterSet,
    pub clean: RegisterSet,
    start: u32,
}

pub(super) struct Registers {
    holders: [Virtual; Register::LIMIT],
    locations: Vec<Option<Register>>,
    pub occupied: RegisterSet,
    /// The occupied registers whose value needs no store before it is dropped.
    pub clean: RegisterSet,
    /// The values of all snapshots, each in the order of its registers.
    saved: Vec<Virtual>,
}

impl Default for Registers {
    fn default() -> Self {
        let (locations, occupied, clean, saved) = Default::default();
        Self { holders: [Virtual::NONE; Register::LIMIT], locations, occupied, clean, saved }
    }
}

impl Registers {
    pub fn start(&mut self, origins: &[Origin]) {
        (self.occupied, self.clean) = Default::default();
        self.saved.clear();
        refill(&mut self.locations, origins.len(), None);
        for (location, origin) in self.locations.iter_mut().zip(origins) {
            if let Origin::Pinned(register) = *origin {
                *location = Some(register);
            }
        }
    }

    #[inline]
    pub fn location(&self, value: Virtual) -> Option<Register> {
        self.locations[value.index()]
    }

    /// The value in an occupied register.
    #[inline]
    pub fn holder(&self, register: Register) -> Virtual {
        self.holders[register.index()]
    }

    #[inline]
    pub fn bind(&mut self, register: Register, value: Virtual, is_clean: bool) {
        debug_assert!(!self.occupied.contains(register) && self.location(value).is_none());
        self.holders[register.index()] = value;
        self.locations[value.index()] = Some(register);
        self.occupied.insert(register);
        self.clean.0 |= u64::from(is_clean) << register.0;
    }

    /// Empties a register, if it is occupied.
    #[inline]
    pub fn release(&mut self, register: Register) {
        if self.occupied.contains(register) {
            self.locations[self.holders[register.index()].index()] = None;
            self.occupied.remove(register);
            self.clean.remove(register);
        }
    }

    pub fn release_all(&mut self) {
        self.occupied
            .iter()
            .for_each(|register| self.locations[self.holders[register.index()].index()] = None);
        (self.occupied, self.clean) = Default::default();
    }

    pub fn snapshot(&mut self) -> Snapshot {
        let start = self.saved.len() as u32;
        self.saved.extend(self.occupied.iter().map(|register| self.holders[register.index()]));
        Snapshot { occupied: self.occupied, clean: self.clean, start }
    }

    pub fn duplicate(&mut self, snapshot: Snapshot) -> Snapshot {
        let (from, start) = (snapshot.start as usize, self.saved.len() as u32);
        self.saved.extend_from_within(from..from + snapshot.occupied.len() as usize);
        Snapshot { start, ..snapshot }
    }

    pub fn contents(&self, snapshot: Snapshot) -> impl Iterator<Item = (Register, Virtual)> {
        snapshot.occupied.iter().zip(self.saved[snapshot.start as usize..].iter().copied())
    }

    pub fn restore(&mut self, snapshot: Snapshot) {
        self.release_all();
        for (register, &value) in snapshot.occupied.iter().zip(&self.saved[snapshot.start as usize..]) {
            self.holders[register.index()] = value;
            self.locations[value.index()] = Some(register);
        }
        (self.occupied, self.clean) = (snapshot.occupied, snapshot.clean);
    }

    /// Takes values out of a snapshot.
    pub fn forget(&mut self, snapshot: &mut Snapshot, values: &[Virtual]) {
        let mut kept = snapshot.start as usize;
        for (index, register) in (kept..).zip(snapshot.occupied.iter()) {
            if values.contains(&self.saved[index]) {
                snapshot.occupied.remove(register);
                snapshot.clean.remove(register);
            } else {
                self.saved[kept] = self.saved[index];
                kept += 1;
            }
        }
    }
}
