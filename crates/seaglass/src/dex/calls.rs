//! Running every call of a method.

use super::machine::configured;
use super::{MachineBuilder, Method, Value, public};
use crate::Result;
use crate::machine::Allowance;
use seaglass_dex::calls;
use seaglass_runtime::Escaped;
use std::ops::ControlFlow;
use std::time::Duration;

/// One place where a method is called, and what came of running it.
#[derive(Clone, Debug)]
pub struct CallSite {
    caller: String,
    pc: u32,
    arguments: Vec<Option<Value>>,
    result: Result<Value, String>,
}

impl MachineBuilder {
    /// Finds every call of `method`, works out its arguments, runs it, and tells `report`, in the order of the files.
    ///
    /// An argument is known if it is made of constants, arrays that are filled with them, static fields that
    /// only their class's initializer writes, and the results of other calls whose arguments are known. Each call
    /// has `timeout`, takes no fuel, and sees its real caller in a stack trace. A site that fails does not stop
    /// the others.
    pub fn calls(
        &self,
        method: &Method,
        timeout: Duration,
        mut report: impl FnMut(CallSite) -> ControlFlow<()>,
    ) -> Result<()> {
        let config = configured(&self.engine, &Allowance::default(), self.config.clone());
        let mut report = |calls::CallSite { caller, pc, arguments, result }| {
            let arguments = arguments.into_iter().map(|argument| argument.map(Value::from_core)).collect();
            let result = result.map(Value::from_core).map_err(|reason| Escaped(&reason).to_string());
            report(CallSite { caller, pc, arguments, result }).is_continue()
        };
        calls::run(&self.class_path.decoded, &config, &method.0, timeout, &mut report).map_err(public)
    }
}

impl CallSite {
    /// The method that makes the call, as in smali.
    pub fn caller(&self) -> &str {
        &self.caller
    }

    /// Where in the caller the `invoke` is, in code units of 16 bits.
    pub fn pc(&self) -> u32 {
        self.pc
    }

    /// The arguments that are known, as they were before the call. The receiver of an instance method is first.
    pub fn arguments(&self) -> &[Option<Value>] {
        &self.arguments
    }

    /// What the call gave, or why it could not be run or did not return.
    pub fn result(&self) -> Result<&Value, &str> {
        self.result.as_ref().map_err(String::as_str)
    }

    /// One line with `caller`, `pc`, `args` and `result`. A site with no result has null there, and a `reason`.
    pub fn to_json(&self) -> String {
        let text = |text| Value::from(text).to_json();
        let arguments: Vec<_> =
            self.arguments.iter().map(|value| value.as_ref().unwrap_or(&Value::Null).to_json()).collect();
        let result =
            self.result().map_or_else(|reason| format!("null,\"reason\":{}", text(reason)), Value::to_json);
        format!(
            r#"{{"caller":{},"pc":{},"args":[{}],"result":{result}}}"#,
            text(&self.caller),
            self.pc,
            arguments.join(",")
        )
    }
}
