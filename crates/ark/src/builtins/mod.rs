//! The part of the standard library that instructions depend on: functions, errors, promises, coroutines and
//! proxies. The rest is in [`crate::library`].

mod coroutine;
mod error;
mod function;
mod promise;
mod proxy;

use crate::Machine;

pub fn install(vm: &mut Machine) {
    function::install(vm);
    error::install(vm);
    promise::install(vm);
    coroutine::install(vm);
    proxy::install(vm);
}
