//! Every encoding, against a disassembler.
//!
//! A word gets the registers 1, 2, 3 and 4 in the fields `d`, `n`, `m` and `a`, as far as it has them.

use super::immediate::{self, Bitmask, Twelve};
use super::memory::{
    Atomic, BARRIER, Direction, Indexing, LaneTransfer, STACK_POINTER, STORE_BARRIER, load_splat,
};
use super::{Flags, Predicate, Size, Transfer, Word, branch, float, integer, vector};
use crate::Register;
use seaglass_ir::Half;
use std::fmt::Debug;
use yaxpeax_arch::{Decoder, U8Reader};
use yaxpeax_arm::armv8::a64::{InstDecoder, Instruction, Operand};

/// Each size, with its letter for integers and for floats.
const SIZES: [(Size, char, char); 2] = [(Size::Single, 'w', 's'), (Size::Double, 'x', 'd')];
/// Each lane size, with its letter, and the shapes of a vector and of half of one.
const LANES: [(u32, char, &str, &str); 4] =
    [(1, 'b', "16b", "8b"), (2, 'h', "8h", "4h"), (4, 's', "4s", "2s"), (8, 'd', "2d", "1d")];

fn decode(word: Word) -> Result<Instruction, String> {
    InstDecoder::default()
        .decode(&mut U8Reader::new(&word.0.to_le_bytes()))
        .map_err(|error| error.to_string())
}

fn name(op: impl Debug) -> String {
    format!("{op:?}").to_lowercase()
}

/// Collects differences, so that one run shows them all.
#[derive(Default)]
struct Checker(Vec<String>);

impl Checker {
    fn check(&mut self, word: Word, fields: &str, expected: &str) {
        let word = fields.chars().fold(word, |word, field| match field {
            'd' => word.d(Register(1)),
            'n' => word.n(Register(2)),
            'm' => word.m(Register(3)),
            _ => word.a(Register(4)),
        });
        let actual = decode(word).map_or_else(|error| error, |instruction| instruction.to_string());
        if actual != expected {
            self.0.push(format!("{:08x} is `{actual}`, not `{expected}`", word.0));
        }
    }

    fn finish(self) {
        assert!(self.0.is_empty(), "\n{}", self.0.join("\n"));
    }
}

macro_rules! check {
    ($checker:ident, $word:expr, $fields:literal, $($text:tt)*) => {
        $checker.check($word, $fields, &format!($($text)*))
    };
}

