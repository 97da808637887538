//! Scalar operations. Float arithmetic names its rounding, which keeps the driver from fusing it.

use super::Unsupported;
use super::printer::{Operand, Printer, emit, integer, plain};
use seaglass_ir::Sign::{Signed, Unsigned};
use seaglass_ir::{Condition, FloatCondition, Op, Rounding, Sign, Type, Value};

impl Printer<'_> {
    pub fn arithmetic(&mut self, node: Value) -> Result<(), Unsupported> {
        let graph = self.graph;
        let (op, ty, args) = (graph.op(node), graph.ty(node), graph[node].args);
        let unsupported = || Unsupported(format!("the operation `{}` of type {ty}", op.info().name));
        if op.is_variadic() || !(ty.is_integer() || ty.is_float()) {
            return Err(unsupported());
        }
        let (result, [a, b, c]) = (self.operand(node), self.operands(node));
        let from = args[0].present().map_or(ty, |first| graph.ty(first));
        let (bits, own, source) = (ty.bits(), plain(ty), plain(from));
        let sign_bit = 1_u64 << (bits - 1);
        match op {
            Op::Add => emit!(self, "add.s{bits} {result}, {a}, {b}"),
            Op::Sub => emit!(self, "sub.s{bits} {result}, {a}, {b}"),
            Op::Mul => emit!(self, "mul.lo.s{bits} {result}, {a}, {b}"),
            Op::MulHigh(sign) => emit!(self, "mul.hi.{} {result}, {a}, {b}", integer(sign, ty)),
            Op::Div(sign) => emit!(self, "div.{} {result}, {a}, {b}", integer(sign, ty)),
            Op::Rem(sign) => emit!(self, "rem.{} {result}, {a}, {b}", integer(sign, ty)),
            Op::And => emit!(self, "and.{own} {result}, {a}, {b}"),
            Op::Or => emit!(self, "or.{own} {result}, {a}, {b}"),
            Op::Xor => emit!(self, "xor.{own} {result}, {a}, {b}"),
            Op::Shl => {
                let count = self.shift_count(args[1], ty);
                emit!(self, "shl.{own} {result}, {a}, {count}");
            }
            Op::Shr(sign) => {
                let count = self.shift_count(args[1], ty);
                emit!(self, "shr.{} {result}, {a}, {count}", integer(sign, ty));
            }
            Op::Rotl => self.rotate(node, "l", "r"),
            Op::Rotr => self.rotate(node, "r", "l"),
            Op::Clz => self.count_bits("clz", node, a),
            Op::Popcnt => self.count_bits("popc", node, a),
            Op::Ctz => {
                let reversed = Operand::scratch(ty, 0);
                emit!(self, "brev.{own} {reversed}, {a}");
                self.count_bits("clz", node, reversed);
            }
            Op::ByteSwap if bits == 32 => emit!(self, "prmt.b32 {result}, {a}, 0, 0x0123"),
            Op::ByteSwap => {
                emit!(self, "mov.b64 {{%t0, %t1}}, {a}");
                emit!(self, "prmt.b32 %t0, %t0, 0, 0x0123");
                emit!(self, "prmt.b32 %t1, %t1, 0, 0x0123");
                emit!(self, "mov.b64 {result}, {{%t1, %t0}}");
            }
            Op::Compare(condition) => {
                let (name, sign) = comparison(condition);
                self.compare(node, name, integer(sign, from));
            }
            Op::FCompare(condition) => self.compare(node, float_comparison(condition), source),
            Op::Select => {
                let condition = self.predicate(args[2]);
                emit!(self, "selp.{own} {result}, {a}, {b}, {condition}");
            }

            Op::FAdd => emit!(self, "add.rn.{own} {result}, {a}, {b}"),
            Op::FSub => emit!(self, "sub.rn.{own} {result}, {a}, {b}"),
            Op::FMul => emit!(self, "mul.rn.{own} {result}, {a}, {b}"),
            Op::FDiv => emit!(self, "div.rn.{own} {result}, {a}, {b}"),
            Op::FMulAdd => emit!(self, "fma.rn.{own} {result}, {a}, {b}, {c}"),
            Op::FSqrt => emit!(self, "sqrt.rn.{own} {result}, {a}"),
            Op::FMinNumber => emit!(self, "min.{own} {result}, {a}, {b}"),
            Op::FMaxNumber => emit!(self, "max.{own} {result}, {a}, {b}"),
            Op::FMin | Op::FMax => {
                let name = if op == Op::FMin { "min" } else { "max" };
                emit!(self, "{name}.{own} {result}, {a}, {b}");
                emit!(self, "setp.nan.{own} %q0, {a}, {b}");
                emit!(self, "@%q0 add.rn.{own} {result}, {a}, {b}");
            }
            Op::FCopySign => emit!(self, "copysign.{own} {result}, {b}, {a}"),
            // The instructions `neg` and `abs` need not keep the bits of a NaN.
            Op::FNeg => emit!(self, "xor.b{bits} {result}, {a}, {sign_bit:#x}"),
            Op::FAbs => emit!(self, "and.b{bits} {result}, {a}, {:#x}", sign_bit - 1),
            Op::FRound(rounding) => emit!(self, "cvt.{}.{own}.{own} {result}, {a}", to_integer(rounding)),

            Op::Extend(sign) => {
                emit!(self, "cvt.{}.{} {result}, {a}", integer(sign, ty), integer(sign, from))
            }
            Op::Wrap => emit!(self, "cvt.u32.u64 {result}, {a}"),
            Op::ExtendLow(width) => emit!(self, "bfe.s{bits} {result}, {a}, 0, {}", width.bits()),
            Op::IntToFloat(sign) => emit!(self, "cvt.rn.{own}.{} {result}, {a}", integer(sign, from)),
            Op::FloatToInt(sign) => emit!(self, "cvt.rzi.{}.{source} {result}, {a}", integer(sign, ty)),
            Op::FloatToIntSaturating(sign) => {
                // The conversion clamps, but gives zero for a NaN only from 32 bits to 32.
                emit!(self, "cvt.rzi.{}.{source} {result}, {a}", integer(sign, ty));
                if bits == 64 || from == Type::F64 {
                    emit!(self, "setp.nan.{source} %q0, {a}, {a}");
                    emit!(self, "selp.{own} {result}, 0, {result}, %q0");
                }
            }
            Op::FloatToFloat if ty == Type::F32 => emit!(self, "cvt.rn.f32.f64 {result}, {a}"),
            Op::FloatToFloat => emit!(self, "cvt.f64.f32 {result}, {a}"),
            Op::Bitcast | Op::Refine => emit!(self, "mov.b{bits} {result}, {a}"),
            _ => return Err(unsupported()),
        }
        Ok(())
    }

    /// A count modulo the width of `ty`. PTX would clamp it.
    fn shift_count(&mut self, count: Value, ty: Type) -> Operand {
        match self.low_half(count) {
            Operand::Constant(_, count) => Operand::Constant(Type::I32, count % u64::from(ty.bits())),
            count => {
                emit!(self, "and.b32 %t0, {count}, {}", ty.bits() - 1);
                Operand::scratch(Type::I32, 0)
            }
        }
    }

    fn rotate(&mut self, node: Value, direction: &str, opposite: &str) {
        let (ty, result, [value, ..]) = (self.graph.ty(node), self.operand(node), self.operands(node));
        let count = self.shift_count(self.graph[node].args[1], ty);
        if ty == Type::I32 {
            return emit!(self, "shf.{direction}.wrap.b32 {result}, {value}, {value}, {count}");
        }
        emit!(self, "sub.s32 %t1, 64, {count}");
        emit!(self, "sh{direction}.b64 %u0, {value}, {count}");
        emit!(self, "sh{opposite}.b64 %u1, {value}, %t1");
        emit!(self, "or.b64 {result}, %u0, %u1");
    }

    /// For the instructions whose result has 32 bits, whatever their operand has.
    fn count_bits(&mut self, name: &str, node: Value, value: Operand) {
        let (bits, result) = (self.graph.ty(node).bits(), self.operand(node));
        emit!(self, "{name}.b{bits} %t1, {value}");
        emit!(self, "cvt.u{bits}.u32 {result}, %t1");
    }

    fn compare(&mut self, node: Value, condition: &str, ty: &str) {
        let (result, [a, b, _]) = (self.operand(node), self.operands(node));
        emit!(self, "setp.{condition}.{ty} %p{}, {a}, {b}", node.0);
        emit!(self, "selp.b32 {result}, 1, 0, %p{}", node.0);
    }
}

fn comparison(condition: Condition) -> (&'static str, Sign) {
    match condition {
        Condition::Equal => ("eq", Signed),
        Condition::NotEqual => ("ne", Signed),
        Condition::Less => ("lt", Signed),
        Condition::LessOrEqual => ("le", Signed),
        Condition::Greater => ("gt", Signed),
        Condition::GreaterOrEqual => ("ge", Signed),
        Condition::Below => ("lt", Unsigned),
        Condition::BelowOrEqual => ("le", Unsigned),
        Condition::Above => ("gt", Unsigned),
        Condition::AboveOrEqual => ("ge", Unsigned),
    }
}

fn float_comparison(condition: FloatCondition) -> &'static str {
    match condition {
        FloatCondition::Equal => "eq",
        FloatCondition::NotEqual => "neu",
        FloatCondition::Less => "lt",
        FloatCondition::LessOrEqual => "le",
    }
}

fn to_integer(rounding: Rounding) -> &'static str {
    match rounding {
        Rounding::Nearest => "rni",
        Rounding::Down => "rmi",
        Rounding::Up => "rpi",
        Rounding::TowardZero => "rzi",
    }
}
