//! Calls and constructions: finding the callee, and inlining it.

use super::checks::Snapshot;
use super::control::{Frame, Waiting};
use super::typed::{Form, Typed};
use super::{Hot, State};
use crate::decode::{MethodId, Opcode};
use crate::feedback::plan::{self, Load, Planned};
use crate::feedback::{Site, kinds, seen};
use crate::layout::{Tagged, call, class, function};
use crate::space::Class;
use crate::translate::body::Body;
use crate::translate::emit::{Call, Operands, alias};
use crate::translate::operands::{CallShape, Hidden, Receiver};
use crate::translate::resume::{Blame, Continuation};
use crate::translate::stubs::Stub;
use crate::translate::{glue, heap_view};
use seaglass_ir::{Callee, FunctionId, Trap, Type, Value};
use std::rc::Rc;

/// In bytes of bytecode: a callee that is about as small as its call, the largest callee, and the most that
/// one function takes in of the latter and of both.
const SMALL_CALLEE: u32 = 90;
const LARGEST_CALLEE: u32 = 700;
const LARGE_BUDGET: u32 = 1400;
const WHOLE_BUDGET: u32 = 6000;
/// A call that runs this often for each call of the compiled function may exceed the former by so much.
const HIGH_FREQUENCY: f32 = 3.0;
const FREQUENT_BUDGET: u32 = 2000;
const MAX_DEPTH: usize = 7;
/// A call that fewer than this share of the compiled function's calls reach is not inlined, unless it is small.
const MIN_FREQUENCY: f32 = 0.15;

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
    fn constructs(&self) -> bool {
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

    /// It is a constant if the function that calls `super` is one.
    fn super_constructor(&mut self, site: &Site, function: Typed) -> Typed {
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
    fn usual_method(site: &Site) -> Option<u32> {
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
    fn check_method(&mut self, call: Invocation) -> Option<u32> {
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

    fn call_by_stub(&mut self, call: Invocation) -> Typed {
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

    fn construct(&mut self, call: Invocation) -> Typed {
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

    /// The frame for a callee, if it is worth inlining.
    fn frame_for(&mut self, call: Invocation, method: MethodId) -> Option<Frame> {
        let (body, caller) = (self.vm.feedback.body(method)?, self.frame());
        let calls = self.job.feedback.calls(FunctionId(caller.body.method.0)).unwrap_or(0).max(1);
        let count = if call.site.count.get() == 0 { calls } else { call.site.count.get() };
        let share = if caller.is_in_loop() {
            count as f32 / calls as f32
        } else {
            (count as f32 / calls as f32).min(1.0)
        };
        let frequency = caller.frequency * share;
        let total = self.inlined_bytes + body.size;
        let budget = LARGE_BUDGET + if frequency >= HIGH_FREQUENCY { FREQUENT_BUDGET } else { 0 };
        let is_worth_it = match body.size {
            ..=SMALL_CALLEE => total <= WHOLE_BUDGET,
            size => size <= LARGEST_CALLEE && total <= budget && frequency >= MIN_FREQUENCY,
        };
        let repeats = self.frames.iter().filter(|frame| frame.body.method == method).count();
        let must_construct = heap_view::is_class_constructor(self.vm, method) && !call.constructs();
        let is_possible = body.has_code.get()
            && !body.suspends
            && !must_construct
            && body.register_count() <= LARGEST_CALLEE;
        if !is_worth_it
            || !is_possible
            || repeats > usize::from(body.size <= SMALL_CALLEE)
            || self.frames.len() > MAX_DEPTH
        {
            return None;
        }
        let place = u64::from(caller.block.0) << 32 | u64::from(caller.offset);
        let path =
            (caller.path.rotate_left(17) ^ place).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ u64::from(method.0);
        let mut frame = Frame::new(body.clone(), body.analysis()?.flow.clone())?;
        let position = self.e.b().position();
        (frame.inlined, frame.path, frame.frequency) =
            (self.e.b().inlined(FunctionId(method.0), position)?, path, frequency);
        frame.arguments = Some(call.arguments.into());
        self.inlined_bytes = total;
        Some(frame)
    }

    fn inline(&mut self, call: Invocation, method: MethodId) -> Option<Typed> {
        let frame = self.frame_for(call, method)?;
        let entry = self.entry_state(call, &frame.body);
        let caller = self.frame();
        let accumulator = caller.body.hidden(Hidden::Accumulator);
        let kept = caller.live_after().filter(|&register| register != accumulator);
        let mut registers: Vec<_> = kept.map(|register| (register, self.get(register))).collect();
        registers.extend(match call.continuation {
            Continuation::Nothing => Some((accumulator, self.get(accumulator))),
            Continuation::Construction => Some((accumulator, call.this)),
            _ => None,
        });
        let (method, offset, continuation) = (caller.body.method, caller.offset, call.continuation);
        let snapshot = Rc::new(Snapshot { method, offset, continuation, registers });
        let state = std::mem::replace(&mut self.state, entry);
        self.frame_mut().waiting = Some(Waiting { state, snapshot });
        self.frames.push(frame);

        let (fallback, blame) = (self.fallback.take(), std::mem::replace(&mut self.blame, Blame::Nothing));
        self.walk();
        (self.fallback, self.blame) = (fallback, blame);

        let returns = self.frames.pop().expect("it was just pushed").returns;
        let result = self.merge(returns);
        let checkpoint =
            self.state.checkpoint.take().filter(|checkpoint| checkpoint.depth() <= self.frames.len());
        self.state =
            State { checkpoint, ..self.frame_mut().waiting.take().expect("the caller waited").state };
        self.set_position();
        Some(result)
    }

    fn entry_state(&mut self, call: Invocation, body: &Body) -> State {
        let e = self.e;
        let closure = self.unchecked_cell(call.callee);
        let (environment, scope) = match call.callee.constant_cell() {
            Some(constant) => {
                let environment = self.vm.space.reference(constant, function::ENVIRONMENT);
                (Typed::Constant(Tagged::cell(environment)), self.survey_environment(environment))
            }
            None => {
                let made_here = self.notes.scopes.get(&closure).copied().flatten();
                let scope = made_here.or(self.vm.feedback.scopes.around(body.method));
                (Typed::cell(e.environment_of(e.refine(closure))), scope)
            }
        };
        let mut registers = vec![Typed::UNDEFINED; body.register_count() as usize];
        let given =
            [call.callee, call.new_target, call.this].into_iter().chain(call.arguments.iter().copied());
        let declared =
            registers[body.first_argument as usize..].iter_mut().take(3 + body.parameter_count() as usize);
        declared.zip(given).for_each(|(register, value)| *register = value);
        let mut new_target = call.new_target;
        if body.is_arrow && body.uses(body.hidden(Hidden::NewTarget)) {
            let around = e.load(Type::Ref, alias::FIXED, e.refine(closure), function::NEW_TARGET);
            new_target = Typed::Computed(Form::Any, e.tag_or(around, Tagged::UNDEFINED));
        }
        let mut hidden = vec![(Hidden::Environment, environment), (Hidden::Function, call.callee)];
        hidden.extend([(Hidden::NewTarget, new_target), (Hidden::This, call.this)]);
        if body.uses(body.hidden(Hidden::Arguments)) {
            let values: Vec<Value> = call.arguments.iter().map(|&argument| self.boxed(argument)).collect();
            hidden.push((Hidden::Arguments, Typed::cell(e.list_of(&values))));
        }
        hidden.into_iter().for_each(|(hidden, value)| registers[body.hidden(hidden) as usize] = value);
        State { registers: Rc::new(registers), scope, checkpoint: self.state.checkpoint.clone() }
    }
}
