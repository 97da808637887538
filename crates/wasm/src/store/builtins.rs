//! The bodies of the functions in [`Builtin`]. Their callers are validated code, so an index of a module's
//! entity is in range and a value has its declared type; addresses and counts are the guest's own.

use super::chunks::{CHUNK_BYTES, in_chunks, span};
use super::{Bits, Expected, Fault, InstanceId, MemoryId, Store, TableId};
use crate::builtin::Builtin;
use crate::context::{ContextLayout, MemoryView, Record};
use crate::gc::layout::Storage;
use crate::gc::{Descriptor, Ref};
use seaglass_ir::Trap;
use seaglass_runtime::{Cause, Context, Thread};
use smallvec::SmallVec;
use std::cell::Cell;
use std::io::Write;
use std::sync::atomic::Ordering;
use std::time::Duration;

const FAILED: u64 = u64::MAX;
const CHUNK_ELEMENTS: usize = CHUNK_BYTES / 8;

/// A call of a builtin: the store, and the instance whose code made it.
struct Call<'a> {
    store: &'a mut Store,
    instance: InstanceId,
    thread: &'a Thread,
}

/// The address of a C function that runs a method of [`Call`] on its arguments.
macro_rules! entry {
    ($method:ident($($argument:ident),*)) => {{
        unsafe extern "C" fn entry(context: *const Context, $($argument: u64),*) -> u64 {
            // SAFETY: generated code passes its own context, and runs only within a call of its store.
            let call = unsafe {
                let thread = (*context).thread();
                Call { store: Store::running_on(thread), instance: Store::instance_of(context), thread }
            };
            let thread = call.thread;
            thread.protect(|| Ok(call.$method($($argument as _),*).unwrap_or_else(|cause| raise(thread, cause))))
        }
        entry as *const ()
    }};
}

/// Kept out of line, so that a builtin that succeeds does not copy its result from one wide type to another.
#[cold]
#[inline(never)]
fn raise(thread: &Thread, cause: impl Into<Cause>) -> u64 {
    thread.raise(cause.into());
    0
}

pub(super) fn address(builtin: Builtin) -> *const () {
    match builtin {
        Builtin::MemoryGrow => entry!(memory_grow(a, b)),
        Builtin::MemoryCopy => memory_copy as *const (),
        Builtin::MemoryFill => memory_fill as *const (),
        Builtin::MemoryInit => entry!(memory_init(a, b, c, d, e)),
        Builtin::DataDrop => entry!(data_drop(a)),
        Builtin::AtomicNotify => entry!(atomic_notify(a, b, c, d)),
        Builtin::AtomicWait32 => entry!(atomic_wait32(a, b, c, d, e)),
        Builtin::AtomicWait64 => entry!(atomic_wait64(a, b, c, d, e)),
        Builtin::TraceMemory => entry!(trace_memory(a, b, c, d, e)),
        Builtin::TableGet => entry!(table_get(a, b)),
        Builtin::TableSet => entry!(table_set(a, b, c)),
        Builtin::TableGrow => entry!(table_grow(a, b, c)),
        Builtin::TableFill => entry!(table_fill(a, b, c, d)),
        Builtin::TableCopy => entry!(table_copy(a, b, c, d, e)),
        Builtin::TableInit => entry!(table_init(a, b, c, d, e)),
        Builtin::ElementDrop => entry!(element_drop(a)),
        Builtin::IndirectCallee => entry!(indirect_callee(a, b, c)),
        Builtin::NewException => entry!(new_exception(a)),
        Builtin::Throw => entry!(throw(a)),
        Builtin::ThrowRef => entry!(throw_ref(a)),
        Builtin::ExceptionTag => entry!(exception_tag(a)),
        Builtin::ExceptionPayload => entry!(exception_payload(a)),
        Builtin::Allocate => entry!(allocate(a)),
        Builtin::AllocateArray => entry!(allocate_array(a, b)),
        Builtin::ArrayNewData => entry!(array_new_data(a, b, c, d)),
        Builtin::ArrayNewElements => entry!(array_new_elements(a, b, c, d)),
        Builtin::ArrayInitData => entry!(array_init_data(a, b, c, d, e)),
        Builtin::ArrayInitElements => entry!(array_init_elements(a, b, c, d, e)),
        Builtin::ArrayCopy => entry!(array_copy(a, b, c, d, e)),
    }
}

