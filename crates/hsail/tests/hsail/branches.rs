//! Random control flow, reducible or not, gives what stepping through its instructions gives.

use crate::{devices, module};
use seaglass_hsail::decode::{
    Address, DataType, Instruction, Opcode, Operand, Register, RegisterKind, Segment, Statement,
    StatementKind,
};
use seaglass_hsail::launch::Grid;
use seaglass_ir::testing::{Rng, seeds};

/// A work-item's row is loaded into `$s0` to `$s3`, and stored from them.
type Row = [u32; 4];

const FUEL: u16 = 4;
const SCRATCH: u16 = 5;
const WORK_ITEMS: usize = 20;

fn single(number: u16) -> Operand {
    Operand::Register(Register { kind: RegisterKind::Single, number })
}

fn constant(value: u32) -> Operand {
    Operand::Constant(DataType::U32, u128::from(value).to_le_bytes())
}

fn instruction(opcode: Opcode, ty: DataType, operands: &[Operand]) -> Instruction {
    Instruction { ty, operands: operands.to_vec(), ..Instruction::plain(opcode) }
}

/// The statements that follow `start` others. Every block has the same length, and uses up some fuel.
fn random_body(start: usize, rng: &mut Rng) -> Vec<StatementKind> {
    const BLOCK_LENGTH: usize = 11;
    let blocks = 2 + rng.below(7);
    let label = |block: usize| Operand::Label((start + 2 + block * BLOCK_LENGTH) as u32);
    let integer = |opcode, operands: &[Operand]| instruction(opcode, DataType::U32, operands);
    let condition = Operand::Register(Register { kind: RegisterKind::Control, number: 0 });
    let test = |number| Instruction {
        source: DataType::U32,
        ..instruction(Opcode::Cvt, DataType::B1, &[condition.clone(), single(number)])
    };
    let branch = |block| instruction(Opcode::Cbr, DataType::B1, &[condition.clone(), label(block)]);
    let row = Address {
        symbol: None,
        register: Some(Register { kind: RegisterKind::Double, number: 9 }),
        offset: 0,
    };
    let operands = [Operand::Vector((0..4).map(single).collect()), Operand::Address(row)];
    let access = |opcode| Instruction { segment: Segment::Global, ..integer(opcode, &operands) };

    let mut body = Vec::from(
        [access(Opcode::Ld), integer(Opcode::Mov, &[single(FUEL), constant(0)])]
            .map(StatementKind::Instruction),
    );
    for _ in 0..blocks {
        let [first, second, third] = [(); 3].map(|()| {
            let [to, a, b] = [(); 3].map(|()| single(rng.below(4) as u16));
            match rng.below(5) {
                0 => integer(Opcode::Mov, &[to, a]),
                1 => instruction(Opcode::Neg, DataType::F32, &[to, a]),
                2 => integer(Opcode::Mad, &[to, a, constant(rng.word() as u32), b]),
                3 => integer(Opcode::Add, &[to, a, single(FUEL)]),
                _ => Instruction::plain(Opcode::Nop),
            }
        });
        let chooser = single(if rng.one_in(4) { FUEL } else { rng.below(4) as u16 });
        let choice = integer(Opcode::And, &[single(SCRATCH), chooser, constant(3)]);
        let exit = match rng.below(5) {
            0 => integer(
                Opcode::Sbr,
                &[single(SCRATCH), Operand::List((0..4).map(|_| label(rng.below(blocks))).collect())],
            ),
            1 => instruction(Opcode::Br, DataType::NONE, &[label(rng.below(blocks))]),
            _ => branch(rng.below(blocks)),
        };
        let burn = integer(Opcode::Add, &[single(FUEL), single(FUEL), constant(1)]);
        let is_spent = integer(Opcode::Shr, &[single(SCRATCH), single(FUEL), constant(5)]);
        let block = [
            burn,
            is_spent,
            test(SCRATCH),
            branch(blocks),
            first,
            second,
            third,
            choice,
            test(SCRATCH),
            exit,
        ];
        body.push(StatementKind::Label("@block".into()));
        body.extend(block.map(StatementKind::Instruction));
    }
    body.extend([StatementKind::Label("@done".into()), StatementKind::Instruction(access(Opcode::St))]);
    body
}

fn step_through(body: &[StatementKind], start: usize, row: Row) -> Row {
    let (mut singles, mut condition, mut next) = ([row, [0; 4]].concat(), false, 0);
    while let Some(statement) = body.get(next) {
        next += 1;
        let StatementKind::Instruction(Instruction { opcode, operands, .. }) = statement else { continue };
        let number = |operand: &Operand| match operand {
            Operand::Register(register) => register.number.into(),
            Operand::Label(label) => *label as usize - start,
            _ => panic!("{operand:?} has no number"),
        };
        let value = |index: usize| {
            operands[index].constant().map_or_else(|| singles[number(&operands[index])], |bits| bits as u32)
        };
        match opcode {
            Opcode::Mov => singles[number(&operands[0])] = value(1),
            Opcode::Neg => singles[number(&operands[0])] = value(1) ^ 1 << 31,
            Opcode::Mad => {
                singles[number(&operands[0])] = value(1).wrapping_mul(value(2)).wrapping_add(value(3))
            }
            Opcode::Add => singles[number(&operands[0])] = value(1).wrapping_add(value(2)),
            Opcode::And => singles[number(&operands[0])] = value(1) & value(2),
            Opcode::Shr => singles[number(&operands[0])] = value(1) >> value(2),
            Opcode::Cvt => condition = value(1) != 0,
            Opcode::Br => next = number(&operands[0]),
            Opcode::Cbr if condition => next = number(&operands[1]),
            Opcode::Sbr => next = number(&operands[1].elements()[value(0) as usize]),
            _ => {}
        }
    }
    std::array::from_fn(|index| singles[index])
}

#[test]
fn random_branches() {
    for seed in seeds(30) {
        let (mut harness, mut rng) = (module("rows"), Rng::new(seed));
        let start = harness.functions[0].body.len();
        let body = random_body(start, &mut rng);
        let rows = [(); WORK_ITEMS].map(|()| [(); 4].map(|()| rng.word() as u32));
        let bytes = |rows: [Row; WORK_ITEMS]| -> Vec<u8> {
            rows.into_iter().flatten().flat_map(u32::to_le_bytes).collect()
        };
        let expected = bytes(rows.map(|row| step_through(&body, start, row)));
        harness.functions[0].body.extend(body.into_iter().map(|kind| Statement { position: 0, kind }));
        let grid = Grid::new(&[WORK_ITEMS as u32], &[WORK_ITEMS as u32]).unwrap();
        for outcome in devices::launch(harness, "rows", grid, &bytes(rows), &[size_of::<Row>() as u64]) {
            assert!(outcome.as_ref().is_ok_and(|actual| *actual == expected), "seed {seed}: {outcome:?}");
        }
    }
}
