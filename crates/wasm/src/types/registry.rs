//! The identity of defined types, across all modules of the process.
//!
//! Two types are the same when they have the same place in equal recursive groups. A group is interned
//! with references to its own members made relative, so equality of groups is equality of structure, and
//! equality of types is equality of small numbers that generated code can compare. A group lives while
//! anything mentions it; then its numbers are reused.

use super::{CompositeType, FieldType, FuncType, SubType, ValType};
use crate::context::table_entry;
use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError, Weak};

/// Offsets in the list that [`DefinedType::ancestors`] gives: the number of supertypes, and then the ids
/// of that many types and one more, from the root of the hierarchy down to the type itself.
pub const ANCESTORS_DEPTH: u32 = 0;
pub const ANCESTORS_IDS: u32 = 4;

/// A function, struct or array type, kept alive.
#[derive(Clone)]
pub struct DefinedType {
    group: Arc<Group>,
    index: u32,
}

/// How a member of a group names a type.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Mention {
    Within(u32),
    Outside(DefinedType),
}

type Definitions = Arc<[SubType<Mention>]>;

struct Group {
    /// Taken only when the group is dropped.
    definitions: Option<Definitions>,
    ancestors: Box<[Box<[u32]>]>,
}

#[derive(Default)]
struct Registry {
    groups: HashMap<Definitions, Weak<Group>>,
    free_ids: Vec<u32>,
    ids_made: u32,
}

fn registry() -> MutexGuard<'static, Registry> {
    static REGISTRY: LazyLock<Mutex<Registry>> = LazyLock::new(Mutex::default);
    REGISTRY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Gives the identity of each type of a valid module.
pub fn register_types(types: &[SubType], groups: &[Range<u32>]) -> Vec<DefinedType> {
    let mut defined: Vec<DefinedType> = Vec::with_capacity(types.len());
    for range in groups {
        let mut mention = |&index: &u32| match index.checked_sub(range.start) {
            Some(member) => Mention::Within(member),
            None => Mention::Outside(defined[index as usize].clone()),
        };
        let members = &types[range.start as usize..range.end as usize];
        let group = intern(members.iter().map(|ty| ty.map(&mut mention)).collect());
        defined.extend((0..range.end - range.start).map(|index| DefinedType { group: group.clone(), index }));
    }
    defined
}

/// The caller keeps every mentioned group alive, so none is dropped under the registry's lock.
fn intern(definitions: Definitions) -> Arc<Group> {
    let mut registry = registry();
    if let Some(group) = registry.groups.get(&definitions).and_then(Weak::upgrade) {
        return group;
    }
    let mut ancestors: Vec<Box<[u32]>> = Vec::with_capacity(definitions.len());
    for definition in definitions.iter() {
        let above = match &definition.supertype {
            None => &[],
            Some(Mention::Within(member)) => &ancestors[*member as usize][1..],
            Some(Mention::Outside(supertype)) => &supertype.ancestors()[1..],
        };
        ancestors.push([&[above.len() as u32], above, &[registry.new_id()]].concat().into());
    }
    let group = Arc::new(Group { definitions: Some(definitions.clone()), ancestors: ancestors.into() });
    registry.groups.insert(definitions, Arc::downgrade(&group));
    group
}

impl Registry {
    fn new_id(&mut self) -> u32 {
        self.free_ids.pop().unwrap_or_else(|| {
            self.ids_made += 1;
            table_entry::NULL + self.ids_made
        })
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let Some(definitions) = self.definitions.take() else { return };
        let mut registry = registry();
        // Another thread may have interned an equal group since this one's count reached zero.
        if registry.groups.get(&definitions).is_some_and(|group| group.strong_count() == 0) {
            registry.groups.remove(&definitions);
        }
        registry.free_ids.extend(self.ancestors.iter().filter_map(|list| list.last()));
        drop(registry);
        release(definitions);
    }
}

/// Drops definitions without recursion: a chain of types that each mention the last can be a million long.
fn release(definitions: Definitions) {
    thread_local!(static QUEUE: RefCell<Option<Vec<Definitions>>> = const { RefCell::new(None) });
    let mut definitions = Some(definitions);
    let is_outermost = QUEUE.try_with(|queue| {
        let mut queue = queue.borrow_mut();
        let is_outermost = queue.is_none();
        queue.get_or_insert_default().extend(definitions.take());
        is_outermost
    });
    match is_outermost {
        Ok(true) => {
            while let Some(next) = QUEUE.with_borrow_mut(|queue| queue.as_mut()?.pop()) {
                drop(next);
            }
            QUEUE.set(None);
        }
        Ok(false) => {}
        // The thread is ending and has no queue any more. The mentioned types stay registered.
        Err(_) => std::mem::forget(definitions),
    }
}

