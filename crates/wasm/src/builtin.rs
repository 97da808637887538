//! The functions of the runtime that generated code calls.
//!
//! Each takes the context and the arguments listed here. Indices, addresses and counts are unsigned and
//! zero-extended, so one builtin serves 32-bit and 64-bit memories and tables; a result of -1 is -1 at
//! either width. A builtin makes all its own checks, and does not return if it traps or throws.

/// The class of a builtin's argument or result.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Word {
    /// An integer of either width, or the address of a record.
    Integer,
    /// A reference into the heap.
    Reference,
    /// An element of the table that the call names: the address of a record, or a reference.
    Element,
}

macro_rules! builtins {
    ($($(#[$doc:meta])* $name:ident($($parameter:ident: $word:ident),*) $(-> $result:ident)?;)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum Builtin { $($(#[$doc])* $name,)* }

        impl Builtin {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            pub fn parameters(self) -> &'static [Word] {
                match self { $(Self::$name => &[$(Word::$word),*],)* }
            }

            pub fn result(self) -> Option<Word> {
                match self { $(Self::$name => None$(.or(Some(Word::$result)))?,)* }
            }
        }
    };
}

builtins! {
    /// Gives the old size in pages, or -1.
    MemoryGrow(memory: Integer, pages: Integer) -> Integer;
    MemoryCopy(to: Integer, from: Integer, count: Integer, to_memory: Integer, from_memory: Integer);
    MemoryFill(to: Integer, byte: Integer, count: Integer, memory: Integer);
    MemoryInit(to: Integer, from: Integer, count: Integer, memory: Integer, segment: Integer);
    DataDrop(segment: Integer);
    /// Prints an access. `site` is `function << 32 | offset`, and `shape` is `memory << 16 | bytes << 8 | is_store`.
    TraceMemory(site: Integer, shape: Integer, address: Integer, low: Integer, high: Integer);
    /// The three atomic builtins add `offset` to `address`, and check bounds and alignment.
    AtomicNotify(address: Integer, count: Integer, memory: Integer, offset: Integer) -> Integer;
    AtomicWait32(address: Integer, expected: Integer, timeout: Integer, memory: Integer, offset: Integer) -> Integer;
    AtomicWait64(address: Integer, expected: Integer, timeout: Integer, memory: Integer, offset: Integer) -> Integer;

    /// Reads an entry of a table of functions, resolving it if need be.
    TableGet(table: Integer, index: Integer) -> Element;
    /// Code never writes an entry of a table of functions itself: a timeout could come between the stores.
    TableSet(table: Integer, index: Integer, value: Element);
    /// Gives the old size, or -1.
    TableGrow(table: Integer, value: Element, count: Integer) -> Integer;
    TableFill(table: Integer, to: Integer, value: Element, count: Integer);
    TableCopy(to: Integer, from: Integer, count: Integer, to_table: Integer, from_table: Integer);
    TableInit(to: Integer, from: Integer, count: Integer, table: Integer, segment: Integer);
    ElementDrop(segment: Integer);
    /// The record that `call_indirect` with the module's type `ty` is to call, when the entry's type id is
    /// not the expected one. The entry may be unresolved, null, of a subtype or of a wrong type.
    IndirectCallee(table: Integer, index: Integer, ty: Integer) -> Integer;

    /// Throws a new exception, whose payload is in the first cells of the transfer area.
    Throw(tag: Integer);
    /// Makes that exception without throwing it.
    NewException(tag: Integer) -> Reference;
    /// Throws an exception again, or traps if it is null.
    ThrowRef(exception: Reference);
    /// The identity of an exception's tag, to compare with those in the context.
    ExceptionTag(exception: Reference) -> Integer;
    /// Puts an exception's payload in the first cells of the transfer area.
    ExceptionPayload(exception: Reference);

    /// The slow path of inline allocation: zeroed room for one object or several.
    Allocate(size: Integer) -> Reference;
    AllocateArray(descriptor: Integer, length: Integer) -> Reference;
    ArrayNewData(ty: Integer, segment: Integer, from: Integer, count: Integer) -> Reference;
    ArrayNewElements(ty: Integer, segment: Integer, from: Integer, count: Integer) -> Reference;
    ArrayInitData(array: Reference, to: Integer, from: Integer, count: Integer, segment: Integer);
    ArrayInitElements(array: Reference, to: Integer, from: Integer, count: Integer, segment: Integer);
    ArrayCopy(target: Reference, to: Integer, source: Reference, from: Integer, count: Integer);
}

impl Builtin {
    /// Whether objects may move during the call.
    pub fn may_collect(self) -> bool {
        self == Self::Throw || self.result() == Some(Word::Reference)
    }

    /// Whether the call ends in an exception, and so needs an exception edge inside a `try`.
    pub fn throws(self) -> bool {
        matches!(self, Self::Throw | Self::ThrowRef)
    }
}
