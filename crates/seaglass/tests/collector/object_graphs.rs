//! Random programs that build, change, cast, pass and throw objects. Quick code keeps every cast and
//! allocation, so it is the reference for hot code; and stress mode checks the stack maps and barriers of both.

use seaglass::{Config, Effort, Engine, Instance, Module, Store, Trap};
use seaglass_ir::testing::{Rng, seeds};

const FUNCTIONS: usize = 4;
const PRELUDE: &str = "
    (type $base (sub (struct (field (mut i32)) (field (mut anyref)))))
    (type $middle (sub $base (struct (field (mut i32)) (field (mut anyref)) (field (mut i8)))))
    (type $leaf (sub final $middle (struct (field (mut i32)) (field (mut anyref)) (field (mut i8)) (field i64))))
    (type $other (sub final $base (struct (field (mut i32)) (field (mut anyref)) (field f64))))
    (type $point (struct (field i32) (field (ref null $base))))
    (type $list (array (mut anyref)))
    (tag $thrown (param (ref $base)))
    (global $hash (export \"hash\") (mut i32) (i32.const 0))
    (global $kept (ref $list) (array.new_default $list (i32.const 4)))
    (func $mix (param i32) (global.set $hash (i32.add (i32.mul (global.get $hash) (i32.const 31)) (local.get 0))))";

struct Generator {
    rng: Rng,
    function: usize,
    /// Functions in which nothing leaks give escape analysis something to do.
    leaks: bool,
}

impl Generator {
    fn local(&mut self, prefix: &str) -> String {
        format!("(local.get ${prefix}{})", self.rng.below(3))
    }

    fn class(&mut self) -> String {
        format!(
            "(ref {}{})",
            self.rng.pick(&["", "null "]),
            self.rng.pick(&["$base", "$middle", "$leaf", "$other"])
        )
    }

    fn number(&mut self, depth: usize) -> String {
        match if depth == 0 { self.rng.below(2) } else { self.rng.below(10) } {
            0 => format!("(i32.const {})", self.rng.pick(&[0, 0, 1, 200, -7])),
            1 => self.local("n"),
            2 => format!("(i32.add {} {})", self.number(depth - 1), self.number(depth - 1)),
            3 | 4 => format!("(struct.get $base 0 {})", self.object(depth - 1)),
            5 => format!("(struct.get $point 0 {})", self.local("p")),
            6 => format!("(ref.test {} {})", self.class(), self.any(depth - 1)),
            7 => format!("(ref.eq {} {})", self.object(depth - 1), self.object(depth - 1)),
            8 => format!("(ref.is_null {})", self.any(depth - 1)),
            _ => format!(
                "(struct.get_s $middle 2 (block (result (ref $middle))
                    (drop (br_on_cast 0 anyref (ref $middle) {})) (struct.new_default $middle)))",
                self.any(depth - 1)
            ),
        }
    }

    fn new_object(&mut self, depth: usize) -> String {
        let fields = format!("{} {}", self.number(depth), self.any(depth));
        match self.rng.below(4) {
            0 => format!("(struct.new $base {fields})"),
            1 => format!("(struct.new $middle {fields} {})", self.number(depth)),
            2 => format!("(struct.new $leaf {fields} {} (i64.const -2))", self.number(depth)),
            _ => format!("(struct.new $other {fields} (f64.const 0.1))"),
        }
    }

    /// A `(ref $base)`.
    fn object(&mut self, depth: usize) -> String {
        match if depth == 0 { 0 } else { self.rng.below(9) } {
            1 | 2 => self.new_object(depth - 1),
            3 => format!(
                "(block (result (ref $base)) (drop (br_on_cast 0 anyref (ref $base) {})) {})",
                self.any(depth - 1),
                self.object(depth - 1)
            ),
            4 if self.rng.one_in(12) => {
                format!("(ref.as_non_null (ref.cast {} {}))", self.class(), self.any(0))
            }
            5 if self.function + 1 < FUNCTIONS => {
                let callee = self.function + 1 + self.rng.below(FUNCTIONS - self.function - 1);
                format!("(call $f{callee} {} {})", self.number(depth - 1), self.object(depth - 1))
            }
            _ => self.local("o"),
        }
    }

    fn any(&mut self, depth: usize) -> String {
        match if depth == 0 { self.rng.below(3) } else { self.rng.below(9) } {
            0 => "(ref.null none)".into(),
            1 => format!("(ref.i31 {})", self.local("n")),
            3 | 4 => format!("(struct.get $base 1 {})", self.object(depth - 1)),
            5 => format!("(struct.get $point 1 {})", self.local("p")),
            6 => format!("(array.get $list {})", self.element()),
            _ => self.object(depth.saturating_sub(1)),
        }
    }

    fn element(&mut self) -> String {
        let list = if self.leaks && self.rng.one_in(2) { "(global.get $kept)" } else { "(local.get $list)" };
        match self.rng.one_in(6) {
            true => format!("{list} (i32.and {} (i32.const 3))", self.local("n")),
            false => format!("{list} (i32.const {})", self.rng.below(4)),
        }
    }

    fn statements(&mut self, depth: usize) -> String {
        (0..=self.rng.below(2 + depth * 2)).map(|_| self.statement(depth) + "\n").collect()
    }

    fn statement(&mut self, depth: usize) -> String {
        let target = self.rng.below(3);
        match self.rng.below(if depth == 0 { 11 } else { 16 }) {
            0 => format!("(local.set $n{target} {})", self.number(2)),
            1 => format!("(local.set $o{target} {})", self.object(2)),
            2 => format!("(local.set $p{target} (struct.new $point {} {}))", self.number(2), self.object(1)),
            3 => format!("(local.set $p{target} {})", self.local("p")),
            4 => format!("(struct.set $base 0 {} {})", self.object(1), self.number(2)),
            5 | 6 => format!("(struct.set $base 1 {} {})", self.object(1), self.any(2)),
            7 => format!("(array.set $list {} {})", self.element(), self.any(2)),
            8 if self.leaks && self.rng.one_in(3) => {
                format!("(if {} (then (throw $thrown {})))", self.number(1), self.object(1))
            }
            11 | 12 => {
                format!("(if {} (then {}) (else {}))", self.number(2), self.statements(depth - 1), self.statements(0))
            }
            13 | 14 => format!(
                "(local.set $count{depth} (i32.const 3))
                 (loop {} (br_if 0 (local.tee $count{depth} (i32.sub (local.get $count{depth}) (i32.const 1)))))",
                self.statements(depth - 1)
            ),
            15 => format!(
                "(local.set $o{target} (block (result (ref $base)) (try_table (catch $thrown 0) {}) {}))",
                self.statements(depth - 1),
                self.object(0)
            ),
            _ => format!("(call $mix {})", self.number(3)),
        }
    }

    fn function(&mut self, function: usize) -> String {
        (self.function, self.leaks) = (function, self.rng.one_in(2));
        format!(
            "(func $f{function} (param $n0 i32) (param $o0 (ref $base)) (result (ref $base))
                (local $n1 i32) (local $n2 i32) (local $count1 i32) (local $count2 i32) (local $list (ref $list))
                (local $o1 (ref $base)) (local $o2 (ref $base))
                (local $p0 (ref $point)) (local $p1 (ref $point)) (local $p2 (ref $point))
                (local.set $o1 (struct.new_default $middle))
                (local.set $o2 (struct.new_default $leaf))
                (local.set $list (array.new_default $list (i32.const 4)))
                (local.set $p0 (struct.new_default $point))
                (local.set $p1 (local.tee $p2 (struct.new $point (local.get $n0) (local.get $o0))))
                {} (call $mix {}) {})",
            self.statements(2),
            self.number(3),
            if self.leaks { self.object(1) } else { "(local.get $o0)".into() },
        )
    }
}

