//! Starting a function at one of its loops, so that a running call can move to better code.
//!
//! The parameters are then the locals that are live at the loop, followed by the operand stack. The whole
//! function is translated as usual, but its own start is unreachable; instead a *resuming* path joins the
//! usual one just before the loop. To jump straight into a nest of loops would make it irreducible, so the
//! path enters each loop of the nest by its header, where a flag leads it on to the next:
//!
//! ```text
//! entry ──► outer header ──resuming──► join ──► inner header
//!               └──► the outer loop's first part ──┘
//! ```
//!
//! An operand may be defined where the resuming path does not go. So on the way to the loop the operand
//! stack is kept in variables too, and is read from them wherever the two paths may have met.
//!
//! The path brings null for each reference that it has no use for, even one whose type has no null. Code that
//! only the usual path reaches trusts that type, so it gets such a reference through a `Refine`, and no load
//! from it can be hoisted onto the resuming path.

use super::liveness::{Label, TRACKED_LOCALS};
use super::survey::Region;
use super::{Translator, machine_type};
use seaglass_ir::{Block, Odds, Op, Type, Value, Values, Variable};
use wasmparser::FrameKind;

/// Limits on the loops that can be resumed, which keep the work for each one constant.
const MAX_LOCALS: usize = 384;
const MAX_OPERANDS: usize = 64;
const MAX_NESTED_LOOPS: u32 = 16;

/// The variables that come after the locals: the flag, then the operands.
pub(super) const EXTRA_VARIABLES: u32 = 1 + MAX_OPERANDS as u32;

pub(super) struct Resumption {
    /// The offset of the loop.
    target: u32,
    header: Label,
    /// Where the resuming path has got to, until it reaches the loop.
    path: Option<Block>,
    locals: Vec<(Variable, Value)>,
    /// The parameters for the operands that the path has met so far.
    operands: Vec<Value>,
    /// How many of the open constructs were open at the loop.
    frames: usize,
}

