//! Memories, and accesses whose addresses tempt a compiler to fold what it must not.
//!
//! Accesses fall in a small window at the start or the end of a memory, so that they often overlap.

use super::numbers::canonical;
use super::{Focus, Program, name};
use crate::case::{Oracle, PREFIX};
use seaglass_ir::Type::{self, F32, F64, I32, I64, V128};
use seaglass_ir::testing::Rng;

/// No address that [`Program::position`] gives is as high as this.
const WINDOW: u64 = 320;
/// The random bytes at the start of each memory.
const NOISE: usize = 128;

#[derive(Clone, Copy)]
pub(super) struct Memory {
    index_type: Type,
    /// Its initial size. One that is not a whole page has pages of one byte.
    bytes: u64,
}

impl Memory {
    pub fn choose(rng: &mut Rng, oracle: Oracle, focus: Focus) -> Vec<Self> {
        let count = if focus == Focus::Addresses && rng.one_in(3) { 2 } else { 1 };
        let memory = |_| Self {
            index_type: rng.pick(&[I32, I32, I64]),
            bytes: if oracle == Oracle::Wasmi && rng.one_in(3) {
                1000 + rng.below(5000) as u64
            } else {
                1 << 16
            },
        };
        (0..count).map(memory).collect()
    }
}

impl Program {
    pub(super) fn declare_memories(&mut self) -> String {
        // A number that the compiler cannot know, and which makes sums wrap.
        let mut text = String::from("(global $below (mut i32) (i32.const -64))\n");
        for (index, Memory { index_type, bytes }) in self.memories.clone().into_iter().enumerate() {
            let t = name(index_type);
            let size =
                if bytes == 1 << 16 { "1 2".into() } else { format!("{bytes} {} (pagesize 1)", bytes + 3) };
            let noise: String = (0..NOISE).map(|_| format!("\\{:02x}", self.rng.word() as u8)).collect();
            text += &format!("(memory (export \"{PREFIX}memory{index}\") {t} {size})\n");
            text += &format!("(data (memory {index}) ({t}.const 0) \"{noise}\")\n");
        }
        text + "(data $bytes \"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ+/\")\n"
    }

    pub(super) fn load_noise(&mut self, ty: Type) -> String {
        format!(
            "({}.load ({}.const {}))",
            name(ty),
            name(self.memories[0].index_type),
            self.rng.below(NOISE - 16)
        )
    }

    pub(super) fn start_pointers(&mut self) -> String {
        (0..2)
            .map(|pointer| {
                format!("(local.set $p{pointer} (i32.and (local.get $i32_{pointer}) (i32.const 31)))")
            })
            .collect()
    }

    /// An `i32` from zero to `mask`, which is one less than a power of two.
    pub(super) fn small(&mut self, mask: u32, depth: usize) -> String {
        if mask >= 31 && !self.loops.is_empty() && self.rng.one_in(2) {
            let level = self.rng.below(self.loops.len());
            return format!("(i32.sub (local.get $counter{level}) (i32.const {}))", self.loops[level]);
        }
        let value = self.operand(I32, depth);
        match self.rng.below(8) {
            0 => format!("(i32.const {})", self.rng.below(mask as usize + 1)),
            1 => format!("(i32.rem_u {value} (i32.const {mask}))"),
            2 => format!("(i32.shr_u {value} (i32.const {}))", mask.leading_zeros()),
            3 => format!("(i32.add (i32.rem_s {value} (i32.const {0})) (i32.const {0}))", mask.div_ceil(2)),
            _ => format!("(i32.and {value} (i32.const {mask}))"),
        }
    }

