//! Vectors of 256 bits, which need AVX2.
//!
//! Most of their operations are selected like those on 128 bits: the steps on the way to a wide value are wide
//! too, and emission widens each instruction that has a wide operand. Here are the others.

use super::{Input, Selector};
use crate::x64::encode::Ymm;
use crate::x64::instruction::{Address, Instruction, Operand};
use seaglass_ir::{Access, Half, Lanes, Node, Op, Sign, Type, Value};

impl Selector<'_> {
    #[inline]
    pub(super) fn is_wide(&self) -> bool {
        self.graph.ty(self.root()) == Type::V256
    }

    /// The type of a step or a constant for the node being selected.
    #[inline]
    pub(super) fn widened(&self, ty: Type) -> Type {
        if ty == Type::V128 && self.is_wide() { Type::V256 } else { ty }
    }

    pub(super) fn wide_vector(&mut self, node: Value) -> Input {
        let Node { op, args: [a, b, c], .. } = self.graph[node];
        match op {
            Op::VBroadcast(lanes) => {
                let source = match self.is_load_of(a, lanes.bytes()) {
                    true => Input::Memory(self.taken(a)),
                    false if lanes.is_float() => Input::Spillable(a),
                    false => self.with_zeros(a),
                };
                self.ymm(
                    if lanes.bytes() == 4 { Ymm::Vbroadcastss } else { Ymm::Vbroadcastsd },
                    None,
                    source,
                    None,
                )
            }
            Op::VConcat => {
                let high = self.part(b, 16);
                self.ymm(Ymm::Vinsertf128, Some(a), high, Some(1))
            }
            Op::VHalf(Half::Low) => a.into(),
            Op::VHalf(Half::High) => {
                let register = self.read(a);
                let (value, result) = self.vector_result(&[]);
                let place = Operand::Arg(result);
                self.push(Instruction::Ymm {
                    op: Ymm::Vextractf128,
                    register,
                    extra: None,
                    place,
                    immediate: Some(1),
                });
                value
            }
            Op::VWiden(lanes, sign) => {
                let (op, source) = match (lanes, sign) {
                    (Lanes::I8, Sign::Signed) => (Ymm::Vpmovsxbd, self.low_lanes(a)),
                    (Lanes::I8, Sign::Unsigned) => (Ymm::Vpmovzxbd, self.low_lanes(a)),
                    (_, Sign::Signed) => (Ymm::Vpmovsxwd, self.part(a, 16)),
                    (_, Sign::Unsigned) => (Ymm::Vpmovzxwd, self.part(a, 16)),
                };
                self.ymm(op, None, source, None)
            }
            Op::VShlEach => self.ymm(Ymm::Vpsllvd, Some(a), Input::Spillable(b), None),
            Op::VShrEach(Sign::Signed) => self.ymm(Ymm::Vpsravd, Some(a), Input::Spillable(b), None),
            Op::VShrEach(Sign::Unsigned) => self.ymm(Ymm::Vpsrlvd, Some(a), Input::Spillable(b), None),
            Op::VLoadMasked(access) => {
                let memory = Input::Memory(self.address(access, a, Value::NONE));
                self.ymm(Ymm::Vmaskmovps, Some(b), memory, None)
            }
            Op::VGather(access) => {
                let address = self.address(access, a, Value::NONE);
                let address = self.declare_address(address, false);
                let address = Address { index: Some(self.read(b)), scale: access.scale, ..address };
                let (mask, temporary, value) =
                    (self.read(c), self.temporary(Type::V256), self.fresh(Type::V256));
                let result = self.define_early(value);
                self.push(Instruction::Gather { result, address, mask, temporary });
                Input::Virtual(value)
            }
            _ => unreachable!("`{op}` gives no value"),
        }
    }

    fn ymm(&mut self, op: Ymm, first: Option<Value>, second: Input, immediate: Option<u8>) -> Input {
        let (extra, place) = (first.map(|first| self.read(first)), self.declare(second, false));
        let (value, register) = self.vector_result(&[]);
        self.push(Instruction::Ymm { op, register, extra, place, immediate });
        value
    }

    /// A masked store, or without a mask a streaming one.
    pub(super) fn store_wide(&mut self, access: Access, address: Value, value: Value, mask: Option<Value>) {
        let address = self.address(access, address, Value::NONE);
        let place = Operand::Memory(self.declare_address(address, false));
        let (register, extra) = (self.read(value), mask.map(|mask| self.read(mask)));
        let op = if mask.is_some() { Ymm::VmaskmovpsStore } else { Ymm::Vmovntps };
        self.push(Instruction::Ymm { op, register, extra, place, immediate: None });
    }
}
