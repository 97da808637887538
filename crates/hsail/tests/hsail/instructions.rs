//! Runs single instructions: on the values in the tables of cases, and on random ones.

use crate::exact::{self, Number};
use crate::{devices, kernel, module};
use seaglass_hsail::decode::{
    Address, DataType, Instruction, Opcode, Operand, Register, RegisterKind, Round, Segment, Statement,
    StatementKind,
};
use seaglass_hsail::launch::Grid;
use seaglass_hsail::translate::translate;
use seaglass_ir::testing::{Rng, seeds};
use seaglass_ir::{Block, Op, Value};

/// An instruction's destination and its sources.
type Values = [u128; 5];

/// What a destination holds before the instruction runs.
const PATTERN: u128 = u128::MAX / 3;
const ROW: Register = Register { kind: RegisterKind::Double, number: 9 };

fn instructions(file: &str, name: &str) -> Vec<Instruction> {
    let module = module(file);
    let all =
        module.function(kernel(&module, name)).instructions().map(|(_, instruction)| instruction.clone());
    all.filter(|instruction| instruction.opcode != Opcode::Ret).collect()
}

/// Surrounds an instruction with loads of its operands from a work-item's row, and a store of its result.
/// With `keeps_constants` its sources stay, for the builder to fold.
fn with_accesses(instruction: &Instruction, column: usize, keeps_constants: bool) -> Vec<Instruction> {
    let (mut tested, mut before, mut after) = (instruction.clone(), Vec::new(), Vec::new());
    for (index, operand) in tested.operands.iter_mut().enumerate() {
        let is_last = index + 1 == instruction.operands.len();
        let ty = match *operand {
            Operand::Register(_) => instruction.ty,
            _ if keeps_constants
                || is_last && matches!(instruction.opcode, Opcode::Shuffle | Opcode::UnpackCvt) =>
            {
                continue;
            }
            _ if instruction.opcode == Opcode::Cmov && index == 1 && !instruction.ty.is_packed() => {
                DataType::B1
            }
            _ if instruction.source == DataType::B1
                || (instruction.ty, instruction.source) == (DataType::B1, DataType::NONE) =>
            {
                DataType::B1
            }
            Operand::Constant(ty, _) => ty,
            _ => panic!("a case has only constants"),
        };
        let register = |ty: DataType| {
            Operand::Register(Register { kind: RegisterKind::holding(ty.bits()), number: index as u16 })
        };
        let word = if ty.bits() < 32 { DataType::U32 } else { ty };
        let offset = (column * size_of::<Values>() + index * size_of::<u128>()) as u64;
        let operands =
            vec![register(word), Operand::Address(Address { symbol: None, register: Some(ROW), offset })];
        let access = |opcode| Instruction {
            ty: word,
            segment: Segment::Global,
            align: 16,
            operands: operands.clone(),
            ..Instruction::plain(opcode)
        };
        let convert = |to, source| Instruction {
            ty: to,
            source,
            operands: vec![register(to), register(source)],
            ..Instruction::plain(Opcode::Cvt)
        };
        before.push(access(Opcode::Ld));
        before.extend((ty == DataType::B1).then(|| convert(ty, word)));
        if index == 0 {
            after.extend((ty == DataType::B1).then(|| convert(word, ty)));
            after.push(access(Opcode::St));
        }
        *operand = register(ty);
    }
    [before, vec![tested], after].concat()
}

/// Runs each instruction on `rows` sets of values, and hands each set to `check` with its result.
fn run(
    instructions: &[Instruction],
    rows: usize,
    keeps_constants: bool,
    mut values: impl FnMut(&Instruction) -> Values,
    check: impl Fn(usize, Values) -> Result<(), String>,
) {
    let mut harness = module("rows");
    let added = instructions
        .iter()
        .enumerate()
        .flat_map(|(column, each)| with_accesses(each, column, keeps_constants));
    harness.functions[0]
        .body
        .extend(added.map(|each| Statement { position: 0, kind: StatementKind::Instruction(each) }));
    let cases = instructions.iter().cycle().take(rows * instructions.len());
    let memory: Vec<u8> = cases.flat_map(&mut values).flat_map(u128::to_le_bytes).collect();
    let grid = Grid::new(&[rows as u32], &[8]).unwrap();
    for (device, outcome) in devices::launch(harness, "rows", grid, &memory, &[(memory.len() / rows) as u64])
        .into_iter()
        .enumerate()
    {
        let words: Vec<u128> =
            outcome.unwrap().as_chunks().0.iter().map(|&word| u128::from_le_bytes(word)).collect();
        let mut failures = std::collections::BTreeMap::new();
        for (index, mut values) in (0..instructions.len()).cycle().zip(words.as_chunks().0.iter().copied()) {
            // A narrow integer is extended over its register.
            let ty = instructions[index].ty;
            values[0] &= u128::MAX >> (128 - if ty == DataType::F16 { 16 } else { ty.bits().max(32) });
            if let Err(expected) = check(index, values) {
                let (name, sources) =
                    (instructions[index].mnemonic(), &values[1..instructions[index].operands.len()]);
                failures.insert(index, format!("{name} {sources:x?} gave {:x}, not {expected}", values[0]));
            }
        }
        assert!(failures.is_empty(), "on device {device}: {failures:#?}");
    }
}

