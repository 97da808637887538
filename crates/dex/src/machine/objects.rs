//! Making objects, and reading and writing their fields and elements.

use super::word::Word;
use super::{Outcome, Thread, exceptions};
use crate::layout::{self, ARRAY_ELEMENTS, FIELD_GAP, FIELDS, Kind, REFERENCE_SIZE};
use crate::link::Class;
use seaglass_heap::{Descriptor, Mutator, Ref, Roots};
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed};

/// A type that has the size of a Java primitive, and for which any bits are a value.
pub trait Plain: bytemuck::Pod {
    /// The descriptor of the array that is made for it.
    const ARRAY: &str;
}

macro_rules! plain {
    ($($ty:ty = $array:literal),*) => {$(
        impl Plain for $ty {
            const ARRAY: &str = $array;
        }
    )*};
}

plain!(
    u8 = "[B",
    i8 = "[B",
    u16 = "[C",
    i16 = "[S",
    i32 = "[I",
    u32 = "[I",
    i64 = "[J",
    u64 = "[J",
    f32 = "[F",
    f64 = "[D"
);

/// A type that a field can have.
pub trait Stored: Word {
    const KIND: Kind;
}

impl Stored for bool {
    const KIND: Kind = Kind::Boolean;
}

impl Stored for u32 {
    const KIND: Kind = Kind::Int;
}

impl Stored for u64 {
    const KIND: Kind = Kind::Long;
}

impl Stored for Ref {
    const KIND: Kind = Kind::Reference;
}

