//! The quick tier: one pass over the instructions, in which nearly each becomes a call of a stub.
//!
//! Registers live in the frame, and only the accumulator is a value of the graph. So no analysis is needed, and
//! any instruction can be an entry, which is what generators and deoptimization ask for.

use super::body::Body;
use super::emit::{Call, Emitter, Operands, alias};
use super::operands::{self, CallShape, Hidden, Receiver};
use super::stubs::Stub;
use super::{Start, constant, glue, heap_view};
use crate::Machine;
use crate::decode::instruction::Accumulator;
use crate::decode::{Instruction, Opcode};
use crate::feedback::Site;
use crate::layout::Tagged;
use rustc_hash::FxHashMap;
use seaglass_ir::{Block, Builder, FunctionId, Odds, Op, Position, Trap, Type, Value, Variable, Weight};
use seaglass_runtime::Probes;
use std::collections::BTreeMap;

/// How far to look for a sign that the accumulator is dead at a label.
const LOOK_AHEAD: usize = 4;

#[derive(Clone, Copy)]
struct Label {
    block: Block,
    takes_accumulator: bool,
    /// The end of the last jump back to here.
    loop_end: Option<u32>,
}

/// The block that takes the exception for a handler.
#[derive(Clone, Copy)]
struct Landing {
    block: Block,
    covers_later_code: bool,
}

struct Quick<'a, 'b> {
    e: &'a Emitter<'b>,
    vm: &'a mut Machine,
    body: &'a Body,
    instructions: &'a [Instruction],
    probes: Option<&'a mut Probes>,
    labels: BTreeMap<u32, Label>,
    landings: FxHashMap<u32, Landing>,
    /// The offsets at which the loops around this place start and end.
    loops: Vec<(u32, u32)>,
    /// Where every suspension goes, with its site and the accumulator.
    suspension: Block,
    accumulator: Value,
    is_boolean: bool,
    handler: Option<Block>,
}

pub fn translate(
    e: &Emitter,
    vm: &mut Machine,
    (id, start): (FunctionId, Start),
    (body, instructions): (&Body, &[Instruction]),
    probes: Option<&mut Probes>,
) {
    e.b().keep_variables_in_frame(true);
    let mut frame = None;
    let given: Vec<(u32, Value)> = match start {
        Start::Call => e.enter(id, body, heap_view::is_class_constructor(vm, body.method)),
        Start::Loop(_) => {
            let parameters = e.b().start(id, &vec![Type::Tagged; body.used.len()], &[Type::Tagged]);
            body.used.iter().copied().zip(parameters).collect()
        }
        Start::Suspension | Start::Anywhere => {
            frame = Some(e.enter_with_frame(id));
            Vec::new()
        }
    };
    e.b().reserve_variables(body.register_count());
    let (labels, landings, loops) = Default::default();
    let mut quick = Quick {
        suspension: e.block(&[Type::I64, Type::Tagged]),
        accumulator: e.undefined(),
        is_boolean: false,
        handler: None,
        e,
        vm,
        body,
        instructions,
        probes,
        labels,
        landings,
        loops,
    };
    quick.initialize(given, frame.map(|(frame, _)| frame));
    quick.find_labels();
    if matches!(start, Start::Call | Start::Suspension) {
        quick.count_entry();
    }
    match (start, frame) {
        (Start::Loop(offset), _) => quick.jump(offset),
        (_, Some((_, offset))) => quick.dispatch(offset, start),
        _ => {}
    }
    quick.run();
}

impl Quick<'_, '_> {
    fn get(&self, register: u32) -> Value {
        if register == self.body.hidden(Hidden::Accumulator) {
            return self.accumulator;
        }
        self.e.b().get(Variable(register), Type::Tagged)
    }

    fn hidden(&self, hidden: Hidden) -> Value {
        self.get(self.body.hidden(hidden))
    }

    fn set(&mut self, register: u32, value: Value) {
        if register == self.body.hidden(Hidden::Accumulator) {
            self.accumulator = value;
        } else if self.body.uses(register) {
            self.e.b().set(Variable(register), value);
        }
    }

