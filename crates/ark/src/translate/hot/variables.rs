//! Variables. Those of a scope that has only one environment are found at once, and are constants if
//! nothing has assigned them twice.

use super::typed::{Form, Typed};
use super::{Hot, MAX_LEVELS};
use crate::feedback::{Scopes, Site, how, seen};
use crate::layout::{Tagged, cell, environment};
use crate::translate::heap_view;
use crate::translate::operands::Hidden;
use crate::translate::stubs::Stub;
use seaglass_heap::Ref;
use seaglass_ir::{Type, Value};

impl Hot<'_, '_> {
    /// Notes the environments from this one outwards, and gives its scope.
    pub(super) fn survey_environment(&mut self, innermost: Ref) -> Option<u32> {
        let space = &self.vm.space;
        for environment in Scopes::chain(space, innermost).take(MAX_LEVELS as usize + 1) {
            self.notes.environments.extend(Scopes::of(space, environment).map(|scope| (scope, environment)));
        }
        Scopes::of(space, innermost)
    }

    pub(super) fn pop_environment(&mut self) {
        let inner = self.hidden(Hidden::Environment);
        let outer = self.e.outer_environment(self.unchecked_cell(inner));
        self.set_hidden(Hidden::Environment, Typed::cell(outer));
        self.state.scope = self.state.scope.and_then(|scope| self.vm.feedback.scopes.parent(scope));
    }

    pub(super) fn new_environment(&mut self, site: &Site) -> Option<Typed> {
        let (e, scope) =
            (self.e, self.vm.feedback.scopes.noted_at(site).filter(|_| site.saw(seen::SETTLED))?);
        let parent = self.unchecked_cell(self.hidden(Hidden::Environment));
        let length = e.i32(environment::VARIABLES + site.instruction.immediates[0]);
        Some(Typed::cell(e.new_environment(parent, e.i32(scope), length)))
    }

    /// The environment that has a variable, if it is the only one of its scope; and that scope.
    fn single_environment(&self, [level, slot]: [u32; 2]) -> Option<(Ref, u32)> {
        let scopes = &self.vm.feedback.scopes;
        let scope = (0..level).try_fold(self.state.scope?, |scope, _| scopes.parent(scope))?;
        let environment = *self.notes.environments.get(&scope)?;
        let has_slot = environment::VARIABLES + slot < self.vm.space.length(environment);
        (has_slot && scopes.is_single(scope) && !self.is_cautious()).then_some((environment, scope))
    }

    /// The environment at a level, checked to have the slot.
    fn environment(&mut self, [level, slot]: [u32; 2]) -> Value {
        let (e, space) = (self.e, &self.vm.space);
        let innermost = self.hidden(Hidden::Environment);
        let known = innermost
            .constant_cell()
            .and_then(|innermost| Scopes::chain(space, innermost).nth(level as usize));
        if let Some(known) = known.filter(|&known| environment::VARIABLES + slot < space.length(known)) {
            return self.reference(known);
        } else if let Some((single, scope)) = self.single_environment([level, slot]) {
            self.rely_on(scope, None);
            return self.reference(single);
        }
        let environment =
            (0..level).fold(self.unchecked_cell(innermost), |inner, _| e.outer_environment(inner));
        e.with_variable(environment, slot)
    }

    fn rely_on(&mut self, scope: u32, slot: Option<u32>) {
        let validity = Scopes::promise(self.vm, scope, slot);
        self.checkpoint();
        self.require_validity(Some(validity));
    }

    pub(super) fn get_lexical(&mut self, place @ [level, slot]: [u32; 2]) -> Typed {
        let e = self.e;
        if level > MAX_LEVELS {
            let innermost = self.boxed(self.hidden(Hidden::Environment));
            let call = e.stub(Stub::FarLexical, &[innermost, e.i32(level), e.i32(slot)]);
            return Typed::Computed(Form::Any, e.call(call, Type::Tagged));
        }
        if let Some((environment, scope)) = self.single_environment(place) {
            let value = self.vm.space.element(environment, environment::VARIABLES + slot);
            if ![Tagged::HOLE, Tagged::UNDEFINED].contains(&value)
                && !self.vm.feedback.scopes.changes(scope, slot)
            {
                self.rely_on(scope, Some(slot));
                return Typed::Constant(value);
            }
        }
        let environment = self.environment(place);
        self.typed(e.variable(environment, slot))
    }

    pub(super) fn set_lexical(&mut self, site: &Site, value: Typed) -> Option<Typed> {
        let place @ [level, slot] = site.instruction.immediates;
        (site.saw(seen::SETTLED) && level <= MAX_LEVELS).then(|| {
            let (environment, tagged) = (self.environment(place), self.boxed(value));
            self.e.write_variable(environment, slot, tagged);
            self.effect_on(environment);
            value
        })
    }

    fn is_reassigned(&self, variable: Ref) -> bool {
        self.vm.space.word(variable, cell::FLAGS) & cell::REASSIGNED != 0
    }

    /// A variable of a module or a script. It is taken for a constant until it loses a value.
    pub(super) fn get_cell(&mut self, variable: Ref) -> Typed {
        let (e, value) = (self.e, self.vm.space.tagged(variable, cell::VALUE));
        let is_constant = self.vm.space.word(variable, cell::FLAGS) & cell::CONSTANT != 0;
        if [Tagged::HOLE, Tagged::UNDEFINED].contains(&value)
            || self.is_reassigned(variable)
            || self.is_cautious()
        {
            return self.typed(e.read_cell(e.i32(variable.0)));
        } else if !is_constant {
            self.assume(e.not(e.has(e.cell_flags(e.i32(variable.0)), cell::REASSIGNED)));
        }
        Typed::Constant(value)
    }

    pub(super) fn set_cell(&mut self, variable: Ref, value: Typed) -> Typed {
        let (e, tagged) = (self.e, self.boxed(value));
        if self.is_reassigned(variable) {
            e.overwrite_cell(e.i32(variable.0), tagged)
        } else {
            e.write_cell(e.i32(variable.0), tagged)
        }
        self.effect();
        value
    }

    /// The variable of a script that a site names. It has an entry only once it is initialized.
    fn script_variable(site: &Site) -> Option<Ref> {
        Some(site.first.get()).filter(|entry| entry.how & how::CELL != 0).map(|entry| entry.target)
    }

    pub(super) fn get_global(&mut self, site: &Site) -> Option<Typed> {
        if let Some(variable) = Self::script_variable(site) {
            return Some(self.get_cell(variable));
        }
        // A missing global is an error, and so has no entry.
        let (global, key) = (heap_view::global(self.vm), site.first.get().key);
        self.vm.space.find(self.vm.space.class_of(global), key).filter(|_| !key.is_null())?;
        self.get_named(site, Typed::Constant(Tagged::cell(global)), key)
    }

    pub(super) fn set_global(&mut self, site: &Site, value: Typed) -> Option<Typed> {
        match Self::script_variable(site) {
            Some(variable) => Some(self.set_cell(variable, value)),
            None => self.set_named(site, Typed::Constant(Tagged::cell(heap_view::global(self.vm))), value),
        }
    }
}
