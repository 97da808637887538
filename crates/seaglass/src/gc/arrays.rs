//! Arrays.

use super::rooted::{allocate, referent};
use super::structs::type_of;
use crate::store::Core;
use crate::types::core;
use crate::{ArrayType, AsContext, AsContextMut, Result, Rooted, Trap, Val};
use anyhow::{Context, ensure};
use seaglass_wasm::gc::{OutOfBounds, Ref};

referent! {
    /// An array in a store's heap.
    ArrayRef: Array
}

/// What the constructors of [`ArrayRef`] need to know of a type.
#[derive(Clone, Debug)]
pub struct ArrayRefPre(ArrayType);

impl ArrayRefPre {
    /// Prepares to make arrays of type `ty`.
    pub fn new(_store: impl AsContextMut, ty: ArrayType) -> Self {
        Self(ty)
    }

    fn allocate(&self, store: &mut Core, length: usize) -> Result<Ref> {
        let length = u32::try_from(length).context("an array has fewer than 2³² elements")?;
        allocate(store, |gc, roots| {
            let descriptor = gc.descriptor(&self.0.0)?;
            gc.new_array(descriptor, length, roots)
        })
    }
}

fn element_type(store: &Core, array: Ref) -> core::FieldType {
    type_of(store, array).field(0).expect("an array type has an element")
}

fn ensure_bytes(store: &Core, array: Ref) -> Result<()> {
    let element = element_type(store, array);
    ensure!(element.storage == core::StorageType::I8, "the array holds {element}, not i8");
    Ok(())
}

fn out_of_bounds(_: OutOfBounds) -> Trap {
    Trap::ArrayOutOfBounds
}

impl ArrayRef {
    /// Makes an array of `len` copies of `elem`. It fails if that does not fit the type, or if the heap is full.
    pub fn new(
        mut store: impl AsContextMut,
        allocator: &ArrayRefPre,
        elem: &Val,
        len: u32,
    ) -> Result<Rooted<Self>> {
        let store = store.as_context_mut().core;
        let array = allocator.allocate(store, len as usize)?;
        let bits = elem.to_bits(store, &element_type(store, array).storage.unpacked())?;
        store.gc.fill(array, 0, len, bits).map_err(out_of_bounds)?;
        Ok(Rooted::not_null(store, array))
    }

    /// Makes an array of the given elements.
    pub fn new_fixed(
        mut store: impl AsContextMut,
        allocator: &ArrayRefPre,
        elems: &[Val],
    ) -> Result<Rooted<Self>> {
        let store = store.as_context_mut().core;
        let array = allocator.allocate(store, elems.len())?;
        let ty = element_type(store, array).storage.unpacked();
        for (value, index) in elems.iter().zip(0..) {
            let bits = value.to_bits(store, &ty).with_context(|| format!("element {index} does not fit"))?;
            store.gc.set_element(array, index, bits).map_err(out_of_bounds)?;
        }
        Ok(Rooted::not_null(store, array))
    }

    /// Makes an array of `i8` with a copy of `elems`.
    pub fn new_from_i8_slice(
        mut store: impl AsContextMut,
        allocator: &ArrayRefPre,
        elems: &[u8],
    ) -> Result<Rooted<Self>> {
        let store = store.as_context_mut().core;
        let array = allocator.allocate(store, elems.len())?;
        ensure_bytes(store, array)?;
        store.gc.elements_mut(array, 0, elems.len() as u32).map_err(out_of_bounds)?.copy_from_slice(elems);
        Ok(Rooted::not_null(store, array))
    }

    /// Copies an array of `i8` into `dst`, which must have the same length.
    pub fn copy_to_i8_slice(&self, store: impl AsContext, dst: &mut [u8]) -> Result<()> {
        let store = store.as_context().core;
        let array = self.0.get(store)?;
        ensure_bytes(store, array)?;
        let bytes = store.gc.elements(array, 0, store.gc.length(array)).map_err(out_of_bounds)?;
        ensure!(bytes.len() == dst.len(), "the array has {} bytes, and the slice {}", bytes.len(), dst.len());
        dst.copy_from_slice(bytes);
        Ok(())
    }

    /// The type that the array was made with.
    pub fn ty(&self, store: impl AsContext) -> Result<ArrayType> {
        let store = store.as_context().core;
        Ok(ArrayType(type_of(store, self.0.get(store)?).clone()))
    }

    /// Whether the array has type `ty`, or one of its subtypes.
    pub fn matches_ty(&self, store: impl AsContext, ty: &ArrayType) -> Result<bool> {
        Ok(self.ty(store)?.matches(ty))
    }

    /// The number of elements.
    pub fn len(&self, store: impl AsContext) -> Result<u32> {
        let store = store.as_context().core;
        Ok(store.gc.length(self.0.get(store)?))
    }

    /// One element.
    pub fn get(&self, mut store: impl AsContextMut, index: u32) -> Result<Val> {
        let store = store.as_context_mut().core;
        let array = self.0.get(store)?;
        let bits = store.gc.element(array, index).map_err(out_of_bounds)?;
        let ty = element_type(store, array).storage.unpacked();
        // SAFETY: an element holds a value of its type.
        Ok(unsafe { Val::from_bits(store, &ty, bits) })
    }

    /// All elements.
    pub fn elems(&self, mut store: impl AsContextMut) -> Result<std::vec::IntoIter<Val>> {
        let mut store = store.as_context_mut();
        let elements = (0..self.len(&store)?).map(|index| self.get(&mut store, index));
        Ok(elements.collect::<Result<Vec<_>>>()?.into_iter())
    }

    /// Changes an element of a mutable array.
    pub fn set(&self, mut store: impl AsContextMut, index: u32, value: Val) -> Result<()> {
        let store = store.as_context_mut().core;
        let array = self.0.get(store)?;
        let element = element_type(store, array);
        ensure!(element.mutable, "the array is immutable");
        let bits = value.to_bits(store, &element.storage.unpacked())?;
        Ok(store.gc.set_element(array, index, bits).map_err(out_of_bounds)?)
    }
}
