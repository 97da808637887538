//! What each instruction means. Validation has refused those of the proposals that are not here.

mod atomic;
mod general;
mod vector;

use super::Translator;
use super::visit::Reader;
use wasmparser::{FrameKind, Operator};

impl Reader for Translator<'_> {
    #[inline]
    fn innermost(&self) -> Option<FrameKind> {
        self.frames.last().map(|frame| frame.kind)
    }

    /// Half of all instructions are one of these, and inlining spares them a second dispatch.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn general(&mut self, operator: &Operator) {
        match *operator {
            Operator::LocalGet { local_index } => self.local_get(local_index),
            Operator::LocalSet { local_index } => self.local_set(local_index),
            Operator::LocalTee { local_index } => self.local_tee(local_index),
            Operator::I32Const { value } => self.push_constant(seaglass_ir::Type::I32, value as u64),
            _ => general::translate(self, operator),
        }
    }

    fn atomic(&mut self, operator: &Operator) {
        atomic::translate(self, operator);
    }

    fn vector(&mut self, operator: &Operator) {
        vector::translate(self, operator);
    }
}
