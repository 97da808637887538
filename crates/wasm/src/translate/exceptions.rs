//! Exceptions, in the standard form and the legacy one.
//!
//! Entering a `try` emits nothing. Each call inside it gets an exception edge to the construct's one
//! *landing* block, and a `throw` jumps there. The landing block is filled in when the construct's body
//! closes: it tries the clauses in turn, and hands what none takes to the next landing block out.
//!
//! An exception is a heap object whose header is its tag. Code whose base register holds the heap makes
//! and reads it in place; other code asks builtins, and passes the payload through the transfer area.

use super::control::Frame;
use super::objects::field_access;
use super::visit::clause_parts;
use super::{Translator, machine_type};
use crate::builtin::Builtin;
use crate::context;
use crate::types::{HeapType, RefType, ValType};
use seaglass_codegen::abi::TRANSFER_CELL;
use seaglass_heap::layout::HEADER;
use seaglass_ir::{Access, AliasClass, Allocation, Block, Condition, Odds, Op, Sign, Trap, Type, Value};
use wasmparser::{BlockType, Catch, FrameKind};

const EXCEPTION: ValType = ValType::Ref(RefType { nullable: false, heap: HeapType::Exn });

fn transfer_cell(index: usize) -> Access {
    Access::new(AliasClass::VOLATILE, index as i32 * TRANSFER_CELL as i32)
}

impl Translator<'_> {
    pub(super) fn try_(&mut self, kind: FrameKind, signature: BlockType, clauses: &[Catch]) {
        self.open(kind, signature);
        self.clauses.extend(clauses);
        self.frame().handler = Some(self.frame_index(0));
    }

    /// The block that takes exceptions from just inside the construct at `depth`, if this function has one.
    pub(super) fn landing(&mut self, depth: u32) -> Option<Block> {
        let handler = self.frames[self.frame_index(depth)].handler?;
        Some(*self.frames[handler].alternative.get_or_insert_with(|| self.b.new_block(&[Type::Ref])))
    }

    /// Continues where the exceptions arrive that a closed region of a `try` has not dealt with, and leaves
    /// the exception as the construct's only operand.
    fn take_exception(&mut self, closed: &Frame) -> Value {
        self.frame().handler = self.frames[self.frame_index(1)].handler;
        let exception = match (closed.alternative, closed.kind) {
            (None, _) => self.b.zero(Type::Ref),
            (Some(next_clause), FrameKind::LegacyCatch) => {
                self.b.bind(next_clause);
                self.stack[closed.height]
            }
            (Some(landing), _) => self.bind_label(landing, self.region(closed).second_label())[0],
        };
        self.restore_operands(closed.height);
        self.push_typed(exception, EXCEPTION);
        exception
    }

    /// A legacy `catch` or `catch_all`.
    pub(super) fn catch(&mut self, tag: Option<u32>) {
        let kind = if tag.is_some() { FrameKind::LegacyCatch } else { FrameKind::LegacyCatchAll };
        let closed = self.divide(kind);
        let exception = self.take_exception(&closed);
        if let Some(tag) = tag {
            self.frame().alternative = Some(self.match_tag(exception, tag));
        }
    }

    /// At the end of a `try`, deals with the exceptions that are left.
    pub(super) fn finish_handler(&mut self, frame: &Frame, delegate: u32) {
        let exception = self.take_exception(frame);
        let height = self.stack.len();
        for index in frame.first_clause..self.clauses.len() {
            let (tag, passes_exception, depth) = clause_parts(self.clauses[index]);
            let next_clause = tag.map(|tag| self.match_tag(exception, tag));
            if passes_exception {
                self.push(exception);
            }
            self.branch(depth + 1);
            self.stack.truncate(height);
            let Some(next_clause) = next_clause else { break };
            self.b.bind(next_clause);
        }
        self.propagate(exception, delegate + 1);
    }

    /// Goes on with the payload pushed if the exception has this tag. Gives the block for when it has not.
    fn match_tag(&mut self, exception: Value, tag: u32) -> Block {
        let actual = if self.module.base_is_heap {
            self.b.load(Type::I32, Access::new(AliasClass::IMMUTABLE, HEADER as i32), exception)
        } else {
            self.ask(Builtin::ExceptionTag, &[exception], Type::I32)
        };
        let expected = self.context_constant(Type::I32, self.layout.tag(tag));
        let matches = self.b.compare(Condition::Equal, actual, expected);
        let (yes, no) = self.b.branch(matches, Odds::UNKNOWN);
        self.b.bind(yes);
        self.push_payload(exception, tag);
        no
    }

    fn push_payload(&mut self, exception: Value, tag: u32) {
        let types = &self.module.tag_type(tag).params;
        if self.module.base_is_heap {
            let exception = self.b.emit(Op::Refine, &[exception]);
            let layout = self.summary.layout(self.module, self.module.tags[tag as usize]);
            for (&field, &ty) in layout.fields.iter().zip(types) {
                let access = field_access(field, AliasClass::IMMUTABLE, Sign::Unsigned);
                let value = self.b.load(machine_type(ty), access, exception);
                self.push_typed(value, ty);
            }
        } else if !types.is_empty() {
            self.tell(Builtin::ExceptionPayload, &[exception]);
            let cells = self.context_constant(Type::POINTER, context::THREAD);
            for (index, &ty) in types.iter().enumerate() {
                let value = self.b.load(machine_type(ty), transfer_cell(index), cells);
                self.push_typed(value, ty);
            }
        }
    }

    pub(super) fn throw(&mut self, tag: u32) {
        self.charge_fuel();
        let payload = self.pop_many(self.module.tag_type(tag).params.len());
        let exception = if self.module.base_is_heap {
            let layout = self.summary.layout(self.module, self.module.tags[tag as usize]);
            let allocation = Allocation { class: self.module.types.len() as u32 + tag, bytes: layout.size };
            let descriptor = self.context_constant(Type::I32, self.layout.tag(tag));
            let exception = self.b.emit(Op::Allocate(allocation), &[descriptor]);
            for (&field, value) in layout.fields.iter().zip(payload) {
                self.initialize(field_access(field, AliasClass::IMMUTABLE, Sign::Unsigned), exception, value);
            }
            exception
        } else {
            let cells = self.context_constant(Type::POINTER, context::THREAD);
            for (index, value) in payload.into_iter().enumerate() {
                self.b.store(transfer_cell(index), cells, value);
            }
            let tag = self.b.i32(tag);
            if self.frame().handler.is_none() {
                self.tell(Builtin::Throw, &[tag]);
                return self.b.trap(Trap::Unreachable);
            }
            self.ask(Builtin::NewException, &[tag], Type::Ref)
        };
        self.propagate(exception, 0);
    }

    pub(super) fn throw_ref(&mut self) {
        self.charge_fuel();
        let exception = self.pop_non_null();
        self.propagate(exception, 0);
    }

    pub(super) fn rethrow(&mut self, depth: u32) {
        self.charge_fuel();
        self.propagate(self.stack[self.frames[self.frame_index(depth)].height], 0);
    }

    /// Throws an exception from just inside the construct at `depth`.
    fn propagate(&mut self, exception: Value, depth: u32) {
        match self.landing(depth) {
            Some(landing) => self.b.jump(landing, &[exception]),
            None => {
                self.tell(Builtin::ThrowRef, &[exception]);
                self.b.trap(Trap::Unreachable);
            }
        }
    }
}
