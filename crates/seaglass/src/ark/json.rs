//! Values to and from JSON text, by the guest's own library.

use seaglass_ark::prelude::*;

/// `JSON.parse` and `JSON.stringify`, as they were before the guest could replace them.
#[derive(Clone)]
pub struct Json {
    parse: Root,
    stringify: Root,
}

impl Json {
    pub fn new(vm: &mut Machine) -> Result<Self> {
        let name = vm.key("JSON");
        let json = vm.get(Intrinsic::Global.object(), name)?;
        let mut function = |name| {
            let name = vm.key(name);
            vm.get_value(json, name).map(|function| vm.root(function))
        };
        Ok(Self { parse: function("parse")?, stringify: function("stringify")? })
    }

    pub fn parse(&self, vm: &mut Machine, text: &str) -> Result<Value> {
        let (function, text) = (vm.rooted(&self.parse), vm.string(text));
        vm.call(function, Value::UNDEFINED, &[text.into()])
    }

    /// None for `undefined`, and for whatever else JSON lacks.
    pub fn stringify(&self, vm: &mut Machine, value: Value) -> Result<Option<String>> {
        let function = vm.rooted(&self.stringify);
        Ok(vm.call(function, Value::UNDEFINED, &[value])?.as_string().map(|text| vm.to_rust(text)))
    }
}
