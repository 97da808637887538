//! Where everything is in the heap: the contract between generated code and the machine.
//!
//! Every offset counts from the start of a cell, whose first word is the collector's header. A cell that a
//! program can see has its [hidden class](class) in the second word. Lists, bytes and other internal cells
//! have none, and never reach a place where code expects a value of the language.
//!
//! *Pinned* cells never move, so code may hold their addresses as constants: hidden classes, property keys,
//! symbols, [cells](cell) and [validities](validity).

mod kind;
mod tagged;

pub use kind::{Elements, Kind, Scalar};
pub use tagged::Tagged;

/// The hidden class of a string, symbol, big integer or object.
pub const CLASS: u32 = 4;
/// The size of a [`Tagged`].
pub const SLOT: u32 = 8;

/// An array of tagged values. Arrays of bytes and of references have the same two offsets.
pub mod list {
    pub const LENGTH: u32 = seaglass_heap::layout::ARRAY_LENGTH;
    pub const ELEMENTS: u32 = seaglass_heap::layout::ARRAY_ELEMENTS;

    #[inline]
    pub const fn element(index: u32) -> u32 {
        ELEMENTS + super::SLOT * index
    }
}

/// What all objects start with. The fields of their [`Kind`] follow, and then their inline slots.
pub mod object {
    /// The list of the slots that do not fit inline, whose first element is the object's identity hash.
    /// While there is no such slot, this is null or the hash as an odd constant.
    pub const SLOTS: u32 = 8;
    /// The indexed properties, as the class's [`super::Elements`] says; never null. Dense ones are a list
    /// with holes for those that are absent, and so beyond an array's length.
    pub const ELEMENTS: u32 = 12;
    pub const FIELDS: u32 = 16;
    /// The most fields and inline slots of one object.
    pub const MAX_SLOTS: u32 = 64;

    #[inline]
    pub const fn field(index: u32) -> u32 {
        FIELDS + super::SLOT * index
    }
}

/// An array has no inline slots.
pub mod array {
    /// 32 bits. It may exceed the capacity of the elements.
    pub const LENGTH: u32 = 16;
    pub const SIZE: u32 = 24;
}

/// A typed array, a data view or a buffer. These fields never change.
pub mod view {
    /// In elements; in bytes for a data view or a buffer.
    pub const LENGTH: u32 = 16;
    /// The buffer's array of bytes.
    pub const DATA: u32 = 20;
    /// How many elements of that array come before the first of the view.
    pub const START: u32 = 24;
    pub const BUFFER: u32 = 28;
    pub const SIZE: u32 = 32;
}

/// Anything that can be called. All have one descriptor, and no inline slots.
pub mod function {
    /// The address of the record to call: 64 bits.
    pub const CODE: u32 = 16;
    /// The number of a method of the file, which leads to its module, constants and feedback; or [`NATIVE`]
    /// plus the number of a function of the host.
    pub const METHOD: u32 = 24;
    /// The lexical environment, or the list of what a function of the host has captured. It may be null.
    pub const ENVIRONMENT: u32 = 28;
    /// The object whose prototype is `super`, or null.
    pub const HOME: u32 = 32;
    /// The `new.target` around an arrow function, or null.
    pub const NEW_TARGET: u32 = 36;
    /// The class of the objects that are made with this function as `new.target`, once its size is settled.
    /// A change of the property `prototype` makes this and the next field null.
    pub const INSTANCE_CLASS: u32 = 40;
    /// The value of the property `prototype`, once `new` or `instanceof` has found it to be an object.
    pub const INSTANCE_PROTOTYPE: u32 = 44;
    pub const SIZE: u32 = 48;

    pub const NATIVE: u32 = 1 << 31;
}

/// What a bound function has captured.
pub mod bound {
    pub const TARGET: u32 = 0;
    pub const THIS: u32 = 1;
    /// A list.
    pub const ARGUMENTS: u32 = 2;
    /// The name under which all of them are registered.
    pub const NAME: &str = "bound ";
}

/// A function is called with itself, `this`, a count and the arguments, all tagged but for the count.
pub mod call {
    /// Set in the count if the context holds `new.target`.
    pub const CONSTRUCT: u32 = 1 << 30;
    /// How many arguments are in registers. The others are in the transfer area.
    pub const IN_REGISTERS: u32 = 4;
    /// A call with more arguments passes this many, and leaves a list of them all in the context.
    pub const MAX_PASSED: u32 = 1000;
    pub const MAX_ARGUMENTS: u32 = 1 << 20;
}

