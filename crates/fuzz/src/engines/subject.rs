//! seaglass, through its public library.

use super::{INSTANTIATED, Outcome, Run, describe_memory};
use crate::case::{Case, Oracle, Script};
use anyhow::{Context, Error, Result};
use seaglass::{Config, Effort, Engine, Instance, InvalidModule, Module, Store, ThrownException, Trap};
use seaglass_ir::testing::Rng;
use std::fmt;

/// Far more than any generated module burns.
const FUEL: u64 = 20_000_000;

#[derive(Clone, Copy, Default)]
pub struct Settings {
    /// None is to move from quick code to hot at the first call or loop.
    effort: Option<Effort>,
    baseline_cpu: bool,
    gc_stress: bool,
    fuel: bool,
}

impl Settings {
    /// Both efforts, each now and then with something unusual, and for some cases tiering.
    pub fn for_case(case: &Case) -> Vec<Self> {
        let mut rng = Rng::new(!case.seed);
        let efforts = [Some(Effort::Quick), Some(Effort::Hot), None];
        let count = if rng.one_in(4) { 3 } else { 2 };
        let vary = |&effort| Self {
            effort,
            baseline_cpu: rng.one_in(4),
            gc_stress: rng.one_in(3) && case.oracle == Oracle::V8,
            fuel: rng.one_in(10),
        };
        efforts[..count].iter().map(vary).collect()
    }

    fn config(self) -> Config {
        let mut config = Config::new();
        match self.effort {
            Some(effort) => config.effort(effort),
            None => config.tier_at_once(true),
        };
        config.jobs(1).verify_compiler(true).baseline_cpu(self.baseline_cpu);
        config.gc_stress(self.gc_stress).consume_fuel(self.fuel);
        config
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.effort {
            Some(effort) => write!(f, "{effort:?}")?,
            None => f.write_str("Tiered at once")?,
        }
        let options =
            [(self.baseline_cpu, "baseline CPU"), (self.gc_stress, "GC stress"), (self.fuel, "fuel")];
        options.iter().filter(|(is_on, _)| *is_on).try_for_each(|(_, name)| write!(f, ", {name}"))
    }
}

pub fn run(case: &Case, script: &Script, settings: Settings) -> Result<Run> {
    let engine = Engine::new(&settings.config())?;
    let module = Module::from_binary(&engine, &case.binary)?;
    let mut store = Store::new(&engine, ());
    if settings.fuel {
        store.set_fuel(FUEL)?;
    }
    let instance = match Instance::new(&mut store, &module, &[]) {
        Ok(instance) => instance,
        Err(error) => return Ok(vec![describe_stop(error)?]),
    };
    let mut run = vec![INSTANTIATED.into()];
    for call in &script.calls {
        let function = instance.get_typed_func::<(i64, i64, i64, i64), i64>(&mut store, call.name)?;
        let result = function.call(&mut store, call.arguments.into());
        run.push(result.map(|result| result.to_string()).or_else(describe_stop)?);
    }
    for name in &script.memories {
        let memory = instance.get_memory(&mut store, name).context("a memory is missing")?;
        run.push(describe_memory(memory.data(&store)));
    }
    Ok(run)
}

/// Tries a copy of the case with a few bytes changed or cut off. No oracle can say what that does, since it may
/// show NaNs or never end; but it must be refused as invalid, or else compile, and stop only as a guest may.
pub fn run_damaged(case: &Case) -> Result<()> {
    let mut rng = Rng::new(case.seed.rotate_left(32));
    let mut binary = case.binary.clone();
    for _ in 0..=rng.below(2) {
        let place = rng.below(binary.len());
        match rng.below(8) {
            0 => binary.truncate(place + 1),
            1..4 => binary[place] = rng.word() as u8,
            _ => binary[place] ^= 1 << rng.below(8),
        }
    }
    let mut config = Settings { effort: Some(Effort::Hot), fuel: true, ..Settings::default() }.config();
    let engine = Engine::new(config.max_memory(1 << 20).max_table(1000).max_heap(16 << 20))?;
    let module = match Module::from_binary(&engine, &binary) {
        Err(error) if error.is::<InvalidModule>() => return Ok(()),
        module => module?,
    };
    let mut store = Store::new(&engine, ());
    store.set_fuel(FUEL / 100)?;
    // It may be past a limit, or have imports now.
    let Ok(instance) = Instance::new(&mut store, &module, &[]) else { return Ok(()) };
    for export in module.exports() {
        if let Ok(function) = instance.get_typed_func::<(i64, i64, i64, i64), i64>(&mut store, export.name())
        {
            function.call(&mut store, (1, 2, 3, 4)).err().map(describe_stop).transpose()?;
        }
    }
    Ok(())
}

/// Whether the case runs on and on, as one does when the shrinker has taken the end off a loop.
pub fn is_endless(case: &Case, script: &Script) -> bool {
    let settings = Settings { effort: Some(Effort::Quick), fuel: true, ..Settings::default() };
    run(case, script, settings).is_ok_and(|run| run.contains(&format!("{:?}", Trap::OutOfFuel)))
}

fn describe_stop(error: Error) -> Result<Outcome> {
    match error.downcast_ref::<Trap>() {
        Some(trap) => Ok(format!("{trap:?}")),
        None if error.is::<ThrownException>() => Ok("exception".into()),
        None => Err(error),
    }
}
