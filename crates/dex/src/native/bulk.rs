//! Loops over long arrays and texts, which Rust's compiler turns into vector instructions.

use super::prelude::*;
use crate::machine::Plain;
use encoding_rs::mem;

/// A native holds one array at a time, so it copies through a buffer of this many elements.
const PIECE: usize = 1024;

natives! {
    "Lseaglass/Bulk;" {
        fn widen(thread, from: Ref, start: i32, to: Ref, at: i32, count: i32) {
            convert(thread, (from, start), (to, at), count, |byte: u8| u16::from(byte))
        }

        fn narrow(thread, from: Ref, start: i32, to: Ref, at: i32, count: i32) {
            convert(thread, (from, start), (to, at), count, |unit: u16| unit as u8)
        }

        fn fit_latin1(thread, chars: Ref, start: i32, count: i32) -> bool {
            Ok(mem::is_utf16_latin1(thread.range(chars, start, count)?))
        }

        fn equal_ints(thread, a: Ref, b: Ref) -> bool {
            are_equal::<u32>(thread, a, b)
        }

        fn equal_longs(thread, a: Ref, b: Ref) -> bool {
            are_equal::<u64>(thread, a, b)
        }

        fn equal_chars(thread, a: Ref, b: Ref) -> bool {
            are_equal::<u16>(thread, a, b)
        }

        fn decode_utf8(thread, bytes: Ref, start: i32, count: i32) -> Ref {
            // A copy, since another thread may change the array after it has been found valid.
            let Ok(text) = String::from_utf8(thread.range(bytes, start, count)?.to_vec()) else { return Ok(Ref::NULL) };
            let mut units = vec![0; text.len()];
            let length = mem::convert_str_to_utf16(&text, &mut units);
            thread.new_array(&units[..length])
        }

        fn encode_utf8(thread, chars: Ref) -> Ref {
            let units = thread.elements(chars)?;
            if mem::utf16_valid_up_to(units) < units.len() {
                return Ok(Ref::NULL);
            }
            let mut bytes = vec![0; 3 * units.len()];
            let length = mem::convert_utf16_to_utf8(units, &mut bytes);
            thread.new_array(&bytes[..length])
        }
    }
}

fn convert<From: Plain, To: Plain>(
    thread: &mut Thread,
    (from, start): (Ref, i32),
    (to, at): (Ref, i32),
    count: i32,
    conversion: impl Fn(From) -> To,
) -> Outcome<()> {
    let mut buffer = [To::zeroed(); PIECE];
    for done in (0..count).step_by(PIECE) {
        let length = (count - done).min(PIECE as i32);
        let piece = &mut buffer[..length as usize];
        let elements = thread.range::<From>(from, start + done, length)?;
        piece.iter_mut().zip(elements).for_each(|(converted, &element)| *converted = conversion(element));
        thread.range_mut(to, at + done, length)?.copy_from_slice(piece);
    }
    Ok(())
}

/// Neither array is null, so nothing is thrown while the first is held.
fn are_equal<T: Plain + Eq>(thread: &Thread, a: Ref, b: Ref) -> Outcome<bool> {
    Ok(thread.elements::<T>(a)? == thread.elements::<T>(b)?)
}
