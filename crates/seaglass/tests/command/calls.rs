//! `seaglass calls`, on the cases in `programs/Calls.java`.

use crate::scratch::Scratch;

const CALLS: &[u8] = include_bytes!("../programs/calls.dex");

/// Each expected site has its caller's name, and its result as JSON or else a phrase of its reason.
#[track_caller]
fn check(method: &str, expected: &[(&str, Result<&str, &str>)]) {
    let outcome = Scratch::with_app(CALLS).run(&format!("calls app {method} --json --timeout 4s"));
    assert_eq!((outcome.status, outcome.stdout.lines().count()), (Some(0), expected.len()), "{outcome:#?}");
    for (line, (caller, expected)) in outcome.stdout.lines().zip(expected) {
        let (_, result) = line.split_once(r#""result":"#).unwrap();
        let is_right = match expected {
            Ok(json) => result == format!("{json}}}"),
            Err(phrase) => result.starts_with(r#"null,"reason":"#) && result.contains(phrase),
        };
        assert!(is_right && line.contains(&format!("->{caller}(")), "{line}\nis not {caller}: {expected:?}");
    }
}

#[test]
fn strings_come_from_constants_fields_and_calls() {
    check(
        "Decoder.text",
        &[
            ("initialize", Ok(r#""pu tes""#)),
            ("agreeingPaths", Ok(r#""same""#)),
            ("builder", Ok(r#""ba""#)),
            ("builder", Ok(r#""ca""#)),
            ("builder", Err("on only some paths")),
            ("chained", Ok(r#""eciwt""#)),
            ("chained", Ok(r#""twice""#)),
            ("chance", Err("nanoTime()J, whose result is not constant")),
            ("chance", Err("whose result is not constant")),
            ("chance", Ok(r#""031""#)),
            ("differingPaths", Err("the path")),
            ("fields", Ok(r#""constant""#)),
            ("fields", Err("written:Ljava/lang/String;, which is not constant")),
            ("fields", Ok(r#""set up""#)),
            ("getters", Ok(r#""cached""#)),
            ("getters", Err("getWritten()Ljava/lang/String;, whose result is not constant")),
            ("inherited", Ok(r#""heir""#)),
            ("library", Ok(r#""552base64""#)),
            ("parameter", Err("a parameter")),
        ],
    );
}

#[test]
fn an_array_has_the_contents_that_it_would_have_at_the_call() {
    check(
        "Decoder.bytes",
        &[
            ("changedByCallee", Ok(r#""z""#)),
            ("changedByUnknown", Err("a parameter")),
            ("changedThroughAlias", Err("the path")),
            ("changedThroughField", Err("stored in a field")),
            ("copied", Ok(r#""x{""#)),
            ("copied", Ok(r#""yz""#)),
            ("overwritten", Ok(r#""b""#)),
            ("overwritten", Ok(r#""c""#)),
            ("overwritten", Ok(r#""d""#)),
            ("overwrittenInLoop", Err("changed in a loop")),
            ("sharedKey", Ok(r#""if""#)),
            ("sharedKey", Ok(r#""do""#)),
            ("sharedKey", Ok(r#""ok""#)),
            ("staticArrayAgain", Ok(r#""ab""#)),
            ("staticArrays", Ok(r#""ab""#)),
            ("staticArrays", Err("PATCHED:[B, which is not constant")),
            ("field", Ok(r#""s""#)),
        ],
    );
}

#[test]
fn numbers_nested_arrays_and_receivers_are_worked_out() {
    check("Decoder.numbers", &[("computed", Ok(r#""15 9895604649984 j true 4.5""#))]);
    check("Decoder.nested", &[("nested", Ok(r#""ba""#))]);
    let receivers = [Ok(r#""shared a""#), Ok(r#""heir b""#), Err("a parameter")];
    check("Decoder.instance", &receivers.map(|result| ("receivers", result)));
}

#[test]
fn a_stub_stands_for_a_call_whose_arguments_are_not_known() {
    let stubs = "--stub java.lang.Object.toString=app --stub java.lang.System.nanoTime=7";
    check(&format!("Decoder.keyed {stubs}"), &[("keyed", Ok(r#""app7""#))]);
}

#[test]
fn the_method_sees_its_real_caller() {
    check("Decoder.caller", &[("caller", Ok(r#""Sites.caller""#))]);
}

#[test]
fn a_site_that_hangs_throws_or_exits_does_not_stop_the_rest() {
    let moods = [
        Err("out of time"),
        Err("IllegalStateException: no"),
        Err("status 3"),
        Err("out of memory"),
        Ok("null"),
        Ok(r#""fine""#),
    ];
    check("Decoder.moody --max-heap 2M", &moods.map(|result| ("moods", result)));
}

#[test]
fn a_line_of_json_has_the_arguments_as_they_were_before_the_call() {
    let stdout = Scratch::with_app(CALLS).run("calls app Decoder.bytes --json").stdout;
    let line = r#"{"caller":"LSites;->overwritten()V","pc":13,"args":[[97],[3]],"result":"b"}"#;
    assert!(stdout.contains(line), "{stdout}");
}

#[test]
fn the_table_groups_sites_by_caller() {
    let outcome = Scratch::with_app(include_bytes!("../../../../examples/secrets.dex"))
        .run("calls app example.Secrets.decode");
    for phrase in [
        "\nLexample/Secrets;->server()Ljava/lang/String;\n  0x0002  ",
        "  \"https://example.com/api\"\n",
        "(an argument depends on a parameter",
    ] {
        assert!(outcome.stdout.contains(phrase), "{outcome:#?}");
    }
    assert_eq!(outcome.stderr, "3 of 4 call sites have a result\n");
}
