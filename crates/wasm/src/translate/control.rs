//! Structured control: blocks, loops, conditionals and branches.

use super::liveness::Label;
use super::survey::Region;
use super::visit::table_depths;
use super::{Translator, classes, machine_types};
use crate::types::ValType;
use seaglass_ir::{Block, ClassSet, Op, Value, Values, Variable};
use smallvec::SmallVec;
use wasmparser::{BlockType, BrTable, FrameKind};

/// An open construct. The first is the function.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub kind: FrameKind,
    signature: BlockType,
    /// The number of the region that is being translated.
    pub region: u32,
    /// The height of the operand stack outside. Next on the stack, an `if` keeps the arguments of its
    /// second arm, and a `catch` its exception.
    pub height: usize,
    /// How many values a branch to the construct takes.
    arity: usize,
    /// Where a branch goes. Unless that is a loop's header, it is made for the first branch.
    target: Option<Block>,
    /// The path not yet translated: an `if`'s second arm, a `try`'s handler, or the next `catch`.
    pub alternative: Option<Block>,
    /// The index of the frame that takes exceptions from inside this one.
    pub handler: Option<usize>,
    /// Where the clauses of a `try_table` start in the list of open clauses.
    pub first_clause: usize,
    /// How many loops this construct is or is in, and whether any construct is at a legacy `catch`.
    pub loops: u32,
    pub is_in_catch: bool,
    /// The offset of the innermost of those loops.
    pub innermost_loop: Option<u32>,
    /// The offset of the last `br_table` that named this construct, and the arm that it gave it.
    last_arm: (u32, u32),
}

