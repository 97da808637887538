//! Structs and arrays: some that stay in a function, and some that join a graph which outlives the call.

use super::Program;
use seaglass_ir::Type::{self, F32, F64, I32, I64};

/// `$walk` hashes a few levels of a graph, which may have cycles.
pub const PRELUDE: &str = "
    (type $node (sub (struct (field (mut i32)) (field (mut anyref)))))
    (type $wide (sub $node (struct (field (mut i32)) (field (mut anyref)) (field (mut i8)) (field (mut i64)))))
    (type $leaf (sub final $wide (struct (field (mut i32)) (field (mut anyref)) (field (mut i8)) (field (mut i64))
        (field (mut v128)) (field (mut (ref null $node))))))
    (type $real (sub final $node (struct (field (mut i32)) (field (mut anyref)) (field f32) (field (mut f64)))))
    (type $pair (struct (field i32) (field (ref $node))))
    (type $holder (sub (struct (field (ref eq)))))
    (type $node_holder (sub $holder (struct (field (ref $node)))))
    (type $list (array (mut anyref)))
    (type $shorts (array (mut i16)))
    (tag $object (param (ref $node)))
    (table $slots 4 anyref)
    (global $root (mut (ref $node)) (struct.new_default $leaf))
    (global $holder (mut (ref $holder)) (struct.new $holder (ref.i31 (i32.const 1))))
    (global $kept (mut (ref $list)) (array.new_default $list (i32.const 6)))
    (func $walk (param $at anyref) (param $depth i32) (result i32) (local $node (ref $node)) (local $sum i32)
        (if (i32.eqz (local.get $depth)) (then (return (ref.is_null (local.get $at)))))
        (local.set $depth (i32.sub (local.get $depth) (i32.const 1)))
        (if (ref.test (ref i31) (local.get $at)) (then (return (i31.get_s (ref.cast (ref i31) (local.get $at))))))
        (if (ref.test (ref $list) (local.get $at)) (then
            (local.set $sum (array.len (ref.cast (ref $list) (local.get $at))))
            (return (i32.sub (local.get $sum) (call $walk
                (array.get $list (ref.cast (ref $list) (local.get $at)) (i32.rem_u (local.get $depth) (local.get $sum)))
                (local.get $depth))))))
        (local.set $node (block (result (ref $node))
            (br_on_cast 0 anyref (ref $node) (local.get $at)) (return (ref.is_null))))
        (i32.add (struct.get $node 0 (local.get $node))
            (i32.mul (call $walk (struct.get $node 1 (local.get $node)) (local.get $depth)) (i32.const 33))))\n";

pub const LOCALS: &str = "(local $node0 (ref $node)) (local $node1 (ref $node)) (local $node2 (ref $node))
    (local $leaf (ref $leaf)) (local $real (ref $real)) (local $pair (ref $pair))
    (local $list (ref $list)) (local $shorts (ref $shorts)) (local $holder (ref $holder)) (local $index i32)\n";

pub const MIX_ROOTS: &str = "(global.set $hash (i64.add (global.get $hash) (i64.extend_i32_u (i32.xor
    (i32.add (call $walk (global.get $root) (i32.const 9)) (call $walk (table.get $slots (i32.const 1)) (i32.const 5)))
    (i32.sub (call $walk (global.get $kept) (i32.const 6)) (call $walk (global.get $kept) (i32.const 8)))))))";

/// No array is ever shorter.
const SHORTEST: usize = 4;

/// `parameter` is the function's node.
pub fn start_locals(parameter: usize) -> String {
    format!(
        "(local.set $node0 (local.get {parameter}))
        (local.set $node1 (local.tee $leaf (struct.new_default $leaf)))
        (local.set $node2 (local.tee $real (struct.new_default $real)))
        (local.set $i32_1 (i32.add (local.get $i32_1)
            (ref.test (ref i31) (struct.get $holder 0 (local.tee $holder (global.get $holder))))))
        (local.set $pair (struct.new $pair (local.get $i32_0) (local.get $node0)))
        (local.set $list (array.new_default $list (i32.const {SHORTEST})))
        (local.set $shorts (array.new_data $shorts $bytes (i32.const 2) (i32.const 9)))\n"
    )
}

impl Program {
    /// Only some locals are walked, since that makes them escape.
    pub(super) fn mix_objects(&mut self) -> String {
        let walked = format!("(call $walk {} (i32.const 4))", self.any(1));
        [walked, self.read_object(I32, 0)].map(|value| self.mix(I32, &value)).concat()
    }

