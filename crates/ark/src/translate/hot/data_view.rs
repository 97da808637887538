//! The methods of `DataView` that read and write numbers.

use super::Hot;
use super::calls::Invocation;
use super::typed::Typed;
use crate::layout::{Kind, Scalar, Tagged};
use crate::translate::heap_view;
use seaglass_ir::Condition::BelowOrEqual;
use seaglass_ir::Sign::{Signed, Unsigned};
use seaglass_ir::{Op, Type, Value};

impl Hot<'_, '_> {
    /// `name` is such as `getInt32`. The order of the bytes must be a constant.
    pub(super) fn data_view(&mut self, call: Invocation, name: &str) -> Option<Typed> {
        let (e, (verb, type_name)) = (self.e, name.split_at_checked(3)?);
        let scalar = Scalar::ALL
            .iter()
            .find(|it| it.name().strip_suffix("Array") == Some(type_name) && !it.is_big())?;
        let (size, needed) = (scalar.size() as u32, if verb == "set" { 2 } else { 1 });
        let order =
            call.arguments.get(needed..)?.first().map_or(Some(Tagged::FALSE), |order| order.constant())?;
        let is_swapped = !heap_view::to_boolean(self.vm, order) && size > 1;
        let swapped = |bits: Value| match size {
            _ if !is_swapped => bits,
            2 => e.with(
                Op::Shr(if *scalar == Scalar::Int16 { Signed } else { Unsigned }),
                e.op(Op::ByteSwap, &[bits]),
                16u32,
            ),
            _ => e.op(Op::ByteSwap, &[bits]),
        };
        let view = self.cell(call.this);
        self.require(e.is_kind(e.class_of(view), Kind::DataView));
        let (view, offset) = (e.refine(view), self.int_argument(call, 0));
        let end = e.with(Op::Add, e.unsigned(offset), size);
        self.require(e.compare(BelowOrEqual, end, e.unsigned(e.view_length(view))));
        let place = e.view_place(e.refine(view), offset);
        let bits = if size == 8 { Type::I64 } else { Type::I32 };
        if verb == "get" {
            let raw = swapped(e.load_unaligned(*scalar, bits, place));
            let number = match scalar {
                Scalar::Float32 => {
                    e.convert(Op::FloatToFloat, Type::F64, e.convert(Op::Bitcast, Type::F32, raw))
                }
                Scalar::Float64 => e.convert(Op::Bitcast, Type::F64, raw),
                _ => raw,
            };
            return Some(self.typed_scalar(*scalar, number));
        }
        let (value, expected) = (call.arguments[1], self.argument_kinds(call, 1));
        let raw = match scalar {
            Scalar::Float32 => e.convert(
                Op::Bitcast,
                bits,
                e.convert(Op::FloatToFloat, Type::F32, self.double(value, expected)),
            ),
            Scalar::Float64 => e.bits(self.double(value, expected)),
            _ => self.truncated(value, expected),
        };
        e.store_unaligned(*scalar, place, swapped(raw));
        self.effect();
        Some(Typed::UNDEFINED)
    }
}
