//! Programs that look more like a compiler's output than `wasm-smith`'s do: their values matter, their loops
//! end by counting, and few of them trap. Each is aimed at one [`Focus`], and has a little of the others.
//!
//! A function calls only later ones. Its locals are named by type and number (`$i32_2`), and all go into its
//! result, so that they stay live. Floats are free to hold any NaN, and are made canonical where their bits show.

mod addresses;
mod control;
mod numbers;
mod objects;

use crate::case::{Oracle, PREFIX};
use addresses::Memory;
use seaglass_ir::Type::{self, F32, F64, I32, I64, V128};
use seaglass_ir::testing::Rng;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    /// More live values than registers, across calls, loops and handlers.
    Registers,
    /// Sums that wrap, accesses that overlap, and the ends of memories.
    Addresses,
    /// Graphs of structs and arrays, which are changed, cast and thrown.
    Objects,
}

const TYPES: [Type; 5] = [I32, I64, F32, F64, V128];
const MAX_LOOP_DEPTH: usize = 2;

#[derive(Clone)]
struct Signature {
    parameters: Vec<Type>,
    results: Vec<Type>,
}

struct Program {
    rng: Rng,
    oracle: Oracle,
    focus: Focus,
    /// The types that this program uses, the commoner ones more than once.
    types: Vec<Type>,
    /// Whether it may do things that are likely to trap.
    takes_risks: bool,
    memories: Vec<Memory>,
    signatures: Vec<Signature>,

    /// The function that is being written.
    function: usize,
    /// How many locals it has of each type.
    locals: usize,
    /// What the counter of each enclosing loop started at.
    loops: Vec<i32>,
    /// How many blocks enclose this place. They are `$exit0` and so on.
    exits: usize,
}

pub fn module(mut rng: Rng, oracle: Oracle, focus: Focus) -> Vec<u8> {
    let mut types = vec![I32, I32, I64];
    types.extend([I64, F32, F64, V128].into_iter().filter(|_| rng.one_in(2)));
    let mut program = Program {
        takes_risks: rng.one_in(3),
        memories: Memory::choose(&mut rng, oracle, focus),
        rng,
        oracle,
        focus,
        types,
        signatures: Vec::new(),
        function: 0,
        locals: 0,
        loops: Vec::new(),
        exits: 0,
    };
    let text = program.module();
    wat::parse_str(&text).unwrap_or_else(|error| panic!("the generator wrote a bad module: {error}"))
}

fn name(ty: Type) -> &'static str {
    ["i32", "i64", "f32", "f64", "v128"][TYPES.iter().position(|&other| other == ty).expect("it is a number")]
}

fn names(types: &[Type]) -> String {
    types.iter().map(|&ty| name(ty)).collect::<Vec<_>>().join(" ")
}

impl Program {
    fn module(&mut self) -> String {
        let count = 1 + self.rng.below(3);
        for _ in 0..count {
            let most = if self.focus == Focus::Registers { self.rng.pick(&[3, 10, 20]) } else { 3 };
            let parameters = (0..self.rng.below(most)).map(|_| self.any_type()).collect();
            let results = match self.signatures.last() {
                // So that one can call the other in tail position.
                Some(last) if self.rng.one_in(2) => last.results.clone(),
                _ => (0..=self.rng.below(most / 2 + 1)).map(|_| self.any_type()).collect(),
            };
            self.signatures.push(Signature { parameters, results });
        }

        let mut text = String::from("(module (global $hash (mut i64) (i64.const 0))\n");
        for ty in self.used_types() {
            text += &format!("(global ${0} (mut {0}) {1})\n", name(ty), self.constant(ty));
        }
        text += &self.declare_memories();
        if self.oracle == Oracle::V8 {
            text += "(tag $number (param i32 i64))\n";
        }
        if self.focus == Focus::Objects {
            text += objects::PRELUDE;
        }
        let functions: Vec<_> = (0..count).map(|function| format!("$f{function}")).collect();
        text += &format!("(table $functions funcref (elem {}))\n", functions.join(" "));
        for function in 0..count {
            text += &self.function(function);
        }
        text + &self.entries() + ")"
    }

