//! The heap as Ark uses it: raw cells, and the strings and hidden classes among them.
//!
//! Nothing here collects, so a [`Ref`] stays good for as long as the [`Space`] is borrowed. When the nursery is
//! full an allocation goes to the old space, and the machine collects at its next safe point.

mod class;
mod descriptors;
mod memory;
mod sparse;
mod string;
mod table;
mod validity;

pub use class::{Class, Place, Slot};
pub use descriptors::Descriptors;
pub use memory::{HeapExhausted, exhausted};
pub use string::parse_index;
pub use validity::Validity;

use hashbrown::HashTable;
use rustc_hash::FxHashMap;
use seaglass_heap::{Config, Error, Heap, Ref};
use std::cell::{Cell, RefCell, UnsafeCell};

pub struct Space {
    heap: UnsafeCell<Heap>,
    base: *mut u8,
    pub descriptors: Descriptors,
    /// The elements of every object that has none. It is pinned.
    pub empty_elements: Ref,
    pub string_class: Class,
    pub symbol_class: Class,
    pub bigint_class: Class,
    weak: WeakTables,
    /// The source of identity hashes, and of the identities of dictionaries.
    serial: Cell<u32>,
}

/// What finds pinned cells again without keeping them alive.
#[derive(Default)]
pub struct WeakTables {
    /// Strings, with their hashes.
    interned: RefCell<HashTable<(Ref, u32)>>,
    /// A child keeps its parent alive, and whatever its transition names.
    transitions: RefCell<FxHashMap<class::Transition, Class>>,
    roots: RefCell<FxHashMap<class::RootKey, Class>>,
    /// The validities that break with each one.
    dependents: RefCell<FxHashMap<Validity, Vec<Validity>>>,
}

impl WeakTables {
    pub fn forget_dead(&mut self, is_live: &dyn Fn(Ref) -> bool) {
        self.interned.get_mut().retain(|&mut (string, _)| is_live(string));
        self.transitions.get_mut().retain(|_, class| is_live(class.0));
        self.roots.get_mut().retain(|_, class| is_live(class.0));
        self.dependents.get_mut().retain(|validity, dependents| {
            dependents.retain(|dependent| is_live(dependent.0));
            is_live(validity.0)
        });
    }
}

impl Space {
    /// The caller keeps [`Self::permanent_cells`] alive.
    pub fn new(config: Config) -> Result<Space, Error> {
        use crate::layout::Kind;
        let mut heap = Heap::new(config)?;
        let mut space = Space {
            descriptors: Descriptors::define(&mut heap)?,
            base: heap.base(),
            heap: UnsafeCell::new(heap),
            empty_elements: Ref::NULL,
            string_class: Class::default(),
            symbol_class: Class::default(),
            bigint_class: Class::default(),
            weak: WeakTables::default(),
            serial: Cell::new(0),
        };
        space.weak.interned.get_mut().reserve(1500, |_| 0);
        space.empty_elements = space.allocate_pinned(space.descriptors.list);
        [space.string_class, space.symbol_class, space.bigint_class] =
            [Kind::String, Kind::Symbol, Kind::BigInt].map(|kind| space.new_root(kind, Ref::NULL, 0, 0));
        Ok(space)
    }

    pub fn permanent_cells(&self) -> [Ref; 4] {
        [self.empty_elements, self.string_class.0, self.symbol_class.0, self.bigint_class.0]
    }

    /// The heap, to collect it, and the tables that a collection must clear of dead cells.
    pub fn parts(&mut self) -> (&mut Heap, &mut WeakTables) {
        (self.heap.get_mut(), &mut self.weak)
    }

    /// A number that is not zero, and differs from the 2³² before it.
    pub fn next_serial(&self) -> u32 {
        self.serial.set(self.serial.get().wrapping_add(1).max(1));
        self.serial.get()
    }
}
