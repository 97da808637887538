//! Standard streams: pipes, devices and those of an embedder.

use std::fs::File;
use std::io::{self, Cursor, Read, Write};

use rustix::fs::OFlags;
use seaglass_wasi::{Errno, Rights, Stream};

use crate::guest::*;

#[test]
fn by_default_input_is_empty_and_output_is_dropped() {
    let guest = Guest::new();
    assert_eq!(guest.read(0, 9).unwrap(), "");
    assert_eq!([guest.write(1, "out"), guest.write(2, "err")], [Ok(3); 2]);
    assert_eq!(guest.write(0, "in"), fails(Errno::BadF));
    assert_eq!(guest.read(1, 1), fails(Errno::BadF));
    assert_eq!(guest.seek(1, 0, 1), fails(Errno::SPipe));
    assert_eq!(guest.fstat(1).unwrap().file_type, 0);
}

#[test]
fn an_embedder_supplies_input_and_takes_output() {
    let mut captured = tempfile::NamedTempFile::new().unwrap();
    let guest = Guest::with(|builder| {
        builder.standard_stream(0, Stream::reader(&b"hello world"[..]));
        builder.standard_stream(1, Stream::writer(captured.reopen().unwrap()));
    });
    assert_eq!([6, 9, 9].map(|length| guest.read(0, length).unwrap()), ["hello ", "world", ""]);
    assert_eq!(guest.call().fd_pread(0, 0, 0, 0, 0), fails(Errno::SPipe));
    let sent: Vec<u8> = (0..200_000).map(|index| (index % 251) as u8).collect();
    assert_eq!(guest.write(1, &sent), Ok(200_000));
    let mut received = Vec::new();
    captured.read_to_end(&mut received).unwrap();
    assert!(received == sent);
}

#[test]
fn a_full_capture_takes_what_fits() {
    let guest = Guest::with(|builder| builder.standard_stream(1, Stream::writer(Cursor::new([0; 5]))));
    assert_eq!(guest.write(1, "too long"), Ok(5));
    assert_eq!(guest.write(1, "more"), fails(Errno::NoSpc));
}

#[test]
fn a_closed_pipe_is_an_error_or_an_end() {
    let ((input, mut feeder), (_, output)) = (io::pipe().unwrap(), io::pipe().unwrap());
    feeder.write_all(b"last").unwrap();
    drop(feeder);
    let guest = Guest::with(|builder| {
        builder.standard_stream(0, host_stream(input));
        builder.standard_stream(1, host_stream(output));
    });
    assert_eq!([9, 9].map(|length| guest.read(0, length).unwrap()), ["last", ""]);
    assert_eq!(guest.write(1, "x"), fails(Errno::Pipe));
    assert_eq!(guest.seek(0, 0, 1), fails(Errno::SPipe));
}

#[test]
fn a_guest_that_will_not_wait_leaves_the_hosts_mode_alone() {
    let (reader, writer) = io::pipe().unwrap();
    let guest = Guest::with(|builder| {
        builder.standard_stream(0, host_stream(reader.try_clone().unwrap()));
        builder.standard_stream(1, host_stream(writer));
    });
    for fd in [0, 1] {
        guest.call().fd_fdstat_set_flags(fd, NONBLOCK).unwrap();
    }
    assert!(!rustix::fs::fcntl_getfl(&reader).unwrap().contains(OFlags::NONBLOCK));
    assert_eq!(guest.read(0, 9), fails(Errno::Again));
    // Far more than the pipe holds, and nobody reads.
    let vectors = guest.vectors(&[guest.put(vec![b'x'; 1 << 20])]);
    let error = (0..1000).find_map(|_| guest.call().fd_write(1, vectors, 1, MEMORY_SIZE - 4).err());
    assert_eq!(error, Some(Errno::Again.into()));
    assert_eq!(guest.read(0, 2).unwrap(), "xx");
}

#[test]
fn a_guest_that_waits_does_so_on_a_nonblocking_host_pipe() {
    let (mut reader, writer) = io::pipe().unwrap();
    rustix::fs::fcntl_setfl(&writer, OFlags::NONBLOCK).unwrap();
    let guest = Guest::with(|builder| builder.standard_stream(1, host_stream(writer)));
    let drain = std::thread::spawn(move || io::copy(&mut reader, &mut io::sink()).unwrap());
    let vectors = guest.vectors(&[guest.put(vec![b'x'; 1 << 20])]);
    let write = |_| guest.returning(|call, result| call.fd_write(1, vectors, 1, result)).unwrap();
    let written: u32 = (0..100).map(write).sum();
    guest.call().fd_close(1).unwrap();
    assert_eq!(drain.join().unwrap(), u64::from(written));
}

#[test]
fn only_a_terminal_looks_like_one() {
    let is_terminal = |device| {
        let file = File::options().read(true).write(true).open(device).unwrap();
        let status = Guest::with(|builder| builder.standard_stream(1, host_stream(file))).status(1).unwrap();
        status.file_type == 2 && !status.rights.intersects(Rights::FD_SEEK | Rights::FD_TELL)
    };
    assert!(is_terminal("/dev/ptmx"));
    assert!(!is_terminal("/dev/null"));
}
