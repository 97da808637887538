//! The first calls of a method, which are interpreted. Most of a large program runs only a few times, and to compile
//! an instruction takes as long as to interpret it some twenty times.
//!
//! The interpreter only moves registers and jumps: every other instruction takes its slow path, and leaves no
//! feedback. Its registers are in a frame like that of a deoptimization, so compiled code can take over in a loop.

use super::body::Body;
use super::operands::{self, Hidden};
use super::resume::{self, REGISTERS};
use super::stubs::Stub;
use super::{Numbering, Start, constant, glue, slow_path};
use crate::decode::{Instruction, MethodId, Opcode};
use crate::feedback::{self, Scopes, Site};
use crate::layout::{environment, function};
use crate::prelude::*;
use seaglass_ir::FunctionId;
use seaglass_runtime::Context;
use smallvec::SmallVec;

/// A method is compiled at its next call once this many of its instructions have been interpreted, and so many
/// for each of its bytes. A call counts as some.
const BUDGET: u32 = 700;
const BUDGET_PER_BYTE: u32 = 2;
const CALL_COST: u32 = 10;
/// A call that is under way goes on for this many budgets, as to take it over needs code of its own.
const PATIENCE: u32 = 4;
/// In bytes: the largest method, and the largest whose instructions are kept after only one call.
const MAX_SIZE: u32 = 1 << 24;
const MAX_KEPT: u32 = 1000;
/// Each call takes room on the host's stack.
const MAX_DEPTH: usize = 64;

/// A place that stands among return addresses has this bit, above its method, above its offset.
const PLACE: usize = 1 << 52;
const OFFSET_BITS: u32 = 28;

/// The calls that are being interpreted. Each has the frame of one stub on the guest's stack.
#[derive(Default)]
pub(crate) struct Interpreted {
    /// The outermost first. That of a call which compiled code has taken over is zero.
    places: Vec<usize>,
    /// The return address in that stub.
    marker: usize,
}

fn budget(body: &Body) -> u32 {
    BUDGET + BUDGET_PER_BYTE * body.size
}

/// The stub that leads to the interpreter, unless it is time to compile a function.
pub(crate) fn stand_in(function: FunctionId, context: &Context) -> Option<FunctionId> {
    let choose = |vm: &mut Machine| {
        let numbering = Numbering::of(&vm.file);
        let Ok((method, Start::Call)) = numbering.meaning(function) else { return None };
        let has_place = (method.0 as usize) < vm.file.methods().len().min(PLACE >> OFFSET_BITS);
        (has_place && vm.interpreted.places.len() < MAX_DEPTH).then_some(())?;
        let body = super::body_of(vm, method).ok().filter(|body| !body.suspends && body.size <= MAX_SIZE)?;
        (body.interpreted.get() < budget(&body)).then(|| numbering.stub(Stub::Interpret))
    };
    let mut chosen = None;
    glue::aside(context, |vm| {
        chosen = choose(vm);
        0
    });
    chosen
}

impl Machine {
    /// The return addresses on the guest's stack from the innermost on, with places for interpreted calls.
    pub(crate) fn return_addresses(&self, limit: usize) -> Vec<usize> {
        let (mut addresses, mut places) = (Vec::new(), self.interpreted.places.iter().rev());
        self.thread.return_addresses(&mut addresses, limit);
        for address in addresses.iter_mut().filter(|address| **address == self.interpreted.marker) {
            *address = places.next().copied().filter(|&place| place != 0).unwrap_or(*address);
        }
        addresses
    }

    /// The methods and offsets that one of those stands for, the innermost first.
    pub(crate) fn places_at(&self, address: usize) -> Vec<(MethodId, u32)> {
        if address & PLACE != 0 {
            let offset = address as u32 & ((1 << OFFSET_BITS) - 1);
            return vec![(MethodId(((address ^ PLACE) >> OFFSET_BITS) as u32), offset)];
        }
        let place = |(function, offset)| Some((MethodId(super::method_of(&self.file, function)?), offset));
        self.program.places_at(address).into_iter().filter_map(place).collect()
    }

