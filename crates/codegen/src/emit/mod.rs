//! Emission: from allocated instructions to [`Code`].

mod buffer;
mod emitter;
mod frame;
mod layout;

pub use buffer::{Label, Mark};
pub use emitter::Emitter;
pub use frame::Frame;

use crate::allocate::Allocation;
use crate::isa::Isa;
use crate::machine::{Arg, Constant, Edit, Function, Operation};
use crate::register::Location;
use crate::{Code, Options};
use emitter::Output;
use frame::Framing;
use layout::{Layout, Placed};
use seaglass_ir::analysis::{Flow, Frequencies, refill};
use seaglass_ir::{Block, Graph, Type};

const FUNCTION_ALIGNMENT: u32 = 16;
const LOOP_ALIGNMENT: u32 = 32;

/// All that is known of a function by now.
pub(crate) struct Input<'a, I: Isa> {
    pub options: Options,
    pub graph: &'a Graph,
    pub flow: &'a Flow,
    pub frequencies: &'a Frequencies,
    pub function: &'a Function<I>,
    pub allocation: &'a Allocation,
}

/// Storage that emission keeps from one function to the next.
pub(crate) struct Scratch<I: Isa> {
    framing: Framing,
    layout: Layout,
    output: Output<I>,
    is_placed: Vec<bool>,
    is_loop_top: Vec<bool>,
    is_copied: Vec<bool>,
}

impl<I: Isa> Default for Scratch<I> {
    fn default() -> Self {
        let (framing, layout, output, is_placed, is_loop_top, is_copied) = Default::default();
        Self { framing, layout, output, is_placed, is_loop_top, is_copied }
    }
}

pub(crate) fn emit<I: Isa>(isa: I, input: &Input<I>, scratch: &mut Scratch<I>) -> Code {
    let Input { graph, flow, function, allocation, .. } = *input;
    scratch.framing.compute(graph, flow, function, allocation);
    scratch.layout.compute(input, &scratch.framing);
    let has_aligned_loops = scratch.find_loop_tops(input);
    let Scratch { framing, layout, output, is_loop_top, is_copied, .. } = scratch;

    let mut e = Emitter::new(isa, graph, &allocation.slots, output);
    e.has_wide = function.widest == Type::V256;
    let unused = e.new_label();
    refill(&mut e.output.labels, graph.block_count(), unused);
    refill(is_copied, graph.block_count(), false);
    for &Placed { block, is_copy } in &layout.placed {
        match is_copy {
            true => is_copied[block.index()] = true,
            false => e.output.labels[block.index()] = e.new_label(),
        }
    }
    for &block in flow.order() {
        e.output.labels[block.index()] = e.output.labels[layout.target(block).index()];
    }
    e.position = function.instructions[0].position;
    e.note_position();
    if graph.has_record {
        I::checked_entry(&mut e);
    }
    e.output.buffer.origin = e.mark();
    let mut has_frame = false;
    for (index, &Placed { block, is_copy }) in layout.placed.iter().enumerate() {
        let next = layout.placed.get(index + 1);
        let is_fallen_into = graph[block].predecessors[..] == [e.block] && !is_copied[e.block.index()];
        (e.block, e.next) = (block, next.map(|next| e.output.labels[next.block.index()]));
        if !is_copy {
            if is_loop_top[block.index()] {
                e.output.buffer.align(LOOP_ALIGNMENT, LOOP_ALIGNMENT - 1);
            }
            e.output.buffer.bind(e.output.labels[block.index()]);
            if !is_fallen_into {
                e.notes = I::Notes::default();
            }
            has_frame = framing.has_frame(block);
            start_block(&mut e, framing, block);
        }
        let prologue_at_end =
            framing.jumps_into_frame(graph, block) && !next.is_some_and(|next| next.is_copy);
        for instruction in function.span(block) {
            e.position = function.instructions[instruction].position;
            if input.options.positions_everywhere {
                e.note_position();
            }
            allocation.edits(instruction).iter().for_each(|&edit| emit_edit(&mut e, function, edit));
            if prologue_at_end && instruction == function.exit(block) {
                I::prologue(&mut e, &framing.frame);
            }
            emit_instruction(&mut e, input, instruction, has_frame.then_some(&framing.frame));
        }
    }
    let mut code = Code {
        alignment: if has_aligned_loops { LOOP_ALIGNMENT } else { FUNCTION_ALIGNMENT },
        frame_size: I::frame_size(&framing.frame),
        inlined: graph.inlined.clone(),
        reference_slots: allocation.reference_slots.clone(),
        permanent_references: allocation.permanent_references.clone(),
        ..Code::default()
    };
    e.finish(&mut code);
    if input.options.positions_everywhere {
        let blocks = layout.placed.iter().filter(|placed| !placed.is_copy).map(|placed| placed.block);
        code.blocks
            .extend(blocks.map(|block| (output.buffer.resolve_label(output.labels[block.index()]), block)));
    }
    code
}

