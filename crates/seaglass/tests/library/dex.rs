//! Class paths and machines.

use seaglass::dex::{ClassPath, Machine, Value};
use seaglass::wasi::MemoryOutputPipe;
use seaglass::{Config, Engine, Format, Stopped};
use std::time::Duration;

const SECRETS: &[u8] = include_bytes!("../../../../examples/secrets.dex");
const COMMANDS: &[u8] = include_bytes!("../programs/commands.dex");

fn words(words: &[usize]) -> Vec<u8> {
    words.iter().flat_map(|&word| (word as u32).to_le_bytes()).collect()
}

/// An archive of stored entries, with no checksums.
fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    zip_after(b"", entries)
}

fn zip_after(start: &[u8], entries: &[(&str, &[u8])]) -> Vec<u8> {
    let (mut bytes, mut directory) = (start.to_vec(), Vec::new());
    for (name, data) in entries {
        let (sizes, offset) = (words(&[data.len(), data.len(), name.len()]), words(&[bytes.len()]));
        directory.extend([b"PK\x01\x02", &[0; 16][..], &sizes, &[0; 10], &offset, name.as_bytes()].concat());
        bytes.extend([b"PK\x03\x04", &[0; 14][..], &sizes, name.as_bytes(), data].concat());
    }
    let end = words(&[0, entries.len() * 0x1_0001, directory.len(), bytes.len()]);
    [&bytes, &directory, &b"PK\x05\x06"[..], &end, &[0; 2]].concat()
}

fn output_of(classes: &ClassPath, class: &str) -> String {
    let output = MemoryOutputPipe::new(1000);
    let mut machine = Machine::builder(&Engine::default(), classes).stdout(output.clone()).build().unwrap();
    assert_eq!(machine.run_main(class, &["echo"]).unwrap(), 0);
    String::from_utf8(output.contents()).unwrap()
}

#[test]
fn an_archive_s_files_are_read_up_to_the_first_gap() {
    let archive = zip(&[("classes2.dex", COMMANDS), ("classes.dex", SECRETS), ("classes4.dex", b"junk")]);
    assert_eq!(Format::of(&archive), Format::Dex);
    let classes = ClassPath::new(archive).unwrap();
    assert_eq!(classes.main_classes(), ["Commands", "Commands$Other", "example.Secrets"]);
    assert_eq!(output_of(&classes, "Commands"), "echo\n");

    let error =
        ClassPath::default().add("a.apk", zip(&[("classes.dex", SECRETS), ("classes2.dex", b"junk")]));
    assert_eq!(error.unwrap_err().to_string(), "a.apk!classes2.dex: at offset 0x0: there is no DEX header");
}

#[test]
fn an_archive_may_start_with_something_else() {
    let archive = zip_after(b"#!/bin/sh\n", &[("classes.dex", COMMANDS)]);
    assert_eq!(Format::of(&archive), Format::Dex);
    assert_eq!(output_of(&ClassPath::new(archive).unwrap(), "Commands"), "echo\n");
}

#[test]
fn a_machine_does_not_keep_the_arrays_that_it_gave() {
    let (engine, classes) = (Engine::new(Config::new().max_heap(1 << 20)).unwrap(), ClassPath::default());
    let mut machine = Machine::builder(&engine, &classes).build().unwrap();
    let copy = classes.method("java.util.Arrays.copyOf([JI)").unwrap();
    for _ in 0..40 {
        let zeros = machine.invoke(&copy, &[Value::Array(Vec::new()), 8192.into()]).unwrap();
        assert_eq!(zeros, Value::Array(vec![Value::Long(0); 8192]));
    }
}

#[test]
fn class_paths_are_shared_and_machines_move_between_threads() {
    let builder = Machine::builder(&Engine::default(), &ClassPath::new(COMMANDS).unwrap());
    let mut machine = std::thread::scope(|scope| scope.spawn(|| builder.build()).join()).unwrap().unwrap();
    let handle = machine.interrupt_handle();
    let spinning = std::thread::spawn(move || machine.run_main("Commands", &["spin"]));
    std::panic::catch_unwind(|| handle.interrupt()).unwrap();
    assert_eq!(spinning.join().unwrap().unwrap_err().downcast_ref(), Some(&Stopped::Interrupted));
}