/// The address of `count` bytes of a memory, found through the context alone.
#[inline(always)]
unsafe fn bytes(context: *const Context, memory: u32, start: u64, count: u64) -> Option<*mut u8> {
    // SAFETY: the caller gives a context that has this memory.
    let (base, size) = unsafe {
        let view = &*context.byte_add(ContextLayout::memory(memory) as usize).cast::<MemoryView>();
        (view.base, (*view.size).load(Ordering::Acquire))
    };
    Some(base.wrapping_add(span(start, count, size, Trap::MemoryOutOfBounds).ok()?.start))
}

/// C programs copy and fill all the time, mostly a few bytes, so these two never look for their store.
unsafe extern "C" fn memory_copy(
    context: *const Context,
    to: u64,
    from: u64,
    count: u64,
    target: u32,
    source: u32,
) {
    // SAFETY: generated code passes its own context and memories, and both ranges are checked.
    unsafe {
        match (bytes(context, target, to, count), bytes(context, source, from, count)) {
            (Some(to), Some(from)) if count as usize <= CHUNK_BYTES => to.copy_from(from, count as usize),
            (Some(to), Some(from)) => at_length(context, count, to > from, move |start, count| {
                to.add(start).copy_from(from.add(start), count);
            }),
            _ => out_of_bounds(context),
        }
    }
}

unsafe extern "C" fn memory_fill(context: *const Context, to: u64, byte: u32, count: u64, memory: u32) {
    // SAFETY: as in `memory_copy`.
    unsafe {
        match bytes(context, memory, to, count) {
            Some(to) if count as usize <= CHUNK_BYTES => to.write_bytes(byte as u8, count as usize),
            Some(to) => at_length(context, count, false, move |start, count| {
                to.add(start).write_bytes(byte as u8, count)
            }),
            None => out_of_bounds(context),
        }
    }
}

#[cold]
#[inline(never)]
unsafe fn at_length(context: *const Context, count: u64, backwards: bool, work: impl Fn(usize, usize)) {
    // SAFETY: the caller gives a live context.
    let thread = unsafe { (*context).thread() };
    if let Err(trap) =
        in_chunks(thread, count as usize, CHUNK_BYTES, backwards, |part| work(part.start, part.len()))
    {
        thread.raise(trap.into());
    }
}

#[cold]
#[inline(never)]
unsafe fn out_of_bounds(context: *const Context) {
    // SAFETY: the caller gives a live context.
    unsafe { (*context).thread() }.raise(Trap::MemoryOutOfBounds.into());
}

type Outcome = Result<u64, Fault>;

fn not_null(reference: u32) -> Result<Ref, Trap> {
    if reference == 0 { Err(Trap::NullReference) } else { Ok(Ref(reference)) }
}

fn add_offset(address: u64, offset: u64) -> Result<u64, Trap> {
    address.checked_add(offset).ok_or(Trap::MemoryOutOfBounds)
}

/// Memories.
impl Call<'_> {
    fn memory(&self, memory: usize) -> MemoryId {
        self.store.instance(self.instance).memories[memory]
    }

    fn memory_grow(self, memory: usize, pages: u64) -> Outcome {
        Ok(self.store.memory_grow(self.memory(memory), pages)?.unwrap_or(FAILED))
    }

    fn memory_init(self, to: u64, from: u64, count: u64, memory: usize, segment: u32) -> Outcome {
        let data = self.store.instance(self.instance).data(segment, from, count)?;
        self.store.memory(self.memory(memory)).write(self.thread, to, data)?;
        Ok(0)
    }

    fn data_drop(self, segment: u32) -> Outcome {
        self.store.instance_mut(self.instance).dropped_data.insert(segment);
        Ok(0)
    }

    fn trace_memory(self, site: u64, shape: u32, address: u64, low: u64, high: u64) -> Outcome {
        let (function, offset) = ((site >> 32) as u32, site as u32);
        let (memory, size, is_store) = (shape >> 16, shape >> 8 & 0xff, shape & 1 == 1);
        let value = (Bits::from(high) << 64 | Bits::from(low)) & Bits::MAX >> (128 - 8 * size);
        let (access, arrow) = if is_store { ("store", "<-") } else { ("load ", "->") };
        let name = self.store.module(self.instance).decoded().function_label(function);
        let width = 2 + 2 * size as usize;
        let line = format!(
            "{access} memory {memory} {address:#010x} {arrow} {value:#0width$x} at {offset:#x} in {name}\n"
        );
        // A trace that nobody reads any more does not stop the guest.
        let _ = std::io::stderr().write_all(line.as_bytes());
        Ok(0)
    }

    fn atomic_notify(self, address: u64, count: u32, memory: usize, offset: u64) -> Outcome {
        Ok(self.store.memory(self.memory(memory)).notify(add_offset(address, offset)?, count)?.into())
    }

    fn atomic_wait32(self, address: u64, expected: u32, timeout: i64, memory: usize, offset: u64) -> Outcome {
        self.wait(add_offset(address, offset)?, Expected::I32(expected), timeout, memory)
    }

    fn atomic_wait64(self, address: u64, expected: u64, timeout: i64, memory: usize, offset: u64) -> Outcome {
        self.wait(add_offset(address, offset)?, Expected::I64(expected), timeout, memory)
    }

    fn wait(self, address: u64, expected: Expected, nanoseconds: i64, memory: usize) -> Outcome {
        let timeout = u64::try_from(nanoseconds).ok().map(Duration::from_nanos);
        let memory = self.store.memory(self.memory(memory));
        Ok(memory.wait(address, expected, timeout, || self.thread.is_interrupted())? as u64)
    }
}

