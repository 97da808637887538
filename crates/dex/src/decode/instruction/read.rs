//! The encodings of instructions.

use super::Category::{self, Object, Single, Wide};
use super::Operation::*;
use super::{
    Arguments, ArrayData, Cases, Constant, Dispatch, Instruction, Operand, Operation, Operator, Register,
    Test, join,
};
use crate::decode::{CallSiteId, Counts, FieldId, MethodHandleId, MethodId, ProtoId, StringId, TypeId};
use crate::layout::Kind::{self, Byte, Char, Double, Float, Int, Long, Short};

type Result<T> = std::result::Result<T, &'static str>;

/// The first units of the three kinds of payload.
const PACKED_SWITCH: u16 = 0x100;
const SPARSE_SWITCH: u16 = 0x200;
const ARRAY_DATA: u16 = 0x300;

// Opcodes come in runs, which follow these lists.
const CATEGORIES: [Category; 7] =
    [Single, Wide, Object, Category::Boolean, Category::Byte, Category::Char, Category::Short];
const TESTS: [Test; 6] =
    [Test::Equal, Test::NotEqual, Test::Less, Test::GreaterOrEqual, Test::Greater, Test::LessOrEqual];
const DISPATCHES: [Dispatch; 5] =
    [Dispatch::Virtual, Dispatch::Super, Dispatch::Direct, Dispatch::Static, Dispatch::Interface];
const COMPARISONS: [(Kind, i8); 5] = [(Float, -1), (Float, 1), (Double, -1), (Double, 1), (Long, 0)];
const OPERATORS: [Operator; 11] = {
    use Operator::*;
    [Add, Subtract, Multiply, Divide, Remainder, And, Or, Xor, ShiftLeft, ShiftRight, ShiftRightUnsigned]
};
const CONVERSIONS: [(Kind, [Kind; 3]); 5] = [
    (Int, [Long, Float, Double]),
    (Long, [Int, Float, Double]),
    (Float, [Int, Long, Double]),
    (Double, [Int, Long, Float]),
    (Int, [Byte, Char, Short]),
];

pub(super) fn instruction<'a>(units: &'a [u16], pc: u32, counts: &Counts) -> Result<Instruction<'a>> {
    let rest = units.get(pc as usize..).filter(|rest| !rest.is_empty()).ok_or("the code ends here")?;
    // No instruction is longer than this, so each can be decoded before its length is checked.
    let window = std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0));
    let (length, operation) = Encoding { units, pc, window, counts }.decode()?;
    if length > rest.len() as u64 {
        return Err("an instruction runs past the end of the code");
    }
    Ok(Instruction { pc, length: length as u32, opcode: rest[0] as u8, operation })
}

struct Encoding<'a, 'b> {
    units: &'a [u16],
    pc: u32,
    window: [u16; 5],
    counts: &'b Counts,
}

fn id(number: impl Into<u32>, count: u32) -> Result<u32> {
    Some(number.into())
        .filter(|&number| number < count)
        .ok_or("an instruction names an id that the file lacks")
}

/// The length of the payload that starts with these units, if they start one.
fn payload_length(units: &[u16]) -> Option<u64> {
    match *units {
        [PACKED_SWITCH, count, ..] => Some(4 + 2 * u64::from(count)),
        [SPARSE_SWITCH, count, ..] => Some(2 + 4 * u64::from(count)),
        [ARRAY_DATA, width, low, high, ..] => {
            Some(4 + (u64::from(width) * u64::from(join([low, high]))).div_ceil(2))
        }
        _ => None,
    }
}

/// One of the 32 arithmetic instructions that each have a form with three registers and one with two.
fn arithmetic(index: usize, to: Register, left: Register, right: Register) -> Operation<'static> {
    let (kind, first) = match index {
        0..11 => (Int, 0),
        11..22 => (Long, 11),
        22..27 => (Float, 22),
        _ => (Double, 27),
    };
    Binary { operator: OPERATORS[index - first], kind, to, left, right: Operand::Register(right) }
}

fn with_literal(index: usize, to: Register, left: Register, literal: i32) -> Operation<'static> {
    let operator = if index == 1 { Operator::SubtractFrom } else { OPERATORS[index] };
    Binary { operator, kind: Int, to, left, right: Operand::Literal(literal) }
}

