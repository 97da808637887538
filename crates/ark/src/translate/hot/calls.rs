//! Calls: finding the callee, and the best way to it.

use super::Hot;
use super::typed::{Form, Typed};
use crate::decode::{MethodId, Opcode};
use crate::feedback::plan::{self, Load, Planned};
use crate::feedback::{Site, seen};
use crate::layout::{Tagged, call, function};
use crate::space::Class;
use crate::translate::emit::{Call, Operands};
use crate::translate::glue;
use crate::translate::operands::{CallShape, Hidden, Receiver};
use crate::translate::resume::{Blame, Continuation};
use crate::translate::stubs::Stub;
use seaglass_ir::{Callee, FunctionId, Trap, Value};

/// A call whose operands are known.
#[derive(Clone, Copy)]
pub(super) struct Invocation<'a> {
    pub site: &'a Site,
    pub callee: Typed,
    pub this: Typed,
    pub arguments: &'a [Typed],
    /// Undefined unless it constructs.
    pub new_target: Typed,
    pub continuation: Continuation,
}

impl Invocation<'_> {
    pub fn constructs(&self) -> bool {
        self.continuation == Continuation::Construction
    }
}

impl Hot<'_, '_> {
    pub(super) fn call_instruction(&mut self, site: &Site, shape: CallShape) -> Typed {
        let arguments: Vec<Typed> = shape.arguments.iter().map(|&register| self.get(register)).collect();
        let (callee, undefined) = (self.get(shape.callee), Typed::UNDEFINED);
        let continuation = Continuation::Result;
        let call = Invocation {
            site,
            callee,
            this: undefined,
            arguments: &arguments,
            new_target: undefined,
            continuation,
        };
        match shape.receiver {
            Receiver::Undefined => self.call(call),
            Receiver::Register(this) if site.instruction.opcode == Opcode::CallInitializer => {
                let (tagged, mut ends) = (self.boxed(callee), Vec::new());
                if callee.form() == Form::Any {
                    self.case(self.e.is_exactly(tagged, Tagged::UNDEFINED), &mut ends, |_| callee);
                }
                if self.e.is_reachable() {
                    self.call(Invocation {
                        this: self.get(this),
                        continuation: Continuation::Nothing,
                        ..call
                    });
                }
                self.finish(ends, callee)
            }
            Receiver::Register(this) => self.call(Invocation { this: self.get(this), ..call }),
            Receiver::New => self.construct(Invocation { new_target: callee, ..call }),
            Receiver::Super => {
                let callee = self.super_constructor(site, callee);
                self.construct(Invocation { callee, new_target: self.hidden(Hidden::NewTarget), ..call })
            }
        }
    }

    /// A call or a construction whose arguments are in an array or a list, if they are known.
    pub(super) fn call_with_spread(&mut self, site: &Site) -> Option<Typed> {
        let (accumulator, [first, second, ..]) =
            (self.hidden(Hidden::Accumulator), site.instruction.registers);
        let (first, opcode) = (self.get(first.into()), site.instruction.opcode);
        let arguments = self.blaming(Blame::Site(site.address()), |hot| match opcode {
            Opcode::CallSpread => hot.known_elements(hot.get(second.into())),
            Opcode::SuperCallSpread => hot.known_elements(first),
            _ => hot.frame().arguments.as_deref().map(Vec::from),
        })?;
        let (continuation, new_target) = (Continuation::Result, Typed::UNDEFINED);
        let call = Invocation {
            site,
            callee: accumulator,
            this: first,
            arguments: &arguments,
            new_target,
            continuation,
        };
        if opcode == Opcode::CallSpread {
            return Some(self.blaming(Blame::Site(site.address()), |hot| hot.call_through(call)));
        }
        let callee =
            self.super_constructor(site, if opcode == Opcode::SuperCallSpread { accumulator } else { first });
        let call =
            Invocation { callee, this: Typed::UNDEFINED, new_target: self.hidden(Hidden::NewTarget), ..call };
        Some(self.blaming(Blame::Site(site.address()), |hot| hot.construct(call)))
    }

    pub(super) fn call_accessor(
        &mut self,
        site: &Site,
        accessor: Tagged,
        this: Typed,
        arguments: &[Typed],
        continuation: Continuation,
    ) -> Typed {
        let call = Invocation {
            site,
            callee: Typed::Constant(accessor),
            this,
            arguments,
            new_target: Typed::UNDEFINED,
            continuation,
        };
        self.call_through(call)
    }

    /// Calls the `Symbol.iterator` that the objects of the site's class inherit.
    pub(super) fn call_for_iterator(&mut self, site: &Site, iterable: Typed) -> Option<Typed> {
        let (e, class) = (self.e, Class(Some(site.first.get().class).filter(|class| !class.is_null())?));
        let Planned { action: Load::Constant(method), validity } =
            plan::load(self.vm, class, self.vm.symbols.iterator.name())?
        else {
            return None;
        };
        self.vm.space.as_function(method)?;
        self.with_class(iterable, class);
        self.require_validity(validity);
        let iterator = self.call_accessor(site, method, iterable, &[], Continuation::Iterator);
        let (is_object, mut ends) = (self.is_object(iterator), Vec::new());
        self.case(is_object, &mut ends, |hot| Typed::cell(hot.unchecked_cell(iterator)));
        let tagged = self.boxed(iterator);
        self.perform(e.host(glue::require_iterator as *const (), &[tagged]));
        e.b().trap(Trap::Unreachable);
        Some(self.merge(ends))
    }

