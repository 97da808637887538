//! Programs that must be stopped. Each file in `limits` has a list `cases` of functions that do not return.

use super::{hot, load, path, plain};
use seaglass_ark::{Config, Failure, Intrinsic, Machine, Value};
use seaglass_ir::Trap;
use std::time::{Duration, Instant};

/// Calls each case in a machine of its own, and checks how it ends.
fn check(name: &str, prepare: fn(&mut Config), timeout: Duration, is_right: fn(&Failure) -> bool) {
    for index in 0.. {
        let mut config = Config::default();
        prepare(&mut config);
        let (mut machine, entry) = load(&path(&format!("limits/{name}.abc")), config);
        machine.run(&entry).unwrap();
        machine.set_deadline(Some(Instant::now() + timeout)).unwrap();
        let call = |vm: &mut Machine| {
            let cases = vm.get(Intrinsic::Global.object(), vm.key("cases"))?;
            let case = vm.get_by_value(cases, index.into())?;
            if !case.is_undefined() {
                vm.call(case, Value::UNDEFINED, &[]).and_then(|result| vm.settle(result))?;
            }
            Ok(case.is_undefined())
        };
        match machine.enter_host(call) {
            Ok(true) if index > 0 => return,
            Err(failure) if is_right(&failure) => {}
            outcome => panic!("case {index} of {name} ends with {outcome:?}"),
        }
    }
}

/// For cases that end by themselves.
const AMPLE: Duration = Duration::from_secs(100);

#[test]
fn a_timeout_stops_the_library() {
    check("endless", plain, Duration::from_millis(20), |failure| {
        matches!(failure, Failure::Trap(Trap::Interrupted))
    });
}

#[test]
fn the_limit_of_the_heap_holds_for_the_library() {
    let small = |config: &mut Config| config.heap.max_size = 1 << 20;
    check("greedy", small, AMPLE, |failure| matches!(failure, Failure::Trap(Trap::OutOfMemory)));
}

#[test]
fn what_is_too_deep_or_too_large_is_an_error() {
    let shallow = |config: &mut Config| config.max_stack = 64 << 10;
    let is_error = |failure: &Failure| match failure {
        Failure::Uncaught { message, .. } => {
            message.starts_with("RangeError") || message.starts_with("SyntaxError")
        }
        _ => false,
    };
    let thread = std::thread::Builder::new().stack_size(512 << 10);
    thread.spawn(move || check("excessive", shallow, AMPLE, is_error)).unwrap().join().unwrap();
}

#[test]
fn malformed_code_is_refused() {
    for mode in [plain, hot] {
        check("malformed", mode, AMPLE, |failure| match failure {
            Failure::Invalid(message) => message.contains("malformed code"),
            Failure::Uncaught { message, .. } => message.starts_with("TypeError"),
            _ => false,
        });
    }
}
