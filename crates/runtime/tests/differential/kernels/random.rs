//! Seeded random kernels with divergence, barriers, calls and every kind of access. They end, and have no
//! races, so each has one outcome.

use super::{COUNTERS, INPUT, INPUT_BYTES, ITEMS, OUTPUT, PLANES, PRIVATE_BYTES};
use seaglass_ir::Sign::{Signed, Unsigned};
use seaglass_ir::Type::{F32, F64, I32, I64};
use seaglass_ir::testing::Rng;
use seaglass_ir::{
    Atomic, Block, Builder, Callee, ClassSet, Condition, FloatCondition, Format, FunctionId, Graph, Odds, Op,
    Query, Rounding, Scope, Segment, Sign, Type, Value, Variable, Weight, Width,
};

const TYPES: [Type; 8] = [I32, I32, I32, I32, I64, I64, F32, F64];

/// The atomics whose order does not show.
const COMMUTING: [Atomic; 9] = {
    use Atomic::*;
    [Add, Sub, And, Or, Xor, MinSigned, MinUnsigned, MaxSigned, MaxUnsigned]
};

/// Both take an `i32` and an `i64`, and give an `i32`. The second recurses.
const CALLEES: &str = "
function f1(x: i32, y: i64) -> i32 {
    odd = and x, 1
    branch odd, mix, plain
mix:
    low = wrap y
    product = mul low, x
    return product
plain:
    id = query.local_id.0
    sum = add x, id
    return sum
}
function f2(x: i32, y: i64) -> i32 {
    depth = and x, 3
    branch depth, deeper, bottom
deeper:
    less = add x, -1
    inner: i32 = call f2(less, y)
    id = query.local_id.1
    mixed = xor inner, id
    total = add mixed, x
    return total
bottom:
    high = shr.u y, 29
    low = wrap high
    return low
}";

struct Generator {
    rng: Rng,
    b: Builder,
    /// The work-item's index in the grid and in its group, and the size of that group.
    item: Value,
    local: Value,
    group_items: Value,
    /// The loops that a divergent branch may leave or continue: header, next count, and the block after.
    loops: Vec<(Block, Value, Block)>,
    counters: Vec<Value>,
    /// Barriers and yields stand anywhere, and so nothing passes through group memory.
    waits_anywhere: bool,
    private_mask: u64,
}

pub fn generate(seed: u64) -> Vec<Graph> {
    let (mut rng, mut b) = (Rng::new(seed), Builder::default());
    b.start(FunctionId(0), &[], &[]);
    b.reserve_variables(TYPES.len() as u32);
    let [mut item, mut local, mut group_items] = [0, 0, 1].map(|start| b.i32(start));
    for dimension in [2, 1, 0] {
        let [id, group, size, current, grid] =
            [Query::LocalId, Query::GroupId, Query::GroupSize, Query::CurrentGroupSize, Query::GridSize]
                .map(|query| b.emit(Op::Query(query, dimension), &[]));
        let mut multiply_add = |x, y, z| {
            let product = b.emit(Op::Mul, &[x, y]);
            b.emit(Op::Add, &[product, z])
        };
        let absolute = multiply_add(group, size, id);
        (item, local) = (multiply_add(item, grid, absolute), multiply_add(local, current, id));
        group_items = b.emit(Op::Mul, &[group_items, current]);
    }
    let (waits_anywhere, private_mask) = (rng.one_in(4), rng.pick(&[12, 12, PRIVATE_BYTES as u64 - 4]));
    let (loops, counters) = Default::default();
    let mut g = Generator { rng, b, item, local, group_items, loops, counters, waits_anywhere, private_mask };
    g.start();
    g.statements(9, 3, true);
    g.end();
    let mut kernel = Graph::default();
    g.b.finish(&mut kernel);
    [vec![kernel], seaglass_ir::parse(CALLEES).unwrap()].concat()
}