    /// A number of type `ty` below [`WINDOW`].
    fn position(&mut self, ty: Type, depth: usize) -> String {
        let t = name(ty);
        let widen = |value: String| if ty == I64 { format!("(i64.extend_i32_s {value})") } else { value };
        let pointer = widen(format!("(local.get $p{})", self.rng.below(2)));
        let below = widen("(global.get $below)".into());
        let constant = self.rng.pick(&[0, 1, 2, 4, 8, 12, 16]);
        let index = widen(self.small(31, depth));
        let scaled = match self.rng.one_in(4) {
            true => format!("({t}.mul {index} ({t}.const {}))", self.rng.pick(&[2, 3, 5, 6, 8])),
            false => format!("({t}.shl {index} ({t}.const {}))", self.rng.below(4)),
        };
        match self.rng.below(12) {
            0 => format!("({t}.const {constant})"),
            1..4 => pointer,
            4 => format!("({t}.add {pointer} ({t}.const {constant}))"),
            5 => format!("({t}.add {pointer} {scaled})"),
            6 => format!("({t}.add ({t}.add {scaled} ({t}.const {constant})) {pointer})"),
            7 => format!("({t}.add ({t}.add {below} {scaled}) ({t}.const {}))", 64 + constant),
            8 => format!("({t}.sub ({t}.const {}) {scaled})", 248 + constant),
            // The high bits of the index are shifted out.
            9 => format!("({t}.shl ({t}.add {index} ({t}.const {})) ({t}.const 2))", 1u64 << (ty.bits() - 2)),
            10 if ty == I32 => {
                format!("(i32.wrap_i64 (i64.add (i64.extend_i32_u {scaled}) (i64.const 0x300000000)))")
            }
            10 => format!(
                "(i64.extend_i32_u (i32.add (i32.wrap_i64 ({t}.add {below} {scaled})) (i32.const 64)))"
            ),
            _ => scaled,
        }
    }

    /// The immediates of an access of `size` bytes, and its address.
    fn access(&mut self, size: u64, depth: usize) -> (String, String) {
        let index = self.rng.below(self.memories.len());
        let Memory { index_type, bytes } = self.memories[index];
        let (t, mut address) = (name(index_type), self.position(index_type, depth));
        let mut offset = self.rng.pick(&[0, 0, 0, 1, 2, 4, 4, 8, 16]);
        if self.risk() {
            match self.rng.below(4) {
                0 => address = self.value(index_type, depth),
                1 => address = format!("({t}.sub {address} ({t}.const 16))"),
                2 => offset = bytes - size - self.rng.below(24) as u64,
                _ => offset = (index_type.mask() >> self.rng.pick(&[0, 0, 1, 8])) - self.rng.below(40) as u64,
            }
        } else if self.rng.one_in(8) {
            // Up to the very last byte.
            address = format!("({t}.sub ({t}.const {}) {address})", bytes - size - offset);
        } else if self.rng.one_in(12) {
            offset = bytes - WINDOW - size;
        }
        (format!("{index} offset={offset}"), address)
    }

    pub(super) fn load(&mut self, ty: Type, depth: usize) -> String {
        let whole = ("load", u64::from(ty.bits() / 8));
        let (operator, size) = match ty {
            F32 | F64 => whole,
            _ if self.rng.one_in(2) => whole,
            V128 if self.rng.one_in(3) => {
                let (bytes, vector) = (self.rng.pick(&[1, 2, 4, 8]), self.value(V128, 0));
                let (immediates, address) = self.access(bytes, depth);
                return format!(
                    "(v128.load{}_lane {immediates} {} {address} {vector})",
                    bytes * 8,
                    self.rng.below(2)
                );
            }
            V128 => self.rng.pick(&[
                ("load8_splat", 1),
                ("load32_splat", 4),
                ("load32_zero", 4),
                ("load64_zero", 8),
                ("load8x8_s", 8),
                ("load32x2_u", 8),
            ]),
            I64 if self.rng.one_in(2) => self.rng.pick(&[("load32_s", 4), ("load32_u", 4)]),
            _ if self.oracle == Oracle::V8 && self.rng.one_in(3) => return self.atomic(ty, depth),
            _ => self.rng.pick(&[("load8_s", 1), ("load8_u", 1), ("load16_s", 2), ("load16_u", 2)]),
        };
        let (immediates, address) = self.access(size, depth);
        format!("({}.{operator} {immediates} {address})", name(ty))
    }

