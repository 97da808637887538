//! The natives of `seaglass.Memory`, for the calls that the translator does not expand.

use super::prelude::*;
use crate::layout::{Kind, REFERENCE_SIZE};
use std::sync::atomic::Ordering::SeqCst;

natives! {
    "Lseaglass/Memory;" {
        fn field_offset(thread, owner: Ref, name: Ref) -> u32 {
            let (owner, name) = (thread.mirrored(owner)?, thread.string(name)?);
            Ok(owner.field(&name).expect("the library names fields that it has").offset)
        }

        fn get_int(thread, object: Ref, offset: u32) -> u32 {
            Ok(thread.field(object, offset))
        }

        fn get_long(thread, object: Ref, offset: u32) -> u64 {
            Ok(thread.field(object, offset))
        }

        fn get_reference(thread, object: Ref, offset: u32) -> Ref {
            Ok(thread.field(object, offset))
        }

        fn set_int(thread, object: Ref, offset: u32, value: u32) {
            thread.set_field(object, offset, value);
            Ok(())
        }

        fn set_long(thread, object: Ref, offset: u32, value: u64) {
            thread.set_field(object, offset, value);
            Ok(())
        }

        fn set_reference(thread, object: Ref, offset: u32, value: Ref) {
            thread.set_field(object, offset, value);
            Ok(())
        }

        fn compare_and_set_int(thread, object: Ref, offset: u32, expected: u32, value: u32) -> bool {
            Ok(exchange(thread, object, offset, Kind::Int, expected.into(), value.into()))
        }

        fn compare_and_set_long(thread, object: Ref, offset: u32, expected: u64, value: u64) -> bool {
            Ok(exchange(thread, object, offset, Kind::Long, expected, value))
        }

        fn compare_and_set_reference(thread, object: Ref, offset: u32, expected: Ref, value: Ref) -> bool {
            Ok(exchange(thread, object, offset, Kind::Reference, expected.0.into(), value.0.into()))
        }

        fn get_and_add_int(thread, object: Ref, offset: u32, amount: u32) -> u32 {
            Ok(thread.machine().heap.word(object, offset).fetch_add(amount, SeqCst))
        }

        fn get_and_add_long(thread, object: Ref, offset: u32, amount: u64) -> u64 {
            Ok(thread.machine().heap.double_word(object, offset).fetch_add(amount, SeqCst))
        }

        fn fence(_) {
            std::sync::atomic::fence(SeqCst);
            Ok(())
        }
    }
}

/// Compares and sets a field or an element. With a null object, the offset is a static field's address.
#[inline]
pub(super) fn exchange(
    thread: &Thread,
    object: Ref,
    offset: u32,
    kind: Kind,
    expected: u64,
    value: u64,
) -> bool {
    let heap = &thread.machine().heap;
    if kind.size() == 8 {
        return heap.double_word(object, offset).compare_exchange(expected, value, SeqCst, SeqCst).is_ok();
    } else if kind == Kind::Reference && !object.is_null() {
        heap.write_barrier(object, offset, REFERENCE_SIZE);
    }
    let shift = 8 * (offset % 4);
    let mask = u32::MAX >> (32 - 8 * kind.size()) << shift;
    let [expected, value] = [expected, value].map(|word| (word as u32) << shift & mask);
    let replace = |word: u32| (word & mask == expected).then_some(word & !mask | value);
    heap.word(object, offset - offset % 4).fetch_update(SeqCst, SeqCst, replace).is_ok()
}