fn variables() -> impl Iterator<Item = Variable> {
    (0..TYPES.len() as u32).map(Variable)
}

impl Generator {
    fn start(&mut self) {
        for (variable, ty) in variables().zip(TYPES) {
            let value = if self.rng.one_in(2) { self.uniform() } else { self.item };
            let value = self.converted(value, ty);
            self.b.set(variable, value);
        }
        for offset in (0..=self.private_mask).step_by(4) {
            let address = self.b.i32(offset as u32);
            self.store(Segment::Private, Format::Whole, address, address);
        }
        let own = self.b.with_constant(Op::Shl, self.local, 2);
        self.store(Segment::Group, Format::Whole, own, self.item);
    }

    /// Shows every variable, and returns.
    fn end(&mut self) {
        for (variable, ty) in variables().zip(TYPES) {
            let value = self.b.get(variable, ty);
            self.output(variable.0, value, Format::Whole, self.item);
        }
        self.b.ret(&[]);
    }

    fn store(&mut self, segment: Segment, format: Format, address: Value, value: Value) {
        self.b.emit(Op::SegmentStore(segment, format, 0), &[address, value]);
    }

    /// `start + index * size`, in 64 bits.
    fn address(&mut self, start: u32, index: Value, size: u32) -> Value {
        let index = self.b.emit(Op::Extend(Unsigned), &[index]);
        let offset = self.b.with_constant(Op::Mul, index, size.into());
        self.b.with_constant(Op::Add, offset, start.into())
    }

    fn output(&mut self, plane: u32, value: Value, format: Format, index: Value) {
        let value = self.settled(value);
        let address = self.address(OUTPUT + plane * 8 * ITEMS, index, format.bytes(self.b.ty(value)));
        self.store(Segment::Global, format, address, value);
    }

    /// Arithmetic may give any NaN, so none may show its bits.
    fn settled(&mut self, value: Value) -> Value {
        if !self.b.ty(value).is_float() {
            return value;
        }
        let is_number = self.b.emit(Op::FCompare(FloatCondition::Equal), &[value, value]);
        let zero = self.b.zero(self.b.ty(value));
        self.b.select(is_number, value, zero)
    }

    fn converted(&mut self, value: Value, ty: Type) -> Value {
        let (from, sign) = (self.b.ty(value), self.rng.pick(Sign::ALL));
        let (op, value) = match (from, ty) {
            _ if from == ty => return value,
            (I32, I64) => (Op::Extend(sign), value),
            (I64, I32) => (Op::Wrap, value),
            _ if from.bytes() == ty.bytes() && self.rng.one_in(3) => (Op::Bitcast, self.settled(value)),
            (I32 | I64, _) => (Op::IntToFloat(sign), value),
            (_, I32 | I64) => (Op::FloatToIntSaturating(sign), value),
            _ => (Op::FloatToFloat, value),
        };
        self.b.emit_as(op, ty, &[value])
    }

    /// The same for the whole group.
    fn uniform(&mut self) -> Value {
        if self.rng.one_in(2) {
            return self.b.emit(Op::Query(Query::GroupId, 0), &[]);
        }
        let offset = self.b.i32(4 * self.rng.below(8) as u32);
        self.b.emit_as(Op::SegmentLoad(Segment::Argument, Format::Whole, 2), I32, &[offset])
    }

    fn leaf(&mut self, ty: Type) -> Value {
        let value = match self.rng.below(9) {
            0 => return self.b.constant(ty, self.rng.value(ty) as u64),
            1 => self.uniform(),
            2 => self.rng.pick(&[self.item, self.local]),
            3 if !self.counters.is_empty() => self.rng.pick(&self.counters),
            _ => {
                let fitting = (0..TYPES.len()).filter(|&index| TYPES[index] == ty).collect::<Vec<_>>();
                return self.b.get(Variable(self.rng.pick(&fitting) as u32), ty);
            }
        };
        self.converted(value, ty)
    }

