//! Every encoding, with many operands, against what a disassembler reads.

use super::vector::{ALL, Form};
use super::*;
use iced_x86::{Decoder, DecoderOptions, Formatter, Instruction, IntelFormatter, OpKind};

const SIZES: [Size; 4] = [Size::Byte, Size::Word, Size::Dword, Size::Qword];
const WIDE_SIZES: [Size; 2] = [Size::Dword, Size::Qword];

/// An operand, as the disassembler should find it.
#[derive(Clone, Copy, PartialEq, Debug)]
enum Found {
    /// A register's number and its width in bits.
    Register(u8, usize),
    Memory(Memory),
    Relative,
    Immediate(i64),
}

fn general(place: impl Into<Place>, size: Size) -> Found {
    found(place.into(), size.bits().into())
}

fn xmm(place: impl Into<Place>) -> Found {
    found(place.into(), 128)
}

fn found(place: Place, bits: usize) -> Found {
    match place {
        Place::Register(register) => Found::Register(number(register), bits),
        Place::Memory(memory) => Found::Memory(memory),
        Place::Relative => Found::Relative,
    }
}

fn operand(instruction: &Instruction, index: u32) -> Found {
    let register = |register: iced_x86::Register| {
        assert!(!(iced_x86::Register::AH..=iced_x86::Register::BH).contains(&register));
        (register != iced_x86::Register::None).then(|| Register(register.full_register().number() as u8))
    };
    match instruction.op_kind(index) {
        OpKind::Register => {
            let named = instruction.op_register(index);
            Found::Register(number(register(named).unwrap()), named.size() * 8)
        }
        OpKind::Memory if instruction.is_ip_rel_memory_operand() => Found::Relative,
        OpKind::Memory => Found::Memory(Memory {
            base: register(instruction.memory_base()),
            index: register(instruction.memory_index()),
            scale: instruction.memory_index_scale().ilog2() as u8,
            displacement: instruction.memory_displacement64() as i32,
        }),
        OpKind::Immediate8 => Found::Immediate((instruction.immediate8() as i8).into()),
        OpKind::Immediate16 => Found::Immediate((instruction.immediate16() as i16).into()),
        OpKind::Immediate32 => Found::Immediate((instruction.immediate32() as i32).into()),
        _ => Found::Immediate(instruction.immediate(index) as i64),
    }
}

fn encode(vex: bool, write: impl FnOnce(&mut Encoder)) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(&mut Encoder::new(&mut bytes, vex));
    bytes
}

#[track_caller]
fn check_in(vex: bool, name: &str, operands: &[Found], write: impl FnOnce(&mut Encoder)) -> Instruction {
    let mut field = 0;
    let bytes = encode(vex, |encoder| {
        write(encoder);
        if operands.contains(&Found::Relative) {
            field = encoder.relative_field();
        }
    });
    let instruction = Decoder::new(64, &bytes, DecoderOptions::NONE).decode();
    let found: Vec<_> = (0..instruction.op_count()).map(|index| operand(&instruction, index)).collect();
    let mnemonic = format!("{:?}", instruction.mnemonic()).to_lowercase();
    assert_eq!((mnemonic, &found[..], instruction.len()), (name.to_lowercase(), operands, bytes.len()));
    if instruction.is_ip_rel_memory_operand() {
        assert_eq!(instruction.ip_rel_memory_address(), field as u64 + 4);
    }
    instruction
}

/// Also checks the width of the memory operand, if there is one.
#[track_caller]
fn check(name: &str, size: Size, operands: &[Found], write: impl FnOnce(&mut Encoder)) {
    let width = check_in(false, name, operands, write).memory_size().size() * 8;
    if operands.iter().any(|operand| matches!(operand, Found::Memory(_))) {
        assert_eq!(width, size.bits().into(), "{name} {operands:?}");
    }
}

fn name(op: impl std::fmt::Debug) -> String {
    format!("{op:?}")
}

/// Registers on each side of every boundary in the encoding.
fn registers() -> [Register; 6] {
    [0, 3, 5, 7, 8, 15].map(Register)
}

fn memories() -> [Memory; 2] {
    [Memory::at(RSP, 8), Memory { displacement: -300, ..Memory::indexed(Register(13), Register(9), 2) }]
}

