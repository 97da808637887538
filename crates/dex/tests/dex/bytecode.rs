//! Runs the methods of `tests/smali` in every tier, and compares what they do with the comments above them.

use seaglass_dex::decode::ClassPath;
use seaglass_dex::link::{Implementation, LIBRARY};
use seaglass_dex::verify::{Trust, verify};
use seaglass_dex::{Config, Error, Invocation, Machine};
use seaglass_runtime::{Effort, Strategy};
use std::sync::Arc;

fn machine(strategy: Strategy) -> Machine {
    let mut class_path = ClassPath::default();
    class_path.add("cases.dex", include_bytes!("../smali/cases.dex").to_vec().into()).unwrap();
    let mut config = Config::default();
    (config.options.strategy, config.options.verify) = (strategy, true);
    Machine::new(Arc::new(class_path), config).unwrap()
}

/// Calls each method that has a comment `gives VALUE` or `throws CLASS: PART OF THE MESSAGE`.
fn check(class: &str, source: &str, strategy: Strategy) {
    let mut machine = machine(strategy);
    let (mut cases, mut wrong) = (0, Vec::new());
    for (comment, heading) in source.lines().zip(source.lines().skip(1)) {
        let (Some(expected), Some(method)) =
            (comment.strip_prefix("# "), heading.strip_prefix(".method static "))
        else {
            continue;
        };
        let actual = match machine.invoke(&format!("{class}->{method}"), &[], &Invocation::default()) {
            Ok(value) => format!("gives {value:?}"),
            Err(Error::Exception(thrown)) => {
                format!("throws {}: {}", thrown.class, thrown.message.unwrap_or_default())
            }
            Err(error) => error.to_string(),
        };
        let (start, part) = expected.split_once(": ").unwrap_or((expected, ""));
        if !actual.starts_with(start) || !actual.contains(part) {
            wrong.push(format!("{method} {actual}, but the case says: {expected}"));
        }
        cases += 1;
    }
    assert!(cases > 0 && wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn odd_instructions_do_the_same_in_every_tier() {
    for strategy in [Strategy::Ahead(Effort::Quick), Strategy::Ahead(Effort::Hot), Strategy::TieredAtOnce] {
        check("LInstructions;", include_str!("../smali/Instructions.smali"), strategy);
    }
}

#[test]
fn the_verifier_refuses_each_for_its_own_reason() {
    check("LRefused;", include_str!("../smali/Refused.smali"), Strategy::Ahead(Effort::Quick));
}

/// The machine does not check the library's classes as it runs, so this must.
#[test]
fn the_library_verifies_without_trust() {
    let machine = machine(Strategy::Tiered);
    let (linker, mut methods) = (machine.linker(), 0);
    let file = linker.file(LIBRARY);
    for id in file.class_ids() {
        for method in linker.class_of_type(LIBRARY, file.class(id).ty).unwrap().methods.iter() {
            if let Implementation::Code(offset) = method.implementation {
                assert_eq!(verify(linker, method, offset, Trust::None).err(), None);
                methods += 1;
            }
        }
    }
    assert!(methods > 1000);
}
