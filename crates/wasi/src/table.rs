//! The guest's descriptor numbers.
//!
//! The lock is held only to look up or swap a slot. A call keeps its descriptor alive through an `Arc`, so
//! another thread can close the number while the call blocks.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Arc, Mutex};

use crate::descriptor::{Descriptor, lock};
use crate::error::{Errno, Result};

#[derive(Default)]
pub(crate) struct Table(Mutex<Slots>);

#[derive(Default)]
struct Slots {
    descriptors: Vec<Option<Arc<Descriptor>>>,
    vacant: BinaryHeap<Reverse<u32>>,
}

impl Slots {
    fn get(&self, fd: u32) -> Result<&Arc<Descriptor>> {
        self.descriptors.get(fd as usize).and_then(Option::as_ref).ok_or(Errno::BadF.into())
    }

    fn take(&mut self, fd: u32) -> Result<Arc<Descriptor>> {
        let descriptor = self.descriptors.get_mut(fd as usize).and_then(Option::take).ok_or(Errno::BadF)?;
        self.vacant.push(Reverse(fd));
        Ok(descriptor)
    }
}

impl Table {
    pub fn get(&self, fd: u32) -> Result<Arc<Descriptor>> {
        lock(&self.0).get(fd).cloned()
    }

    /// Gives `descriptor` the lowest free number, as POSIX does.
    pub fn insert(&self, descriptor: Descriptor) -> u32 {
        let mut slots = lock(&self.0);
        let Reverse(fd) = slots.vacant.pop().unwrap_or_else(|| {
            slots.descriptors.push(None);
            Reverse(slots.descriptors.len() as u32 - 1)
        });
        slots.descriptors[fd as usize] = Some(Arc::new(descriptor));
        fd
    }

    /// Returns the descriptor, so that it is closed outside the lock.
    pub fn remove(&self, fd: u32) -> Result<Arc<Descriptor>> {
        lock(&self.0).take(fd)
    }

    /// Moves `from` over `to`, which must be open too, and returns what was there.
    pub fn renumber(&self, from: u32, to: u32) -> Result<Option<Arc<Descriptor>>> {
        let mut slots = lock(&self.0);
        slots.get(to)?;
        if from == to {
            return Ok(None);
        }
        let moved = slots.take(from)?;
        Ok(slots.descriptors[to as usize].replace(moved))
    }
}
