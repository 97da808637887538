//! `run`: what a program is given, and what comes back.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::{UnixListener, UnixStream};

use crate::scratch::*;

#[test]
fn a_file_is_known_by_its_contents() {
    let windows_text = format!("\u{feff}{}", HELLO.replace('\n', "\r\n"));
    for contents in [HELLO.as_bytes(), windows_text.as_bytes(), &binary(HELLO)] {
        let scratch = Scratch::with_app("");
        for name in ["app.wasm", "app.wat", "app.cwasm"] {
            scratch.write(name, contents);
            scratch.run(&format!("run {name}")).prints("Hello, world!\n");
        }
    }
}

#[test]
fn a_module_can_come_through_a_pipe() {
    let (reader, mut writer) = io::pipe().unwrap();
    writer.write_all(&binary(HELLO)).unwrap();
    drop(writer);
    Outcome::of(Scratch::with_app("").command("run /dev/stdin").stdin(reader)).prints("Hello, world!\n");
}

#[test]
fn every_way_of_compiling_runs_it() {
    let scratch = Scratch::with_app(HELLO);
    for flags in
        ["--no-cache", "--effort quick", "--effort hot", "--baseline-cpu", "--gc-stress --max-heap 32MiB"]
    {
        scratch.run(&format!("run {flags} app")).prints("Hello, world!\n");
    }
}

/// Prints the text of the arguments (`args`) or of the environment (`environ`).
fn echo(kind: &str) -> Scratch {
    Scratch::with_app(format!(
        r#"(module
          (import "wasi_snapshot_preview1" "{kind}_sizes_get" (func $sizes (param i32 i32) (result i32)))
          (import "wasi_snapshot_preview1" "{kind}_get" (func $get (param i32 i32) (result i32)))
          {PRELUDE}
          (func (export "_start")
            (drop (call $sizes (i32.const 16) (i32.const 20)))
            (drop (call $get (i32.const 100) (i32.const 1000)))
            (drop (call $print (i32.const 1000) (i32.load (i32.const 20))))))"#
    ))
}

#[test]
fn everything_after_the_file_is_the_guests() {
    let scratch = echo("args");
    scratch.run("run ./app --help --dir x -- -h é").prints("app\0--help\0--dir\0x\0--\0-h\0é\0");
    scratch.run("run app -- x").prints("app\0--\0x\0");
    scratch.run("run -- app -V").prints("app\0-V\0");
}

#[test]
fn only_named_variables_are_passed() {
    let scratch = echo("environ");
    let run = |line| {
        Outcome::of(scratch.command(line).env("PASSED", "yes").env("SECRET", "no").env_remove("UNSET"))
    };
    run("run app").prints("");
    run("run --env A=b=c --env PASSED --env UNSET --env EMPTY= app").prints("A=b=c\0PASSED=yes\0EMPTY=\0");
    assert!(run("run -S inherit-env app").stdout.contains("SECRET=no\0"));
}

#[test]
fn a_folder_is_opened_under_its_guest_name() {
    let scratch = Scratch::with_app(format!(
        r#"(module
          (import "wasi_snapshot_preview1" "fd_prestat_get" (func $prestat (param i32 i32) (result i32)))
          (import "wasi_snapshot_preview1" "fd_prestat_dir_name" (func $name (param i32 i32 i32) (result i32)))
          (import "wasi_snapshot_preview1" "path_open"
            (func $open (param i32 i32 i32 i32 i32 i64 i64 i32 i32) (result i32)))
          {PRELUDE}
          (data (i32.const 32) "note")
          (func (export "_start") (local $errno i32)
            (if (local.tee $errno (call $prestat (i32.const 3) (i32.const 16))) (then (call $exit (local.get $errno))))
            (drop (call $name (i32.const 3) (i32.const 64) (i32.const 64)))
            (drop (call $print (i32.const 64) (i32.load (i32.const 20))))
            (local.set $errno (call $open (i32.const 3) (i32.const 1) (i32.const 32) (i32.const 4) (i32.const 0)
              (i64.const 2) (i64.const 0) (i32.const 0) (i32.const 16)))
            (if (local.get $errno) (then (call $exit (local.get $errno))))
            (call $copy_out (i32.load (i32.const 16)))))"#
    ));
    fs::create_dir(scratch.path("data")).unwrap();
    scratch.write("data/note", " holds a note");
    scratch.run("run --dir data app").prints("data holds a note");
    scratch.run("run --dir data::/mnt app").prints("/mnt holds a note");
    scratch.run("run app").fails(8, &[]);
    scratch.run("run --dir missing app").fails(1, &["missing", "No such file"]);

    fs::remove_file(scratch.path("data/note")).unwrap();
    std::os::unix::fs::symlink("../app", scratch.path("data/note")).unwrap();
    scratch.run("run --dir data app").fails(63, &[]);
}

#[test]
fn standard_input_is_inherited() {
    let scratch = Scratch::with_app(format!(
        r#"(module {PRELUDE} (func (export "_start") (call $copy_out (i32.const 0))))"#
    ));
    scratch.write("input", "typed");
    Outcome::of(scratch.command("run app").stdin(File::open(scratch.path("input")).unwrap())).prints("typed");
}

