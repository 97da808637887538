//! Reading and writing cells: classes, properties, lists, environments, strings and typed arrays.
//!
//! A pinned cell is handled as a 32-bit integer, and any other as a reference.

use super::{Emitter, Operands};
use crate::layout::{self, Kind, Scalar, Tagged, class, environment, list, object, validity, view};
use seaglass_heap::Ref;
use seaglass_ir::Condition::{AboveOrEqual, Greater, Less, NotEqual};
use seaglass_ir::Sign::{Signed, Unsigned};
use seaglass_ir::{Access, AliasClass, Allocation, Format, Op, Rounding, Trap, Type, Value};

/// What may overlap. Classes that differ by a multiple of 16 are told apart within straight code only.
pub mod alias {
    use seaglass_heap::Ref;
    use seaglass_ir::AliasClass;

    pub const FIXED: AliasClass = AliasClass::IMMUTABLE;
    pub const VOLATILE: AliasClass = AliasClass::VOLATILE;
    pub const CLASS: AliasClass = AliasClass(2);
    /// An object's references to its lists, and an array's length.
    pub const STORAGE: AliasClass = AliasClass(3);
    pub const ELEMENT: AliasClass = AliasClass(4);
    pub const BYTES: AliasClass = AliasClass(5);
    /// What only the host changes.
    pub const MACHINE: AliasClass = AliasClass(6);
    /// The internal fields of objects.
    pub const FIELD: AliasClass = AliasClass(7);

    pub fn variable(slot: u32) -> AliasClass {
        AliasClass(8 + 16 * (slot % 4096) as u16)
    }

    pub fn property(key: Ref) -> AliasClass {
        let hash = (key.0.wrapping_mul(0x9e37_79b1) >> 18) as u16;
        AliasClass(9 + hash % 9 + 16 * (hash / 9))
    }
}

pub(super) fn access(class: AliasClass, offset: u32) -> Access {
    Access::new(class, offset as i32)
}

fn element(class: AliasClass) -> Access {
    access(class, list::ELEMENTS).with_scale(3)
}

fn scalar_access(scalar: Scalar) -> (Access, Type) {
    let (format, ty) = match scalar {
        Scalar::Int8 => (Format::S8, Type::I32),
        Scalar::Uint8 | Scalar::Uint8Clamped => (Format::U8, Type::I32),
        Scalar::Int16 => (Format::S16, Type::I32),
        Scalar::Uint16 => (Format::U16, Type::I32),
        Scalar::Int32 | Scalar::Uint32 => (Format::Whole, Type::I32),
        Scalar::Float32 => (Format::Whole, Type::F32),
        Scalar::Float64 => (Format::Whole, Type::F64),
        Scalar::BigInt64 | Scalar::BigUint64 => (Format::Whole, Type::I64),
    };
    (access(alias::BYTES, list::ELEMENTS).with_format(format).with_scale(scalar.size().ilog2() as u8), ty)
}

