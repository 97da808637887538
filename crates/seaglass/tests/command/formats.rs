//! What is the same for every format.

use std::io::Write;
use std::process::Stdio;

use crate::ark::{LEDGER, LEDGER_OUTPUT};
use crate::dex::SECRETS;
use crate::scratch::{HELLO, Scratch};

const PROGRAMS: [(&[u8], &str); 3] = [
    (HELLO.as_bytes(), "Hello, world!\n"),
    (SECRETS, "Connecting to https://example.com/api\n"),
    (LEDGER, LEDGER_OUTPUT),
];

#[test]
fn the_flags_for_limits_cache_and_effort_fit_all() {
    let limits =
        "--max-heap 64M --max-memory 64M --max-stack 1M --max-table 9 --timeout 1m --fuel 1000000 --no-cache";
    for (program, output) in PROGRAMS {
        for flags in [limits, "--effort quick --gc-stress", "--effort hot", "--force-hot", "--force-deopt"] {
            Scratch::with_app(program).run(&format!("run {flags} app")).prints(output);
        }
    }
}

#[test]
fn any_format_can_come_through_a_pipe() {
    for (program, output) in PROGRAMS {
        let scratch = Scratch::with_app("");
        let mut child =
            scratch.command("run -").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(program).unwrap();
        assert_eq!(child.wait_with_output().unwrap().stdout, output.as_bytes());
    }
}

#[test]
fn a_verb_or_a_flag_that_does_not_fit_says_what_does() {
    let [wasm, dex, ark] = PROGRAMS.map(|(program, _)| Scratch::with_app(program));
    ark.run("compile app").fails(1, &["`seaglass run`"]);
    ark.run("calls app a.b").fails(1, &["not DEX", "`seaglass run --invoke`"]);
    dex.run("launch app --grid 1 --group 1").fails(1, &["DEX", "`seaglass run`"]);
    dex.run("wast app").fails(1, &["DEX", "`seaglass run`"]);
    wasm.run("run --main A app").fails(2, &["--main is for DEX, and the file is WebAssembly"]);
    dex.run("run --entry a app").fails(2, &["--entry is for Ark bytecode, and the file is DEX"]);
    ark.run("run --preload a=app app").fails(2, &["--preload is for WebAssembly"]);
}

#[test]
fn a_file_that_is_cut_short_is_refused_by_name() {
    Scratch::with_app(&SECRETS[..500]).run("run app").fails(1, &["app: the file is cut short"]);
    Scratch::with_app(&LEDGER[..500]).run("inspect app").fails(1, &["app: the zip archive has no directory"]);
    Scratch::with_app(b"dex\n099\0").run("run app").fails(1, &["app: at offset 0x0: DEX version 099"]);
}

#[test]
fn a_damaged_function_is_listed_by_inspect_and_refused_when_it_is_reached() {
    let damaged = |file: &[u8], around: &[u8], opcode| {
        let mut file = file.to_vec();
        let at = file.windows(around.len()).position(|window| window == around).unwrap();
        file[at + 2] = opcode;
        Scratch::with_app(file)
    };
    // `return-object` becomes `return`, and `tryldglobalbyname` the prefix of a deprecated instruction.
    let dex = damaged(SECRETS, b"\x40\x00\x11\x00", 0x0f);
    let ark = damaged(include_bytes!("../programs/uncaught.abc"), b"\x05\x00\x3f\x04", 0xfc);
    for (scratch, status, cause) in [(dex, 134, "the return does not fit"), (ark, 1, "is not supported")] {
        let json = scratch.run("inspect --json app").stdout;
        assert!(json.split_once(r#""refusals":"#).unwrap().1.contains(cause), "{json}");
        let outcome = scratch.run("run app");
        outcome.fails(status, &["error: app: ", cause]);
        assert!(!outcome.stderr.contains("app: app"));
    }
}

#[test]
fn source_code_is_told_what_it_needs() {
    for verb in ["run", "compile", "inspect"] {
        Scratch::with_app("print(1)")
            .run(&format!("{verb} app"))
            .fails(1, &["error: app", "\nnote: ", "es2abc"]);
    }
    assert!(!Scratch::with_app("(module x)").run("run app").stderr.contains("note: "));
}

#[test]
fn completions_know_the_verbs_and_flags() {
    for shell in ["bash", "zsh", "fish"] {
        let script = Scratch::with_app("").run(&format!("completions {shell}")).stdout;
        assert!(script.contains("calls") && script.contains("max-heap"), "{script}");
    }
}