fn pairs() -> impl Iterator<Item = (Register, Place)> {
    let places = registers().map(Place::from).into_iter().chain(memories().map(Place::from));
    places.chain([Place::Relative]).flat_map(|place| registers().map(|register| (register, place)))
}

#[test]
fn every_address() {
    let optional = || (0..16).map(|n| Some(Register(n))).chain([None]);
    for (base, index) in optional().flat_map(|base| optional().map(move |index| (base, index))) {
        for (scale, displacement) in [(0, 0), (1, 127), (2, -128), (3, 128), (0, i32::MIN)] {
            let memory = Memory { base, index, scale: index.map_or(0, |_| scale), displacement };
            if index != Some(RSP) {
                let operands = [general(RCX, Size::Dword), Found::Memory(memory)];
                check("mov", Size::Dword, &operands, |e| e.mov(Size::Dword, RCX, memory));
            }
        }
    }
}

#[test]
fn instructions_of_every_size() {
    for (size, (register, place)) in SIZES.into_iter().flat_map(|size| pairs().map(move |pair| (size, pair)))
    {
        let (r, p) = (general(register, size), general(place, size));
        let values = [-1, 100, 1000, -100_000].into_iter();
        let values = values.filter(|&value: &i32| value.unsigned_abs().ilog2() + 1 < size.bits().into());
        check("mov", size, &[r, p], |e| e.mov(size, register, place));
        check("mov", size, &[p, r], |e| e.store(size, place, register));
        check("test", size, &[p, r], |e| e.test(size, place, register));
        check("xchg", size, &[p, r], |e| e.xchg(size, place, register));
        for value in values.clone() {
            let immediate = Found::Immediate(value.into());
            check("mov", size, &[p, immediate], |e| e.store_immediate(size, place, value));
            check("test", size, &[p, immediate], |e| e.test_immediate(size, place, value));
        }
        for op in [Alu::Add, Alu::Or, Alu::Adc, Alu::Sbb, Alu::And, Alu::Sub, Alu::Xor, Alu::Cmp] {
            check(&name(op), size, &[r, p], |e| e.alu(op, size, register, place));
            check(&name(op), size, &[p, r], |e| e.alu_place(op, size, place, register));
            for value in values.clone() {
                let operands = [p, Found::Immediate(value.into())];
                check(&name(op), size, &operands, |e| e.alu_immediate(op, size, place, value));
            }
        }
        for op in [Unary::Not, Unary::Neg, Unary::Mul, Unary::Imul, Unary::Div, Unary::Idiv] {
            check(&name(op), size, &[p], |e| e.unary(op, size, place));
        }
        for op in [Shift::Rol, Shift::Ror, Shift::Shl, Shift::Shr, Shift::Sar] {
            check(&name(op), size, &[p, general(RCX, Size::Byte)], |e| e.shift_by_cl(op, size, place));
            for count in [1, 7] {
                let operands = [p, Found::Immediate(count.into())];
                check(&name(op), size, &operands, |e| e.shift_immediate(op, size, place, count));
            }
        }
        if let Place::Memory(memory) = place {
            check("xadd", size, &[p, r], |e| e.xadd(size, memory, register));
            check("cmpxchg", size, &[p, r], |e| e.cmpxchg(size, memory, register));
        }
        if size < Size::Dword {
            check("movzx", size, &[general(register, Size::Dword), p], |e| {
                e.zero_extend(size, register, place)
            });
        }
        for wide in WIDE_SIZES.into_iter().filter(|&wide| size < wide) {
            let name = if size == Size::Dword { "movsxd" } else { "movsx" };
            check(name, size, &[general(register, wide), p], |e| e.sign_extend(wide, size, register, place));
        }
    }
}

