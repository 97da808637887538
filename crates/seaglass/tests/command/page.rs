//! The page of `explain --html`, in headless Chromium. `page.js` uses it as a person would.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::process::Command;

use crate::inspecting::{NESTED, UNRULY};
use crate::scratch::{Outcome, Scratch};
use crate::tools;

/// A `br_table` over many cases, each of which may leave early or fall into the next.
fn large() -> String {
    let cases = 200;
    let targets: Vec<_> = (0..cases).map(|case| case.to_string()).collect();
    let case = |case| {
        format!("end (br_if $out (i32.load offset={case} (local.get 0))) (call $step (i32.const {case}))\n")
    };
    format!(
        r#"(module (import "" "" (func $step (param i32))) (memory 1)
        (func (export "main") (param i32) (loop $again (block $out {} (br_table {} (local.get 0)) {} (br $again)))))"#,
        "block ".repeat(cases),
        targets.join(" "),
        (0..cases).map(case).collect::<String>(),
    )
}

#[test]
fn the_page_ties_its_panes_together() {
    let Some(chromium) = tools::find("chromium", |_| true) else { return };
    let scratch = Scratch::with_app("");
    // One start of the browser serves all cases: each is a frame, which logs its verdict.
    let mut frames = String::new();
    for (case, module, function) in
        [("nested", NESTED, "sum"), ("unruly", UNRULY, "main"), ("large", &large(), "main")]
    {
        scratch.write("app", module);
        scratch.run(&format!("explain app --func {function} --html {case}.html")).prints("");
        let page = fs::read_to_string(scratch.path(format!("{case}.html"))).unwrap();
        assert!(page.contains("default-src 'none'"), "the page may load other files");
        let driver = include_str!("page.js");
        scratch
            .write(&format!("{case}.html"), format!("{page}<script>{{ {driver} report({case}); }}</script>"));
        frames += &format!("<iframe src={case}.html width=1400 height=500></iframe>");
    }
    scratch.write("all.html", frames);

    let mut browser = Command::new("timeout");
    browser.arg("300").arg(chromium);
    let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
        --disable-component-update --disable-sync --user-data-dir=profile --enable-logging=stderr --dump-dom";
    browser.current_dir(scratch.path("")).env("HOME", scratch.path("")).args(flags.split(' '));
    // Chromium refuses to sandbox itself as root.
    if fs::metadata(scratch.path("app")).unwrap().uid() == 0 {
        browser.arg("--no-sandbox");
    }
    let outcome = Outcome::of(browser.arg(format!("file://{}", scratch.path("all.html").display())));
    for case in ["nested", "unruly", "large"] {
        assert!(outcome.stderr.contains(&format!("\"{case}: passed\"")), "{}", outcome.stderr);
    }
}
