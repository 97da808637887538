//! The state of printing one function, and the names of values and types.
//!
//! Value 7 is in `%r7` if it has 32 bits and in `%d7` if it has 64; a comparison is also in the predicate `%p7`.
//! `%t0`…, `%u0`… and `%q0`… are scratch registers of those three kinds, which hold within one node's code.

use super::Options;
use seaglass_ir::{Graph, Op, Sign, Type, Value};
use std::fmt::{self, Write};

pub(super) struct Printer<'a> {
    pub text: &'a mut String,
    pub graph: &'a Graph,
    pub options: Options,
    /// Whether a flat address may be anything but a global one.
    pub has_apertures: bool,
    /// Whether any access may reach the private segment. If not, the kernel needs no stack.
    pub has_private: bool,
}

/// Prints one instruction, with the arguments of `format!`.
macro_rules! emit {
    ($printer:expr, $($format:tt)*) => {
        $printer.instruction(format_args!($($format)*))
    };
}
pub(super) use emit;

/// A register or a constant.
#[derive(Clone, Copy)]
pub(super) enum Operand {
    Register(&'static str, u32),
    Constant(Type, u64),
}

impl Operand {
    /// A scratch register for a value of type `ty`.
    pub fn scratch(ty: Type, number: u32) -> Self {
        Self::Register(if ty.bytes() == 4 { "t" } else { "u" }, number)
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Register(kind, number) => write!(f, "%{kind}{number}"),
            Self::Constant(Type::F32, bits) => write!(f, "0f{bits:08X}"),
            Self::Constant(Type::F64, bits) => write!(f, "0d{bits:016X}"),
            Self::Constant(_, bits @ 0..=9999) => write!(f, "{bits}"),
            Self::Constant(_, bits) => write!(f, "{bits:#x}"),
        }
    }
}

/// The suffix with which to move a value of type `ty`.
pub(super) fn plain(ty: Type) -> &'static str {
    match ty {
        Type::F32 => "f32",
        Type::F64 => "f64",
        Type::I64 => "b64",
        _ => "b32",
    }
}

/// The suffix for an integer of type `ty`.
pub(super) fn integer(sign: Sign, ty: Type) -> &'static str {
    match (sign, ty.bytes()) {
        (Sign::Signed, 4) => "s32",
        (Sign::Signed, _) => "s64",
        (Sign::Unsigned, 4) => "u32",
        (Sign::Unsigned, _) => "u64",
    }
}

impl Printer<'_> {
    pub fn line(&mut self, line: fmt::Arguments) {
        writeln!(self.text, "{line}").expect("a string takes any text");
    }

    pub fn instruction(&mut self, instruction: fmt::Arguments) {
        self.line(format_args!("    {instruction};"));
    }

    pub fn operand(&self, value: Value) -> Operand {
        let ty = self.graph.ty(value);
        match self.graph.constant(value) {
            Some(bits) => Operand::Constant(ty, bits),
            None => Operand::Register(if ty.bytes() == 4 { "r" } else { "d" }, value.0),
        }
    }

    /// The operands of a node that has at most three, padded with zeros.
    pub fn operands(&self, node: Value) -> [Operand; 3] {
        self.graph[node]
            .args
            .map(|arg| arg.present().map_or(Operand::Constant(Type::I32, 0), |arg| self.operand(arg)))
    }

    /// A predicate that says whether `condition` is true. It may be in `%q0`.
    pub fn predicate(&mut self, condition: Value) -> Operand {
        if let Op::Compare(_) | Op::FCompare(_) = self.graph.op(condition) {
            return Operand::Register("p", condition.0);
        }
        let condition = self.operand(condition);
        emit!(self, "setp.ne.u32 %q0, {condition}, 0");
        Operand::Register("q", 0)
    }

    /// The low 32 bits of an integer. They may be in `%t0`.
    pub fn low_half(&mut self, value: Value) -> Operand {
        match self.operand(value) {
            Operand::Constant(_, bits) => Operand::Constant(Type::I32, bits & Type::I32.mask()),
            narrow if self.graph.ty(value) == Type::I32 => narrow,
            wide => {
                emit!(self, "cvt.u32.u64 %t0, {wide}");
                Operand::scratch(Type::I32, 0)
            }
        }
    }
}
