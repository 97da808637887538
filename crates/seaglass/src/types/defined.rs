//! Function, struct and array types. Equal definitions give the same type, wherever they are made.

use super::{Mutability, TagType, ValType, core};
use crate::{Engine, Result};
use anyhow::ensure;
use std::fmt;

/// The limits that validation puts on the types of a module.
const MAX_PARAMS: usize = 1000;
const MAX_FIELDS: usize = 10_000;
const MAX_DEPTH: u32 = 63;

/// Whether a type may have subtypes.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Finality {
    /// It may not.
    Final,
    /// It may.
    NonFinal,
}

/// What a field of a struct or an element of an array holds.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum StorageType {
    /// Eight bits, which read as an `i32` from 0 to 255.
    I8,
    /// Sixteen bits, which read as an `i32` from 0 to 65,535.
    I16,
    /// A whole value.
    ValType(ValType),
}

/// A field of a struct, or the elements of an array.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct FieldType {
    mutability: Mutability,
    storage: StorageType,
}

impl StorageType {
    /// The type of the values that are read and written.
    pub fn unpack(&self) -> &ValType {
        if let Self::ValType(ty) = self { ty } else { &ValType::I32 }
    }
}

impl From<ValType> for StorageType {
    fn from(ty: ValType) -> Self {
        Self::ValType(ty)
    }
}

impl FieldType {
    /// A field that holds `element_type`.
    pub fn new(mutability: Mutability, element_type: StorageType) -> Self {
        Self { mutability, storage: element_type }
    }

    /// Whether the field may change once its object is made.
    pub fn mutability(&self) -> Mutability {
        self.mutability
    }

    /// What the field holds.
    pub fn element_type(&self) -> &StorageType {
        &self.storage
    }

    fn from_core(ty: core::FieldType) -> Self {
        let storage = match &ty.storage {
            core::StorageType::I8 => StorageType::I8,
            core::StorageType::I16 => StorageType::I16,
            core::StorageType::Val(value) => StorageType::ValType(ValType::from_core(value)),
        };
        Self { mutability: Mutability::of(ty.mutable), storage }
    }

    fn to_core(&self) -> core::FieldType {
        let storage = match &self.storage {
            StorageType::I8 => core::StorageType::I8,
            StorageType::I16 => core::StorageType::I16,
            StorageType::ValType(value) => core::StorageType::Val(value.to_core()),
        };
        core::FieldType { storage, mutable: self.mutability.is_var() }
    }
}

fn define(
    finality: Finality,
    supertype: Option<&core::DefinedType>,
    composite: core::CompositeType<core::DefinedType>,
) -> Result<core::DefinedType> {
    let definition =
        core::SubType { is_final: finality == Finality::Final, supertype: supertype.cloned(), composite };
    if let Some(supertype) = supertype {
        ensure!(!supertype.shape().is_final, "the supertype {supertype} is final");
        ensure!(definition.may_extend(supertype), "the type does not match its supertype {supertype}");
        ensure!(supertype.depth() < MAX_DEPTH, "a type may have at most {MAX_DEPTH} supertypes");
    }
    Ok(core::DefinedType::new(&definition))
}

macro_rules! defined_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, PartialEq, Eq, Hash, Debug)]
        pub struct $name(pub(crate) core::DefinedType);

        impl $name {
            /// Whether the type may have subtypes.
            pub fn finality(&self) -> Finality {
                if self.0.shape().is_final { Finality::Final } else { Finality::NonFinal }
            }

            /// The declared supertype.
            pub fn supertype(&self) -> Option<Self> {
                self.0.supertype().map(Self)
            }

            /// Whether this is `other` or one of its declared subtypes.
            pub fn matches(&self, other: &Self) -> bool {
                self.0.is_subtype_of(&other.0)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

defined_type! {
    /// The parameters and results of a function.
    FuncType
}

defined_type! {
    /// The fields of a struct.
    StructType
}

defined_type! {
    /// The elements of an array.
    ArrayType
}

impl FuncType {
    /// A final type without a supertype, as `(type (func ...))` declares.
    ///
    /// # Panics
    /// If there are more than 1,000 parameters or results.
    pub fn new(
        engine: &Engine,
        params: impl IntoIterator<Item = ValType>,
        results: impl IntoIterator<Item = ValType>,
    ) -> Self {
        Self::with_finality_and_supertype(engine, Finality::Final, None, params, results)
            .unwrap_or_else(|error| panic!("{error}"))
    }

    /// A type as `(type (sub ...))` declares. It fails if the supertype is final or does not match.
    pub fn with_finality_and_supertype(
        _engine: &Engine,
        finality: Finality,
        supertype: Option<&Self>,
        params: impl IntoIterator<Item = ValType>,
        results: impl IntoIterator<Item = ValType>,
    ) -> Result<Self> {
        let params: Box<[_]> = params.into_iter().map(|ty| ty.to_core()).collect();
        let results: Box<[_]> = results.into_iter().map(|ty| ty.to_core()).collect();
        ensure!(
            params.len().max(results.len()) <= MAX_PARAMS,
            "a function may have at most {MAX_PARAMS} parameters and as many results"
        );
        let composite = core::CompositeType::Func(core::FuncType { params, results });
        define(finality, supertype.map(|ty| &ty.0), composite).map(Self)
    }

    /// The types of the parameters.
    pub fn params(&self) -> impl ExactSizeIterator<Item = ValType> + '_ {
        self.0.params().map(|ty| ValType::from_core(&ty))
    }

    /// The types of the results.
    pub fn results(&self) -> impl ExactSizeIterator<Item = ValType> + '_ {
        self.0.results().map(|ty| ValType::from_core(&ty))
    }

    /// The type of one parameter.
    pub fn param(&self, index: usize) -> Option<ValType> {
        self.params().nth(index)
    }

    /// The type of one result.
    pub fn result(&self, index: usize) -> Option<ValType> {
        self.results().nth(index)
    }
}

