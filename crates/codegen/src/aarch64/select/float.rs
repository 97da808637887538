//! Scalar floats, and conversions. The machine's minimum, maximum and truncation are already the graph's.

use super::{Selector, by_sign};
use crate::Virtual;
use crate::aarch64::encode::float::{Binary, FromInteger, ToInteger, Unary, resize};
use crate::aarch64::encode::{Size, Transfer};
use seaglass_ir::{Node, Op, Rounding, Value};

impl Selector<'_> {
    pub(super) fn float(&mut self, node: Value) -> Virtual {
        let Node { op, args: [a, b, _], ty, .. } = self.graph[node];
        let (size, from) = (Size::of(ty), Size::of(self.graph.ty(a)));
        let word = match op {
            Op::FAdd => Binary::Fadd.word(size),
            Op::FSub => Binary::Fsub.word(size),
            Op::FMul => Binary::Fmul.word(size),
            Op::FDiv => Binary::Fdiv.word(size),
            Op::FMin => Binary::Fmin.word(size),
            Op::FMax => Binary::Fmax.word(size),
            Op::FCopySign => {
                let sign = self.constant(ty, 1 << (ty.bits() - 1));
                return self.select_bits(sign, self.source(b), self.source(a));
            }
            Op::FNeg => Unary::Fneg.word(size),
            Op::FAbs => Unary::Fabs.word(size),
            Op::FSqrt => Unary::Fsqrt.word(size),
            Op::FRound(Rounding::Nearest) => Unary::Frintn.word(size),
            Op::FRound(Rounding::Down) => Unary::Frintm.word(size),
            Op::FRound(Rounding::Up) => Unary::Frintp.word(size),
            Op::FRound(Rounding::TowardZero) => Unary::Frintz.word(size),
            Op::IntToFloat(sign) => by_sign(sign, FromInteger::Scvtf, FromInteger::Ucvtf).word(size, from),
            Op::FloatToInt(sign) | Op::FloatToIntSaturating(sign) => {
                by_sign(sign, ToInteger::Fcvtzs, ToInteger::Fcvtzu).word(size, from)
            }
            Op::FloatToFloat => resize(size),
            Op::Bitcast => match self.taken(a, ty.bytes()) {
                Some(address) => return self.load_from(Transfer::load(ty), ty, address),
                None if ty.is_float() => FromInteger::Fmov.word(size, size),
                None => ToInteger::Fmov.word(size, size),
            },
            _ => unreachable!("`{op}` is expanded before selection"),
        };
        self.of_operands(word, node)
    }
}
