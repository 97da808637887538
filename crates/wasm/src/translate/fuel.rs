//! Fuel. Every instruction costs one unit, and a bulk one more by its length.
//!
//! A straight run of instructions is paid for at once, before control leaves it. Those places depend on
//! the bytecode alone, so the count is the same at every effort and on every target.

use super::{Translator, classes};
use crate::context;
use seaglass_ir::{Access, Condition, Op, Sign, Trap, Type, Value};

/// A bulk instruction costs a unit for each `1 << LENGTH_SHIFT` bytes or elements.
const LENGTH_SHIFT: u64 = 6;

impl Translator<'_> {
    /// Pays for the instructions since the last payment.
    #[inline]
    pub(super) fn charge_fuel(&mut self) {
        if self.settings.fuel && self.unpaid > 0 {
            let cost = self.b.i64(std::mem::take(&mut self.unpaid));
            self.burn(cost);
        }
    }

    /// Pays for the length on top of the stack.
    pub(super) fn charge_for_length(&mut self) {
        if self.settings.fuel {
            // This traps if the tank is already empty, so large debts cannot pile up until they wrap.
            self.charge_fuel();
            let length = self.widen(self.top());
            let cost = self.b.with_constant(Op::Shr(Sign::Unsigned), length, LENGTH_SHIFT);
            self.burn(cost);
        }
    }

    fn burn(&mut self, cost: Value) {
        let (tank, access) =
            (self.context_constant(Type::POINTER, context::FUEL), Access::new(classes::FUEL, 0));
        let before = self.b.load(Type::I64, access, tank);
        let after = self.b.emit(Op::Sub, &[before, cost]);
        self.b.store(access, tank, after);
        let is_empty = self.b.with_constant(Op::Compare(Condition::Less), after, 0);
        self.b.trap_if(is_empty, Trap::OutOfFuel);
    }
}
