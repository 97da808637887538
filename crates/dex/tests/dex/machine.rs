//! The host's calls: values, errors, limits and artifacts.

use crate::guests::{call, capturing, class_path, machine, text, thrown};
use seaglass_dex::{Config, Error, Invocation, Machine, Value};
use std::time::Duration;

#[test]
fn values_of_every_kind_go_in() {
    let machine = &mut machine(Config { gc_stress: true, ..Config::default() });
    let method = "mix(BCJFDLjava/lang/Object;[I)Ljava/lang/String;";
    let array = Value::Array {
        descriptor: "[I".into(),
        elements: vec![Value::Int(1), Value::Byte(-2)],
        handle: None,
    };
    let mut arguments = [
        Value::Int(-3),
        Value::Char(0x20ac),
        Value::Int(9),
        Value::Float(1.5),
        Value::Double(2.5),
        Value::Long(4),
        array,
    ];
    assert_eq!(call(machine, method, &arguments).unwrap(), text("-3 € 9 4 4 -2"));
    arguments[0] = Value::Int(200);
    assert!(matches!(call(machine, method, &arguments), Err(Error::Argument(_))));
    assert!(matches!(call(machine, method, &[]), Err(Error::Argument(_))));
}

#[test]
fn objects_and_static_fields_last_between_calls() {
    let machine = &mut machine(Config::default());
    let object = call(machine, "<init>(I)V", &[Value::Int(3)]).unwrap();
    call(machine, "Ljava/lang/System;->gc()V", &[]).unwrap();
    assert_eq!(call(machine, "number()I", &[object]).unwrap(), Value::Int(3));
    assert_eq!(call(machine, "number()I", &[]).unwrap(), Value::Int(7));
    assert!(matches!(call(machine, "number()I", &[text("no guest")]), Err(Error::Argument(_))));
    call(machine, "count()I", &[]).unwrap();
    let mut field = |name| machine.static_field(name, &Invocation::default()).unwrap();
    assert_eq!(field("LGuest;->calls:I"), Value::Int(1));
    assert_eq!(field("LGuest;->GREETING:Ljava/lang/String;"), text("hello"));
}

#[test]
fn a_method_sees_the_caller_that_it_is_given() {
    let invocation = Invocation {
        caller: Some(("LScreen;->title()Ljava/lang/String;".into(), 0)),
        ..Invocation::default()
    };
    let seen = machine(Config::default()).invoke("LGuest;->caller()Ljava/lang/String;", &[], &invocation);
    assert_eq!(seen.unwrap(), text("title"));
}

#[test]
fn an_uncaught_exception_has_methods_pcs_and_lines() {
    let exception = thrown(machine(Config::default()).run_main("LGuest;", &[], None));
    assert_eq!(
        (&*exception.class, exception.message.as_deref()),
        ("java.lang.ArithmeticException", Some("/ by zero"))
    );
    let [_, divide, main] = exception.trace.lines().collect::<Vec<_>>()[..] else {
        panic!("{}", exception.trace)
    };
    assert_eq!(divide, "\tat Guest.divide(Guest.java:21) pc 1");
    assert!(main.starts_with("\tat Guest.main("), "{main}");
}

#[test]
fn a_null_pointer_exception_tells_what_was_null() {
    let expected = "Cannot assign field \"next\" because \"this.next\" is null\n\
        Cannot invoke \"Object.hashCode()\" because the return value of \"Guest.nobody()\" is null\n\
        Cannot read field \"next\" because \"Guest.shared\" is null\nnull\n";
    let messages = call(&mut machine(Config::default()), "nullMessages()Ljava/lang/String;", &[]);
    assert_eq!(messages.unwrap(), text(expected));
}

#[test]
fn a_timeout_stops_every_thread_and_leaves_the_machine_usable() {
    let machine = &mut machine(Config::default());
    let invocation = Invocation { timeout: Some(Duration::from_millis(500)), ..Invocation::default() };
    assert!(matches!(machine.invoke("LGuest;->spin()V", &[], &invocation), Err(Error::Interrupted)));
    let Ok(Value::Int(before)) = call(machine, "count()I", &[]) else { panic!("the machine is stuck") };
    assert_eq!(call(machine, "count()I", &[]).unwrap(), Value::Int(before.wrapping_add(1)));
}

#[test]
fn an_interrupter_ends_one_call() {
    let machine = &mut machine(Config::default());
    let interrupter = machine.interrupter();
    let interrupting = std::thread::spawn(move || interrupter.interrupt());
    assert!(matches!(call(machine, "forever()V", &[]), Err(Error::Interrupted)));
    interrupting.join().unwrap();
    assert_eq!(call(machine, "count()I", &[]).unwrap(), Value::Int(1));
}

#[test]
fn any_thread_can_exit() {
    assert!(matches!(call(&mut machine(Config::default()), "exitElsewhere()V", &[]), Err(Error::Exit(5))));
}

#[test]
fn a_full_heap_clears_soft_references_and_then_throws() {
    let machine = &mut machine(Config { max_heap: 8 << 20, ..Config::default() });
    assert_eq!(call(machine, "cacheTooMuch()Z", &[]).unwrap(), Value::Boolean(true));
    assert_eq!(call(machine, "fillHeap()Ljava/lang/String;", &[]).unwrap(), text("Java heap space"));
}

#[test]
fn recursion_through_the_host_overflows_as_java() {
    let root = call(&mut machine(Config::default()), "rootOfOverflow()Ljava/lang/String;", &[]);
    assert_eq!(root.unwrap(), text("java.lang.StackOverflowError"));
}

/// A collection raises the limit of the stack, so every check on the way down has two reasons to fail.
#[test]
fn collections_do_not_hide_an_overflow() {
    let machine = &mut machine(Config { max_stack: 4 << 10, ..Config::default() });
    assert_eq!(call(machine, "catchesOverflow()Z", &[]).unwrap(), Value::Boolean(true));
}

#[test]
fn compiled_code_runs_in_another_machine() {
    let (artifact, image) = Machine::compile(class_path(), Config::default()).unwrap();
    let (config, output) = capturing();
    // SAFETY: the image was just compiled from this class path.
    let mut machine = unsafe { Machine::from_artifact(class_path(), config, &artifact, &image) }.unwrap();
    assert_eq!(machine.run_main("LGuest;", &["a".into(), "b".into()], None).unwrap(), 0);
    assert_eq!(*output.lock().unwrap(), b"hello a,b skipped\n");
    assert_eq!(
        thrown(call(&mut machine, "conflicting()I", &[])).class,
        "java.lang.IncompatibleClassChangeError"
    );
    // SAFETY: an image that is cut before its code has none to run.
    let cut = unsafe { Machine::from_artifact(class_path(), Config::default(), &artifact, &image[..40]) };
    assert!(cut.is_err());
}
