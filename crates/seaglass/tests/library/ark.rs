//! Programs, machines and system modules.

use seaglass::ark::{Machine, Program, SystemModule};
use seaglass::wasi::MemoryOutputPipe;
use seaglass::{Engine, Stopped, bail};
use std::time::Duration;

const LEDGER: &[u8] = include_bytes!("../../../../examples/ledger.hap");

/// The ledger, changed to import a system module in place of one of its own, and that module's name.
fn importing(module: &str) -> (Program, String) {
    let request = format!("@normalized:N&&&entry/src/main/ets/model/{module}&");
    let (mut bytes, name) = (LEDGER.to_vec(), format!("@ohos.{module:_<0$}", request.len() - 6));
    let at = bytes.windows(request.len()).position(|window| window == request.as_bytes()).unwrap();
    bytes[at..at + name.len()].copy_from_slice(name.as_bytes());
    (Program::new(bytes).unwrap(), name)
}

fn run_with(program: &Program, module: Option<(&str, SystemModule)>) -> Result<String, String> {
    let (output, mut builder) = (MemoryOutputPipe::new(1000), Machine::builder(&Engine::default(), program));
    if let Some((name, module)) = module {
        builder.module(name, module);
    }
    let result = builder.stdout(output.clone()).build().unwrap().run(program.entry().unwrap());
    result.map(|()| String::from_utf8(output.contents()).unwrap()).map_err(|error| error.to_string())
}

#[test]
fn a_system_module_fails_by_name_unless_it_is_supplied() {
    let (program, name) = importing("Report");
    assert!(run_with(&program, None).unwrap_err().contains(&name));

    let echo = SystemModule::new().function("summarise", |arguments| Ok(Some(format!("{:?}", arguments[0]))));
    let expected = "balance 749.5\n{\"entries\":[[0,1200],[1,450.5]]}\n";
    assert_eq!(run_with(&program, Some((&name, echo))).unwrap(), expected);

    let refusal = SystemModule::new().function("summarise", |_| bail!("not today"));
    assert!(run_with(&program, Some((&name, refusal))).unwrap_err().contains("Error: not today"));
}

#[test]
fn a_system_module_s_constants_are_exports() {
    let (program, name) = importing("Ledger");
    let module = SystemModule::new().constant("Kind", r#"["In", "Out"]"#);
    let mut machine = Machine::builder(&Engine::default(), &program).module(name, module).build().unwrap();
    let text = machine.invoke("Report", "summarise", &[r#"{"entries": [[1, 2]]}"#]).unwrap();
    assert_eq!(text.as_deref(), Some(r#""Out 2.00""#));
}

#[test]
fn a_machine_outlives_an_uncaught_error() {
    let mut machine = Machine::builder(&Engine::default(), &Program::new(LEDGER).unwrap()).build().unwrap();
    let error = machine.invoke("Report", "summarise", &["null"]).unwrap_err();
    let Some(Stopped::Uncaught(exception)) = error.downcast_ref() else { panic!("{error:?}") };
    assert!(exception.summary().starts_with("TypeError: ") && exception.report().contains("Report.ts:4"));
    let kinds = machine.invoke("Ledger", "Kind", &[""; 0]).unwrap().unwrap();
    assert_eq!(kinds, r#"{"0":"Income","1":"Expense","Income":0,"Expense":1}"#);
}

#[test]
fn a_timeout_stops_a_loop() {
    let program = Program::new(include_bytes!("../programs/greedy.abc")).unwrap();
    let mut machine = Machine::builder(&Engine::default(), &program).args(&["time"]).build().unwrap();
    machine.set_timeout(Duration::from_millis(100));
    assert_eq!(machine.run("_GLOBAL").unwrap_err().downcast_ref(), Some(&Stopped::Interrupted));
}
