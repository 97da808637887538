//! Descriptor numbers, preopened names, flags and rights.

use seaglass_wasi::{Access, Errno, Rights};

use crate::guest::*;

#[test]
fn only_preopened_directories_have_a_name() {
    let guest = Guest::new();
    assert_eq!(guest.returning_words(|call, result| call.fd_prestat_get(ROOT, result)), Ok([6 << 32]));
    guest.call().fd_prestat_dir_name(ROOT, 100, 10).unwrap();
    assert_eq!(guest.get(100, 7), b"/guest\xaa");
    assert_eq!(guest.call().fd_prestat_dir_name(ROOT, 100, 5), fails(Errno::NameTooLong));
    for fd in [0, guest.open("folder", DIRECTORY, READ).unwrap(), 5] {
        assert_eq!(guest.call().fd_prestat_get(fd, 0), fails(Errno::BadF));
        assert_eq!(guest.call().fd_prestat_dir_name(fd, 0, 9), fails(Errno::BadF));
    }
}

#[test]
fn the_lowest_free_number_is_next() {
    let guest = Guest::new();
    let open = || guest.open("file", 0, READ).unwrap();
    assert_eq!([open(), open(), open()], [4, 5, 6]);
    for fd in [5, 4] {
        guest.call().fd_close(fd).unwrap();
        assert_eq!(guest.call().fd_close(fd), fails(Errno::BadF));
        assert_eq!(guest.read(fd, 1), fails(Errno::BadF));
    }
    assert_eq!([open(), open(), open()], [4, 5, 7]);
}

#[test]
fn renumbering_replaces_an_open_descriptor() {
    let guest = Guest::new();
    let (call, fd) = (guest.call(), guest.open("file", 0, READ).unwrap());
    assert_eq!([call.fd_renumber(fd, u32::MAX), call.fd_renumber(9, fd)], [fails(Errno::BadF); 2]);
    call.fd_renumber(fd, fd).unwrap();
    call.fd_renumber(fd, 0).unwrap();
    assert_eq!(guest.read(0, 9).unwrap(), "contents");
    assert_eq!(guest.status(fd), fails(Errno::BadF));
}

#[test]
fn sync_flags_are_fixed_at_opening() {
    const SYNC: u32 = 16;
    let guest = Guest::new();
    let fd = guest.open_at(ROOT, 0, "file", 0, WRITE, SYNC).unwrap();
    guest.call().fd_fdstat_set_flags(fd, SYNC | NONBLOCK).unwrap();
    assert_eq!(guest.call().fd_fdstat_set_flags(fd, 0), fails(Errno::NotSup));
    assert_eq!(guest.call().fd_fdstat_set_flags(fd, 32), fails(Errno::Inval));
    assert_eq!(guest.status(fd).unwrap().flags, SYNC | NONBLOCK);
}

#[test]
fn a_directory_is_no_file() {
    let guest = Guest::new();
    let fd = guest.open("folder", DIRECTORY, READ | Rights::FD_SEEK).unwrap();
    let status = guest.status(fd).unwrap();
    assert_eq!(status.file_type, 3);
    assert!(status.rights.contains(Rights::FD_READDIR | Rights::PATH_OPEN));
    assert!(!status.rights.intersects(BOTH | Rights::FD_SEEK));
    assert_eq!(status.inheriting, Rights::all());
    assert_eq!(guest.read(fd, 1), fails(Errno::BadF));
    assert_eq!(guest.write(fd, "x"), fails(Errno::BadF));
    assert_eq!(guest.seek(fd, 0, 1), fails(Errno::BadF));
    assert_eq!(guest.call().fd_filestat_set_size(fd, 0), fails(Errno::BadF));
}

fn give_up(guest: &Guest, fd: u32, rights: Rights, inheriting: Rights) {
    let status = guest.status(fd).unwrap();
    let (rights, inheriting) = (status.rights - rights, status.inheriting - inheriting);
    guest.call().fd_fdstat_set_rights(fd, rights.bits(), inheriting.bits()).unwrap();
    assert_eq!(guest.status(fd), Ok(Status { rights, inheriting, ..status }));
}

type Attempt = fn(&Guest, u32) -> Result;