/// Tables.
impl Call<'_> {
    fn table(&self, table: usize) -> TableId {
        self.store.instance(self.instance).tables[table]
    }

    fn table_get(self, table: usize, index: u64) -> Outcome {
        Ok(self.store.table_get(self.table(table), index)?)
    }

    fn table_set(self, table: usize, index: u64, value: u64) -> Outcome {
        self.table_fill(table, index, value, 1)
    }

    fn table_grow(self, table: usize, value: u64, count: u64) -> Outcome {
        // SAFETY: validation has checked the type of the value.
        Ok(unsafe { self.store.table_grow(self.table(table), count, value) }?.unwrap_or(FAILED))
    }

    fn table_fill(self, table: usize, to: u64, value: u64, count: u64) -> Outcome {
        // SAFETY: validation has checked the type of the value.
        unsafe { self.store.table_fill(self.table(table), to, value, count)? };
        Ok(0)
    }

    fn table_copy(self, to: u64, from: u64, count: u64, target: usize, source: usize) -> Outcome {
        // SAFETY: validation has checked the types of the tables.
        unsafe { self.store.table_copy((self.table(target), to), (self.table(source), from), count)? };
        Ok(0)
    }

    fn table_init(self, to: u64, from: u64, count: u64, table: u32, segment: u32) -> Outcome {
        self.store.table_init(self.instance, (table, to), (segment, from), count)?;
        Ok(0)
    }

    fn element_drop(self, segment: u32) -> Outcome {
        self.store.instance_mut(self.instance).drop_elements(segment);
        Ok(0)
    }

    fn indirect_callee(self, table: usize, index: u64, ty: usize) -> Outcome {
        let callee = self.store.table_get(self.table(table), index)?;
        let expected = &self.store.module(self.instance).decoded().defined_types[ty];
        // SAFETY: an entry is null or the address of a record, whose list starts with its depth.
        let is_subtype = unsafe {
            let ancestors = (callee as *const Record).as_ref().ok_or(Trap::NullCallee)?.ancestors;
            *ancestors >= expected.depth() && *ancestors.add(1 + expected.depth() as usize) == expected.id()
        };
        if is_subtype { Ok(callee) } else { Err(Trap::SignatureMismatch.into()) }
    }
}

