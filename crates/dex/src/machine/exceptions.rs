//! The exceptions that the machine throws, and stack traces.
//!
//! The machine runs no constructor, so it can throw with a full stack. A *backtrace* is an array of return
//! addresses, which become methods and lines only if somebody asks.

use super::{Outcome, Thread};
use crate::link::{Class, Failure, Implementation, Linker, Method, lock};
use seaglass_heap::Ref;
use seaglass_ir::{FunctionId, Trap};
use seaglass_runtime::Cause;

pub const NULL_POINTER: &str = "Ljava/lang/NullPointerException;";
pub const OUT_OF_BOUNDS: &str = "Ljava/lang/ArrayIndexOutOfBoundsException;";
pub const CLASS_CAST: &str = "Ljava/lang/ClassCastException;";
pub const STACK_OVERFLOW: &str = "Ljava/lang/StackOverflowError;";
pub const OUT_OF_MEMORY: &str = "Ljava/lang/OutOfMemoryError;";
const ARITHMETIC: &str = "Ljava/lang/ArithmeticException;";
const BY_ZERO: &str = "/ by zero";
const HEAP_SPACE: &str = "Java heap space";

/// How many frames a backtrace has at most.
const MAX_FRAMES: usize = 1024;
/// Marks an entry of a backtrace that is a [`Place`], and no address.
const IS_PLACE: u64 = 1 << 63;

/// An instruction of a method.
#[derive(Clone, Copy)]
pub struct Place {
    pub function: FunctionId,
    pub pc: u32,
}

impl Place {
    pub fn to_bits(self) -> u64 {
        u64::from(self.function.0) << 32 | u64::from(self.pc)
    }

    pub fn from_bits(bits: u64) -> Self {
        Self { function: FunctionId(((bits & !IS_PLACE) >> 32) as u32), pc: bits as u32 }
    }

    pub fn method(self, linker: &Linker) -> &Method {
        linker.method(self.function).expect("a function that has a frame is a method")
    }

    pub fn line(self, linker: &Linker) -> Option<u32> {
        let method = self.method(linker);
        let Implementation::Code(offset) = method.implementation else { return None };
        let file = linker.file(linker.numbered(method.class).file);
        file.lines(&file.code(offset).ok()?).at(self.pc)
    }
}

fn thrown(exception: Outcome<Ref>) -> Cause {
    exception.map_or_else(|cause| cause, |exception| Cause::Exception(exception.0.into()))
}

impl<'a> Thread<'a> {
    /// The backtrace of this thread, starting with the frame that trapped if one did.
    pub fn backtrace(&mut self, trapped_at: Option<usize>) -> Outcome<Ref> {
        let mut addresses = self.0.addresses.take();
        addresses.clear();
        addresses.extend(trapped_at);
        self.0.runtime.return_addresses(&mut addresses, MAX_FRAMES);
        addresses.extend(self.0.caller.get().map(|caller| (caller.to_bits() | IS_PLACE) as usize));
        let backtrace = self.new_array::<u64>(bytemuck::cast_slice(&addresses));
        self.0.addresses.replace(addresses);
        backtrace
    }

    fn entries(&self, throwable: Ref) -> Outcome<&[u64]> {
        let backtrace: Ref = self.field(throwable, self.machine().known.throwable_backtrace);
        if backtrace.is_null() { Ok(&[]) } else { self.elements(backtrace) }
    }

    fn expand(&self, entry: u64) -> Vec<Place> {
        if entry & IS_PLACE != 0 {
            return vec![Place::from_bits(entry)];
        }
        let places = self.machine().program().places_at(entry as usize);
        places.into_iter().map(|(function, pc)| Place { function, pc }).collect()
    }