    fn class(&mut self) -> String {
        format!(
            "(ref {} {})",
            self.rng.pick(&["", "null"]),
            self.word("$node $wide $leaf $real $list struct eq i31")
        )
    }

    /// A `(ref $node)`.
    pub(super) fn node(&mut self, depth: usize) -> String {
        let local = format!("(local.get {})", self.word("$node0 $node0 $node1 $node2 $leaf $real"));
        let Some(depth) = depth.checked_sub(1) else { return local };
        match self.rng.below(10) {
            0..3 => self.new_node(depth),
            3 => format!(
                "(block (result (ref $node)) (drop (br_on_cast 0 anyref (ref $node) {})) {local})",
                self.any(depth + 1)
            ),
            4 => format!(
                "(block (result (ref $node)) (br_on_non_null 0 (struct.get $leaf 5 (local.get $leaf))) {local})"
            ),
            5 => "(struct.get $pair 1 (local.get $pair))".into(),
            6 => format!("(select (result (ref $node)) {local} {} {})", self.node(depth), self.condition(0)),
            7 => "(global.get $root)".into(),
            _ if self.risk() => format!("(ref.as_non_null (ref.cast (ref null $wide) {}))", self.any(depth)),
            _ => local,
        }
    }

    fn new_node(&mut self, depth: usize) -> String {
        let fields = self.operand(I32, depth) + &self.any(depth);
        match self.rng.below(4) {
            0 => format!("(struct.new $node {fields})"),
            1 => format!("(struct.new $wide {fields} {} {})", self.value(I32, 0), self.value(I64, 0)),
            2 => format!(
                "(local.tee $real (struct.new $real {fields} {} {}))",
                self.value(F32, 0),
                self.value(F64, 0)
            ),
            _ => {
                let more = [I32, I64, Type::V128].map(|ty| self.value(ty, 0)).concat();
                format!("(local.tee $leaf (struct.new $leaf {fields} {more} {}))", self.node(depth))
            }
        }
    }

    fn any(&mut self, depth: usize) -> String {
        let inner = depth.saturating_sub(1);
        match self.rng.below(if depth == 0 { 6 } else { 14 }) {
            0 => "(ref.null none)".into(),
            1 => format!("(ref.i31 {})", self.value(I32, 0)),
            2 if self.rng.one_in(2) => self.list().into(),
            6 | 7 => format!("(struct.get $node 1 {})", self.node(inner)),
            8 | 9 => {
                let list = self.list();
                format!("(array.get $list {list} {})", self.index(list))
            }
            10 => format!("(table.get $slots {})", self.small(3, 0)),
            11 => format!("(any.convert_extern (extern.convert_any {}))", self.any(inner)),
            _ => self.node(depth),
        }
    }

