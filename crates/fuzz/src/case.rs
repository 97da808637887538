//! A module to try, and how it is driven.
//!
//! Every engine does the same: it instantiates the module, which has no imports, calls each exported function
//! whose name starts with `fuzz.` a few times, and then hashes each memory that is so named. The functions take
//! four `i64` and give one, so that all else, globals too, is observed by code in the module.

use anyhow::{Context, Result};
use seaglass_ir::Type;
use seaglass_ir::testing::Rng;
use std::path::Path;
use wasmparser::{ExternalKind, Parser, Payload};

pub const PREFIX: &str = "fuzz.";
const ROUNDS: usize = 3;

/// The engine that says what is right.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Oracle {
    Wasmi,
    /// For what wasmi lacks: GC, function references, exceptions and atomics.
    V8,
}

pub struct Case {
    /// Chooses the arguments, and the settings of seaglass.
    pub seed: u64,
    pub oracle: Oracle,
    pub binary: Vec<u8>,
}

pub struct Call<'a> {
    pub name: &'a str,
    pub arguments: [i64; 4],
}

#[derive(Default)]
pub struct Script<'a> {
    pub calls: Vec<Call<'a>>,
    pub memories: Vec<&'a str>,
}

impl Case {
    pub fn script(&self) -> Result<Script<'_>> {
        let mut script = Script::default();
        let mut functions = Vec::new();
        for payload in Parser::new(0).parse_all(&self.binary) {
            let Payload::ExportSection(exports) = payload? else { continue };
            for export in exports {
                let export = export?;
                match export.kind {
                    _ if !export.name.starts_with(PREFIX) => {}
                    ExternalKind::Func => functions.push(export.name),
                    ExternalKind::Memory => script.memories.push(export.name),
                    _ => {}
                }
            }
            break;
        }
        for round in 0..ROUNDS as u64 {
            for &name in &functions {
                // The arguments of one call stay the same when the shrinker removes another.
                let seed = name
                    .bytes()
                    .fold(self.seed ^ round << 56, |seed, byte| seed.rotate_left(7) ^ u64::from(byte));
                let mut rng = Rng::new(seed);
                let types = [Type::I32, Type::I64, Type::F32, Type::F64];
                script.calls.push(Call { name, arguments: types.map(|ty| rng.value(ty) as i64) });
            }
        }
        Ok(script)
    }

    /// The first line of the text form.
    pub fn header(&self) -> String {
        format!(";; seed {} against {:?}", self.seed, self.oracle)
    }

    pub fn to_text(&self) -> Result<String> {
        let mut text = self.header() + "\n";
        let mut printer = wasmprinter::Config::new();
        printer.fold_instructions(true).name_unnamed(true);
        printer.print(&self.binary, &mut wasmprinter::PrintFmtWrite(&mut text))?;
        Ok(text)
    }

    pub fn read(path: &Path) -> Result<Self> {
        let text =
            std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        let (seed, oracle) = match text.split_whitespace().take(5).collect::<Vec<_>>()[..] {
            [";;", "seed", seed, "against", "Wasmi"] => (seed, Oracle::Wasmi),
            [";;", "seed", seed, "against", "V8"] => (seed, Oracle::V8),
            _ => anyhow::bail!("the first line must look like `;; seed 7 against Wasmi`, or `against V8`"),
        };
        Ok(Self { seed: seed.parse().context("a seed is a number")?, oracle, binary: wat::parse_str(&text)? })
    }
}
