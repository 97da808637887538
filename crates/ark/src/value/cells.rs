//! Internal cells, and the buffers and views that are made of them.

use super::{Bytes, Host, List, Object, Value};
use crate::layout::{Kind, Scalar, Tagged, cell, ephemeron, list, view};
use crate::operations::number::to_int32;
use crate::{Machine, Result};
use seaglass_heap::Ref;
use std::any::Any;

/// So that code can index a view with a signed integer.
const MAX_BUFFER_LENGTH: u64 = i32::MAX as u64;

/// A pinned variable that lives as long as the machine.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[repr(transparent)]
pub struct Cell(pub Ref);

/// What a typed array or a data view looks at. A buffer is a view of itself.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// `Uint8`, unless it is a typed array.
    pub scalar: Scalar,
    pub length: usize,
    pub byte_offset: usize,
    pub buffer: Object,
}

impl Machine {
    /// A list of holes.
    pub fn new_list(&self, length: usize) -> List {
        self.hold(self.space.allocate_list(length.try_into().unwrap_or(u32::MAX)))
    }

    #[inline]
    pub fn list_of(&self, values: &[Value]) -> List {
        self.hold(self.space.list_of(values.iter().map(|&value| self.raw(value))))
    }

    #[inline]
    pub fn list_length(&self, list: List) -> usize {
        self.space.length(self.cell(list)) as usize
    }

    #[inline]
    pub fn list_get(&self, list: List, index: usize) -> Value {
        self.handle(self.list_elements(list)[index])
    }

    #[inline]
    pub fn list_set(&mut self, list: List, index: usize, value: Value) {
        self.space.set_element(self.cell(list), index as u32, self.raw(value));
    }

    pub fn list_copy(&mut self, to: List, at: usize, from: List, start: usize, count: usize) {
        self.space.copy_elements(self.cell(to), at as u32, self.cell(from), start as u32, count as u32);
    }

    #[inline]
    pub fn list_elements(&self, list: List) -> &[Tagged] {
        self.space.elements(self.cell(list))
    }

    /// Zeros, or a `RangeError` if they cannot fit in the heap.
    pub fn new_bytes(&self, length: usize) -> Result<Bytes> {
        let bytes =
            (length as u64 <= MAX_BUFFER_LENGTH).then(|| self.space.try_allocate_bytes(length as u32));
        bytes
            .flatten()
            .map(|bytes| self.hold(bytes))
            .ok_or_else(|| self.range_error("Array buffer allocation failed"))
    }

    #[inline]
    pub fn bytes(&self, bytes: Bytes) -> &[u8] {
        let cell = self.cell(bytes);
        self.space.bytes(cell, list::ELEMENTS, self.space.length(cell))
    }

    #[inline]
    pub fn bytes_mut(&mut self, bytes: Bytes) -> &mut [u8] {
        let cell = self.cell(bytes);
        self.space.bytes_mut(cell, list::ELEMENTS, self.space.length(cell))
    }

    pub fn new_host<T: Any + Send + Sync>(&self, data: T) -> Host {
        self.hold(self.space.allocate_host(Box::new(data)))
    }

    /// The data, which must be a `T`.
    pub fn host<T: Any>(&self, host: Host) -> &T {
        let data = self.space.host_data(self.cell(host)).and_then(|data| data.downcast_ref());
        data.expect("a cell of the host has the type that it was made with")
    }

    /// Holds `key`, an object or a symbol, weakly, and `value` for as long as the key lives.
    pub fn new_ephemeron(&self, key: Value, value: Value) -> Value {
        let cell = self.space.allocate(self.space.descriptors.ephemeron, ephemeron::SIZE);
        self.space.set_reference(cell, ephemeron::KEY, self.raw(key).reference());
        self.space.set_tagged(cell, ephemeron::VALUE, self.raw(value));
        self.handle(Tagged::cell(cell))
    }

    /// The key and the value, unless the key has died.
    pub fn ephemeron(&self, ephemeron: Value) -> Option<(Value, Value)> {
        let cell = self.raw(ephemeron).reference();
        let key = Some(self.space.reference(cell, ephemeron::KEY)).filter(|key| !key.is_null())?;
        Some((self.handle(Tagged::cell(key)), self.handle(self.space.tagged(cell, ephemeron::VALUE))))
    }

    pub fn set_ephemeron_value(&self, ephemeron: Value, value: Value) {
        self.space.set_tagged(self.raw(ephemeron).reference(), ephemeron::VALUE, self.raw(value));
    }

    pub fn new_cell(&self, value: Tagged) -> Cell {
        let cell = Cell(self.space.allocate_pinned(self.space.descriptors.cell));
        self.keep(Tagged::cell(cell.0));
        self.set_cell_value(cell, value);
        cell
    }

    #[inline]
    pub fn cell_value(&self, cell: Cell) -> Tagged {
        self.space.tagged(cell.0, cell::VALUE)
    }

