//! The memory of a program that is compiled as it runs.
//!
//! ```text
//! thunks  one for each function, which jumps through its slots     executable
//! code    functions, in the order in which they were compiled      executable
//! slots   two for each function: for direct calls, and for records writable
//! ```
//!
//! The executable part is written through a second mapping elsewhere. Code is
//! only ever added, and replacing a function is a store to its slots, so other threads may go on running.

use crate::code::{Located, Metadata, Unit, aim_calls, room_for, span_of};
use crate::memory::{Access, Mapping, page_size};
use crate::{Error, arch};
use seaglass_codegen::Target;
use seaglass_ir::FunctionId;
use std::io;
use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicUsize};
use std::sync::{Mutex, PoisonError};

/// Room for the quick and the hot code of each byte of bytecode, however much is inlined. It is only reserved.
const CODE_PER_BYTE: usize = 128;
const LEAST_CODE: usize = 16 << 20;
/// Well within the reach of thunks and veneers.
const MOST_CODE: usize = 1 << 30;
/// Thunks are written when they are first needed, this many at a time, since most functions never run.
const THUNK_GROUP: usize = 128;

#[repr(C)]
struct Slots {
    direct: AtomicUsize,
    checked: AtomicUsize,
}

/// The distance between the slots of neighbouring functions.
pub const SLOT_SIZE: usize = size_of::<Slots>();

/// A function in the space.
struct Placed {
    start: usize,
    metadata: Box<[u32]>,
}

struct Writer {
    alias: Mapping,
    used: usize,
}

pub(crate) struct Space {
    mapping: Mapping,
    code_len: usize,
    functions: Range<u32>,
    /// For each group of functions, whether their thunks are written.
    has_thunks: Box<[AtomicBool]>,
    writer: Mutex<Writer>,
    /// The first `placed_count` own a [`Placed`] each, in the order of their addresses, and never change.
    placed: Box<[AtomicPtr<Placed>]>,
    placed_count: AtomicUsize,
}

