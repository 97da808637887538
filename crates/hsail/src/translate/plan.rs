//! What a kernel may call, and how much private memory that takes.

use super::frame::{FRAME_ALIGN, Frame};
use super::{Budget, STACK_BYTES};
use crate::decode::{Error, Instruction, Module, Opcode, Operand, Place, VariableId};
use rustc_hash::FxHashMap;
use seaglass_ir::FunctionId;

const MOST_PRIVATE_BYTES: u64 = 1 << 24;

#[derive(Default)]
pub struct Plan {
    /// The module's function and its frame, for each graph.
    pub functions: Vec<FunctionId>,
    pub frames: Vec<Frame>,
    /// The graph for each of the module's functions.
    pub graphs: FxHashMap<FunctionId, FunctionId>,
    /// The functions that each call may reach, by its position. An indirect call has a place for each handle.
    pub callees: FxHashMap<u32, Vec<Option<FunctionId>>>,
    pub private_bytes: u32,
    /// Whether frames may outgrow the private segment, so that each must be checked.
    pub checks_stack: bool,
    pub recurses: bool,
}

impl Plan {
    pub fn new(module: &Module, kernel: FunctionId, budget: &Budget) -> Result<Self, Error> {
        let mut plan = Self::default();
        let handles: Vec<_> = std::iter::once(None).chain(module.indirect_functions().map(Some)).collect();
        let mut edges: Vec<Vec<usize>> = Vec::new();
        let mut allocates = false;
        let mut align = FRAME_ALIGN;
        plan.add(kernel);
        while let Some(&id) = plan.functions.get(edges.len()) {
            let mut called = Vec::new();
            for (position, instruction) in module.function(id).instructions() {
                if instruction.opcode == Opcode::Alloca {
                    (allocates, align) = (true, align.max(instruction.align));
                } else if instruction.is_call() {
                    let callees = find_callees(module, instruction, Place::code(position), &handles, budget)?;
                    called.extend(callees.iter().flatten().map(|&callee| plan.add(callee)));
                    plan.callees.insert(position, callees);
                }
            }
            edges.push(called);
            plan.frames.push(Frame::new(module, module.function(id))?);
        }

        let (deepest, recurses) = deepest_stack(&plan.frames, &edges);
        plan.recurses = recurses;
        plan.checks_stack = allocates || recurses && plan.frames[1..].iter().any(|frame| frame.bytes > 0);
        let align = plan.frames.iter().map(|frame| frame.align).fold(align, u32::max);
        let fixed = module.private_bytes.next_multiple_of(FRAME_ALIGN)
            + if plan.checks_stack { STACK_BYTES } else { 0 };
        let bytes = (deepest + u64::from(fixed)).next_multiple_of(align.into());
        if bytes > MOST_PRIVATE_BYTES {
            let message =
                format!("the private segment is larger than the limit of {} MiB", MOST_PRIVATE_BYTES >> 20);
            return Err(Place::code(module.function(kernel).position).error(message));
        }
        plan.private_bytes = bytes as u32;
        Ok(plan)
    }

    fn add(&mut self, function: FunctionId) -> usize {
        let graph = self.graphs.entry(function).or_insert_with(|| {
            self.functions.push(function);
            FunctionId(self.functions.len() as u32 - 1)
        });
        graph.0 as usize
    }
}

/// Checks a call's arguments, and gives what it may call.
fn find_callees(
    module: &Module,
    call: &Instruction,
    place: Place,
    handles: &[Option<FunctionId>],
    budget: &Budget,
) -> Result<Vec<Option<FunctionId>>, Error> {
    let (outputs, inputs) = (variables(&call.operands[0]), variables(&call.operands[2]));
    let shapes = |ids: &[VariableId]| -> Vec<_> {
        ids.iter().map(|&id| (module.variable(id).ty, module.variable(id).count)).collect()
    };
    let signature = |id| (shapes(&module.function(id).outputs), shapes(&module.function(id).inputs));
    let suit = |actuals: &[VariableId], formals: &[VariableId]| {
        let mut pairs = shapes(actuals).into_iter().zip(shapes(formals));
        actuals.len() == formals.len()
            && pairs.all(|(actual, formal)| actual == formal || formal == (actual.0, Some(0)))
    };
    let named: Vec<_> = named_functions(call).collect();
    let candidates = if call.opcode == Opcode::ICall { handles.len() } else { named.len() };
    budget.spend(candidates * (inputs.len() + 16))?;
    let expected = signature(named[0]);
    for &id in &named {
        let callee = module.function(id);
        if !suit(&outputs, &callee.outputs) || !suit(&inputs, &callee.inputs) || signature(id) != expected {
            return Err(place.error(format!("the arguments do not suit `{}`", module.signature(id))));
        }
        if !callee.is_defined && call.opcode != Opcode::ICall {
            return Err(
                place.error(format!("{} is declared, but this module does not define it", callee.name))
            );
        }
    }
    if call.opcode != Opcode::ICall {
        return Ok(named.into_iter().map(Some).collect());
    }
    let matches =
        |&id: &FunctionId| module.function(id).inputs.len() == inputs.len() && signature(id) == expected;
    Ok(handles.iter().map(|handle| handle.filter(matches)).collect())
}

/// The arguments in a call's list.
pub fn variables(list: &Operand) -> Vec<VariableId> {
    list.elements().iter().filter_map(Operand::variable).collect()
}

/// The callee, the callees or the signature that a call names. There is at least one.
pub fn named_functions(call: &Instruction) -> impl Iterator<Item = FunctionId> {
    call.operands.iter().flat_map(Operand::elements).filter_map(|operand| match operand {
        Operand::Function(id) => Some(*id),
        _ => None,
    })
}

/// The most bytes of frames on a chain of calls without a cycle, and whether there is a cycle.
fn deepest_stack(frames: &[Frame], edges: &[Vec<usize>]) -> (u64, bool) {
    let mut depths: Vec<Option<u64>> = vec![None; frames.len()];
    let mut is_entered = vec![false; frames.len()];
    let mut recurses = false;
    let mut path = vec![(0, edges[0].iter())];
    while let Some((function, callees)) = path.last_mut() {
        is_entered[*function] = true;
        match callees.next() {
            Some(&callee) if is_entered[callee] => recurses |= depths[callee].is_none(),
            Some(&callee) => path.push((callee, edges[callee].iter())),
            None => {
                let frame = &frames[*function];
                let below = edges[*function].iter().filter_map(|&callee| depths[callee]).max().unwrap_or(0);
                depths[*function] = Some(below + frame.bytes + u64::from(frame.align - FRAME_ALIGN));
                path.pop();
            }
        }
    }
    (depths[0].unwrap_or(0), recurses)
}