#[test]
fn a_container_s_files_share_their_tables() {
    let word = |at: usize| u32::from_le_bytes(COMMANDS[at..at + 4].try_into().unwrap()) as usize;
    let (strings, classes) = (&COMMANDS[word(0x3c)..][..4 * word(0x38)], word(0x64));
    // The longer header overwrites the table of strings, which moves to the end. Each file gets one class.
    let second = COMMANDS.len() + strings.len();
    let mut bytes = [COMMANDS, strings, &COMMANDS[..0x78]].concat();
    for (header, size, class) in [(0, second, classes), (second, 0x78, classes + 32)] {
        let mut set = |at: usize, value: &[u8]| bytes[header + at..][..value.len()].copy_from_slice(value);
        set(4, b"041");
        set(0x20, &words(&[size, 0x78]));
        set(0x3c, &words(&[COMMANDS.len()]));
        set(0x60, &words(&[1, class]));
        set(0x70, &words(&[second + 0x78, header]));
    }
    let classes = ClassPath::new(bytes).unwrap();
    assert_eq!(output_of(&classes, "Commands"), "echo\n");
    assert_eq!(output_of(&classes, "Commands$Other"), "other\n");
}

#[test]
fn objects_go_back_to_their_machine() {
    let classes = ClassPath::default();
    let mut machine = Machine::builder(&Engine::default(), &classes).build().unwrap();
    let mut call =
        |name, arguments: &[Value]| machine.invoke(&classes.method(name).unwrap(), arguments).unwrap();
    let list = call("java.util.ArrayList.<init>()", &[]);
    call("java.util.ArrayList.add(Ljava/lang/Object;)", &[list.clone(), 7.into()]);
    assert_eq!(
        call("java.util.ArrayList.toArray()", std::slice::from_ref(&list)),
        Value::Array(vec![Value::Int(7)])
    );
    assert_eq!(call("java.util.Arrays.hashCode([B)", &[b"\x01\xff"[..].into()]), Value::Int(991));

    let mut other = Machine::builder(&Engine::default(), &classes).build().unwrap();
    let error = other.invoke(&classes.method("java.util.ArrayList.size").unwrap(), &[list]).unwrap_err();
    assert!(error.to_string().contains("belongs to another machine"), "{error}");
}

#[test]
fn a_machine_outlives_a_stopped_call() {
    let classes = ClassPath::new(COMMANDS).unwrap();
    let mut machine = Machine::builder(&Engine::default(), &classes).build().unwrap();
    let error = machine.invoke(&classes.method("Commands.fail").unwrap(), &[]).unwrap_err();
    let Some(Stopped::Uncaught(exception)) = error.downcast_ref() else { panic!("{error:?}") };
    assert_eq!(exception.summary(), "java.lang.IllegalStateException: broken \x1b[2J");
    machine.set_timeout(Duration::from_millis(100));
    let error = machine.run_main("Commands", &["spin"]).unwrap_err();
    assert_eq!(error.downcast_ref(), Some(&Stopped::Interrupted));
    machine.set_timeout(Duration::from_secs(60));
    assert_eq!(machine.run_main("Commands", &["exit"]).unwrap(), 7);
}

#[test]
fn fuel_is_counted_the_same_in_every_run() {
    let (engine, classes) =
        (Engine::new(Config::new().consume_fuel(true)).unwrap(), ClassPath::new(COMMANDS).unwrap());
    let [left, again] = [(); 2].map(|()| {
        let mut machine = Machine::builder(&engine, &classes).build().unwrap();
        machine.set_fuel(100_000).unwrap();
        assert_eq!(
            machine.run_main("Commands", &["spin"]).unwrap_err().downcast_ref(),
            Some(&Stopped::OutOfFuel)
        );
        machine.set_fuel(100_000).unwrap();
        assert_eq!(machine.run_main("Commands", &["exit"]).unwrap(), 7);
        machine.get_fuel().unwrap()
    });
    assert!(left == again && left < 100_000, "{left} and {again}");
    assert!(Machine::builder(&Engine::default(), &classes).build().unwrap().set_fuel(1).is_err());
}

#[test]
fn what_is_akin_to_dex_is_refused_with_advice() {
    let cases = [
        (b"\xca\xfe\xba\xbe\0\0".to_vec(), "convert it to DEX with d8"),
        (b"vdex027\0".to_vec(), "give the app's APK"),
        (zip(&[("a/B.class", b"")]), "no classes.dex; convert its Java class files"),
        (zip(&[("arm64.apk", b""), ("base.apk", b"")]), "unpack it, and give base.apk"),
    ];
    for (bytes, advice) in cases {
        assert_eq!(Format::of(&bytes), Format::Dex);
        let error = ClassPath::new(bytes).unwrap_err().to_string();
        assert!(error.contains(advice), "{error}");
    }
}
