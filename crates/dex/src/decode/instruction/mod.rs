//! Dalvik instructions, decoded into what they do.
//!
//! Decoding checks that an instruction and its payload lie within the code, and that its ids are in range.
//! Registers and the targets of jumps are the verifier's to check.

mod effects;
mod listing;
mod read;
mod text;

pub use listing::Listing;

use super::{CallSiteId, Code, FieldId, File, MethodHandleId, MethodId, ProtoId, StringId, TypeId};
use crate::layout::Kind;

/// A register. A wide value also takes the next one.
pub type Register = u32;

#[derive(Clone, Copy, Debug)]
pub struct Instruction<'a> {
    /// In code units, like the length and all targets.
    pub pc: u32,
    pub length: u32,
    pub opcode: u8,
    pub operation: Operation<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum Operation<'a> {
    Nop,
    /// The data of a switch or an array, which must not be run.
    Payload,
    Move {
        category: Category,
        to: Register,
        from: Register,
    },
    MoveResult {
        category: Category,
        to: Register,
    },
    MoveException {
        to: Register,
    },
    ReturnVoid,
    Return {
        category: Category,
        value: Register,
    },
    /// An integer, a float or null: its uses say which.
    Const {
        to: Register,
        bits: i32,
    },
    ConstWide {
        to: Register,
        bits: i64,
    },
    ConstObject {
        to: Register,
        constant: Constant,
    },
    MonitorEnter {
        object: Register,
    },
    MonitorExit {
        object: Register,
    },
    CheckCast {
        object: Register,
        ty: TypeId,
    },
    InstanceOf {
        to: Register,
        object: Register,
        ty: TypeId,
    },
    ArrayLength {
        to: Register,
        array: Register,
    },
    NewInstance {
        to: Register,
        ty: TypeId,
    },
    NewArray {
        to: Register,
        length: Register,
        ty: TypeId,
    },
    FilledNewArray {
        ty: TypeId,
        elements: Arguments,
    },
    FillArrayData {
        array: Register,
        data: ArrayData<'a>,
    },
    Throw {
        exception: Register,
    },
    Goto {
        target: u32,
    },
    Switch {
        value: Register,
        cases: Cases<'a>,
    },
    /// Gives -1, 0 or 1, and `unordered` if either is a NaN.
    Compare {
        kind: Kind,
        to: Register,
        left: Register,
        right: Register,
        unordered: i8,
    },
    /// Without `right`, compares with zero or null.
    If {
        test: Test,
        left: Register,
        right: Option<Register>,
        target: u32,
    },
    ArrayGet {
        category: Category,
        to: Register,
        array: Register,
        index: Register,
    },
    ArrayPut {
        category: Category,
        value: Register,
        array: Register,
        index: Register,
    },
    /// A static field has no `object`.
    FieldGet {
        category: Category,
        to: Register,
        object: Option<Register>,
        field: FieldId,
    },
    FieldPut {
        category: Category,
        value: Register,
        object: Option<Register>,
        field: FieldId,
    },
    Invoke {
        dispatch: Dispatch,
        method: MethodId,
        arguments: Arguments,
    },
    InvokePolymorphic {
        method: MethodId,
        proto: ProtoId,
        arguments: Arguments,
    },
    InvokeCustom {
        site: CallSiteId,
        arguments: Arguments,
    },
    Negate {
        kind: Kind,
        to: Register,
        from: Register,
    },
    Not {
        kind: Kind,
        to: Register,
        from: Register,
    },
    Convert {
        source: Kind,
        result: Kind,
        to: Register,
        from: Register,
    },
    Binary {
        operator: Operator,
        kind: Kind,
        to: Register,
        left: Register,
        right: Operand,
    },
}

/// What an instruction says of the value that it moves. `Single` and `Wide` may be integers or floats.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Category {
    Single,
    Wide,
    Object,
    Boolean,
    Byte,
    Char,
    Short,
}