impl Translator<'_> {
    fn live_locals(&self, label: Label) -> impl Iterator<Item = (Variable, Type)> {
        let live =
            (0..).zip(self.locals).filter(move |&(local, _)| self.survey.liveness.is_live(label, local));
        live.map(|(local, &ty)| (Variable(local), machine_type(ty)))
    }

    /// At a loop's header: the arguments with which to resume there, if that can be done.
    pub(super) fn resumption_arguments(&mut self, region: &Region) -> Option<Values> {
        let frame = *self.frame();
        if self.locals.len() > TRACKED_LOCALS as usize
            || self.stack.len() > MAX_OPERANDS
            || frame.loops > MAX_NESTED_LOOPS
            || frame.is_in_catch
        {
            return None;
        }
        let locals: Vec<_> = self.live_locals(region.label).collect();
        (locals.len() <= MAX_LOCALS).then(|| {
            let values = locals.into_iter().map(|(local, ty)| self.b.get(local, ty));
            values.chain(self.stack.iter().copied()).collect()
        })
    }

    /// Starts the function at the loop at offset `target`.
    pub(super) fn start_resuming(&mut self, target: u32) {
        let regions = &self.survey.regions;
        let header = regions[regions.partition_point(|region| region.open <= target) - 1].label;
        let locals: Vec<_> = self.live_locals(header).collect();
        let locals =
            locals.into_iter().map(|(local, ty)| (local, self.b.graph_mut().add_param(Block::ENTRY, ty)));
        let locals = locals.collect();
        let path = self.b.new_block(&[]);
        self.b.jump(path, &[]);
        self.resumption =
            Some(Resumption { target, header, path: Some(path), locals, operands: Vec::new(), frames: 0 });
    }

    /// Whether the loop to resume is ahead, and in this region.
    pub(super) fn leads_to_resumption(&self, region: &Region) -> bool {
        self.resumption
            .as_ref()
            .is_some_and(|resumption| resumption.path.is_some() && resumption.target < region.close)
    }

    fn flag(&self) -> Variable {
        Variable(self.locals.len() as u32)
    }

    fn operand_variable(&self, index: usize) -> Variable {
        Variable(self.flag().0 + 1 + index as u32)
    }

    fn set_flag(&mut self, is_resuming: bool) {
        let value = self.b.i32(is_resuming.into());
        self.b.set(self.flag(), value);
    }

    /// Where a construct opens.
    #[inline]
    pub(super) fn save_operands(&mut self) {
        if self.resumption.as_ref().is_some_and(|resumption| resumption.path.is_some()) {
            for index in 0..self.stack.len().min(MAX_OPERANDS) {
                self.b.set(self.operand_variable(index), self.stack[index]);
            }
        }
    }

    /// Where a region of the innermost construct has closed: cuts the operand stack to `height`.
    #[inline]
    pub(super) fn restore_operands(&mut self, height: usize) {
        self.stack.truncate(height);
        if self.resumption.as_ref().is_some_and(|resumption| self.frames.len() <= resumption.frames) {
            self.reload_operands();
        }
    }

    /// Where a construct has closed.
    #[inline]
    pub(super) fn leave_frame(&mut self) {
        self.frames.pop();
        if let Some(resumption) = &mut self.resumption {
            resumption.frames = resumption.frames.min(self.frames.len());
        }
    }

    fn reload_operands(&mut self) {
        for index in 0..self.stack.len() {
            self.stack[index] = self.b.get(self.operand_variable(index), self.b.ty(self.stack[index]));
        }
    }

    /// Before a loop whose parameters start at `height`: joins the resuming path, if that comes this way.
    /// Gives the flag if the path is to go on to an inner loop.
    pub(super) fn join_resumption(&mut self, region: &Region, height: usize) -> Option<Variable> {
        if !self.leads_to_resumption(region) {
            return None;
        }
        debug_assert_eq!(self.frame().kind, FrameKind::Loop);
        let mut resumption = self.resumption.take()?;
        let has_arrived = resumption.target == self.offset;
        let join = self.b.new_block(&[]);
        self.set_flag(false);
        self.b.jump(join, &[]);

        self.b.bind(resumption.path.take()?);
        self.set_flag(!has_arrived);
        resumption.locals.iter().for_each(|&(local, param)| self.b.set(local, param));
        for index in 0..self.stack.len() {
            let ty = self.b.ty(self.stack[index]);
            // The path does not look at the parameters of a loop that it only passes through.
            let value = if index < height || has_arrived {
                if index == resumption.operands.len() {
                    resumption.operands.push(self.b.graph_mut().add_param(Block::ENTRY, ty));
                }
                resumption.operands[index]
            } else {
                self.b.zero(ty)
            };
            self.b.set(self.operand_variable(index), value);
        }
        self.b.jump(join, &[]);

        self.bind_label(join, region.label);
        self.reload_operands();
        if has_arrived {
            resumption.frames = self.frames.len();
        }
        self.resumption = Some(resumption);
        (!has_arrived).then(|| self.flag())
    }

    /// At the header of a loop that the resuming path only passes through.
    pub(super) fn split_resumption(&mut self, flag: Variable) {
        let is_resuming = self.b.get(flag, Type::I32);
        let (path, usual) = self.b.branch(is_resuming, Odds::UNLIKELY);
        self.resumption.as_mut().expect("the flag belongs to a resumption").path = Some(path);
        self.b.bind(usual);
        self.set_flag(false);
        for index in self.frame().height..self.stack.len() {
            self.stack[index] = self.anchor(self.stack[index]);
        }
    }

    /// The value of a local, to read. It is kept from the resuming path if that may have left it null.
    #[inline]
    pub(super) fn anchor_local(&mut self, local: u32, value: Value) -> Value {
        match &self.resumption {
            Some(resumption) if !self.survey.liveness.is_live(resumption.header, local) => self.anchor(value),
            _ => value,
        }
    }

    fn anchor(&mut self, value: Value) -> Value {
        let may_be_placeholder = matches!(self.b.graph().op(value), Op::Param(_) | Op::Const(_));
        if self.b.ty(value) != Type::Ref || !may_be_placeholder {
            return value;
        }
        let anchored = self.b.emit(Op::Refine, &[value]);
        self.note_type(anchored, self.type_of(value));
        anchored
    }
}