    /// The method of a callee that is a constant, or that was made here.
    pub(super) fn known_method(&self, callee: Typed) -> Option<u32> {
        match callee {
            Typed::Constant(constant) => {
                Some(self.vm.space.word(self.vm.space.as_function(constant)?, function::METHOD))
            }
            Typed::Computed(_, closure) if self.notes.scopes.contains_key(&closure) => {
                self.e.constant_of(self.e.method_of(closure)).map(|method| method as u32)
            }
            _ => None,
        }
    }

    /// The only method that a site has called.
    pub(super) fn usual_method(site: &Site) -> Option<u32> {
        (site.count.get() != 0 && !site.saw(seen::MANY)).then_some(site.first.get().how)
    }

    pub(super) fn function(&mut self, callee: Typed) -> Value {
        let cell = self.cell(callee);
        if self.known_method(callee).is_some() {
            return cell;
        }
        self.require(self.e.is_callable(cell));
        self.e.refine(cell)
    }

    /// Checks that the callee has the method that is expected, if one is.
    pub(super) fn check_method(&mut self, call: Invocation) -> Option<u32> {
        self.known_method(call.callee).or_else(|| {
            let method = Self::usual_method(call.site)?;
            let function = self.function(call.callee);
            self.require(self.e.is(self.e.method_of(function), method));
            Some(method)
        })
    }

    fn call(&mut self, call: Invocation) -> Typed {
        let fast = |hot: &mut Self| {
            if let Typed::Computed(_, callee) = call.callee
                && let Some((constants, number)) = hot.notes.choices.get(&callee).cloned()
            {
                let mut choices = constants.clone();
                choices.sort_unstable_by_key(|choice| choice.0);
                choices.dedup();
                let is_chosen = |hot: &mut Self, choice: &Tagged| {
                    let (e, is_last) = (hot.e, Some(choice) == choices.last());
                    let edges = (0u32..).zip(&constants).filter(|&(_, constant)| constant == choice);
                    edges.fold(e.i32(is_last.into()), |so_far, (edge, _)| e.or(so_far, e.is(number, edge)))
                };
                let then = |hot: &mut Self, &choice: &Tagged| {
                    hot.call(Invocation { callee: Typed::Constant(choice), ..call })
                };
                return hot.choose(&choices, is_chosen, then);
            }
            Some(match hot.check_method(call) {
                Some(method) => hot.call_method(call, method),
                None if call.site.has_run() => hot.call_any(call),
                None => return None,
            })
        };
        self.attempt(call.site.saw(seen::GENERAL), fast, |hot| hot.call_by_stub(call))
    }

    /// Calls what an accessor or an intrinsic has found, of which the site knows nothing.
    pub(super) fn call_through(&mut self, call: Invocation) -> Typed {
        match self.known_method(call.callee).filter(|method| method & function::NATIVE == 0) {
            Some(method) => self.call_method(call, method),
            None => self.call_any(call),
        }
    }

    fn passed(&mut self, call: Invocation, count: Value) -> Operands {
        let mut operands: Operands =
            [self.boxed(call.callee), self.boxed(call.this), count].into_iter().collect();
        operands.extend(call.arguments.iter().map(|&argument| self.boxed(argument)));
        if call.constructs() {
            self.e.set_new_target(self.boxed(call.new_target));
        }
        operands
    }

    fn count(&self, call: Invocation) -> Value {
        self.e.i32(call.arguments.len() as u32 | if call.constructs() { call::CONSTRUCT } else { 0 })
    }

    pub(super) fn call_by_stub(&mut self, call: Invocation) -> Typed {
        let operands = self.passed(call, self.e.counted_site(call.site, call.arguments.len()));
        self.perform(self.e.stub(if call.constructs() { Stub::Construct } else { Stub::Call }, &operands))
    }

    fn call_any(&mut self, call: Invocation) -> Typed {
        let function = self.function(call.callee);
        self.call_function(call, function)
    }

    fn call_function(&mut self, call: Invocation, function: Value) -> Typed {
        let operands = self.passed(call, self.count(call));
        self.perform(self.e.through_record(function, &operands))
    }

    /// Calls a function that is known to have this method.
    pub(super) fn call_method(&mut self, call: Invocation, method: u32) -> Typed {
        if method & function::NATIVE != 0 {
            let function = self.unchecked_cell(call.callee);
            let function = self.e.refine(function);
            let intrinsic = |hot: &mut Self| {
                let may_check = hot.state.checkpoint.is_some();
                may_check.then(|| {
                    hot.blaming(Blame::Site(call.site.address()), |hot| hot.intrinsic(call, method))
                })?
            };
            return self
                .attempt(call.site.saw(seen::GENERAL), intrinsic, |hot| hot.call_function(call, function));
        }
        if let Some(result) = self.inline(call, MethodId(method)) {
            return result;
        }
        let operands = self.passed(call, self.count(call));
        self.perform(Call { callee: Callee::Direct(FunctionId(method)), operands })
    }
}
