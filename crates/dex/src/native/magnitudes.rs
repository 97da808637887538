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

        fn quotient(thread, a: Ref, b: Ref, remainder: Ref) -> Ref {
            let (quotient, rest) = read(thread, a)?.div_rem(&read_divisor(thread, b)?);
            let words = thread.elements_mut::<u32>(remainder)?;
            words.iter_mut().zip(rest.iter_u32_digits()).for_each(|(word, digit)| *word = digit);
            thread.new_array(&quotient.to_u32_digits())
        }

        fn modular_power(thread, base: Ref, exponent: Ref, modulus: Ref) -> Ref {
            let (base, exponent, modulus) = (read(thread, base)?, read(thread, exponent)?, read_divisor(thread, modulus)?);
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

/// The binary algorithm removes one bit in each step, so a division first evens out the lengths.
fn greatest_divisor(a: BigUint, b: BigUint) -> BigUint {
    let (smaller, larger) = if a < b { (a, b) } else { (b, a) };
    if smaller == BigUint::ZERO { larger } else { (larger % &smaller).gcd(&smaller) }
}