impl Emitter<'_> {
    pub fn load(&self, ty: Type, class: AliasClass, base: Value, offset: u32) -> Value {
        self.b().load(ty, access(class, offset), base)
    }

    pub fn load_at(&self, ty: Type, class: AliasClass, base: Value, offset: Value) -> Value {
        self.b().load_indexed(ty, access(class, 0), base, offset)
    }

    /// A store that the collector need not hear of.
    pub fn store(&self, class: AliasClass, base: Value, offset: u32, value: Value) {
        self.b().store(access(class, offset), base, value);
    }

    /// Stores a reference or a tagged value in a cell.
    pub fn write(&self, class: AliasClass, cell: Value, offset: u32, value: Value) {
        self.write_through(access(class, offset), &[cell, value]);
    }

    pub fn write_at(&self, class: AliasClass, cell: Value, offset: Value, value: Value) {
        self.write_through(access(class, 0), &[cell, value, offset]);
    }

    fn write_through(&self, access: Access, operands: &[Value]) {
        let may_move = !matches!(self.b().graph().op(operands[1]), Op::Const(_) | Op::Bitcast);
        if may_move {
            self.op(Op::WriteBarrier(access), operands);
        }
        self.op(Op::Store(access), operands);
    }

    pub fn context(&self) -> Value {
        self.b().context()
    }

    pub fn load_pinned(&self, ty: Type, class: AliasClass, cell: Value, offset: u32) -> Value {
        let base = self.b().base();
        match self.constant_of(cell) {
            Some(cell) => self.load(ty, class, base, cell as u32 + offset),
            None => self.b().load_indexed(ty, access(class, offset), base, cell),
        }
    }

    /// The variable of a module or a script at an address, and its alias class.
    fn variable_cell(&self, address: Value) -> (Value, AliasClass) {
        match self.constant_of(address) {
            Some(known) => {
                (self.pinned(Ref(known as u32)), alias::variable(known as u32 / layout::cell::SIZE))
            }
            None => (self.op(Op::ObjectAt, &[address]), alias::VOLATILE),
        }
    }

    pub fn read_cell(&self, address: Value) -> Value {
        let (cell, class) = self.variable_cell(address);
        self.load(Type::Tagged, class, cell, layout::cell::VALUE)
    }

    /// Assigns a variable that is known to be reassigned.
    pub fn overwrite_cell(&self, address: Value, value: Value) {
        let (cell, class) = self.variable_cell(address);
        self.write(class, cell, layout::cell::VALUE, value);
    }

    pub fn write_cell(&self, address: Value, value: Value) {
        let had_value = self.not(self.is_unbound(self.read_cell(address)));
        let flag = self.select(had_value, self.i32(layout::cell::REASSIGNED), self.i32(0));
        let flags = self.or(self.cell_flags(address), flag);
        self.store(alias::MACHINE, self.variable_cell(address).0, layout::cell::FLAGS, flags);
        self.overwrite_cell(address, value);
    }

    pub fn cell_flags(&self, address: Value) -> Value {
        self.load_pinned(Type::I32, alias::MACHINE, address, layout::cell::FLAGS)
    }

    /// A reference to a pinned cell, which the caller keeps alive.
    pub fn pinned(&self, cell: Ref) -> Value {
        self.untag(self.tagged(Tagged::cell(cell)))
    }

    pub fn tag(&self, cell: Value) -> Value {
        self.op(Op::Tag, &[cell])
    }

    pub fn untag(&self, value: Value) -> Value {
        self.op(Op::Untag, &[value])
    }

    pub fn class_of(&self, cell: Value) -> Value {
        self.b().load(Type::I32, access(alias::CLASS, layout::CLASS).with_trap(Trap::NullReference), cell)
    }

    fn descriptor_of(&self, cell: Value) -> Value {
        self.b().load(Type::I32, access(alias::FIXED, 0).with_trap(Trap::NullReference), cell)
    }

    pub fn is_object(&self, cell: Value) -> Value {
        self.test(self.descriptor_of(cell), AboveOrEqual, self.facts.first_object_descriptor)
    }

    pub fn is_callable(&self, cell: Value) -> Value {
        self.is(self.descriptor_of(cell), self.facts.function_descriptor)
    }

    pub fn is_string(&self, cell: Value) -> Value {
        self.is(self.class_of(cell), self.facts.string_class.0)
    }

    pub fn byte_of_class(&self, class: Value, offset: u32) -> Value {
        let base = self.b().base();
        self.b().load_indexed(Type::I32, access(alias::MACHINE, offset).with_format(Format::U8), base, class)
    }

    pub fn kind(&self, class: Value) -> Value {
        self.byte_of_class(class, class::KIND)
    }

    pub fn is_kind(&self, class: Value, kind: Kind) -> Value {
        self.is(self.kind(class), kind as u32)
    }

    pub fn kind_of_elements(&self, class: Value) -> Value {
        self.byte_of_class(class, class::ELEMENTS)
    }

    pub fn has_flag(&self, class: Value, flags: u32) -> Value {
        self.has(self.load_pinned(Type::I32, alias::MACHINE, class, class::FLAGS), flags)
    }

    pub fn prototype(&self, class: Value) -> Value {
        self.load_pinned(Type::Ref, alias::MACHINE, class, class::PROTOTYPE)
    }

    pub fn holds(&self, validity: Value) -> Value {
        self.test(self.load_pinned(Type::I32, alias::MACHINE, validity, validity::HOLDS), NotEqual, 0u32)
    }

    pub fn slots(&self, object: Value) -> Value {
        self.load(Type::Ref, alias::STORAGE, object, object::SLOTS)
    }

    /// Makes room for the properties of a class that the object is about to get.
    pub fn grow_slots(&self, object: Value, class: Value) {
        let slots =
            self.call_aside(crate::translate::glue::grow_slots as *const (), &[object, class], Type::Ref);
        // The host has stored it too, but the optimizer must hear of it.
        self.store(alias::STORAGE, object, object::SLOTS, slots);
    }

    pub fn elements(&self, object: Value) -> Value {
        self.load(Type::Ref, alias::STORAGE, object, object::ELEMENTS)
    }

    pub fn capacity(&self, list: Value) -> Value {
        self.load(Type::I32, alias::FIXED, list, list::LENGTH)
    }

    pub fn element(&self, list: Value, index: Value) -> Value {
        self.b().load_indexed(Type::Tagged, element(alias::ELEMENT), list, index)
    }

    pub fn write_element(&self, list: Value, index: Value, value: Value) {
        self.write_through(element(alias::ELEMENT), &[list, value, index]);
    }

    pub fn allocate(&self, descriptor: u32, bytes: u32) -> Value {
        self.op(Op::Allocate(Allocation { class: descriptor, bytes }), &[self.i32(descriptor)])
    }

    /// A list of holes.
    pub fn new_list(&self, length: Value) -> Value {
        let descriptor = self.facts.list_descriptor;
        let allocation = Allocation { class: descriptor, bytes: layout::SLOT };
        let list = self.op(Op::AllocateArray(allocation), &[self.i32(descriptor), length]);
        // This tells the builder, so that checks of bounds fold.
        self.store(alias::FIXED, list, list::LENGTH, length);
        list
    }

    pub fn list_of(&self, values: &[Value]) -> Value {
        let list = self.new_list(self.i32(values.len() as u32));
        (0..).zip(values).for_each(|(index, &value)| self.write_element(list, self.i32(index), value));
        list
    }

    /// The operands for a slow path, which takes many as one list.
    pub fn packed(&self, operands: Operands) -> Operands {
        if operands.len() <= crate::translate::operands::MAX_OPERANDS {
            return operands;
        }
        [self.tag(self.list_of(&operands))].into_iter().collect()
    }

    /// `length` counts the variables and what precedes them.
    pub fn new_environment(&self, parent: Value, scope: Value, length: Value) -> Value {
        let list = self.new_list(length);
        self.write(alias::FIXED, list, list::element(environment::PARENT), parent);
        self.store(alias::FIXED, list, list::element(environment::ORIGIN), self.box_int(scope));
        list
    }

    /// Bytecode that names an environment or a variable that does not exist traps.
    pub fn outer_environment(&self, environment: Value) -> Value {
        let parent = access(alias::FIXED, list::element(environment::PARENT)).with_trap(Trap::NullReference);
        let parent = self.b().load(Type::Tagged, parent, environment);
        self.untag(parent)
    }

    pub fn variable_index(&self, environment: Value, slot: Value) -> Value {
        let length = access(alias::FIXED, list::LENGTH).with_trap(Trap::NullReference);
        let length = self.b().load(Type::I32, length, environment);
        self.op(
            Op::CheckBounds(Trap::ArrayOutOfBounds),
            &[self.with(Op::Add, slot, environment::VARIABLES), length],
        )
    }

    /// The environment, once it is known to have the slot.
    pub fn with_variable(&self, environment: Value, slot: u32) -> Value {
        let length = access(alias::FIXED, list::LENGTH).with_trap(Trap::NullReference);
        let length = self.b().load(Type::I32, length, environment);
        let lacks = self.not(self.test(length, Greater, slot + environment::VARIABLES));
        self.b().trap_if(lacks, Trap::ArrayOutOfBounds);
        self.refine(environment)
    }

    pub fn variable(&self, environment: Value, slot: u32) -> Value {
        self.load(
            Type::Tagged,
            alias::variable(slot),
            environment,
            list::element(environment::VARIABLES + slot),
        )
    }

    pub fn write_variable(&self, environment: Value, slot: u32, value: Value) {
        self.write(alias::variable(slot), environment, list::element(environment::VARIABLES + slot), value);
    }

    pub fn view_length(&self, view: Value) -> Value {
        self.load(Type::I32, alias::FIXED, view, view::LENGTH)
    }

    /// The array of bytes of a view, and the place in it of an element.
    pub fn view_place(&self, view: Value, index: Value) -> (Value, Value) {
        let start = self.load(Type::I32, alias::FIXED, view, view::START);
        (self.load(Type::Ref, alias::FIXED, view, view::DATA), self.op(Op::Add, &[start, index]))
    }

    /// A 32-bit integer or a double.
    pub fn load_scalar(&self, scalar: Scalar, (data, place): (Value, Value)) -> Value {
        let (access, ty) = scalar_access(scalar);
        let value = self.b().load_indexed(ty, access, data, place);
        if ty == Type::F32 { self.convert(Op::FloatToFloat, Type::F64, value) } else { value }
    }

    /// Converts a 32-bit integer or a double as the typed array does.
    pub fn store_scalar(&self, scalar: Scalar, (data, place): (Value, Value), number: Value) {
        let ty = scalar_access(scalar).1;
        let is_int = self.b().ty(number) == Type::I32;
        let double = || if is_int { self.to_double(number) } else { number };
        let value = match ty {
            Type::F64 => double(),
            Type::F32 => self.convert(Op::FloatToFloat, Type::F32, double()),
            _ if scalar == Scalar::Uint8Clamped => {
                let rounded = || self.op(Op::FRound(Rounding::Nearest), &[number]);
                let int = if is_int {
                    number
                } else {
                    self.convert(Op::FloatToIntSaturating(Signed), ty, rounded())
                };
                let at_most = self.select(self.test(int, Greater, 255u32), self.i32(255), int);
                self.select(self.test(int, Less, 0u32), self.i32(0), at_most)
            }
            _ if is_int => number,
            _ => self.truncate(number),
        };
        self.store_bits(scalar, (data, place), value);
    }

    /// The bits of a scalar at a place that counts bytes.
    pub fn load_unaligned(&self, scalar: Scalar, ty: Type, (data, place): (Value, Value)) -> Value {
        self.b().load_indexed(ty, scalar_access(scalar).0.with_scale(0), data, place)
    }

    pub fn store_unaligned(&self, scalar: Scalar, (data, place): (Value, Value), bits: Value) {
        self.b().store_indexed(scalar_access(scalar).0.with_scale(0), data, place, bits);
    }

    pub fn store_bits(&self, scalar: Scalar, (data, place): (Value, Value), value: Value) {
        self.b().store_indexed(scalar_access(scalar).0, data, place, value);
    }

    pub fn unsigned(&self, int: Value) -> Value {
        self.op(Op::Extend(Unsigned), &[int])
    }

    /// The tagged form of a reference that may be null.
    pub fn tag_or(&self, cell: Value, otherwise: Tagged) -> Value {
        self.select(self.not(cell), self.tagged(otherwise), self.tag(cell))
    }
}