#[test]
fn integers() {
    use integer::*;
    let mut c = Checker::default();
    for (size, r, _) in SIZES {
        let (two, three, top) = (format!("{r}1, {r}2"), format!("{r}1, {r}2, {r}3"), size.bits() - 1);
        for &op in Arithmetic::ALL {
            let op_name = name(op);
            check!(c, op.immediate(size, Twelve::new(0xFFF).unwrap()), "dn", "{op_name} {two}, #0xfff");
            check!(
                c,
                op.immediate(size, Twelve::new(0x80_1000).unwrap()),
                "dn",
                "{op_name} {two}, #0x801, lsl #12"
            );
            let opposite = name(Arithmetic::ALL[op as usize ^ 2]);
            check!(c, op.signed_immediate(size, -5).unwrap(), "dn", "{opposite} {two}, #0x5");
            for &shift in &Shift::ALL[..3] {
                check!(c, op.shifted(size, shift, top), "dnm", "{op_name} {three}, {} #{top}", name(shift));
            }
            for &extension in Extension::ALL {
                // The disassembler calls this extension of a `w` register a shift.
                let shown = if extension == Extension::Uxtw { "lsl".into() } else { name(extension) };
                check!(c, op.extended(size, extension, 4), "dnm", "{op_name} {two}, w3, {shown} #4");
            }
        }
        for (&op, inverted) in Logic::ALL.iter().zip(["bic", "orn", "eon", "bics"]) {
            check!(
                c,
                op.immediate(size, Bitmask::new(size, 0xFF0).unwrap()),
                "dn",
                "{} {two}, #0xff0",
                name(op)
            );
            for &shift in Shift::ALL {
                check!(
                    c,
                    op.shifted(size, shift, 7, false),
                    "dnm",
                    "{} {three}, {} #7",
                    name(op),
                    name(shift)
                );
                check!(c, op.shifted(size, shift, 7, true), "dnm", "{inverted} {three}, {} #7", name(shift));
            }
        }
        check!(c, copy(size, Register(1), Register(2)), "", "mov {two}");
        for &shift in Shift::ALL {
            check!(c, shift.variable(size), "dnm", "{} {three}", name(shift));
        }
        for (&op, [extract, insert]) in
            Bitfield::ALL.iter().zip([["sbfx", "sbfiz"], ["bfxil", "bfi"], ["ubfx", "ubfiz"]])
        {
            check!(c, op.extract(size, 3, 5), "dn", "{extract} {two}, #0x3, #0x5");
            check!(c, op.insert(size, 3, 5), "dn", "{insert} {two}, #0x3, #0x5");
        }
        check!(c, funnel(size, top), "dnm", "extr {three}, #{top:#x}");
        for &op in Unary::ALL {
            check!(c, op.word(size), "dn", "{} {two}", name(op));
        }
        for &op in &Binary::ALL[..if size == Size::Double { 4 } else { 2 }] {
            check!(c, op.word(size), "dnm", "{} {three}", name(op));
        }
        for &op in &Product::ALL[..2] {
            check!(c, op.word(size), "dnma", "{} {three}, {r}4", name(op));
        }
        for &flags in Flags::ALL {
            assert_eq!(flags.negated() as u32, flags as u32 ^ 1);
            for &op in Choice::ALL {
                check!(c, op.word(size, flags), "dnm", "{} {three}, {}", name(op), name(flags));
            }
        }
        check!(c, compare_if(size, Flags::Lt, Flags::Eq, None), "nm", "ccmp {r}2, {r}3, #0x4, lt");
        check!(c, compare_if(size, Flags::Hi, Flags::Lt, Some(31)), "n", "ccmp {r}2, #0x1f, #0x8, hi");
        check!(c, compare_if(size, Flags::Ne, Flags::Hs, Some(-31)), "n", "ccmn {r}2, #0x1f, #0x2, ne");
    }
    for &op in &Product::ALL[2..] {
        check!(c, op.word(Size::Double), "dnma", "{} x1, w2, w3, x4", name(op));
    }
    check!(c, MoveWide::Movz.word(Size::Double, 0x1234, 2), "d", "mov x1, #0x123400000000");
    check!(c, MoveWide::Movn.word(Size::Single, 0x1234, 0), "d", "mov w1, #0xffffedcb");
    check!(c, MoveWide::Movk.word(Size::Double, 0x1234, 3), "d", "movk x1, #0x1234, lsl #48");
    assert_eq!(MoveWide::ALL.len(), 3);
    c.finish();
}

#[test]
fn the_example_of_a_condition_satisfies_it() {
    for &flags in Flags::ALL {
        let [n, z, c, v] = [8, 4, 2, 1].map(|bit| flags.example() & bit != 0);
        let holds = [z, c, n, v, c && !z, n == v, n == v && !z][flags as usize / 2];
        assert_eq!(holds, (flags as u32).is_multiple_of(2), "{flags:?}");
    }
}

#[test]
fn all_bitmasks_and_no_other_numbers() {
    let mut masks = rustc_hash::FxHashSet::default();
    for element in [2, 4, 8, 16, 32, 64] {
        for (ones, rotation) in
            (1..element).flat_map(|ones| (0..element).map(move |rotation| (ones, rotation)))
        {
            masks.insert(immediate::repeated((1 << ones) - 1, element).rotate_right(rotation));
        }
    }
    assert_eq!(masks.len(), 5334);
    for &mask in &masks {
        let operand = |size| {
            let word = integer::Logic::And.immediate(size, Bitmask::new(size, mask).unwrap());
            decode(word).unwrap().operands[2]
        };
        assert_eq!(operand(Size::Double), Operand::Imm64(mask));
        if mask == mask.rotate_left(32) {
            assert_eq!(operand(Size::Single), Operand::Immediate(mask as u32));
        }
        for other in (0..64).map(|bit| mask ^ 1 << bit) {
            assert_eq!(Bitmask::new(Size::Double, other).is_some(), masks.contains(&other), "{other:#x}");
        }
    }
}