fn same(ty: DataType, actual: u128, expected: u128) -> Result<(), String> {
    let is_nan = |bits| ty.is_float() && !ty.is_packed() && matches!(Number::of(ty, bits), Number::Nan);
    if actual == expected || is_nan(actual) && is_nan(expected) {
        Ok(())
    } else {
        Err(format!("{expected:x}"))
    }
}

fn run_table(file: &str) {
    let lines = instructions(file, "cases");
    let tested: Vec<_> = lines.iter().step_by(2).cloned().collect();
    let values = |instruction: &Instruction| {
        std::array::from_fn(|index| {
            instruction.operands.get(index).and_then(Operand::constant).unwrap_or(PATTERN)
        })
    };
    let check = |case: usize, values: Values| {
        same(tested[case].ty, values[0], lines[2 * case + 1].operands[1].constant().unwrap())
    };
    for keeps_constants in [false, true] {
        run(&tested, 8, keeps_constants, values, check);
    }
}

#[test]
fn integers() {
    run_table("integers");
}

#[test]
fn bits() {
    run_table("bits");
}

#[test]
fn packed_and_multimedia() {
    run_table("packed");
}

#[test]
fn floats() {
    run_table("floats");
}

#[test]
fn comparisons_and_conversions() {
    run_table("conversions");
}

/// A number that is often extreme, has few digits, or is about as large as `other`.
fn awkward(ty: DataType, other: u128, rng: &mut Rng) -> u128 {
    let mask = u64::MAX >> (64 - ty.bits());
    let digits = rng.word() << rng.below(ty.bits() as usize) >> rng.pick(&[0, 0, 9, 40]);
    let digits = if rng.one_in(4) { !digits } else { digits };
    if !ty.is_float() {
        return (digits & mask).into();
    }
    let fraction_bits = exact::fraction_bits(ty);
    let top = mask >> 1 >> fraction_bits;
    let exponent = match rng.below(8) {
        0 => rng.pick(&[0, 0, 1, top - 1, top]),
        1 | 2 => rng.word(),
        3 | 4 => (other as u64 >> fraction_bits).wrapping_add(rng.word() % 3).wrapping_sub(1),
        _ => (top / 2 + rng.word() % 64).wrapping_sub(32),
    };
    let fraction = if rng.one_in(8) { 0 } else { digits & ((1 << fraction_bits) - 1) };
    (u64::from(rng.one_in(2)) << (ty.bits() - 1) | (exponent & top) << fraction_bits | fraction).into()
}

#[test]
fn every_rounding_is_that_of_the_exact_result() {
    let tested = instructions("rounding", "cases");
    let source = |instruction: &Instruction| {
        if instruction.opcode == Opcode::Cvt { instruction.source } else { instruction.ty }
    };
    let expected = |instruction: &Instruction, opcode, values: Values| {
        let Round::Float(rounding) = instruction.round else { panic!("each case says how it rounds") };
        let operands = [1, 2, 3].map(|index| Number::of(source(instruction), values[index]));
        exact::compute(opcode, operands, rounding).rounded(instruction.ty, rounding)
    };
    let mut rng = Rng::new(1);
    let values = |instruction: &Instruction| {
        let mut values = [0; 5];
        (1..4).for_each(|index| values[index] = awkward(source(instruction), values[index - 1], &mut rng));
        if instruction.opcode == Opcode::Fma && rng.one_in(3) {
            values[3] = expected(instruction, Opcode::Mul, values) ^ 1 << (instruction.ty.bits() - 1);
        }
        values
    };
    let rows = seeds(256).count();
    run(&tested, rows, false, values, |case, values| {
        same(tested[case].ty, values[0], expected(&tested[case], tested[case].opcode, values))
    });
}

#[test]
fn native_functions_are_within_four_units_of_the_last_place() {
    let tested = instructions("rounding", "native");
    let mut rng = Rng::new(2);
    let values = |instruction: &Instruction| {
        let x = (rng.word() as i32 as f32 / i32::MAX as f32) * rng.pick(&[0.001, 2.0, 120.0]);
        let x = if instruction.opcode == Opcode::NLog2 { x.exp2() } else { x };
        [x.to_bits().into(); 5]
    };
    run(&tested, 4096, false, values, |case, values| {
        let expected =
            [f64::sin, f64::cos, f64::exp2, f64::log2][case](f32::from_bits(values[1] as u32).into()) as f32;
        if values[0].abs_diff(expected.to_bits().into()) <= 4 {
            Ok(())
        } else {
            Err(format!("{:x}", expected.to_bits()))
        }
    });
}

#[test]
fn a_flushed_result_is_not_flushed_again_as_an_operand() {
    let module = module("rounding");
    let graph = &translate(&module, kernel(&module, "flushes")).unwrap().graphs[0];
    let nodes = &graph[Block::ENTRY].nodes;
    let root = nodes.iter().find(|&&node| graph.op(node) == Op::FSqrt).unwrap();
    let product = nodes.iter().find(|&&node| graph.op(node) == Op::FMul).unwrap();
    let is_between = |node: &&Value| (product.0 + 1..root.0).contains(&node.0);
    let first_select = nodes.iter().filter(is_between).filter(|&&node| graph.op(node) == Op::Select).min();
    assert_eq!(graph.operands(graph.operands(*root)[0]), [*first_select.unwrap()]);
}
