//! Making, removing, renaming and listing.

use std::fs;

use seaglass_wasi::Errno;

use crate::guest::*;

struct Entry {
    name: String,
    inode: u64,
    file_type: u64,
}

/// Lists as wasi-libc does: an entry that is cut short is asked for again, with more room if it came first.
fn list(guest: &Guest, fd: u32, mut capacity: u32, mut each: impl FnMut(Entry)) {
    let (buffer, used) = (guest.reserve(8192), guest.reserve(4));
    let mut cookie = 0;
    loop {
        guest.call().fd_readdir(fd, buffer, capacity, cookie, used).unwrap();
        let (mut at, end) = (buffer, buffer + guest.u32(used));
        while at + 24 <= end && at + 24 + guest.u32(at + 16) <= end {
            let [next, inode, rest] = guest.words(at);
            each(Entry { name: guest.text(at + 24, rest as u32), inode, file_type: rest >> 32 });
            (cookie, at) = (next, at + 24 + rest as u32);
        }
        if guest.u32(used) < capacity {
            return;
        }
        if at == buffer {
            capacity += 1;
        }
    }
}

fn names(guest: &Guest, fd: u32, capacity: u32) -> Vec<String> {
    let mut names = Vec::new();
    list(guest, fd, capacity, |entry| names.push(entry.name));
    names.sort();
    names
}

#[test]
fn a_listing_is_complete_at_any_buffer_length() {
    let guest = Guest::new();
    let mut expected: Vec<_> = (0..1500).map(|index| format!("{index}{}", "x".repeat(index % 50))).collect();
    expected.push("y".repeat(255));
    for name in &expected {
        fs::hard_link(guest.host("file"), guest.host("folder").join(name)).unwrap();
    }
    expected.extend([".", ".."].map(String::from));
    expected.sort();
    let fd = guest.open("folder", DIRECTORY, READ).unwrap();
    for capacity in [0, 1, 24, 25, 26, 51, 128, 4096] {
        assert!(names(&guest, fd, capacity) == expected, "with {capacity} bytes");
    }
}

#[test]
fn entries_have_types_and_inodes() {
    let guest = Guest::new();
    guest.host_symlink("file", "link");
    let mut types = Vec::new();
    list(&guest, ROOT, 4096, |entry| {
        let path = if entry.name == ".." { "." } else { &entry.name };
        assert_eq!(entry.inode, guest.stat(0, path).unwrap().inode);
        types.push(format!("{} {}", entry.name, entry.file_type));
    });
    types.sort();
    assert_eq!(types, [". 3", ".. 3", "file 4", "folder 3", "link 7"]);
}

#[test]
fn deleting_while_listing_misses_nothing_and_rewinding_sees_it() {
    let guest = Guest::new();
    for index in 0..200 {
        fs::write(guest.host(&format!("folder/{index}")), "").unwrap();
    }
    let fd = guest.open("folder", DIRECTORY, READ).unwrap();
    list(&guest, fd, 100, |entry| {
        if entry.file_type == 4 {
            guest.unlink(&format!("folder/{}", entry.name)).unwrap();
        }
    });
    assert_eq!(names(&guest, fd, 100), [".", ".."]);
}

#[test]
fn listing_needs_a_directory_and_ends_at_any_later_cookie() {
    let guest = Guest::new();
    let readdir = |fd, cookie| guest.returning(|call, used| call.fd_readdir(fd, 1000, 1000, cookie, used));
    assert_eq!([readdir(ROOT, 4), readdir(ROOT, u64::MAX)], [Ok(0); 2]);
    assert_eq!(readdir(guest.open("file", 0, READ).unwrap(), 0), fails(Errno::NotDir));
    assert_eq!(readdir(9, 0), fails(Errno::BadF));
}

#[test]
fn directories_come_and_go() {
    let guest = Guest::new();
    guest.mkdir("folder/inner/").unwrap();
    assert!(guest.host("folder/inner").is_dir());
    assert_eq!([guest.mkdir("folder"), guest.mkdir("file"), guest.mkdir(".")], [fails(Errno::Exist); 3]);
    assert_eq!(
        [guest.mkdir("missing/inner"), guest.mkdir(""), guest.rmdir("missing")],
        [fails(Errno::NoEnt); 3]
    );
    assert_eq!([guest.rmdir("file"), guest.rmdir("file/")], [fails(Errno::NotDir); 2]);
    assert_eq!(guest.rmdir("folder"), fails(Errno::NotEmpty));
    assert_eq!(guest.rmdir("."), fails(Errno::Inval));
    guest.rmdir("folder/inner//").unwrap();
    guest.rmdir("folder").unwrap();
    assert!(!guest.host("folder").exists());
}

#[test]
fn renaming_follows_posix() {
    let guest = Guest::new();
    assert_eq!(guest.rename("missing", "new"), fails(Errno::NoEnt));
    assert_eq!(guest.rename("file", "folder"), fails(Errno::IsDir));
    for (old, new) in [("folder", "file"), ("file/", "new"), ("file", "new/")] {
        assert_eq!(guest.rename(old, new), fails(Errno::NotDir));
    }
    assert_eq!(guest.rename("folder", "folder/inner"), fails(Errno::Inval));
    guest.rename("file", "folder/moved").unwrap();
    guest.rename("folder/", "renamed/").unwrap();
    assert_eq!(fs::read(guest.host("renamed/moved")).unwrap(), b"contents");
    guest.mkdir("empty").unwrap();
    assert_eq!(guest.rename("empty", "renamed"), fails(Errno::NotEmpty));
}