    fn owner(&self, place: Place) -> &'a Class {
        self.linker().numbered(place.method(self.linker()).class)
    }

    /// The frames of a throwable's backtrace, without those that made it or are the library's own business.
    pub fn places(&self, throwable: Ref) -> Outcome<Vec<Place>> {
        let (entries, class) = (self.entries(throwable)?, self.class_of(throwable));
        let is_making = |place: &Place| {
            let name = place.method(self.linker()).selector.name();
            class.is_subtype_of(self.owner(*place)) && matches!(name, "<init>" | "fillInStackTrace")
        };
        let visible = entries
            .iter()
            .flat_map(|&entry| self.expand(entry))
            .filter(|&place| !self.owner(place).is_hidden());
        Ok(visible.skip_while(is_making).collect())
    }

    /// What the instruction that threw a `NullPointerException` was doing, if one did.
    pub fn null_message(&self, throwable: Ref) -> Outcome<Option<String>> {
        let innermost =
            self.entries(throwable)?.first().and_then(|&entry| self.expand(entry).first().copied());
        Ok(innermost.and_then(|place| super::nulls::message(self.linker(), place)))
    }

    /// The first class that `is_wanted` accepts, of the methods in the innermost `frames` frames.
    fn find_caller(&self, frames: usize, mut is_wanted: impl FnMut(&Class) -> bool) -> Option<&'a Class> {
        let (mut addresses, mut callers) = (self.0.addresses.borrow_mut(), self.0.callers.borrow_mut());
        addresses.clear();
        self.0.runtime.return_addresses(&mut addresses, frames);
        addresses.iter().find_map(|&address| {
            let owners =
                || self.expand(address as u64).into_iter().map(|place| self.owner(place).number).collect();
            let classes = callers.entry(address).or_insert_with(owners).iter();
            classes.map(|&number| &**self.linker().numbered(number)).find(|class| is_wanted(class))
        })
    }

    /// The class of the innermost method that is not the library's. None if only the library is running.
    pub fn guest_caller(&self) -> Option<&'a Class> {
        [8, MAX_FRAMES].into_iter().find_map(|frames| self.find_caller(frames, |class| !class.is_library()))
    }

    /// The class of the method `depth` frames out from the native that asks.
    pub fn caller_at(&self, depth: usize) -> Option<&'a Class> {
        let mut depths = 0..;
        self.find_caller(depth + 1, |_| depths.next() == Some(depth))
    }

    fn new_throwable(
        &mut self,
        class: &str,
        message: Option<&str>,
        trapped_at: Option<usize>,
    ) -> Outcome<Ref> {
        let known = &self.machine().known;
        let throwable = self.allocate(self.linker().library_class(class), 0)?;
        let throwable = self.keep(throwable);
        let backtrace = self.backtrace(trapped_at)?;
        self.set_field(self.get(throwable), known.throwable_backtrace, backtrace);
        if let Some(message) = message {
            let message = self.new_string(message)?;
            self.set_field(self.get(throwable), known.throwable_message, message);
        }
        Ok(self.get(throwable))
    }

    /// A new exception of a class of the library, to return as an error.
    #[cold]
    pub fn throw(&mut self, class: &str, message: &str) -> Cause {
        thrown(self.new_throwable(class, Some(message), None))
    }

    #[cold]
    pub fn throw_bare(&mut self, class: &str) -> Cause {
        thrown(self.new_throwable(class, None, None))
    }

    #[cold]
    pub fn fail(&mut self, failure: &Failure) -> Cause {
        self.throw(failure.kind.class(), &failure.message)
    }

    pub(super) fn throw_with_cause(&mut self, class: &str, message: Option<&str>, cause: Ref) -> Cause {
        let cause = self.keep(cause);
        let offset = self.machine().known.throwable_cause;
        thrown(
            self.new_throwable(class, message, None)
                .inspect(|&new| self.set_field(new, offset, self.get(cause))),
        )
    }

    pub(super) fn throw_division_by_zero(&mut self) -> Cause {
        self.throw(ARITHMETIC, BY_ZERO)
    }

    pub(super) fn throw_for_trap(mut self, trap: Trap, pc: usize) -> Cause {
        let (class, message) = match trap {
            Trap::NullReference => (NULL_POINTER, None),
            Trap::ArrayOutOfBounds => (OUT_OF_BOUNDS, None),
            Trap::FailedCast => (CLASS_CAST, None),
            Trap::DivisionByZero => (ARITHMETIC, Some(BY_ZERO)),
            other => return other.into(),
        };
        thrown(self.scope(|thread| thread.new_throwable(class, message, Some(pc))))
    }

    /// Makes the error that is thrown when not even an error fits in the heap.
    pub(super) fn prepare_for_full_heap(&mut self) -> Outcome<()> {
        if lock(&self.machine().globals).out_of_memory.is_null() {
            let error = self.new_throwable(OUT_OF_MEMORY, Some(HEAP_SPACE), None)?;
            lock(&self.machine().globals).out_of_memory = error;
        }
        Ok(())
    }

    /// A new error if there is room for one, as there is when only a large array was refused.
    #[cold]
    pub(super) fn out_of_memory(&mut self) -> Cause {
        const ROOM: u32 = 16 << 10;
        let has_room = self.with_mutator(|mutator, roots| mutator.reserve(ROOM, roots).is_ok());
        if has_room {
            return self.throw(OUT_OF_MEMORY, HEAP_SPACE);
        }
        match lock(&self.machine().globals).out_of_memory {
            Ref::NULL => Trap::OutOfMemory.into(),
            error => thrown(Ok(error)),
        }
    }
}