#[test]
fn an_inherited_socket_accepts_connections() {
    let scratch = Scratch::with_app(format!(
        r#"(module
          (import "wasi_snapshot_preview1" "sock_accept" (func $accept (param i32 i32 i32) (result i32)))
          (import "wasi_snapshot_preview1" "fd_renumber" (func $renumber (param i32 i32) (result i32)))
          {PRELUDE}
          (func (export "_start")
            (drop (call $accept (i32.const 3) (i32.const 0) (i32.const 16)))
            (drop (call $renumber (i32.load (i32.const 16)) (i32.const 1)))
            (call $copy_out (i32.const 1))))"#
    ));
    let listener = UnixListener::bind(scratch.path("socket")).unwrap();
    let mut client = UnixStream::connect(scratch.path("socket")).unwrap();
    client.write_all(b"echo").unwrap();
    let seaglass = scratch.command("run --no-cache -S listenfd app");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", r#"LISTEN_FDS=1 LISTEN_PID=$$ exec "$@" 3<&0"#, "sh"]);
    shell.arg(seaglass.get_program()).args(seaglass.get_args()).current_dir(scratch.path(""));
    Outcome::of(shell.stdin(OwnedFd::from(listener))).prints("");
    let mut reply = String::new();
    client.read_to_string(&mut reply).unwrap();
    assert_eq!(reply, "echo");
}

#[test]
fn the_status_is_the_guests() {
    let scratch = Scratch::with_app(format!(r#"(module {PRELUDE} (export "exit" (func $exit)))"#));
    for status in [0, 1, 42, 134, 255] {
        let outcome = scratch.run(&format!("run --invoke exit app {status}"));
        assert_eq!((outcome.status, &*outcome.stderr), (Some(status), ""));
    }
}

#[test]
fn a_closed_pipe_is_the_guests_to_handle() {
    let scratch = Scratch::with_app(format!(
        r#"(module {PRELUDE}
          (func (export "_start") (call $exit (call $print (i32.const 0) (i32.const 1))))
          (func (export "one") (result i32) (i32.const 1)))"#
    ));
    let closed = || io::pipe().unwrap().1;
    // Another test's child may hold the reading end for a moment.
    let status = (0..20)
        .map(|_| Outcome::of(scratch.command("run app").stdout(closed())).status)
        .find(|s| *s != Some(0));
    assert_eq!(status, Some(Some(64)));
    Outcome::of(scratch.command("run --invoke one app").stdout(closed())).prints("");
    Outcome::of(scratch.command("run missing").stderr(closed())).fails(1, &[]);
}

#[test]
fn invoke_parses_by_type_and_prints_each_result() {
    let scratch = Scratch::with_app(
        r#"(module
          (func (export "same") (param i32 i64 f32 f64 v128 externref) (result i32 i64 f32 f64 v128 externref)
            (local.get 0) (local.get 1) (local.get 2) (local.get 3) (local.get 4) (local.get 5))
          (func (export "negate") (param i32) (result i32) (i32.sub (i32.const 0) (local.get 0)))
          (memory (export "memory") 0))"#,
    );
    let outcome = scratch.run("run --invoke same app -7 0xffffffffffffffff 1.5 -inf 0x100 null");
    outcome.prints("-7\n-1\n1.5\n-inf\n256\n<null externref>\n");
    scratch.run("run --invoke negate app 4294967295").prints("1\n");
    for word in ["4294967296", "-2147483649", "1.5", "seven"] {
        scratch.run(&format!("run --invoke negate app {word}")).fails(1, &[word, "i32"]);
    }
    scratch.run("run --invoke negate app").fails(1, &["takes 1", "got 0"]);
    scratch.run("run --invoke negate app 1 2").fails(1, &["takes 1", "got 2"]);
    scratch.run("run --invoke memory app").fails(1, &["`memory`", "negate"]);
    scratch.run("run app").fails(0, &["_start", "--invoke"]);
}

const COUNTER: &str = r#"(module
  (global $count (mut i32) (i32.const 0))
  (func (export "_initialize") (global.set $count (i32.add (global.get $count) (i32.const 10))))
  (func (export "count") (result i32) (global.get $count)))"#;

#[test]
fn a_reactor_is_initialized_once() {
    let scratch = Scratch::with_app(COUNTER);
    scratch.run("run app").prints("");
    scratch.run("run --invoke count app").prints("10\n");
}

#[test]
fn preloaded_modules_supply_imports() {
    let scratch = Scratch::with_app(
        r#"(module (import "double" "count" (func $count (result i32))) (export "main" (func $count)))"#,
    );
    scratch.write("counter", COUNTER);
    scratch.write(
        "double",
        r#"(module (import "counter" "count" (func $count (result i32)))
          (func (export "count") (result i32) (i32.add (call $count) (call $count))))"#,
    );
    scratch.run("run --preload counter=counter --preload double=double --invoke main app").prints("20\n");
    scratch.run("run --preload double=double app").fails(1, &["double", "counter::count"]);
}

#[test]
fn a_file_runs_without_the_verb_and_from_standard_input() {
    let scratch = Scratch::with_app(r#"(module (func (export "_start") unreachable))"#);
    scratch.run("app").fails(134, &["unreachable"]);
    let module = std::fs::File::open(scratch.path("app")).unwrap();
    Outcome::of(scratch.command("run -").stdin(module)).fails(134, &["unreachable"]);
}