#[test]
fn constants() {
    let mut c = Checker::default();
    let integers: [(u64, &[&str]); 6] = [
        (0, &["mov w1, #0x0"]),
        (0xFFFF_FFFE, &["mov w1, #0xfffffffe"]),
        (u64::MAX, &["mov x1, #0xffffffffffffffff"]),
        (0x0F0F_0F0F, &["mov w1, #0xf0f0f0f"]),
        (0x1234_0000_5678, &["mov x1, #0x5678", "movk x1, #0x1234, lsl #32"]),
        (0xFFFF_1234_5678_FFFF, &["mov x1, #0xffffffff5678ffff", "movk x1, #0x1234, lsl #32"]),
    ];
    for (bits, expected) in integers {
        let words = immediate::integer(bits);
        assert_eq!(words.len(), expected.len(), "{bits:#x}");
        words.into_iter().zip(expected).for_each(|(word, text)| c.check(word, "d", text));
    }
    for (half, text) in [
        (0xFF00_0000_00FF_FF00, "movi v1.2d, #0xff00000000ffff00"),
        (0xA5A5_A5A5_A5A5_A5A5, "movi v1.16b, #0xa5"),
        (0x00A5_00A5_00A5_00A5, "movi v1.8h, #0xa5"),
        (0x5AFF_5AFF_5AFF_5AFF, "mvni v1.8h, #0xa5, lsl #8"),
        (0xFFFF_FF5A_FFFF_FF5A, "mvni v1.4s, #0xa5"),
        (0x0000_A500_0000_A500, "movi v1.4s, #0xa5, lsl #8"),
        (0x00A5_0000_00A5_0000, "movi v1.4s, #0xa5, lsl #16"),
        (0xA500_0000_A500_0000, "movi v1.4s, #0xa5, lsl #24"),
        (0x0000_A5FF_0000_A5FF, "movi v1.4s, #0xa5, msl #8"),
        (0xFF5A_0000_FF5A_0000, "mvni v1.4s, #0xa5, msl #16"),
        (0x3FC0_0000_3FC0_0000, "fmov v1.4s, #1.5"),
        (0xC004_0000_0000_0000, "fmov v1.2d, #-2.5"),
    ] {
        c.check(immediate::vector(half).unwrap(), "d", text);
    }
    assert_eq!(immediate::vector(0x0102_0102_0102_0102), None);
    for (sixteenths, exponent) in
        (16..32).flat_map(|sixteenths| (-3..5).map(move |exponent| (sixteenths, exponent)))
    {
        for number in [1.0, -1.0].map(|sign| sign * f64::from(sixteenths) / 16.0 * 2_f64.powi(exponent)) {
            for (size, bits) in
                [(Size::Single, (number as f32).to_bits().into()), (Size::Double, number.to_bits())]
            {
                let operand = decode(immediate::float(size, bits).unwrap()).unwrap().operands[1];
                assert_eq!(operand, Operand::ImmediateDouble(number));
            }
        }
    }
    for number in [0.1_f64, 32.0, 0.0625, 1.03125] {
        assert_eq!(immediate::float(Size::Double, number.to_bits()), None);
    }
    c.finish();
}

