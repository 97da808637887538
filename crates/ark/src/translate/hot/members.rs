//! What only classes have: private names, and the properties of `super`.

use super::Hot;
use super::properties::group;
use super::typed::Typed;
use crate::decode::Opcode;
use crate::feedback::{Site, plan, seen};
use crate::layout::{Tagged, function};
use crate::translate::emit::alias;
use crate::translate::operands::Hidden;
use crate::translate::resume::Continuation;
use seaglass_ir::Type;

impl Hot<'_, '_> {
    /// Any instruction with a private name. `value` is what a store stores.
    pub(super) fn private_member(&mut self, site: &Site, object: Typed, value: Typed) -> Option<Typed> {
        let (opcode, name) = (site.instruction.opcode, self.get_lexical(site.instruction.immediates));
        if let Some(accessor) = name.constant().filter(|&name| self.vm.space.as_function(name).is_some()) {
            return match opcode {
                Opcode::GetPrivate => {
                    Some(self.call_accessor(site, accessor, object, &[], Continuation::Result))
                }
                Opcode::SetPrivate => {
                    Some(self.call_accessor(site, accessor, object, &[value], Continuation::Nothing))
                }
                _ => None,
            };
        }
        let key = Some(site.first.get().key).filter(|key| !key.is_null() && !site.saw(seen::MANY))?;
        let (name, expected) = (self.boxed(name), Tagged::cell(self.pinned(key)));
        self.require(self.e.is_exactly(name, expected));
        if matches!(opcode, Opcode::SetPrivate | Opcode::DefinePrivate) {
            return self.set_named(site, object, value);
        }
        let (cell, classes) = self.classes_at(site, object)?;
        let groups =
            group(classes, |class| plan::private_load(self.vm, class, key, opcode == Opcode::HasPrivate))?;
        self.for_groups(cell, &groups, |hot, cell, &load| hot.load(site, object, cell, key, load))
    }

    /// The class of the home object tells where the search starts.
    pub(super) fn get_super(&mut self, site: &Site, this: Typed) -> Option<Typed> {
        let (e, key) = (self.e, Some(site.first.get().key).filter(|key| !key.is_null())?);
        let home = e.load(
            Type::Ref,
            alias::MACHINE,
            self.unchecked_cell(self.hidden(Hidden::Function)),
            function::HOME,
        );
        self.require(e.not(e.not(home)));
        let (home, classes) = self.classes_at(site, Typed::cell(e.refine(home)))?;
        let groups = group(classes, |class| plan::super_load(self.vm, class, key))?;
        self.for_groups(home, &groups, |hot, home, &load| hot.load(site, this, home, key, load))
    }
}
