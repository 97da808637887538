//! Inlining: which callees are worth it, and running one in a frame of its own.

use super::calls::Invocation;
use super::checks::Snapshot;
use super::control::{Frame, Waiting};
use super::typed::{Form, Typed};
use super::{Hot, State};
use crate::decode::MethodId;
use crate::layout::{Tagged, function};
use crate::translate::body::Body;
use crate::translate::emit::alias;
use crate::translate::heap_view;
use crate::translate::operands::Hidden;
use crate::translate::resume::{Blame, Continuation};
use seaglass_ir::{FunctionId, Type, Value};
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

impl Hot<'_, '_> {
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

    pub(super) fn inline(&mut self, call: Invocation, method: MethodId) -> Option<Typed> {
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
