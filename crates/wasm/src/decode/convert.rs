//! From the parser's types to ours. Validation has refused every proposal that we lack.

use super::{ConstExpr, ConstOp, Module};
use crate::types::{
    CompositeType, FieldType, FuncType, GlobalType, HeapType, Limits, MemoryType, RefType, StorageType,
    SubType, TableType, ValType,
};
use wasmparser::{AbstractHeapType, CompositeInnerType, Operator};

/// Converts types, given the heap type that each index of a defined type stands for.
pub(super) struct Converter<F>(pub F);

impl<F: Fn(u32) -> HeapType> Converter<F> {
    fn heap(&self, ty: wasmparser::HeapType) -> HeapType {
        match ty {
            wasmparser::HeapType::Concrete(index) | wasmparser::HeapType::Exact(index) => {
                self.0(index.as_module_index().expect("the parser gives module indices"))
            }
            wasmparser::HeapType::Abstract { ty, .. } => match ty {
                AbstractHeapType::Func => HeapType::Func,
                AbstractHeapType::NoFunc => HeapType::NoFunc,
                AbstractHeapType::Extern => HeapType::Extern,
                AbstractHeapType::NoExtern => HeapType::NoExtern,
                AbstractHeapType::Any => HeapType::Any,
                AbstractHeapType::Eq => HeapType::Eq,
                AbstractHeapType::I31 => HeapType::I31,
                AbstractHeapType::Struct => HeapType::Struct,
                AbstractHeapType::Array => HeapType::Array,
                AbstractHeapType::None => HeapType::None,
                AbstractHeapType::Exn => HeapType::Exn,
                AbstractHeapType::NoExn => HeapType::NoExn,
                AbstractHeapType::Cont | AbstractHeapType::NoCont => unreachable!("stack switching is off"),
            },
        }
    }

    fn reference(&self, ty: wasmparser::RefType) -> RefType {
        RefType { nullable: ty.is_nullable(), heap: self.heap(ty.heap_type()) }
    }

    fn value(&self, ty: wasmparser::ValType) -> ValType {
        match ty {
            wasmparser::ValType::I32 => ValType::I32,
            wasmparser::ValType::I64 => ValType::I64,
            wasmparser::ValType::F32 => ValType::F32,
            wasmparser::ValType::F64 => ValType::F64,
            wasmparser::ValType::V128 => ValType::V128,
            wasmparser::ValType::Ref(reference) => ValType::Ref(self.reference(reference)),
        }
    }

    fn field(&self, ty: &wasmparser::FieldType) -> FieldType {
        let storage = match ty.element_type {
            wasmparser::StorageType::I8 => StorageType::I8,
            wasmparser::StorageType::I16 => StorageType::I16,
            wasmparser::StorageType::Val(value) => StorageType::Val(self.value(value)),
        };
        FieldType { storage, mutable: ty.mutable }
    }

    pub fn definition(&self, ty: &wasmparser::SubType) -> SubType {
        let values = |types: &[wasmparser::ValType]| types.iter().map(|&ty| self.value(ty)).collect();
        let composite = match &ty.composite_type.inner {
            CompositeInnerType::Func(function) => CompositeType::Func(FuncType {
                params: values(function.params()),
                results: values(function.results()),
            }),
            CompositeInnerType::Struct(ty) => {
                CompositeType::Struct(ty.fields.iter().map(|field| self.field(field)).collect())
            }
            CompositeInnerType::Array(ty) => CompositeType::Array(self.field(&ty.0)),
            CompositeInnerType::Cont(_) => unreachable!("stack switching is off"),
        };
        let supertype = ty.supertype_idxs.first().and_then(|index| index.as_module_index());
        SubType { is_final: ty.is_final, supertype, composite }
    }
}

impl Module {
    /// The heap type of references to the defined type `index`.
    pub fn concrete_type(&self, index: u32) -> HeapType {
        match self.types[index as usize].composite {
            CompositeType::Func(_) => HeapType::ConcreteFunc(index),
            CompositeType::Struct(_) => HeapType::ConcreteStruct(index),
            CompositeType::Array(_) => HeapType::ConcreteArray(index),
        }
    }

    pub fn heap_type(&self, ty: wasmparser::HeapType) -> HeapType {
        Converter(|index| self.concrete_type(index)).heap(ty)
    }

    pub fn ref_type(&self, ty: wasmparser::RefType) -> RefType {
        Converter(|index| self.concrete_type(index)).reference(ty)
    }

    pub fn val_type(&self, ty: wasmparser::ValType) -> ValType {
        Converter(|index| self.concrete_type(index)).value(ty)
    }

    pub(super) fn table_type(&self, ty: wasmparser::TableType) -> TableType {
        let limits = Limits { minimum: ty.initial, maximum: ty.maximum };
        TableType { element: self.ref_type(ty.element_type), is_64: ty.table64, limits }
    }

    pub(super) fn global_type(&self, ty: wasmparser::GlobalType) -> GlobalType {
        GlobalType { content: self.val_type(ty.content_type), mutable: ty.mutable }
    }

    /// Converts an expression, and gives a record to each function that it mentions.
    pub(super) fn const_expr(&mut self, expression: &wasmparser::ConstExpr) -> wasmparser::Result<ConstExpr> {
        let mut operations = ConstExpr::new();
        for operator in expression.get_operators_reader() {
            operations.push(match operator? {
                Operator::I32Const { value } => ConstOp::I32(value),
                Operator::I64Const { value } => ConstOp::I64(value),
                Operator::F32Const { value } => ConstOp::F32(value.bits()),
                Operator::F64Const { value } => ConstOp::F64(value.bits()),
                Operator::V128Const { value } => ConstOp::V128(*value.bytes()),
                Operator::RefNull { .. } => ConstOp::RefNull,
                Operator::RefFunc { function_index } => ConstOp::RefFunc(self.escape(function_index)),
                Operator::RefI31 => ConstOp::RefI31,
                Operator::GlobalGet { global_index } => ConstOp::GlobalGet(global_index),
                Operator::I32Add => ConstOp::I32Add,
                Operator::I32Sub => ConstOp::I32Sub,
                Operator::I32Mul => ConstOp::I32Mul,
                Operator::I64Add => ConstOp::I64Add,
                Operator::I64Sub => ConstOp::I64Sub,
                Operator::I64Mul => ConstOp::I64Mul,
                Operator::StructNew { struct_type_index } => ConstOp::StructNew(struct_type_index),
                Operator::StructNewDefault { struct_type_index } => {
                    ConstOp::StructNewDefault(struct_type_index)
                }
                Operator::ArrayNew { array_type_index } => ConstOp::ArrayNew(array_type_index),
                Operator::ArrayNewDefault { array_type_index } => ConstOp::ArrayNewDefault(array_type_index),
                Operator::ArrayNewFixed { array_type_index, array_size } => {
                    ConstOp::ArrayNewFixed { ty: array_type_index, length: array_size }
                }
                // Internal and external references have the same bits.
                Operator::AnyConvertExtern | Operator::ExternConvertAny | Operator::End => continue,
                operator => unreachable!("{operator:?} is not constant"),
            });
        }
        Ok(operations)
    }
}

pub(super) fn memory_type(ty: wasmparser::MemoryType) -> MemoryType {
    MemoryType {
        is_64: ty.memory64,
        shared: ty.shared,
        page_size_log2: ty.page_size_log2() as u8,
        limits: Limits { minimum: ty.initial, maximum: ty.maximum },
    }
}
