//! The shape of a heap and of its objects: the contract between generated code and the collector.
//!
//! ```text
//!                          base
//! cards | summary | buffer  |  null guard | descriptors | pinned | survivor | eden | survivor | old …
//! ```
//!
//! **Allocation.** The bytes from [`BUFFER_TOP`] up to [`BUFFER_LIMIT`] are zero. Code takes an object
//! from there by advancing the top, and writes its header, and its length if it is an array.
//!
//! **The write barrier.** Before code stores a reference to an object, it writes [`DIRTY`] to a byte of the
//! summary and a byte of the card table, both chosen by the address of the field or element. An object needs
//! no barrier until the first safepoint after its allocation.

use crate::{Descriptor, Ref};

/// Every object's address and size are multiples of this.
pub const OBJECT_ALIGNMENT: u32 = 8;
/// Every object starts with the 32-bit address of its descriptor.
pub const HEADER: u32 = 0;
pub const STRUCT_FIELDS: u32 = 4;
pub const ARRAY_LENGTH: u32 = 4;
/// The least offset of an array's elements. A front end may put plain words of its own before them.
pub const ARRAY_ELEMENTS: u32 = 8;
/// The most bytes of an object that never moves.
pub const PINNED_SIZE: u32 = 64;

/// An access through null faults if its offset is below this. No struct is larger.
pub const NULL_GUARD: u32 = 256 << 10;

/// Offsets in a descriptor.
pub mod descriptor {
    /// The size of a struct, or of an array without its elements.
    pub(crate) const FIXED_SIZE: u32 = 0;
    /// Zero for a struct.
    pub(crate) const ELEMENT_SIZE: u32 = 4;
    /// How many references are in a struct, or in one element of an array.
    pub(crate) const REFERENCE_COUNT: u32 = 8;
    /// The address of the list of the offsets of a struct's references, to which these two may be added.
    pub(crate) const REFERENCE_OFFSETS: u32 = 12;
    pub(crate) const TAGGED: u32 = 1;
    /// Marks an ephemeron's key and value, which come first.
    pub(crate) const WEAK: u32 = 2;
    pub(crate) const LABEL: u32 = 16;
    /// How many ancestors the descriptor has.
    pub const DEPTH: u32 = 20;
    /// The ancestors from the root down, then the descriptor itself, then zeros.
    pub const DISPLAY: u32 = 24;
    /// The entries of the display that can be read without looking at the depth.
    pub const MIN_DISPLAY: u32 = 10;
}

/// The descriptor of the objects that stand for host data. It has no parent and no children.
pub const HOST: Descriptor = Descriptor(DESCRIPTORS);

/// A reference whose header can be read, and names a descriptor that is nobody's. A type test can look at this
/// in place of null or an integer, and so needs no branch.
pub const CLASSLESS: Ref = Ref(NULL_GUARD);

/// The address of the descriptor that was defined `index`th, if it and all before it have no references
/// and no parent. A front end defines the roots of its hierarchy first, so that they are constants.
pub const fn early_descriptor(index: u32) -> Descriptor {
    Descriptor(HOST.0 + (index + 1) * (descriptor::DISPLAY + 4 * descriptor::MIN_DISPLAY))
}

/// From the base: the 32-bit address of the next object.
pub const BUFFER_TOP: i32 = -8;
/// From the base: the 32-bit address that no object from the buffer may extend beyond. It is below 2³¹.
pub const BUFFER_LIMIT: i32 = -4;
/// Larger arrays are allocated in the old space.
pub const MAX_YOUNG_SIZE: u32 = 512 << 10;

/// From the base: a byte for each `1 << SUMMARY_SHIFT` bytes of the heap.
pub const SUMMARY: i32 = -(64 << 10);
pub const SUMMARY_SHIFT: u32 = 18;
/// From the base: a byte for each `1 << CARD_SHIFT` bytes of the heap.
pub const CARDS: i32 = SUMMARY - (1 << (32 - CARD_SHIFT));
pub const CARD_SHIFT: u32 = 9;
pub const DIRTY: u8 = 1;

pub(crate) const REFERENCE_SIZE: u32 = 4;
/// A tagged value is a reference if its upper half is zero.
pub(crate) const TAGGED_SIZE: u32 = 8;
pub(crate) const CARD_SIZE: u32 = 1 << CARD_SHIFT;

pub(crate) const DESCRIPTORS: u32 = CLASSLESS.0 + 128;
pub(crate) const PINNED: u32 = 64 << 20;
pub(crate) const NURSERY: u32 = 256 << 20;
pub(crate) const MAX_SURVIVOR: u32 = 18 << 20;
pub(crate) const EDEN: u32 = NURSERY + MAX_SURVIVOR;
pub(crate) const MAX_EDEN: u32 = 64 << 20;
pub(crate) const OLD: u32 = EDEN + MAX_EDEN + MAX_SURVIVOR;

/// The most bytes of objects that a heap can hold.
pub const MAX_HEAP_SIZE: u32 = 0u32.wrapping_sub(OLD + (4 << 20));
