//! Where things are in objects, classes and the machine's tables: the contract between generated code and
//! the runtime.
//!
//! Whatever never moves (class data, interface tables, static fields, the slots of constants) lies in the
//! heap's fixed space, so its *address* is a 32-bit offset from the base register. A slot there that holds a
//! reference is a root: a store to it needs no barrier.

pub use seaglass_heap::layout::{ARRAY_LENGTH, HEADER};

/// Every object's lock and identity hash; see [`lock`].
pub const LOCK: u32 = 8;
/// Four bytes between the header and the lock, which fields fill first.
pub const FIELD_GAP: u32 = 4;
pub const FIELDS: u32 = 12;
pub const ARRAY_ELEMENTS: u32 = 16;
pub const REFERENCE_SIZE: u32 = 4;

/// A class's data lies below its descriptor. These offsets count from the descriptor.
pub mod class {
    /// The slot of the `Class` object. It is null until [`crate::builtin::Builtin::Mirror`] fills it.
    pub const MIRROR: i32 = -4;
    /// Not zero once the class is initialized. Read it with acquire ordering.
    pub const INITIALIZED: i32 = -8;
    /// For an array, the descriptor of its component type.
    pub const COMPONENT: i32 = -12;
    /// The interface table is a perfect hash table: if the class implements an interface, then its entry is at
    /// the address `INTERFACES + (interface.key & INTERFACE_MASK)`. Keys are multiples of an entry's size.
    pub const INTERFACE_MASK: i32 = -16;
    pub const INTERFACES: i32 = -20;

    /// The entry of the virtual method `index`. It holds the function's number times [`super::SLOT_SIZE`].
    pub const fn virtual_method(index: u32) -> i32 {
        -24 - 4 * index as i32
    }
}

/// An entry of an interface table.
pub mod interface {
    /// The key of the interface, or zero.
    pub const KEY: i32 = 0;
    /// The address of a list with four bytes for each method that the interface declares, as in a vtable.
    pub const METHODS: i32 = 4;
    pub const ENTRY_SIZE: u32 = 8;
}

/// The size of a function's slot in the array that the context points to.
pub const SLOT_SIZE: u32 = seaglass_runtime::SLOT_SIZE as u32;

/// The word at [`LOCK`] is zero, or [`lock::HASHED`] with a hash, or the *token* of the thread that holds the
/// lock plus the number of times that it took it again. Only that thread writes a word that has its token.
///
/// ```text
/// enter:  word == 0 and compare_exchange(0, token) succeeds      done
///         word - token < MAX_DEPTH, unsigned                     store word + 1
///         otherwise                                              Builtin::MonitorEnter
/// exit:   word == token                                          store 0 with release ordering, and then
///                                                                Builtin::WakeContenders if context.contended
///         word - token <= MAX_DEPTH, unsigned                    store word - 1
///         otherwise                                              Builtin::MonitorExit
/// ```
pub mod lock {
    /// The other 31 bits are the identity hash.
    pub const HASHED: u32 = 1 << 31;
    pub const OWNER_SHIFT: u32 = 17;
    pub const MAX_DEPTH: u32 = (1 << OWNER_SHIFT) - 1;
    /// Threads are numbered from one to this.
    pub const MAX_OWNER: u32 = (HASHED >> OWNER_SHIFT) - 1;
}

/// How a field, an element or an argument is stored.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Kind {
    Boolean,
    Byte,
    Char,
    Short,
    Int,
    Long,
    Float,
    Double,
    Reference,
    Void,
}

impl Kind {
    /// The kind of the type whose descriptor starts with `letter`.
    pub const fn of(letter: u8) -> Self {
        match letter {
            b'Z' => Self::Boolean,
            b'B' => Self::Byte,
            b'C' => Self::Char,
            b'S' => Self::Short,
            b'I' => Self::Int,
            b'J' => Self::Long,
            b'F' => Self::Float,
            b'D' => Self::Double,
            b'V' => Self::Void,
            _ => Self::Reference,
        }
    }

    /// The low bits of `word` as a register holds them: extended to 32 bits as Java does it, with zeros above.
    pub const fn extend(self, word: u64) -> u64 {
        match self {
            Self::Void => 0,
            Self::Boolean => word as u8 as u64,
            Self::Byte => word as i8 as u32 as u64,
            Self::Char => word as u16 as u64,
            Self::Short => word as i16 as u32 as u64,
            Self::Int | Self::Float | Self::Reference => word as u32 as u64,
            Self::Long | Self::Double => word,
        }
    }

    pub const fn size(self) -> u32 {
        match self {
            Self::Void => 0,
            Self::Boolean | Self::Byte => 1,
            Self::Char | Self::Short => 2,
            Self::Int | Self::Float | Self::Reference => 4,
            Self::Long | Self::Double => 8,
        }
    }
}
