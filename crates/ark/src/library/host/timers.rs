//! `setTimeout`, `setInterval` and `queueMicrotask`.
//!
//! Timers run in the order that they would have if code took no time, so a slow machine does not change what a
//! program prints. None runs before its delay has really passed.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use crate::library::poll;
use crate::prelude::*;

/// About what a timer takes outside the heap.
const TIMER_SIZE: usize = 256;
const POLL_INTERVAL: Duration = Duration::from_millis(5);

pub const FUNCTIONS: &[Builtin] = &[
    Builtin::method("setTimeout", 2, |vm, call| set(vm, call, false)),
    Builtin::method("setInterval", 2, |vm, call| set(vm, call, true)),
    Builtin::method("clearTimeout", 1, clear),
    Builtin::method("clearInterval", 1, clear),
    Builtin::method("queueMicrotask", 1, |vm, call| {
        vm.enqueue_call(vm.callable(call.argument(0))?, &[]);
        Ok(Value::UNDEFINED)
    }),
];

/// When a timer is due by the ideal clock, in milliseconds, and how many were scheduled before it.
type Turn = (u64, u64);

#[derive(Clone)]
struct Timer {
    id: u64,
    /// A list of the function and its arguments.
    call: Root,
    milliseconds: u64,
    repeats: bool,
}

#[derive(Default)]
pub struct Timers {
    queue: BTreeMap<Turn, (Instant, Timer)>,
    turns: FxHashMap<u64, Turn>,
    now: u64,
    scheduled: u64,
}

impl Timers {
    fn schedule(&mut self, timer: Timer) {
        self.scheduled += 1;
        let turn = (self.now + timer.milliseconds, self.scheduled);
        self.turns.insert(timer.id, turn);
        self.queue.insert(turn, (Instant::now() + Duration::from_millis(timer.milliseconds), timer));
    }
}

fn set(vm: &mut Machine, call: &Call, repeats: bool) -> Result<Value> {
    let function = vm.callable(call.argument(0))?.into();
    let delay = vm.to_number(call.argument(1))?;
    let milliseconds = if (1.0..=i32::MAX.into()).contains(&delay) { delay as u64 } else { 1 };
    vm.require_room(vm.library.timers.queue.len() as u64, TIMER_SIZE);
    let call = vm.root(vm.list_of(&[&[function], call.rest(2)].concat()).into());
    let id = vm.library.timers.scheduled + 1;
    vm.library.timers.schedule(Timer { id, call, milliseconds, repeats });
    Ok(id.into())
}

fn clear(vm: &mut Machine, call: &Call) -> Result<Value> {
    let timers = &mut vm.library.timers;
    if let Some(turn) = call.argument(0).as_number().and_then(|id| timers.turns.remove(&(id as u64))) {
        timers.queue.remove(&turn);
    }
    Ok(Value::UNDEFINED)
}

/// Waits, unless the machine is interrupted first.
pub fn sleep(vm: &mut Machine, duration: Duration) -> Result<()> {
    let start = Instant::now();
    while let Some(rest) = duration.checked_sub(start.elapsed()).filter(|rest| !rest.is_zero()) {
        std::thread::sleep(rest.min(POLL_INTERVAL));
        poll(vm)?;
    }
    Ok(())
}

/// Says whether there was a timer to run.
pub fn run_timer(vm: &mut Machine) -> Result<bool> {
    let Some((_, &(due, _))) = vm.library.timers.queue.first_key_value() else { return Ok(false) };
    vm.flush_output()?;
    sleep(vm, due.saturating_duration_since(Instant::now()))?;
    let timers = &mut vm.library.timers;
    let Some(((now, _), (_, timer))) = timers.queue.pop_first() else { return Ok(false) };
    timers.now = now;
    timers.turns.remove(&timer.id);
    if timer.repeats {
        timers.schedule(timer.clone());
    }
    let call = vm.rooted(&timer.call).as_list().expect("a timer has a list");
    let call: Vec<Value> = vm.list_elements(call).iter().map(|&value| vm.handle(value)).collect();
    vm.call(call[0], Value::UNDEFINED, &call[1..]).map(|_| true)
}
