//! `System.arraycopy` and the `clone` of an array, in hot code. Short copies between arrays of one class are
//! made here, and the native does all others and throws what must be thrown.

use super::arrays::element;
use super::{Array, Emitter};
use crate::layout::Kind;
use crate::link::{Class, Method};
use seaglass_ir::{Access, Block, ClassSet, Condition, Format, Odds, Op, Type, Value, Weight};

const ARRAYCOPY: &str = "Ljava/lang/System;->arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V";

/// Numbers are copied as two pieces of the widest size that fits, which may overlap.
const PIECES: [(Type, Format); 5] = [
    (Type::V128, Format::Whole),
    (Type::I64, Format::Whole),
    (Type::I32, Format::Whole),
    (Type::I32, Format::U16),
    (Type::I32, Format::U8),
];
const MAX_BYTES: u32 = 32;
const MAX_REFERENCES: u32 = 16;
const IS_LONG: Odds = Odds(Weight(1), Weight(3));

/// The arguments of `arraycopy`: an array and an index for the source and for the target, and the count.
type Arguments = [Value; 5];

impl Emitter<'_> {
    /// As [`Self::intrinsic`], for a call whose first argument is null or an instance of the array class.
    pub fn array_intrinsic(
        &mut self,
        method: &Method,
        arguments: &[Value],
        class: &Class,
    ) -> Option<Option<Value>> {
        match (&*self.linker.numbered(method.class).name, method.selector.name(), arguments) {
            ("Ljava/lang/System;", "arraycopy", &[from, start, to, at, count]) => {
                self.copy(method, class, [from, start, to, at, count]);
                Some(None)
            }
            ("Ljava/lang/Object;", "clone", &[array]) if self.is_leaf(class) => {
                let arraycopy = self.linker.named_method(ARRAYCOPY).ok()?;
                let (first, length) = (self.b.i32(0), self.length(array));
                let copy = self.allocate_array(class, length);
                self.copy(arraycopy, class, [array, first, copy, first, length]);
                Some(Some(copy))
            }
            _ => None,
        }
    }

    fn copy(&mut self, arraycopy: &Method, class: &Class, arguments: Arguments) {
        let (other, done) = (self.b.new_block(&[]), self.b.new_block(&[]));
        let kind = Array { value: arguments[0], class }.kind();
        let checked = self.check_copy(kind, class, arguments, other);
        if kind == Kind::Reference {
            self.copy_references(checked, other, done);
        } else {
            self.copy_numbers(kind, checked, done);
        }
        self.b.jump(done, &[]);
        self.b.bind(other);
        self.call_body(arraycopy, &arguments, Kind::Void);
        self.b.jump(done, &[]);
        self.b.bind(done);
    }

    /// Goes on only if the copy is short and allowed. What it gives holds accesses below these tests.
    fn check_copy(
        &mut self,
        kind: Kind,
        class: &Class,
        [from, start, to, at, count]: Arguments,
        other: Block,
    ) -> Arguments {
        let most = if kind == Kind::Reference { MAX_REFERENCES } else { MAX_BYTES / kind.size() };
        let is_long = self.b.with_constant(Op::Compare(Condition::Above), count, most.into());
        self.b.jump_if(is_long, IS_LONG, other, &[]);
        let signs = self.b.emit(Op::Or, &[start, at]);
        let is_negative = self.b.with_constant(Op::Compare(Condition::Less), signs, 0);
        self.b.jump_if(is_negative, Odds::UNLIKELY, other, &[]);
        let [from, to] = [from, to].map(|array| {
            if !self.is_never_null(array) {
                let is_null = self.b.is_zero(array);
                self.b.jump_if(is_null, Odds::UNLIKELY, other, &[]);
            }
            self.b.emit(Op::Refine, &[array])
        });
        let source = if self.is_leaf(class) { self.b.i32(class.descriptor) } else { self.header(from) };
        let target = self.header(to);
        let differ = self.b.compare(Condition::NotEqual, source, target);
        self.b.jump_if(differ, IS_LONG, other, &[]);
        let to = self.b.emit(Op::Refine, &[to]);
        for (array, first) in [(from, start), (to, at)] {
            let (end, length) = (self.b.emit(Op::Add, &[first, count]), self.length(array));
            let is_outside = self.b.compare(Condition::Above, end, length);
            self.b.jump_if(is_outside, Odds::UNLIKELY, other, &[]);
        }
        [from, start, to, at, count]
    }

    fn copy_numbers(&mut self, kind: Kind, [from, start, to, at, count]: Arguments, done: Block) {
        for (ty, format) in PIECES.into_iter().filter(|&(ty, format)| format.bytes(ty) >= kind.size()) {
            let bytes = format.bytes(ty);
            let fills = self.b.with_constant(
                Op::Compare(Condition::AboveOrEqual),
                count,
                (bytes / kind.size()).into(),
            );
            let (this_size, smaller) = self.b.branch(fills, Odds::UNKNOWN);
            self.b.bind(this_size);
            let [end, target_end] = [start, at].map(|first| self.b.emit(Op::Add, &[first, count]));
            let head = element(kind).with_format(format);
            let tail = Access { offset: head.offset - bytes as i32, ..head };
            let pieces =
                [self.b.load_indexed(ty, head, from, start), self.b.load_indexed(ty, tail, from, end)];
            self.b.store_indexed(head, to, at, pieces[0]);
            self.b.store_indexed(tail, to, target_end, pieces[1]);
            self.b.jump(done, &[]);
            self.b.bind(smaller);
        }
    }

    /// From the first to the last, so a copy to a later place in the same array is left to the native.
    fn copy_references(&mut self, [from, start, to, at, count]: Arguments, other: Block, done: Block) {
        let (is_same, is_later) =
            (self.b.compare(Condition::Equal, from, to), self.b.compare(Condition::Greater, at, start));
        let runs_ahead = self.b.emit(Op::And, &[is_same, is_later]);
        self.b.jump_if(runs_ahead, IS_LONG, other, &[]);
        let (is_empty, first) = (self.b.is_zero(count), self.b.i32(0));
        self.b.jump_if(is_empty, Odds::UNKNOWN, done, &[]);
        let (header, copied) = self.b.start_loop(&[first], [], ClassSet::ALL);
        let [source, target] = [start, at].map(|first| self.b.emit(Op::Add, &[first, copied[0]]));
        let access = element(Kind::Reference);
        let value = self.b.load_indexed(Type::Ref, access, from, source);
        self.b.emit(Op::WriteBarrier(access), &[to, value, target]);
        self.b.store_indexed(access, to, target, value);
        let next = self.b.with_constant(Op::Add, copied[0], 1);
        let goes_on = self.b.compare(Condition::Less, next, count);
        self.b.jump_if(goes_on, Odds(Weight(3), Weight(1)), header, &[next]);
    }
}