impl DefinedType {
    /// Defines a type in a group of its own. The caller has checked it against its supertype.
    pub fn new(definition: &SubType<DefinedType>) -> Self {
        let definition = definition.map(&mut |ty| Mention::Outside(ty.clone()));
        Self { group: intern([definition].into()), index: 0 }
    }

    /// The final function type with this signature.
    pub fn function(
        params: impl IntoIterator<Item = ValType<Self>>,
        results: impl IntoIterator<Item = ValType<Self>>,
    ) -> Self {
        let function =
            FuncType { params: params.into_iter().collect(), results: results.into_iter().collect() };
        Self::new(&SubType { is_final: true, supertype: None, composite: CompositeType::Func(function) })
    }

    /// A number that no other living type has.
    pub fn id(&self) -> u32 {
        let ancestors = self.ancestors();
        ancestors[ancestors.len() - 1]
    }

    /// The list that subtype tests read, at an address that is stable while the type lives.
    pub fn ancestors(&self) -> &[u32] {
        &self.group.ancestors[self.index as usize]
    }

    /// The number of supertypes.
    pub fn depth(&self) -> u32 {
        self.ancestors()[0]
    }

    pub fn is_subtype_of(&self, other: &Self) -> bool {
        self.ancestors().get(1 + other.depth() as usize) == Some(&other.id())
    }

    /// The definition, for a look at its shape. [`Self::resolve`] gives the types that it mentions.
    pub fn shape(&self) -> &SubType<Mention> {
        &self.group.definitions.as_ref().expect("the group is alive")[self.index as usize]
    }

    pub fn resolve(&self, mention: &Mention) -> Self {
        match mention {
            Mention::Within(index) => Self { group: self.group.clone(), index: *index },
            Mention::Outside(ty) => ty.clone(),
        }
    }

    pub fn supertype(&self) -> Option<Self> {
        self.shape().supertype.as_ref().map(|mention| self.resolve(mention))
    }

    pub fn params(&self) -> impl ExactSizeIterator<Item = ValType<Self>> + '_ {
        self.shape().func().params.iter().map(|ty| ty.map(&mut |mention| self.resolve(mention)))
    }

    pub fn param(&self, index: usize) -> ValType<Self> {
        self.shape().func().params[index].map(&mut |mention| self.resolve(mention))
    }

    pub fn fields(&self) -> impl ExactSizeIterator<Item = FieldType<Self>> + '_ {
        self.shape().fields().iter().map(|field| field.map(&mut |mention| self.resolve(mention)))
    }

    pub fn results(&self) -> impl ExactSizeIterator<Item = ValType<Self>> + '_ {
        self.shape().func().results.iter().map(|ty| ty.map(&mut |mention| self.resolve(mention)))
    }

    /// A field of a struct type, or the element of an array type at index zero.
    pub fn field(&self, index: usize) -> Option<FieldType<Self>> {
        Some(self.shape().fields().get(index)?.map(&mut |mention| self.resolve(mention)))
    }
}

impl PartialEq for DefinedType {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.group, &other.group) && self.index == other.index
    }
}

impl Eq for DefinedType {}

impl Hash for DefinedType {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.id());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::types::{HeapType, RefType, StorageType};

    fn array_of(element: ValType) -> SubType {
        let composite =
            CompositeType::Array(FieldType { storage: StorageType::Val(element), mutable: false });
        SubType { is_final: false, supertype: None, composite }
    }

    fn reference(index: u32) -> ValType {
        ValType::Ref(RefType { nullable: true, heap: HeapType::ConcreteArray(index) })
    }

    #[test]
    fn a_type_is_its_place_in_its_group() {
        let types = [array_of(reference(0)), array_of(reference(1)), array_of(reference(0))];
        let apart = register_types(&types, &[0..1, 1..2, 2..3]);
        assert!(apart[0] == apart[1], "both mention themselves");
        assert!(apart[0] != apart[2], "one mentions itself, and the other an earlier type");
        let together = register_types(&types, &[0..2, 2..3]);
        assert!(together[0] != together[1] && together[0] != apart[0]);
    }

    #[test]
    fn a_long_chain_is_dropped_without_recursion() {
        let count = 50_000;
        let types: Vec<_> = (0..count)
            .map(|index| array_of(if index == 0 { ValType::V128 } else { reference(index - 1) }))
            .collect();
        let groups: Vec<_> = (0..count).map(|index| index..index + 1).collect();
        let defined = register_types(&types, &groups);
        let first = Arc::downgrade(&defined[0].group);
        drop(defined);
        assert_eq!(first.strong_count(), 0);
    }
}