#[test]
fn branches() {
    let (mut c, register) = (Checker::default(), Register(1));
    check!(c, branch::aimed(branch::JUMP, -(1 << 27)), "", "b $-0x8000000");
    check!(c, branch::aimed(branch::aimed(branch::CALL, -4), (1 << 27) - 4), "", "bl $+0x7fffffc");
    check!(c, branch::JUMP_REGISTER, "n", "br x2");
    check!(c, branch::CALL_REGISTER, "n", "blr x2");
    check!(c, branch::RETURN, "", "ret");
    check!(c, branch::NOTHING, "", "nop");
    check!(c, branch::UNDEFINED, "", "udf #0x0");
    check!(c, branch::address_of(-(1 << 20)), "d", "adr x1, $-0x100000");
    for &flags in Flags::ALL {
        check!(c, Predicate::Flags(flags).branch((1 << 20) - 4), "", "b.{} $+0xffffc", name(flags));
    }
    for (is_zero, test) in [(true, "z"), (false, "nz")] {
        for (size, r, _) in SIZES {
            let bit = size.bits() as u8 - 1;
            check!(c, Predicate::Zero { register, size, is_zero }.branch(-8), "", "cb{test} {r}1, $-0x8");
            let word = Predicate::Bit { register, bit, is_zero }.branch(-(1 << 15));
            check!(c, word, "", "tb{test} {r}1, #{bit:#x}, $-0x8000");
        }
    }
    c.finish();
}

#[test]
fn loads_and_stores() {
    use Direction::{Load, LoadSigned, Store};
    let (mut c, mut transfers) = (Checker::default(), Vec::new());
    for (direction, verb) in [(Store, "st"), (Load, "ld")] {
        for (bytes, suffix, r) in [(1, "b", 'w'), (2, "h", 'w'), (4, "", 'w'), (8, "", 'x')] {
            transfers.push((Transfer { direction, bytes, is_vector: false }, verb, suffix, r));
        }
        for (bytes, r) in [(1, 'b'), (2, 'h'), (4, 's'), (8, 'd'), (16, 'q')] {
            transfers.push((Transfer { direction, bytes, is_vector: true }, verb, "", r));
        }
    }
    for (size, r, _) in SIZES {
        for (bytes, suffix) in [(1, "sb"), (2, "sh"), (4, "sw")].into_iter().take(2 + size as usize) {
            transfers.push((
                Transfer { direction: LoadSigned(size), bytes, is_vector: false },
                "ld",
                suffix,
                r,
            ));
        }
    }
    for (transfer, verb, suffix, r) in transfers {
        let (bytes, scale, plain) =
            (i64::from(transfer.bytes), transfer.scale(), format!("{verb}r{suffix} {r}1"));
        check!(c, transfer.at_offset(4095 * bytes).unwrap(), "dn", "{plain}, [x2, #{:#x}]", 4095 * bytes);
        check!(c, transfer.at_offset(-256).unwrap(), "dn", "{verb}ur{suffix} {r}1, [x2, #-0x100]");
        assert_eq!([4096 * bytes, -257].map(|offset| transfer.at_offset(offset)), [None; 2]);
        check!(c, transfer.indexed(0, false).unwrap(), "dnm", "{plain}, [x2, x3]");
        check!(c, transfer.indexed(0, true).unwrap(), "dnm", "{plain}, [x2, w3, uxtw]");
        if scale > 0 {
            check!(c, transfer.indexed(scale, false).unwrap(), "dnm", "{plain}, [x2, x3, lsl #{scale}]");
            check!(c, transfer.indexed(scale, true).unwrap(), "dnm", "{plain}, [x2, w3, uxtw #{scale}]");
        }
        if bytes >= 4 {
            let (pair, low, high) = (format!("{verb}p{suffix} {r}1, {r}4"), 64 * bytes, 63 * bytes);
            check!(c, transfer.pair(Indexing::Offset, high).unwrap(), "dna", "{pair}, [x2, #{high:#x}]");
            check!(c, transfer.pair(Indexing::MoveBefore, -low).unwrap(), "dna", "{pair}, [x2, #-{low:#x}]!");
            check!(c, transfer.pair(Indexing::MoveAfter, high).unwrap(), "dna", "{pair}, [x2], #{high:#x}");
        }
        assert_eq!(transfer.pair(Indexing::Offset, 64 * bytes), None);
        if transfer.is_vector && transfer.direction == Load && bytes >= 4 {
            check!(c, transfer.literal(0xF_FFFC), "d", "{plain}, $+0xffffc");
        }
    }
    for (bytes, letter, shape, _) in LANES {
        let (suffix, r) = [("b", 'w'), ("h", 'w'), ("", 'w'), ("", 'x')][bytes.ilog2() as usize];
        for &op in Atomic::ALL {
            let (word, op_name) = (op.word(bytes), name(op) + suffix);
            match op {
                Atomic::Ldar | Atomic::Stlr | Atomic::Ldaxr => check!(c, word, "dn", "{op_name} {r}1, [x2]"),
                Atomic::Stlxr => check!(c, word, "dnm", "{op_name} w3, {r}1, [x2]"),
                _ => check!(c, word, "dnm", "{op_name} {r}3, {r}1, [x2]"),
            }
        }
        for (&op, lane) in
            LaneTransfer::ALL.iter().flat_map(|op| (0..16 / bytes as u8).map(move |lane| (op, lane)))
        {
            check!(c, op.word(bytes, lane), "dn", "{} {{v1.{letter}}}[{lane}], [x2]", name(op));
        }
        check!(c, load_splat(bytes), "dn", "ld1r {{v1.{shape}}}, [x2]");
    }
    check!(c, BARRIER, "", "dmb ish");
    check!(c, STORE_BARRIER, "", "dmb ishst");
    check!(c, STACK_POINTER, "", "mov x0, sp");
    c.finish();
}

