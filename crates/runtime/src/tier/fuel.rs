//! Fuel for a program that is compiled as it runs, counted by the probes of its quick code.
//!
//! Such a program gets no hot code, whose inlining would make the count depend on when it was ready.

use seaglass_ir::{Access, AliasClass, Builder, Condition, Op, Trap, Type};
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;

/// How many more calls and turns of loops a program may make. Threads that race may lose a count.
#[derive(Default, Debug)]
pub struct Fuel(AtomicI64);

impl Fuel {
    pub fn get(&self) -> u64 {
        self.0.load(Relaxed).max(0) as u64
    }

    pub fn set(&self, units: u64) {
        self.0.store(units.try_into().unwrap_or(i64::MAX), Relaxed);
    }

    /// Takes a unit, or traps if there is none. The code must not outlive this.
    pub(super) fn burn(&self, b: &mut Builder) {
        let (access, tank) = (Access::new(AliasClass::VOLATILE, 0), b.i64(self.0.as_ptr() as u64));
        let before = b.load(Type::I64, access, tank);
        let after = b.with_constant(Op::Sub, before, 1);
        let is_empty = b.with_constant(Op::Compare(Condition::Less), after, 0);
        b.trap_if(is_empty, Trap::OutOfFuel);
        b.store(access, tank, after);
    }
}
