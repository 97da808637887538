//! Calls, returns and the private stack.
//!
//! A function's first parameter is the top of the private stack. Then come its output and its inputs: the
//! cells of a small one, or else its private address. The cells of a small output are the results.

use super::Translator;
use super::frame::{FRAME_ALIGN, Home, STACK_TOP, cell_count, cell_type, is_passed_by_value};
use super::memory::Location;
use super::plan::{named_functions, variables};
use super::term::Term;
use crate::decode::{Error, Function, FunctionKind, Instruction, Module, Opcode, VariableId};
use seaglass_ir::{Callee, FunctionId, Position, Segment, Trap, Type, Values};

fn cell_types(module: &Module, formal: VariableId) -> impl Iterator<Item = Type> {
    let formal = module.variable(formal);
    std::iter::repeat_n(
        cell_type(formal.ty),
        if is_passed_by_value(formal) { cell_count(formal) as usize } else { 0 },
    )
}

fn result_types(module: &Module, function: &Function) -> Vec<Type> {
    function.outputs.iter().flat_map(|&output| cell_types(module, output)).collect()
}

/// How a formal argument reaches the callee.
enum Passing {
    Address,
    Cells,
    Nothing,
}

fn passing(module: &Module, function: &Function) -> impl Iterator<Item = (VariableId, Passing)> {
    let formals = function.outputs.iter().chain(&function.inputs).enumerate();
    formals.map(|(index, &formal)| match is_passed_by_value(module.variable(formal)) {
        false => (formal, Passing::Address),
        true if index < function.outputs.len() => (formal, Passing::Nothing),
        true => (formal, Passing::Cells),
    })
}

impl<'a> Translator<'a> {
    /// Starts the graph, makes the frame, and takes the arguments.
    pub(super) fn enter(&mut self, graph: FunctionId) {
        let (module, function, emitter) = (self.module, self.function, self.emitter);
        let is_kernel = function.kind == FunctionKind::Kernel;
        let formals: Vec<_> = passing(module, function).filter(|_| !is_kernel).collect();
        let mut types = if is_kernel { Vec::new() } else { vec![Type::I32] };
        for (formal, passing) in &formals {
            match passing {
                Passing::Address => types.push(Type::I32),
                Passing::Cells => types.extend(cell_types(module, *formal)),
                Passing::Nothing => {}
            }
        }
        let parameters = emitter.builder().start(graph, &types, &result_types(module, function));
        emitter.builder().set_position(Position::at(function.position));
        let mut parameters = parameters.into_iter().map(|value| emitter.term(value));
        self.slots = self.frame.slot_types.iter().map(|&ty| emitter.constant(ty, 0)).collect();
        self.slots[STACK_TOP] = parameters
            .next()
            .unwrap_or_else(|| emitter.i32(module.private_bytes.next_multiple_of(FRAME_ALIGN)));
        if self.frame.bytes > 0 {
            self.frame_address = Some(self.push(emitter.i32(self.frame.bytes as u32), self.frame.align));
        }
        for (formal, passing) in formals {
            match (passing, &self.frame.homes[&formal]) {
                (Passing::Address, &Home::Caller(slot)) => {
                    self.slots[slot] = parameters.next().expect("it has a type")
                }
                (Passing::Cells, _) => self.write_argument(formal, &mut parameters),
                _ => {}
            }
        }
    }

    /// Takes room on the private stack, and gives its address.
    fn push(&mut self, bytes: Term<'a>, align: u32) -> Term<'a> {
        let aligned = |address: Term<'a>, align: u32| (address + (align - 1)) & !(align - 1);
        let top = self.slots[STACK_TOP];
        let start = if align > FRAME_ALIGN { aligned(top, align) } else { top };
        if self.plan.checks_stack {
            // The segment's size is a multiple of every alignment, so `start` is not beyond it.
            let overflows = (start.like(self.plan.private_bytes) - start).below(bytes);
            self.emitter.builder().trap_if(overflows.value, Trap::StackOverflow);
        }
        self.slots[STACK_TOP] = start + aligned(bytes, FRAME_ALIGN);
        start
    }

    pub(super) fn allocate(&mut self, instruction: &Instruction) {
        let address = self.push(self.read(&instruction.operands[1], instruction.ty), instruction.align);
        self.write(&instruction.operands[0], address);
    }

    fn argument_location(&self, id: VariableId) -> Location<'a> {
        let address = self.variable_address(id, Type::I32);
        Location { segment: Segment::Private, address, align: self.module.variable(id).align }
    }

    fn read_argument(&self, id: VariableId) -> Values {
        let variable = self.module.variable(id);
        match &self.frame.homes[&id] {
            Home::Slots(slots) => {
                slots.iter().map(|&slot| self.slots[slot].cast(cell_type(variable.ty)).value).collect()
            }
            _ => {
                let location = self.argument_location(id);
                (0..cell_count(variable) as usize)
                    .map(|cell| location.load(variable.ty, cell).value)
                    .collect()
            }
        }
    }

    fn write_argument(&mut self, id: VariableId, cells: &mut impl Iterator<Item = Term<'a>>) {
        let variable = self.module.variable(id);
        for (index, cell) in cells.take(cell_count(variable) as usize).enumerate() {
            match &self.frame.homes[&id] {
                Home::Slots(slots) => self.slots[slots[index]] = cell,
                _ => self.argument_location(id).store(variable.ty, index, cell),
            }
        }
    }

    pub(super) fn ret(&mut self) {
        let outputs =
            self.function.outputs.iter().filter(|&&output| is_passed_by_value(self.module.variable(output)));
        let results: Values = outputs.flat_map(|&output| self.read_argument(output)).collect();
        self.emitter.builder().ret(&results);
    }

    pub(super) fn call(&mut self, call: &Instruction) -> Result<(), Error> {
        let (module, emitter) = (self.module, self.emitter);
        let signature = module.function(named_functions(call).next().expect("a call names a function"));
        let (outputs, inputs) = (variables(&call.operands[0]), variables(&call.operands[2]));
        let mut arguments = Values::from_slice(&[self.slots[STACK_TOP].value]);
        for (&actual, (_, passing)) in outputs.iter().chain(&inputs).zip(passing(module, signature)) {
            match passing {
                Passing::Address => arguments.push(self.variable_address(actual, Type::I32).value),
                Passing::Cells => arguments.extend(self.read_argument(actual)),
                Passing::Nothing => {}
            }
        }

        let position = emitter.builder().position().offset;
        let mut callees = self.plan.callees[&position].clone();
        self.budget.spend(callees.len() * arguments.len())?;
        if call.opcode == Opcode::ICall {
            callees.push(None);
        }
        let index =
            if call.opcode == Opcode::Call { emitter.i32(0) } else { self.read(&call.operands[1], call.ty) };
        let (arms, types) = (self.switch(index, &callees), result_types(module, signature));
        let mut builder = emitter.builder();
        let done = builder.new_block(&types);
        for (arm, callee) in arms {
            builder.bind(arm);
            if let Some(callee) = callee {
                let results = builder.call(Callee::Direct(self.plan.graphs[&callee]), &arguments, &types);
                builder.jump(done, &results);
            } else {
                builder.trap(Trap::SignatureMismatch);
            }
        }
        let results = builder.bind(done);
        drop(builder);
        if let Some(&output) = outputs.first() {
            self.write_argument(output, &mut results.into_iter().map(|value| emitter.term(value)));
        }
        Ok(())
    }
}