    fn atomic(&mut self, ty: Type, depth: usize) -> String {
        let (t, index_type) = (name(ty), self.memories[0].index_type);
        let mask = if self.risk() { -1 } else { -8 };
        let address =
            format!("({0}.and {1} ({0}.const {mask}))", name(index_type), self.position(index_type, depth));
        let (width, sign) = self.rng.pick(&[("", ""), ("8", "_u"), ("16", "_u")]);
        let (operand, load) = (self.operand(ty, depth), format!("({t}.atomic.load{width}{sign} {address})"));
        match self.word("load store add sub and or xor xchg cmpxchg") {
            "load" => load,
            "store" => format!("(block (result {t}) ({t}.atomic.store{width} {address} {operand}) {load})"),
            "cmpxchg" => {
                let expected = if self.rng.one_in(2) { load } else { self.value(ty, 0) };
                format!("({t}.atomic.rmw{width}.cmpxchg{sign} {address} {expected} {operand})")
            }
            operator => format!("({t}.atomic.rmw{width}.{operator}{sign} {address} {operand})"),
        }
    }

    pub(super) fn change_memory(&mut self) -> String {
        let ty = self.any_type();
        let (t, whole) = (name(ty), u64::from(ty.bits() / 8));
        match self.rng.below(16) {
            0 | 1 => format!("(local.set $p{} {})", self.rng.below(2), self.small(31, 1)),
            2 | 3 => self.bulk(),
            4 | 5 if ty == I32 || ty == I64 => {
                let (immediates, address) = self.access(whole, 0);
                let (operator, operand) = (self.word("add sub and or xor"), self.value(ty, 1));
                format!(
                    "({t}.store {immediates} {address} ({t}.{operator} ({t}.load {immediates} {address}) {operand}))"
                )
            }
            _ => {
                let size =
                    if ty == F32 || ty == F64 { whole } else { whole.min(self.rng.pick(&[1, 2, 4, 16, 16])) };
                let ((immediates, address), value) =
                    (self.access(size, 1), canonical(ty, &self.operand(ty, 2)));
                match ty {
                    _ if size == whole => format!("({t}.store {immediates} {address} {value})"),
                    V128 => format!(
                        "(v128.store{}_lane {immediates} {} {address} {value})",
                        size * 8,
                        self.rng.below(4)
                    ),
                    _ => format!("({t}.store{} {immediates} {address} {value})", size * 8),
                }
            }
        }
    }

    fn bulk(&mut self) -> String {
        let [to, from] = [(); 2].map(|()| self.rng.below(self.memories.len()));
        let [to_type, from_type] = [to, from].map(|memory| self.memories[memory].index_type);
        let (t, mut target) = (name(to_type), self.position(to_type, 0));
        if self.risk() {
            target = format!("({t}.sub ({t}.const {}) {target})", self.memories[to].bytes);
        }
        let length = match self.rng.one_in(2) {
            true => {
                format!("(i32.const {})", self.rng.pick(&[0, 1, 3, 4, 8, 12, 16, 17, 31, 32, 40, 64, 100]))
            }
            false => self.small(63, 0),
        };
        let as_type = |ty| if ty == I64 { format!("(i64.extend_i32_u {length})") } else { length.clone() };
        match self.rng.below(8) {
            0 => format!("(drop (memory.grow {to} ({t}.const 1)))"),
            1 => format!("(memory.init {to} $bytes {target} {} {})", self.small(15, 0), self.small(31, 0)),
            2 | 3 => format!("(memory.fill {to} {target} {} {})", self.value(I32, 0), as_type(to_type)),
            _ => {
                let length = as_type(if to_type == from_type { to_type } else { I32 });
                format!("(memory.copy {to} {from} {target} {} {length})", self.position(from_type, 0))
            }
        }
    }
}