impl<'a> Encoding<'a, '_> {
    /// The length and the meaning.
    fn decode(&self) -> Result<(u64, Operation<'a>)> {
        let [first, second, third, fourth, fifth] = self.window;
        let (opcode, counts) = (usize::from(first as u8), self.counts);
        // The first unit has one register of eight bits or two of four, and the second may have two of eight.
        let a = Register::from(first >> 8);
        let (low, high) = (a & 15, a >> 4);
        let (b, c) = (Register::from(second & 0xff), Register::from(second >> 8));
        let (short, long) = (i32::from(second as i16), join([second, third]) as i32);
        let ty = || id(second, counts.types).map(TypeId);
        let field = || id(second, counts.fields).map(FieldId);
        let method = || id(second, counts.methods).map(MethodId);
        let target = |distance: i32| self.pc.wrapping_add_signed(distance);
        let object = |constant| ConstObject { to: a, constant };
        let category = |first: usize| CATEGORIES[opcode - first];
        let moved = || CATEGORIES[(opcode - 1) / 3];

        Ok(match opcode {
            0x00 => payload_length(&self.window).map_or((1, Nop), |length| (length, Payload)),
            0x01 | 0x04 | 0x07 => (1, Move { category: moved(), to: low, from: high }),
            0x02 | 0x05 | 0x08 => (2, Move { category: moved(), to: a, from: second.into() }),
            0x03 | 0x06 | 0x09 => (3, Move { category: moved(), to: second.into(), from: third.into() }),
            0x0a..=0x0c => (1, MoveResult { category: category(0x0a), to: a }),
            0x0d => (1, MoveException { to: a }),
            0x0e => (1, ReturnVoid),
            0x0f..=0x11 => (1, Return { category: category(0x0f), value: a }),
            0x12 => (1, Const { to: low, bits: i32::from(first as i16) >> 12 }),
            0x13 => (2, Const { to: a, bits: short }),
            0x14 => (3, Const { to: a, bits: long }),
            0x15 => (2, Const { to: a, bits: short << 16 }),
            0x16 => (2, ConstWide { to: a, bits: short.into() }),
            0x17 => (3, ConstWide { to: a, bits: long.into() }),
            0x18 => (
                5,
                ConstWide { to: a, bits: i64::from(long as u32) | i64::from(join([fourth, fifth])) << 32 },
            ),
            0x19 => (2, ConstWide { to: a, bits: i64::from(short) << 48 }),
            0x1a => (2, object(Constant::String(StringId(id(second, counts.strings)?)))),
            0x1b => (3, object(Constant::String(StringId(id(long as u32, counts.strings)?)))),
            0x1c => (2, object(Constant::Class(ty()?))),
            0x1d => (1, MonitorEnter { object: a }),
            0x1e => (1, MonitorExit { object: a }),
            0x1f => (2, CheckCast { object: a, ty: ty()? }),
            0x20 => (2, InstanceOf { to: low, object: high, ty: ty()? }),
            0x21 => (1, ArrayLength { to: low, array: high }),
            0x22 => (2, NewInstance { to: a, ty: ty()? }),
            0x23 => (2, NewArray { to: low, length: high, ty: ty()? }),
            0x24 | 0x25 => (3, FilledNewArray { ty: ty()?, elements: self.arguments(opcode == 0x25)? }),
            0x26 => (3, FillArrayData { array: a, data: self.array_data(target(long))? }),
            0x27 => (1, Throw { exception: a }),
            0x28 => (1, Goto { target: target((a as i8).into()) }),
            0x29 => (2, Goto { target: target(short) }),
            0x2a => (3, Goto { target: target(long) }),
            0x2b => (3, Switch { value: a, cases: self.cases(target(long), PACKED_SWITCH)? }),
            0x2c => (3, Switch { value: a, cases: self.cases(target(long), SPARSE_SWITCH)? }),
            0x2d..=0x31 => {
                let (kind, unordered) = COMPARISONS[opcode - 0x2d];
                (2, Compare { kind, to: a, left: b, right: c, unordered })
            }
            0x32..=0x37 => {
                (2, If { test: TESTS[opcode - 0x32], left: low, right: Some(high), target: target(short) })
            }
            0x38..=0x3d => {
                (2, If { test: TESTS[opcode - 0x38], left: a, right: None, target: target(short) })
            }
            0x44..=0x4a => (2, ArrayGet { category: category(0x44), to: a, array: b, index: c }),
            0x4b..=0x51 => (2, ArrayPut { category: category(0x4b), value: a, array: b, index: c }),
            0x52..=0x58 => {
                (2, FieldGet { category: category(0x52), to: low, object: Some(high), field: field()? })
            }
            0x59..=0x5f => {
                (2, FieldPut { category: category(0x59), value: low, object: Some(high), field: field()? })
            }
            0x60..=0x66 => (2, FieldGet { category: category(0x60), to: a, object: None, field: field()? }),
            0x67..=0x6d => {
                (2, FieldPut { category: category(0x67), value: a, object: None, field: field()? })
            }
            0x6e..=0x72 | 0x74..=0x78 => {
                let dispatch = DISPATCHES[(opcode - 0x6e) % 6];
                (3, Invoke { dispatch, method: method()?, arguments: self.arguments(opcode >= 0x74)? })
            }
            0x7b | 0x7d => (1, Negate { kind: if opcode == 0x7b { Int } else { Long }, to: low, from: high }),
            0x7c | 0x7e => (1, Not { kind: if opcode == 0x7c { Int } else { Long }, to: low, from: high }),
            0x7f | 0x80 => {
                (1, Negate { kind: if opcode == 0x7f { Float } else { Double }, to: low, from: high })
            }
            0x81..=0x8f => {
                let (source, results) = CONVERSIONS[(opcode - 0x81) / 3];
                (1, Convert { source, result: results[(opcode - 0x81) % 3], to: low, from: high })
            }
            0x90..=0xaf => (2, arithmetic(opcode - 0x90, a, b, c)),
            0xb0..=0xcf => (1, arithmetic(opcode - 0xb0, low, low, high)),
            0xd0..=0xd7 => (2, with_literal(opcode - 0xd0, low, high, short)),
            0xd8..=0xe2 => (2, with_literal(opcode - 0xd8, a, b, short >> 8)),
            0xfa | 0xfb => {
                let proto = ProtoId(id(fourth, counts.protos)?);
                (
                    4,
                    InvokePolymorphic {
                        method: method()?,
                        proto,
                        arguments: self.arguments(opcode == 0xfb)?,
                    },
                )
            }
            0xfc | 0xfd => {
                let site = CallSiteId(id(second, counts.call_sites)?);
                (3, InvokeCustom { site, arguments: self.arguments(opcode == 0xfd)? })
            }
            0xfe => (2, object(Constant::MethodHandle(MethodHandleId(id(second, counts.method_handles)?)))),
            0xff => (2, object(Constant::MethodType(ProtoId(id(second, counts.protos)?)))),
            _ => return Err("an opcode is not defined"),
        })
    }

    fn arguments(&self, is_range: bool) -> Result<Arguments> {
        let [first, _, third, ..] = self.window;
        if is_range {
            return Ok(Arguments::Range { count: (first >> 8) as u8, first: third });
        }
        let registers = [third, third >> 4, third >> 8, third >> 12, first >> 8].map(|bits| bits as u8 & 15);
        match (first >> 12) as u8 {
            count @ 0..=5 => Ok(Arguments::List { count, registers }),
            _ => Err("a list has more than five registers"),
        }
    }

    fn payload(&self, pc: u32, kind: u16) -> Result<&'a [u16]> {
        let rest =
            self.units.get(pc as usize..).filter(|rest| pc.is_multiple_of(2) && rest.first() == Some(&kind));
        let rest = rest.ok_or("an instruction does not point to an aligned payload of its kind")?;
        payload_length(rest)
            .and_then(|length| rest.get(..length as usize))
            .ok_or("a payload runs past the end of the code")
    }

    fn cases(&self, pc: u32, kind: u16) -> Result<Cases<'a>> {
        let words = self.payload(pc, kind)?[2..].as_chunks().0;
        let (keys, targets) = words.split_at(if kind == PACKED_SWITCH { 1 } else { words.len() / 2 });
        Ok(Cases { pc: self.pc, keys, targets })
    }

    fn array_data(&self, pc: u32) -> Result<ArrayData<'a>> {
        let payload = self.payload(pc, ARRAY_DATA)?;
        let (width, count) = (u32::from(payload[1]), join([payload[2], payload[3]]));
        if ![1, 2, 4, 8].contains(&width) {
            return Err("array data has elements of an impossible size");
        }
        Ok(ArrayData {
            pc,
            width,
            bytes: &bytemuck::cast_slice(&payload[4..])[..width as usize * count as usize],
        })
    }
}
