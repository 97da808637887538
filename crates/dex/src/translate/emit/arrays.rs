//! The elements of arrays.

use super::Emitter;
use super::memory::{element_class, format, immutable};
use crate::builtin::Builtin;
use crate::layout::{ARRAY_ELEMENTS, ARRAY_LENGTH, Kind};
use crate::link::Class;
use crate::translate::machine_type;
use seaglass_ir::{Access, Node, Op, Type, Value};

/// Hot code stores up to this many elements of `fill-array-data` one by one, so the array need not escape.
const MAX_INLINE_FILL: usize = 16;

/// A reference, and the array type that the verifier found for it.
#[derive(Clone, Copy)]
pub struct Array<'a> {
    pub value: Value,
    pub class: &'a Class,
}

impl Array<'_> {
    pub fn kind(self) -> Kind {
        Kind::of(self.class.name.as_bytes()[1])
    }
}

pub(super) fn element(kind: Kind) -> Access {
    let access = Access::new(element_class(kind), ARRAY_ELEMENTS as i32);
    access.with_format(format(kind)).with_scale(kind.size().ilog2() as u8)
}

impl Emitter<'_> {
    /// Of an array that is not null.
    pub fn length(&mut self, array: Value) -> Value {
        let source = self.b.graph().unchecked(array);
        match (self.b.graph()[source], self.lengths.get(&source)) {
            (Node { op: Op::AllocateArray(_), args: [_, length, _], .. }, _) => length,
            (_, Some(&length)) => self.b.i32(length),
            _ => self.b.load(Type::I32, immutable(ARRAY_LENGTH as i32), array),
        }
    }

    fn check_element(&mut self, array: Value, index: Value) -> (Value, Value) {
        let array = self.check_not_null(array);
        let length = self.length(array);
        (array, self.check_bounds(index, length))
    }

    pub fn load_element(&mut self, array: Array, index: Value) -> Value {
        let (checked, index) = self.check_element(array.value, index);
        self.b.load_indexed(machine_type(array.kind()), element(array.kind()), checked, index)
    }

    /// `stored` is the class of the value, if that is a reference which may not be null.
    pub fn store_element(&mut self, array: Array, index: Value, value: Value, stored: Option<&Class>) {
        let (checked, index) = self.check_element(array.value, index);
        let array = Array { value: checked, ..array };
        if let Some(stored) = stored {
            self.check_store(array, value, stored);
        }
        self.put(array, index, value);
    }

    /// For an element that exists, and a value that fits.
    pub fn initialize_element(&mut self, array: Array, index: u32, value: Value) {
        let index = self.b.i32(index);
        self.put(array, index, value);
    }

    fn put(&mut self, array: Array, index: Value, value: Value) {
        let access = element(array.kind());
        if array.kind() == Kind::Reference {
            self.b.emit(Op::WriteBarrier(access), &[array.value, value, index]);
        }
        self.b.store_indexed(access, array.value, index, value);
    }

    /// `payload` is where the file has the instruction's payload, which holds `bytes`.
    pub fn fill_array(&mut self, array: Array, bytes: &[u8], file: u32, payload: u32) {
        let (kind, graph) = (array.kind(), self.b.graph());
        let (elements, made) = (bytes.chunks(kind.size() as usize), graph[graph.unchecked(array.value)]);
        let length = matches!(made.op, Op::AllocateArray(_)).then(|| graph.constant(made.args[1])).flatten();
        if !self.is_hot()
            || elements.len() > MAX_INLINE_FILL
            || length.is_none_or(|length| length < elements.len() as u64)
        {
            let arguments = [array.value, self.b.i32(file), self.b.i32(payload)];
            self.builtin(Builtin::FillArray, &arguments, None);
            return;
        }
        for (index, element) in (0..).zip(elements) {
            let bits = element.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
            let value = self.b.constant(machine_type(kind), bits);
            self.initialize_element(array, index, value);
        }
    }
}
