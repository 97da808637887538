//! `compile`, and running what it writes.

use std::fs;

use crate::scratch::*;

fn compiled() -> Scratch {
    let scratch = Scratch::with_app(HELLO);
    scratch.run("compile app -o out").prints("");
    scratch
}

#[test]
fn an_artifact_runs_without_its_module_but_only_on_request() {
    let scratch = compiled();
    fs::remove_file(scratch.path("app")).unwrap();
    scratch.run("run --allow-precompiled out").prints("Hello, world!\n");
    scratch.run("run out").fails(1, &["out", "--allow-precompiled"]);
    scratch.run("compile out -o again").fails(1, &["out", "precompiled"]);
}

#[test]
fn the_number_of_jobs_does_not_change_the_artifact() {
    let scratch = compiled();
    for jobs in [1, 3] {
        scratch.run(&format!("compile --jobs {jobs} app -o other")).prints("");
        assert!(fs::read(scratch.path("other")).unwrap() == fs::read(scratch.path("out")).unwrap());
    }
    scratch.run("compile --jobs 0 app -o other").fails(2, &["--jobs"]);
}

#[test]
fn an_artifact_for_the_baseline_runs_anywhere() {
    let scratch = Scratch::with_app(HELLO);
    scratch.run("compile --baseline-cpu --effort quick app -o out").prints("");
    scratch.run("run --allow-precompiled out").prints("Hello, world!\n");
    scratch.run("run --allow-precompiled --baseline-cpu out").prints("Hello, world!\n");
}

#[test]
fn an_artifact_runs_only_on_the_architecture_of_its_target() {
    let scratch = Scratch::with_app(HELLO);
    for (architecture, name) in [("x86_64", "x86-64"), ("aarch64", "AArch64")] {
        scratch.run(&format!("compile --target {architecture}-unknown-linux-gnu app -o out")).prints("");
        let outcome = scratch.run("run --allow-precompiled out");
        if architecture == std::env::consts::ARCH {
            outcome.prints("Hello, world!\n");
        } else {
            outcome.fails(1, &["out", name]);
            scratch.run(&format!("run --target {architecture} app")).fails(1, &[name]);
        }
    }
    for triple in ["riscv64gc-unknown-linux-gnu", "aarch64-apple-darwin"] {
        scratch
            .run(&format!("compile --target {triple} app"))
            .fails(2, &[triple, "aarch64-unknown-linux-gnu"]);
    }
}

#[test]
fn an_artifact_that_does_not_fit_is_refused() {
    let scratch = compiled();
    let whole = fs::read(scratch.path("out")).unwrap();
    for length in [1, 7, 20, whole.len() / 2, whole.len() - 1] {
        scratch.write("cut", &whole[..length]);
        scratch.run("run --allow-precompiled cut").fails(1, &["cut", "short"]);
    }
    scratch.run("run --allow-precompiled --fuel 100 out").fails(1, &["out", "fuel"]);
}

#[test]
fn a_failed_compile_leaves_the_old_output() {
    let scratch = compiled();
    scratch.write("bad", "(module (func (result i32)))");
    scratch.run("compile bad -o out").fails(1, &["bad", "type mismatch"]);
    scratch.run("compile app -o missing/out").fails(1, &["missing/out"]);
    scratch.run("run --allow-precompiled --no-cache out").prints("Hello, world!\n");
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 3);
}
