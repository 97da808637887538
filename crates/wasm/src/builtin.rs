//! The functions of the runtime that generated code calls.
//!
//! Each takes the context and the arguments listed here. Indices, addresses and counts are unsigned and
//! zero-extended, so one builtin serves 32-bit and 64-bit memories and tables; a result of -1 is -1 at
//! either width. A builtin makes all its own checks, and does not return if it traps or throws.

macro_rules! builtins {
    ($($(#[$doc:meta])* $name:ident($($parameter:ident),*);)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum Builtin { $($(#[$doc])* $name,)* }

        impl Builtin {
            pub const ALL: &[Self] = &[$(Self::$name,)*];
        }
    };
}

builtins! {
    /// Gives the old size in pages, or -1.
    MemoryGrow(memory, pages);
    MemoryCopy(to, from, count, to_memory, from_memory);
    MemoryFill(to, byte, count, memory);
    MemoryInit(to, from, count, memory, segment);
    DataDrop(segment);
    /// Prints an access. `site` is `function << 32 | offset`, and `shape` is `memory << 16 | bytes << 8 | is_store`.
    TraceMemory(site, shape, address, low, high);
    /// The three atomic builtins add `offset` to `address`, and check bounds and alignment.
    AtomicNotify(address, count, memory, offset);
    AtomicWait32(address, expected, timeout, memory, offset);
    AtomicWait64(address, expected, timeout, memory, offset);

    /// Reads an entry of a table of functions, resolving it if need be.
    TableGet(table, index);
    /// Code never writes an entry of a table of functions itself: a timeout could come between the stores.
    TableSet(table, index, value);
    /// Gives the old size, or -1.
    TableGrow(table, value, count);
    TableFill(table, to, value, count);
    TableCopy(to, from, count, to_table, from_table);
    TableInit(to, from, count, table, segment);
    ElementDrop(segment);
    /// The record that `call_indirect` with the module's type `ty` is to call, when the entry's type id is
    /// not the expected one. The entry may be unresolved, null, of a subtype or of a wrong type.
    IndirectCallee(table, index, ty);

    /// Throws a new exception, whose payload is in the first cells of the transfer area.
    Throw(tag);
    /// Makes that exception without throwing it.
    NewException(tag);
    /// Throws an exception again, or traps if it is null.
    ThrowRef(exception);
    /// The identity of an exception's tag, to compare with those in the context.
    ExceptionTag(exception);
    /// Puts an exception's payload in the first cells of the transfer area.
    ExceptionPayload(exception);

    /// The slow path of inline allocation: zeroed room for one object or several.
    Allocate(size);
    AllocateArray(descriptor, length);
    ArrayNewData(ty, segment, from, count);
    ArrayNewElements(ty, segment, from, count);
    ArrayInitData(array, to, from, count, segment);
    ArrayInitElements(array, to, from, count, segment);
    ArrayCopy(target, to, source, from, count);
}
