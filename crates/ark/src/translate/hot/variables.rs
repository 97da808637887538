//! Lexical variables. Those of a scope that has only one environment are found at once, and are constants if
//! nothing has assigned them twice.

use super::typed::{Form, Typed};
use super::{Hot, MAX_LEVELS};
use crate::feedback::{Scopes, Site, seen};
use crate::layout::{Tagged, environment};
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

    pub(super) fn set_cell(&mut self, cell: Ref, value: Typed) -> Typed {
        self.e.write_cell(self.e.i32(cell.0), self.boxed(value));
        self.effect();
        value
    }
}