    fn format(&mut self, ty: Type) -> Format {
        let is_part = |format: &Format| ty.is_integer() && format.bytes(ty) < ty.bytes();
        Some(self.rng.pick(Format::ALL)).filter(is_part).unwrap_or(Format::Whole)
    }

    fn load(&mut self, ty: Type, depth: u32) -> Value {
        let format = self.format(ty);
        let index = match self.rng.below(4) {
            0 => self.item,
            1 => {
                let start = self.counters.last().copied().unwrap_or(self.group_items);
                self.b.emit(Op::Add, &[self.item, start])
            }
            2 => self.b.with_constant(Op::Mul, self.local, 3),
            _ => {
                let any = self.expression(I32, depth);
                self.b.with_constant(Op::And, any, u64::from(INPUT_BYTES / 8 - 1))
            }
        };
        let (address, segment) = (
            self.address(INPUT, index, format.bytes(ty)),
            self.rng.pick(&[Segment::Global, Segment::ReadOnly]),
        );
        self.b.emit_as(Op::SegmentLoad(segment, format, 0), ty, &[address])
    }

    fn private_address(&mut self) -> Value {
        let any = self.expression(I32, 1);
        self.b.with_constant(Op::And, any, self.private_mask)
    }

    fn condition(&mut self, depth: u32) -> Value {
        let ty = self.rng.pick(&TYPES);
        let operands = [self.expression(ty, depth), self.expression(ty, depth)];
        match self.rng.below(5) {
            _ if ty.is_float() => self.b.emit(Op::FCompare(self.rng.pick(FloatCondition::ALL)), &operands),
            0 if ty == I32 => self.b.with_constant(Op::And, operands[0], self.rng.pick(&[1, 2, 3, 16])),
            1 => self.b.with_constant(Op::Compare(Condition::Below), self.local, self.rng.below(20) as u64),
            2 if depth > 0 => {
                let both = [self.condition(depth - 1), self.condition(depth - 1)];
                self.b.emit(self.rng.pick(&[Op::And, Op::Or, Op::Xor, Op::Compare(Condition::Equal)]), &both)
            }
            _ => self.b.emit(Op::Compare(self.rng.pick(Condition::ALL)), &operands),
        }
    }

    fn expression(&mut self, ty: Type, depth: u32) -> Value {
        let Some(depth) = depth.checked_sub(1) else { return self.leaf(ty) };
        let sign = self.rng.pick(&[Signed, Unsigned]);
        let op = match self.rng.below(12) {
            0 => return self.load(ty, depth),
            1 => {
                let from = self.rng.pick(&TYPES);
                let value = self.expression(from, depth);
                return self.converted(value, ty);
            }
            2 => {
                let (condition, x, y) = (self.condition(depth), self.expression(ty, depth), self.leaf(ty));
                return self.b.select(condition, x, y);
            }
            3 if ty == I32 => return self.condition(depth),
            4 if ty.bytes() == 4 => {
                let address = self.private_address();
                return self.b.emit_as(Op::SegmentLoad(Segment::Private, Format::Whole, 2), ty, &[address]);
            }
            _ if ty.is_float() => {
                use Op::*;
                let rounding = FRound(self.rng.pick(Rounding::ALL));
                let others = [FMinNumber, FMaxNumber, FCopySign, FNeg, FAbs, FSqrt, FMulAdd, rounding];
                self.rng.pick(&[&[FAdd, FSub, FMul, FDiv, FMin, FMax][..], &others].concat())
            }
            5..=8 => self.rng.pick(&[Op::Add, Op::Add, Op::Sub, Op::Mul, Op::Xor, Op::Shl]),
            _ => {
                use Op::*;
                let low = ExtendLow(self.rng.pick(&Width::ALL[..ty.bytes() as usize / 4 + 1]));
                let others = [Clz, Ctz, Popcnt, ByteSwap, low, MulHigh(sign), Div(sign), Rem(sign)];
                self.rng.pick(&[&[And, Or, Shr(sign), Shr(sign), Rotl, Rotr][..], &others].concat())
            }
        };
        let mut operands: Vec<Value> =
            op.info().operands.iter().map(|_| self.expression(ty, depth)).collect();
        match op {
            Op::FCopySign => operands[1] = self.settled(operands[1]),
            Op::Div(_) | Op::Rem(_) => {
                // Neither 0 nor -1.
                let even = self.b.with_constant(Op::And, operands[1], !1);
                let is_zero = self.b.is_zero(even);
                let three = self.b.constant(ty, 3);
                operands[1] = self.b.select(is_zero, three, even);
            }
            Op::Mul | Op::Shl | Op::Shr(_) if self.rng.one_in(2) => {
                operands[1] = self.b.constant(ty, self.rng.below(64) as u64);
            }
            _ => {}
        }
        self.b.emit(op, &operands)
    }

