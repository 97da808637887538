//! Structs.

use super::rooted::{allocate, referent};
use crate::store::Core;
use crate::types::core;
use crate::{AsContext, AsContextMut, Result, Rooted, StructType, Val, error};
use anyhow::{Context, ensure};
use seaglass_wasm::gc::{Descriptor, Ref};

referent! {
    /// A struct in a store's heap.
    StructRef: Struct
}

/// What [`StructRef::new`] needs to know of a type.
#[derive(Clone, Debug)]
pub struct StructRefPre(StructType);

impl StructRefPre {
    /// Prepares to make structs of type `ty`.
    pub fn new(_store: impl AsContextMut, ty: StructType) -> Self {
        Self(ty)
    }
}

/// Makes a struct or an exception whose fields have `types`.
pub(super) fn new_object(
    store: &mut Core,
    descriptor: Descriptor,
    types: impl ExactSizeIterator<Item = core::ValType>,
    fields: &[Val],
) -> Result<Ref> {
    let (expected, given) = (types.len(), fields.len());
    ensure!(expected == given, "the type has {expected} fields, and {given} were given");
    let object = allocate(store, |gc, roots| gc.new_struct(descriptor, roots))?;
    for (index, (value, ty)) in fields.iter().zip(types).enumerate() {
        let bits = value.to_bits(store, &ty).with_context(|| format!("field {index} does not fit"))?;
        store.gc.set_field(object, index, bits);
    }
    Ok(object)
}

pub(super) fn type_of(store: &Core, object: Ref) -> &core::DefinedType {
    store.gc.type_of(store.gc.header(object))
}

/// Reads the fields of a struct or an exception, which have `types`.
pub(super) unsafe fn read_fields(
    store: &mut Core,
    object: Ref,
    types: impl Iterator<Item = core::ValType>,
) -> std::vec::IntoIter<Val> {
    let read = |(index, ty)| {
        let bits = store.gc.field(object, index);
        // SAFETY: passed on to the caller.
        unsafe { Val::from_bits(store, &ty, bits) }
    };
    types.enumerate().map(read).collect::<Vec<_>>().into_iter()
}

impl StructRef {
    /// Makes a struct. It fails if the fields do not fit the type, or if the heap is full.
    pub fn new(
        mut store: impl AsContextMut,
        allocator: &StructRefPre,
        fields: &[Val],
    ) -> Result<Rooted<Self>> {
        let (store, ty) = (store.as_context_mut().core, &allocator.0.0);
        let descriptor = store.gc.descriptor(ty).map_err(error::from_heap)?;
        let object =
            new_object(store, descriptor, ty.fields().map(|field| field.storage.unpacked()), fields)?;
        Ok(Rooted::not_null(store, object))
    }

    /// The type that the struct was made with.
    pub fn ty(&self, store: impl AsContext) -> Result<StructType> {
        let store = store.as_context().core;
        Ok(StructType(type_of(store, self.0.get(store)?).clone()))
    }

    /// Whether the struct has type `ty`, or one of its subtypes.
    pub fn matches_ty(&self, store: impl AsContext, ty: &StructType) -> Result<bool> {
        Ok(self.ty(store)?.matches(ty))
    }

    /// The value of one field.
    pub fn field(&self, mut store: impl AsContextMut, index: usize) -> Result<Val> {
        let store = store.as_context_mut().core;
        let (object, field) = self.find_field(store, index)?;
        let bits = store.gc.field(object, index);
        // SAFETY: a field holds a value of its type.
        Ok(unsafe { Val::from_bits(store, &field.storage.unpacked(), bits) })
    }

    /// The values of all fields.
    pub fn fields(&self, mut store: impl AsContextMut) -> Result<std::vec::IntoIter<Val>> {
        let store = store.as_context_mut().core;
        let object = self.0.get(store)?;
        let ty = type_of(store, object).clone();
        // SAFETY: these are the types of the object's fields.
        Ok(unsafe { read_fields(store, object, ty.fields().map(|field| field.storage.unpacked())) })
    }

    /// Changes a mutable field.
    pub fn set_field(&self, mut store: impl AsContextMut, index: usize, value: Val) -> Result<()> {
        let store = store.as_context_mut().core;
        let (object, field) = self.find_field(store, index)?;
        ensure!(field.mutable, "field {index} is immutable");
        let bits = value.to_bits(store, &field.storage.unpacked())?;
        store.gc.set_field(object, index, bits);
        Ok(())
    }

    fn find_field(&self, store: &Core, index: usize) -> Result<(Ref, core::FieldType)> {
        let object = self.0.get(store)?;
        let ty = type_of(store, object);
        Ok((object, ty.field(index).with_context(|| format!("{ty} has no field {index}"))?))
    }
}