impl Category {
    /// `None` for `void`.
    pub fn of(kind: Kind) -> Option<Self> {
        Some(match kind {
            Kind::Int | Kind::Float => Self::Single,
            Kind::Long | Kind::Double => Self::Wide,
            Kind::Reference => Self::Object,
            Kind::Boolean => Self::Boolean,
            Kind::Byte => Self::Byte,
            Kind::Char => Self::Char,
            Kind::Short => Self::Short,
            Kind::Void => return None,
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Constant {
    String(StringId),
    Class(TypeId),
    MethodHandle(MethodHandleId),
    MethodType(ProtoId),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Test {
    Equal,
    NotEqual,
    Less,
    GreaterOrEqual,
    Greater,
    LessOrEqual,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Dispatch {
    Virtual,
    Super,
    Direct,
    Static,
    Interface,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,
    /// The right operand less the left one.
    SubtractFrom,
}

impl Operator {
    /// Whether the right operand is an `int` count, whatever the left one is.
    pub fn is_shift(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight | Self::ShiftRightUnsigned)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Operand {
    Register(Register),
    Literal(i32),
}

/// The registers of a call. Both halves of a wide value are listed.
#[derive(Clone, Copy, Debug)]
pub enum Arguments {
    List { count: u8, registers: [u8; 5] },
    Range { count: u8, first: u16 },
}

impl Arguments {
    pub fn iter(self) -> impl ExactSizeIterator<Item = Register> + Clone {
        let (Self::List { count, .. } | Self::Range { count, .. }) = self;
        (0..count).map(move |index| match self {
            Self::List { registers, .. } => registers[usize::from(index)].into(),
            Self::Range { first, .. } => Register::from(first) + Register::from(index),
        })
    }
}

/// The payload of `fill-array-data`.
#[derive(Clone, Copy, Debug)]
pub struct ArrayData<'a> {
    /// Where the payload starts.
    pub pc: u32,
    /// The size of an element: 1, 2, 4 or 8.
    pub width: u32,
    /// The elements, little-endian.
    pub bytes: &'a [u8],
}

/// The payload of a switch.
#[derive(Clone, Copy, Debug)]
pub struct Cases<'a> {
    /// That of the switch, which targets count from.
    pc: u32,
    /// A packed switch has only its first key.
    keys: &'a [[u16; 2]],
    targets: &'a [[u16; 2]],
}

impl<'a> Cases<'a> {
    /// Each key and its target. The keys ascend, unless the code is malformed.
    pub fn iter(self) -> impl ExactSizeIterator<Item = (i32, u32)> + Clone + 'a {
        self.targets.iter().enumerate().map(move |(index, &target)| {
            let key = match self.keys {
                &[first] => join(first).wrapping_add(index as u32),
                keys => join(keys[index]),
            };
            (key as i32, self.pc.wrapping_add(join(target)))
        })
    }
}

fn join([low, high]: [u16; 2]) -> u32 {
    u32::from(low) | u32::from(high) << 16
}

/// Why the instruction at `pc` cannot be decoded.
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("{cause}")]
pub struct Malformed {
    pub pc: u32,
    pub cause: &'static str,
}

impl File {
    /// Decodes the instruction at `pc`.
    pub fn instruction<'a>(&self, code: &Code<'a>, pc: u32) -> Result<Instruction<'a>, Malformed> {
        read::instruction(code.units, pc, &self.counts()).map_err(|cause| Malformed { pc, cause })
    }

    /// Every instruction and payload, in order. Nothing follows an error.
    pub fn instructions<'a>(
        &self,
        code: &Code<'a>,
    ) -> impl Iterator<Item = Result<Instruction<'a>, Malformed>> + use<'a> {
        let (units, counts, mut next) = (code.units, self.counts(), Some(0));
        std::iter::from_fn(move || {
            let pc = next.filter(|&pc| (pc as usize) < units.len())?;
            let instruction = read::instruction(units, pc, &counts);
            next = instruction.as_ref().ok().map(|instruction| pc + instruction.length);
            Some(instruction.map_err(|cause| Malformed { pc, cause }))
        })
    }
}