/// Exceptions.
impl<'a> Call<'a> {
    fn transfer_cells(&self, count: usize) -> &'a [Cell<Bits>] {
        assert!(count <= seaglass_codegen::abi::MAX_ARGUMENTS);
        // SAFETY: a thread starts with its transfer area, which has that many cells.
        unsafe { std::slice::from_raw_parts(std::ptr::from_ref(self.thread).cast(), count) }
    }

    fn new_exception(self, tag: u32) -> Outcome {
        let tag = self.store.instance(self.instance).tag(tag);
        let cells = self.transfer_cells(self.store.gc.fields(tag).len());
        let scope = self.store.enter_scope();
        let mut roots = SmallVec::<[_; 4]>::new();
        for (index, cell) in cells.iter().enumerate() {
            if self.store.gc.fields(tag)[index].storage == Storage::Reference {
                roots.push((cell, self.store.root(Ref(cell.get() as u32))));
            }
        }
        let exception = self.store.with_roots(|gc, roots| gc.new_struct(tag, roots));
        for (cell, root) in roots {
            cell.set(self.store.rooted(root).expect("the scope is open").0.into());
        }
        self.store.leave_scope(scope);
        let exception = exception?;
        for (index, cell) in cells.iter().enumerate() {
            self.store.gc.set_field(exception, index, cell.get());
        }
        Ok(exception.0.into())
    }

    fn throw(self, tag: u32) -> Result<u64, Cause> {
        Err(Cause::Exception(self.new_exception(tag)?))
    }

    fn throw_ref(self, exception: u32) -> Result<u64, Cause> {
        Err(Cause::Exception(not_null(exception)?.0.into()))
    }

    fn exception_tag(self, exception: u32) -> Outcome {
        Ok(self.store.gc.header(Ref(exception)).0.into())
    }

    fn exception_payload(self, exception: u32) -> Outcome {
        let (gc, exception) = (&self.store.gc, Ref(exception));
        for (index, cell) in self.transfer_cells(gc.fields(gc.header(exception)).len()).iter().enumerate() {
            cell.set(gc.field(exception, index));
        }
        Ok(0)
    }
}

/// Structs and arrays.
impl Call<'_> {
    fn allocate(self, size: u32) -> Outcome {
        Ok(self.store.with_roots(|gc, roots| gc.heap_mut()?.allocate_young(size, roots))?.0.into())
    }

    fn allocate_array(self, descriptor: u32, length: u32) -> Outcome {
        Ok(self.store.with_roots(|gc, roots| gc.new_array(Descriptor(descriptor), length, roots))?.0.into())
    }

    fn new_array(&mut self, ty: u32, length: u32) -> Result<u32, Fault> {
        let descriptor = self.store.instance(self.instance).descriptor(ty);
        Ok(self.store.with_roots(|gc, roots| gc.new_array(descriptor, length, roots))?.0)
    }

    /// The segment is checked first, so that a huge count is out of bounds and not out of memory.
    fn array_new_data(mut self, ty: u32, segment: u32, from: u32, count: u32) -> Outcome {
        let instance = self.store.instance(self.instance);
        let element_size = instance.module.decoded().types[ty as usize].fields()[0].storage.size();
        instance.data(segment, from.into(), u64::from(count) * u64::from(element_size))?;
        let array = self.new_array(ty, count)?;
        self.array_init_data(array, 0, from, count, segment).and(Ok(array.into()))
    }

    fn array_new_elements(mut self, ty: u32, segment: u32, from: u32, count: u32) -> Outcome {
        drop(self.store.instance(self.instance).elements(segment, from.into(), count.into())?);
        let array = self.new_array(ty, count)?;
        self.array_init_elements(array, 0, from, count, segment).and(Ok(array.into()))
    }

    fn array_init_data(self, array: u32, to: u32, from: u32, count: u32, segment: u32) -> Outcome {
        let target = self.store.gc.elements_mut(not_null(array)?, to, count)?;
        let instance = &self.store.instances[self.instance.0 as usize];
        target.copy_from_slice(instance.data(segment, from.into(), target.len() as u64)?);
        Ok(0)
    }

    fn array_init_elements(self, array: u32, to: u32, from: u32, count: u32, segment: u32) -> Outcome {
        let array = not_null(array)?;
        self.store.gc.elements(array, to, count)?;
        let instance = &self.store.instances[self.instance.0 as usize];
        for (value, index) in instance.elements(segment, from.into(), count.into())?.zip(to..) {
            self.store.gc.set_element(array, index, value.into())?;
        }
        Ok(0)
    }

    fn array_copy(self, target: u32, to: u32, source: u32, from: u32, count: u32) -> Outcome {
        let (gc, target, source) = (&mut self.store.gc, not_null(target)?, not_null(source)?);
        if count as usize <= CHUNK_ELEMENTS {
            gc.copy(target, to, source, from, count)?;
            return Ok(0);
        }
        gc.elements(target, to, count).and(gc.elements(source, from, count))?;
        in_chunks(self.thread, count as usize, CHUNK_ELEMENTS, to > from, |part| {
            let (start, count) = (part.start as u32, part.len() as u32);
            gc.copy(target, to + start, source, from + start, count).expect("the ranges have been checked");
        })?;
        Ok(0)
    }
}
