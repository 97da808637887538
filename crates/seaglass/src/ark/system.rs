//! The modules that an embedder supplies.

use super::json::Json;
use seaglass_ark::prelude::*;
use std::fmt;
use std::sync::Arc;

type Function = dyn Fn(&[String]) -> crate::Result<Option<String>> + Send + Sync;

/// What an import such as `@ohos.hilog` gives. Each member is a named export, and a property of the default one.
#[derive(Clone, Default)]
pub struct SystemModule {
    constants: Vec<(String, String)>,
    functions: Vec<(String, Arc<Function>)>,
}

impl SystemModule {
    /// A module with no members.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a value, which is given as JSON.
    #[must_use]
    pub fn constant(mut self, name: impl Into<String>, json: impl Into<String>) -> Self {
        self.constants.push((name.into(), json.into()));
        self
    }

    /// Adds a function. It gets each argument as JSON, with `null` for what JSON lacks, and gives JSON, or
    /// nothing for `undefined`. Its error is thrown in the guest as an `Error`.
    #[must_use]
    pub fn function(
        mut self,
        name: impl Into<String>,
        function: impl Fn(&[String]) -> crate::Result<Option<String>> + Send + Sync + 'static,
    ) -> Self {
        self.functions.push((name.into(), Arc::new(function)));
        self
    }

    pub(super) fn instantiate(&self, vm: &mut Machine, json: &Json) -> Result<Object> {
        let exports = vm.new_object();
        let define =
            |vm: &Machine, name: &str, value| vm.define_value(exports, vm.key(name), value, Attributes::ALL);
        for (name, text) in &self.constants {
            let value = json.parse(vm, text)?;
            define(vm, name, value);
        }
        for (name, function) in &self.functions {
            let (function, json) = (function.clone(), json.clone());
            let function =
                vm.new_host_function(name, Box::new(move |vm, call| invoke(vm, call, &*function, &json)));
            define(vm, name, function.into());
        }
        Ok(exports)
    }
}

fn invoke(vm: &mut Machine, call: &Call, function: &Function, json: &Json) -> Result<Value> {
    let arguments =
        call.arguments().iter().map(|&value| Ok(json.stringify(vm, value)?.unwrap_or("null".into())));
    match function(&arguments.collect::<Result<Vec<_>>>()?) {
        Ok(result) => result.map_or(Ok(Value::UNDEFINED), |text| json.parse(vm, &text)),
        Err(error) => Err(vm.error(format_args!("{error:#}"))),
    }
}

impl fmt::Debug for SystemModule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names =
            self.constants.iter().map(|(name, _)| name).chain(self.functions.iter().map(|(name, _)| name));
        f.debug_set().entries(names).finish()
    }
}
