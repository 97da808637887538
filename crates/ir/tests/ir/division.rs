//! Division by constants against the processor's own, at the numerators where a multiplier goes wrong first.

use seaglass_ir::testing::{Rng, sandbox};
use seaglass_ir::{Block, Builder, FunctionId, Graph, Op, Sign, Type};

fn number(bits: u64, ty: Type, sign: Sign) -> i128 {
    match (sign, ty) {
        (Sign::Unsigned, _) => (bits & ty.mask()).into(),
        (Sign::Signed, Type::I32) => (bits as i32).into(),
        (Sign::Signed, _) => (bits as i64).into(),
    }
}

/// Checks `(x & mask) / divisor` and its remainder.
fn check(b: &mut Builder, rng: &mut Rng, (ty, sign): (Type, Sign), divisor: u64, mask: u64) {
    let d = number(divisor, ty, sign);
    if d == 0 {
        return;
    }
    let x = b.start(FunctionId(0), &[ty], &[ty, ty])[0];
    let x = b.with_constant(Op::And, x, mask);
    let results = [Op::Div(sign), Op::Rem(sign)].map(|op| b.with_constant(op, x, divisor));
    b.ret(&results);
    let mut graphs = [Graph::default()];
    b.finish(&mut graphs[0]);
    let divides = |&node| matches!(graphs[0].op(node), Op::Div(_) | Op::Rem(_));
    assert!(!graphs[0][Block::ENTRY].nodes.iter().any(divides), "{}", graphs[0]);

    let half = ty.mask() >> 1;
    for near in [0, divisor, mask, half & mask, half + 1, rng.word() & mask] {
        let near = number(near, ty, sign);
        for numerator in [near, near / d * d - 1, near / d * d, near / d * d + 1] {
            let argument = numerator as u64 & ty.mask();
            let n = number(argument & mask, ty, sign);
            let expected = [n / d, n % d].map(|result| u128::from(result as u64 & ty.mask()));
            let actual = sandbox::run(&graphs, &[argument.into()], &[]).result;
            assert_eq!(actual, Ok(expected.to_vec()), "{n} / {d}\n{}", graphs[0]);
        }
    }
}

const KINDS: [(Type, Sign); 4] = [
    (Type::I32, Sign::Signed),
    (Type::I32, Sign::Unsigned),
    (Type::I64, Sign::Signed),
    (Type::I64, Sign::Unsigned),
];

#[test]
fn small_divisors_and_those_around_powers_of_two() {
    let (b, rng) = (&mut Builder::default(), &mut Rng::new(1));
    let around_powers = (9..64).flat_map(|power| (0..5).map(move |step| (1u64 << power) - 2 + step));
    for divisor in (1..=300).chain(around_powers).chain([641, 1000, 6700417, 1_000_000_007]) {
        for kind in KINDS {
            check(b, rng, kind, divisor, u64::MAX);
            check(b, rng, kind, divisor.wrapping_neg(), u64::MAX);
        }
    }
}

#[test]
fn random_divisors_of_numerators_of_any_known_width() {
    let (b, rng) = (&mut Builder::default(), &mut Rng::new(2));
    for _ in 0..1000 {
        for kind in KINDS {
            let [divisor, mask] = [rng.word(), u64::MAX]
                .map(|bits| (bits & kind.0.mask()) >> rng.below(kind.0.bits() as usize));
            let mask = rng.pick(&[mask, mask, u64::MAX]);
            check(b, rng, kind, divisor, mask);
        }
    }
}
