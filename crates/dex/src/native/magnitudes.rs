//! The arithmetic of `BigInteger` that takes more than linear time. A magnitude is an `int[]`, least word first.

use super::prelude::*;
use num_bigint::BigUint;
use num_integer::Integer;

natives! {
    "Ljava/math/Magnitudes;" {
        fn product(thread, a: Ref, b: Ref) -> Ref {
            let product = read(thread, a)? * read(thread, b)?;
            thread.new_array(&product.to_u32_digits())
        }

        fn divide_into(thread, a: Ref, b: Ref, quotient: Ref, remainder: Ref) {
            if let (Some(a), Some(b @ 1..)) = (read_short(thread, a)?, read_short(thread, b)?) {
                write(thread, quotient, words(a / b))?;
                return write(thread, remainder, words(a % b));
            }
            let (whole, rest) = read(thread, a)?.div_rem(&read_divisor(thread, b)?);
            write(thread, quotient, whole.iter_u32_digits())?;
            write(thread, remainder, rest.iter_u32_digits())
        }

        fn modular_power(thread, base: Ref, exponent: Ref, modulus: Ref) -> Ref {
            let (base, exponent) = (read(thread, base)?, read(thread, exponent)?);
            let modulus = read_divisor(thread, modulus)?;
            compute(thread, || base.modpow(&exponent, &modulus))
        }

        fn modular_inverse(thread, a: Ref, modulus: Ref) -> Ref {
            let (a, modulus) = (read(thread, a)?, read_divisor(thread, modulus)?);
            compute(thread, || a.modinv(&modulus).unwrap_or_default())
        }

        fn greatest_divisor(thread, a: Ref, b: Ref) -> Ref {
            let (a, b) = (read(thread, a)?, read(thread, b)?);
            compute(thread, || greatest_divisor(a, b))
        }

        fn square_root(thread, a: Ref) -> Ref {
            let a = read(thread, a)?;
            compute(thread, || a.sqrt())
        }

        fn format(thread, a: Ref, radix: u32) -> Ref {
            let digits = read(thread, a)?.to_str_radix(radix.clamp(2, 36));
            thread.new_string(&digits)
        }

        fn parse(thread, digits: Ref, radix: u32) -> Ref {
            let number = BigUint::from_radix_be(thread.elements(digits)?, radix.clamp(2, 36)).unwrap_or_default();
            thread.new_array(&number.to_u32_digits())
        }
    }
}

fn read(thread: &Thread, magnitude: Ref) -> Outcome<BigUint> {
    Ok(BigUint::from_slice(thread.elements(magnitude)?))
}

/// A magnitude that the processor can work on without allocating.
fn read_short(thread: &Thread, magnitude: Ref) -> Outcome<Option<u128>> {
    let words = thread.elements::<u32>(magnitude)?;
    Ok((words.len() <= 4)
        .then(|| words.iter().rev().fold(0, |number, &word| number << 32 | u128::from(word))))
}

fn words(number: u128) -> impl Iterator<Item = u32> {
    (0..4).map(move |index| (number >> (32 * index)) as u32)
}

fn write(thread: &mut Thread, magnitude: Ref, words: impl Iterator<Item = u32>) -> Outcome<()> {
    thread.elements_mut(magnitude)?.iter_mut().zip(words).for_each(|(place, word)| *place = word);
    Ok(())
}

fn read_divisor(thread: &mut Thread, magnitude: Ref) -> Outcome<BigUint> {
    match read(thread, magnitude)? {
        zero if zero == BigUint::ZERO => {
            Err(thread.throw("Ljava/lang/ArithmeticException;", "BigInteger divide by zero"))
        }
        divisor => Ok(divisor),
    }
}

/// Does long work without holding up the collections of other threads.
fn compute(thread: &mut Thread, work: impl FnOnce() -> BigUint) -> Outcome<Ref> {
    let result = thread.blocking(work);
    thread.new_array(&result.to_u32_digits())
}

/// The binary algorithm removes one bit in each step, so divisions first even out the lengths.
fn greatest_divisor(mut a: BigUint, mut b: BigUint) -> BigUint {
    while b != BigUint::ZERO {
        if let (Ok(a), Ok(b)) = (u128::try_from(&a), u128::try_from(&b)) {
            return b.gcd(&(a % b)).into();
        } else if a.bits().abs_diff(b.bits()) < 32 {
            return a.gcd(&b);
        }
        a %= &b;
        std::mem::swap(&mut a, &mut b);
    }
    a
}