    fn initialize(&mut self, given: Vec<(u32, Value)>, frame: Option<Value>) {
        let mut is_given = vec![false; self.body.register_count() as usize];
        for (register, value) in given {
            is_given[register as usize] = true;
            self.set(register, value);
        }
        for &register in self.body.used.iter().filter(|&&register| !is_given[register as usize]) {
            let value = frame.map_or(self.e.undefined(), |frame| self.e.saved_register(frame, register));
            self.set(register, value);
        }
    }

    fn label(&mut self, offset: u32) -> &mut Label {
        self.labels.entry(offset).or_insert_with(|| {
            let first = self.instructions.partition_point(|instruction| instruction.offset < offset);
            let ahead =
                self.instructions[first..].iter().take(LOOK_AHEAD).map(|instruction| instruction.opcode);
            let next_use = ahead.into_iter().find(|opcode| !matches!(opcode, Opcode::Move | Opcode::Nothing));
            let takes_accumulator = next_use.is_none_or(|opcode| opcode.accumulator() != Accumulator::Writes);
            let block = self.e.block(if takes_accumulator { &[Type::Tagged] } else { &[] });
            Label { block, takes_accumulator, loop_end: None }
        })
    }

    fn find_labels(&mut self) {
        for instruction in self.instructions {
            if let Some(target) = instruction.target() {
                self.label(target).loop_end = (target <= instruction.offset).then(|| instruction.end());
            }
        }
        for (handler, end) in self.body.handlers() {
            self.label(handler);
            let fresh = || Landing { block: self.e.block(&[]), covers_later_code: false };
            self.landings.entry(handler).or_insert_with(fresh).covers_later_code |= end > handler;
        }
    }

    fn jump(&mut self, offset: u32) {
        let Label { block, takes_accumulator, .. } = *self.label(offset);
        self.e.jump(block, &[self.accumulator][..usize::from(takes_accumulator)]);
    }

    fn jump_if(&mut self, condition: Value, offset: u32) {
        let Label { block, takes_accumulator, .. } = *self.label(offset);
        self.e.jump_if(condition, block, &[self.accumulator][..usize::from(takes_accumulator)]);
    }

    /// Goes to the instruction at an offset that the frame names.
    fn dispatch(&mut self, offset: Value, start: Start) {
        let mut entries: Vec<u32> = Vec::new();
        for instruction in self.instructions {
            let may_fail = operands::has_site(instruction.opcode) || instruction.target().is_some();
            if start == Start::Anywhere && (may_fail || instruction.opcode == Opcode::GetLexical) {
                entries.extend([instruction.offset, instruction.end()]);
            } else if operands::suspends(instruction.opcode) {
                entries.push(instruction.end());
            }
        }
        if start == Start::Anywhere {
            entries.extend(self.labels.keys().chain([&0]));
        }
        entries.retain(|&entry| entry < self.body.size);
        entries.sort_unstable();
        entries.dedup();
        // A frame that takes the place of hot code is part of a call that has begun, and must get to its `finally`.
        if start == Start::Suspension {
            self.e.check_stack();
        }
        self.search(offset, &entries);
    }

    fn search(&mut self, offset: Value, entries: &[u32]) {
        let e = self.e;
        match *entries {
            [] => e.b().trap(Trap::Unreachable),
            [only] => self.jump(only),
            [first, .., last] if (last - first) as usize <= 16 * entries.len() => {
                let mut table = vec![0; (last - first + 1) as usize];
                (0..).zip(entries).for_each(|(arm, entry)| table[(entry - first) as usize] = arm);
                let index = e.with(Op::Sub, offset, first);
                let arms = e.b().switch(index, table, &vec![Weight::UNKNOWN; entries.len()]);
                for (arm, &entry) in arms.into_iter().zip(entries) {
                    e.bind(arm);
                    self.jump(entry);
                }
            }
            _ => {
                let (low, high) = entries.split_at(entries.len() / 2);
                e.when(e.test(offset, seaglass_ir::Condition::Below, high[0]), Odds::UNKNOWN, || {
                    self.search(offset, low)
                });
                self.search(offset, high);
            }
        }
    }

    /// Tells a hot compile that a probe starts which environment the code runs in.
    fn show_environment(&self) {
        let bits = self.e.unbox_int(self.hidden(Hidden::Environment));
        self.e.store(alias::VOLATILE, self.e.i64(self.e.facts.probed_environment), 0, bits);
    }