#[test]
fn instructions_of_32_and_64_bits() {
    const SUFFIXES: [&str; 16] =
        ["o", "no", "b", "ae", "e", "ne", "be", "a", "s", "ns", "p", "np", "l", "ge", "le", "g"];
    for (size, (register, place)) in WIDE_SIZES.into_iter().flat_map(|s| pairs().map(move |pair| (s, pair))) {
        let (r, p, five) = (general(register, size), general(place, size), Found::Immediate(5));
        let (other, o) = (Register(10), general(Register(10), size));
        check("imul", size, &[r, p], |e| e.imul(size, register, place));
        for value in [-3, 1000] {
            let operands = [r, p, Found::Immediate(value.into())];
            check("imul", size, &operands, |e| e.imul_immediate(size, register, place, value));
        }
        for op in [Count::Bsf, Count::Bsr, Count::Tzcnt, Count::Lzcnt, Count::Popcnt] {
            check(&name(op), size, &[r, p], |e| e.count(op, size, register, place));
        }
        for op in [BitTest::Bt, BitTest::Bts, BitTest::Btr, BitTest::Btc] {
            check(&name(op), size, &[o, r], |e| e.bit_test(op, size, other, register));
            check(&name(op), size, &[p, five], |e| e.bit_test_immediate(op, size, place, 5));
        }
        for op in [LowestBit::Blsr, LowestBit::Blsmsk, LowestBit::Blsi] {
            check(&name(op), size, &[r, p], |e| e.lowest_bit(op, size, register, place));
        }
        use BitManipulation::*;
        for op in [Andn, Mulx, Bzhi, Shlx, Shrx, Sarx] {
            let operands = if matches!(op, Andn | Mulx) { [r, o, p] } else { [r, p, o] };
            check(&name(op), size, &operands, |e| e.bit_manipulation(op, size, register, other, place));
        }
        check("bswap", size, &[r], |e| e.bswap(size, register));
        check("rorx", size, &[r, p, five], |e| e.rorx(size, register, place, 5));
        for (condition, suffix) in Condition::ALL.into_iter().zip(SUFFIXES) {
            check(&format!("cmov{suffix}"), size, &[r, p], |e| e.cmov(condition, size, register, place));
            let byte = general(register, Size::Byte);
            check(&format!("set{suffix}"), size, &[byte], |e| e.set(condition, register));
        }
        if !matches!(place, Place::Register(_)) {
            check_in(false, "lea", &[r, p], |e| e.lea(size, register, place));
        }
        let (whole, target) = (general(register, Size::Qword), general(place, Size::Qword));
        check("push", size, &[whole], |e| e.push(register));
        check("pop", size, &[whole], |e| e.pop(register));
        check("call", Size::Qword, &[target], |e| e.indirect_transfer(true, place));
        check("jmp", Size::Qword, &[target], |e| e.indirect_transfer(false, place));
    }
}

#[test]
fn every_vector_instruction_in_both_forms() {
    const WITH_IMMEDIATE: [&str; 11] = [
        "pextr", "pinsr", "cmp", "round", "palignr", "shuf", "blend", "pblend", "insertps", "pshufd",
        "pshufl",
    ];
    for (&op, vex) in ALL.iter().flat_map(|op| [(op, false), (op, true)]) {
        let spelled = name(op);
        let plain = ["Store", "In", "Out", "Wide"].iter().find_map(|suffix| spelled.strip_suffix(suffix));
        let plain = plain.unwrap_or(&spelled).to_lowercase();
        let has_immediate = op == Sse::Pshufhw || WITH_IMMEDIATE.iter().any(|start| plain.starts_with(start));
        let size = if spelled.ends_with("Wide") || plain.ends_with('q') { Size::Qword } else { Size::Dword };
        let mnemonic = if vex && op.form() != Form::Broadcast { format!("v{plain}") } else { plain.clone() };
        for (register, place) in pairs() {
            let in_register = matches!(place, Place::Register(_));
            let mut operands = match op.form() {
                Form::Broadcast if !vex => continue,
                Form::Load | Form::Merge | Form::Store if in_register => continue,
                Form::ToGeneral if !in_register && plain.contains("movmsk") => continue,
                Form::FromGeneral | Form::Insert => vec![xmm(register), general(place, size)],
                Form::ToGeneral => vec![general(register, size), xmm(place)],
                Form::Store => vec![xmm(place), xmm(register)],
                Form::Extract => vec![general(place, size), xmm(register)],
                _ => vec![xmm(register), xmm(place)],
            };
            let first = if vex { Register(27) } else { register };
            if vex && op.is_binary() {
                operands.insert(1, xmm(first));
            }
            operands.extend(has_immediate.then_some(Found::Immediate(3)));
            let immediate = has_immediate.then_some(3);
            check_in(vex, &mnemonic, &operands, |e| e.sse(op, register, first, place, immediate));
        }
    }
}