impl StructType {
    /// A final type without a supertype. It fails if there are more than 10,000 fields.
    pub fn new(engine: &Engine, fields: impl IntoIterator<Item = FieldType>) -> Result<Self> {
        Self::with_finality_and_supertype(engine, Finality::Final, None, fields)
    }

    /// A type as `(type (sub ...))` declares. It fails if the supertype is final or does not match.
    pub fn with_finality_and_supertype(
        _engine: &Engine,
        finality: Finality,
        supertype: Option<&Self>,
        fields: impl IntoIterator<Item = FieldType>,
    ) -> Result<Self> {
        let fields: Box<[_]> = fields.into_iter().map(|field| field.to_core()).collect();
        ensure!(fields.len() <= MAX_FIELDS, "a struct may have at most {MAX_FIELDS} fields");
        define(finality, supertype.map(|ty| &ty.0), core::CompositeType::Struct(fields)).map(Self)
    }

    /// One field.
    pub fn field(&self, index: usize) -> Option<FieldType> {
        self.0.field(index).map(FieldType::from_core)
    }

    /// The fields, in order.
    pub fn fields(&self) -> impl ExactSizeIterator<Item = FieldType> + '_ {
        self.0.fields().map(FieldType::from_core)
    }
}

impl ArrayType {
    /// A final type without a supertype.
    pub fn new(engine: &Engine, field_type: FieldType) -> Self {
        Self::with_finality_and_supertype(engine, Finality::Final, None, field_type)
            .expect("only a supertype can be refused")
    }

    /// A type as `(type (sub ...))` declares. It fails if the supertype is final or does not match.
    pub fn with_finality_and_supertype(
        _engine: &Engine,
        finality: Finality,
        supertype: Option<&Self>,
        field_type: FieldType,
    ) -> Result<Self> {
        define(finality, supertype.map(|ty| &ty.0), core::CompositeType::Array(field_type.to_core()))
            .map(Self)
    }

    /// The type and mutability of the elements.
    pub fn field_type(&self) -> FieldType {
        FieldType::from_core(self.0.field(0).expect("an array type has an element"))
    }

    /// Whether the elements may change once their array is made.
    pub fn mutability(&self) -> Mutability {
        self.field_type().mutability
    }

    /// What the elements hold.
    pub fn element_type(&self) -> StorageType {
        self.field_type().storage
    }
}

/// The payload of an exception.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct ExnType(pub(crate) FuncType);

impl ExnType {
    /// The type of exceptions with these fields.
    pub fn new(engine: &Engine, fields: impl IntoIterator<Item = ValType>) -> Result<Self> {
        FuncType::with_finality_and_supertype(engine, Finality::Final, None, fields, []).map(Self)
    }

    /// The type of the exceptions of a tag. It fails if the tag's signature has results.
    pub fn from_tag_type(tag: &TagType) -> Result<Self> {
        ensure!(tag.ty().results().len() == 0, "the signature of a tag may have no results");
        Ok(Self(tag.ty().clone()))
    }

    /// The type of the tags that such exceptions have.
    pub fn tag_type(&self) -> TagType {
        TagType::new(self.0.clone())
    }

    /// The fields of the payload, which are all constant.
    pub fn fields(&self) -> impl ExactSizeIterator<Item = FieldType> + '_ {
        self.0.params().map(|ty| FieldType::new(Mutability::Const, ty.into()))
    }
}
