//! The search of a dictionary's table. Such an object has too many keys, or changes too often, for a cache.

use crate::layout::{Kind, SLOT, class, list, table};
use crate::translate::emit::{Emitter, alias};
use seaglass_ir::Condition::{Below, BelowOrEqual};
use seaglass_ir::Sign::Unsigned;
use seaglass_ir::{ClassSet, Op, Type, Value};

impl Emitter<'_> {
    pub(super) fn is_dictionary(&self, class: Value) -> Value {
        self.and(self.has_flag(class, class::DICTIONARY), self.is_kind(class, Kind::Ordinary))
    }

    /// Emits `found` with the attributes of an own property, and with the cell and the offset of its slot. It goes on
    /// after that, or if the name is absent, or if the table is too small to have buckets.
    pub(super) fn search_dictionary(
        &self,
        object: Value,
        name: Value,
        found: impl FnOnce(Value, (Value, Value)),
    ) {
        let (class, done, hit) = (self.class_of(object), self.block(&[]), self.block(&[Type::I32]));
        let table = self.load_pinned(Type::Ref, alias::VOLATILE, class, class::TABLE);
        let word = |index, size: u32, start| {
            let offset = self.op(Op::Add, &[self.with(Op::Mul, index, size), start]);
            self.load_at(Type::I32, alias::VOLATILE, table, offset)
        };
        let number = |odd| self.with(Op::Shr(Unsigned), odd, 1u32);
        let capacity = number(self.load(Type::I32, alias::VOLATILE, table, table::CAPACITY));
        self.jump_if(self.test(capacity, BelowOrEqual, table::LINEAR), done, &[]);
        let buckets = self.with(Op::Add, self.with(Op::Mul, capacity, 8u32), table::ENTRIES);
        let mask = self.with(Op::Sub, self.with(Op::Mul, capacity, 2u32), 1u32);
        let hash = self.with(
            Op::Shr(Unsigned),
            self.with(Op::Mul, self.unsigned(name), table::FACTOR),
            table::SHIFT,
        );
        let first = self.op(Op::Wrap, &[hash]);

        let (header, position) = self.b().start_loop(&[first], [], ClassSet::NONE);
        let bucket = word(self.and(position[0], mask), 4, buckets);
        self.jump_if(self.not(bucket), done, &[]);
        self.jump_if(
            self.equal(word(number(bucket), 8, self.i32(table::ENTRIES)), name),
            hit,
            &[number(bucket)],
        );
        self.jump(header, &[self.with(Op::Add, position[0], 1u32)]);

        let (index, placed) = (self.bind(hit)[0], self.block(&[Type::Ref, Type::I32]));
        let inline = self.load_pinned(Type::I32, alias::MACHINE, class, class::CAPACITY);
        let offset = |index, start| self.op(Op::Add, &[self.with(Op::Mul, index, SLOT), start]);
        let inside = [object, offset(index, self.byte_of_class(class, class::INLINE_START))];
        self.jump_if(self.compare(Below, index, inline), placed, &inside);
        self.jump(
            placed,
            &[self.slots(object), offset(self.op(Op::Sub, &[index, inline]), self.i32(list::element(1)))],
        );
        let place = self.bind(placed);
        found(number(word(index, 8, self.i32(table::ENTRIES + 4))), (place[0], place[1]));
        self.jump(done, &[]);
        self.bind(done);
    }
}
