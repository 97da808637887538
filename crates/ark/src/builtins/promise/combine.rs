//! `Promise.all`, `allSettled`, `any` and `race`.

use super::{Capability, record, take_once};
use crate::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    All,
    AllSettled,
    Any,
    Race,
}

/// The elements of the list that the handlers of one combination share: the array of results, how many are still
/// missing, the function that is then called, and whether it gets an `AggregateError`.
const RESULTS: usize = 0;
const MISSING: usize = 1;
const FINISH: usize = 2;
const IS_FAILURE: usize = 3;

pub fn combine(vm: &mut Machine, call: &Call, rule: Rule) -> Result<Value> {
    let capability = Capability::with_functions(vm, call.this)?;
    if let Err(thrown) = subscribe_to_all(vm, call, rule, capability) {
        let reason = vm.catch(thrown)?;
        capability.settle(vm, false, reason)?;
    }
    Ok(capability.promise.into())
}

fn subscribe_to_all(vm: &mut Machine, call: &Call, rule: Rule, capability: Capability) -> Result<()> {
    let Capability { resolve, reject, .. } = capability;
    let wrap = vm.get_value(call.this, vm.key("resolve"))?;
    vm.callable(wrap)?;
    let (results, is_failure) = (vm.new_array(&[]), rule == Rule::Any);
    // The iteration itself counts as missing, since a handler may be called before it ends.
    let state =
        vm.list_of(&[results.into(), 1.into(), if is_failure { reject } else { resolve }, is_failure.into()]);
    vm.iterate(call.argument(0), |vm, item| {
        let index = vm.list_of(&[vm.array_length(results).into()]).into();
        vm.dense_push(results, Value::UNDEFINED);
        let promise = vm.call(wrap, call.this, &[item])?;
        let handler = |native: Native| vm.new_native("", 1, native, &[index, state.into()]).into();
        let plain: Native = |vm, call| collect(vm, call, call.argument(0));
        let handlers = match rule {
            Rule::All => [handler(plain), reject],
            Rule::AllSettled => [
                handler(|vm, call| collect_status(vm, call, "fulfilled", "value")),
                handler(|vm, call| collect_status(vm, call, "rejected", "reason")),
            ],
            Rule::Any => [resolve, handler(plain)],
            Rule::Race => [resolve, reject],
        };
        count_missing(vm, state, 1);
        vm.invoke(promise, vm.names.then, &handlers).map(drop)
    })?;
    match rule {
        _ if rule == Rule::Race || count_missing(vm, state, -1) > 0 => Ok(()),
        Rule::Any => {
            let error = aggregate_error(vm, results.into())?;
            Err(vm.throw(error))
        }
        _ => capability.settle(vm, true, results.into()),
    }
}

fn count_missing(vm: &mut Machine, state: List, change: i32) -> i32 {
    let missing = vm.list_get(state, MISSING).as_int().unwrap_or(0) + change;
    vm.list_set(state, MISSING, missing.into());
    missing
}

fn aggregate_error(vm: &mut Machine, errors: Value) -> Result<Value> {
    let error = vm.new_error(
        Intrinsic::AggregateErrorPrototype.object(),
        Some(vm.string("All promises were rejected")),
    );
    vm.define_value(error, vm.key("errors"), errors, Attributes::HIDDEN);
    Ok(error.into())
}

fn collect_status(vm: &mut Machine, call: &Call, status: &str, name: &str) -> Result<Value> {
    collect(vm, call, record(vm, &[("status", vm.string(status).into()), (name, call.argument(0))]))
}

fn collect(vm: &mut Machine, call: &Call, result: Value) -> Result<Value> {
    let (Some(index), Some(state)) =
        (take_once(vm, call).and_then(Value::as_int), vm.capture(call.function, 1).as_list())
    else {
        return Ok(Value::UNDEFINED);
    };
    let mut results = vm.list_get(state, RESULTS);
    vm.set_value(results, Key::index(index as u32), result)?;
    if count_missing(vm, state, -1) > 0 {
        return Ok(Value::UNDEFINED);
    }
    if vm.to_boolean(vm.list_get(state, IS_FAILURE)) {
        results = aggregate_error(vm, results)?;
    }
    vm.call(vm.list_get(state, FINISH), Value::UNDEFINED, &[results])
}