#[test]
fn each_right_over_a_file_guards_its_call() {
    let attempts: [(Rights, Errno, Attempt); 11] = [
        (READ, Errno::BadF, |guest, fd| guest.read(fd, 1).map(drop)),
        (WRITE, Errno::BadF, |guest, fd| guest.write(fd, "x").map(drop)),
        (Rights::FD_ALLOCATE, Errno::BadF, |guest, fd| guest.call().fd_allocate(fd, 0, 1)),
        (Rights::FD_FILESTAT_SET_SIZE, Errno::BadF, |guest, fd| guest.call().fd_filestat_set_size(fd, 1)),
        (Rights::FD_SEEK, Errno::NotCapable, |guest, fd| guest.seek(fd, 1, 0).map(drop)),
        (Rights::FD_SYNC, Errno::NotCapable, |guest, fd| guest.call().fd_sync(fd)),
        (Rights::FD_DATASYNC, Errno::NotCapable, |guest, fd| guest.call().fd_datasync(fd)),
        (Rights::FD_ADVISE, Errno::NotCapable, |guest, fd| guest.call().fd_advise(fd, 0, 0, 0)),
        (Rights::FD_FDSTAT_SET_FLAGS, Errno::NotCapable, |guest, fd| guest.call().fd_fdstat_set_flags(fd, 0)),
        (Rights::FD_FILESTAT_GET, Errno::NotCapable, |guest, fd| guest.fstat(fd).map(drop)),
        (Rights::FD_FILESTAT_SET_TIMES, Errno::NotCapable, |guest, fd| {
            guest.call().fd_filestat_set_times(fd, 0, 0, 1)
        }),
    ];
    let guest = Guest::new();
    for (right, errno, attempt) in attempts {
        let fd = guest.open("file", 0, BOTH).unwrap();
        assert_eq!(attempt(&guest, fd), Ok(()), "{right:?}");
        give_up(&guest, fd, right, Rights::empty());
        assert_eq!(attempt(&guest, fd), fails(errno), "{right:?}");
        assert_eq!(guest.seek(fd, 0, 1).map(drop), Ok(()));
        assert_eq!(guest.call().fd_fdstat_set_rights(fd, right.bits(), 0), fails(Errno::NotCapable));
    }
}

const CHANGES: [(Rights, Attempt); 11] = [
    (Rights::PATH_CREATE_FILE, |guest, _| guest.open("new", CREATE, READ).map(drop)),
    (Rights::PATH_FILESTAT_SET_SIZE, |guest, _| guest.open("file", TRUNCATE, READ).map(drop)),
    (Rights::PATH_FILESTAT_SET_TIMES, |guest, _| guest.set_times(0, "file", 0, 1)),
    (Rights::PATH_CREATE_DIRECTORY, |guest, _| guest.mkdir("new")),
    (Rights::PATH_REMOVE_DIRECTORY, |guest, _| guest.rmdir("folder")),
    (Rights::PATH_UNLINK_FILE, |guest, _| guest.unlink("file")),
    (Rights::PATH_RENAME_SOURCE, |guest, _| guest.rename("file", "new")),
    (Rights::PATH_RENAME_TARGET, |guest, _| guest.rename("file", "new")),
    (Rights::PATH_LINK_SOURCE, |guest, _| guest.link(0, "file", "new")),
    (Rights::PATH_LINK_TARGET, |guest, _| guest.link(0, "file", "new")),
    (Rights::PATH_SYMLINK, |guest, _| guest.symlink("file", "new")),
];

#[test]
fn each_right_over_a_directory_guards_its_call() {
    let reads: [(Rights, Attempt); 4] = [
        (Rights::PATH_OPEN, |guest, _| guest.open("file", 0, READ).map(drop)),
        (Rights::PATH_FILESTAT_GET, |guest, _| guest.stat(0, "file").map(drop)),
        (Rights::PATH_READLINK, |guest, _| guest.readlink("file", 9).map(drop)),
        (Rights::FD_READDIR, |guest, fd| guest.call().fd_readdir(fd, 0, 0, 0, 0)),
    ];
    for (right, attempt) in CHANGES.into_iter().chain(reads) {
        let guest = Guest::new();
        give_up(&guest, ROOT, right, Rights::empty());
        assert_eq!(attempt(&guest, ROOT), fails(Errno::NotCapable), "{right:?}");
    }
}

#[test]
fn rights_that_are_not_inherited_stay_lost() {
    let guest = Guest::new();
    give_up(&guest, ROOT, Rights::empty(), WRITE | Rights::FD_SEEK);
    let again = guest.open(".", DIRECTORY, READ).unwrap();
    for fd in [ROOT, again] {
        assert_eq!(guest.open_at(fd, 0, "file", 0, WRITE, 0), fails(Errno::NotCapable));
        let file = guest.open_at(fd, 0, "file", 0, READ | Rights::FD_SEEK, 0).unwrap();
        assert_eq!(guest.seek(file, 1, 0), fails(Errno::NotCapable));
    }
}

#[test]
fn a_read_only_directory_cannot_be_changed() {
    let guest = Guest::with_access(Access::ReadOnly, |_| {});
    for (right, attempt) in CHANGES {
        assert_eq!(attempt(&guest, ROOT), fails(Errno::NotCapable), "{right:?}");
    }
    assert_eq!(guest.open("file", 0, WRITE), fails(Errno::NotCapable));
    let folder = guest.open("folder", DIRECTORY, READ).unwrap();
    assert_eq!(guest.open_at(folder, 0, "new", CREATE, READ, 0), fails(Errno::NotCapable));
    let file = guest.open("file", 0, READ).unwrap();
    assert_eq!(guest.call().fd_filestat_set_times(file, 0, 0, 1), fails(Errno::NotCapable));
    assert_eq!(guest.read(file, 9).unwrap(), "contents");
}
