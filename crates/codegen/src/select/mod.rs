//! Instruction selection.
//!
//! Blocks and nodes are visited backward, so every use of a value is selected before the value. A node is
//! selected only if it has an effect or some instruction has asked for it. To fold a node into its user, a
//! target therefore just asks for that node's operands instead.
//!
//! To make an instruction, a target declares its operands and then pushes it:
//!
//! ```text
//! let (left, right) = (s.read(a), s.read_or_slot_late(b));
//! let result = s.define_over(node, &[left]);
//! s.push(Subtract { result, left, right });
//! ```

mod convention;
mod operands;
mod patterns;

pub use operands::Source;
pub use patterns::Runs;
pub(crate) use patterns::upper_bound;

use crate::isa::Isa;
use crate::machine::{BlockCode, Constant, Function, Instruction, Operation, Origin, Role, Virtual};
use seaglass_ir::analysis::{Flow, Uses, refill};
use seaglass_ir::{
    Access, AliasClass, Block, Effect, Format, Graph, Node, Op, Position, Sign, Trap, Type, Value,
};
use smallvec::SmallVec;

/// Storage that selection keeps from one function to the next.
#[derive(Default)]
pub(crate) struct Scratch {
    uses: Uses,
    /// Whether an instruction reads the value.
    is_wanted: Vec<bool>,
    /// For each node, how many effects that no load may pass come before it.
    epochs: Vec<u32>,
    /// The virtual register of each value that only renames another.
    virtuals: Vec<Virtual>,
}

pub struct Selector<'a, I: Isa> {
    pub isa: I,
    pub graph: &'a Graph,
    function: &'a mut Function<I>,
    scratch: &'a mut Scratch,
    block: Block,
    root: Value,
    position: Position,
    /// Where the operands of the instruction in the making start.
    first_operand: usize,
}

pub(crate) fn select<I: Isa>(
    isa: I,
    graph: &Graph,
    flow: &Flow,
    scratch: &mut Scratch,
    function: &mut Function<I>,
) {
    scratch.uses.compute(graph, flow);
    let (block, root, position) = (Block::ENTRY, Value::NONE, Position::default());
    let mut s = Selector { isa, graph, function, scratch, block, root, position, first_operand: 0 };
    s.prepare(flow);
    for &block in flow.order().iter().rev() {
        s.select_block(block);
    }
    // Everything was pushed back to front.
    let count = function.instructions.len() as u32;
    function.instructions.reverse();
    for &block in flow.order() {
        let range = &mut function.blocks[block.index()].instructions;
        *range = count - range.end..count - range.start;
    }
}

