//! `run`, `inspect` and `explain` on Ark bytecode.

use crate::scratch::Scratch;

pub const LEDGER: &[u8] = include_bytes!("../../../../examples/ledger.hap");
pub const LEDGER_OUTPUT: &str = "balance 749.5\nIncome 1200.00, Expense 450.50\n";
const REPORT: &str = "&entry/src/main/ets/model/Report&";
const UNCAUGHT: &[u8] = include_bytes!("../programs/uncaught.abc");

/// The bytecode in the archive, which is stored as it is. Its header says where it ends.
fn modules() -> &'static [u8] {
    &LEDGER[LEDGER.windows(5).position(|window| window == b"PANDA").unwrap()..]
}

#[test]
fn a_hap_names_its_entry_and_a_merged_file_does_not() {
    Scratch::with_app(LEDGER).run("app").prints(LEDGER_OUTPUT);
    let scratch = Scratch::with_app(modules());
    scratch.run("run app").fails(1, &["--entry", &format!("\n  {REPORT}")]);
    scratch.run("run --entry &entry/src/main/ets/entryability/EntryAbility& app").prints(LEDGER_OUTPUT);
    scratch.run("run --entry EntryAbility app").prints(LEDGER_OUTPUT);
    scratch.run("run --entry Absent app").fails(1, &["no record `Absent`", REPORT]);
}

#[test]
fn invoke_takes_and_prints_json() {
    let invoke = |rest| Scratch::with_app(LEDGER).run(&format!("run --entry {REPORT} --invoke {rest}"));
    invoke(r#"summarise app {"entries":[[1,2.5]]}"#).prints("\"Expense 2.50\"\n");
    invoke("summarise app {").fails(1, &["argument 1 is not JSON"]);
    invoke("summarise app null").fails(134, &["TypeError", "Report.ts:4"]);
    invoke("summary app").fails(1, &["`summary`", "summarise"]);
}

#[test]
fn an_uncaught_error_has_its_source_lines() {
    let outcome = Scratch::with_app(UNCAUGHT).run("app");
    outcome.fails(134, &["TypeError", "inner (uncaught.js:2)", "outer (uncaught.js:3)"]);
    assert_eq!(outcome.stdout, "before\nunwinding\n");
}

#[test]
fn inspect_lists_records_and_explain_compiles_a_function() {
    let scratch = Scratch::with_app(LEDGER);
    let json = scratch.run("inspect --json app").stdout;
    assert!(json.contains(&format!(r#""name":"{REPORT}","exports":["summarise"]"#)), "{json}");
    let text = scratch.run("explain app --func summarise").stdout;
    assert!(text.contains("ldobjbyname \"entries\"") && text.contains("Report.ts:4"), "{text}");
    let text = scratch.run("explain app --func record --effort hot").stdout;
    assert!(text.contains("deoptimize_if"), "{text}");
    let text = scratch.run("explain app --func summarise --effort hot").stdout;
    assert!(text.contains("== machine code"), "{text}");
    scratch.run("explain app --func func_main_0").fails(1, &["3 functions"]);
}

#[test]
fn limits_hold() {
    let scratch = Scratch::with_app(include_bytes!("../programs/greedy.abc"));
    scratch.run("run --timeout 200ms app time").fails(134, &["out of time"]);
    scratch.run("run --timeout 200ms app timers").fails(134, &["out of time"]);
    scratch.run("run --fuel 100000 app time").fails(134, &["all fuel consumed"]);
    scratch.run("run --max-heap 4MiB app heap").fails(134, &["out of memory"]);
    scratch.run("run --max-heap 1KiB app").fails(134, &["out of memory"]);
    scratch.run("run --max-stack 256KiB app stack").prints("RangeError\n");
}
