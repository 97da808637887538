//! Things of the host that a guest holds by number.

use crate::link::lock;
use std::sync::{Arc, Mutex};

/// At most `LIMIT` entries, since the heap's limit does not see them.
pub(super) struct Table<T, const LIMIT: usize>(Mutex<Vec<Option<Arc<T>>>>);

impl<T, const LIMIT: usize> Default for Table<T, LIMIT> {
    fn default() -> Self {
        Self(Mutex::new(vec![None; LIMIT]))
    }
}

impl<T, const LIMIT: usize> Table<T, LIMIT> {
    /// The entry's number, unless the table is full.
    pub fn insert(&self, entry: T) -> Option<u32> {
        let mut entries = lock(&self.0);
        let number = entries.iter().position(Option::is_none)?;
        entries[number] = Some(Arc::new(entry));
        Some(number as u32)
    }

    pub fn get(&self, number: u32) -> Option<Arc<T>> {
        lock(&self.0).get(number as usize).cloned().flatten()
    }

    pub fn remove(&self, number: u32) {
        lock(&self.0).get_mut(number as usize).map(Option::take);
    }
}
