//! The engines that run a case, each to a list of what happened.

pub mod subject;
pub mod v8;
pub mod wasmi;

/// What an instantiation, a call or a look at a memory gave, in words that all engines share: `ok`, a number, a
/// memory's size and hash, `exception`, or a trap's name as [`seaglass::Trap`] has it. An oracle that cannot tell
/// some traps apart gives them all, with `|` between.
pub type Outcome = String;

/// The outcome of the instantiation, and if that is [`INSTANTIATED`], of each step of the script.
pub type Run = Vec<Outcome>;

pub const INSTANTIATED: &str = "ok";

/// The same as `describe` in `v8.js`.
fn describe_memory(bytes: &[u8]) -> Outcome {
    let mix = |hash: u32, word: u32| (hash.rotate_left(5) ^ word).wrapping_mul(0x9e37_79b1);
    let (words, rest) = bytes.as_chunks();
    let hash = words.iter().fold(0, |hash, &word| mix(hash, u32::from_le_bytes(word)));
    let hash = rest.iter().fold(hash, |hash, &byte| mix(hash, byte.into()));
    format!("{} bytes with hash {hash}", bytes.len())
}
