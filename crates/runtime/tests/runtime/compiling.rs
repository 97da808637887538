//! Compiling a whole program.

use crate::front_end::{Closures, FIRST, Instance, QUICK, options};
use seaglass_codegen::Code;
use seaglass_ir::{FunctionId, Graph};
use seaglass_runtime::{Error, Observer, Options, Timings, compile};
use std::sync::{Arc, Mutex};

#[test]
fn the_code_is_the_same_on_any_number_of_threads() {
    let mut front_end = Closures::chain(60);
    front_end.size = 1000;
    let reports = Arc::new(Mutex::new(Vec::new()));
    let compile_on = |jobs| {
        let reports = reports.clone();
        let progress = Arc::new(move |done, total| reports.lock().unwrap().push((done, total)));
        compile(&front_end, &Options { jobs, progress: Some(progress), ..options(QUICK) })
            .unwrap()
            .to_bytes(&[])
    };
    assert!(compile_on(1) == compile_on(4));
    let mut reports = reports.lock().unwrap().split_off(60);
    reports.sort();
    assert_eq!(reports, Vec::from_iter((1..=60).map(|count| (1000 * count, 60_000))));
    assert_eq!(Instance::new(&Arc::new(front_end), QUICK).call(59, 100), 200 + (1..60).sum::<u64>());
}

#[test]
fn a_program_may_have_no_functions() {
    for strategy in crate::front_end::STRATEGIES {
        assert!(Instance::new(&Arc::default(), strategy).records.is_empty());
    }
}

#[test]
fn a_refusal_or_a_panic_is_an_error_that_names_the_function() {
    let refuses = Closures::chain(2).with_raw(|request, _| {
        Err(Error::Translate { function: request.function, offset: 0x20, reason: "no such opcode".into() })
    });
    let error = compile(&refuses, &options(QUICK)).unwrap_err();
    assert_eq!(error.to_string(), "cannot compile function 5 at offset 0x20: no such opcode");

    let panics = Closures::default().with(|_, _, _| panic!("a broken invariant"));
    let error = compile(&panics, &options(QUICK)).unwrap_err();
    assert!(
        matches!(error, Error::Internal { function: FunctionId(FIRST), reason } if reason == "a broken invariant")
    );
}

#[test]
fn a_graph_that_is_malformed_is_refused_when_verifying() {
    let front_end = Closures::default().with(|_, b, _| b.i32(1));
    let error = compile(&front_end, &options(QUICK)).unwrap_err();
    assert!(matches!(&error, Error::Internal { reason, .. } if reason.contains("translate")), "{error}");
}

#[test]
fn passes_are_timed_and_observed() {
    #[derive(Default)]
    struct Log(Mutex<Vec<&'static str>>);
    impl Observer for Log {
        fn graph(&self, pass: &'static str, _: &Graph) {
            self.0.lock().unwrap().push(pass);
        }

        fn code(&self, _: FunctionId, code: &Code) {
            assert!(!code.bytes.is_empty());
            self.0.lock().unwrap().push("code");
        }
    }
    let (log, timings) = (Arc::new(Log::default()), Arc::new(Timings::default()));
    let options = Options { observer: Some(log.clone()), timings: Some(timings.clone()), ..options(QUICK) };
    compile(&Closures::chain(1), &options).unwrap();
    let log = log.0.lock().unwrap();
    assert_eq!((log[0], log[log.len() - 1]), ("translate", "code"));
    let table = timings.to_string();
    assert!(["translate", "select", "link", "total"].iter().all(|pass| table.contains(pass)), "{table}");
}