    fn assign(&mut self, value: Value) {
        let index = self.rng.below(TYPES.len());
        let value = self.converted(value, TYPES[index]);
        self.b.set(Variable(index as u32), value);
    }

    /// `is_whole`: every work-item that has not ended gets here together.
    fn statements(&mut self, most: usize, depth: u32, is_whole: bool) {
        for _ in 0..=most / 2 + self.rng.below(most / 2 + 1) {
            self.statement(depth, is_whole);
        }
    }

    fn statement(&mut self, depth: u32, is_whole: bool) {
        match self.rng.below(20) {
            0..=2 if depth > 0 => self.choice(depth - 1, is_whole),
            3..=5 if depth > 0 => self.repetition(depth - 1, is_whole),
            6 | 7 if !self.loops.is_empty() => {
                let ((header, next, after), condition) = (self.rng.pick(&self.loops), self.any_condition().0);
                match self.rng.one_in(3) {
                    true => self.b.jump_if(condition, Odds::UNKNOWN, header, &[next]),
                    false => self.b.jump_if(condition, Odds::UNKNOWN, after, &[]),
                }
            }
            8 | 9 if self.waits_anywhere => drop(self.b.emit(self.rng.pick(&[Op::Barrier, Op::Yield]), &[])),
            7..=9 if is_whole && !self.waits_anywhere => self.exchange(),
            10 if self.rng.one_in(3) => {
                let condition = self.condition(1);
                let (leaves, stays) = self.b.branch(condition, Odds::UNKNOWN);
                self.b.bind(leaves);
                self.end();
                self.b.bind(stays);
            }
            11 => {
                let (address, value) = (self.private_address(), self.expression(I32, 1));
                self.store(Segment::Private, Format::Whole, address, value);
            }
            12 => self.show(),
            13 if self.rng.one_in(2) => {
                let (args, callee) =
                    ([self.leaf(I32), self.leaf(I64)], FunctionId(1 + self.rng.below(2) as u32));
                let result = self.b.call(Callee::Direct(callee), &args, &[I32])[0];
                self.assign(result);
            }
            13 => {
                let (kinds, value) = (COMMUTING, self.leaf(I32));
                let kind = self.rng.below(kinds.len());
                let address = self.b.i32(COUNTERS + 4 * kind as u32);
                self.b
                    .emit(Op::SegmentAtomic(Segment::Global, kinds[kind], Scope::Device), &[address, value]);
            }
            _ => {
                let index = self.rng.below(TYPES.len());
                let value = self.expression(TYPES[index], 2);
                self.b.set(Variable(index as u32), value);
            }
        }
    }