fn generate(seed: u64) -> String {
    let mut generator = Generator { rng: Rng::new(seed), function: 0, leaks: false };
    let functions: String = (0..FUNCTIONS).map(|function| generator.function(function)).collect();
    format!(
        "(module {PRELUDE} {functions}
            (func (export \"run\") (param i32) (result i32)
                (struct.get $base 0 (block (result (ref $base))
                    (try_table (result (ref $base)) (catch $thrown 0)
                        (call $f0 (local.get 0) (struct.new_default $other)))))))"
    )
}

/// The outcome of each of a few runs, and the hash after it.
fn run(engine: &Engine, text: &str) -> Vec<(Result<i32, Trap>, Option<i32>)> {
    let mut store = Store::new(engine, ());
    let instance = Instance::new(&mut store, &Module::new(engine, text).unwrap(), &[]).unwrap();
    let run = instance.get_typed_func::<i32, i32>(&mut store, "run").unwrap();
    let hash = instance.get_global(&mut store, "hash").unwrap();
    let outcome = |argument| {
        let result = run.call(&mut store, argument).map_err(|error| *error.downcast_ref::<Trap>().unwrap());
        (result, hash.get(&mut store).i32())
    };
    (0..3).map(outcome).collect()
}

#[test]
fn random_object_graphs_agree_at_both_efforts_and_under_stress() {
    let seeds = seeds(30);
    let engine = |effort, stress| Engine::new(Config::new().effort(effort).gc_stress(stress)).unwrap();
    let (reference, others) =
        (engine(Effort::Quick, false), [Effort::Quick, Effort::Hot].map(|effort| engine(effort, true)));
    let mut returns = 0;
    for seed in seeds.clone() {
        let text = generate(seed);
        let expected = run(&reference, &text);
        returns += expected.iter().filter(|(result, _)| result.is_ok()).count() as u64;
        for engine in &others {
            assert_eq!(run(engine, &text), expected, "seed {seed}:\n{text}");
        }
    }
    assert!(returns > seeds.end - seeds.start, "most programs trap, so they test little");
}
