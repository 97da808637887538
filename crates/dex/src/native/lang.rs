//! The natives of `Object`, `Thread` and `System`.

use super::machine::limit;
use super::prelude::*;
use crate::layout::{ARRAY_ELEMENTS, Kind};
use crate::link::Class;
use crate::machine::exceptions::OUT_OF_BOUNDS;
use seaglass_runtime::Cause;
use std::mem::replace;
use std::sync::atomic::Ordering::Relaxed;

const ARRAY_STORE: &str = "Ljava/lang/ArrayStoreException;";

natives! {
    "Ljava/lang/Object;" {
        fn get_class(thread, this: Ref) -> Ref {
            thread.mirror(thread.class_of(this))
        }

        fn hash_code(thread, this: Ref) -> i32 {
            Ok(thread.identity_hash(this))
        }

        fn duplicate(thread, this: Ref) -> Ref {
            thread.duplicate(this)
        }

        fn notify(thread, this: Ref) {
            thread.notify(this, 1)
        }

        fn notify_all(thread, this: Ref) {
            thread.notify(this, usize::MAX)
        }
    }

    "Ljava/lang/Thread;" {
        fn current_thread(thread) -> Ref {
            thread.current()
        }

        fn become_main(thread, this: Ref) -> u32 {
            thread.become_main(this);
            Ok(thread.number())
        }

        fn spawn(thread, this: Ref, is_daemon: bool, stack_size: i64) {
            thread.start(this, is_daemon, stack_size.max(0) as usize)
        }

        fn holds_lock(thread, object: Ref) -> bool {
            thread.not_null(object).map(|object| thread.holds_lock(object))
        }

        fn await_notice(thread, object: Ref, nanos: i64, flag: u32) -> bool {
            thread.wait(object, limit(nanos), flag)
        }

        fn is_contending(thread, number: u32) -> bool {
            Ok(thread.is_contending(number))
        }

        fn give_way(_) {
            std::thread::yield_now();
            Ok(())
        }
    }

    "Ljava/lang/System;" {
        fn arraycopy(thread, from: Ref, start: i32, to: Ref, at: i32, count: i32) {
            copy_array(thread, from, start, to, at, count)
        }
    }
}

/// Most copies are short, and between arrays of one class, which need no look at the class.
#[inline(always)]
fn copy_array(thread: &mut Thread, from: Ref, start: i32, to: Ref, at: i32, count: i32) -> Outcome<()> {
    let heap = &*thread.machine().heap;
    let is_alike = !from.is_null() && !to.is_null() && heap.descriptor(from) == heap.descriptor(to);
    let size = if is_alike && (start | at | count) >= 0 { heap.element_size(from) } else { 0 };
    let fits = |array, first: i32| first as u32 + count as u32 <= heap.length(array);
    if size == 0 || !fits(from, start) || !fits(to, at) {
        return copy_any_array(thread, from, start, to, at, count);
    }
    let offset = |index: i32| ARRAY_ELEMENTS + index as u32 * size;
    heap.copy(to, offset(at), from, offset(start), count as u32 * size);
    Ok(())
}

#[inline(never)]
fn copy_any_array(thread: &mut Thread, from: Ref, start: i32, to: Ref, at: i32, count: i32) -> Outcome<()> {
    let (from, to) = (thread.not_null(from)?, thread.not_null(to)?);
    let (source, target) = (thread.class_of(from), thread.class_of(to));
    let components = source.component.as_ref().zip(target.component.as_ref());
    let Some((given, wanted)) = components.filter(|(given, wanted)| given.kind() == wanted.kind()) else {
        return Err(mismatched_arrays(thread, source, target));
    };
    let lengths = [thread.length(from), thread.length(to)];
    if (start | at | count) < 0
        || start as u32 + count as u32 > lengths[0]
        || at as u32 + count as u32 > lengths[1]
    {
        return Err(bad_range(thread, given, [start, at], count, lengths));
    }
    let (start, at, count, size) = (start as u32, at as u32, count as u32, given.kind().size());
    if given == wanted || given.is_subtype_of(wanted) {
        thread.machine().heap.copy(
            to,
            ARRAY_ELEMENTS + at * size,
            from,
            ARRAY_ELEMENTS + start * size,
            count * size,
        );
        return Ok(());
    }
    // Neighbours tend to have one class, which is then checked once.
    let (heap, mut accepted) = (&*thread.machine().heap, None);
    heap.write_barrier(to, ARRAY_ELEMENTS + at * size, count * size);
    for index in 0..count {
        let element = Ref(heap.word(from, ARRAY_ELEMENTS + (start + index) * size).load(Relaxed));
        let class = (!element.is_null()).then(|| heap.descriptor(element));
        if class.is_some() && replace(&mut accepted, class) != class && !thread.is_instance(element, wanted) {
            let (given, wanted) = (given.java_name(), wanted.java_name());
            let message = format!(
                "arraycopy: element type mismatch: can not cast one of the elements of {given}[] \
                 to the type of the destination array, {wanted}"
            );
            return Err(thread.throw(ARRAY_STORE, &message));
        }
        heap.word(to, ARRAY_ELEMENTS + (at + index) * size).store(element.0, Relaxed);
    }
    Ok(())
}

fn element_name(component: &Class) -> String {
    if component.kind() == Kind::Reference { "object array".into() } else { component.java_name() }
}

#[cold]
fn mismatched_arrays(thread: &mut Thread, source: &Class, target: &Class) -> Cause {
    let reason = match (&source.component, &target.component) {
        (None, _) => format!("source type {} is not an array", source.java_name()),
        (_, None) => format!("destination type {} is not an array", target.java_name()),
        (Some(from), Some(to)) => {
            format!("type mismatch: can not copy {}[] into {}[]", element_name(from), element_name(to))
        }
    };
    thread.throw(ARRAY_STORE, &format!("arraycopy: {reason}"))
}

#[cold]
fn bad_range(
    thread: &mut Thread,
    component: &Class,
    starts: [i32; 2],
    count: i32,
    lengths: [u32; 2],
) -> Cause {
    let name = element_name(component);
    let sides = || ["source", "destination"].into_iter().zip(starts).zip(lengths);
    let outside =
        |side: &str, index: i64, length| format!("{side} index {index} out of bounds for {name}[{length}]");
    let before = sides()
        .find(|&((_, start), _)| start < 0)
        .map(|((side, start), length)| outside(side, start.into(), length));
    let after = sides().find_map(|((side, start), length)| {
        let end = i64::from(start) + i64::from(count);
        (count >= 0 && end > length.into()).then(|| outside(&format!("last {side}"), end, length))
    });
    let reason = before.or(after).unwrap_or_else(|| format!("length {count} is negative"));
    thread.throw(OUT_OF_BOUNDS, &format!("arraycopy: {reason}"))
}
