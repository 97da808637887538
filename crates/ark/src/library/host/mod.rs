//! What the language leaves to its host: `print`, `console` and timers.

mod console;
mod inspect;
mod timers;

pub use console::Console;
pub use timers::{Timers, run_timer, sleep};

use super::string;
use crate::prelude::*;

const FUNCTIONS: &[Builtin] = &[Builtin::method("print", 1, print)];

pub fn install(vm: &mut Machine) {
    vm.define_builtins(Intrinsic::Global.object(), "globalThis", FUNCTIONS);
    vm.define_builtins(Intrinsic::Global.object(), "globalThis", timers::FUNCTIONS);
    let console = vm.define_namespace("console");
    vm.define_builtins(console, "console", console::FUNCTIONS);
}

fn print(vm: &mut Machine, call: &Call) -> Result<Value> {
    let mut line = TextBuilder::new();
    for (index, &argument) in call.arguments().iter().enumerate() {
        line.push_str(if index > 0 { " " } else { "" });
        let text = string::describe(vm, argument)?;
        string::append(vm, &mut line, text)?;
    }
    line.push_str("\n");
    match line.text() {
        Text::Latin1(bytes) if bytes.is_ascii() => vm.write_output(bytes)?,
        text => vm.write_output(text.to_string().as_bytes())?,
    }
    Ok(Value::UNDEFINED)
}