/// All strings have one class. A flat one is a range of bytes in another cell, or in its own tail.
pub mod string {
    /// In code units.
    pub const LENGTH: u32 = 8;
    /// The interned string with the same text if it is known, or else null. An interned one names itself.
    pub const KEY: u32 = 12;
    /// The cell that holds the code units, or the left half of a rope.
    pub const DATA: u32 = 16;
    /// The right half of a rope.
    pub const RIGHT: u32 = 20;
    /// The offset in bytes of the first code unit, from the start of the cell at [`DATA`].
    pub const START: u32 = 24;
    /// The flags below, and above them a hash, which is zero until it is needed.
    pub const INFO: u32 = 28;
    pub const SIZE: u32 = 32;

    /// Code units take two bytes. A rope has this flag if either half has.
    pub const WIDE: u32 = 1;
    pub const ROPE: u32 = 2;
    /// Of an interned string: it spells an array index, and so is the key of no named property.
    pub const INDEX: u32 = 4;
    pub const HASH_SHIFT: u32 = 3;

    /// Shorter concatenations are copied. Both halves of a rope are not empty.
    pub const MIN_ROPE: u32 = 13;
    pub const MAX_LENGTH: u32 = (1 << 29) - 24;
}

/// A symbol, or a private name of a class. It is pinned.
pub mod symbol {
    /// A string, or null.
    pub const DESCRIPTION: u32 = 8;
    /// The symbol itself, so that one load finds the key of a string or of a symbol.
    pub const KEY: u32 = super::string::KEY;
    pub const FLAGS: u32 = 16;
    pub const SIZE: u32 = 24;

    pub const PRIVATE: u32 = 1;
    pub const REGISTERED: u32 = 2;
}

pub mod bigint {
    /// An array of bytes: the shortest two's complement form, least significant first.
    pub const DIGITS: u32 = 8;
    pub const SIZE: u32 = 16;
}

/// A hidden class: the kind, the prototype and the named properties that some objects share. It is pinned.
///
/// Classes form trees. A root has no properties, and each child has one more than its parent. An object in
/// *dictionary mode* has a class of its own instead, which changes in place unless code depends on it.
pub mod class {
    /// One byte each: a [`super::Kind`], an [`super::Elements`], and the offset of the first inline slot.
    pub const KIND: u32 = 4;
    pub const ELEMENTS: u32 = 5;
    pub const INLINE_START: u32 = 6;
    pub const FLAGS: u32 = 8;
    /// An object, or null.
    pub const PROTOTYPE: u32 = 12;
    pub const PARENT: u32 = 16;
    pub const ROOT: u32 = 20;
    /// The keys and attributes. A class shares them with its ancestors, and reads the first [`COUNT`].
    pub const TABLE: u32 = 24;
    pub const COUNT: u32 = 28;
    /// Of a root: how many inline slots the objects of its tree have, and their descriptor.
    pub const CAPACITY: u32 = 32;
    pub const DESCRIPTOR: u32 = 36;
    /// Of a root whose capacity is not settled: how many more objects it waits for, and the largest count
    /// in its tree. Of a dictionary: a number that outlasts changes of class, and how many keys are deleted.
    pub const PATIENCE: u32 = 40;
    pub const LARGEST: u32 = 44;
    pub const IDENTITY: u32 = 60;
    pub const DELETED: u32 = 44;
    /// Of a watched object: its [validity](super::validity), or null.
    pub const VALIDITY: u32 = 48;
    /// The list of the keys that `for … in` gives, or null, and the validity of the prototypes for it.
    pub const ENUMERATION: u32 = 52;
    pub const ENUMERATION_VALIDITY: u32 = 56;
    pub const SIZE: u32 = 64;

    /// The flags.
    pub const CONSTRUCTOR: u32 = 1;
    /// A constructor whose caller makes `this`.
    pub const BASE: u32 = 1 << 1;
    /// A function whose `length`, `name` and `prototype` have not been made yet.
    pub const LAZY: u32 = 1 << 2;
    /// A lazy function that is to have a `prototype`.
    pub const HAS_PROTOTYPE: u32 = 1 << 3;
    pub const NOT_EXTENSIBLE: u32 = 1 << 4;
    /// An array whose length is not writable.
    pub const FIXED_LENGTH: u32 = 1 << 5;
    pub const DICTIONARY: u32 = 1 << 6;
    /// A dictionary that tells its validity of every change: a prototype, the global object or a namespace.
    pub const WATCHED: u32 = 1 << 7;
    /// A dictionary in which code has found a key, or has found that one is missing.
    pub const SEEN_PRESENT: u32 = 1 << 8;
    pub const SEEN_ABSENT: u32 = 1 << 9;
    /// A watched object of the library that the program has not changed, other than by adding to it.
    pub const PRISTINE: u32 = 1 << 10;
    /// A class, or the prototype of one, whose members are not enumerable.
    pub const CLASS_PART: u32 = 1 << 11;
}

