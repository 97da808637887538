//! `run`, `compile`, `inspect` and `explain` on DEX.

use std::fs::{self, File};

use crate::scratch::{Outcome, Scratch};

pub const COMMANDS: &[u8] = include_bytes!("../programs/commands.dex");
pub const SECRETS: &[u8] = include_bytes!("../../../../examples/secrets.dex");

#[test]
fn the_only_main_runs_or_the_candidates_are_listed() {
    Scratch::with_app(SECRETS).run("app").prints("Connecting to https://example.com/api\n");
    let scratch = Scratch::with_app(COMMANDS);
    scratch.run("run app").fails(1, &["--main", "\n  Commands\n  Commands$Other"]);
    scratch.run("run app --main Commands").fails(1, &["note: ", "put options before it"]);
    scratch.run("run --main Commands$Other app").prints("other\n");
    scratch.run("run --main Commands app echo --x é").prints("echo|--x|é\n");
    scratch.run("run --main Nothing app").fails(1, &["there is no class Nothing", "Commands$Other"]);
}

#[test]
fn the_class_path_adds_classes_but_not_a_main() {
    let scratch = Scratch::with_app(SECRETS);
    scratch.write("more", COMMANDS);
    scratch.run("run --classpath more app").prints("Connecting to https://example.com/api\n");
    scratch.run("run --classpath app:more --main Commands$Other app").prints("other\n");
    scratch.run("run --classpath absent app").fails(1, &["cannot read absent"]);
}

#[test]
fn the_status_tells_how_the_program_ended() {
    let run =
        |flags, verb| Scratch::with_app(COMMANDS).run(&format!("run {flags} --main Commands app {verb}"));
    run("", "exit").fails(7, &[]);
    let thrown = run("", "throw");
    thrown.fails(134, &["IllegalStateException: broken", "at Commands.fail(Commands.java:"]);
    assert!(!thrown.stderr.contains('\x1b'));
    run("--timeout 200ms", "spin").fails(134, &["out of time"]);
    run("--fuel 100000", "spin").fails(134, &["all fuel consumed"]);
    run("--max-heap 8MiB", "hoard").fails(134, &["OutOfMemoryError", "--max-heap"]);
}

#[test]
fn a_guest_has_only_what_it_is_granted() {
    let scratch = Scratch::with_app(COMMANDS);
    fs::create_dir(scratch.path("data")).unwrap();
    scratch.write("data/note", "text");
    scratch.run("run --main Commands app read data/note").fails(134, &["data/note"]);
    scratch.run("run --dir data::/d --main Commands app read /d/note").prints("text\n");
    scratch.run("run --dir data::/d --main Commands app read /d/../app").fails(134, &["app"]);
    scratch.run("run --main Commands app variable XDG_CACHE_HOME").prints("null\n");
    scratch.run("run --env A=1 --env A=2 --main Commands app variable A").prints("2\n");
    let input = File::open(scratch.path("data/note")).unwrap();
    Outcome::of(scratch.command("run --main Commands app input").stdin(input)).prints("t\n");
}

#[test]
fn any_method_can_be_invoked() {
    let scratch = Scratch::with_app(COMMANDS);
    scratch.run("run --invoke LCommands;->add(II)I app -1 0x10").prints("15\n");
    scratch.run("run --invoke Commands.add(J app 4294967296 1").prints("4294967297\n");
    scratch.run("run --invoke Commands.reverse app [1,2]").prints("[2, 1]\n");
    scratch.run(r#"run --invoke Commands.instance app "\u0041""#).prints("AA\n");
    scratch.run("run --invoke Commands.main app echo a").prints("echo|a\n");
    scratch.run("run --invoke reverse app [3,4]").prints("[4, 3]\n");
    scratch.run("run --invoke Commands.add app 1 2").fails(1, &["2 methods", "LCommands;->add(JJ)J"]);
    scratch.run("run --invoke Commands.sub app").fails(1, &["no method `Commands.sub`", "->reverse([I)[I"]);
    scratch.run("run --invoke Commands.reverse app").fails(1, &["takes 1 argument, not 0"]);
    scratch.run("run --invoke Commands.reverse app [x]").fails(1, &["argument 1", "`x` is not of type int"]);
}

#[test]
fn a_missing_method_shows_the_stub_that_gets_past_it() {
    let scratch = Scratch::with_app(SECRETS);
    let stub = "Lexample/Secrets;->deviceName()Ljava/lang/String;=";
    scratch.run("run --invoke Secrets.greeting app").fails(134, &[&format!("--stub '{stub}")]);
    scratch
        .run(&format!("run --stub {stub}a=b --invoke example.Secrets.greeting app"))
        .prints("Hello, a=b\n");
}

#[test]
fn an_artifact_runs_only_when_it_is_trusted() {
    let scratch = Scratch::with_app(SECRETS);
    scratch.run("compile app").prints("");
    scratch.run("run app.cdex").fails(1, &["--allow-precompiled"]);
    scratch.run("run --allow-precompiled app.cdex").prints("Connecting to https://example.com/api\n");
    let artifact = fs::read(scratch.path("app.cdex")).unwrap();
    for length in [12, 100, artifact.len() - 1] {
        scratch.write("short", &artifact[..length]);
        scratch.run("run --allow-precompiled short").fails(1, &["short"]);
    }
}

#[test]
fn inspect_points_to_the_decoder_and_explain_compiles_it() {
    let scratch = Scratch::with_app(SECRETS);
    let json = scratch.run("inspect --json app").stdout;
    let decoder = r#""string_methods":[{"calls":4,"name":"Lexample/Secrets;->decode("#;
    assert!(json.contains(r#""main_classes":["example.Secrets"]"#) && json.contains(decoder), "{json}");
    let text = scratch.run("explain app --func decode").stdout;
    assert!(text.contains("xor-int") && text.contains("Secrets.java:10"), "{text}");
    scratch.run("explain app --func example.Secrets.decod").fails(1, &["nearest", "decode"]);
}