    fn list(&mut self) -> &'static str {
        self.rng.pick(&["(local.get $list)", "(local.get $list)", "(global.get $kept)"])
    }

    fn index(&mut self, array: &str) -> String {
        match self.rng.below(5) {
            _ if self.risk() => self.small(7, 0),
            0 => format!("(i32.sub (array.len {array}) (i32.const 1))"),
            1 => format!("(i32.rem_u {} (array.len {array}))", self.value(I32, 0)),
            2 => self.small(3, 0),
            _ => format!("(i32.const {})", self.rng.below(SHORTEST)),
        }
    }

    /// The type and the index of the mutable field that only some nodes have, and a node that has it.
    fn field(ty: Type) -> Option<&'static str> {
        match ty {
            I64 => Some("$wide 3 (local.get $leaf)"),
            F64 => Some("$real 3 (local.get $real)"),
            Type::V128 => Some("$leaf 4 (local.get $leaf)"),
            _ => None,
        }
    }

    pub(super) fn read_object(&mut self, ty: Type, depth: usize) -> String {
        if let Some(field) = Self::field(ty) {
            return format!("(struct.get {field})");
        }
        match self.rng.below(10) {
            _ if ty == F32 => "(struct.get $real 2 (local.get $real))".into(),
            0 => "(struct.get $pair 0 (local.get $pair))".into(),
            1 | 2 => format!("(ref.test {} {})", self.class(), self.any(depth + 1)),
            3 => format!("(ref.eq {} {})", self.node(depth), self.node(depth)),
            4 => format!(
                "(array.get_{} $shorts (local.get $shorts) {})",
                self.word("s u"),
                self.index("(local.get $shorts)")
            ),
            5 => format!(
                "(struct.get_{} $wide 2 (block (result (ref $wide)) (drop (br_on_cast 0 anyref (ref $wide) {})) (local.get $leaf)))",
                self.word("s u"),
                self.any(depth)
            ),
            // Loads that are safe only below a cast, and so must not be hoisted above it.
            6 | 7 => {
                let (object, class, load) = self.rng.pick(&[
                    ("$holder", "$node_holder", "(struct.get $node 0 (struct.get $node_holder 0))"),
                    ("$node0", "$leaf", "(struct.get $node 0 (br_on_null $null (struct.get $leaf 5)))"),
                ]);
                format!(
                    "(block $done (result i32)
                        (block $null (drop (block $other (result anyref)
                            (br_on_cast_fail $other anyref (ref {class}) (local.get {object})) (br $done {load}))))
                        (i32.const 0))"
                )
            }
            _ => format!("(struct.get $node 0 {})", self.node(depth + 1)),
        }
    }

    pub(super) fn change_object(&mut self) -> String {
        let (ty, list) = (self.any_type(), self.list());
        let length = format!("(i32.add {} (i32.const {SHORTEST}))", self.small(15, 0));
        match self.rng.below(20) {
            0..3 => format!("(local.set $node{} {})", self.rng.below(3), self.node(2)),
            3 => format!("(local.set $pair (struct.new $pair {} {}))", self.value(I32, 1), self.node(1)),
            4..7 => format!("(struct.set $node 1 {} {})", self.node(1), self.any(2)),
            7 => format!("(struct.set $leaf 5 (local.get $leaf) {})", self.node(1)),
            8 | 9 => format!("(array.set $list {list} {} {})", self.index(list), self.any(2)),
            10 => format!("(global.set $root {})", self.node(2)),
            11 => format!("(table.set $slots {} {})", self.small(3, 0), self.any(1)),
            12 => match self.rng.below(4) {
                0 => format!("(local.set $list (array.new $list {} {length}))", self.any(1)),
                1 => format!(
                    "(local.set $list (array.new_fixed $list 4 {}))",
                    [0, 1, 0, 1].map(|depth| self.any(depth)).concat()
                ),
                2 => format!("(local.set $shorts (array.new $shorts {} {length}))", self.value(I32, 0)),
                _ => "(global.set $kept (local.get $list))".into(),
            },
            13 => {
                let [to, from, count] = [1, 1, 3].map(|mask| self.small(mask, 0));
                match self.rng.below(3) {
                    0 => format!("(array.fill $list {list} {to} {} {count})", self.any(1)),
                    1 => format!(
                        "(array.copy $shorts $shorts (local.get $shorts) {to} (local.get $shorts) {from} {count})"
                    ),
                    _ => format!("(array.copy $list $list {list} {to} {} {from} {count})", self.list()),
                }
            }
            14 | 15 => self.scan(),
            16 => format!("(global.set $holder (struct.new $node_holder {}))", self.node(1)),
            _ => match Self::field(ty) {
                Some(field) => format!("(struct.set {field} {})", self.value(ty, 2)),
                None => format!("(struct.set $node 0 {} {})", self.node(1), self.value(I32, 2)),
            },
        }
    }

    /// A loop over an array, whose bounds checks an optimizer will want to remove. A risky one is off by one.
    fn scan(&mut self) -> String {
        let (class, get) = self.rng.pick(&[("$shorts", "get_s"), ("$list", "get")]);
        let (array, is_off) = (format!("(local.get {class})"), self.takes_risks && self.rng.one_in(4));
        let (length, element) =
            (format!("(array.len {array})"), format!("(array.{get} {class} {array} (local.get $index))"));
        let (value, seen) = match class {
            "$shorts" => (self.value(I32, 1), element),
            _ => (self.any(1), format!("(ref.test (ref $node) {element})")),
        };
        let body = format!("{} (array.set {class} {array} (local.get $index) {value})", self.mix(I32, &seen));
        let sign = self.word("s u");
        let (start, end, step) = match self.rng.one_in(3) {
            true => (
                format!("(i32.sub {length} (i32.const 1))"),
                format!("(i32.lt_s (local.get $index) (i32.const {}))", -i32::from(is_off)),
                -1,
            ),
            false => (
                self.small(3, 0),
                format!("(i32.{}_{sign} (local.get $index) {length})", if is_off { "gt" } else { "ge" }),
                self.rng.pick(&[1, 1, 2]),
            ),
        };
        format!(
            "(local.set $index {start})
            (block (loop (br_if 1 {end}) {body} (local.set $index (i32.add (local.get $index) (i32.const {step}))) (br 0)))"
        )
    }
}
