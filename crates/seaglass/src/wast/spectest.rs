//! The module `spectest`, which every script may import from.

use std::collections::HashMap;

use anyhow::Result;

use crate::{
    Extern, Func, Global, GlobalType, Memory, MemoryType, Mutability, Ref, RefType, SharedMemory, Store,
    Table, TableType, Val,
};

/// The items that a script has imported so far. Each is made on first use.
#[derive(Default)]
pub(super) struct Spectest(HashMap<String, Option<Extern>>);

impl Spectest {
    pub fn get(&mut self, store: &mut Store<()>, name: &str) -> Result<Option<Extern>> {
        if !self.0.contains_key(name) {
            self.0.insert(name.to_owned(), make(store, name)?);
        }
        Ok(self.0[name].clone())
    }
}

fn make(store: &mut Store<()>, name: &str) -> Result<Option<Extern>> {
    Ok(Some(match name {
        "print" => Func::wrap(store, || {}).into(),
        "print_i32" => Func::wrap(store, |_: i32| {}).into(),
        "print_i64" => Func::wrap(store, |_: i64| {}).into(),
        "print_f32" => Func::wrap(store, |_: f32| {}).into(),
        "print_f64" => Func::wrap(store, |_: f64| {}).into(),
        "print_i32_f32" => Func::wrap(store, |_: i32, _: f32| {}).into(),
        "print_f64_f64" => Func::wrap(store, |_: f64, _: f64| {}).into(),
        "global_i32" => constant(store, Val::I32(666))?,
        "global_i64" => constant(store, Val::I64(666))?,
        "global_f32" => constant(store, Val::F32(666.6_f32.to_bits()))?,
        "global_f64" => constant(store, Val::F64(666.6_f64.to_bits()))?,
        "table" => Table::new(store, TableType::new(RefType::FUNCREF, 10, Some(20)), Ref::Func(None))?.into(),
        "table64" => {
            Table::new(store, TableType::new64(RefType::FUNCREF, 10, Some(20)), Ref::Func(None))?.into()
        }
        "memory" => Memory::new(store, MemoryType::new(1, Some(2)))?.into(),
        "shared_memory" => SharedMemory::new(store.engine(), MemoryType::shared(1, 2))?.into(),
        _ => return Ok(None),
    }))
}

fn constant(store: &mut Store<()>, value: Val) -> Result<Extern> {
    let ty = GlobalType::new(value.ty(&*store)?, Mutability::Const);
    Ok(Global::new(store, ty, value)?.into())
}
