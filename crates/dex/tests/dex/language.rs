//! `Language.java` prints what it prints on OpenJDK.

use crate::guests::capturing;
use seaglass_dex::decode::{Bytes, ClassPath};
use seaglass_dex::{Config, Machine};
use seaglass_runtime::{Effort, Strategy};
use std::sync::Arc;

fn check(strategy: Strategy, gc_stress: bool) {
    let mut class_path = ClassPath::default();
    class_path.add("language.dex", Bytes::from_static(include_bytes!("../guests/language.dex"))).unwrap();
    let (mut config, output) = capturing();
    // Hot code comes with the third run of each case.
    (config.options.strategy, config.options.patience) = (strategy, 2);
    let config = Config { gc_stress, max_stack: 64 << 10, ..config };
    assert_eq!(
        Machine::new(Arc::new(class_path), config).unwrap().run_main("LLanguage;", &[], None).unwrap(),
        0
    );
    assert_eq!(String::from_utf8_lossy(&output.lock().unwrap()), include_str!("../guests/language.txt"));
}

#[test]
fn in_quick_code_under_stress() {
    check(Strategy::Ahead(Effort::Quick), true);
}

#[test]
fn in_hot_code_with_a_profile() {
    check(Strategy::TieredAtOnce, false);
}