/// A promise that a watched object and all its prototypes are as they were. It is pinned.
pub mod validity {
    /// 32 bits: one until the promise is broken, and zero for ever after.
    pub const HOLDS: u32 = 4;
    /// The validity of the next prototype, or null.
    pub const PARENT: u32 = 8;
    pub const SIZE: u32 = 16;
}

/// A variable of a module, or a lexical variable of a script. It is pinned.
pub mod cell {
    pub const FLAGS: u32 = 4;
    /// Tagged: a hole until the variable is initialized.
    pub const VALUE: u32 = 8;
    pub const SIZE: u32 = 16;

    /// The flags: a constant of a script, and a variable that has lost a value other than undefined.
    pub const CONSTANT: u32 = 1;
    pub const REASSIGNED: u32 = 2;
}

/// The keys and attributes of a class's properties: an array of references, in which numbers are odd constants.
pub mod table {
    /// How many entries there are, and how many there is room for.
    pub const USED: u32 = super::list::ELEMENTS;
    pub const CAPACITY: u32 = USED + 4;
    /// Each is a key and its attributes. Twice as many buckets follow, which are null or the index of an entry.
    pub const ENTRIES: u32 = CAPACITY + 4;
    /// A table with no more capacity than this has no buckets.
    pub const LINEAR: u32 = 8;
    /// A key's first bucket is `key * FACTOR >> SHIFT`.
    pub const FACTOR: u64 = 0x9e37_79b9_7f4a_7c15;
    pub const SHIFT: u32 = 36;
}

/// A map or a set; `library/collection/table.rs` tells how it works.
pub mod collection {
    /// The fields. The index is an array of 64-bit slots: zero, or a hash above one more than an entry's number.
    pub const ENTRIES: u32 = 0;
    pub const INDEX: u32 = 1;
    pub const SIZE: u32 = 2;
    pub const SLOTS_PER_ENTRY: u32 = 2;
    /// The hash of an integer is the upper half of `(bits ^ bits >> 32) * FACTOR`.
    pub const FACTOR: u64 = 0x9e37_79b9_7f4a_7c15;

    /// The list of entries starts with the list that has replaced it, how many entries it has had, and how many of the
    /// first are deleted.
    pub const SUCCESSOR: u32 = 0;
    pub const USED: u32 = 1;
    pub const SKIPPED: u32 = 2;
    pub const FIRST: u32 = 3;
}

/// A key that is held weakly, and a value that lives as long as the key.
pub mod ephemeron {
    pub const KEY: u32 = 4;
    pub const VALUE: u32 = 8;
    pub const SIZE: u32 = 16;
}

/// The indices in the list that the slot of an accessor property holds. A missing function is undefined.
pub mod accessor {
    pub const GETTER: u32 = 0;
    pub const SETTER: u32 = 1;
}

/// The indices in the list that is a lexical environment.
pub mod environment {
    pub const PARENT: u32 = 0;
    pub const ORIGIN: u32 = 1;
    pub const VARIABLES: u32 = 2;
}

/// The fields of the state of a `for … in` loop.
pub mod enumeration {
    pub const OBJECT: u32 = 0;
    /// While the object has this class, the next key needs no check. It may be a hole, which is no class.
    pub const CLASS: u32 = 1;
    /// A list of strings.
    pub const KEYS: u32 = 2;
    /// An integer: the index of the next key.
    pub const NEXT: u32 = 3;
}

/// The fields of a generator, an async generator or a call of an async function.
pub mod coroutine {
    /// What `translate::resume` goes on with.
    pub const FRAME: u32 = 0;
    pub const STATE: u32 = 1;
    /// How it was resumed, and with what.
    pub const MODE: u32 = 2;
    pub const VALUE: u32 = 3;
    /// The promise of an async function, or the first request that waits for an async generator.
    pub const PROMISE: u32 = 4;
    pub const LAST_REQUEST: u32 = 5;

    /// The numbers are those that bytecode expects.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub enum Mode {
        Return,
        Throw,
        Next,
    }

    #[derive(Clone, Copy, PartialEq, Eq)]
    pub enum State {
        /// Its function has not suspended yet, and the field is still a hole.
        New,
        Unstarted,
        Suspended,
        /// Or waiting for a promise.
        Running,
        Done,
    }
}

/// The fields of an iterator over an array. Those over a string, which has no mode, and over the entries of a
/// collection are alike.
pub mod array_iterator {
    /// Undefined when it is done.
    pub const TARGET: u32 = 0;
    pub const INDEX: u32 = 1;
    /// An integer: 0 for keys, 1 for values, 2 for entries.
    pub const MODE: u32 = 2;
}