    /// Each size and each order of the work-items has a plane of its own.
    fn show(&mut self) {
        let ty = self.rng.pick(&TYPES);
        let (value, format, order) = (self.expression(ty, 1), self.format(ty), self.rng.below(2) as u32);
        let index = self.b.with_constant(Op::Xor, self.item, (5 * order).into());
        let plane = TYPES.len() as u32 + 2 * format.bytes(ty).ilog2() + order;
        assert!(plane < PLANES);
        self.output(plane, value, format, index);
    }

    /// Takes a value from another work-item.
    fn exchange(&mut self) {
        let (own, value) = (self.b.with_constant(Op::Shl, self.local, 2), self.expression(I32, 1));
        if self.rng.one_in(3) {
            self.b.emit(
                Op::SegmentAtomic(Segment::Group, self.rng.pick(Atomic::ALL), Scope::Group),
                &[own, value],
            );
        } else {
            self.store(Segment::Group, Format::Whole, own, value);
        }
        self.b.emit(Op::Barrier, &[]);
        let any = self.leaf(I32);
        let other = self.b.emit(Op::Rem(Unsigned), &[any, self.group_items]);
        let address = self.b.with_constant(Op::Shl, other, 2);
        let value = self.b.emit_as(Op::SegmentLoad(Segment::Group, Format::Whole, 2), I32, &[address]);
        self.b.emit(Op::Barrier, &[]);
        self.assign(value);
    }

    /// A number below 4, and whether it is the same for the whole group.
    fn any_condition(&mut self) -> (Value, bool) {
        let is_uniform = self.rng.one_in(3);
        let value = match is_uniform {
            true => self.uniform(),
            false if self.rng.one_in(3) => self.expression(I32, 1),
            false => self.condition(1),
        };
        (self.b.with_constant(Op::And, value, self.rng.pick(&[1, 3])), is_uniform)
    }

    fn choice(&mut self, depth: u32, is_whole: bool) {
        let ((selector, is_uniform), after) = (self.any_condition(), self.b.new_block(&[]));
        let arms = match self.rng.below(6) {
            0 => self.b.switch(selector, vec![0, 1, 1, 2], &[Weight::UNKNOWN; 3]),
            1 => self.b.switch(selector, vec![2, 0, 1], &[Weight::UNKNOWN; 3]),
            _ => <[Block; 2]>::from(self.b.branch(selector, Odds::UNKNOWN)).to_vec(),
        };
        // An arm may fall into the next one, so that paths meet in ways that do not nest.
        let bodies: Vec<Block> = arms.iter().map(|_| self.b.new_block(&[])).collect();
        for (index, &arm) in arms.iter().enumerate() {
            self.b.bind(arm);
            self.b.jump(bodies[index], &[]);
            self.b.bind(bodies[index]);
            let count = self.rng.below(3);
            self.statements(count, depth, is_whole && is_uniform);
            if let Some(&next) = bodies.get(index + 1).filter(|_| self.rng.one_in(4)) {
                let condition = if is_uniform { self.uniform() } else { self.any_condition().0 };
                self.b.jump_if(condition, Odds::UNKNOWN, next, &[]);
            }
            self.b.jump(after, &[]);
        }
        self.b.bind(after);
    }

    fn repetition(&mut self, depth: u32, is_whole: bool) {
        let ((limit, is_uniform), after, zero) = (self.any_condition(), self.b.new_block(&[]), self.b.i32(0));
        let is_whole = is_whole && is_uniform && !self.rng.one_in(3);
        let (header, count) = self.b.start_loop(&[zero], variables(), ClassSet::ALL);
        let (next, is_done) =
            (self.b.with_constant(Op::Add, count[0], 1), self.b.compare(Condition::Above, count[0], limit));
        self.b.jump_if(is_done, Odds::UNKNOWN, after, &[]);
        self.counters.push(count[0]);
        self.loops.extend((!is_whole).then_some((header, next, after)));
        self.statements(3, depth, is_whole);
        self.counters.pop();
        self.loops.pop_if(|_| !is_whole);
        self.b.jump(header, &[next]);
        self.b.bind(after);
    }
}
