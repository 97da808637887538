//! What the tiers do with the programs in `tiers`, as a trace shows it. Each has a function `run`.

use super::{hot, load, path};
use seaglass_ark::{Config, Intrinsic, Value};

/// The traces of some calls of `run`.
fn traces<const N: usize>(name: &str, prepare: fn(&mut Config)) -> [String; N] {
    let mut config = Config::default();
    prepare(&mut config);
    let (mut machine, entry) = load(&path(&format!("tiers/{name}.abc")), config);
    machine.run(&entry).unwrap();
    [(); N].map(|()| {
        machine.start_trace();
        let outcome = machine.enter_host(|vm| {
            let run = vm.get(Intrinsic::Global.object(), vm.key("run"))?;
            vm.call(run, Value::UNDEFINED, &[]).map(drop)
        });
        outcome.unwrap();
        machine.finish_trace()
    })
}

#[test]
fn hot_code_settles_and_needs_no_host() {
    let [first, .., last] = traces::<4>("steady", hot);
    assert!(first.contains("compile turn") && !first.contains("refuse"), "{first}");
    assert_eq!(last.lines().count(), 1, "there is more than the summary:\n{last}");
}

#[test]
fn deoptimization_comes_to_an_end() {
    let [first, .., last] = traces::<40>("fickle", hot);
    assert!(first.contains("leave read"), "{first}");
    assert!(!last.contains("leave") && !last.contains("compile"), "{last}");
}

#[test]
fn only_what_runs_often_is_compiled() {
    let [trace] = traces("seldom", |_| {});
    let summary = trace.lines().last().unwrap();
    assert!(summary.starts_with("4 methods ran") && summary.contains("; 1 have code"), "{summary}");
}