    fn count_entry(&mut self) {
        if self.probes.is_some() {
            self.show_environment();
        }
        if let Some(probes) = &mut self.probes {
            probes.function_entry(&mut self.e.b());
        }
    }

    fn count_iteration(&mut self, offset: u32, end: u32) {
        while self.loops.pop_if(|&mut (_, end)| end <= offset).is_some() {}
        let enclosing = self.loops.last().map(|&(start, _)| start);
        self.loops.push((offset, end));
        if self.probes.is_some() {
            self.show_environment();
        }
        let (body, accumulator) = (self.body, self.accumulator);
        let live = |b: &mut Builder| -> Vec<Value> {
            let is_accumulator = |register| register == body.hidden(Hidden::Accumulator);
            let value = |&register: &u32| {
                if is_accumulator(register) { accumulator } else { b.get(Variable(register), Type::Tagged) }
            };
            body.used.iter().map(value).collect()
        };
        let can_leave = body.used.len() <= super::hot::MAX_REGISTERS;
        if let Some(probes) = &mut self.probes {
            probes.loop_header(&mut self.e.b(), offset, enclosing, can_leave.then_some(&live));
        }
    }

    fn start_block(&mut self, offset: u32, label: Label) {
        let e = self.e;
        self.jump(offset);
        if let Some(&Landing { block, covers_later_code }) = self.landings.get(&offset) {
            if covers_later_code {
                e.b().bind_irreducible(block)
            } else {
                e.bind(block)
            };
            self.accumulator = e.take_exception();
            self.jump(offset);
        }
        let block = label.block;
        let parameters = if label.loop_end.is_some() { e.b().bind_irreducible(block) } else { e.bind(block) };
        (self.accumulator, self.is_boolean) = (parameters.first().copied().unwrap_or(e.undefined()), false);
        if let Some(end) = label.loop_end {
            self.count_iteration(offset, end);
        }
    }

    fn run(&mut self) {
        let (e, body) = (self.e, self.body);
        let labels: Vec<(u32, Label)> = self.labels.iter().map(|(&offset, &label)| (offset, label)).collect();
        let (mut labels, mut sites) = (labels.into_iter().peekable(), body.sites.iter());
        for instruction in self.instructions {
            let Instruction { opcode, offset, .. } = *instruction;
            e.b().set_position(Position::at(offset));
            if let Some((_, label)) = labels.next_if(|&(start, _)| start == offset) {
                self.start_block(offset, label);
            }
            match operands::has_site(opcode).then(|| sites.next()).flatten() {
                _ if !e.is_reachable() => {}
                Some(site) => self.with_site(site),
                None => self.without_site(instruction),
            }
            if operands::writes_accumulator(opcode) {
                self.is_boolean = operands::gives_boolean(opcode);
            }
        }
        let arguments = e.bind(self.suspension);
        if e.is_reachable() {
            self.accumulator = arguments[1];
            e.suspend(arguments[0], e.save_registers(body, &body.used, &|register| self.get(register)));
        }
    }

    fn without_site(&mut self, instruction: &Instruction) {
        use Opcode::*;
        let (e, accumulator) = (self.e, self.accumulator);
        let ([first, second, ..], [target, slot]) =
            (instruction.registers.map(u32::from), instruction.immediates);
        let environment = self.body.hidden(Hidden::Environment);
        match instruction.opcode {
            Move if self.body.uses(first) => self.set(first, self.get(second)),
            Move | Nothing => {}
            Store => self.set(first, accumulator),
            Load => self.accumulator = self.get(first),
            LoadFunction => self.accumulator = self.hidden(Hidden::Function),
            LoadNewTarget => self.accumulator = self.hidden(Hidden::NewTarget),
            LoadThis => self.accumulator = self.hidden(Hidden::This),
            PopEnvironment => {
                self.set(environment, e.tag(e.outer_environment(e.untag(self.get(environment)))))
            }
            GetLexical => self.accumulator = self.lexical(target, slot),
            Return => e.ret(accumulator),
            ReturnUndefined => e.ret(e.undefined()),
            Jump => self.jump(target),
            JumpIfTrue | JumpIfFalse => {
                let truth = match self.is_boolean {
                    true => accumulator,
                    false => e.call(e.stub(Stub::ToBoolean, &[accumulator]), Type::Tagged),
                };
                self.jump_if(e.is_exactly(truth, Tagged::boolean(instruction.opcode == JumpIfTrue)), target);
            }
            _ if instruction.target().is_some() => {
                self.jump_if(e.jumps(instruction.opcode, accumulator), target)
            }
            _ => self.accumulator = e.tagged(constant(self.vm, self.body.method, instruction)),
        }
    }

