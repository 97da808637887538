//! `new` and `super(…)`: making `this`, and choosing the result.

use super::Hot;
use super::calls::Invocation;
use super::typed::{Form, Typed};
use crate::feedback::{Site, kinds, seen};
use crate::layout::{Tagged, class, function};
use crate::space::Class;
use crate::translate::emit::alias;
use crate::translate::resume::Continuation;
use crate::translate::stubs::Stub;
use crate::translate::{glue, heap_view};
use seaglass_ir::Type;

impl Hot<'_, '_> {
    /// It is a constant if the function that calls `super` is one.
    pub(super) fn super_constructor(&mut self, site: &Site, function: Typed) -> Typed {
        let (actual, space) = (self.e.super_constructor(self.boxed(function)), &self.vm.space);
        let present =
            function.constant_cell().map(|function| space.prototype_of_class(space.class_of(function)));
        match present.filter(|present| !present.is_null() && !site.saw(seen::GENERAL) && !self.is_cautious())
        {
            Some(present) => {
                let is_same = self.e.equal(self.e.untag(actual), self.reference(present));
                self.assume(is_same);
                Typed::Constant(Tagged::cell(present))
            }
            None => self.typed(actual),
        }
    }

    pub(super) fn construct(&mut self, call: Invocation) -> Typed {
        let (e, call) = (self.e, Invocation { continuation: Continuation::Construction, ..call });
        let fast = |hot: &mut Self| {
            let method = hot.check_method(call)?;
            let this = hot.new_this(call, method)?;
            let result = hot.call_method(Invocation { this, ..call }, method);
            Some(hot.finish_construction(result, this))
        };
        self.attempt(call.site.saw(seen::GENERAL), fast, |hot| {
            let operands = [e.i64(call.site.address()), hot.boxed(call.callee), hot.boxed(call.new_target)];
            let this = hot.perform(e.host(glue::prepare_this as *const (), &operands));
            let result = hot.call_by_stub(Invocation { this, ..call });
            hot.finish_construction(result, this)
        })
    }

    /// What a constructor with this method gets as `this`.
    fn new_this(&mut self, call: Invocation, method: u32) -> Option<Typed> {
        let (e, space, site) = (self.e, &self.vm.space, call.site);
        let is_base = match call.callee.constant_cell().map(|callee| space.class_of(callee)) {
            Some(class) => {
                space.has_flag(class, class::CONSTRUCTOR).then(|| space.has_flag(class, class::BASE))?
            }
            // Bound functions and proxies share a method, and only some of them construct.
            None if Self::usual_method(site) != Some(method) => return None,
            None if method & function::NATIVE != 0 && !heap_view::is_library_constructor(self.vm, method) => {
                return None;
            }
            None => site.saw(kinds::OBJECT),
        };
        if !is_base {
            return Some(Typed::UNDEFINED);
        }
        let class = match call.new_target.constant().and_then(|constant| space.as_function(constant)) {
            Some(constant) => space.reference(constant, function::INSTANCE_CLASS),
            None => Some(site.first.get().class).filter(|_| !site.saw(seen::GENERAL))?,
        };
        let class = Class(Some(class).filter(|class| !class.is_null())?);
        let new_target = self.function(call.new_target);
        let actual = e.load(Type::I32, alias::MACHINE, new_target, function::INSTANCE_CLASS);
        let is_expected = e.is(actual, self.pinned(class.0).0);
        self.require(is_expected);
        Some(Typed::cell(self.new_object(class, None)))
    }

    fn finish_construction(&mut self, result: Typed, this: Typed) -> Typed {
        let (e, mut ends) = (self.e, Vec::new());
        let is_object = self.is_object(result);
        self.case(is_object, &mut ends, |hot| Typed::cell(hot.unchecked_cell(result)));
        if this.form() == Form::Cell || !e.is_reachable() {
            return self.finish(ends, this);
        }
        let operands = [self.boxed(result), self.boxed(this)];
        let object = self.perform(e.stub(Stub::FinishConstruction, &operands));
        let object = Typed::cell(self.unchecked_cell(object));
        self.finish(ends, object)
    }
}
