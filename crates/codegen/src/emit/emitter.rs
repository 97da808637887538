//! What a target sees while it encodes: the places of its operands, labels, and the records for the runtime.

use super::buffer::{Buffer, Label, Mark};
use crate::code::{CallSite, Code, Depth, Relocation, TrapSite};
use crate::isa::Isa;
use crate::machine::{Arg, Operand};
use crate::register::{Location, Register};
use crate::select::Runs;
use rustc_hash::FxHashMap;
use seaglass_ir::{Block, FunctionId, Graph, Position, Trap};
use std::ops::Range;

/// The shape of the frame: the two fields of a [`Depth`].
pub(super) type Shape = (u32, bool);

/// Code that goes after the function's last block.
enum Aside<I: Isa> {
    Trap(Trap),
    Code(Deferred<I>),
}

type Deferred<I> = Box<dyn FnOnce(&mut Emitter<I>) + Send>;

/// Storage that emission keeps from one function to the next.
pub(super) struct Output<I: Isa> {
    pub buffer: Buffer<I>,
    /// Where a jump to each block goes.
    pub labels: Vec<Label>,
    asides: Vec<(Label, Position, Shape, Aside<I>)>,
    tables: FxHashMap<u32, Label>,
    relocations: Vec<(Mark, FunctionId)>,
    depths: Vec<(Mark, Shape)>,
    calls: Vec<(Mark, Option<Label>, Range<u32>)>,
    traps: Vec<(Mark, Trap)>,
    positions: Vec<(Mark, Position)>,
}

impl<I: Isa> Default for Output<I> {
    fn default() -> Self {
        let (buffer, labels, asides, tables, relocations, depths, calls, traps, positions) =
            Default::default();
        Self { buffer, labels, asides, tables, relocations, depths, calls, traps, positions }
    }
}

pub struct Emitter<'a, I: Isa> {
    pub isa: I,
    pub notes: I::Notes,
    pub(super) graph: &'a Graph,
    pub(super) output: &'a mut Output<I>,
    /// The slot of each virtual register that has one.
    pub(super) slots: &'a [u32],
    pub(super) operands: &'a [Operand],
    pub(super) block: Block,
    /// The label of the code that comes after this block.
    pub(super) next: Option<Label>,
    pub(super) position: Position,
    pub(super) shape: Shape,
    /// Whether the function has a wide vector, and whether what is being emitted has one.
    pub has_wide: bool,
    pub is_wide: bool,
}

impl<'a, I: Isa> Emitter<'a, I> {
    /// The shape before the prologue.
    pub(super) const FRAMELESS: Shape = if I::HAS_LINK_REGISTER { (0, true) } else { (8, false) };

    pub(super) fn new(isa: I, graph: &'a Graph, slots: &'a [u32], output: &'a mut Output<I>) -> Self {
        output.buffer.clear();
        output.tables.clear();
        output.depths.clear();
        output.depths.push((Mark::default(), Self::FRAMELESS));
        let (block, position, shape) = (Block::ENTRY, Position::default(), Self::FRAMELESS);
        Self {
            isa,
            notes: I::Notes::default(),
            graph,
            output,
            slots,
            operands: &[],
            block,
            next: None,
            position,
            shape,
            has_wide: false,
            is_wide: false,
        }
    }

    /// Where instructions of known length are appended.
    #[inline]
    pub fn bytes(&mut self) -> &mut Vec<u8> {
        &mut self.output.buffer.bytes
    }

    /// The register of an operand that cannot be in a slot.
    #[inline]
    pub fn register(&self, arg: Arg) -> Register {
        self.operands[usize::from(arg.0)].register.expect("the operand was given a register")
    }

    #[inline]
    pub fn location(&self, arg: Arg) -> Location {
        let operand = &self.operands[usize::from(arg.0)];
        operand.register.map_or_else(|| Location::Slot(self.slots[operand.value.index()]), Location::Register)
    }

