//! `poll_oneoff`, and calls that block.

use std::io::{self, Write};
use std::os::unix::thread::JoinHandleExt;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use seaglass_wasi::{Errno, Stop};

use crate::guest::*;

const FOREVER: u64 = u64::MAX;

fn clock(id: u64, timeout: u64, flags: u64) -> [u64; 5] {
    [0, id, timeout, 0, flags]
}

fn readable(fd: u32) -> [u64; 5] {
    [1, fd.into(), 0, 0, 0]
}

fn writable(fd: u32) -> [u64; 5] {
    [2, fd.into(), 0, 0, 0]
}

/// Each event as the index of its subscription, its error, the bytes available and its flags.
fn poll(guest: &Guest, subscriptions: &[[u64; 5]]) -> Result<Vec<[u64; 4]>> {
    let words = (0..).zip(subscriptions).flat_map(|(index, words)| [index].into_iter().chain(*words));
    let (input, _) = guest.put(words.flat_map(u64::to_le_bytes).collect::<Vec<_>>());
    let output = guest.reserve(32 * subscriptions.len());
    let count =
        guest.returning(|call, count| call.poll_oneoff(input, output, subscriptions.len() as u32, count))?;
    let event = |position| {
        let [index, error_and_type, available, flags] = guest.words(output + 32 * position);
        assert_eq!(error_and_type >> 16, subscriptions[index as usize][0]);
        [index, error_and_type & 0xffff, available, flags]
    };
    Ok((0..count).map(event).collect())
}

#[test]
fn a_sleep_never_ends_early() {
    let guest = Guest::new();
    let now = |id| guest.returning_words::<1>(|call, result| call.clock_time_get(id, 0, result)).unwrap()[0];
    for (id, absolute) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        let end = now(id) + 2_000_000;
        let timeout = if absolute == 1 { end } else { 2_000_000 };
        let events = poll(&guest, &[clock(1, FOREVER, absolute), clock(id.into(), timeout, absolute)]);
        assert_eq!(events.unwrap(), [[1, 0, 0, 0]]);
        assert!(now(id) >= end);
    }
    assert_eq!(poll(&guest, &[clock(0, 1, 1), clock(1, 0, 0)]).unwrap(), [[0, 0, 0, 0], [1, 0, 0, 0]]);
}

#[test]
fn a_pipe_is_ready_when_it_has_data_or_is_closed() {
    let (reader, mut writer) = io::pipe().unwrap();
    let guest = Guest::with(|builder| builder.standard_stream(0, host_stream(reader)));
    assert_eq!(poll(&guest, &[readable(0), clock(1, 1000, 0)]).unwrap(), [[1, 0, 0, 0]]);
    writer.write_all(b"abc").unwrap();
    assert_eq!(poll(&guest, &[readable(0), clock(1, FOREVER, 0)]).unwrap(), [[0, 0, 3, 0]]);
    guest.read(0, 3).unwrap();
    drop(writer);
    assert_eq!(poll(&guest, &[readable(0)]).unwrap(), [[0, 0, 0, 1]]);
}

#[test]
fn files_and_an_embedders_streams_are_always_ready() {
    let guest = Guest::new();
    let fd = guest.open("file", 0, BOTH).unwrap();
    guest.seek(fd, 3, 0).unwrap();
    let events = poll(&guest, &[readable(fd), writable(fd), writable(1)]);
    assert_eq!(events.unwrap(), [[0, 0, 5, 0], [1, 0, 0, 0], [2, 0, 0, 0]]);
}

#[test]
fn a_bad_subscription_is_an_event_with_an_error() {
    let guest = Guest::new();
    let bad = [
        (readable(9), Errno::BadF),
        (writable(0), Errno::BadF),
        (clock(2, 0, 0), Errno::NotSup),
        (clock(7, 0, 0), Errno::Inval),
        (clock(1, 0, 2), Errno::Inval),
    ];
    for (subscription, errno) in bad {
        assert_eq!(poll(&guest, &[clock(1, FOREVER, 0), subscription]).unwrap(), [[1, errno as u64, 0, 0]]);
    }
    assert_eq!(poll(&guest, &[]), fails(Errno::Inval));
    assert_eq!(poll(&guest, &[[3, 0, 0, 0, 0]]), fails(Errno::Inval));
}

/// Breaks whatever system call `thread` is in, and gives it time to enter the next.
fn signal<T>(thread: &JoinHandle<T>) {
    extern "C" fn ignore(_: i32) {}
    // SAFETY: the handler does nothing, and the thread has not been joined.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = ignore as extern "C" fn(i32) as usize;
        libc::sigaction(libc::SIGUSR1, &action, std::ptr::null_mut());
        libc::pthread_kill(thread.as_pthread_t(), libc::SIGUSR1);
    }
    thread::sleep(Duration::from_millis(1));
}

#[test]
fn a_wait_blocks_no_other_thread_and_ends_only_when_interrupted() {
    let waits: [fn(&Guest) -> Result; 5] = [
        |guest| guest.read(0, 1).map(drop),
        |guest| (0..).try_for_each(|_| guest.write(1, [0; 4096]).map(drop)),
        |guest| poll(guest, &[clock(1, FOREVER, 0)]).map(drop),
        |guest| poll(guest, &[readable(0)]).map(drop),
        |guest| guest.open("fifo", 0, READ).map(drop),
    ];
    for wait in waits {
        let ((input, _feeder), (_drain, output)) = (io::pipe().unwrap(), io::pipe().unwrap());
        let guest = Arc::new(Guest::with(|builder| {
            builder.standard_stream(0, host_stream(input));
            builder.standard_stream(1, host_stream(output));
        }));
        rustix::fs::mkfifoat(rustix::fs::CWD, guest.host("fifo"), rustix::fs::Mode::RWXU).unwrap();
        let waiter = guest.clone();
        let waiter = thread::spawn(move || wait(&waiter));
        (0..5).for_each(|_| signal(&waiter));
        guest.call().fd_close(guest.open("file", 0, READ).unwrap()).unwrap();
        assert!(!waiter.is_finished());
        guest.interrupt.store(true, Relaxed);
        while !waiter.is_finished() {
            signal(&waiter);
        }
        assert_eq!(waiter.join().unwrap(), Err(Stop::Interrupted.into()));
    }
}
