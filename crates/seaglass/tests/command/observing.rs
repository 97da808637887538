//! Watching a guest run: backtraces of compiled programs, traces of memory, and `perf`.

use std::process::Command;

use crate::scratch::{Outcome, Scratch};
use crate::tools;

const C: &str = r#"static int inner(int *p, int d) {
    return *p / d;
}
static int middle(int *p, int d) {
    return inner(p, d) + 1;
}
__attribute__((noinline)) int outer(int *p, int d) {
    return middle(p, d) * 3;
}
__attribute__((export_name("run"))) int run(int *p, int d) {
    return outer(p, d) + 1;
}"#;

const RUST: &str = r#"#![no_std]
#[inline(always)]
fn inner(p: *const i32) -> i32 {
    unsafe { *p }
}
#[inline(never)]
fn outer(p: *const i32) -> i32 {
    inner(p) ^ 3
}
#[no_mangle]
pub extern "C" fn run(p: *const i32) -> i32 {
    outer(p) ^ 1
}
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! { loop {} }"#;

/// Each function in the backtrace of a call, with its file and line, whether seaglass inlines or not.
#[track_caller]
fn has_frames(scratch: &Scratch, arguments: &str, expected: &[&str]) {
    for effort in ["quick", "hot"] {
        let outcome = scratch.run(&format!("run --effort {effort} --invoke run app {arguments}"));
        outcome.fails(134, &[]);
        let lines: Vec<_> = outcome.stderr.lines().skip(2).collect();
        let frame = |lines: &[&str]| {
            let name = lines[0].rsplit([' ', '!']).next().unwrap();
            format!("{name} {}", lines[1].rsplit('/').next().unwrap().rsplit_once(':').unwrap().0)
        };
        assert_eq!(lines.chunks_exact(2).map(frame).collect::<Vec<_>>(), expected, "{}", outcome.stderr);
    }
}

#[test]
fn a_backtrace_of_c_has_inlined_frames_and_lines() {
    let scratch = Scratch::with_app("");
    scratch.write("app.c", C);
    // In two steps, since an optimizing link runs any `wasm-opt` that it finds.
    let build = |clang: &mut Command, flags: &str| {
        let steps = [&format!("{flags} -c app.c"), "-nostdlib -Wl,--no-entry,--export=run app.o -o app"];
        steps.iter().all(|step| {
            let mut clang = Command::new(clang.get_program());
            tools::succeeds(clang.current_dir(scratch.path("")).arg("--target=wasm32").args(step.split(' ')))
        })
    };
    let Some(clang) = tools::find("clang-19", |clang| build(clang, "-O0")) else { return };
    for flags in ["-O0 -g", "-O2 -gdwarf-4", "-O2 -gdwarf-5"] {
        assert!(build(&mut Command::new(&clang), flags));
        has_frames(&scratch, "0 0", &["inner app.c:2", "middle app.c:5", "outer app.c:8", "run app.c:11"]);
    }
    let explained = scratch.run("explain app --func outer").stdout;
    assert!(
        explained.lines().any(|line| line.contains("trap division") && line.ends_with(" at app.c:2")),
        "{explained}"
    );
}

#[test]
fn a_backtrace_of_rust_has_inlined_frames_and_lines() {
    let scratch = Scratch::with_app("");
    scratch.write("app.rs", RUST);
    let flags = "--edition 2021 --target wasm32-unknown-unknown --crate-type cdylib -g -O app.rs -o app";
    let build =
        |rustc: &mut Command| tools::succeeds(rustc.current_dir(scratch.path("")).args(flags.split(' ')));
    if tools::find("rustc", build).is_some() {
        has_frames(&scratch, "0xfffffff0", &["app::inner app.rs:4", "app::outer app.rs:8", "run app.rs:12"]);
    }
}

#[test]
fn a_trace_has_every_access_at_every_effort() {
    let scratch = Scratch::with_app(
        r#"(module (memory 1) (memory $second 1)
        (func $_ZN4peek4byteEv (result i32) (i32.load8_s offset=1 (i32.const 16)))
        (func (export "run")
          (i32.store (i32.const 16) (i32.const 0x1234abcd))
          (drop (call $_ZN4peek4byteEv))
          (f64.store $second (i32.const 8) (f64.const 1))
          (drop (v128.load (i32.const 16)))
          (drop (i32.atomic.rmw.add (i32.const 16) (i32.const 1)))))"#,
    );
    let expected = "\
store memory 0 0x00000010 <- 0x1234abcd at 0x3c in run
load  memory 0 0x00000011 -> 0xab at 0x2e in peek::byte()
store memory 1 0x00000008 <- 0x3ff0000000000000 at 0x4d in run
load  memory 0 0x00000010 -> 0x0000000000000000000000001234abcd at 0x53 in run
load  memory 0 0x00000010 -> 0x1234abcd at 0x5c in run
store memory 0 0x00000010 <- 0x1234abce at 0x5c in run
";
    for effort in ["", "--effort quick", "--effort hot"] {
        let outcome = scratch.run(&format!("run --trace-memory {effort} --invoke run app"));
        assert_eq!((outcome.status, &*outcome.stderr), (Some(0), expected), "{effort}");
    }
}

#[test]
fn perf_names_guest_functions() {
    let scratch = Scratch::with_app(
        r#"(module (func $_ZN5shape4spinEi (export "spin") (param $n i32) (result i32) (local $x i32)
          (loop (local.set $x (i32.add (i32.mul (local.get $x) (local.get $x)) (local.get $n)))
                (br_if 0 (local.tee $n (i32.sub (local.get $n) (i32.const 1)))))
          (local.get $x)))"#,
    );
    let Some(perf) = tools::find("perf", |perf| tools::succeeds(perf.arg("version"))) else { return };
    let perf = |line: &str| {
        let mut command = Command::new(&perf);
        command.current_dir(scratch.path("")).env("HOME", scratch.path("")).args(line.split(' '));
        command
    };
    let record = "record --quiet --event cpu-clock:u --clockid mono --output recorded --";
    let is_emulated = scratch.command("").get_args().len() > 0;
    if is_emulated || !tools::succeeds(perf(record).arg("true")) {
        return eprintln!("skipped, since perf cannot sample the guest here");
    }
    for (format, data) in [("perfmap", "recorded"), ("jitdump", "injected")] {
        let run = scratch.command(&format!("run --no-cache --profile {format} --invoke spin app 50000000"));
        assert!(tools::succeeds(perf(record).arg(run.get_program()).args(run.get_args())));
        assert!(tools::succeeds(&mut perf("inject --jit --input recorded --output injected")));
        let samples = Outcome::of(&mut perf(&format!("script --fields pid,ip,sym --input {data}"))).stdout;
        let sample = samples.lines().find(|line| line.contains("shape::spin(int)"));
        let process =
            sample.unwrap_or_else(|| panic!("{format}:\n{samples}")).split_whitespace().next().unwrap();
        let was_mapped = std::fs::remove_file(format!("/tmp/perf-{process}.map")).is_ok();
        assert_eq!(was_mapped, format == "perfmap");
    }
}
