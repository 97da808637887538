//! The natives of `seaglass.Member`: using a field or a method whose types the library has checked.

use super::memory::exchange;
use super::prelude::*;
use crate::layout::Kind;
use crate::link::{FailureKind, Method};
use seaglass_ir::FunctionId;
use smallvec::SmallVec;

natives! {
    "Lseaglass/Member;" {
        fn load(thread, object: Ref, offset: u32, letter: u32) -> u64 {
            Ok(thread.load(object, offset, Kind::of(letter as u8)))
        }

        fn store(thread, object: Ref, offset: u32, letter: u32, bits: u64) {
            thread.store(object, offset, Kind::of(letter as u8), bits);
            Ok(())
        }

        fn exchange(thread, object: Ref, offset: u32, letter: u32, expected: u64, bits: u64) -> bool {
            Ok(exchange(thread, object, offset, Kind::of(letter as u8), expected, bits))
        }

        fn load_reference(thread, object: Ref, offset: u32) -> Ref {
            Ok(thread.field(object, offset))
        }

        fn store_reference(thread, object: Ref, offset: u32, value: Ref) {
            thread.set_field(object, offset, value);
            Ok(())
        }

        fn exchange_reference(thread, object: Ref, offset: u32, expected: Ref, value: Ref) -> bool {
            Ok(exchange(thread, object, offset, Kind::Reference, expected.0.into(), value.0.into()))
        }

        fn select(thread, function: u32, class: Ref) -> u32 {
            let (method, class) = (method(thread, function), thread.mirrored(class)?);
            thread.linker().select(class, method).map(|target| target.function.0).ok_or_else(|| {
                let name = method.selector.text();
                thread.fail(&FailureKind::IncompatibleChange.because(format_args!("{name} has several defaults")))
            })
        }

        fn call(thread, function: u32, bits: Ref, objects: Ref) -> u64 {
            let (method, kept) = (method(thread, function), thread.keep(objects));
            let word = |((index, kind), &bits): ((u32, Kind), &u64)| match kind {
                Kind::Reference => thread.element(objects, index).0.into(),
                _ => bits,
            };
            let words: SmallVec<[u64; 8]> =
                (0..).zip(method.arguments()).zip(thread.elements(bits)?).map(word).collect();
            let result = thread.call(method, &words)?;
            if method.result() != Kind::Reference {
                return Ok(result);
            }
            thread.set_element(thread.get(kept), words.len() as u32, Ref(result as u32));
            Ok(0)
        }
    }
}

fn method<'a>(thread: &Thread<'a>, function: u32) -> &'a Method {
    thread.linker().method(FunctionId(function)).expect("the library has the number from the method")
}
