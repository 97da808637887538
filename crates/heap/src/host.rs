//! What the host holds in a heap: rooted handles, weak references, and data that objects own.
//!
//! Each is an entry in a table. A handle shares a token with its entry, so dropping it needs no access to
//! the heap: the next sweep sees that the entry's token is the last. A table lists its young entries, which
//! are all that a minor collection looks at.

use crate::Ref;
use crate::layout::{NURSERY, OLD};
use std::any::Any;
use std::sync::Arc;

pub type HostData = Box<dyn Any + Send + Sync>;

/// Keeps a reference alive and up to date, until its last clone is dropped.
#[derive(Clone, Debug)]
pub struct Handle(pub(crate) Token);

/// Follows an object without keeping it alive.
#[derive(Clone, Debug)]
pub struct Weak(pub(crate) Token);

/// The index of an entry. Its identity tells the entries of different heaps apart.
type Token = Arc<usize>;

pub(crate) trait Payload {
    /// Whether nothing can ask for the entry again.
    fn is_abandoned(&self) -> bool;
}

impl Payload for Token {
    fn is_abandoned(&self) -> bool {
        Arc::strong_count(self) == 1
    }
}

impl Payload for HostData {
    fn is_abandoned(&self) -> bool {
        false
    }
}

pub(crate) struct Table<T> {
    entries: Vec<Option<(Ref, T)>>,
    free: Vec<usize>,
    young: Vec<usize>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Table { entries: Vec::new(), free: Vec::new(), young: Vec::new() }
    }
}

fn is_young(reference: Ref) -> bool {
    reference.is_within(NURSERY, OLD)
}

impl<T: Payload> Table<T> {
    pub fn len(&self) -> usize {
        self.entries.len() - self.free.len()
    }

    pub fn young_len(&self) -> usize {
        self.young.len()
    }

    pub fn insert(&mut self, reference: Ref, payload: impl FnOnce(usize) -> T) -> usize {
        // A host that makes and drops handles without allocating must not make the table grow.
        if self.free.is_empty() && self.entries.len() == self.entries.capacity() {
            self.sweep(Some, &mut drop);
            self.entries.reserve(self.len().saturating_sub(self.free.len()));
        }
        let index = self.free.pop().unwrap_or_else(|| {
            self.entries.push(None);
            self.entries.len() - 1
        });
        self.entries[index] = Some((reference, payload(index)));
        if is_young(reference) {
            self.young.push(index);
        }
        index
    }

    pub fn payload(&self, index: usize) -> Option<&T> {
        Some(&self.entries.get(index)?.as_ref()?.1)
    }

    pub fn payload_mut(&mut self, index: usize) -> Option<&mut T> {
        Some(&mut self.entries.get_mut(index)?.as_mut()?.1)
    }

    fn references(&self) -> impl Iterator<Item = Ref> {
        self.entries.iter().flatten().filter(|(_, payload)| !payload.is_abandoned()).map(|entry| entry.0)
    }

    fn sweep(&mut self, new_place: impl FnMut(Ref) -> Option<Ref>, dead: &mut impl FnMut(T)) {
        self.young.clear();
        self.sweep_entries(0..self.entries.len(), new_place, dead);
    }

    fn sweep_young(&mut self, new_place: impl FnMut(Ref) -> Option<Ref>, dead: &mut impl FnMut(T)) {
        let young = std::mem::take(&mut self.young);
        self.sweep_entries(young, new_place, dead);
    }

    /// Moves entries to their objects' new places, and frees those that are abandoned or have none.
    fn sweep_entries(
        &mut self,
        indices: impl IntoIterator<Item = usize>,
        mut new_place: impl FnMut(Ref) -> Option<Ref>,
        dead: &mut impl FnMut(T),
    ) {
        for index in indices {
            let Some((reference, payload)) = self.entries[index].take() else { continue };
            let place = match payload.is_abandoned() {
                true => None,
                false if reference.is_object() => new_place(reference),
                false => Some(reference),
            };
            let Some(place) = place else {
                self.free.push(index);
                dead(payload);
                continue;
            };
            self.entries[index] = Some((place, payload));
            if is_young(place) {
                self.young.push(index);
            }
        }
    }
}

impl Table<Token> {
    pub fn issue(&mut self, reference: Ref) -> Token {
        let index = self.insert(reference, Arc::new);
        self.payload(index).expect("the entry was just made").clone()
    }

    pub fn resolve(&self, token: &Token) -> Option<Ref> {
        let (reference, own) = self.entries.get(**token)?.as_ref()?;
        Arc::ptr_eq(own, token).then_some(*reference)
    }
}

#[derive(Default)]
pub(crate) struct HostTables {
    pub handles: Table<Token>,
    pub weak: Table<Token>,
    pub owners: Table<HostData>,
    /// Data whose owner died. It is dropped once the heap is whole again, since a destructor may panic.
    pub orphans: Vec<HostData>,
}

impl HostTables {
    pub fn live_handles(&self) -> impl Iterator<Item = Ref> {
        self.handles.references()
    }

    /// Every reference in the tables, strong or not.
    pub fn references(&self) -> impl Iterator<Item = Ref> {
        self.handles.references().chain(self.weak.references()).chain(self.owners.references())
    }

    pub fn visit_young_handles(&mut self, visitor: &mut impl FnMut(&mut Ref)) {
        let visit = |mut object| {
            visitor(&mut object);
            Some(object)
        };
        self.handles.sweep_young(visit, &mut drop);
    }

    /// Updates weak references and owners after a minor collection.
    pub fn sweep_young(&mut self, new_place: impl Fn(Ref) -> Option<Ref>) {
        self.weak.sweep_young(&new_place, &mut drop);
        self.owners.sweep_young(&new_place, &mut |data| self.orphans.push(data));
    }

    /// Updates every table after a full collection.
    pub fn sweep(&mut self, new_place: impl Fn(Ref) -> Option<Ref>) {
        self.handles.sweep(&new_place, &mut drop);
        self.weak.sweep(&new_place, &mut drop);
        self.owners.sweep(&new_place, &mut |data| self.orphans.push(data));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dropped_handles_make_room_without_a_collection() {
        let mut table = Table::<Token>::default();
        let kept = table.issue(Ref(NURSERY));
        for _ in 0..10_000 {
            table.issue(Ref(NURSERY + 8));
        }
        assert!(table.entries.len() <= 8 && table.young.len() <= 8);
        assert_eq!(table.resolve(&kept), Some(Ref(NURSERY)));
    }
}
