//! Tags.

use crate::store::Stored;
use crate::{AsContext, AsContextMut, ExnType, FuncType, Result, TagType};
use seaglass_wasm::gc::Descriptor;

/// A tag in a [`Store`](crate::Store): a kind of exception. Every tag is distinct, whatever its type.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Tag(pub(crate) Stored<Descriptor>);

impl Tag {
    /// Makes a tag. It fails if the signature has results.
    pub fn new(mut store: impl AsContextMut, ty: &TagType) -> Result<Self> {
        let store = store.as_context_mut().core;
        let tag = store.new_tag(&ExnType::from_tag_type(ty)?.0.0)?;
        Ok(Self(Stored::new(store, tag)))
    }

    /// The tag's type.
    pub fn ty(&self, store: impl AsContext) -> TagType {
        let store = store.as_context().core;
        TagType::new(FuncType(store.gc.type_of(self.0.expect(store)).clone()))
    }
}
