//! A whole method's instructions, with their control flow.

use super::{Category, Dispatch, Instruction, Malformed, Operation, Register};
use crate::decode::{Code, File, Handler};
use rustc_hash::FxHashMap;
use seaglass_bytecode::flow::{Block, Flow, FlowError, Landing, Outline};
use std::ops::Range;
use std::sync::Arc;

/// The most cases that all switches of a method may have together. Switches can share a payload.
const MAX_CASES: usize = 1 << 20;

pub struct Listing<'a> {
    pub instructions: Vec<Instruction<'a>>,
    pub flow: Flow,
    /// One past the method's own registers. In the flow a call writes this pair, and `move-result` reads it.
    pub result: Register,
    landings: Vec<Arc<[Handler]>>,
}

impl<'a> Listing<'a> {
    /// Checks that registers exist, that jumps lead to instructions, and that control stays within the code.
    pub fn read(file: &File, code: &Code<'a>) -> Result<Self, Malformed> {
        let result = Register::from(code.registers);
        let mut outline = Outline::new(result + 2);
        let mut instructions = Vec::with_capacity(code.units.len() / 2 + 1);
        let (mut landings, mut landing_of_list) = (Vec::new(), FxHashMap::default());
        let (mut tries, mut cases) = (code.tries.iter().peekable(), 0);
        for instruction in file.instructions(code) {
            let instruction @ Instruction { pc, operation, .. } = instruction?;
            instructions.push(instruction);
            outline.instruction(pc);
            if describe(&mut outline, &operation, result) > result {
                return Err(Malformed { pc, cause: "an instruction names a register that its method lacks" });
            }
            // Hot code may leave at such a call, for a function that starts there.
            if let Operation::Invoke { dispatch: Dispatch::Virtual | Dispatch::Interface, method, .. } =
                operation
                && file.proto(file.method(method).proto).shorty == b"L"
            {
                outline.starts_block();
            }
            if let Operation::Switch { cases: listed, .. } = operation {
                cases += listed.iter().len();
                if cases > MAX_CASES {
                    return Err(Malformed {
                        pc,
                        cause: "a method's switches have more than 1,048,576 cases",
                    });
                }
            }
            while tries.next_if(|range| range.end <= pc).is_some() {}
            if let Some(range) = tries.peek().filter(|range| range.start <= pc)
                && throws_to(&operation, &range.handlers)
            {
                let landing = landing_of_list.entry(range.handlers.as_ptr()).or_insert_with(|| {
                    landings.push(range.handlers.clone());
                    outline.landing(range.handlers.iter().map(|handler| handler.pc))
                });
                outline.throws_to(*landing);
            }
        }
        let flow = outline.finish().map_err(|error| {
            let cause = match error {
                FlowError::PastEnd { .. } => "control runs past the end of the code",
                _ => "a jump or a handler does not lead to an instruction",
            };
            Malformed { pc: error.offset(), cause }
        })?;
        Ok(Self { instructions, flow, result, landings })
    }

    pub fn of(&self, block: &Block) -> &[Instruction<'a>] {
        let Range { start, end } = block.instructions;
        &self.instructions[start as usize..end as usize]
    }

    /// In the order of the landing's successors.
    pub fn handlers(&self, landing: Landing) -> &[Handler] {
        &self.landings[landing.0 as usize]
    }

    /// Whether a block starts with `move-exception`.
    pub fn takes_exception(&self, block: &Block) -> bool {
        matches!(self.of(block), [Instruction { operation: Operation::MoveException { .. }, .. }, ..])
    }
}

/// Gives how many of the method's own registers the instruction needs.
fn describe(outline: &mut Outline, operation: &Operation, result: Register) -> u32 {
    let mut needed = 0;
    operation.for_each_source(|register| {
        needed = needed.max(register + 1);
        outline.reads(register);
    });
    if let Some((register, is_wide)) = operation.destination() {
        let last = register + u32::from(is_wide);
        needed = needed.max(last + 1);
        (register..=last).for_each(|register| outline.writes(register));
    }
    if operation.has_result() {
        (result..result + 2).for_each(|register| outline.writes(register));
    } else if let Operation::MoveResult { category, .. } = *operation {
        (result..=result + u32::from(category == Category::Wide))
            .for_each(|register| outline.reads(register));
    }
    operation.for_each_target(|target| outline.jumps_to(target));
    if !operation.goes_on() {
        outline.stops();
    }
    needed
}

/// The handler that releases a lock covers its own `monitor-exit`. As on Android, that makes no cycle.
fn throws_to(operation: &Operation, handlers: &[Handler]) -> bool {
    let catches_all = handlers.last().is_some_and(|handler| handler.ty.is_none());
    operation.may_throw() && !(catches_all && matches!(operation, Operation::MonitorExit { .. }))
}
