//! What an instruction reads and writes, and where control goes after it.

use super::{Category, Operand, Operation, Operator, Register};
use crate::layout::Kind;

fn is_wide(kind: Kind) -> bool {
    matches!(kind, Kind::Long | Kind::Double)
}

impl Operation<'_> {
    /// The register that it writes, and whether it writes the next one too.
    pub fn destination(&self) -> Option<(Register, bool)> {
        use Operation::*;
        Some(match *self {
            Move { category, to, .. }
            | MoveResult { category, to }
            | ArrayGet { category, to, .. }
            | FieldGet { category, to, .. } => (to, category == Category::Wide),
            MoveException { to }
            | Const { to, .. }
            | ConstObject { to, .. }
            | InstanceOf { to, .. }
            | ArrayLength { to, .. }
            | NewInstance { to, .. }
            | NewArray { to, .. }
            | Compare { to, .. } => (to, false),
            ConstWide { to, .. } => (to, true),
            Negate { kind, to, .. }
            | Not { kind, to, .. }
            | Convert { result: kind, to, .. }
            | Binary { kind, to, .. } => (to, is_wide(kind)),
            _ => return None,
        })
    }

    /// Tells `read` of every register that it reads, and of both halves of a wide value.
    pub fn for_each_source(&self, mut read: impl FnMut(Register)) {
        use Operation::*;
        let mut value = |register: Register, is_wide: bool| {
            read(register);
            if is_wide {
                read(register + 1);
            }
        };
        match *self {
            Move { category, from, .. } | Return { category, value: from } => {
                value(from, category == Category::Wide);
            }
            MonitorEnter { object }
            | MonitorExit { object }
            | CheckCast { object, .. }
            | InstanceOf { object, .. }
            | ArrayLength { array: object, .. }
            | FillArrayData { array: object, .. }
            | Throw { exception: object }
            | FieldGet { object: Some(object), .. } => value(object, false),
            NewArray { length: number, .. } | Switch { value: number, .. } => value(number, false),
            FilledNewArray { elements: arguments, .. }
            | Invoke { arguments, .. }
            | InvokePolymorphic { arguments, .. }
            | InvokeCustom { arguments, .. } => arguments.iter().for_each(|argument| value(argument, false)),
            Compare { kind, left, right, .. } => {
                [left, right].into_iter().for_each(|side| value(side, is_wide(kind)))
            }
            If { left, right, .. } => right.into_iter().chain([left]).for_each(|side| value(side, false)),
            ArrayGet { array, index, .. } => [array, index].into_iter().for_each(|part| value(part, false)),
            ArrayPut { category, value: stored, array, index } => {
                value(stored, category == Category::Wide);
                [array, index].into_iter().for_each(|part| value(part, false));
            }
            FieldPut { category, value: stored, object, .. } => {
                value(stored, category == Category::Wide);
                object.into_iter().for_each(|object| value(object, false));
            }
            Negate { kind, from, .. } | Not { kind, from, .. } | Convert { source: kind, from, .. } => {
                value(from, is_wide(kind));
            }
            Binary { operator, kind, left, right, .. } => {
                value(left, is_wide(kind));
                if let Operand::Register(right) = right {
                    value(right, is_wide(kind) && !operator.is_shift());
                }
            }
            _ => {}
        }
    }

    /// Tells `jump` of every place that it may jump to.
    pub fn for_each_target(&self, mut jump: impl FnMut(u32)) {
        match *self {
            Self::Goto { target } | Self::If { target, .. } => jump(target),
            Self::Switch { cases, .. } => cases.iter().for_each(|(_, target)| jump(target)),
            _ => {}
        }
    }

    /// Whether the next instruction may follow it.
    pub fn goes_on(&self) -> bool {
        use Operation::*;
        !matches!(self, Payload | ReturnVoid | Return { .. } | Throw { .. } | Goto { .. })
    }

    pub fn may_throw(&self) -> bool {
        use Operation::*;
        match *self {
            Binary { operator, kind, .. } => {
                matches!(operator, Operator::Divide | Operator::Remainder)
                    && matches!(kind, Kind::Int | Kind::Long)
            }
            Nop | Payload | Move { .. } | MoveResult { .. } | MoveException { .. } => false,
            ReturnVoid | Return { .. } | Goto { .. } | Switch { .. } | If { .. } => false,
            Const { .. }
            | ConstWide { .. }
            | Compare { .. }
            | Negate { .. }
            | Not { .. }
            | Convert { .. } => false,
            _ => true,
        }
    }

    /// Whether a `move-result` may follow it.
    pub fn has_result(&self) -> bool {
        use Operation::*;
        matches!(self, FilledNewArray { .. } | Invoke { .. } | InvokePolymorphic { .. } | InvokeCustom { .. })
    }
}
