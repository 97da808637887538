//! How compile time grows with a function: each shape at 4,000 and at 40,000, at both efforts. It fails if
//! ten times the function costs more than 15 times as much.
//!
//!     cargo bench --bench growth [-- SHAPE]

use seaglass::{Config, Effort, Engine, Module, Result};
use std::process::ExitCode;
use std::time::Instant;

const SIZES: [usize; 2] = [4_000, 40_000];
const MOST_GROWTH: f64 = 15.0;
const ROUNDS: usize = 5;

/// A function of `$x`, as pieces of text that each repeat; `#` counts the repetitions. A piece that starts
/// with `=` comes once.
struct Shape(&'static str, &'static [&'static str]);

const STEP: &str = "local.get $x i32.load i32.const # i32.add local.set $x";

#[rustfmt::skip]
const SHAPES: &[Shape] = &[
    Shape("blocks", &["local.get $x i32.const # i32.and if STEP else local.get $x local.get $x i32.store end"]),
    Shape("early exits", &["=block $out", "STEP local.get $x br_if $out", "=end"]),
    Shape("nested blocks", &["block STEP local.get $x br_if 0", "end STEP"]),
    Shape("nested ifs", &["STEP local.get $x if", "else STEP end"]),
    Shape("nested trys", &["block try_table (catch_all 0) local.get $x call $other local.set $x", "end end"]),
    Shape("loops", &["loop STEP local.get $x br_if 0 end"]),
    Shape("nested loops", &["loop STEP", "local.get $x br_if 0 end"]),
    Shape("br_table arms", &["=block $out", "block", "=local.get $x br_table", "#", "end STEP br $out", "=end"]),
    Shape("br_table fall-through", &["block", "=local.get $x br_table", "#", "end STEP"]),
    Shape("interpreter", &["=loop $top", "block", "=local.get $x br_table", "#", "=$top", "end STEP local.get $x br_if $top", "=end"]),
    Shape("live operands", &["local.get $x i32.load offset=#", "local.get $x i32.mul local.set $x"]),
    Shape("live across calls", &["i32.const # call $other", "local.get $x i32.mul local.set $x"]),
    Shape("live references", &["i32.const # call $make", "struct.get $box 0 local.get $x i32.mul local.set $x"]),
    Shape("live across blocks", &["i32.const # call $other local.get $x if STEP end", "local.get $x i32.mul local.set $x"]),
    Shape("locals in a loop", &["(local $l# i32)", "=loop", "local.get $l# i32.load local.set $l#", "=local.get $x br_if 0 end", "local.get $l# local.get $x i32.mul local.set $x"]),
    Shape("locals across blocks", &["(local $l# i32)", "local.get $x i32.load offset=# if i32.const # call $other local.set $l# end", "local.get $l# local.get $x i32.mul local.set $x"]),
];

fn module(Shape(_, pieces): &Shape, size: usize) -> Result<Vec<u8>> {
    let mut body = String::new();
    for piece in pieces.iter().map(|piece| piece.replace("STEP", STEP) + "\n") {
        match piece.strip_prefix('=') {
            Some(once) => body += once,
            None => body.extend((0..size).map(|count| piece.replace('#', &count.to_string()))),
        }
    }
    Ok(wat::parse_str(format!(
        r#"(module
            (type $box (struct (field (mut i32))))
            (import "host" "other" (func $other (param i32) (result i32)))
            (import "host" "make" (func $make (param i32) (result (ref $box))))
            (memory 1)
            (func (export "shape") (param $x i32) (result i32) {body} local.get $x))"#
    ))?)
}

fn main() -> Result<ExitCode> {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let mut worst = 0.0_f64;
    for shape in SHAPES.iter().filter(|shape| shape.0.contains(&filter)) {
        let modules = [module(shape, SIZES[0])?, module(shape, SIZES[1])?];
        print!("{:<24}", shape.0);
        for effort in [Effort::Quick, Effort::Hot] {
            let engine = Engine::new(Config::new().effort(effort).jobs(1))?;
            let mut best = [f64::INFINITY; 2];
            for (size, bytes) in modules.iter().enumerate().cycle().take(2 * ROUNDS) {
                let start = Instant::now();
                Module::from_binary(&engine, bytes)?;
                best[size] = best[size].min(start.elapsed().as_secs_f64() * 1e3);
            }
            print!(
                "{:>10} {:7.1} ms {:7.1} ms {:5.1}x",
                format!("{effort:?}"),
                best[0],
                best[1],
                best[1] / best[0]
            );
            worst = worst.max(best[1] / best[0]);
        }
        println!();
    }
    Ok(if worst <= MOST_GROWTH { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
