//! Arithmetic. A whole number stays in an integer for as long as that is exact, and an operation whose result is
//! only ever truncated, as in `(a / b) | 0`, is the machine's.

use super::Hot;
use super::operators::{NUMERIC, Operand};
use super::typed::{EXACT_BITS, Form, Typed, UNSIGNED_BITS};
use crate::decode::Opcode;
use crate::feedback::{Site, kinds, seen};
use crate::layout::Tagged;
use crate::translate::stubs::{as_binary, bitwise};
use seaglass_ir::Condition::{self, BelowOrEqual, Less, NotEqual};
use seaglass_ir::Sign::{Signed, Unsigned};
use seaglass_ir::{Odds, Op, Type, Value, Weight};

/// The bits of the magnitude of a constant integer.
fn magnitude_bits(value: Typed) -> Option<u8> {
    Some((u32::BITS - value.constant()?.as_int()?.unsigned_abs().leading_zeros()) as u8)
}

fn bits(value: Typed) -> u8 {
    if let Form::Wide(bits) = value.form() { bits } else { 32 }
}

impl Hot<'_, '_> {
    pub(super) fn doubles(&mut self, left: Operand, right: Operand) -> (Value, Value) {
        (self.double(left.value, left.kinds), self.double(right.value, right.kinds))
    }

    pub(super) fn unary(&mut self, site: &Site, value: Typed) -> Option<Typed> {
        if let Some((opcode, right)) = as_binary(site.instruction.opcode) {
            let is_numeric = self.kinds(value, site.seen.get()) & !NUMERIC == 0;
            return is_numeric
                .then(|| self.arithmetic(site, opcode, value, Typed::Constant(Tagged::int(right))))?;
        }
        let operand = Operand { value, kinds: self.kinds(value, site.seen.get()) };
        match value.form() {
            form if form.is_number() => Some(value),
            _ if operand.is(kinds::INT) => Some(Typed::int(self.int(value))),
            Form::Any if operand.kinds == kinds::NUMBER => {
                // It stays in its box, so that an integer remains one.
                let is_number = self.e.is_number(self.boxed(value));
                self.require(is_number);
                Some(value)
            }
            _ => operand.is(NUMERIC).then(|| Typed::double(self.double(value, operand.kinds))),
        }
    }

    pub(super) fn arithmetic(
        &mut self,
        site: &Site,
        opcode: Opcode,
        left: Typed,
        right: Typed,
    ) -> Option<Typed> {
        let (e, (left, right)) = (self.e, self.operands(site, left, right));
        if opcode == Opcode::Add && (left.is(kinds::STRING) || right.is(kinds::STRING)) {
            return self.concatenation(left, right);
        } else if !left.is(NUMERIC) || !right.is(NUMERIC) {
            return None;
        }
        if let Some(op) = bitwise(opcode) {
            let operands = [self.truncated(left.value, left.kinds), self.truncated(right.value, right.kinds)];
            let bits = e.op(op, &operands);
            let loses_sign = e.constant_of(operands[1]).is_some_and(|count| count % 32 != 0);
            let is_unsigned = op == Op::Shr(Unsigned) && !loses_sign;
            return Some(if is_unsigned {
                Typed::Computed(Form::Wide(UNSIGNED_BITS), e.unsigned(bits))
            } else {
                Typed::int(bits)
            });
        }
        // A site that has seen only doubles says nothing of overflow.
        let saw_ints = site.saw(kinds::INT) && site.saw(kinds::INT << kinds::SECOND);
        let stays_int =
            !site.saw(seen::OVERFLOW) && (saw_ints || opcode == Opcode::Remainder) && site.has_run();
        if left.is(kinds::INT) && right.is(kinds::INT) {
            let [left, right] = [left, right].map(|it| {
                if it.value.form() == Form::Any { Typed::int(self.int(it.value)) } else { it.value }
            });
            return Some(self.on_whole_numbers(opcode, left, right, stays_int));
        }
        let (left, right) = self.doubles(left, right);
        let result = Typed::double(e.arithmetic(opcode, left, right));
        Some(if opcode == Opcode::Remainder && stays_int { Typed::int(self.int(result)) } else { result })
    }

