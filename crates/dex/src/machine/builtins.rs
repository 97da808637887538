//! The bodies of the [`Builtin`]s.

use super::exceptions::{CLASS_CAST, NULL_POINTER, OUT_OF_BOUNDS};
use super::word::runtime_function as function;
use super::{Outcome, Thread};
use crate::builtin::Builtin;
use crate::decode::StringId;
use crate::layout::{ARRAY_ELEMENTS, Kind};
use crate::link::{Class, FailureKind};
use seaglass_bytecode::Reader;
use seaglass_heap::Ref;
use seaglass_runtime::Cause;

pub(super) fn addresses() -> [usize; Builtin::COUNT] {
    Builtin::ALL.map(|builtin| address(builtin) as usize)
}

fn address(builtin: Builtin) -> *const () {
    match builtin {
        Builtin::Allocate => function!((thread, size: u32) -> Ref {
            thread.with_room(|mutator, roots| mutator.allocate_young(size, roots)).ok_or_else(|| thread.out_of_memory())
        }),
        Builtin::AllocateArray => function!((thread, class: u32, length: i32) -> Ref {
            thread.allocate_array(class, length)
        }),
        Builtin::Refill => function!((thread, size: u32) {
            thread.with_room(|mutator, roots| mutator.reserve(size, roots)).ok_or_else(|| thread.out_of_memory())
        }),
        Builtin::Safepoint => function!((thread) {
            thread.with_mutator(|mutator, roots| mutator.safepoint(roots));
            Ok(())
        }),
        Builtin::Initialize => function!((thread, class: u32) {
            thread.initialize(thread.linker().with_descriptor(class))
        }),
        Builtin::Mirror => function!((thread, class: u32) -> Ref {
            thread.mirror(thread.linker().with_descriptor(class))
        }),
        Builtin::String => function!((thread, file: u32, id: u32) -> Ref {
            thread.string_constant(file, StringId(id))
        }),
        Builtin::IsInstance => function!((thread, object: Ref, class: u32) -> bool {
            Ok(thread.is_instance(object, thread.linker().with_descriptor(class)))
        }),
        Builtin::CheckCast => function!((thread, object: Ref, class: u32) {
            thread.check_cast(object, thread.linker().with_descriptor(class))
        }),
        Builtin::CheckStore => function!((thread, array: Ref, value: Ref) {
            thread.check_store(array, value)
        }),
        Builtin::FillArray => function!((thread, array: Ref, file: u32, payload: u32) {
            thread.fill_array(array, file, payload)
        }),
        Builtin::MonitorEnter => function!((thread, object: Ref) {
            thread.enter_monitor(object)
        }),
        Builtin::MonitorExit => function!((thread, object: Ref) {
            thread.exit_monitor(object)
        }),
        Builtin::WakeContenders => function!((thread) {
            thread.wake_contenders();
            Ok(())
        }),
        Builtin::Remainder => function!((_thread, dividend: f64, divisor: f64) -> f64 {
            Ok(dividend % divisor)
        }),
        Builtin::Site | Builtin::Stub | Builtin::ReferenceStub | Builtin::Fail => {
            function!((thread, site: u32) -> u64 { thread.resolve_site(site) })
        }
        Builtin::Throw => function!((thread, exception: Ref) {
            Err(Cause::Exception(thread.not_null(exception)?.0.into()))
        }),
        Builtin::ThrowNullPointer => function!((thread) {
            Err(thread.throw_bare(NULL_POINTER))
        }),
        Builtin::ThrowOutOfBounds => function!((thread, index: i32, length: i32) {
            Err(thread.throw(OUT_OF_BOUNDS, &format!("Index {index} out of bounds for length {length}")))
        }),
        Builtin::ThrowDivisionByZero => function!((thread) {
            Err(thread.throw_division_by_zero())
        }),
        Builtin::CheckStack => function!((thread) {
            thread.check_stack()
        }),
        Builtin::ThrowNotImplemented => function!((thread, object: Ref, interface: u32) {
            let (class, interface) = (thread.class_of(object).java_name(), thread.linker().with_descriptor(interface));
            let message = format!("Class {class} does not implement the requested interface {}", interface.java_name());
            Err(thread.fail(&FailureKind::IncompatibleChange.because(message)))
        }),
    }
}

impl Thread<'_> {
    /// `class` is a descriptor.
    #[inline]
    pub fn allocate_array(&mut self, class: u32, length: i32) -> Outcome<Ref> {
        if length < 0 {
            return Err(self.throw("Ljava/lang/NegativeArraySizeException;", &length.to_string()));
        }
        self.try_allocate(class, length as u32).ok_or_else(|| self.out_of_memory())
    }

    pub fn check_cast(&mut self, object: Ref, class: &Class) -> Outcome<()> {
        if object.is_null() || self.is_instance(object, class) {
            return Ok(());
        }
        Err(self.throw(CLASS_CAST, &failed_cast(self.class_of(object), class)))
    }

    fn check_store(&mut self, array: Ref, value: Ref) -> Outcome<()> {
        let component = self.class_of(array).component.as_ref().expect("the verifier saw an array");
        if value.is_null() || self.is_instance(value, component) {
            return Ok(());
        }
        Err(self.throw("Ljava/lang/ArrayStoreException;", &self.class_of(value).java_name()))
    }

    fn fill_array(&mut self, array: Ref, file: u32, payload: u32) -> Outcome<()> {
        let (array, file) = (self.not_null(array)?, self.linker().file(file));
        let mut reader = Reader::new(file.name(), file.bytes(), payload as usize + 2);
        let mut read = || {
            let (size, count) = (reader.u16()?, reader.u32()?);
            Ok::<_, crate::decode::Error>((
                u32::from(size),
                count,
                reader.bytes(usize::from(size) * count as usize)?,
            ))
        };
        let (size, count, bytes) = read().map_err(|error| self.fail(&error.into()))?;
        let kind = self.class_of(array).component.as_ref().map(|component| component.kind());
        if !kind.is_some_and(|kind| kind != Kind::Reference && kind.size() == size) {
            return Err(
                self.fail(&FailureKind::Verify.because("fill-array-data does not fit the array's type"))
            );
        }
        let length = self.length(array);
        if count > length {
            return Err(
                self.throw(OUT_OF_BOUNDS, &format!("Index {} out of bounds for length {length}", count - 1))
            );
        }
        // SAFETY: the array has room for the bytes, and holds no references.
        unsafe { self.machine().heap.address(array, ARRAY_ELEMENTS).copy_from(bytes.as_ptr(), bytes.len()) };
        Ok(())
    }
}

/// In OpenJDK's words, though there are no modules here.
fn failed_cast(actual: &Class, wanted: &Class) -> String {
    let [(from, origin), (to, home)] = [actual, wanted].map(|class| match class.is_library() {
        true => (class.java_name(), "module java.base of loader 'bootstrap'"),
        false => (class.java_name(), "unnamed module of loader 'app'"),
    });
    let places = match origin == home {
        true => format!("{from} and {to} are in {home}"),
        false => format!("{from} is in {origin}; {to} is in {home}"),
    };
    format!("class {from} cannot be cast to class {to} ({places})")
}