    #[inline]
    pub fn set_cell_value(&self, cell: Cell, value: Tagged) {
        if self.cell_value(cell).0 > Tagged::UNDEFINED.0 {
            self.space.set_word(cell.0, cell::FLAGS, self.space.word(cell.0, cell::FLAGS) | cell::REASSIGNED);
        }
        self.space.set_tagged(cell.0, cell::VALUE, value);
    }

    /// An `ArrayBuffer` of zeros.
    pub fn new_buffer(&self, prototype: Object, length: usize) -> Result<Object> {
        self.new_buffer_of_kind(Kind::ArrayBuffer, prototype, length)
    }

    pub fn new_buffer_of_kind(&self, kind: Kind, prototype: Object, length: usize) -> Result<Object> {
        let data = self.cell(self.new_bytes(length)?);
        let buffer = self.space.new_object(self.initial_class(kind, prototype));
        self.space.set_word(buffer, view::LENGTH, length as u32);
        self.space.initialize_reference(buffer, view::DATA, data);
        self.space.initialize_reference(buffer, view::BUFFER, buffer);
        Ok(self.hold(buffer))
    }

    /// A typed array or a data view of a range of the buffer that is aligned for it.
    pub fn new_view(
        &self,
        kind: Kind,
        scalar: Scalar,
        prototype: Object,
        buffer: Object,
        byte_offset: usize,
        length: usize,
    ) -> Object {
        let (mut class, mut size) = (self.initial_class(kind, prototype), 1);
        if kind == Kind::TypedArray {
            (class, size) = (self.space.class_with_elements(class, scalar.elements()), scalar.size());
        }
        assert!(
            byte_offset.is_multiple_of(size) && byte_offset + length * size <= self.view_bytes(buffer).len()
        );
        let (view, buffer) = (self.space.new_object(class), self.cell(buffer));
        self.space.set_word(view, view::LENGTH, length as u32);
        self.space.set_word(view, view::START, (byte_offset / size) as u32);
        self.space.initialize_reference(view, view::DATA, self.space.reference(buffer, view::DATA));
        self.space.initialize_reference(view, view::BUFFER, buffer);
        self.hold(view)
    }

    #[inline]
    fn scalar_of(&self, view: Ref) -> Scalar {
        let class = self.space.class_of(view);
        assert!(self.space.kind_of_class(class).is_view());
        self.space.elements_of_class(class).scalar().unwrap_or(Scalar::Uint8)
    }

    #[inline]
    pub fn view(&self, view: Object) -> View {
        let cell = self.cell(view);
        let scalar = self.scalar_of(cell);
        View {
            scalar,
            length: self.space.word(cell, view::LENGTH) as usize,
            byte_offset: self.space.word(cell, view::START) as usize * scalar.size(),
            buffer: self.hold(self.space.reference(cell, view::BUFFER)),
        }
    }

    /// The cell that holds a view's bytes, their offset in it, and their number.
    #[inline]
    pub(crate) fn view_extent(&self, view: Ref) -> (Ref, u32, u32) {
        let size = self.scalar_of(view).size() as u32;
        let start = list::ELEMENTS + self.space.word(view, view::START) * size;
        (self.space.reference(view, view::DATA), start, self.space.word(view, view::LENGTH) * size)
    }

    #[inline]
    pub fn view_bytes(&self, view: Object) -> &[u8] {
        let (data, start, count) = self.view_extent(self.cell(view));
        self.space.bytes(data, start, count)
    }

    #[inline]
    pub fn view_bytes_mut(&mut self, view: Object) -> &mut [u8] {
        let (data, start, count) = self.view_extent(self.cell(view));
        self.space.bytes_mut(data, start, count)
    }

    /// The value of the low bits of `bits`.
    #[inline]
    pub fn decode_scalar(&self, scalar: Scalar, bits: u64) -> Value {
        match scalar {
            Scalar::Int8 => i32::from(bits as i8).into(),
            Scalar::Uint8 | Scalar::Uint8Clamped => i32::from(bits as u8).into(),
            Scalar::Int16 => i32::from(bits as i16).into(),
            Scalar::Uint16 => i32::from(bits as u16).into(),
            Scalar::Int32 => (bits as i32).into(),
            Scalar::Uint32 => (bits as u32).into(),
            Scalar::Float32 => f64::from(f32::from_bits(bits as u32)).into(),
            Scalar::Float64 => f64::from_bits(bits).into(),
            Scalar::BigInt64 => self.small_bigint((bits as i64).into()).into(),
            Scalar::BigUint64 => self.small_bigint(bits.into()).into(),
        }
    }

    /// Converts a value, and gives its bits in the low end of the result.
    #[inline]
    pub fn encode_scalar(&mut self, scalar: Scalar, value: Value) -> Result<u64> {
        if scalar.is_big() {
            let bigint = self.to_bigint(value)?;
            return Ok(self.bigint_bits(bigint).0 as u64);
        }
        let number = self.to_number(value)?;
        Ok(match scalar {
            Scalar::Uint8Clamped => (number.round_ties_even() as u8).into(),
            Scalar::Float32 => (number as f32).to_bits().into(),
            Scalar::Float64 => number.to_bits(),
            _ => (to_int32(number) as u32).into(),
        })
    }
}