#[test]
fn vector_instructions_outside_the_table() {
    use LaneShift::*;
    let (other, three) = (Register(25), Found::Immediate(3));
    for (register, place) in pairs() {
        for op in [Psrlw, Psraw, Psllw, Psrld, Psrad, Pslld, Psrlq, Psllq, Psrldq, Pslldq] {
            check_in(false, &name(op), &[xmm(register), three], |e| e.shift_lanes(op, register, register, 3));
            let operands = [xmm(register), xmm(other), three];
            check_in(true, &format!("v{op:?}"), &operands, |e| e.shift_lanes(op, register, other, 3));
        }
        let operands = [xmm(register), xmm(other), xmm(place), xmm(Register(30))];
        for op in [Blend::Vblendvps, Blend::Vblendvpd, Blend::Vpblendvb] {
            check_in(true, &name(op), &operands, |e| e.blend(op, register, other, place, Register(30)));
        }
        for op in [Fused::Vfmadd231ps, Fused::Vfmadd231pd, Fused::Vfnmadd231ps, Fused::Vfnmadd231pd] {
            check_in(true, &name(op), &operands[..3], |e| e.fused(op, register, other, place));
        }
    }
}

/// The instructions of `bytes`, each with its length.
fn listing(bytes: &[u8]) -> Vec<String> {
    let lines = Decoder::new(64, bytes, DecoderOptions::NONE).into_iter().map(|instruction| {
        let mut line = format!("{} ", instruction.len());
        IntelFormatter::new().format(&instruction, &mut line);
        line
    });
    lines.collect()
}

#[test]
fn encodings_are_the_shortest() {
    let bytes = encode(true, |e| {
        e.mov_immediate(RCX, 0xFFFF_FFFF);
        e.mov_immediate(Register(9), u64::MAX);
        e.mov_immediate(Register(9), 1 << 40);
        e.alu_immediate(Alu::Add, Size::Dword, RAX, 1);
        e.alu_immediate(Alu::Add, Size::Dword, RAX, 256);
        e.mov(Size::Dword, RAX, Memory::at(RCX, 0));
        e.sse(Sse::Movaps, Register(16), Register(16), Register(31).into(), None);
        e.spread_sign(Size::Dword);
        e.spread_sign(Size::Qword);
        e.lock();
        e.xadd(Size::Word, Memory::at(RAX, 0), RCX);
        e.ret();
        e.ud2();
    });
    let expected = [
        "5 mov ecx,0FFFFFFFFh",
        "7 mov r9,0FFFFFFFFFFFFFFFFh",
        "10 mov r9,10000000000h",
        "3 add eax,1",
        "5 add eax,100h",
        "2 mov eax,[rcx]",
        "4 vmovaps xmm0,xmm15",
        "1 cdq",
        "2 cqo",
        "5 lock xadd [rax],cx",
        "1 ret",
        "2 ud2",
    ];
    assert_eq!(listing(&bytes), expected);
}

#[test]
fn jumps_count_from_their_first_byte() {
    let below = Some(Condition::Below);
    let forms = [(None, 2, "jmp short"), (None, 5, "jmp"), (below, 2, "jb short"), (below, 6, "jb")];
    for (condition, length, name) in forms {
        let line = listing(&encode(false, |e| e.jump(condition, 0x40, length))).concat();
        assert_eq!(line, format!("{length} {name} 0000000000000040h"));
    }
}

#[test]
fn padding_has_the_length_asked_for() {
    for length in 0..32 {
        let bytes = encode(false, |e| e.nops(length));
        let mut decoder = Decoder::new(64, &bytes, DecoderOptions::NONE);
        assert_eq!(bytes.len(), length);
        assert!(decoder.iter().all(|instruction| instruction.mnemonic() == iced_x86::Mnemonic::Nop));
    }
}
