//! The small world that random programs run in. A test of native code builds the same one for real.
//!
//! The base register points to the memory, which is aligned to 16 bytes at least and followed by
//! [`GUARD_BYTES`] that fault. The context holds what the offsets below say, after the header of the
//! runtime. No address ever reaches a result, the memory or the runtime's functions.

use super::{Host, Stop, interpret};
use crate::{FunctionId, Graph};

pub const MEMORY_BYTES: usize = 8192;
pub const GUARD_BYTES: usize = 4096;

/// Holds the address of a runtime function that takes five integers, and returns their [`mix`].
pub const MIX: usize = 64;
/// Holds the address of a runtime function that throws its one argument.
pub const THROW: usize = 72;
/// The functions' records themselves, in order.
pub const RECORDS: usize = 80;
pub const RECORD_BYTES: usize = 16;
pub const CONTEXT_BYTES: usize = 256;

const CONTEXT: u64 = 0x5555_0000_0000;
const BASE: u64 = 0x7777_0000_0000;

/// A number below 2^32 that depends on every argument and on their order.
pub fn mix(arguments: [u64; 5]) -> u64 {
    arguments
        .iter()
        .fold(1, |hash: u64, bits| (hash ^ bits).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29))
        >> 32
}

/// Everything that a run shows.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Outcome {
    pub result: Result<Vec<u128>, Stop>,
    pub memory: Vec<u8>,
}

impl Outcome {
    /// Says briefly how another outcome differs from this expected one, if it does.
    pub fn difference(&self, actual: &Self) -> Option<String> {
        if self.result != actual.result {
            return Some(format!("expected {:x?}, but got {:x?}", self.result, actual.result));
        }
        let cells = self.memory.chunks(16).zip(actual.memory.chunks(16));
        let (index, (expected, actual)) =
            cells.enumerate().find(|(_, (expected, actual))| expected != actual)?;
        Some(format!("expected {expected:02x?} at offset {}, but got {actual:02x?}", index * 16))
    }
}

/// Interprets the first of `graphs`, with a copy of `memory`.
pub fn run(graphs: &[Graph], arguments: &[u128], memory: &[u8]) -> Outcome {
    let mut sandbox = Sandbox { context: [0; CONTEXT_BYTES], memory: memory.to_vec() };
    // A runtime function's address is the offset that holds it.
    for offset in [MIX, THROW] {
        sandbox.context[offset] = offset as u8;
    }
    let result = interpret(graphs, &mut sandbox, graphs[0].function, arguments);
    Outcome { result, memory: sandbox.memory }
}

struct Sandbox {
    context: [u8; CONTEXT_BYTES],
    memory: Vec<u8>,
}

impl Host for Sandbox {
    fn context(&self) -> u64 {
        CONTEXT
    }

    fn base(&self) -> u64 {
        BASE
    }

    fn bytes(&mut self, address: u64, length: usize) -> Option<&mut [u8]> {
        let (start, region) =
            if address >= BASE { (BASE, &mut self.memory[..]) } else { (CONTEXT, &mut self.context[..]) };
        region.get_mut(address.checked_sub(start)? as usize..)?.get_mut(..length)
    }

    fn record(&self, address: u64) -> Option<FunctionId> {
        let offset = address.checked_sub(CONTEXT + RECORDS as u64)? as usize;
        offset.is_multiple_of(RECORD_BYTES).then_some(FunctionId((offset / RECORD_BYTES).try_into().ok()?))
    }

    fn call_runtime(&mut self, address: u64, arguments: &[u128]) -> Result<u128, Stop> {
        match (address as usize, arguments) {
            (MIX, &[a, b, c, d, e]) => Ok(mix([a, b, c, d, e].map(|bits| bits as u64)).into()),
            (THROW, &[exception]) => Err(Stop::Exception(exception as u32)),
            _ => Err(Stop::Undefined(format!("no runtime function at {address:#x} takes these arguments"))),
        }
    }
}
