//! The internal methods of a proxy: each calls its trap, and checks the result against the target.

use crate::prelude::*;
use rustc_hash::FxHashSet;

/// A proxy's target, and the function that its handler has for one operation.
struct Trap {
    target: Object,
    handler: Object,
    function: Option<Object>,
    name: &'static str,
}

impl Machine {
    /// The target and the handler, unless the proxy is revoked.
    pub fn proxy_parts(&self, proxy: Object) -> Option<(Object, Object)> {
        let part = |index| match self.kind(proxy) {
            Kind::Proxy => self.field(proxy, index).as_object(),
            _ => self.capture(proxy, index).as_object(),
        };
        part(0).zip(part(1))
    }

    fn trap(&mut self, proxy: Object, name: &'static str) -> Result<Trap> {
        self.check_stack()?;
        let Some((target, handler)) = self.proxy_parts(proxy) else {
            return Err(
                self.type_error(format_args!("Cannot perform '{name}' on a proxy that has been revoked"))
            );
        };
        let key = match name {
            "get" => self.names.get,
            "set" => self.names.set,
            _ => self.key(name),
        };
        Ok(Trap { target, handler, function: self.get_method(handler.into(), key)?, name })
    }

    /// Calls the trap, if there is one, with the target first.
    fn spring(&mut self, trap: &Trap, rest: &[Value]) -> Result<Option<Value>> {
        let mut arguments = [trap.target.into(); 4];
        arguments[1..=rest.len()].copy_from_slice(rest);
        trap.function
            .map(|function| self.call(function, trap.handler.into(), &arguments[..=rest.len()]))
            .transpose()
    }

    fn spring_for_answer(&mut self, trap: &Trap, rest: &[Value]) -> Result<Option<bool>> {
        Ok(self.spring(trap, rest)?.map(|answer| self.to_boolean(answer)))
    }

    fn require(&self, trap: &Trap, holds: bool, fault: &str) -> Result<()> {
        if holds { Ok(()) } else { Err(self.type_error(format_args!("'{}' on proxy: {fault}", trap.name))) }
    }

    /// Checks that a trap may say that the target lacks a property.
    fn require_hideable(&mut self, trap: &Trap, key: Key) -> Result<()> {
        let Some(own) = self.own_property(trap.target, key)? else { return Ok(()) };
        let holds = own.attributes.is_configurable() && self.is_extensible(trap.target)?;
        self.require(trap, holds, "the trap hides a property that the target must keep")
    }

    /// The content of a property of the target that can never change.
    fn fixed_content(&mut self, trap: &Trap, key: Key) -> Result<Option<Content>> {
        let own = self.own_property(trap.target, key)?;
        Ok(own.filter(|own| !own.attributes.has(Attributes::HIDDEN)).map(|own| own.content))
    }

    pub(super) fn proxy_get(&mut self, proxy: Object, key: Key, receiver: Value) -> Result<Value> {
        let trap = self.trap(proxy, "get")?;
        let Some(value) = self.spring(&trap, &[self.key_value(key), receiver])? else {
            return self.get_with(trap.target, key, receiver);
        };
        let holds = match self.fixed_content(&trap, key)? {
            Some(Content::Data(fixed)) => self.same_value(value, fixed),
            Some(Content::Accessor { getter, .. }) => !getter.is_undefined() || value.is_undefined(),
            None => true,
        };
        self.require(&trap, holds, "the trap misreports a property that cannot change").map(|()| value)
    }

    pub(super) fn proxy_set(
        &mut self,
        proxy: Object,
        key: Key,
        value: Value,
        receiver: Value,
    ) -> Result<bool> {
        let trap = self.trap(proxy, "set")?;
        match self.spring_for_answer(&trap, &[self.key_value(key), value, receiver])? {
            None => return self.try_set(trap.target, key, value, receiver),
            Some(false) => return Ok(false),
            Some(true) => {}
        }
        let holds = match self.fixed_content(&trap, key)? {
            Some(Content::Data(fixed)) => self.same_value(value, fixed),
            Some(Content::Accessor { setter, .. }) => !setter.is_undefined(),
            None => true,
        };
        self.require(&trap, holds, "the trap claims to set a property that cannot change").map(|()| true)
    }

    pub(super) fn proxy_has(&mut self, proxy: Object, key: Key) -> Result<bool> {
        let trap = self.trap(proxy, "has")?;
        match self.spring_for_answer(&trap, &[self.key_value(key)])? {
            None => self.has(trap.target, key),
            Some(true) => Ok(true),
            Some(false) => self.require_hideable(&trap, key).map(|()| false),
        }
    }

    pub(super) fn proxy_delete(&mut self, proxy: Object, key: Key) -> Result<bool> {
        let trap = self.trap(proxy, "deleteProperty")?;
        match self.spring_for_answer(&trap, &[self.key_value(key)])? {
            None => self.try_delete(trap.target, key),
            Some(true) => self.require_hideable(&trap, key).map(|()| true),
            Some(false) => Ok(false),
        }
    }

    /// Checks that a trap may say that the target's property fits `descriptor`.
    fn require_fitting(
        &self,
        trap: &Trap,
        descriptor: &Descriptor,
        own: Option<Property>,
        is_open: bool,
    ) -> Result<()> {
        let is_permanent = descriptor.configurable == Some(false);
        let holds = own.map_or(is_open && !is_permanent, |own| {
            self.is_compatible(descriptor, own)
                && match own.attributes.is_configurable() {
                    true => !is_permanent,
                    false => !own.attributes.is_writable() || descriptor.writable != Some(false),
                }
        });
        self.require(trap, holds, "the descriptor is incompatible with the target's property")
    }