    /// The registers of the current instruction's results and temporaries.
    #[inline]
    pub fn definitions(&self) -> impl Iterator<Item = Register> + use<'a, I> {
        self.operands.iter().filter(|operand| operand.role.defines()).filter_map(|operand| operand.register)
    }

    /// The place after all that has been emitted.
    #[inline]
    pub fn mark(&self) -> Mark {
        self.output.buffer.mark()
    }

    pub fn new_label(&mut self) -> Label {
        self.output.buffer.new_label()
    }

    pub fn bind(&mut self, label: Label) {
        self.output.buffer.bind(label);
        self.notes = I::Notes::default();
    }

    /// Emits a branch, or another instruction whose length depends on where its label is.
    #[inline]
    pub fn reach(&mut self, reach: I::Reach, label: Label) {
        self.output.buffer.reach(reach, label);
    }

    /// Has [`Isa::patch`] complete the instruction just emitted, at this index into [`Self::bytes`].
    pub fn refer(&mut self, field: usize, label: Label) {
        self.output.buffer.refer(field, label);
    }

    /// The label of a constant of 4, 8 or 16 bytes, or of 32 that have those bits twice.
    pub fn constant(&mut self, bits: u128, size: u32) -> Label {
        self.output.buffer.constant(bits, size)
    }

    /// The label of one of the current block's successors.
    pub fn successor(&self, index: usize) -> Label {
        self.output.labels[self.graph[self.block].successors[index].index()]
    }

    /// Ends a block with a jump, unless the label comes next anyway.
    pub fn jump(&mut self, label: Label) {
        if self.next != Some(label) {
            self.reach(I::JUMP, label);
        }
    }

    /// Ends a block: to its first successor if this conditional branch is taken, else to its second.
    pub fn branch(&mut self, branch: I::Reach) {
        self.branch_between(branch, self.successor(0), self.successor(1));
    }

    /// As [`Self::branch`], to any two labels.
    pub fn branch_between(&mut self, branch: I::Reach, taken: Label, other: Label) {
        let (branch, taken, other) =
            if self.next == Some(taken) { (I::invert(branch), other, taken) } else { (branch, taken, other) };
        self.reach(branch, taken);
        self.jump(other);
    }

    /// Ends a block with a switch by comparisons. `compare` emits one with the end of a run, and gives the
    /// branch for an index below that.
    pub fn switch_by_runs(&mut self, runs: Runs, mut compare: impl FnMut(&mut Self, u16) -> I::Reach) {
        let [bounded @ .., (_, last)] = runs.as_slice() else { unreachable!("a switch has a default") };
        let last = self.successor((*last).into());
        for (at, &(end, successor)) in bounded.iter().enumerate() {
            let (is_below, label) = (compare(self, end), self.successor(successor.into()));
            if at + 1 == bounded.len() {
                return self.branch_between(is_below, label, last);
            }
            self.reach(is_below, label);
        }
        self.jump(last);
    }

    /// For the current block's `Switch`: the label of its jump table, and that of its default. Each entry,
    /// the default as the last one too, is the signed 32-bit distance from the table's start to the target.
    pub fn jump_table(&mut self, table: u32) -> (Label, Label) {
        let (successors, entries) = (&self.graph[self.block].successors, &self.graph.tables[table as usize]);
        let Output { buffer, labels, tables, .. } = &mut *self.output;
        let target = |&entry: &u32| labels[successors[entry as usize].index()];
        let label = *tables.entry(table).or_insert_with(|| buffer.table(entries.iter().map(target)));
        (label, target(&entries[entries.len() - 1]))
    }

    /// Says that a fault of the next instruction is this trap.
    #[inline]
    pub fn trap_site(&mut self, trap: Trap) {
        self.note_position();
        self.output.traps.push((self.output.buffer.mark(), trap));
    }

    /// The label of code, out of the way, that traps at the current position.
    pub fn trap_label(&mut self, trap: Trap) -> Label {
        self.add_aside(Aside::Trap(trap))
    }

    /// The label of rare code, out of the way. It cannot ask for operands, and must end with a jump.
    pub fn aside(&mut self, emit: impl FnOnce(&mut Emitter<I>) + Send + 'static) -> Label {
        self.add_aside(Aside::Code(Box::new(emit)))
    }

    fn add_aside(&mut self, aside: Aside<I>) -> Label {
        let label = self.new_label();
        self.output.asides.push((label, self.position, self.shape, aside));
        label
    }

    /// Says that the next instruction is a direct call, or tail call.
    pub fn relocation(&mut self, callee: FunctionId) {
        self.output.relocations.push((self.output.buffer.mark(), callee));
    }

    /// Says, for the instructions that follow, how far the stack pointer is from the caller's, and whether
    /// the return address is in the link register.
    pub fn set_depth(&mut self, bytes: u32, returns_by_link: bool) {
        if self.shape != (bytes, returns_by_link) {
            self.shape = (bytes, returns_by_link);
            set_from(&mut self.output.depths, self.output.buffer.mark(), self.shape);
        }
    }

    /// Gives the code from here on the current position.
    #[inline]
    pub(super) fn note_position(&mut self) {
        if self.output.positions.last().is_none_or(|last| last.1 != self.position) {
            set_from(&mut self.output.positions, self.output.buffer.mark(), self.position);
        }
    }

    /// Says that the last instruction was a call.
    pub(super) fn call_site(&mut self, handler: Option<Label>, references: Range<u32>) {
        self.output.calls.push((self.output.buffer.mark(), handler, references));
    }

    pub(super) fn trap(&mut self, trap: Trap) {
        self.trap_site(trap);
        I::trap(self);
    }

    pub(super) fn finish(mut self, code: &mut Code) {
        (self.next, self.is_wide) = (None, false);
        while let Some((label, position, shape, aside)) = self.output.asides.pop() {
            self.bind(label);
            self.position = position;
            self.set_depth(shape.0, shape.1);
            match aside {
                Aside::Trap(trap) => self.trap(trap),
                Aside::Code(emit) => {
                    self.note_position();
                    emit(&mut self);
                }
            }
        }
        let Output { buffer, relocations, depths, calls, traps, positions, .. } = self.output;
        let end = buffer.mark();
        buffer.finish(&mut code.bytes);
        let at = |mark| buffer.resolve(mark);
        (code.entry, code.instructions_end) = (at(buffer.origin), at(end));
        code.tables_start = buffer.tables_start();
        code.relocations
            .extend(relocations.drain(..).map(|(mark, callee)| Relocation { offset: at(mark), callee }));
        code.trap_sites.extend(traps.drain(..).map(|(mark, trap)| TrapSite { offset: at(mark), trap }));
        code.positions.extend(positions.drain(..).map(|(mark, position)| (at(mark), position)));
        let depth = |(mark, (bytes, returns_by_link))| Depth { offset: at(mark), bytes, returns_by_link };
        code.depths.extend(depths.drain(..).map(depth));
        code.call_sites.extend(calls.drain(..).map(|(mark, handler, references)| CallSite {
            return_offset: at(mark),
            handler: handler.map(|label| buffer.resolve_label(label)),
            references,
        }));
    }
}

/// Starts a run of code with this property, in place of a run that stayed empty.
fn set_from<T>(runs: &mut Vec<(Mark, T)>, mark: Mark, property: T) {
    runs.pop_if(|last| last.0 == mark);
    runs.push((mark, property));
}