impl<'a> Thread<'a> {
    #[inline]
    pub fn class_of(&self, object: Ref) -> &'a Arc<Class> {
        self.linker().with_descriptor(self.machine().heap.descriptor(object).0)
    }

    /// Null is an instance of nothing.
    #[inline]
    pub fn is_instance(&self, object: Ref, class: &Class) -> bool {
        match class.has_display_test() {
            true => self.machine().heap.is_instance(object, Descriptor(class.descriptor)),
            false => !object.is_null() && self.class_of(object).is_subtype_of(class),
        }
    }

    #[inline]
    pub fn not_null(&mut self, object: Ref) -> Outcome<Ref> {
        if object.is_null() { Err(self.throw_bare(exceptions::NULL_POINTER)) } else { Ok(object) }
    }

    /// The word of a field or an element. With a null object, the offset is a static field's address.
    #[inline]
    pub fn load(&self, object: Ref, offset: u32, kind: Kind) -> u64 {
        kind.extend(self.linker().fixed().load(object.0 + offset, kind))
    }

    #[inline]
    pub fn store(&self, object: Ref, offset: u32, kind: Kind, word: u64) {
        if kind == Kind::Reference && !object.is_null() {
            self.machine().heap.write_barrier(object, offset, REFERENCE_SIZE);
        }
        self.linker().fixed().store(object.0 + offset, kind, word);
    }

    #[inline]
    pub fn field<T: Stored>(&self, object: Ref, offset: u32) -> T {
        T::from_word(self.load(object, offset, T::KIND))
    }

    #[inline]
    pub fn set_field<T: Stored>(&self, object: Ref, offset: u32, value: T) {
        self.store(object, offset, T::KIND, value.to_word());
    }

    #[inline]
    pub fn length(&self, array: Ref) -> u32 {
        self.machine().heap.length(array)
    }

    /// An element of an array of references.
    pub fn element(&self, array: Ref, index: u32) -> Ref {
        assert!(index < self.length(array), "an index is checked");
        self.field(array, ARRAY_ELEMENTS + REFERENCE_SIZE * index)
    }

    /// The value must fit the array.
    pub fn set_element(&self, array: Ref, index: u32, value: Ref) {
        assert!(index < self.length(array), "an index is checked");
        self.set_field(array, ARRAY_ELEMENTS + REFERENCE_SIZE * index, value);
    }

    /// An instance whose fields are zero, or an array of `length` zeros, if there is room.
    #[inline]
    pub(super) fn try_allocate(&mut self, descriptor: u32, length: u32) -> Option<Ref> {
        self.with_room(|mutator, roots| mutator.allocate_array(Descriptor(descriptor), length, roots))
    }

    /// Allocates. If the heap is full it lets go of what soft references keep, and tries again.
    #[inline]
    pub(super) fn with_room<T>(
        &mut self,
        allocate: impl Fn(&Mutator, &mut dyn Roots) -> Result<T, seaglass_heap::Error>,
    ) -> Option<T> {
        self.with_mutator(&allocate).ok().or_else(|| {
            let holders = self.linker().library_field("Ljava/lang/ref/SoftReference;", "holders");
            (self.linker().fixed().word(holders).swap(0, Relaxed) != 0)
                .then(|| self.with_mutator(&allocate).ok())?
        })
    }

    /// The same, for a class that [can be instantiated](Class::can_be_instantiated) or an array.
    #[inline]
    pub fn allocate(&mut self, class: &Class, length: u32) -> Outcome<Ref> {
        self.try_allocate(class.descriptor, length).ok_or_else(|| self.out_of_memory())
    }

    pub fn new_array<T: Plain>(&mut self, elements: &[T]) -> Outcome<Ref> {
        let class = match T::ARRAY {
            "[B" => &self.machine().known.bytes,
            "[J" => &self.machine().known.longs,
            other => self.linker().library_class(other),
        };
        let array =
            self.allocate(class, i32::try_from(elements.len()).map_or(u32::MAX, |length| length as u32))?;
        self.elements_mut(array)?.copy_from_slice(elements);
        Ok(array)
    }

    /// An array of `class`, or of `Object`, with what `make` gives for each item.
    pub fn new_references<T>(
        &mut self,
        class: Option<&Class>,
        items: impl ExactSizeIterator<Item = T>,
        mut make: impl FnMut(&mut Self, T) -> Outcome<Ref>,
    ) -> Outcome<Ref> {
        let array = self.allocate(class.unwrap_or(&self.machine().known.objects), items.len() as u32)?;
        let array = self.keep(array);
        for (index, item) in (0..).zip(items) {
            let element = self.scope(|thread| make(thread, item))?;
            self.set_element(self.get(array), index, element);
        }
        Ok(self.get(array))
    }

    /// A shallow copy, unlocked and with no hash.
    pub fn duplicate(&mut self, object: Ref) -> Outcome<Ref> {
        let (class, kept) = (self.class_of(object), self.keep(object));
        let length = if class.is_array() { self.length(object) } else { 0 };
        let copy = self.allocate(class, length)?;
        let (heap, object) = (&self.machine().heap, self.get(kept));
        match &class.component {
            Some(component) => {
                heap.copy(copy, ARRAY_ELEMENTS, object, ARRAY_ELEMENTS, length * component.kind().size())
            }
            None => {
                for offset in [FIELD_GAP].into_iter().chain((FIELDS..class.size).step_by(4)) {
                    heap.word(copy, offset).store(heap.word(object, offset).load(Relaxed), Relaxed);
                }
            }
        }
        Ok(copy)
    }

    /// Where some elements of an array of primitives are, if it has elements of that size there.
    #[inline]
    fn span<T: Plain>(&self, array: Ref, start: i32, count: i32) -> Outcome<*mut [T]> {
        // Throwing allocates, which is sound here: the caller has no other slice once it passes the error on.
        let mut thread = Thread(self.0);
        let length = self.length(thread.not_null(array)?);
        let kind = self.class_of(array).component.as_ref().map(|component| component.kind());
        assert!(kind.is_some_and(|kind| kind != Kind::Reference && kind.size() as usize == size_of::<T>()));
        if start < 0 || count < 0 || start as u32 + count as u32 > length {
            let message = format!("Range [{start}, {start} + {count}) out of bounds for length {length}");
            return Err(thread.throw(exceptions::OUT_OF_BOUNDS, &message));
        }
        let first =
            self.machine().heap.address(array, ARRAY_ELEMENTS).cast::<T>().wrapping_add(start as usize);
        Ok(std::ptr::slice_from_raw_parts_mut(first, count as usize))
    }

    /// `count` elements from `start`. A null array or a bad range throws.
    #[inline]
    pub fn range<T: Plain>(&self, array: Ref, start: i32, count: i32) -> Outcome<&[T]> {
        // SAFETY: the elements are aligned, and stay in place while the thread is borrowed. A guest that races
        // with itself changes only plain values.
        self.span(array, start, count).map(|span| unsafe { &*span })
    }

    #[inline]
    pub fn range_mut<T: Plain>(&mut self, array: Ref, start: i32, count: i32) -> Outcome<&mut [T]> {
        // SAFETY: as for `range`, and this thread has no other slice.
        self.span(array, start, count).map(|span| unsafe { &mut *span })
    }

    fn count(&self, array: Ref) -> i32 {
        if array.is_null() { 0 } else { self.length(array) as i32 }
    }

    #[inline]
    pub fn elements<T: Plain>(&self, array: Ref) -> Outcome<&[T]> {
        self.range(array, 0, self.count(array))
    }

    #[inline]
    pub fn elements_mut<T: Plain>(&mut self, array: Ref) -> Outcome<&mut [T]> {
        self.range_mut(array, 0, self.count(array))
    }

    /// The `Class` object.
    #[inline]
    pub fn mirror(&mut self, class: &Class) -> Outcome<Ref> {
        let (fixed, known) = (self.linker().fixed(), &self.machine().known);
        let slot = class.descriptor.wrapping_add_signed(layout::class::MIRROR);
        if let mirror @ 1.. = fixed.word(slot).load(Acquire) {
            return Ok(Ref(mirror));
        }
        let mirror = self.allocate(&known.class, 0)?;
        self.set_field(mirror, known.class_descriptor, class.descriptor);
        Ok(fixed.fill(slot, mirror))
    }

    /// The class that a `Class` object stands for.
    #[inline]
    pub fn mirrored(&mut self, mirror: Ref) -> Outcome<&'a Arc<Class>> {
        let mirror = self.not_null(mirror)?;
        Ok(self.linker().with_descriptor(self.field(mirror, self.machine().known.class_descriptor)))
    }
}
