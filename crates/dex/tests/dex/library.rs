//! The core library, through the programs in `library/tests/src`.
//!
//! Those in `checks` must print what OpenJDK printed. Those in `documented` cannot run there, so they assert.

use seaglass_dex::decode::{Bytes, ClassPath};
use seaglass_dex::{Config, Directory, Machine};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// Runs a program in an empty folder that it may fill, and gives what it wrote to its output and to its errors.
fn run(class: &str) -> [String; 2] {
    let mut class_path = ClassPath::default();
    class_path
        .add("checks.dex", Bytes::from_static(include_bytes!("../../library/tests/checks.dex")))
        .unwrap();
    let folder = tempfile::tempdir().unwrap();
    let streams = [(); 2].map(|()| Arc::new(Mutex::new(Vec::<u8>::new())));
    let mut config = Config {
        stdout: streams[0].clone(),
        stderr: streams[1].clone(),
        directories: vec![Directory { guest: ".".into(), host: folder.path().into(), writable: true }],
        max_heap: 128 << 20,
        ..Config::default()
    };
    config.options.verify = false;
    let mut machine = Machine::new(Arc::new(class_path), config).unwrap();
    let status = machine.run_main(&format!("L{class};"), &[], Some(Duration::from_secs(300)));
    let [output, errors] =
        streams.map(|stream| String::from_utf8_lossy(&stream.lock().unwrap()).into_owned());
    assert!(matches!(status, Ok(0)), "{status:?}\n{errors}");
    [output, errors]
}

fn compare(name: &str, expected: &str) {
    let [output, _] = run(&format!("checks/{name}"));
    for (number, (actual, expected)) in (1..).zip(output.split('\n').zip(expected.split('\n'))) {
        assert_eq!(actual, expected, "line {number} of {name}.txt");
    }
    assert_eq!(output.len(), expected.len());
}

macro_rules! as_on_openjdk {
    ($($test:ident: $name:literal,)*) => {$(
        #[test]
        fn $test() {
            compare($name, include_str!(concat!("../../library/tests/expected/", $name, ".txt")));
        }
    )*};
}

as_on_openjdk! {
    big_numbers: "BigNumberChecks",
    buffers: "BufferChecks",
    collections: "CollectionChecks",
    compiler: "CompilerChecks",
    concurrency: "ConcurrencyChecks",
    cryptography: "CryptoChecks",
    files: "FileChecks",
    formatting: "FormatChecks",
    handles: "HandleChecks",
    input_and_output: "InputOutputChecks",
    machine: "MachineChecks",
    numbers: "NumberChecks",
    reflection: "ReflectionChecks",
    regular_expressions: "RegexChecks",
    serialization: "SerialChecks",
    streams: "StreamChecks",
    strings: "StringChecks",
    text: "TextChecks",
    threads: "ThreadChecks",
    time: "TimeChecks",
    zip: "ZipChecks",
}

#[test]
fn android() {
    let [_, log] = run("documented/Android");
    assert!(log.starts_with("D/tag: first\nE/tag: second\njava.lang.Error: cause\n\tat "), "{log}");
}

#[test]
fn confinement() {
    assert_eq!(run("documented/Confinement"), ["", ""]);
}
