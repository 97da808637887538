//! The calls on sockets that a guest is handed.

use std::io::{Read, Write};
use std::os::unix::net::{UnixDatagram, UnixListener, UnixStream};

use seaglass_wasi::{Builder, Errno};

use crate::guest::*;

const SOCKET: u32 = 4;
const PEEK: u32 = 1;
const WAIT_ALL: u32 = 2;

/// What was received, and whether it was cut short.
fn receive(guest: &Guest, fd: u32, length: u32, how: u32) -> Result<(String, bool)> {
    let outcome = guest.reserve(2);
    let text =
        guest.reading(length, |call, vectors, size| call.sock_recv(fd, vectors, 2, how, size, outcome))?;
    Ok((text, guest.get(outcome, 2) == [1, 0]))
}

fn send(guest: &Guest, fd: u32, text: &str) -> Result<u32> {
    let vectors = guest.vectors(&[guest.put(text)]);
    guest.returning(|call, result| call.sock_send(fd, vectors, 1, 0, result))
}

#[test]
fn a_connection_is_accepted_used_and_shut_down() {
    let folder = tempfile::tempdir().unwrap();
    let address = folder.path().join("socket");
    let guest = Guest::with(|builder| builder.socket(UnixListener::bind(&address).unwrap().into()).unwrap());
    let accept = |flags| guest.returning(|call, result| call.sock_accept(SOCKET, flags, result));
    guest.call().fd_fdstat_set_flags(SOCKET, NONBLOCK).unwrap();
    assert_eq!(accept(0), fails(Errno::Again));
    assert_eq!(accept(APPEND), fails(Errno::Inval));

    let mut client = UnixStream::connect(&address).unwrap();
    let fd = accept(NONBLOCK).unwrap();
    let status = guest.status(fd).unwrap();
    assert_eq!((status.file_type, status.flags), (6, NONBLOCK));
    assert_eq!(receive(&guest, fd, 9, 0), fails(Errno::Again));
    client.write_all(b"ping").unwrap();
    assert_eq!(receive(&guest, fd, 9, PEEK), Ok(("ping".into(), false)));
    assert_eq!(guest.read(fd, 9).unwrap(), "ping");

    assert_eq!([send(&guest, fd, "po"), guest.write(fd, "ng")], [Ok(2); 2]);
    assert_eq!(guest.call().sock_shutdown(fd, 0), fails(Errno::Inval));
    guest.call().sock_shutdown(fd, 2).unwrap();
    assert_eq!(send(&guest, fd, "late"), fails(Errno::Pipe));
    let mut reply = String::new();
    client.read_to_string(&mut reply).unwrap();
    assert_eq!(reply, "pong");
}

#[test]
fn standard_input_can_be_a_socket() {
    let (mut peer, socket) = UnixStream::pair().unwrap();
    let guest = Guest::with(|builder| builder.standard_stream(0, host_stream(socket)));
    let sender =
        std::thread::spawn(move || b"whole".iter().for_each(|byte| peer.write_all(&[*byte]).unwrap()));
    assert_eq!(receive(&guest, 0, 5, WAIT_ALL), Ok(("whole".into(), false)));
    sender.join().unwrap();
    assert_eq!(receive(&guest, 0, 5, 4), fails(Errno::Inval));
    assert_eq!(guest.call().sock_send(0, 0, 0, 1, 0), fails(Errno::Inval));
    assert_eq!(guest.call().sock_accept(0, 0, 0), fails(Errno::Inval));
}

#[test]
fn a_long_datagram_is_cut_short() {
    let (peer, socket) = UnixDatagram::pair().unwrap();
    let guest = Guest::with(|builder| builder.socket(socket.into()).unwrap());
    assert_eq!(guest.status(SOCKET).unwrap().file_type, 5);
    peer.send(b"datagram").unwrap();
    assert_eq!(receive(&guest, SOCKET, 4, 0), Ok(("data".into(), true)));
}

#[test]
fn other_descriptors_are_no_sockets() {
    let guest = Guest::new();
    for (fd, errno) in [(1, Errno::NotSock), (ROOT, Errno::NotSock), (9, Errno::BadF)] {
        let outcomes = [
            guest.call().sock_accept(fd, 0, 0),
            receive(&guest, fd, 1, 0).map(drop),
            send(&guest, fd, "x").map(drop),
            guest.call().sock_shutdown(fd, 3),
        ];
        assert_eq!(outcomes, [fails(errno); 4]);
    }
    let error = Builder::default().socket(tempfile::tempfile().unwrap().into()).unwrap_err();
    assert_eq!(error.raw_os_error(), Some(libc::ENOTSOCK));
}