#[test]
fn floats() {
    use float::*;
    let mut c = Checker::default();
    for (size, _, f) in SIZES {
        for &op in Binary::ALL {
            check!(c, op.word(size), "dnm", "{} {f}1, {f}2, {f}3", name(op));
        }
        for &op in Unary::ALL {
            check!(c, op.word(size), "dn", "{} {f}1, {f}2", name(op));
        }
        for (integer, r, _) in SIZES {
            for &op in FromInteger::ALL.iter().filter(|&&op| op != FromInteger::Fmov || integer == size) {
                check!(c, op.word(size, integer), "dn", "{} {f}1, {r}2", name(op));
            }
            for &op in ToInteger::ALL.iter().filter(|&&op| op != ToInteger::Fmov || integer == size) {
                check!(c, op.word(integer, size), "dn", "{} {r}1, {f}2", name(op));
            }
        }
        check!(c, resize(size), "dn", "fcvt {f}1, {}2", SIZES[1 - size as usize].2);
        check!(c, compare(size, false), "nm", "fcmp {f}2, {f}3");
        check!(c, compare(size, true), "n", "fcmp {f}2, #0.0");
        check!(c, choose(size, Flags::Mi), "dnm", "fcsel {f}1, {f}2, {f}3, mi");
    }
    c.finish();
}