impl<'a> Translator<'a> {
    pub(super) fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("the function has not ended")
    }

    pub(super) fn frame_index(&self, depth: u32) -> usize {
        self.frames.len() - 1 - depth as usize
    }

    pub(super) fn region(&self, frame: &Frame) -> &'a Region {
        &self.survey.regions[frame.region as usize]
    }

    fn params(&self, signature: BlockType) -> &'a [ValType] {
        match signature {
            BlockType::FuncType(ty) => &self.module.types[ty as usize].func().params,
            _ => &[],
        }
    }

    fn results(&self, signature: BlockType) -> SmallVec<[ValType; 2]> {
        match signature {
            BlockType::Empty => SmallVec::new(),
            BlockType::Type(ty) => SmallVec::from_slice(&[self.module.val_type(ty)]),
            BlockType::FuncType(ty) => SmallVec::from_slice(&self.module.types[ty as usize].func().results),
        }
    }

    pub(super) fn open_function(&mut self, ty: u32) {
        self.push_frame(FrameKind::Block, BlockType::FuncType(ty), 0);
    }

    /// Opens a construct, whose parameters are on top of the stack.
    pub(super) fn open(&mut self, kind: FrameKind, signature: BlockType) {
        self.save_operands();
        self.push_frame(kind, signature, self.stack.len() - self.params(signature).len());
    }

    fn push_frame(&mut self, kind: FrameKind, signature: BlockType, height: usize) {
        let arity = match signature {
            _ if kind == FrameKind::Loop => self.params(signature).len(),
            BlockType::Empty => 0,
            BlockType::Type(_) => 1,
            BlockType::FuncType(ty) => self.module.types[ty as usize].func().results.len(),
        };
        let outside = self.frames.last().copied();
        self.frames.push(Frame {
            kind,
            signature,
            region: self.next_region,
            height,
            arity,
            target: None,
            alternative: None,
            handler: outside.and_then(|outside| outside.handler),
            loops: outside.map_or(0, |outside| outside.loops) + u32::from(kind == FrameKind::Loop),
            is_in_catch: outside.is_some_and(|outside| outside.is_in_catch),
            innermost_loop: (kind == FrameKind::Loop)
                .then_some(self.offset)
                .or(outside.and_then(|outside| outside.innermost_loop)),
            first_clause: self.clauses.len(),
            last_arm: (0, 0),
        });
        self.next_region += 1;
    }

    /// Leaves the innermost construct's region for the construct's end, and opens its next region.
    pub(super) fn divide(&mut self, kind: FrameKind) -> Frame {
        self.branch(0);
        let (closed, region) = (*self.frame(), self.next_region);
        let is_in_catch = closed.is_in_catch || kind != FrameKind::Else;
        *self.frame() = Frame { kind, region, is_in_catch, alternative: None, ..closed };
        self.next_region += 1;
        closed
    }

    /// Continues in a block where paths meet, with only the locals that are live at its label.
    pub(super) fn bind_label(&mut self, block: Block, label: Label) -> Values {
        let (liveness, locals) = (&self.survey.liveness, self.locals.len() as u32);
        self.b.bind_keeping(block, &|Variable(index)| index >= locals || liveness.is_live(label, index))
    }

    pub(super) fn loop_(&mut self, signature: BlockType) {
        self.charge_fuel();
        self.open(FrameKind::Loop, signature);
        let frame = *self.frame();
        let region = self.region(&frame);
        let detour = self.join_resumption(region, frame.height);

        let mut assigned = SmallVec::<[u32; 32]>::new();
        if !self.b.are_variables_in_frame() {
            let is_live = |&&local: &&u32| self.survey.liveness.is_live(region.label, local);
            assigned.extend(self.survey.assigned(region).iter().filter(is_live).copied());
            assigned.sort_unstable();
            assigned.dedup();
        }
        let fuel = if self.settings.fuel { ClassSet::of(classes::FUEL) } else { ClassSet::NONE };
        let variables = assigned.into_iter().map(Variable).chain(detour);
        let (header, params) =
            self.b.start_loop(&self.stack[frame.height..], variables, region.writes.union(fuel));
        self.frame().target = Some(header);
        self.stack.truncate(frame.height);
        self.push_all(&params, self.params(signature));

        if let Some(resuming) = detour {
            self.split_resumption(resuming);
        }
        self.probe_loop(region);
    }

    pub(super) fn if_(&mut self, signature: BlockType) {
        let condition = self.pop();
        self.open(FrameKind::If, signature);
        let (yes, no) = self.fork(condition);
        self.frame().alternative = Some(no);
        let height = self.frame().height;
        self.stack.extend_from_within(height..);
        self.b.bind(yes);
    }

    pub(super) fn else_(&mut self) {
        let first_arm = self.divide(FrameKind::Else);
        self.start_second_arm(&first_arm);
    }

    fn start_second_arm(&mut self, frame: &Frame) {
        self.b.bind(frame.alternative.expect("an `if` has a second arm"));
        self.restore_operands(frame.height + self.params(frame.signature).len());
    }

    pub(super) fn end(&mut self) {
        self.close(0);
    }

    /// Closes a construct. What it does not catch goes to the handler `delegate` constructs further out.
    pub(super) fn close(&mut self, delegate: u32) {
        self.charge_fuel();
        let frame = *self.frame();
        if self.frames.len() == 1 {
            self.branch(0);
            return self.frames.clear();
        }
        if frame.kind == FrameKind::If {
            self.branch(0);
            self.start_second_arm(&frame);
        } else if frame.alternative.is_some() {
            self.branch(0);
            self.finish_handler(&frame, delegate);
        }
        self.clauses.truncate(frame.first_clause);

        let types = self.results(frame.signature);
        let values = match self.frame().target.filter(|_| frame.kind != FrameKind::Loop) {
            Some(target) => {
                self.branch(0);
                self.bind_label(target, self.region(&frame).label)
            }
            None if self.b.is_reachable() => self.pop_many(types.len()),
            None => machine_types(&types).into_iter().map(|ty| self.b.zero(ty)).collect(),
        };
        self.restore_operands(frame.height);
        self.leave_frame();
        self.push_all(&values, &types);
    }

    /// Goes to a label, and leaves the operand stack as it is.
    pub(super) fn branch(&mut self, depth: u32) {
        self.charge_fuel();
        if !self.b.is_reachable() {
            return;
        }
        let index = self.frame_index(depth);
        let Frame { arity, target, signature, .. } = self.frames[index];
        let first = self.stack.len() - arity;
        if index == 0 {
            return self.b.ret(&self.stack[first..]);
        }
        let target = target.unwrap_or_else(|| {
            let types = machine_types(&self.results(signature));
            self.b.new_block(&types)
        });
        self.b.jump(target, &self.stack[first..]);
        self.frames[index].target = Some(target);
    }

    pub(super) fn return_(&mut self) {
        self.branch(self.frames.len() as u32 - 1);
    }

    pub(super) fn br_if(&mut self, depth: u32) {
        let condition = self.pop();
        self.branch_if(condition, depth, |_| {});
    }

    /// Goes to a label if the condition is true, with whatever `prepare` pushes on that path alone.
    pub(super) fn branch_if(&mut self, condition: Value, depth: u32, prepare: impl FnOnce(&mut Self)) {
        let (taken, not_taken) = self.fork(condition);
        let height = self.stack.len();
        self.b.bind(taken);
        prepare(self);
        self.branch(depth);
        self.stack.truncate(height);
        self.b.bind(not_taken);
    }

    pub(super) fn br_table(&mut self, targets: &BrTable) {
        let index = self.pop();
        self.charge_fuel();
        let mut depths = SmallVec::<[u32; 16]>::new();
        let table = table_depths(targets).map(|depth| {
            let frame = self.frame_index(depth);
            let (offset, arm) = &mut self.frames[frame].last_arm;
            if *offset != self.offset {
                (*offset, *arm) = (self.offset, depths.len() as u32);
                depths.push(depth);
            }
            *arm
        });
        let table = table.collect();
        let weights = self.arm_weights(depths.len());
        for (number, arm) in self.b.switch(index, table, &weights).into_iter().enumerate() {
            self.b.bind(arm);
            self.probe_arm(number as u32);
            self.branch(depths[number]);
        }
    }

    pub(super) fn select(&mut self, ty: Option<wasmparser::ValType>) {
        let operands: [Value; 3] = self.pop_array();
        let value = self.b.emit(Op::Select, &operands);
        match ty {
            Some(ty) => self.push_typed(value, self.module.val_type(ty)),
            None => self.push(value),
        }
    }
}
