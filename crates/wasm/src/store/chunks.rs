//! Bounds and pacing of bulk operations. A timeout cannot stop the runtime's own code, so long work is cut
//! into chunks, and looks for an interrupt between them.

use seaglass_ir::Trap;
use seaglass_runtime::Thread;
use std::ops::Range;

/// About a millisecond of copying into fresh pages.
pub const CHUNK_BYTES: usize = 1 << 22;

/// `start..start + count`, if that lies within `size`.
#[inline]
pub fn span(start: u64, count: u64, size: u64, trap: Trap) -> Result<Range<usize>, Trap> {
    match start.checked_add(count) {
        Some(end) if end <= size => Ok(start as usize..end as usize),
        _ => Err(trap),
    }
}

/// Calls `work` on consecutive parts of `0..count`, from the last if `backwards`.
#[inline]
pub fn in_chunks(
    thread: &Thread,
    count: usize,
    chunk: usize,
    backwards: bool,
    mut work: impl FnMut(Range<usize>),
) -> Result<(), Trap> {
    let mut done = 0;
    loop {
        let end = count.min(done + chunk);
        work(if backwards { count - end..count - done } else { done..end });
        done = end;
        if done == count {
            return Ok(());
        }
        if thread.is_interrupted() {
            return Err(Trap::Interrupted);
        }
    }
}