    /// Runs a call that has come through the stub.
    pub(crate) fn interpret(&mut self, call: &Call) -> Result<Value> {
        let method = MethodId(self.space.word(self.cell(call.function), function::METHOD));
        let body = self.feedback.body(method).expect("it was checked when the stub was chosen");
        if self.is_class_constructor(method) && call.new_target.is_undefined() {
            return Err(glue::not_constructed(self, method));
        }
        if self.interpreted.marker == 0 {
            self.interpreted.marker = self.return_addresses(1)[0];
        }
        let depth = self.interpreted.places.len();
        self.interpreted.places.push(0);
        let frame = self.handle(Tagged::cell(self.space.allocate_list(REGISTERS + body.register_count())));
        let mut interpreter = Interpreter { vm: self, body: &body, frame, depth };
        interpreter.enter(call);
        let instructions = body.take_instructions();
        if body.size <= MAX_KEPT || body.interpreted.get() > CALL_COST {
            body.decoded.set(Some(instructions.clone()));
        }
        let result = interpreter.run(&instructions);
        self.interpreted.places.truncate(depth);
        result
    }
}

struct Interpreter<'a> {
    vm: &'a mut Machine,
    body: &'a Body,
    frame: Value,
    depth: usize,
}

/// Where an instruction leads.
enum Next {
    Following,
    Offset(u32),
    Return(Tagged),
}