    pub(super) fn proxy_own_property(&mut self, proxy: Object, key: Key) -> Result<Option<Property>> {
        let trap = self.trap(proxy, "getOwnPropertyDescriptor")?;
        let Some(answer) = self.spring(&trap, &[self.key_value(key)])? else {
            return self.own_property(trap.target, key);
        };
        if answer.is_undefined() {
            return self.require_hideable(&trap, key).map(|()| None);
        }
        self.require(&trap, answer.is_object(), "the trap returned neither an object nor undefined")?;
        let (own, is_open) = (self.own_property(trap.target, key)?, self.is_extensible(trap.target)?);
        let property = self.to_descriptor(answer)?.over(None);
        self.require_fitting(&trap, &property.into(), own, is_open).map(|()| Some(property))
    }

    pub(super) fn proxy_define(&mut self, proxy: Object, key: Key, descriptor: &Descriptor) -> Result<bool> {
        let trap = self.trap(proxy, "defineProperty")?;
        match self
            .spring_for_answer(&trap, &[self.key_value(key), self.from_descriptor(descriptor).into()])?
        {
            None => self.try_define(trap.target, key, descriptor),
            Some(false) => Ok(false),
            Some(true) => {
                let (own, is_open) = (self.own_property(trap.target, key)?, self.is_extensible(trap.target)?);
                self.require_fitting(&trap, descriptor, own, is_open).map(|()| true)
            }
        }
    }

    pub(super) fn proxy_own_keys(&mut self, proxy: Object) -> Result<Vec<Key>> {
        let trap = self.trap(proxy, "ownKeys")?;
        let Some(answer) = self.spring(&trap, &[])? else { return self.own_keys(trap.target) };
        let mut keys = Vec::new();
        for name in self.list_from_array_like(answer)? {
            self.require(
                &trap,
                name.is_string() || name.as_symbol().is_some(),
                "a key is not a string or a symbol",
            )?;
            keys.push(self.to_key(name)?);
        }
        let mut unmatched: FxHashSet<Key> = keys.iter().copied().collect();
        self.require(&trap, unmatched.len() == keys.len(), "the trap returned duplicate entries")?;
        let (is_open, mut is_complete) = (self.is_extensible(trap.target)?, true);
        for key in self.own_keys(trap.target)? {
            let is_permanent =
                self.own_property(trap.target, key)?.is_some_and(|own| !own.attributes.is_configurable());
            is_complete &= unmatched.remove(&key) || is_open && !is_permanent;
        }
        self.require(&trap, is_complete, "the trap left out a key that the target must keep")?;
        self.require(
            &trap,
            is_open || unmatched.is_empty(),
            "the trap added keys to a target that is not extensible",
        )?;
        Ok(keys)
    }

    fn require_prototype(&mut self, trap: &Trap, prototype: Value) -> Result<()> {
        let holds = self.is_extensible(trap.target)? || {
            let actual = self.prototype_of(trap.target)?;
            self.same(actual.map_or(Value::NULL, Value::from), prototype)
        };
        self.require(trap, holds, "the target is not extensible, and has another prototype")
    }

    pub(super) fn proxy_prototype(&mut self, proxy: Object) -> Result<Option<Object>> {
        let trap = self.trap(proxy, "getPrototypeOf")?;
        let Some(answer) = self.spring(&trap, &[])? else { return self.prototype_of(trap.target) };
        self.require(
            &trap,
            answer.is_object() || answer.is_null(),
            "the trap returned neither an object nor null",
        )?;
        self.require_prototype(&trap, answer).map(|()| answer.as_object())
    }

    pub(super) fn proxy_set_prototype(&mut self, proxy: Object, prototype: Option<Object>) -> Result<bool> {
        let (trap, value) = (self.trap(proxy, "setPrototypeOf")?, prototype.map_or(Value::NULL, Value::from));
        match self.spring_for_answer(&trap, &[value])? {
            None => self.try_set_prototype(trap.target, prototype),
            Some(true) => self.require_prototype(&trap, value).map(|()| true),
            Some(false) => Ok(false),
        }
    }

    pub(super) fn proxy_is_extensible(&mut self, proxy: Object) -> Result<bool> {
        let trap = self.trap(proxy, "isExtensible")?;
        let (answer, actual) = (self.spring_for_answer(&trap, &[])?, self.is_extensible(trap.target)?);
        self.require(&trap, answer != Some(!actual), "the trap does not agree with the target")
            .map(|()| actual)
    }

    pub(super) fn proxy_prevent_extensions(&mut self, proxy: Object) -> Result<bool> {
        let trap = self.trap(proxy, "preventExtensions")?;
        let Some(answer) = self.spring_for_answer(&trap, &[])? else {
            return self.try_prevent_extensions(trap.target);
        };
        let holds = !answer || !self.is_extensible(trap.target)?;
        self.require(&trap, holds, "the trap returned true, but the target is extensible").map(|()| answer)
    }

    /// What a callable proxy does, with `new` or without.
    pub(crate) fn proxy_call(&mut self, call: &Call) -> Result<Value> {
        let (arguments, is_call) = (call.arguments(), call.new_target.is_undefined());
        let trap = self.trap(call.function, if is_call { "apply" } else { "construct" })?;
        let array = self.new_array(arguments).into();
        match self.spring(&trap, &if is_call { [call.this, array] } else { [array, call.new_target] })? {
            Some(result) => self
                .require(&trap, is_call || result.is_object(), "the trap returned no object")
                .map(|()| result),
            None if is_call => self.call(trap.target, call.this, arguments),
            None => self.construct_with(trap.target, arguments, call.new_target).map(Value::from),
        }
    }
}