impl<I: Isa> Scratch<I> {
    /// Marks the first placed block of each warm innermost loop, and says whether there is one.
    fn find_loop_tops(&mut self, input: &Input<I>) -> bool {
        let Input { graph, flow, frequencies, .. } = *input;
        refill(&mut self.is_loop_top, graph.block_count(), false);
        refill(&mut self.is_placed, flow.loops().len(), false);
        for pair in self.layout.placed.windows(2).filter(|_| input.options.aligns_loops) {
            let (before, placed) = (pair[0].block, pair[1]);
            if let Some(id) = flow.innermost(placed.block).filter(|&id| flow[id].is_innermost)
                && frequencies.of(placed.block) >= (frequencies.of(flow[id].header) / 2.0).max(1.0)
                && !std::mem::replace(&mut self.is_placed[id.index()], true)
            {
                // The padding must not run in the loop.
                let falls_in =
                    graph[before].successors.iter().any(|&next| self.layout.target(next) == placed.block);
                self.is_loop_top[placed.block.index()] = !(falls_in && flow.contains(id, before));
            }
        }
        self.is_placed.contains(&true)
    }
}

fn start_block<I: Isa>(e: &mut Emitter<I>, framing: &Framing, block: Block) {
    let needs_prologue = framing.starts_with_prologue(e.graph, block);
    let (bytes, returns_by_link) = match framing.has_frame(block) && !needs_prologue {
        true => (I::frame_size(&framing.frame), I::HAS_LINK_REGISTER && !framing.frame.has_calls),
        false => Emitter::<I>::FRAMELESS,
    };
    e.set_depth(bytes, returns_by_link);
    if needs_prologue {
        I::prologue(e, &framing.frame);
    }
}

fn emit_edit<I: Isa>(e: &mut Emitter<I>, function: &Function<I>, edit: Edit) {
    e.is_wide = e.has_wide
        && match edit {
            Edit::Move { ty, .. } | Edit::Constant { ty, .. } => ty == Type::V256,
            Edit::Swap(..) => true,
        };
    match edit {
        Edit::Move { ty, from, to } => I::copy(e, ty, from, to),
        Edit::Constant { ty, index, to } => match (function.constants[index as usize], to) {
            (Constant::Bits(bits), _) => I::constant(e, ty, bits, to),
            (Constant::ContextWord(offset), Location::Register(to)) => I::load(e, ty, to, I::CONTEXT, offset),
            (Constant::ContextWord(_), Location::Slot(_)) => {
                unreachable!("no jump passes a word of the context")
            }
        },
        Edit::Swap(a, b) => I::swap(e, a, b),
    }
}

fn emit_instruction<'a, I: Isa>(
    e: &mut Emitter<'a, I>,
    input: &Input<'a, I>,
    index: usize,
    frame: Option<&Frame>,
) {
    let Input { function, allocation, .. } = *input;
    e.operands = function.operands(index);
    e.is_wide = e.has_wide && e.operands.iter().any(|operand| function.ty(operand.value) == Type::V256);
    let (first, second) = (Arg(0), Arg(1));
    let ty = |e: &Emitter<I>, arg: Arg| function.ty(e.operands[usize::from(arg.0)].value);
    let variable = |variable: u32| Location::Slot(allocation.frame_variables[variable as usize]);
    match *function.operation(index) {
        Operation::Target(ref instruction) => I::emit(e, instruction),
        Operation::Receive => {}
        // A copy to a narrower type clears the upper half, even in place.
        Operation::Copy
            if e.register(first) == e.register(second) && ty(e, first).bytes() <= ty(e, second).bytes() => {}
        Operation::Copy => I::copy(e, ty(e, second), e.location(first), e.location(second)),
        Operation::Load(offset) => I::load(e, ty(e, first), e.register(first), e.register(second), offset),
        Operation::Store(offset) => {
            // A cell that the graph calls 64 bits wide may get a zero-extended 32-bit virtual register.
            let ty = if ty(e, first).is_float_or_vector() { ty(e, first) } else { Type::I64 };
            I::store(e, ty, e.register(first), e.register(second), offset);
        }
        Operation::LoadFrame(index) => I::copy(e, ty(e, first), variable(index), e.location(first)),
        Operation::StoreFrame(index) => I::copy(e, ty(e, first), e.location(first), variable(index)),
        Operation::Call(callee) => {
            e.note_position();
            I::call(e, callee);
            e.call_site(None, allocation.references(index));
        }
        Operation::Invoke(callee) => {
            e.note_position();
            I::call(e, callee);
            e.call_site(Some(e.successor(1)), allocation.references(index));
            e.jump(e.successor(0));
        }
        Operation::TailCall(callee) => {
            frame.inspect(|frame| I::epilogue(e, frame));
            I::tail_call(e, callee);
        }
        Operation::Return => {
            frame.inspect(|frame| I::epilogue(e, frame));
            I::ret(e);
        }
        Operation::Jump => e.jump(e.successor(0)),
        Operation::Trap(trap) => e.trap(trap),
    }
}