impl Interpreter<'_> {
    #[inline]
    fn get(&self, register: u32) -> Tagged {
        self.vm.space.element(self.vm.raw(self.frame).reference(), REGISTERS + register)
    }

    #[inline]
    fn set(&self, register: u32, value: Tagged) {
        self.vm.space.set_element(self.vm.raw(self.frame).reference(), REGISTERS + register, value);
    }

    #[inline]
    fn hidden(&self, hidden: Hidden) -> Tagged {
        self.get(self.body.hidden(hidden))
    }

    #[inline]
    fn set_hidden(&self, hidden: Hidden, value: Tagged) {
        self.set(self.body.hidden(hidden), value);
    }

    fn enter(&self, call: &Call) {
        let (vm, body) = (&*self.vm, self.body);
        body.interpreted.update(|spent| spent + CALL_COST);
        body.used.iter().for_each(|&register| self.set(register, Tagged::UNDEFINED));
        let given = [call.function.into(), call.new_target, call.this]
            .into_iter()
            .chain(call.arguments.iter().copied());
        for (register, value) in (body.first_argument..body.hidden(Hidden::Accumulator)).zip(given) {
            self.set(register, vm.raw(value));
        }
        let closure = vm.cell(call.function);
        let around =
            Some(vm.space.reference(closure, function::NEW_TARGET)).filter(|around| !around.is_null());
        let new_target = if body.is_arrow {
            around.map_or(Tagged::UNDEFINED, Tagged::cell)
        } else {
            vm.raw(call.new_target)
        };
        self.set_hidden(
            Hidden::Environment,
            Tagged::cell(vm.space.reference(closure, function::ENVIRONMENT)),
        );
        self.set_hidden(Hidden::Function, Tagged::cell(closure));
        self.set_hidden(Hidden::NewTarget, new_target);
        self.set_hidden(Hidden::This, vm.raw(call.this));
        if body.uses(body.hidden(Hidden::Arguments)) {
            self.set_hidden(Hidden::Arguments, vm.raw(vm.list_of(call.arguments).into()));
        }
    }

    fn run(&mut self, instructions: &[Instruction]) -> Result<Value> {
        let body = self.body;
        let (mut rest, mut sites) = (instructions.iter(), body.sites.iter());
        loop {
            body.interpreted.update(|spent| spent + 1);
            let instruction = rest.next().expect("control does not run past the end");
            let next = match operands::has_site(instruction.opcode).then(|| sites.next()).flatten() {
                Some(site) => self.with_site(site)?,
                None => self.without_site(instruction)?,
            };
            match next {
                Next::Following => {}
                Next::Return(result) => return Ok(self.vm.handle(result)),
                Next::Offset(target)
                    if target <= instruction.offset && body.interpreted.get() / PATIENCE > budget(body) =>
                {
                    self.vm.interpreted.places[self.depth] = 0;
                    return resume::take_over(self.vm, self.frame, body.method, target);
                }
                Next::Offset(target) => {
                    rest = instructions[instructions.partition_point(|it| it.offset < target)..].iter();
                    sites =
                        body.sites[body.sites.partition_point(|it| it.instruction.offset < target)..].iter();
                }
            }
        }
    }

    fn with_site(&mut self, site: &Site) -> Result<Next> {
        let instruction = &site.instruction;
        let place = PLACE | (site.method.0 as usize) << OFFSET_BITS | instruction.offset as usize;
        self.vm.interpreted.places[self.depth] = place;
        let mut operands = SmallVec::<[Tagged; 8]>::new();
        for register in self.body.operands_at(site) {
            operands.push(self.get(register));
        }
        match instruction.opcode {
            Opcode::SetLexical => _ = self.variable(instruction)?,
            Opcode::GetByName | Opcode::SetByName => _ = feedback::key_of(self.vm, site),
            _ => {}
        }
        let height = self.vm.handles.height();
        let outcome = slow_path::carry_out(self.vm, site, &operands);
        let (next, result) = match (outcome, instruction.target()) {
            (Ok(truth), Some(target)) if truth.as_boolean() == Some(true) => (Next::Offset(target), None),
            (Ok(environment), None) if instruction.opcode == Opcode::NewEnvironment => {
                self.set_hidden(Hidden::Environment, self.vm.raw(environment));
                (Next::Following, Some(Value::UNDEFINED))
            }
            (Ok(result), _) => {
                (Next::Following, operands::writes_accumulator(instruction.opcode).then_some(result))
            }
            (Err(thrown), _) => match self.body.handler(instruction.offset) {
                Some(handler) => (Next::Offset(handler), Some(self.vm.catch(thrown)?)),
                None => return Err(thrown),
            },
        };
        result.inspect(|&result| self.set_hidden(Hidden::Accumulator, self.vm.raw(result)));
        self.vm.handles.truncate(height);
        self.vm.safe_point().map(|()| next)
    }

    /// The lexical variable that an instruction names.
    fn variable(&self, instruction: &Instruction) -> Result<Tagged> {
        let ([level, slot], space) = (instruction.immediates, &self.vm.space);
        let environment =
            Scopes::chain(space, self.hidden(Hidden::Environment).reference()).nth(level as usize);
        let variable =
            environment.and_then(|it| space.elements(it).get((environment::VARIABLES + slot) as usize));
        variable.copied().ok_or_else(|| self.vm.malformed("a lexical variable does not exist"))
    }

    fn without_site(&mut self, instruction: &Instruction) -> Result<Next> {
        use Opcode::*;
        let (accumulator, [first, second, ..]) = (self.hidden(Hidden::Accumulator), instruction.registers);
        let (register, value) = match instruction.opcode {
            Move => (Some(first), self.get(second.into())),
            Store => (Some(first), accumulator),
            Nothing => return Ok(Next::Following),
            Return => return Ok(Next::Return(accumulator)),
            ReturnUndefined => return Ok(Next::Return(Tagged::UNDEFINED)),
            PopEnvironment => {
                let inner = self.hidden(Hidden::Environment).as_cell();
                let inner = inner.ok_or_else(|| self.vm.malformed("there is no environment to leave"))?;
                self.set_hidden(Hidden::Environment, self.vm.space.element(inner, environment::PARENT));
                return Ok(Next::Following);
            }
            opcode if instruction.target().is_some() => {
                let jumps = self.jumps(opcode, accumulator);
                return Ok(instruction.target().filter(|_| jumps).map_or(Next::Following, Next::Offset));
            }
            Load => (None, self.get(first.into())),
            LoadFunction => (None, self.hidden(Hidden::Function)),
            LoadNewTarget => (None, self.hidden(Hidden::NewTarget)),
            LoadThis => (None, self.hidden(Hidden::This)),
            GetLexical => (None, self.variable(instruction)?),
            _ => (None, constant(self.vm, self.body.method, instruction)),
        };
        self.set(register.map_or(self.body.hidden(Hidden::Accumulator), u32::from), value);
        Ok(Next::Following)
    }

    fn jumps(&self, opcode: Opcode, value: Tagged) -> bool {
        use Opcode::*;
        let holds = match opcode {
            Jump => true,
            JumpIfTrue | JumpIfFalse => value == Tagged::TRUE || self.vm.to_boolean(self.vm.handle(value)),
            JumpIfNullish | JumpIfNotNullish => value.is_nullish(),
            JumpIfNull | JumpIfNotNull => value == Tagged::NULL,
            JumpIfUndefined | JumpIfNotUndefined => value == Tagged::UNDEFINED,
            _ => value.as_number() == Some(0.0),
        };
        holds
            != matches!(
                opcode,
                JumpIfFalse | JumpIfNotNullish | JumpIfNotNull | JumpIfNotUndefined | JumpIfNotStrictZero
            )
    }
}