impl Space {
    /// A space for `functions`, which have `bytecode` bytes in all, and at most `versions` pieces of code.
    pub fn new(functions: Range<u32>, bytecode: usize, versions: usize) -> io::Result<Self> {
        let thunks_len = functions.len() * arch::THUNK_SIZE;
        let wanted = thunks_len + bytecode.saturating_mul(CODE_PER_BYTE).max(LEAST_CODE);
        let code_len = wanted.min(MOST_CODE).next_multiple_of(page_size());
        if thunks_len >= code_len {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        let mut mapping = Mapping::zeros(code_len + functions.len() * size_of::<Slots>(), Access::Write)?;
        let alias = mapping.overlay_code(code_len)?;
        let space = Self {
            mapping,
            code_len,
            has_thunks: (0..functions.len().div_ceil(THUNK_GROUP)).map(|_| AtomicBool::new(false)).collect(),
            functions,
            writer: Mutex::new(Writer { alias, used: thunks_len }),
            // SAFETY: zeros are null pointers.
            placed: unsafe { Box::new_zeroed_slice(versions).assume_init() },
            placed_count: AtomicUsize::new(0),
        };
        for function in space.functions.clone().map(FunctionId) {
            space.slots(function).direct.store(arch::compile_stub(), Relaxed);
            space.slots(function).checked.store(space.thunk(function) + arch::THUNK_CHECK, Relaxed);
        }
        Ok(space)
    }

    /// Writes the thunks of a function's group, unless they are there.
    fn write_thunks(&self, writer: &mut Writer, function: FunctionId) {
        let group = self.index(function) / THUNK_GROUP;
        if self.has_thunks[group].load(Relaxed) {
            return;
        }
        // SAFETY: the alias is writable, and only the holder of the lock uses it.
        let (places, _) = unsafe { writer.alias.bytes_mut() }.as_chunks_mut();
        let first = group * THUNK_GROUP;
        let functions = self.functions.clone().skip(first).take(THUNK_GROUP).map(FunctionId);
        let start = self.base() + first * arch::THUNK_SIZE;
        let written = start..start + functions.len() * arch::THUNK_SIZE;
        for (function, place) in functions.zip(&mut places[first..]) {
            let (thunk, slots) = (self.thunk(function), self.slots(function));
            *place = arch::thunk(thunk, slots.direct.as_ptr() as usize, slots.checked.as_ptr() as usize);
        }
        arch::publish_code(written);
        self.has_thunks[group].store(true, Release);
    }

    /// The place of all thunks, for as long as no other thread knows the space.
    pub fn thunks(&self) -> &[u8] {
        // SAFETY: they are readable, and nothing is writing them.
        unsafe { self.mapping.bytes(0..self.functions.len() * arch::THUNK_SIZE) }
    }

    fn base(&self) -> usize {
        self.mapping.base() as usize
    }

    pub fn addresses(&self) -> Range<usize> {
        self.mapping.addresses()
    }

    fn index(&self, function: FunctionId) -> usize {
        assert!(self.functions.contains(&function.0), "function {} has no body", function.0);
        (function.0 - self.functions.start) as usize
    }

    fn thunk(&self, function: FunctionId) -> usize {
        self.base() + self.index(function) * arch::THUNK_SIZE
    }

    fn slots(&self, function: FunctionId) -> &Slots {
        // SAFETY: there are writable slots for each function after the code.
        unsafe { &*self.mapping.base().add(self.code_len).cast::<Slots>().add(self.index(function)) }
    }

    pub fn slot(&self, function: FunctionId) -> *const u8 {
        self.slots(function).direct.as_ptr().cast()
    }

    /// An address for direct calls that always leads to a function's best code, once a caller is placed.
    pub fn direct_thunk(&self, function: FunctionId) -> usize {
        self.thunk(function) + arch::THUNK_ENTRY
    }

    /// The same for records, which works at once.
    pub fn checked_thunk(&self, function: FunctionId) -> usize {
        if !self.has_thunks[self.index(function) / THUNK_GROUP].load(Acquire) {
            self.write_thunks(&mut self.writer.lock().unwrap_or_else(PoisonError::into_inner), function);
        }
        self.thunk(function)
    }

    pub fn function_of_slot(&self, address: usize) -> FunctionId {
        FunctionId(
            self.functions.start + ((address - self.base() - self.code_len) / size_of::<Slots>()) as u32,
        )
    }

    /// Where the thunk of a function sends direct calls, once it has code.
    pub fn current_entry(&self, function: FunctionId) -> Option<usize> {
        Some(self.slots(function).direct.load(Acquire)).filter(|&entry| entry != arch::compile_stub())
    }

    /// Sends calls of a function to `code`. Code that is `final` must have been placed as such.
    pub fn install(&self, code: Located, is_final: bool) {
        let slots = self.slots(code.metadata.function());
        if code.metadata.entry() > 0 {
            slots.checked.store(code.start - if is_final { arch::RECORD_UPDATE.len() } else { 0 }, Release);
        }
        slots.direct.store(code.start + code.metadata.entry(), Release);
    }

    /// Sends direct calls back to where [`Self::current_entry`] once said, and calls of records the same way.
    pub fn reinstall(&self, function: FunctionId, entry: usize) {
        let slots = self.slots(function);
        slots.checked.store(self.thunk(function) + arch::THUNK_CHECK, Release);
        slots.direct.store(entry, Release);
    }

    /// Adds the code of `units`. If they are `final`, calls among them go straight there, and a call through
    /// a record takes the thunk only once. Other calls go to `entry_of` their callee.
    pub fn place(
        &self,
        target: Target,
        units: &[&Unit],
        is_final: bool,
        entry_of: impl Fn(FunctionId) -> Option<usize>,
    ) -> Result<Vec<Located<'_>>, Error> {
        let mut writer = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        for callee in
            units.iter().flat_map(|unit| unit.callees()).filter(|callee| self.functions.contains(&callee.0))
        {
            self.write_thunks(&mut writer, callee);
        }
        let prefix_of = |unit: &Unit| if is_final && unit.entry() > 0 { arch::RECORD_UPDATE } else { &[] };
        let (first, mut end) = (writer.used, writer.used);
        let mut starts = Vec::with_capacity(units.len());
        let mut entries = rustc_hash::FxHashMap::default();
        let span = first + span_of(units.iter().copied()) + units.len() * arch::RECORD_UPDATE.len();
        for unit in units {
            let start = unit.start_from(end + prefix_of(unit).len());
            end = start + room_for(target, unit, span);
            starts.push(start);
            if is_final {
                entries.insert(unit.function(), self.base() + start + unit.entry());
            }
        }
        let count = self.placed_count.load(Relaxed);
        if end > self.code_len || count + units.len() > self.placed.len() {
            return Err(Error::TooLarge);
        }

        // SAFETY: the alias is writable, and only the holder of the lock uses it.
        let bytes = unsafe { writer.alias.bytes_mut() };
        for (unit, &start) in units.iter().zip(&starts) {
            let prefix = prefix_of(unit);
            bytes[start - prefix.len()..start].copy_from_slice(prefix);
            aim_calls(target, unit, &mut bytes[start..], self.base() + start, |callee| {
                entries.get(&callee).copied().or_else(|| entry_of(callee))
            })?;
        }
        arch::publish_code(self.base() + first..self.base() + end);
        writer.used = end;

        for ((unit, start), place) in units.iter().zip(starts).zip(&self.placed[count..]) {
            let placed = Placed { start: self.base() + start, metadata: unit.metadata.clone() };
            place.store(Box::into_raw(Box::new(placed)), Relaxed);
        }
        self.placed_count.store(count + units.len(), Release);
        Ok(self.placed[count..][..units.len()].iter().map(locate).collect())
    }

    /// The last function that starts at or before `address`. It takes no lock.
    pub fn function_before(&self, address: usize) -> Option<Located<'_>> {
        let placed = &self.placed[..self.placed_count.load(Acquire)];
        placed[..placed.partition_point(|placed| locate(placed).start <= address)].last().map(locate)
    }

    /// Whether so much room is gone that the rest is kept for functions that have no code at all.
    pub fn is_crowded(&self) -> bool {
        self.placed_count.load(Relaxed) + self.functions.len() >= self.placed.len()
            || self.writer.lock().unwrap_or_else(PoisonError::into_inner).used > self.code_len / 2
    }
}

/// `placed` must be one of the first `placed_count`.
fn locate(placed: &AtomicPtr<Placed>) -> Located<'_> {
    // SAFETY: the pointer owns a box until the space is dropped.
    let placed = unsafe { &*placed.load(Relaxed) };
    Located { start: placed.start, metadata: Metadata(&placed.metadata) }
}

impl Drop for Space {
    fn drop(&mut self) {
        for placed in &mut self.placed[..*self.placed_count.get_mut()] {
            // SAFETY: the pointer came from a box, and is not used again.
            drop(unsafe { Box::from_raw(*placed.get_mut()) });
        }
    }
}
