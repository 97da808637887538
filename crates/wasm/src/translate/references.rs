//! The static types of references, and the checks and casts that they leave to be made.
//!
//! A type belongs to a value, and holds wherever the value is defined. So whatever shows that a reference
//! has a better type makes a new value: a check, or a `Refine` below a branch. That also keeps the loads
//! that rely on the better type, which have no check of their own, from moving above it.

use super::Translator;
use crate::context::record;
use crate::gc::layout::{ANY_ARRAY, ANY_STRUCT, HOST, descriptor_depth};
use crate::gc::{ANY_ARRAY_CLASS, ANY_STRUCT_CLASS, HOST_CLASS};
use crate::types::{ANCESTORS_DEPTH, ANCESTORS_IDS, HeapType, RefType, ValType};
use seaglass_ir::{Access, AliasClass, Condition, Odds, Op, Sign, Trap, Type, TypeTest, Value};

/// Whether a reference that is not null has some heap type, as far as its static type tells.
#[derive(PartialEq, Eq)]
enum Verdict {
    Always,
    Never,
    Depends,
}

impl Translator<'_> {
    /// Records the type of a value, unless it has one: that came from its definition, and is no worse.
    pub(super) fn note_type(&mut self, value: Value, ty: RefType) {
        if self.types.len() <= value.index() {
            self.types.resize(value.index() + 32, None);
        }
        self.types[value.index()].get_or_insert(ty);
    }

    pub(super) fn type_of(&self, value: Value) -> RefType {
        let is_function = self.b.ty(value) == Type::POINTER;
        let (top, bottom) =
            if is_function { (HeapType::Func, HeapType::NoFunc) } else { (HeapType::Any, HeapType::None) };
        match (self.b.graph().constant(value), self.types.get(value.index()).copied().flatten()) {
            (Some(0), _) => RefType { nullable: true, heap: bottom },
            (Some(_), _) => RefType { nullable: false, heap: HeapType::I31 },
            (None, None) => RefType { nullable: true, heap: top },
            // Converting between external and internal references makes no new value.
            (None, Some(ty)) if ty.heap == HeapType::Extern => RefType { heap: top, ..ty },
            (None, Some(ty)) => ty,
        }
    }

    fn is_subtype(&self, below: HeapType, above: HeapType) -> bool {
        use HeapType::*;
        match (below, above) {
            (_, Any | Func | Extern | Exn) => true,
            (I31 | Struct | Array | ConcreteStruct(_) | ConcreteArray(_), Eq) => true,
            (ConcreteStruct(_), Struct) | (ConcreteArray(_), Array) => true,
            _ => match (below.concrete(), above.concrete()) {
                (Some(&below), Some(&above)) => {
                    let types = &self.module.defined_types;
                    types[below as usize].is_subtype_of(&types[above as usize])
                }
                _ => below == above || below.is_bottom(),
            },
        }
    }

    /// Heap types form trees, so two that are unrelated share no value.
    fn verdict(&self, known: HeapType, target: HeapType) -> Verdict {
        if self.is_subtype(known, target) {
            Verdict::Always
        } else if !target.is_bottom() && self.is_subtype(target, known) {
            Verdict::Depends
        } else {
            Verdict::Never
        }
    }

    /// The type of a reference that is known to have both types.
    fn meet(&self, known: RefType, shown: RefType) -> RefType {
        let heap = if self.is_subtype(known.heap, shown.heap) { known.heap } else { shown.heap };
        RefType { nullable: known.nullable && shown.nullable, heap }
    }

    /// The same reference, below a branch or a trap that has shown it to have this type.
    fn refine(&mut self, value: Value, shown: RefType) -> Value {
        let known = self.type_of(value);
        let better = self.meet(known, shown);
        if better == known {
            return value;
        }
        let refined = self.b.emit(Op::Refine, &[value]);
        self.note_type(refined, better);
        refined
    }

    fn push_refined(&mut self, value: Value, shown: RefType) {
        let refined = self.refine(value, shown);
        self.push(refined);
    }

    fn non_null_type(&self, value: Value) -> RefType {
        RefType { nullable: false, ..self.type_of(value) }
    }

    pub(super) fn check_not_null(&mut self, value: Value, trap: Trap) -> Value {
        if !self.type_of(value).nullable {
            return value;
        }
        let checked = self.b.emit(Op::CheckNotNull(trap), &[value]);
        self.note_type(checked, self.non_null_type(value));
        checked
    }

    pub(super) fn pop_non_null(&mut self) -> Value {
        let value = self.pop();
        self.check_not_null(value, Trap::NullReference)
    }

    fn is_null(&mut self, value: Value) -> Value {
        if self.type_of(value).nullable { self.b.is_zero(value) } else { self.b.i32(0) }
    }

    fn is_not_null(&mut self, value: Value) -> Value {
        let is_null = self.is_null(value);
        self.b.is_zero(is_null)
    }

    pub(super) fn ref_null(&mut self, heap: wasmparser::HeapType) {
        let ty = RefType { nullable: true, heap: self.module.heap_type(heap) };
        self.push_constant(super::machine_type(ValType::Ref(ty)), 0);
    }

    pub(super) fn ref_is_null(&mut self) {
        let value = self.pop();
        let is_null = self.is_null(value);
        self.push(is_null);
    }

    pub(super) fn ref_as_non_null(&mut self) {
        let value = self.pop_non_null();
        self.push(value);
    }

    pub(super) fn br_on_null(&mut self, depth: u32) {
        let value = self.pop();
        let is_null = self.is_null(value);
        self.branch_if(is_null, depth, |_| {});
        self.push_refined(value, self.non_null_type(value));
    }

    pub(super) fn br_on_non_null(&mut self, depth: u32) {
        let value = self.pop();
        let is_not_null = self.is_not_null(value);
        self.branch_if(is_not_null, depth, |t| t.push_refined(value, t.non_null_type(value)));
    }

    pub(super) fn ref_i31(&mut self) {
        let number = self.pop();
        let shifted = self.b.with_constant(Op::Shl, number, 1);
        let tagged = self.b.with_constant(Op::Or, shifted, 1);
        let value = self.b.emit_as(Op::Bitcast, Type::Ref, &[tagged]);
        self.push_typed(value, ValType::Ref(RefType { nullable: false, heap: HeapType::I31 }));
    }

    pub(super) fn i31_get(&mut self, sign: Sign) {
        let value = self.pop_non_null();
        let tagged = self.bits_of(value);
        let number = self.b.with_constant(Op::Shr(sign), tagged, 1);
        self.push(number);
    }

    fn target_type(&self, heap: wasmparser::HeapType, nullable: bool) -> RefType {
        RefType { nullable, heap: self.module.heap_type(heap) }
    }

    pub(super) fn ref_test(&mut self, heap: wasmparser::HeapType, nullable: bool) {
        let value = self.pop();
        let passes = self.test(value, self.target_type(heap, nullable));
        self.push(passes);
    }

    pub(super) fn ref_cast(&mut self, heap: wasmparser::HeapType, nullable: bool) {
        let (value, target) = (self.pop(), self.target_type(heap, nullable));
        let known = self.type_of(value);
        let verdict = self.verdict(known.heap, target.heap);
        let cast = if verdict == Verdict::Always {
            if nullable { value } else { self.check_not_null(value, Trap::FailedCast) }
        } else if verdict == Verdict::Depends
            && let Some((test, descriptor)) = self.class_test(known, target)
        {
            let cast = self.b.emit(Op::CheckCast(test), &[value, descriptor]);
            self.note_type(cast, self.meet(known, target));
            cast
        } else {
            let passes = self.test(value, target);
            let fails = self.b.is_zero(passes);
            self.b.trap_if(fails, Trap::FailedCast);
            self.refine(value, target)
        };
        self.push(cast);
    }

    /// `br_on_cast`, or `br_on_cast_fail` if not `on_success`.
    pub(super) fn br_on_cast(&mut self, depth: u32, target: wasmparser::RefType, on_success: bool) {
        let (value, target) = (self.pop(), self.module.ref_type(target));
        let rest = RefType { nullable: !target.nullable, heap: self.type_of(value).heap };
        let passes = self.test(value, target);
        let (condition, taken, not_taken) =
            if on_success { (passes, target, rest) } else { (self.b.is_zero(passes), rest, target) };
        self.branch_if(condition, depth, |t| t.push_refined(value, taken));
        self.push_refined(value, not_taken);
    }

    /// Whether a reference has a type, as 0 or 1.
    fn test(&mut self, value: Value, target: RefType) -> Value {
        let known = self.type_of(value);
        match (self.verdict(known.heap, target.heap), target.heap) {
            (Verdict::Always, _) if target.nullable => self.b.i32(1),
            (Verdict::Always, _) => self.is_not_null(value),
            (Verdict::Never, _) if target.nullable => self.is_null(value),
            (Verdict::Never, _) => self.b.i32(0),
            (_, HeapType::ConcreteFunc(ty)) => self.test_function(value, ty, target.nullable),
            (_, HeapType::I31) => {
                let bits = self.bits_of(value);
                let is_small = self.b.with_constant(Op::And, bits, 1);
                if !target.nullable {
                    return is_small;
                }
                let is_null = self.is_null(value);
                self.b.emit(Op::Or, &[is_small, is_null])
            }
            // Everything can be compared, except what comes from the host.
            (_, HeapType::Eq) => {
                let test = type_test(HOST_CLASS, 0, true, known, !target.nullable);
                let host = self.b.i32(HOST.0);
                let fails = self.b.emit(Op::IsInstance(test), &[value, host]);
                self.b.is_zero(fails)
            }
            _ => {
                let (test, descriptor) = self.class_test(known, target).expect("only classes are left");
                self.b.emit(Op::IsInstance(test), &[value, descriptor])
            }
        }
    }

    /// The test and the descriptor for a type of structs or arrays.
    fn class_test(&mut self, known: RefType, target: RefType) -> Option<(TypeTest, Value)> {
        let (class, depth, exact, descriptor) = match target.heap {
            HeapType::Struct => (ANY_STRUCT_CLASS, 0, false, self.b.i32(ANY_STRUCT.0)),
            HeapType::Array => (ANY_ARRAY_CLASS, 0, false, self.b.i32(ANY_ARRAY.0)),
            HeapType::ConcreteStruct(ty) | HeapType::ConcreteArray(ty) => (
                self.module.canonical_types[ty as usize],
                descriptor_depth(self.supertypes(ty)),
                self.module.types[ty as usize].is_final,
                self.type_word(ty),
            ),
            _ => return None,
        };
        Some((type_test(class, depth, exact, known, target.nullable), descriptor))
    }

    fn supertypes(&self, ty: u32) -> u32 {
        self.module.defined_types[ty as usize].ancestors()[0]
    }

    fn test_function(&mut self, value: Value, ty: u32, accepts_null: bool) -> Value {
        let field = |offset: u32| Access::new(AliasClass::IMMUTABLE, offset as i32);
        let done = self.b.new_block(&[Type::I32]);
        let (is_null, if_null) = (self.is_null(value), self.b.i32(accepts_null.into()));
        self.b.jump_if(is_null, Odds::UNKNOWN, done, &[if_null]);
        let function = self.b.emit(Op::Refine, &[value]);
        let actual = if self.module.types[ty as usize].is_final {
            self.b.load(Type::I32, field(record::TYPE_ID), function)
        } else {
            let depth = self.supertypes(ty);
            let ancestors = self.b.load(Type::POINTER, field(record::ANCESTORS), function);
            let own_depth = self.b.load(Type::I32, field(ANCESTORS_DEPTH), ancestors);
            let is_shallow = self.b.with_constant(Op::Compare(Condition::Below), own_depth, depth.into());
            let no = self.b.i32(0);
            self.b.jump_if(is_shallow, Odds::UNKNOWN, done, &[no]);
            let ancestors = self.b.emit(Op::Refine, &[ancestors]);
            self.b.load(Type::I32, field(ANCESTORS_IDS + 4 * depth), ancestors)
        };
        let expected = self.type_word(ty);
        let passes = self.b.compare(Condition::Equal, actual, expected);
        self.b.jump(done, &[passes]);
        self.b.bind(done)[0]
    }
}

fn type_test(class: u32, depth: u32, exact: bool, known: RefType, accepts_null: bool) -> TypeTest {
    let maybe_small = matches!(known.heap, HeapType::Any | HeapType::Eq);
    TypeTest { class, depth: depth as u8, exact, accepts_null, maybe_small, not_null: !known.nullable }
}