    fn lexical(&self, level: u32, slot: u32) -> Value {
        let (e, innermost) = (self.e, self.hidden(Hidden::Environment));
        if level > super::hot::MAX_LEVELS {
            return e.call(e.stub(Stub::FarLexical, &[innermost, e.i32(level), e.i32(slot)]), Type::Tagged);
        }
        let environment = (0..level).fold(e.untag(innermost), |inner, _| e.outer_environment(inner));
        e.variable(e.with_variable(environment, slot), slot)
    }

    fn call(&self, call: Call) -> Value {
        let Some(handler) = self.handler else { return self.e.call(call, Type::Tagged) };
        let (returned, threw) = self.e.b().invoke(call.callee, &call.operands, &[Type::Tagged]);
        self.e.bind(threw);
        self.e.jump(handler, &[]);
        self.e.bind(returned)[0]
    }

    fn with_site(&mut self, site: &Site) {
        use Opcode::*;
        let (e, instruction) = (self.e, &site.instruction);
        let opcode = instruction.opcode;
        self.handler = self.body.handler(instruction.offset).map(|handler| self.landings[&handler].block);
        let cell = heap_view::module_cell(self.vm, site).map(|cell| e.i32(cell.0));
        let result = match (opcode, cell) {
            (IsTrue, _) if self.is_boolean => self.accumulator,
            (IsFalse, _) if self.is_boolean => e.box_boolean(e.is_exactly(self.accumulator, Tagged::FALSE)),
            (SetModuleVariable, Some(cell)) => return e.write_cell(cell, self.accumulator),
            (_, Some(cell)) => e.read_cell(cell),
            _ if operands::suspends(opcode) => {
                return e.jump(self.suspension, &[e.i64(site.address()), self.accumulator]);
            }
            _ => match self.body.call_shape(instruction) {
                Some(shape) => self.call_function(site, shape),
                None => {
                    let operands = self.body.operands_at(site).map(|register| self.get(register));
                    self.call(e.general(site, operands.collect()))
                }
            },
        };
        match instruction.target() {
            Some(target) => self.jump_if(e.is_exactly(result, Tagged::TRUE), target),
            None if opcode == NewEnvironment => {
                self.set(self.body.hidden(Hidden::Environment), result);
                self.accumulator = e.undefined();
            }
            None if !instruction.goes_on() => e.b().trap(Trap::Unreachable),
            None if operands::writes_accumulator(opcode) => self.accumulator = result,
            None => {}
        }
    }

    fn call_function(&mut self, site: &Site, shape: CallShape) -> Value {
        let e = self.e;
        let call = |stub, callee, this| {
            let mut operands: Operands =
                [callee, this, e.counted_site(site, shape.arguments.len())].into_iter().collect();
            operands.extend(shape.arguments.iter().map(|&register| self.get(register)));
            self.call(e.stub(stub, &operands))
        };
        let named = self.get(shape.callee);
        let (callee, new_target) = match shape.receiver {
            Receiver::Undefined => return call(Stub::Call, named, e.undefined()),
            Receiver::Register(this) if site.instruction.opcode == Opcode::CallInitializer => {
                let is_present = e.not(e.is_exactly(named, Tagged::UNDEFINED));
                e.when(is_present, Odds::UNKNOWN, || _ = call(Stub::Call, named, self.get(this)));
                return named;
            }
            Receiver::Register(this) => return call(Stub::Call, named, self.get(this)),
            Receiver::New => (named, named),
            Receiver::Super => (e.super_constructor(named), self.hidden(Hidden::NewTarget)),
        };
        let this =
            self.call(e.host(glue::prepare_this as *const (), &[e.i64(site.address()), callee, new_target]));
        e.set_new_target(new_target);
        let result = call(Stub::Construct, callee, this);
        self.call(e.stub(Stub::FinishConstruction, &[result, this]))
    }
}