#[test]
fn vectors() {
    use vector::*;
    let mut c = Checker::default();
    for &op in Bitwise::ALL {
        check!(c, op.word(), "dnm", "{} v1.16b, v2.16b, v3.16b", name(op));
    }
    for (index, (bytes, letter, shape, half_shape)) in LANES.into_iter().enumerate() {
        let (two, three) = (format!("v1.{shape}, v2.{shape}"), format!("v1.{shape}, v2.{shape}, v3.{shape}"));
        let (wide, r) = (LANES[(index + 1) % 4].2, if bytes == 8 { 'x' } else { 'w' });
        for &op in Binary::ALL {
            use Binary::*;
            let lacks_halves = matches!(op, Mul | Mla | Mls | Smin | Umin | Smax | Umax | Urhadd | Umaxp);
            if if op == Sqrdmulh { bytes == 2 } else { bytes < 8 || !lacks_halves } {
                check!(c, op.word(bytes), "dnm", "{} {three}", name(op));
            }
        }
        for &op in Unary::ALL {
            let (widest, operands) = match op {
                Unary::Neg | Unary::Abs => (8, two.clone()),
                Unary::Cnt | Unary::Mvn | Unary::Rev16 => (1, two.clone()),
                Unary::Rev32 => (2, two.clone()),
                Unary::Rev64 => (4, two.clone()),
                Unary::Saddlp | Unary::Uaddlp => (4, format!("v1.{wide}, v2.{shape}")),
                Unary::Addv => (4, format!("{letter}1, v2.{shape}")),
            };
            if bytes <= widest {
                check!(c, op.word(bytes), "dn", "{} {operands}", name(op));
            }
        }
        for &op in WithZero::ALL {
            check!(c, op.word(bytes), "dn", "{} {two}, #0x0", name(op));
        }
        for (&op, count) in Shift::ALL.iter().flat_map(|op| [(op, 1), (op, 8 * bytes - 1)]) {
            check!(c, op.word(bytes, count), "dn", "{} {two}, #{count:#x}", name(op));
        }
        for (half, upper, narrow) in
            [(Half::Low, "", half_shape), (Half::High, "2", shape)].into_iter().filter(|_| bytes < 8)
        {
            for &op in Widening::ALL {
                let first = if matches!(op, Widening::Saddw | Widening::Uaddw) { wide } else { narrow };
                check!(
                    c,
                    op.word(bytes, half),
                    "dnm",
                    "{}{upper} v1.{wide}, v2.{first}, v3.{narrow}",
                    name(op)
                );
            }
            for &op in Narrowing::ALL {
                check!(c, op.word(bytes, half), "dn", "{}{upper} v1.{narrow}, v2.{wide}", name(op));
            }
            for &op in Extend::ALL {
                check!(c, op.word(bytes, half), "dn", "{}{upper} v1.{wide}, v2.{narrow}, #0x0", name(op));
            }
        }
        if bytes >= 4 {
            FloatBinary::ALL.iter().for_each(|op| check!(c, op.word(bytes), "dnm", "{} {three}", name(op)));
            FloatUnary::ALL.iter().for_each(|op| check!(c, op.word(bytes), "dn", "{} {two}", name(op)));
        }
        for (&op, lane) in Lane::ALL.iter().flat_map(|op| (0..16 / bytes as u8).map(move |lane| (op, lane))) {
            let (word, at) = (op.word(bytes, lane), format!("{letter}[{lane}]"));
            match op {
                Lane::Splat => check!(c, word, "dn", "mov v1.{shape}, v2.{at}"),
                Lane::ToFloat => check!(c, word, "dn", "mov {letter}1, v2.{at}"),
                Lane::ToSigned if bytes > 2 => {}
                Lane::ToSigned => check!(c, word, "dn", "smov w1, v2.{at}"),
                Lane::ToUnsigned => {
                    check!(c, word, "dn", "{}mov {r}1, v2.{at}", if bytes > 2 { "" } else { "u" })
                }
                Lane::FromInteger => check!(c, word, "dn", "mov v1.{at}, {r}2"),
            }
        }
        let last = 16 / bytes as u8 - 1;
        check!(c, splat_integer(bytes), "dn", "dup v1.{shape}, {r}2");
        check!(c, move_lane(bytes, last, 0), "dn", "mov v1.{letter}[{last}], v2.{letter}[0]");
        check!(c, move_lane(bytes, 0, last), "dn", "mov v1.{letter}[0], v2.{letter}[{last}]");
    }
    check!(c, Unary::Cnt.on_low_bytes(), "dn", "cnt v1.8b, v2.8b");
    check!(c, Unary::Addv.on_low_bytes(), "dn", "addv b1, v2.8b");
    check!(c, PROMOTE, "dn", "fcvtl v1.2d, v2.2s");
    check!(c, DEMOTE, "dn", "fcvtn v1.2s, v2.2d");
    check!(c, window(15), "dnm", "ext v1.16b, v2.16b, v3.16b, #0xf");
    check!(c, look_up(1), "dnm", "tbl v1.16b, {{v2.16b}}, v3.16b");
    check!(c, look_up(2), "dnm", "tbl v1.16b, {{v2.16b, v3.16b}}, v3.16b");
    c.finish();
}
