//! Where a node came from, and why execution may stop at it.

use crate::keyword::keywords;

/// A function, as the front end numbers them. The core only compares these and hands them back.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Default)]
pub struct FunctionId(pub u32);

/// A place in the bytecode.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
#[repr(C, packed(2))]
pub struct Position {
    /// The offset of an instruction, in the front end's own unit.
    pub offset: u32,
    /// Zero for the compiled function itself, or one more than an index into its [`Inlined`] list.
    pub inlined: u16,
}

impl Position {
    /// A place in the compiled function itself.
    pub fn at(offset: u32) -> Self {
        Self { offset, inlined: 0 }
    }
}

/// A call that was replaced by the body of its callee.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Inlined {
    pub callee: FunctionId,
    pub call: Position,
}

keywords! {
    /// The cause of a trap. The front end words it for the user, or turns it into an exception.
    pub enum Trap {
        Unreachable = "unreachable",
        MemoryOutOfBounds = "memory_out_of_bounds",
        TableOutOfBounds = "table_out_of_bounds",
        ArrayOutOfBounds = "array_out_of_bounds",
        Misaligned = "misaligned",
        NullReference = "null_reference",
        NullCallee = "null_callee",
        SignatureMismatch = "signature_mismatch",
        FailedCast = "failed_cast",
        DivisionByZero = "division_by_zero",
        IntegerOverflow = "integer_overflow",
        InvalidConversion = "invalid_conversion",
        StackOverflow = "stack_overflow",
        OutOfMemory = "out_of_memory",
        OutOfFuel = "out_of_fuel",
        Interrupted = "interrupted",
    }
}
