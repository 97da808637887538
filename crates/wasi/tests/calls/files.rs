//! Opening, reading and writing files, and their attributes.

use std::fs;
use std::os::unix::fs::MetadataExt;

use seaglass_wasi::{Errno, Rights};

use crate::guest::*;

#[test]
fn open_creates_and_truncates_on_request() {
    let guest = Guest::new();
    assert_eq!(guest.open("new", 0, READ), fails(Errno::NoEnt));
    guest.open("new", CREATE | EXCLUSIVE, READ).unwrap();
    assert_eq!(guest.open("new", CREATE | EXCLUSIVE, WRITE), fails(Errno::Exist));
    assert_eq!(guest.read(guest.open("file", CREATE, BOTH).unwrap(), 20).unwrap(), "contents");
    guest.open("file", TRUNCATE, WRITE).unwrap();
    assert_eq!(fs::read(guest.host("file")).unwrap(), b"");
}

#[test]
fn open_fails_as_posix_does() {
    let guest = Guest::new();
    assert_eq!(guest.open("", 0, READ), fails(Errno::NoEnt));
    assert_eq!(guest.open("missing/new", CREATE, WRITE), fails(Errno::NoEnt));
    for path in ["file/", "file/.", "file/child"] {
        assert_eq!(guest.open(path, 0, READ), fails(Errno::NotDir));
        assert_eq!(guest.stat(0, path), fails(Errno::NotDir));
    }
    assert_eq!(guest.open("file", DIRECTORY, READ), fails(Errno::NotDir));
    assert_eq!(guest.open("folder", 0, WRITE), fails(Errno::IsDir));
    assert_eq!(guest.open("folder", DIRECTORY, BOTH), fails(Errno::IsDir));
    assert_eq!(guest.open("new", DIRECTORY | CREATE, READ), fails(Errno::Inval));
    assert_eq!(guest.open("file", 16, READ), fails(Errno::Inval));
    assert_eq!(guest.open("file\0", 0, READ), fails(Errno::Inval));
    assert_eq!(guest.open("x".repeat(300), 0, READ), fails(Errno::NameTooLong));
    assert_eq!(guest.open("x/".repeat(3000), 0, READ), fails(Errno::NameTooLong));
    assert_eq!(guest.open_at(ROOT, 2, "file", 0, READ, 0), fails(Errno::Inval));
    assert_eq!(guest.open_at(9, 0, "file", 0, READ, 0), fails(Errno::BadF));
    let file = guest.open("folder/.././/file", 0, READ).unwrap();
    assert_eq!(guest.open_at(file, 0, "file", 0, READ, 0), fails(Errno::NotDir));
}

#[test]
fn names_need_not_be_utf8() {
    let guest = Guest::new();
    guest.write(guest.open(b"caf\xe9", CREATE, WRITE).unwrap(), "latin").unwrap();
    assert_eq!(guest.read(guest.open(b"caf\xe9", 0, READ).unwrap(), 9).unwrap(), "latin");
}

#[test]
fn the_access_mode_holds() {
    let guest = Guest::new();
    let (reader, writer) = (guest.open("file", 0, READ).unwrap(), guest.open("file", 0, WRITE).unwrap());
    assert_eq!(guest.write(reader, "x"), fails(Errno::BadF));
    assert_eq!(guest.call().fd_filestat_set_size(reader, 0), fails(Errno::BadF));
    assert_eq!(guest.call().fd_allocate(reader, 0, 100), fails(Errno::BadF));
    assert_eq!(guest.read(writer, 1), fails(Errno::BadF));
    assert_eq!(guest.status(reader).unwrap().rights & BOTH, READ);
    assert_eq!(guest.status(writer).unwrap().rights & BOTH, WRITE);
    assert_eq!(guest.read(guest.open("file", 0, Rights::empty()).unwrap(), 3).unwrap(), "con");
}

#[test]
fn a_write_gathers_all_its_vectors() {
    let guest = Guest::new();
    let fd = guest.open("new", CREATE, BOTH).unwrap();
    let vectors = guest.vectors(&[(u32::MAX, 0), guest.put("ab"), guest.put(""), guest.put("cd")]);
    assert_eq!(guest.returning(|call, result| call.fd_write(fd, vectors, 4, result)), Ok(4));
    assert_eq!(guest.returning(|call, result| call.fd_write(fd, vectors, 0, result)), Ok(0));
    assert_eq!(fs::read(guest.host("new")).unwrap(), b"abcd");

    let many = guest.vectors(&[guest.put("x"); 3000]);
    assert_eq!(guest.returning(|call, result| call.fd_write(fd, many, 3000, result)), Ok(1024));
}

#[test]
fn positioned_transfers_leave_the_position() {
    let guest = Guest::new();
    let fd = guest.open("file", 0, BOTH).unwrap();
    let pread =
        |offset| guest.reading(6, |call, vectors, result| call.fd_pread(fd, vectors, 2, offset, result));
    let vectors = guest.vectors(&[guest.put("XY")]);
    assert_eq!(guest.returning(|call, result| call.fd_pwrite(fd, vectors, 1, 9, result)), Ok(2));
    assert_eq!(pread(6).unwrap(), "ts\0XY");
    assert_eq!(pread(50).unwrap(), "");
    assert_eq!(pread(u64::MAX), fails(Errno::Inval));
    assert_eq!(guest.call().fd_pwrite(fd, vectors, 1, u64::MAX, 0), fails(Errno::Inval));
    assert_eq!(guest.read(fd, 3).unwrap(), "con");
}

