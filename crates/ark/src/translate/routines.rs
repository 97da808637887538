//! Routines: the loops of the methods of arrays that call back, as bytecode of our own. They are compiled like any
//! method, so a callback costs one call, and hot code can inline both.
//!
//! A routine's `this` is a plain array. Whoever calls it has checked that, and passes the callback, its `this` or the
//! first sum, the length, and the array to fill or the index to start at.

use super::emit::Emitter;
use crate::decode::{File, Instruction, MethodId, Opcode};
use crate::layout::Tagged;
use seaglass_ir::Condition::{BelowOrEqual, NotEqual};
use seaglass_ir::{Type, Value};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Routine {
    ForEach,
    Map,
    Filter,
    Reduce,
    Some,
    Every,
    Find,
    FindIndex,
}

/// The registers. The first four are the operands of the callback.
const FIRST: u16 = 0;
const ELEMENT: u16 = 1;
const INDEX: u16 = 2;
const ARRAY: u16 = 3;
const KEPT: u16 = 4;
pub const LOCALS: u32 = 5;
const THIS: u16 = LOCALS as u16 + 2;
const CALLBACK: u16 = THIS + 1;
const SECOND: u16 = THIS + 2;
const LENGTH: u16 = THIS + 3;
const EXTRA: u16 = THIS + 4;
pub const ARGUMENTS: u32 = 7;

/// The labels, which stand in for offsets until the end.
const AGAIN: u32 = 0;
const NEXT: u32 = 1;
const END: u32 = 2;

/// An instruction with its registers and its immediate.
type Step = (Opcode, &'static [u16], u32);

impl Routine {
    pub const ALL: [Self; 8] = [
        Self::ForEach,
        Self::Map,
        Self::Filter,
        Self::Reduce,
        Self::Some,
        Self::Every,
        Self::Find,
        Self::FindIndex,
    ];

    /// By the name of its method in `Array.prototype`.
    pub fn named(name: &str) -> Option<Self> {
        let names = ["forEach", "map", "filter", "reduce", "some", "every", "find", "findIndex"];
        names.iter().position(|&known| known == name).map(|index| Self::ALL[index])
    }

    pub fn of(file: &File, method: MethodId) -> Option<Self> {
        Self::ALL.get((method.0 as usize).checked_sub(file.methods().len())?).copied()
    }

    /// What follows each call of the callback, and what gives the result after the last.
#[rustfmt::skip]
    fn steps(self) -> (&'static [Step], Step) {
        use Opcode::*;
        const IF_TRUE: Step = (IsTrue, &[], 0);
        const ELSE_NEXT: Step = (JumpIfFalse, &[], NEXT);
        const RETURN: Step = (Return, &[], 0);
        match self {
            Self::ForEach => (&[], (LoadUndefined, &[], 0)),
            Self::Map => (&[(SetOwnByValue, &[EXTRA, INDEX], 0)], (Load, &[EXTRA], 0)),
            Self::Filter => (
                &[
                    IF_TRUE, ELSE_NEXT, (Load, &[ELEMENT], 0), (SetOwnByValue, &[EXTRA, KEPT], 0),
                    (Load, &[KEPT], 0), (Increment, &[], 0), (Store, &[KEPT], 0),
                ],
                (Load, &[EXTRA], 0),
            ),
            Self::Reduce => (&[(Store, &[FIRST], 0)], (Load, &[FIRST], 0)),
            Self::Some => (&[IF_TRUE, ELSE_NEXT, (LoadTrue, &[], 0), RETURN], (LoadFalse, &[], 0)),
            Self::Every => (&[(IsFalse, &[], 0), ELSE_NEXT, (LoadFalse, &[], 0), RETURN], (LoadTrue, &[], 0)),
            Self::Find => (&[IF_TRUE, ELSE_NEXT, (Load, &[ELEMENT], 0), RETURN], (LoadUndefined, &[], 0)),
            Self::FindIndex => (&[IF_TRUE, ELSE_NEXT, (Load, &[INDEX], 0), RETURN], (LoadInteger, &[], u32::MAX)),
        }
    }

    pub fn instructions(self) -> Vec<Instruction> {
        use Opcode::*;
        let ((after_call, result), reduces) = (self.steps(), self == Self::Reduce);
        let mut steps: Vec<Step> = vec![(Move, &[FIRST, SECOND], 0), (Move, &[ARRAY, THIS], 0)];
        let start: Step = if reduces { (Load, &[EXTRA], 0) } else { (LoadInteger, &[], 0) };
        steps.extend([start, (Store, &[INDEX], 0), (Store, &[KEPT], 0)]);
        let again = steps.len();
        steps.extend::<[Step; 3]>([(Load, &[LENGTH], 0), (Less, &[INDEX], 0), (JumpIfFalse, &[], END)]);
        if !matches!(self, Self::Find | Self::FindIndex) {
            steps.extend::<[Step; 3]>([(Load, &[ARRAY], 0), (In, &[INDEX], 0), (JumpIfFalse, &[], NEXT)]);
        }
        steps.extend::<[Step; 3]>([(Load, &[INDEX], 0), (GetByValue, &[ARRAY], 0), (Store, &[ELEMENT], 0)]);
        let call: Step = if reduces { (CallRange, &[FIRST], 4) } else { (CallThisRange, &[FIRST], 3) };
        steps.extend([(Load, &[CALLBACK][..], 0), call]);
        steps.extend(after_call);
        let next = steps.len();
        steps.extend::<[Step; 4]>([
            (Load, &[INDEX], 0),
            (Increment, &[], 0),
            (Store, &[INDEX], 0),
            (Jump, &[], AGAIN),
        ]);
        let labels = [again, next, steps.len()];
        steps.extend([result, (Return, &[], 0)]);

        let assemble = |(offset, (opcode, registers, immediate)): (u32, Step)| {
            let jumps = matches!(opcode, Jump | JumpIfFalse);
            Instruction::new(
                opcode,
                offset,
                registers,
                if jumps { labels[immediate as usize] as u32 } else { immediate },
            )
        };
        (0..).zip(steps).map(assemble).collect()
    }

    /// Checks that a routine can stand in for the library on this array, and gives its last three arguments.
    /// `second` is that argument of the call, if `has_second`.
    pub fn prepare(
        self,
        e: &Emitter,
        array: Value,
        (second, has_second): (Value, Value),
        require: &mut dyn FnMut(Value),
    ) -> [Value; 3] {
        require(e.is_plain_array(array));
        let array = e.refine(array);
        let (length, list) = (e.array_length(array), e.elements(array));
        require(e.compare(BelowOrEqual, length, e.capacity(list)));
        let (second, extra) = match self {
            Self::Map | Self::Filter => {
                require(e.is_species_plain());
                let result = if self == Self::Map {
                    e.new_array(Some(e.new_list(length)), length)
                } else {
                    e.new_array(None, e.i32(0))
                };
                (second, e.tag(result))
            }
            Self::Reduce => {
                let done = e.block(&[Type::Tagged; 2]);
                e.jump_if(has_second, done, &[second, e.int(0)]);
                require(e.test(length, NotEqual, 0u32));
                let first = e.element(e.refine(list), e.i32(0));
                require(e.not(e.is_exactly(first, Tagged::HOLE)));
                e.jump(done, &[first, e.int(1)]);
                let start = e.bind(done);
                (start[0], start[1])
            }
            _ => (second, e.undefined()),
        };
        [second, e.box_int(length), extra]
    }
}
