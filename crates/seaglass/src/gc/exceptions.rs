//! Exceptions as values.

use super::rooted::referent;
use super::structs::{new_object, read_fields, type_of};
use crate::store::Stored;
use crate::{AsContext, AsContextMut, ExnType, FuncType, Result, Rooted, Tag, Val};
use anyhow::{Context, ensure};

referent! {
    /// An exception: a [`Tag`] and a payload.
    ///
    /// A host function throws one with [`Caller::throw`](crate::Caller::throw). The host catches one with
    /// [`Store::take_pending_exception`](crate::Store::take_pending_exception), after a call has failed with
    /// [`ThrownException`](crate::ThrownException).
    ExnRef: Exn
}

/// What [`ExnRef::new`] needs to know of a type.
#[derive(Clone, Debug)]
pub struct ExnRefPre(ExnType);

impl ExnRefPre {
    /// Prepares to make exceptions of type `ty`.
    pub fn new(_store: impl AsContextMut, ty: ExnType) -> Self {
        Self(ty)
    }
}

impl ExnRef {
    /// Makes an exception. It fails if the tag or the fields do not fit the type, or if the heap is full.
    pub fn new(
        mut store: impl AsContextMut,
        allocator: &ExnRefPre,
        tag: &Tag,
        fields: &[Val],
    ) -> Result<Rooted<Self>> {
        let (store, ty) = (store.as_context_mut().core, &allocator.0.0.0);
        let tag = tag.0.get(store)?;
        ensure!(store.gc.type_of(tag) == ty, "type mismatch: the tag is {}, not {ty}", store.gc.type_of(tag));
        let object = new_object(store, tag, ty.params(), fields)?;
        Ok(Rooted::not_null(store, object))
    }

    /// The type of the payload.
    pub fn ty(&self, store: impl AsContext) -> Result<ExnType> {
        let store = store.as_context().core;
        Ok(ExnType(FuncType(type_of(store, self.0.get(store)?).clone())))
    }

    /// The tag that the exception was made with.
    pub fn tag(&self, store: impl AsContext) -> Result<Tag> {
        let store = store.as_context().core;
        Ok(Tag(Stored::new(store, store.gc.header(self.0.get(store)?))))
    }

    /// The payload.
    pub fn fields(&self, mut store: impl AsContextMut) -> Result<std::vec::IntoIter<Val>> {
        let store = store.as_context_mut().core;
        let object = self.0.get(store)?;
        let ty = type_of(store, object).clone();
        // SAFETY: the parameters of a tag are the fields of its exceptions.
        Ok(unsafe { read_fields(store, object, ty.params()) })
    }

    /// One value of the payload.
    pub fn field(&self, store: impl AsContextMut, index: usize) -> Result<Val> {
        self.fields(store)?.nth(index).with_context(|| format!("the exception has no field {index}"))
    }
}