    fn on_whole_numbers(&mut self, opcode: Opcode, left: Typed, right: Typed, stays_int: bool) -> Typed {
        use Opcode::*;
        let (e, are_narrow) = (self.e, left.form() == Form::Int && right.form() == Form::Int);
        let (left, right) =
            if opcode == Multiply && left.constant().is_some() { (right, left) } else { (left, right) };
        let sum_bits = bits(left).max(bits(right)) + 1;
        let product_bits =
            magnitude_bits(right).map(|more| bits(left) + more).filter(|&bits| bits <= EXACT_BITS);
        // Any other factor may give a negative zero.
        let is_positive = right.constant().and_then(Tagged::as_int).is_some_and(|factor| factor > 0);
        let wide_bits = match opcode {
            Add | Subtract => Some(sum_bits).filter(|&bits| bits <= EXACT_BITS),
            Multiply => product_bits.filter(|_| is_positive),
            _ => None,
        };
        let is_cut = wide_bits.is_some() && self.is_truncated();
        match (opcode, wide_bits) {
            (Add | Subtract | Multiply, _) if are_narrow && stays_int && !is_cut => {
                let (left, right) = (self.int(left), self.int(right));
                let (result, overflows) = e.checked(opcode, left, right);
                self.require(e.not(overflows));
                if opcode == Multiply {
                    let is_negative_zero = e.is_negative_zero(result, left, right);
                    if e.constant_of(is_negative_zero).is_none() {
                        e.when(e.not(result), Odds(Weight(1), Weight(20)), || {
                            self.require(e.test(e.or(left, right), Condition::GreaterOrEqual, 0u32))
                        });
                    } else {
                        self.require(e.not(is_negative_zero));
                    }
                }
                return Typed::int(result);
            }
            (_, Some(bits)) => {
                let op = if opcode == Multiply {
                    Op::Mul
                } else if opcode == Add {
                    Op::Add
                } else {
                    Op::Sub
                };
                return Typed::Computed(Form::Wide(bits), e.op(op, &[self.wide(left).0, self.wide(right).0]));
            }
            (Remainder, _) if stays_int => return self.int_remainder(left, right),
            _ => {}
        }
        let (one, other) = (self.double(left, kinds::INT), self.double(right, kinds::INT));
        let first_new = e.b().graph().value_count();
        let result = if opcode == Remainder {
            let signed = e.op(Op::FCopySign, &[e.to_double(self.divide(opcode, left, right)), one]);
            e.select(e.is_double_true(other), signed, e.f64(f64::NAN))
        } else {
            e.arithmetic(opcode, one, other)
        };
        if are_narrow && stays_int && matches!(opcode, Divide | Power) {
            return Typed::int(self.int(Typed::double(result)));
        }
        // A double may round the quotient of wider numbers up to the next whole one.
        let is_exact = match opcode {
            Divide => sum_bits <= UNSIGNED_BITS + 1,
            Multiply => product_bits.is_some(),
            _ => opcode == Remainder,
        };
        if is_exact && result.index() >= first_new && e.constant_of(result).is_none() {
            self.notes.origins.insert(result, (opcode, left, right));
        }
        Typed::double(result)
    }

    /// `ToInt32` of a quotient, a remainder or an exact product of whole numbers.
    pub(super) fn truncated_result(&mut self, opcode: Opcode, left: Typed, right: Typed) -> Value {
        let e = self.e;
        if opcode == Opcode::Multiply {
            return e.op(Op::Mul, &[self.truncated(left, kinds::INT), self.truncated(right, kinds::INT)]);
        }
        let result = self.divide(opcode, left, right);
        if e.b().ty(result) == Type::I32 { result } else { e.op(Op::Wrap, &[result]) }
    }

    /// Two whole numbers as integers of one width.
    fn integers(&mut self, left: Typed, right: Typed) -> [Value; 2] {
        let are_narrow = left.form() == Form::Int && right.form() == Form::Int;
        [left, right].map(|value| if are_narrow { self.int(value) } else { self.wide(value).0 })
    }

    /// The truncated quotient or the remainder, which is zero for a divisor of zero. The quotient may wrap around.
    fn divide(&mut self, opcode: Opcode, left: Typed, right: Typed) -> Value {
        let (e, [dividend, divisor]) = (self.e, self.integers(left, right));
        let ty = e.b().ty(dividend);
        let zero = e.b().zero(ty);
        let done = e.block(&[ty]);
        e.when(e.test(e.with(Op::Add, divisor, 1u32), BelowOrEqual, 1u32), Odds::UNLIKELY, || {
            e.jump(
                done,
                &[if opcode == Opcode::Divide { e.op(Op::Mul, &[dividend, divisor]) } else { zero }],
            );
        });
        if e.is_reachable() {
            let op = if opcode == Opcode::Divide { Op::Div(Signed) } else { Op::Rem(Signed) };
            e.jump(done, &[e.op(op, &[dividend, divisor])]);
        }
        e.bind(done)[0]
    }

    /// A remainder that has always been a 32-bit integer, and so never a negative zero.
    fn int_remainder(&mut self, left: Typed, right: Typed) -> Typed {
        let (e, [dividend, divisor]) = (self.e, self.integers(left, right));
        let (ty, mut ends) = (e.b().ty(dividend), Vec::new());
        let form = if ty == Type::I32 { Form::Int } else { Form::Wide(bits(right)) };
        let rare = self.fork(e.not(e.is_plain_remainder(dividend, divisor)), Odds::UNLIKELY);
        if e.is_reachable() {
            ends.extend(self.edge(Typed::Computed(form, e.op(Op::Rem(Unsigned), &[dividend, divisor]))));
        }
        self.merge(rare.into_iter().collect());
        self.require(e.test(divisor, NotEqual, 0u32));
        let result = self.divide(Opcode::Remainder, left, right);
        self.require(e.not(e.and(e.not(result), e.test(dividend, Less, 0u32))));
        let result = self.finish(ends, Typed::Computed(form, result));
        Typed::int(self.int(result))
    }

    /// Whether the next instructions cut a result down to 32 bits, as in `(a + b) | 0`, so that overflow does no harm.
    fn is_truncated(&self) -> bool {
        let next = match self.frame().following() {
            [store, load, next, ..]
                if store.opcode == Opcode::Store
                    && matches!(load.opcode, Opcode::LoadInteger | Opcode::Load) =>
            {
                (next.registers[0] == store.registers[0]).then_some(next)
            }
            following => following.first(),
        };
        next.is_some_and(|next| bitwise(next.opcode).is_some())
    }
}
