//! The instructions of the threads proposal.

use crate::builtin::Builtin;
use crate::translate::Translator;
use seaglass_ir::{Op, Type, Update};
use wasmparser::Operator::{self, *};

pub(super) fn translate(t: &mut Translator, operator: &Operator) {
    match *operator {
        MemoryAtomicNotify { memarg } => t.atomic_builtin(Builtin::AtomicNotify, memarg, 2),
        MemoryAtomicWait32 { memarg } => t.atomic_builtin(Builtin::AtomicWait32, memarg, 3),
        MemoryAtomicWait64 { memarg } => t.atomic_builtin(Builtin::AtomicWait64, memarg, 3),
        AtomicFence { .. } => _ = t.b.emit(Op::Fence, &[]),
        I32AtomicLoad { memarg } | I32AtomicLoad8U { memarg } | I32AtomicLoad16U { memarg } => {
            t.atomic_load(memarg, Type::I32)
        }
        I64AtomicLoad { memarg }
        | I64AtomicLoad8U { memarg }
        | I64AtomicLoad16U { memarg }
        | I64AtomicLoad32U { memarg } => t.atomic_load(memarg, Type::I64),
        I32AtomicStore { memarg }
        | I32AtomicStore8 { memarg }
        | I32AtomicStore16 { memarg }
        | I64AtomicStore { memarg }
        | I64AtomicStore8 { memarg }
        | I64AtomicStore16 { memarg }
        | I64AtomicStore32 { memarg } => t.atomic_store(memarg),
        I32AtomicRmwAdd { memarg }
        | I32AtomicRmw8AddU { memarg }
        | I32AtomicRmw16AddU { memarg }
        | I64AtomicRmwAdd { memarg }
        | I64AtomicRmw8AddU { memarg }
        | I64AtomicRmw16AddU { memarg }
        | I64AtomicRmw32AddU { memarg } => t.atomic_update(memarg, Update::Add),
        I32AtomicRmwSub { memarg }
        | I32AtomicRmw8SubU { memarg }
        | I32AtomicRmw16SubU { memarg }
        | I64AtomicRmwSub { memarg }
        | I64AtomicRmw8SubU { memarg }
        | I64AtomicRmw16SubU { memarg }
        | I64AtomicRmw32SubU { memarg } => t.atomic_update(memarg, Update::Sub),
        I32AtomicRmwAnd { memarg }
        | I32AtomicRmw8AndU { memarg }
        | I32AtomicRmw16AndU { memarg }
        | I64AtomicRmwAnd { memarg }
        | I64AtomicRmw8AndU { memarg }
        | I64AtomicRmw16AndU { memarg }
        | I64AtomicRmw32AndU { memarg } => t.atomic_update(memarg, Update::And),
        I32AtomicRmwOr { memarg }
        | I32AtomicRmw8OrU { memarg }
        | I32AtomicRmw16OrU { memarg }
        | I64AtomicRmwOr { memarg }
        | I64AtomicRmw8OrU { memarg }
        | I64AtomicRmw16OrU { memarg }
        | I64AtomicRmw32OrU { memarg } => t.atomic_update(memarg, Update::Or),
        I32AtomicRmwXor { memarg }
        | I32AtomicRmw8XorU { memarg }
        | I32AtomicRmw16XorU { memarg }
        | I64AtomicRmwXor { memarg }
        | I64AtomicRmw8XorU { memarg }
        | I64AtomicRmw16XorU { memarg }
        | I64AtomicRmw32XorU { memarg } => t.atomic_update(memarg, Update::Xor),
        I32AtomicRmwXchg { memarg }
        | I32AtomicRmw8XchgU { memarg }
        | I32AtomicRmw16XchgU { memarg }
        | I64AtomicRmwXchg { memarg }
        | I64AtomicRmw8XchgU { memarg }
        | I64AtomicRmw16XchgU { memarg }
        | I64AtomicRmw32XchgU { memarg } => t.atomic_update(memarg, Update::Exchange),
        I32AtomicRmwCmpxchg { memarg }
        | I32AtomicRmw8CmpxchgU { memarg }
        | I32AtomicRmw16CmpxchgU { memarg }
        | I64AtomicRmwCmpxchg { memarg }
        | I64AtomicRmw8CmpxchgU { memarg }
        | I64AtomicRmw16CmpxchgU { memarg }
        | I64AtomicRmw32CmpxchgU { memarg } => t.atomic_compare_exchange(memarg),
        _ => unreachable!("validation refuses {operator:?}"),
    }
}
