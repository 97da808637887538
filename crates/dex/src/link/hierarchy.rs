//! Class-hierarchy analysis. It asks every definition on the class path, linked or not, so no later class can
//! prove an answer wrong. Only proxies come later, and `Proxy` counts as having unknown subclasses.
//!
//! The first question indexes the whole class path, so only hot code should ask.

use super::{Class, Linker, Method, PROXY};
use crate::decode::{ClassId, Flags};
use std::hash::BuildHasher;
use std::sync::OnceLock;

/// How many subclasses one question may link.
const BUDGET: usize = 48;

/// For each definition, the hash of its superclass's name, its file and its id, in order.
#[derive(Default)]
pub(super) struct Hierarchy(OnceLock<Vec<(u32, u32, ClassId)>>);

fn hash(name: &str) -> u32 {
    rustc_hash::FxBuildHasher.hash_one(name) as u32
}

impl Linker {
    /// The names of the definitions that extend `class` directly.
    fn subclasses<'a>(&'a self, class: &'a Class) -> impl Iterator<Item = &'a str> {
        let superclass =
            move |file, id| self.file(file).class(id).superclass.map(|ty| self.file(file).descriptor(ty));
        let index = self.hierarchy.0.get_or_init(|| {
            let all =
                (0..self.file_count()).flat_map(|file| self.file(file).class_ids().map(move |id| (file, id)));
            let mut index: Vec<_> =
                all.filter_map(|(file, id)| Some((hash(superclass(file, id)?), file, id))).collect();
            index.sort_unstable();
            index
        });
        let key = hash(&class.name);
        let from = &index[index.partition_point(|entry| entry.0 < key)..];
        let candidates = from.iter().take_while(move |entry| entry.0 == key);
        candidates
            .filter(move |&&(_, file, id)| superclass(file, id) == Some(&class.name))
            .map(|&(_, file, id)| self.file(file).descriptor(self.file(file).class(id).ty))
    }

    /// Whether a value of this type that is not null has exactly this class.
    pub fn is_leaf(&self, class: &Class) -> bool {
        let element = class.element();
        element.flags.has(Flags::FINAL) && !element.is_interface()
            || !element.is_interface() && &*element.name != PROXY && self.subclasses(element).next().is_none()
    }

    /// The one method that a call of `method` can run on a receiver that is known to be an instance of `class`.
    /// Nothing is known of an interface's instances.
    pub fn sole_target<'a>(&'a self, class: &'a Class, method: &'a Method) -> Option<&'a Method> {
        if class.is_interface() || class.depth == 0 || !class.is_subtype_of(self.numbered(method.class)) {
            return None;
        } else if class.is_array() {
            return self.select(class, method);
        }
        let (mut pending, mut budget, mut target) = (vec![class], BUDGET, None::<&Method>);
        while let Some(class) = pending.pop() {
            if &*class.name == PROXY {
                return None;
            }
            let selected = self.select(class, method)?;
            if class.can_be_instantiated()
                && target.replace(selected).is_some_and(|other| other.function != selected.function)
            {
                return None;
            }
            for name in self.subclasses(class) {
                budget = budget.checked_sub(1)?;
                // An earlier file may have another class of this name.
                pending.extend(
                    self.class(name)
                        .ok()
                        .map(|found| &**found)
                        .filter(|found| found.parent.as_deref() == Some(class)),
                );
            }
        }
        target
    }
}
