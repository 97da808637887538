//! A site: the inline cache and the feedback of one instruction. Stubs and Rust both read and write it.

use crate::decode::{Instruction, MethodId};
use seaglass_heap::Ref;
use std::cell::{Cell, OnceCell};
use std::mem::offset_of;

/// How many classes a site tells apart before it turns to the megamorphic cache.
pub const POLYMORPHISM: usize = 6;

/// The kinds of a value. A site has those of its first operand in its lowest byte, and of its second in the next.
pub mod kinds {
    pub const INT: u32 = 1;
    pub const DOUBLE: u32 = 1 << 1;
    pub const NULLISH: u32 = 1 << 2;
    pub const BOOLEAN: u32 = 1 << 3;
    pub const STRING: u32 = 1 << 4;
    pub const SYMBOL: u32 = 1 << 5;
    pub const BIGINT: u32 = 1 << 6;
    pub const OBJECT: u32 = 1 << 7;

    pub const NUMBER: u32 = INT | DOUBLE;
    pub const ANY: u32 = 0xff;
    pub const SECOND: u32 = 8;
}

/// What a site has seen. The low 16 bits are [`kinds`], or for an access by index a bit for each kind of elements.
pub mod seen {
    /// The result was no 32-bit integer, although the operands were.
    pub const OVERFLOW: u32 = 1 << 16;
    /// More classes or callees than the site holds.
    pub const MANY: u32 = 1 << 17;
    /// An element was missing, or was added.
    pub const ABSENT: u32 = 1 << 18;
    /// A key was a string or a symbol.
    pub const NAMED: u32 = 1 << 19;
    /// An index was a double.
    pub const DOUBLE_INDEX: u32 = 1 << 20;
    /// A typed array was given something other than an integer.
    pub const DOUBLE_VALUE: u32 = 1 << 21;
    /// A character was read from a string.
    pub const CHARACTER: u32 = 1 << 22;
    /// No promise about lexical variables depends on this instruction any more.
    pub const SETTLED: u32 = 1 << 23;
    /// Something that no cache covers happened once; then again. Hot code keeps a general path for the latter.
    pub const UNUSUAL: u32 = 1 << 29;
    pub const GENERAL: u32 = 1 << 30;
    pub const RAN: u32 = 1 << 31;
}

/// The low byte of [`Entry::how`]. With none of these, the property is in the object itself.
pub mod how {
    /// In the list of slots.
    pub const OUTSIDE: u32 = 1;
    /// In the prototype of the class [`super::Entry::target`].
    pub const INHERITED: u32 = 1 << 1;
    pub const ACCESSOR: u32 = 1 << 2;
    pub const ABSENT: u32 = 1 << 3;
    /// The 32-bit length of an array, a view or a string.
    pub const LENGTH: u32 = 1 << 4;
    /// The object gets the class [`super::Entry::target`].
    pub const ADDS: u32 = 1 << 5;
    /// A variable of a script, in the cell [`super::Entry::target`].
    pub const CELL: u32 = 1 << 6;
    /// The list of slots has no room for the property that is added.
    pub const GROWS: u32 = 1 << 7;

    /// The offset in bytes is above the flags.
    pub const OFFSET: u32 = 8;
}

/// How to reach a property of the objects of a class. Its references are to pinned cells, and are weak.
///
/// A call keeps its callee's method in `how`, and an instruction that makes a scope one more than its number.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Entry {
    pub class: Ref,
    pub key: Ref,
    pub how: u32,
    pub target: Ref,
    /// The promise that the entry rests on, or null.
    pub validity: Ref,
}

impl Entry {
    pub const CLASS: u32 = offset_of!(Self, class) as u32;
    pub const KEY: u32 = offset_of!(Self, key) as u32;
    pub const HOW: u32 = offset_of!(Self, how) as u32;
    pub const TARGET: u32 = offset_of!(Self, target) as u32;
    pub const VALIDITY: u32 = offset_of!(Self, validity) as u32;
    pub const SIZE: u32 = size_of::<Self>() as u32;

    pub fn is_empty(self) -> bool {
        self.class == Ref::NULL
    }

    /// Empties an entry that names a dead cell, as another may come to have its address.
    pub(super) fn forget_dead(entry: &Cell<Self>, is_live: &dyn Fn(Ref) -> bool) {
        let Self { class, key, how, target, validity } = entry.get();
        if [class, key, target, validity].into_iter().any(|cell| cell != Ref::NULL && !is_live(cell)) {
            let key = if key != Ref::NULL && is_live(key) { key } else { Ref::NULL };
            entry.set(Self { key, how, ..Self::default() });
        }
    }
}

#[repr(C)]
pub struct Site {
    /// It comes first, so that the address of a site is also that of an entry.
    pub first: Cell<Entry>,
    pub seen: Cell<u32>,
    /// How often a call ran.
    pub count: Cell<u32>,
    pub method: MethodId,
    /// Where generated code finds `others`, or zero.
    others_address: Cell<usize>,
    others: OnceCell<Box<[Cell<Entry>; POLYMORPHISM - 1]>>,
    pub instruction: Instruction,
    /// How many operands the instruction has, and a bit for each hidden one among them.
    pub operand_count: u32,
    pub hidden: u8,
}

impl Site {
    pub const SEEN: u32 = offset_of!(Self, seen) as u32;
    pub const COUNT: u32 = offset_of!(Self, count) as u32;
    pub const OTHERS: u32 = offset_of!(Self, others_address) as u32;
    pub const IMMEDIATES: u32 = (offset_of!(Self, instruction) + offset_of!(Instruction, immediates)) as u32;

    pub fn new(method: MethodId, instruction: Instruction, hidden: u8) -> Self {
        let operand_count = instruction.read_registers().count() as u32 + hidden.count_ones();
        let (first, seen, count, others_address, others) = Default::default();
        Self { first, seen, count, method, others_address, others, instruction, operand_count, hidden }
    }

    pub fn address(&self) -> u64 {
        std::ptr::from_ref(self).expose_provenance() as u64
    }

    pub fn has_run(&self) -> bool {
        self.seen.get() != 0
    }

    /// Whether it has seen any of these.
    pub fn saw(&self, flags: u32) -> bool {
        self.seen.get() & flags != 0
    }

    pub fn note(&self, flags: u32) {
        self.seen.set(self.seen.get() | flags);
    }

    /// Notes a case that no cache covers. The first is forgiven, as it often only makes something that is lazy.
    pub fn note_unusual(&self) {
        self.note(if self.saw(seen::UNUSUAL) { seen::GENERAL } else { seen::UNUSUAL });
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = &Cell<Entry>> {
        std::iter::once(&self.first).chain(self.others.get().into_iter().flat_map(|others| others.iter()))
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        self.cells().map(Cell::get).filter(|entry| !entry.is_empty())
    }

    /// Puts an entry in place of one that it makes stale, or in a free one, and says whether there was either.
    pub(super) fn insert(&self, entry: Entry, is_stale: impl Fn(Entry) -> bool) -> bool {
        let find = |wanted: &dyn Fn(Entry) -> bool| self.cells().find(|cell| wanted(cell.get()));
        let place =
            find(&|old| old.class == entry.class).or_else(|| find(&|old| old.is_empty() || is_stale(old)));
        let place = place.or_else(|| {
            self.others.get().is_none().then(|| {
                let others = self.others.get_or_init(Box::default);
                self.others_address.set(others.as_ptr().expose_provenance());
                &others[0]
            })
        });
        place.map(|place| place.set(entry)).is_some()
    }
}