    fn function(&mut self, function: usize) -> String {
        let Signature { parameters, results } = self.signatures[function].clone();
        self.function = function;
        self.locals = match self.focus {
            Focus::Registers => 2 + self.rng.below(if self.used_types().len() > 3 { 9 } else { 14 }),
            _ => 2,
        };
        let (extra, result_names) = (self.object_parameter(), names(&results));
        let signature = format!("(param {}{extra}) (result {result_names})", names(&parameters));
        let mut text = format!("(type $t{function} (func {signature}))\n(func $f{function} {signature}");
        text += &self.declare_locals();

        // A local starts as a parameter, or else as something that the compiler cannot know.
        for ty in self.used_types() {
            let mut sources = (0..parameters.len()).filter(|&index| parameters[index] == ty);
            for local in 0..self.locals {
                let value = match sources.next() {
                    Some(parameter) => format!("(local.get {parameter})"),
                    None => self.load_noise(ty),
                };
                text += &format!("(local.set ${}_{local} {value})\n", name(ty));
            }
            for parameter in sources {
                text += &self.mix(ty, &format!("(local.get {parameter})"));
            }
        }
        text += &self.start_pointers();
        if self.focus == Focus::Objects {
            text += &objects::start_locals(parameters.len());
        }
        for _ in 0..2 + self.rng.below(4) {
            text += &self.statement(2);
        }
        text += &self.mix_locals();
        text + &self.leave() + ")\n"
    }

    fn declare_locals(&self) -> String {
        let mut text = String::from(
            "(local $f32 f32) (local $f64 f64) (local $v128 v128) (local $p0 i32) (local $p1 i32)",
        );
        for depth in 0..MAX_LOOP_DEPTH {
            text += &format!("(local $counter{depth} i32) (local $limit{depth} i32)");
        }
        for ty in self.used_types() {
            text.extend((0..self.locals).map(|local| format!("(local ${0}_{local} {0})", name(ty))));
        }
        text + if self.focus == Focus::Objects { objects::LOCALS } else { "\n" }
    }

    /// The exports: one runs the first function, and one shows the globals even if that traps.
    fn entries(&mut self) -> String {
        let Signature { parameters, results } = self.signatures[0].clone();
        let header = |name| {
            format!(
                "(func (export \"{PREFIX}{name}\") (param i64 i64 i64 i64) (result i64)
                    (local $f32 f32) (local $f64 f64)\n"
            )
        };
        let mut text = header("run");
        for ty in parameters {
            text += match ty {
                I32 => self.rng.pick(&["(i32.wrap_i64 (local.get 0))", "(i32.wrap_i64 (local.get 1))"]),
                I64 => self.rng.pick(&["(local.get 1)", "(local.get 3)"]),
                F32 => "(f32.reinterpret_i32 (i32.wrap_i64 (local.get 2)))",
                F64 => "(f64.reinterpret_i64 (local.get 3))",
                _ => "(i64x2.replace_lane 0 (i64x2.splat (local.get 3)) (local.get 1))",
            };
        }
        text += if self.focus == Focus::Objects { "(global.get $root) (call $f0)" } else { "(call $f0)" };
        text.extend(results.iter().rev().map(|&ty| format!("(global.set ${})", name(ty))));
        text += "(global.get $hash))\n";

        text += &header("globals");
        for ty in self.used_types() {
            text += &self.mix(ty, &format!("(global.get ${})", name(ty)));
        }
        if self.focus == Focus::Objects {
            text += objects::MIX_ROOTS;
        }
        text + "(global.get $hash))\n"
    }

    fn mix_locals(&mut self) -> String {
        let mut sum = String::from("(global.get $hash)");
        for ty in self.used_types() {
            for local in 0..self.locals {
                let bits = numbers::bits(ty, &format!("(local.get ${}_{local})", name(ty)));
                sum += &format!("{bits} ({})", ["i64.add", "i64.xor", "i64.sub"][local % 3]);
            }
        }
        let objects = if self.focus == Focus::Objects { self.mix_objects() } else { String::new() };
        format!("(global.set $hash {sum})\n{objects}")
    }

    fn mix(&self, ty: Type, value: &str) -> String {
        let bits = numbers::bits(ty, value);
        format!("(global.set $hash (i64.add {bits} (i64.rotl (global.get $hash) (i64.const 13))))\n")
    }

    fn used_types(&self) -> Vec<Type> {
        TYPES.into_iter().filter(|ty| self.types.contains(ty)).collect()
    }

    fn any_type(&mut self) -> Type {
        self.rng.pick(&self.types)
    }

    fn object_parameter(&self) -> &'static str {
        if self.focus == Focus::Objects { " (ref $node)" } else { "" }
    }

    /// Whether to do something here that may well trap.
    fn risk(&mut self) -> bool {
        self.takes_risks && self.rng.one_in(25)
    }

    /// One of the words of a list.
    fn word<'a>(&mut self, list: &'a str) -> &'a str {
        let index = self.rng.below(list.split_whitespace().count());
        list.split_whitespace().nth(index).expect("it was counted")
    }
}
