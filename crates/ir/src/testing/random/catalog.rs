//! Every form of every pure operation that all targets have, and of division, found by trying the table
//! against the verifier. So a new operation is in random programs from its first day.

use crate::op::operations;
use crate::verify::check_signature;
use crate::{
    Access, Allocation, Atomic, Bits, Call, Callee, Condition, FloatCondition, Format, Half, Lanes, Op,
    Query, Rounding, Scope, Segment, Sign, Trap, Type, TypeTest, Update, Width,
};
use std::sync::LazyLock;

trait Payload: Copy {
    fn samples() -> Vec<Self>;
}

macro_rules! samples {
    ($($type:ty),* => $samples:expr) => { $(
        impl Payload for $type {
            fn samples() -> Vec<Self> {
                $samples
            }
        }
    )* };
}
samples!(Sign, Width, Condition, FloatCondition, Rounding, Lanes, Half, Update, Trap => Self::ALL.to_vec());
samples!(u8, u16 => (0..16).collect());
samples!(u32 => vec![0]);
samples!(Access, Allocation, Bits, Call, Callee, TypeTest, Atomic, Format, Query, Scope, Segment => Vec::new());

/// Runs `$body` for every combination of the fields.
macro_rules! for_each_payload {
    ($body:expr;) => { $body };
    ($body:expr; $field:ident: $type:ty, $($rest:tt)*) => {
        for $field in <$type>::samples() {
            for_each_payload!($body; $($rest)*);
        }
    };
}

macro_rules! derive_variants {
    ($($(#[$doc:meta])* $variant:ident $(($($field:ident: $type:ty),*))? = $name:literal
        ($($operand:ident),*) -> $result:ident, $effect:ident;)*) => {
        fn variants() -> Vec<Op> {
            let mut ops = Vec::new();
            $(for_each_payload!(ops.push(Op::$variant $(($($field),*))?); $($($field: $type,)*)?);)*
            ops
        }
    };
}
operations!(derive_variants);

pub(super) struct Form {
    pub op: Op,
    pub operands: Vec<Type>,
}

/// The forms with a result of this type, in one group for each name.
pub(super) fn forms(ty: Type) -> &'static [Vec<Form>] {
    static FORMS: LazyLock<Vec<Vec<Vec<Form>>>> =
        LazyLock::new(|| Type::ALL.iter().copied().map(find).collect());
    &FORMS[ty as usize]
}

fn find(ty: Type) -> Vec<Vec<Form>> {
    let mut groups: Vec<Vec<Form>> = Vec::new();
    let everywhere = variants().into_iter().filter(|op| !op.is_for_work_items() && !op.info().is_wide());
    for op in everywhere.filter(|op| op.is_pure() || matches!(op, Op::Div(_) | Op::Rem(_))) {
        let mut lists = vec![Vec::new()];
        for rule in op.info().operands {
            let mut types = rule.exact().map_or(Type::ALL.to_vec(), |only| vec![only]);
            types.retain(|&ty| ty != Type::Tagged);
            lists = lists
                .iter()
                .flat_map(|list| types.iter().map(|&next| [&list[..], &[next]].concat()))
                .collect();
        }
        for operands in lists.into_iter().filter(|operands| check_signature(op, ty, operands).is_ok()) {
            match groups.last_mut() {
                Some(group) if group[0].op.info().name == op.info().name => group.push(Form { op, operands }),
                _ => groups.push(vec![Form { op, operands }]),
            }
        }
    }
    groups
}