#[test]
fn seeking_moves_the_position() {
    let guest = Guest::new();
    let fd = guest.open("file", 0, READ).unwrap();
    assert_eq!([guest.seek(fd, 3, 0), guest.seek(fd, -1, 1), guest.seek(fd, -2, 2)], [Ok(3), Ok(2), Ok(6)]);
    assert_eq!(guest.read(fd, 9).unwrap(), "ts");
    assert_eq!(guest.returning_words(|call, result| call.fd_tell(fd, result)), Ok([8]));
    assert_eq!(guest.seek(fd, 5 << 30, 0), Ok(5 << 30));
    for (offset, whence) in [(-1, 0), (-9, 2), (0, 3)] {
        assert_eq!(guest.seek(fd, offset, whence), fails(Errno::Inval));
    }
}

#[test]
fn appending_can_be_turned_off_and_on() {
    let guest = Guest::new();
    let fd = guest.open_at(ROOT, 0, "file", 0, WRITE, APPEND).unwrap();
    assert_eq!(guest.status(fd).unwrap().flags, APPEND);
    for (flags, text) in [(APPEND, "1"), (0, "2"), (APPEND, "3")] {
        guest.call().fd_fdstat_set_flags(fd, flags).unwrap();
        guest.seek(fd, 0, 0).unwrap();
        guest.write(fd, text).unwrap();
    }
    assert_eq!(fs::read(guest.host("file")).unwrap(), b"2ontents13");
}

#[test]
fn sizes_change() {
    let guest = Guest::new();
    let fd = guest.open("file", 0, BOTH).unwrap();
    guest.call().fd_filestat_set_size(fd, 3).unwrap();
    guest.call().fd_allocate(fd, 0, 2).unwrap();
    assert_eq!(guest.fstat(fd).unwrap().size, 3);
    guest.call().fd_allocate(fd, 2, 3).unwrap();
    assert_eq!(guest.read(fd, 9).unwrap(), "con\0\0");
    assert_eq!(guest.call().fd_filestat_set_size(fd, u64::MAX), fails(Errno::Inval));
    assert_eq!(guest.call().fd_allocate(fd, 0, 0), fails(Errno::Inval));
}

#[test]
fn advice_and_syncing_work_on_files() {
    let guest = Guest::new();
    let (call, fd) = (guest.call(), guest.open("file", 0, BOTH).unwrap());
    for advice in 0..6 {
        assert_eq!(call.fd_advise(fd, 0, 4, advice), Ok(()));
    }
    assert_eq!(call.fd_advise(fd, 0, 4, 6), fails(Errno::Inval));
    assert_eq!([call.fd_sync(fd), call.fd_datasync(fd), call.fd_sync(ROOT)], [Ok(()); 3]);
    assert_eq!([call.fd_sync(1), call.fd_datasync(1)], [fails(Errno::Inval); 2]);
}

#[test]
fn attributes_are_the_hosts() {
    let guest = Guest::new();
    let (host, attributes) = (fs::metadata(guest.host("file")).unwrap(), guest.stat(0, "file").unwrap());
    assert_eq!(
        [attributes.inode, attributes.file_type, attributes.links, attributes.size],
        [host.ino(), 4, 1, 8]
    );
    assert_eq!(attributes.modified as i64, host.mtime() * 1_000_000_000 + host.mtime_nsec());
    assert_eq!(guest.fstat(guest.open("file", 0, READ).unwrap()), Ok(attributes));
    assert_eq!(guest.stat(0, "."), guest.fstat(ROOT));
    assert_eq!(guest.stat(0, "folder/").unwrap().file_type, 3);
    assert_eq!(guest.stat(0, "missing"), fails(Errno::NoEnt));
}

#[test]
fn times_are_set_one_by_one() {
    let guest = Guest::new();
    let fd = guest.open("file", 0, READ).unwrap();
    let times = || guest.fstat(fd).map(|attributes| (attributes.accessed, attributes.modified)).unwrap();
    guest.call().fd_filestat_set_times(fd, 1_000_000_001, 2_000_000_002, 0b0101).unwrap();
    assert_eq!(times(), (1_000_000_001, 2_000_000_002));
    guest.set_times(FOLLOW, "file", 7, 0b0100).unwrap();
    assert_eq!(times(), (1_000_000_001, 7));
    guest.call().fd_filestat_set_times(fd, 0, 0, 0b0010).unwrap();
    assert!(matches!(times(), (1_600_000_000_000_000_000.., 7)));
    guest.set_times(0, "file", 5, 0b1001).unwrap();
    assert!(matches!(times(), (5, 1_600_000_000_000_000_000..)));
    guest.set_times(FOLLOW, ".", 9, 0b0100).unwrap();
    assert_eq!(guest.fstat(ROOT).unwrap().modified, 9);
    for which in [0b0011, 0b1100, 0b10000] {
        assert_eq!(guest.call().fd_filestat_set_times(fd, 0, 0, which), fails(Errno::Inval));
        assert_eq!(guest.set_times(0, "file", 0, which), fails(Errno::Inval));
    }
    assert_eq!(guest.set_times(FOLLOW, "missing", 0, 1), fails(Errno::NoEnt));
}

#[test]
fn an_unlinked_file_stays_open() {
    let guest = Guest::new();
    let fd = guest.open("file", 0, READ).unwrap();
    assert_eq!(guest.unlink("file/"), fails(Errno::NotDir));
    assert_eq!(guest.unlink("folder"), fails(Errno::IsDir));
    guest.unlink("file").unwrap();
    assert_eq!(guest.unlink("file"), fails(Errno::NoEnt));
    assert_eq!(guest.read(fd, 9).unwrap(), "contents");
}
