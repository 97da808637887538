//! What each instruction takes and how it is carried out, which both tiers and the slow paths agree on.
//!
//! The accumulator and what a call keeps out of sight are numbered like registers, after the method's own.

use crate::decode::instruction::Accumulator;
use crate::decode::{File, FunctionKind, Instruction, MethodId, Opcode};

/// The most operands that a stub or a slow path takes beside its site. More are passed as one list.
pub const MAX_OPERANDS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Hidden {
    Accumulator,
    Environment,
    Function,
    /// For an arrow function, the one around it.
    NewTarget,
    This,
    /// The list of all arguments.
    Arguments,
}

impl Hidden {
    pub const COUNT: u32 = 6;

    /// The numbers of the bits in a set of these, in order.
    pub fn numbers(mut set: u8) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            let number = (set != 0).then(|| set.trailing_zeros())?;
            set &= set - 1;
            Some(number)
        })
    }
}

/// A bit for each hidden operand of an instruction. They are passed after its registers, in their order.
pub fn hidden_operands(file: &File, method: MethodId, instruction: &Instruction) -> u8 {
    use Hidden::{Arguments, Environment, Function, NewTarget, This};
    use Opcode::*;
    let is_arrow = || file.method_operand(method, instruction.ids[0]).is_ok_and(|made| is_arrow(file, made));
    let rest: &[Hidden] = match instruction.opcode {
        DefineFunction if is_arrow() => &[Environment, Function, NewTarget],
        DefineFunction | DefineMethod | DefineClass | CreateObjectWithBuffer | CreateArrayWithBuffer => {
            &[Environment]
        }
        NewEnvironment | PopEnvironment | GetLexical | SetLexical => &[Environment],
        DefinePrivate | GetPrivate | SetPrivate | HasPrivate => &[Environment],
        CreatePrivateNames | DefineSendableClass | GetSendableClass => &[Environment, Function],
        NewSendableEnvironment | GetSendableVariable | SetSendableVariable => &[Environment, Function],
        LoadFunction | GetSuperByName | GetSuperByValue | SetSuperByName | SetSuperByValue => &[Function],
        AsyncFunctionEnter => &[Function],
        LoadNewTarget | SuperCallInArrow | SuperCallSpread => &[NewTarget],
        SuperCall => &[Function, NewTarget],
        SuperCallForward => &[NewTarget, Arguments],
        LoadThis | GetThisByName | GetThisByValue | SetThisByName | SetThisByValue => &[This],
        GetArguments | CopyRestArguments => &[Arguments],
        _ => &[],
    };
    let reads = matches!(instruction.opcode.accumulator(), Accumulator::Reads | Accumulator::Updates);
    rest.iter().fold(u8::from(reads) << Hidden::Accumulator as u8, |set, &hidden| set | 1 << hidden as u8)
}

pub fn is_arrow(file: &File, method: MethodId) -> bool {
    matches!(file.method(method).kind, FunctionKind::Arrow | FunctionKind::AsyncArrow)
}

pub fn writes_accumulator(opcode: Opcode) -> bool {
    matches!(opcode.accumulator(), Accumulator::Writes | Accumulator::Updates)
}

/// Whether an instruction has a site. The others cannot throw, and need no feedback.
#[rustfmt::skip]
pub fn has_site(opcode: Opcode) -> bool {
    use Opcode::*;
    !matches!(
        opcode,
        LoadNan | LoadInfinity | LoadUndefined | LoadNull | LoadTrue | LoadFalse | LoadHole
        | LoadInteger | LoadDouble | LoadString | LoadFunction | LoadNewTarget | LoadThis | Move
        | Load | Store | Nothing | PopEnvironment | GetLexical | Return | ReturnUndefined | Jump
        | JumpIfFalse | JumpIfTrue | JumpIfNullish | JumpIfNotNullish | JumpIfStrictZero
        | JumpIfNotStrictZero | JumpIfNull | JumpIfNotNull | JumpIfUndefined | JumpIfNotUndefined
    )
}

/// Whether a site shows that its instruction has run.
pub fn leaves_trace(opcode: Opcode) -> bool {
    use Opcode::*;
    !matches!(opcode, IsTrue | IsFalse | ThrowIfHoleWithName | ThrowIfNotObject | ThrowIfBadSuperCall)
        && !matches!(opcode, GetLocalModuleVariable | GetExternalModuleVariable | SetModuleVariable)
        && opcode != CallInitializer
}

/// Whether an instruction leaves the function, to go on after it later.
pub fn suspends(opcode: Opcode) -> bool {
    matches!(opcode, Opcode::Suspend | Opcode::AsyncGeneratorResolve)
}

pub fn gives_boolean(opcode: Opcode) -> bool {
    use Opcode::*;
    matches!(opcode, Equal | NotEqual | StrictEqual | StrictNotEqual | Less | LessOrEqual | Greater)
        || matches!(opcode, GreaterOrEqual | In | InstanceOf | IsTrue | IsFalse)
}

/// The operands of a call or a construction whose arguments are in registers.
pub struct CallShape {
    /// For a call of `super`, the function whose prototype is called.
    pub callee: u32,
    pub receiver: Receiver,
    pub arguments: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Receiver {
    Undefined,
    Register(u32),
    New,
    Super,
}
