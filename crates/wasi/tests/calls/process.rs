//! Arguments, environment, clocks, random bytes, exits and bad pointers.

use std::time::{SystemTime, UNIX_EPOCH};

use seaglass_wasi::{Context, Errno, Stop};

use crate::guest::*;

#[test]
fn arguments_are_laid_out_with_terminators() {
    let guest =
        Guest::with(|builder| [&b"app"[..], b"", b"\xff x"].into_iter().for_each(|a| builder.argument(a)));
    guest.call().args_sizes_get(0, 4).unwrap();
    assert_eq!([guest.u32(0), guest.u32(4)], [3, 9]);
    guest.call().args_get(16, 100).unwrap();
    assert_eq!([16, 20, 24].map(|address| guest.u32(address)), [100, 104, 105]);
    assert_eq!(guest.get(100, 10), b"app\0\0\xff x\0\xaa");
}

#[test]
fn a_variable_that_is_set_twice_has_its_last_value() {
    let guest = Guest::with(|builder| {
        builder.variable(b"A", b"1");
        builder.variable(b"AB", b"x=y");
        builder.variable(b"A", b"");
    });
    guest.call().environ_sizes_get(0, 4).unwrap();
    assert_eq!([guest.u32(0), guest.u32(4)], [2, 10]);
    guest.call().environ_get(16, 100).unwrap();
    assert_eq!([guest.u32(16), guest.u32(20)], [100, 107]);
    assert_eq!(guest.text(100, 10), "AB=x=y\0A=\0");
}

#[test]
fn clocks_tell_the_time() {
    let guest = Guest::new();
    let time =
        |clock| guest.returning_words(|call, result| call.clock_time_get(clock, 0, result)).map(|[t]| t);
    let resolution =
        |clock| guest.returning_words(|call, result| call.clock_res_get(clock, result)).map(|[r]| r);
    let host = || SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_nanos() as u64;
    let (before, real, after) = (host(), time(0).unwrap(), host());
    assert!((before..=after).contains(&real));
    for clock in 1..4 {
        let (first, second) = (time(clock).unwrap(), time(clock).unwrap());
        assert!(0 < first && first <= second && second < real);
        assert!((1..=10_000_000).contains(&resolution(clock).unwrap()));
    }
    assert_eq!(time(4), fails(Errno::Inval));
    assert_eq!(resolution(4), fails(Errno::Inval));
}

#[test]
fn random_bytes_fill_exactly_the_buffer() {
    let guest = Guest::new();
    guest.call().random_get(8, 100_000).unwrap();
    guest.call().random_get(MEMORY_SIZE, 0).unwrap();
    assert!(guest.get(8, 100_000).chunks(32).all(|chunk| chunk != [0xaa; 32]));
    assert_eq!([guest.get(0, 8), guest.get(100_008, 8)], [[0xaa; 8]; 2]);
}

#[test]
fn exits_and_fatal_signals_stop_the_guest() {
    let guest = Guest::new();
    assert_eq!(guest.call().sched_yield(), Ok(()));
    assert_eq!(guest.call().proc_exit(200), Err(Stop::Exit(200).into()));
    assert_eq!(guest.call().proc_raise(6), Err(Stop::Signal(6).into()));
    assert_eq!(guest.call().proc_raise(13), Ok(()));
    assert_eq!(guest.call().proc_raise(18), fails(Errno::NotSup));
    assert_eq!(guest.call().proc_raise(31), fails(Errno::Inval));
}

#[test]
fn a_pointer_outside_memory_stops_the_guest() {
    let guest = Guest::with(|builder| builder.argument(b"app"));
    let outside = |address, length| Err(Stop::OutOfBounds { address, length }.into());
    let (call, end) = (guest.call(), MEMORY_SIZE);
    assert_eq!(call.clock_time_get(0, 0, end - 8), Ok(()));
    assert_eq!(call.clock_time_get(0, 0, end - 7), outside(end - 7, 8));
    assert_eq!(call.args_get(0, end - 3), outside(end - 3, 4));
    assert_eq!(call.random_get(u32::MAX, 2), outside(u32::MAX, 2));
    assert_eq!(call.fd_write(1, 0, u32::MAX, 0), outside(0, 8 * u64::from(u32::MAX)));
    assert_eq!(call.fd_write(1, guest.vectors(&[(8, u32::MAX)]), 1, 0), outside(8, u32::MAX.into()));
    assert_eq!(call.path_unlink_file(ROOT, end - 1, 2), outside(end - 1, 2));
    assert_eq!(call.fd_readdir(ROOT, 1, end, 0, 0), outside(1, end.into()));
    assert_eq!(call.poll_oneoff(0, 0, 1 << 28, 0), outside(0, 48 << 28));
}

#[test]
fn every_call_survives_extreme_arguments() {
    macro_rules! call_all {
        ($($name:ident($($parameter:ident: $type:ty),*) -> $result:ty;)*) => {
            [$(|call: Context, _next: &mut dyn FnMut() -> u64| call.$name($(_next() as $type),*)),*]
        };
    }
    type Call = fn(Context, &mut dyn FnMut() -> u64) -> Result;
    let calls: [Call; 46] = seaglass_wasi::for_each_call!(call_all);
    let values = [0, 1, 2, 3, 3, 4, 8, 255, u64::from(MEMORY_SIZE) - 1, 1 << 31, 1 << 63, u64::MAX];
    let mut state = 1_u64;
    let mut next = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        values[(state >> 33) as usize % values.len()]
    };
    let guest = Guest::new();
    for call in calls.iter().rev() {
        let outcomes: Vec<_> = (0..200).map(|_| call(guest.call(), &mut next)).collect();
        assert!(!outcomes.contains(&fails(Errno::Fault)), "a bad pointer reached the kernel");
    }
}
