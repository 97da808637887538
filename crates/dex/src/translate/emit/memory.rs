//! Accesses, and their alias classes.

use super::Emitter;
use crate::layout::{HEADER, Kind};
use crate::link::Field;
use crate::translate::machine_type;
use seaglass_ir::{Access, AliasClass, Format, Op, Sign, Type, Value, Width};

/// The optimizer tells the classes that a loop writes only modulo this. So each kind of array has a remainder
/// to itself, and fields share the others.
const BUCKETS: u32 = 16;
const ARRAY_BUCKETS: u32 = 5;

pub(super) fn immutable(offset: i32) -> Access {
    Access::new(AliasClass::IMMUTABLE, offset)
}

pub(super) fn volatile(offset: i32) -> Access {
    Access::new(AliasClass::VOLATILE, offset)
}

pub(super) fn element_class(kind: Kind) -> AliasClass {
    let (row, bucket) = match kind {
        Kind::Byte => (1, 0),
        Kind::Char => (1, 1),
        Kind::Int => (1, 2),
        Kind::Long => (1, 3),
        Kind::Reference | Kind::Void => (1, 4),
        Kind::Boolean => (2, 0),
        Kind::Short => (2, 1),
        Kind::Float => (3, 1),
        Kind::Double => (2, 3),
    };
    AliasClass((row * BUCKETS + bucket) as u16)
}

/// Neighbouring fields differ in their remainders. Fields that share a class are only optimized less.
pub(super) fn field_class(field: &Field) -> AliasClass {
    let number = field.class.wrapping_mul(97).wrapping_add(field.id.0);
    let (buckets, rows) = (BUCKETS - ARRAY_BUCKETS, (1 << u16::BITS) / BUCKETS);
    AliasClass((number / buckets % rows * BUCKETS + ARRAY_BUCKETS + number % buckets) as u16)
}

pub(super) fn format(kind: Kind) -> Format {
    match kind {
        Kind::Boolean => Format::U8,
        Kind::Byte => Format::S8,
        Kind::Char => Format::U16,
        Kind::Short => Format::S16,
        _ => Format::Whole,
    }
}

impl Emitter<'_> {
    /// The descriptor of an object's class.
    pub fn header(&mut self, object: Value) -> Value {
        self.b.load(Type::I32, immutable(HEADER as i32), object)
    }

    /// A word of the fixed space that never changes, at an offset from an address.
    pub(super) fn fixed_word(&mut self, address: Value, offset: i32) -> Value {
        let base = self.b.base();
        self.b.load_indexed(Type::I32, immutable(offset), base, address)
    }

    pub(super) fn context_word(&mut self, ty: Type, access: Access) -> Value {
        let context = self.b.context();
        self.b.load(ty, access, context)
    }

    /// A value as an integer of its size. That of a reference holds until the next call.
    pub(super) fn bits_of(&mut self, value: Value) -> Value {
        match self.b.ty(value) {
            Type::F32 => self.b.emit_as(Op::Bitcast, Type::I32, &[value]),
            Type::F64 => self.b.emit_as(Op::Bitcast, Type::I64, &[value]),
            Type::Ref => self.b.emit(Op::OffsetOf, &[value]),
            _ => value,
        }
    }

    /// The reverse, from an integer that has zeros above the value's size.
    pub(super) fn with_bits(&mut self, kind: Kind, bits: Value) -> Value {
        match kind {
            Kind::Float | Kind::Double => self.b.emit_as(Op::Bitcast, machine_type(kind), &[bits]),
            Kind::Reference => self.b.emit(Op::ObjectAt, &[bits]),
            Kind::Byte => self.b.emit(Op::ExtendLow(Width::W8), &[bits]),
            Kind::Short => self.b.emit(Op::ExtendLow(Width::W16), &[bits]),
            _ => bits,
        }
    }

    pub(super) fn widen(&mut self, value: Value) -> Value {
        self.b.emit(Op::Extend(Sign::Unsigned), &[value])
    }

    pub(super) fn load_atomically(&mut self, kind: Kind, base: Value, offset: i32) -> Value {
        let bits = self.b.emit_as(Op::AtomicLoad(atomic(kind, offset)), integer_type(kind), &[base]);
        self.with_bits(kind, bits)
    }

    /// It applies no barrier.
    pub(super) fn store_atomically(&mut self, kind: Kind, base: Value, offset: i32, value: Value) {
        let bits = self.bits_of(value);
        self.b.emit(Op::AtomicStore(atomic(kind, offset)), &[base, bits]);
    }
}

/// The type that holds the bits of a value.
pub(super) fn integer_type(kind: Kind) -> Type {
    if kind.size() == 8 { Type::I64 } else { Type::I32 }
}

fn atomic(kind: Kind, offset: i32) -> Access {
    volatile(offset).with_format(match kind.size() {
        1 => Format::U8,
        2 => Format::U16,
        _ => Format::Whole,
    })
}