impl<I: Isa> Selector<'_, I> {
    fn prepare(&mut self, flow: &Flow) {
        let (graph, function, scratch) = (self.graph, &mut *self.function, &mut *self.scratch);
        function.instructions.clear();
        function.operands.clear();
        function.params.clear();
        function.constants.clear();
        function.types.clear();
        function.origins.clear();
        function.widest = Type::V128;
        refill(&mut function.blocks, graph.block_count(), BlockCode::default());
        for value in (0..graph.value_count() as u32).map(Value) {
            let mut constant = |constant: Constant| {
                function.constants.push(constant);
                Origin::Constant(function.constants.len() as u32 - 1)
            };
            let origin = match graph.op(value) {
                Op::Const(bits) => constant(Constant::Bits(bits.0.into())),
                Op::VConst(index) => constant(Constant::Bits(graph.vectors[index as usize])),
                Op::Load(access) if is_context_word(graph, value, access) => {
                    constant(Constant::ContextWord(access.offset as u32))
                }
                Op::Context => Origin::Pinned(I::CONTEXT),
                Op::Base => Origin::Pinned(I::BASE),
                _ => Origin::Computed,
            };
            function.types.push(graph.ty(value));
            function.origins.push(origin);
        }
        if function.types.contains(&Type::V256) {
            function.widest = Type::V256;
        }
        refill(&mut scratch.is_wanted, graph.value_count(), false);
        refill(&mut scratch.epochs, graph.value_count(), 0);
        scratch.virtuals.clear();
        scratch.virtuals.extend((0..graph.value_count() as u32).map(Virtual));
        let (mut epoch, mut last_trap) = (0, None::<Trap>);
        for &block in flow.order() {
            epoch += 1;
            for &node in &graph[block].nodes {
                let Node { op, args, .. } = graph[node];
                // Loads that trap alike may pass each other.
                if let Op::Load(access) = op
                    && access.trap.is_some()
                {
                    epoch += u32::from(std::mem::replace(&mut last_trap, access.trap) != access.trap);
                }
                scratch.epochs[node.index()] = epoch;
                epoch += u32::from(op.is_required() && op.effect() != Effect::Reads);
                if op.passes_through() || op == Op::Extend(Sign::Unsigned) {
                    scratch.virtuals[node.index()] = scratch.virtuals[args[0].index()];
                }
            }
        }
    }

    fn select_block(&mut self, block: Block) {
        let (graph, start) = (self.graph, self.function.instructions.len() as u32);
        self.block = block;
        for &node in graph[block].nodes.iter().rev() {
            let is_renaming = self.scratch.virtuals[node.index()].0 != node.0;
            let is_computed = self.function.origins[node.index()] == Origin::Computed;
            let is_wanted = self.scratch.is_wanted[node.index()] && is_computed && !is_renaming;
            let is_taken = self.scratch.epochs[node.index()] == TAKEN;
            if is_wanted || graph.op(node).is_required() && !is_taken {
                (self.root, self.position) = (node, graph[node].position);
                self.in_order(|s| s.select_node(node));
            }
        }
        self.in_order(|s| s.select_entry(block));
        self.function.blocks[block.index()].instructions = start..self.function.instructions.len() as u32;
    }

    /// Lets `select` push instructions front to back.
    fn in_order(&mut self, select: impl FnOnce(&mut Self)) {
        let start = self.function.instructions.len();
        select(self);
        debug_assert_eq!(self.first_operand, self.function.operands.len(), "operands without an instruction");
        self.function.instructions[start..].reverse();
    }

    fn select_node(&mut self, node: Value) {
        let graph = self.graph;
        let Node { op, args: [operand, ..], ty, .. } = graph[node];
        match op {
            Op::Call(_) | Op::Invoke(_) | Op::TailCall(_) | Op::Return => self.select_transfer(node),
            Op::Jump => self.select_jump(node),
            Op::Trap(trap) => self.push_shared(Operation::Trap(trap)),
            Op::LoadFrame(variable) => {
                self.define(node);
                self.push_shared(Operation::LoadFrame(variable));
            }
            Op::StoreFrame(variable) => {
                self.read(operand);
                self.push_shared(Operation::StoreFrame(variable));
            }
            // The collector updates one of the two, so they cannot be the same virtual register.
            Op::OffsetOf | Op::ObjectAt | Op::Tag | Op::Untag => self.copy(node, operand),
            Op::Bitcast if ty.is_traced() || graph.ty(operand).is_traced() => self.copy(node, operand),
            _ => I::select(self, node),
        }
    }

    fn select_jump(&mut self, jump: Value) {
        let graph = self.graph;
        let mut arguments = SmallVec::<[Virtual; 16]>::new();
        for (&param, &argument) in
            graph[graph[self.block].successors[0]].params.iter().zip(graph.operands(jump))
        {
            if self.scratch.uses.count(param) == 0 {
                continue;
            }
            let mut argument = argument.resolve(self);
            if let Origin::Constant(index) = self.function.origin(argument)
                && let Constant::ContextWord(_) = self.function.constants[index as usize]
            {
                let word = argument;
                argument = self.fresh(self.function.ty(word));
                self.copy(argument, word);
            }
            arguments.push(argument);
        }
        for argument in arguments {
            self.operand(argument, Role::Argument, None);
        }
        self.push_shared(Operation::Jump);
    }

    fn push_shared(&mut self, operation: Operation<I::Instruction>) {
        let operands = self.first_operand as u32..self.function.operands.len() as u32;
        self.first_operand = self.function.operands.len();
        self.function.instructions.push(Instruction { operation, operands, position: self.position });
    }

    /// Adds an instruction, whose operands are those declared since the last one.
    #[inline]
    pub fn push(&mut self, instruction: I::Instruction) {
        self.push_shared(Operation::Target(instruction));
    }

    /// Defines `to` as a copy of `from`, which often needs no code.
    pub fn copy(&mut self, to: impl Source, from: impl Source) {
        let from = self.read(from);
        self.define_over(to, &[from]);
        self.push_shared(Operation::Copy);
    }

    /// Makes `result` the value of `node`. If it is fresh and the last instruction defines it, that
    /// instruction defines the node instead.
    #[inline]
    pub fn conclude(&mut self, node: Value, result: Virtual) {
        let Function { operands, types, origins, .. } = &mut *self.function;
        let is_newest = result.index() + 1 == types.len() && result.index() >= self.graph.value_count();
        match operands.last_mut() {
            Some(last) if is_newest && last.value == result && last.role.defines() => {
                last.value = Virtual(node.0);
                types.pop();
                origins.pop();
            }
            _ => self.copy(node, result),
        }
    }

    /// The block whose node is being selected.
    pub fn block(&self) -> Block {
        self.block
    }

    /// The node being selected.
    #[inline]
    pub fn root(&self) -> Value {
        self.root
    }

    /// How many nodes use a value.
    #[inline]
    pub fn use_count(&self, value: Value) -> u32 {
        self.scratch.uses.count(value)
    }

    /// Whether folding a node into its user is pure gain: there is no other, and both are in this block.
    #[inline]
    pub fn can_cover(&self, value: Value) -> bool {
        self.use_count(value) == 1 && self.graph.home(value) == self.block
    }

    /// Whether `value` is a load that its only user may perform, in the place of the node being selected.
    /// That user must be the node being selected, or one that it covers.
    #[inline]
    pub fn can_take_load(&self, value: Value) -> bool {
        matches!(self.graph.op(value), Op::Load(_))
            && self.use_count(value) == 1
            // An instruction that looked through the user has asked for the value, and it is loaded once.
            && !self.scratch.is_wanted[value.index()]
            && self.scratch.epochs[value.index()] == self.scratch.epochs[self.root.index()]
    }

    /// Promises that the next instruction performs a load that [`Self::can_take_load`] allows, and
    /// reports its trap.
    pub fn take_load(&mut self, load: Value) {
        debug_assert!(self.can_take_load(load));
        self.scratch.epochs[load.index()] = TAKEN;
        if self.graph.op(self.root).effect() != Effect::Checks {
            self.position = self.graph[load].position;
        }
    }
}

/// The epoch of a load that another instruction performs.
const TAKEN: u32 = u32::MAX;

fn is_context_word(graph: &Graph, load: Value, access: Access) -> bool {
    let Node { args: [base, index, _], ty, .. } = graph[load];
    let is_plain = matches!(
        access,
        Access { offset: 0.., class: AliasClass::IMMUTABLE, format: Format::Whole, trap: None, .. }
    );
    is_plain && ty.is_integer() && index == Value::NONE && graph.op(base) == Op::Context
}
