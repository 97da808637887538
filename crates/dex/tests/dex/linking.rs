//! What is missing, changed or forbidden fails when it is reached, with the error that Java specifies.

use crate::guests::{call, machine, text, thrown};
use seaglass_dex::{Config, Error, Invocation, Stub, Value};

fn check_errors(cases: &[(&str, &str, &str)]) {
    let machine = &mut machine(Config::default());
    for &(method, class, part) in cases {
        let exception = thrown(call(machine, method, &[]));
        assert_eq!(exception.class, format!("java.lang.{class}"), "{}", exception.trace);
        assert!(exception.message.unwrap().contains(part), "{}", exception.trace);
    }
}

#[test]
fn a_class_that_changed_gives_the_specified_error() {
    check_errors(&[
        (
            "missingSupertype()Ljava/lang/Object;",
            "NoClassDefFoundError",
            "AbsentActivity, a supertype of Screen",
        ),
        ("missingField()I", "NoSuchFieldError", "LDrifting;->gone:I"),
        ("nowPrivate()I", "IllegalAccessError", "LDrifting;->open()I"),
        ("nowStatic()I", "IncompatibleClassChangeError", "LDrifting;->instance()I"),
        ("unimplemented()I", "AbstractMethodError", "LLeft;->side()I"),
        (
            "conflicting()I",
            "IncompatibleClassChangeError",
            "Both inherits conflicting default methods shared()I",
        ),
        ("overridesFinal()Ljava/lang/Object;", "LinkageError", "final method LDrifting;->sealed()V"),
        ("nowAbstract()Ljava/lang/Object;", "InstantiationError", "Concrete"),
        ("Ljava/lang/Intruder;->circular()V", "ClassCircularityError", "Ouroboros"),
    ]);
}

#[test]
fn a_guest_cannot_reach_into_the_library() {
    check_errors(&[
        ("Ljava/lang/Intruder;->hiddenClass()V", "NoClassDefFoundError", "seaglass.Memory"),
        ("Ljava/lang/Intruder;->internalMethod()V", "NoSuchMethodError", "reflection"),
        ("Ljava/lang/Intruder;->packageField()V", "IllegalAccessError", "locals"),
        ("Ljava/lang/Intruder;->privateField()V", "IllegalAccessError", "descriptor"),
        ("Ljava/lang/Intruder;->finalField()V", "IllegalAccessError", "TYPE"),
        ("Ljava/lang/Intruder;->privateMethod()V", "IllegalAccessError", "duplicate"),
        ("Ljava/lang/Intruder;->privateHandle()V", "IllegalAccessError", "descriptor"),
        ("Ljava/lang/Intruder;->internalThroughInterface()V", "AbstractMethodError", "member"),
        ("Ljava/lang/Intruder;->laterProxy()V", "LinkageError", "$Proxy0 is a name that the class path uses"),
    ]);
}

#[test]
fn a_final_field_that_its_class_writes_again_is_no_constant() {
    assert_eq!(call(&mut machine(Config::default()), "LMimic;->rewrite()I", &[]).unwrap(), Value::Int(2));
}

#[test]
fn nor_can_the_host_on_its_behalf() {
    let machine = &mut machine(Config::default());
    for method in
        ["Lseaglass/Memory;->fence()V", "Ljava/lang/Thread;->giveWay()V", "Ljava/lang/Class;-><init>()V"]
    {
        assert!(matches!(call(machine, method, &[]), Err(Error::NotFound(_))), "{method}");
    }
    let field = machine.static_field("Ljava/lang/Thread;->INTERRUPTED:I", &Invocation::default());
    assert!(matches!(field, Err(Error::NotFound(_))));
}

#[test]
fn static_methods_work_without_a_supertype() {
    let machine = &mut machine(Config::default());
    assert_eq!(call(machine, "staticOfIncomplete()Ljava/lang/String;", &[]).unwrap(), text("title"));
}

fn proposed_stub(exception: &seaglass_dex::Exception) -> String {
    let (_, stub) = exception.trace.split_once("--stub '").unwrap();
    stub.split_once('=').unwrap().0.into()
}

#[test]
fn each_missing_method_names_the_stub_that_gets_past_it() {
    let method = "callsAbsent(Z)Ljava/lang/String;";
    let mut config = Config::default();
    assert_eq!(
        call(&mut machine(config.clone()), method, &[Value::Boolean(false)]).unwrap(),
        text("skipped")
    );
    for value in [text("name"), Value::Int(3)] {
        let exception = thrown(call(&mut machine(config.clone()), method, &[Value::Boolean(true)]));
        config.stubs.push(Stub { method: proposed_stub(&exception), value });
    }
    assert_eq!(config.stubs[1].method, "LAbsentService;->size()I");
    assert_eq!(call(&mut machine(config), method, &[Value::Boolean(true)]).unwrap(), text("name3"));
}

#[test]
fn a_stub_of_its_constructor_gets_past_a_missing_class() {
    let mut config = Config::default();
    for value in [Value::Void, Value::Int(3)] {
        let exception = thrown(call(&mut machine(config.clone()), "makesAbsent()I", &[]));
        config.stubs.push(Stub { method: proposed_stub(&exception), value });
    }
    assert_eq!(call(&mut machine(config), "makesAbsent()I", &[]).unwrap(), Value::Int(3));
}

#[test]
fn a_native_method_needs_a_stub_of_its_type() {
    let with = |value| Config {
        stubs: vec![Stub { method: "LGuest;->secret()I".into(), value }],
        ..Config::default()
    };
    let run = |config| call(&mut machine(config), "callsNative()I", &[]);
    assert_eq!(proposed_stub(&thrown(run(Config::default()))), "LGuest;->secret()I");
    assert_eq!(run(with(Value::Int(41))).unwrap(), Value::Int(42));
    assert!(matches!(run(with(text("41"))), Err(Error::Argument(_))));
}

#[test]
fn call_sites_and_constant_handles_link() {
    let machine = &mut machine(Config { gc_stress: true, ..Config::default() });
    assert_eq!(call(machine, "undesugared(I)Ljava/lang/String;", &[Value::Int(3)]).unwrap(), text("sum 5"));
    let handle = call(machine, "Ljava/lang/Intruder;->publicHandle()Ljava/lang/String;", &[]);
    assert_eq!(handle.unwrap(), text("ff(int,long)void"));
}
