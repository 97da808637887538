//! Whether a trap is the one that a script names.

use crate::Trap;

/// Scripts often give only a part of the cause, and have other words for some.
pub(super) fn is_described_by(trap: Trap, message: &str) -> bool {
    // Some add the index of the element.
    let message = message.trim_end_matches(|character: char| character.is_ascii_digit()).trim_end();
    let other_words = match trap {
        Trap::NullReference | Trap::IndirectCallToNull => message.starts_with("null "),
        Trap::UnreachableCodeReached => message.contains("unreachable"),
        Trap::CastFailure => message == "illegal cast",
        Trap::AllocationTooLarge => message == "allocation size too large",
        Trap::AtomicWaitNonSharedMemory => message == "atomic wait on non-shared memory",
        _ => false,
    };
    other_words || trap.to_string().contains(message)
}
