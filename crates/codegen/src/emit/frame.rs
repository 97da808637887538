//! The frame, and which blocks need it.
//!
//! Many functions have a quick way out that touches neither the stack nor a callee-saved register. The
//! prologue is put off until control leaves such blocks ("shrink-wrapping"). Once made, a frame stays.

use crate::allocate::Allocation;
use crate::isa::Isa;
use crate::machine::{Edit, Function, Operation};
use crate::register::{Location, RegisterSet};
use seaglass_ir::analysis::{Flow, refill};
use seaglass_ir::{Block, Graph, Type};

/// The most copies of the prologue that a function gets.
const MOST_PROLOGUES: usize = 6;
/// The longest returning block that is copied so that its predecessor can do without a frame.
const LONGEST_COPIED_RETURN: usize = 6;

#[derive(Clone, Copy, Default, Debug)]
pub struct Frame {
    /// The callee-saved registers that the function changes.
    pub saved: RegisterSet,
    /// The size of the slots, a multiple of 8.
    pub slot_bytes: u32,
    pub has_calls: bool,
}

#[derive(Default)]
pub(super) struct Framing {
    pub frame: Frame,
    needs_frame: Vec<bool>,
    has_frame: Vec<bool>,
    /// The block is short, returns, and needs no frame.
    is_quick_return: Vec<bool>,
    pending: Vec<Block>,
}

impl Framing {
    pub fn compute<I: Isa>(
        &mut self,
        graph: &Graph,
        flow: &Flow,
        function: &Function<I>,
        allocation: &Allocation,
    ) {
        self.frame = Frame { slot_bytes: allocation.slot_bytes, ..Frame::default() };
        refill(&mut self.needs_frame, graph.block_count(), false);
        refill(&mut self.is_quick_return, graph.block_count(), false);
        for &block in flow.order() {
            let needs = self.note_needs(function, allocation, block);
            self.needs_frame[block.index()] = needs;
            self.is_quick_return[block.index()] = !needs
                && matches!(function.operation(function.exit(block)), Operation::Return)
                && function.span(block).len() <= LONGEST_COPIED_RETURN;
        }
        self.has_frame.clone_from(&self.needs_frame);
        self.pending.extend(flow.order().iter().filter(|block| self.needs_frame[block.index()]));
        let is_needed = !self.pending.is_empty();
        // A stack starts at a multiple of 32, so no wide slot of its first frame then spans two cache lines.
        if function.widest == Type::V256 && self.frame.slot_bytes > 0 {
            let size = I::frame_size(&self.frame);
            self.frame.slot_bytes += size.next_multiple_of(Type::V256.bytes()) - size;
        }
        while let Some(block) = self.pending.pop() {
            for &next in &graph[block].successors {
                if !std::mem::replace(&mut self.has_frame[next.index()], true) {
                    self.pending.push(next);
                }
            }
        }
        if is_needed && !self.is_worth_putting_off(graph, flow, function) {
            self.has_frame.fill(true);
        }
    }

    /// Adds what a block needs to the frame, and says whether there was anything.
    fn note_needs<I: Isa>(&mut self, function: &Function<I>, allocation: &Allocation, block: Block) -> bool {
        let (mut touched, mut uses_stack) = (RegisterSet::EMPTY, false);
        let mut touch = |location: Option<Location>| match location {
            Some(Location::Register(register)) => touched.insert(register),
            _ => uses_stack = true,
        };
        for index in function.span(block) {
            for &edit in allocation.edits(index) {
                match edit {
                    Edit::Move { from, to, .. } => [from, to],
                    Edit::Constant { to, .. } => [to, to],
                    Edit::Swap(a, b) => [a, b].map(Location::Register),
                }
                .into_iter()
                .for_each(|location| touch(Some(location)));
            }
            match function.operation(index) {
                Operation::Jump => continue,
                Operation::LoadFrame(_) | Operation::StoreFrame(_) => touch(None),
                operation @ (Operation::Call(_) | Operation::Invoke(_)) => {
                    touch(None);
                    self.frame.has_calls = true;
                    // An exception leaves anything in them, so this frame must have the caller's values.
                    if let Operation::Invoke(_) = operation {
                        self.frame.saved = I::CALLEE_SAVED;
                    }
                }
                _ => {}
            }
            function
                .operands(index)
                .iter()
                .for_each(|operand| touch(operand.register.map(Location::Register)));
        }
        self.frame.saved = self.frame.saved | touched & I::CALLEE_SAVED;
        uses_stack || !(touched & I::CALLEE_SAVED).is_empty()
    }

    fn is_worth_putting_off<I: Isa>(&self, graph: &Graph, flow: &Flow, function: &Function<I>) -> bool {
        let (mut prologues, mut has_quick_exit) = (0, false);
        for &block in flow.order().iter().filter(|&&block| !self.has_frame(block)) {
            has_quick_exit |= matches!(
                function.operation(function.exit(block)),
                Operation::Return | Operation::TailCall(_)
            );
            for &next in graph[block].successors.iter().filter(|&&next| self.has_frame(next)) {
                has_quick_exit |= self.is_quick_return[next.index()];
                prologues += usize::from(!self.is_quick_return[next.index()]);
            }
        }
        has_quick_exit && prologues <= MOST_PROLOGUES
    }

    /// Whether the block's instructions run with the frame.
    #[inline]
    pub fn has_frame(&self, block: Block) -> bool {
        self.has_frame[block.index()]
    }

    /// Whether a block starts with the prologue. Where paths merge, each has made the frame by then.
    pub fn starts_with_prologue(&self, graph: &Graph, block: Block) -> bool {
        self.has_frame(block)
            && match graph[block].predecessors[..] {
                [] => true,
                [only] => !self.has_frame(only),
                _ => false,
            }
    }

    /// Whether a jump from `block` leads to a merge that has the frame, while `block` has not.
    pub fn jumps_into_frame(&self, graph: &Graph, block: Block) -> bool {
        !self.has_frame(block)
            && matches!(graph[block].successors[..], [to] if self.has_frame(to) && graph[to].predecessors.len() > 1)
    }

    /// Whether a copy of the block, without the frame, should stand in for a jump into the frame.
    pub fn is_quick_return(&self, block: Block) -> bool {
        self.is_quick_return[block.index()]
    }
}
