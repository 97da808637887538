//! The natives of `seaglass.Machine`, and those that make stack traces readable.

use super::prelude::*;
use crate::link::{Class, lock};
use crate::machine::Place;
use std::io::ErrorKind;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

const OUTPUT: i32 = 1;
/// The most bytes that are copied out of the heap for one system call.
const CHUNK: i32 = 64 << 10;

natives! {
    "Lseaglass/Machine;" {
        fn nano_time(thread) -> u64 {
            Ok(thread.machine().started.elapsed().as_nanos() as u64)
        }

        fn current_time_nanos(_) -> u64 {
            Ok(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos() as u64)
        }

        fn write(thread, stream: i32, bytes: Ref, offset: i32, length: i32) -> bool {
            write(thread, stream, bytes, offset, length)
        }

        fn read(thread, bytes: Ref, offset: i32, length: i32) -> i32 {
            read(thread, bytes, offset, length)
        }

        fn resource(thread, name: Ref, skip: u32) -> Ref {
            let (name, class_path) = (thread.string(name)?, &thread.machine().class_path);
            match thread.blocking(|| class_path.resource(&name, skip as usize)) {
                Ok(Some(bytes)) => thread.new_array(&bytes),
                Ok(None) => Ok(Ref::NULL),
                Err(error) => Err(thread.throw("Ljava/lang/InternalError;", &error.to_string())),
            }
        }

        fn environment(thread) -> Ref {
            let pairs = thread.machine().config.environment.iter();
            thread.new_strings(&pairs.flat_map(|(name, value)| [name, value]).collect::<Vec<_>>())
        }

        fn halt(thread, status: i32) {
            Err(thread.halt(status))
        }

        fn available_processors(_) -> u32 {
            Ok(seaglass_runtime::Options::default().threads() as u32)
        }

        fn max_memory(thread) -> u64 {
            Ok(thread.machine().config.max_heap.min(seaglass_heap::layout::MAX_HEAP_SIZE.into()))
        }

        fn used_memory(thread) -> u64 {
            Ok(thread.with_heap(|heap, _| heap.used()).into())
        }

        fn collect(thread) {
            thread.collect();
            Ok(())
        }

        fn is_initialized(thread, class: Ref) -> bool {
            thread.mirrored(class).map(|class| thread.linker().is_initialized(class))
        }

        fn keep_alive(_, _object: Ref) {
            Ok(())
        }

        fn identity_hash_code(thread, object: Ref) -> i32 {
            Ok(if object.is_null() { 0 } else { thread.identity_hash(object) })
        }

        fn intern(thread, string: Ref) -> Ref {
            thread.intern(string)
        }

        fn new_array_like(thread, like: Ref, length: i32) -> Ref {
            let like = thread.not_null(like)?;
            thread.allocate_array(thread.machine().heap.descriptor(like).0, length)
        }

        fn caller_class(thread) -> Ref {
            mirror_or_null(thread, thread.caller_at(2))
        }

        fn caller_of_caller_class(thread) -> Ref {
            mirror_or_null(thread, thread.caller_at(3))
        }

        fn guest_caller(thread) -> Ref {
            mirror_or_null(thread, thread.guest_caller())
        }

        fn sleep(thread, nanos: i64) {
            thread.sleep(limit(nanos))
        }

        fn wake(thread, number: u32) {
            thread.machine().wake(number);
            Ok(())
        }
    }

    "Lseaglass/Traces;" {
        fn backtrace(thread) -> Ref {
            thread.backtrace(None)
        }

        fn places(thread, throwable: Ref) -> Ref {
            thread.new_array(&thread.places(throwable)?.into_iter().map(Place::to_bits).collect::<Vec<_>>())
        }

        fn null_message(thread, throwable: Ref) -> Ref {
            thread.null_message(throwable)?.map_or(Ok(Ref::NULL), |message| thread.new_string(&message))
        }

        fn owner(thread, place: u64) -> Ref {
            thread.mirror(owner(thread, place))
        }

        fn selector(thread, place: u64) -> Ref {
            thread.new_string(Place::from_bits(place).method(thread.linker()).selector.text())
        }

        fn source_file(thread, place: u64) -> Ref {
            let class = owner(thread, place);
            let name = class.definition.and_then(|id| thread.linker().file(class.file).class(id).source_file);
            name.map_or(Ok(Ref::NULL), |name| thread.string_constant(class.file, name))
        }

        fn line(thread, place: u64) -> i32 {
            let (place, linker) = (Place::from_bits(place), thread.linker());
            let is_native = place.method(linker).flags.has(crate::decode::Flags::NATIVE);
            Ok(place.line(linker).map_or(if is_native { -2 } else { -1 }, |line| line as i32))
        }
    }
}

/// The time that the library gives in nanoseconds, where the largest number is for ever.
pub(super) fn limit(nanos: i64) -> Option<Duration> {
    (nanos != i64::MAX).then(|| Duration::from_nanos(nanos.max(0) as u64))
}

pub(super) fn mirror_or_null(thread: &mut Thread, class: Option<&Class>) -> Outcome<Ref> {
    class.map_or(Ok(Ref::NULL), |class| thread.mirror(class))
}

fn owner<'a>(thread: &Thread<'a>, place: u64) -> &'a Class {
    thread.linker().numbered(Place::from_bits(place).method(thread.linker()).class)
}

fn write(thread: &mut Thread, stream: i32, bytes: Ref, offset: i32, length: i32) -> Outcome<bool> {
    let config = &thread.machine().config;
    let output = if stream == OUTPUT { &config.stdout } else { &config.stderr };
    thread.range::<u8>(bytes, offset, length)?;
    let (bytes, mut done) = (thread.keep(bytes), 0);
    while done < length {
        thread.check_interruption()?;
        let chunk = thread.range::<u8>(thread.get(bytes), offset + done, CHUNK.min(length - done))?.to_vec();
        match thread.blocking(|| lock(output).write(&chunk)) {
            Ok(count @ 1..) => done += count as i32,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            _ => return Ok(false),
        }
    }
    Ok(thread.blocking(|| lock(output).flush()).is_ok())
}

fn read(thread: &mut Thread, bytes: Ref, offset: i32, length: i32) -> Outcome<i32> {
    let mut chunk = vec![0; thread.range::<u8>(bytes, offset, length)?.len().min(CHUNK as usize)];
    let (bytes, input) = (thread.keep(bytes), &thread.machine().config.stdin);
    loop {
        thread.check_interruption()?;
        match thread.blocking(|| lock(input).read(&mut chunk)) {
            Ok(0) if length > 0 => return Ok(-1),
            Ok(count) => {
                thread.range_mut(thread.get(bytes), offset, count as i32)?.copy_from_slice(&chunk[..count]);
                return Ok(count as i32);
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(_) => return Ok(-2),
        }
    }
}
