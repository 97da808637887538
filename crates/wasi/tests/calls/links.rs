//! Hard and symbolic links that stay inside the folder.

use seaglass_wasi::Errno;

use crate::guest::*;

#[test]
fn a_symbolic_link_is_followed_on_request() {
    let guest = Guest::new();
    guest.symlink("../file", "folder/link").unwrap();
    assert_eq!(guest.stat(0, "folder/link").unwrap().file_type, 7);
    assert_eq!(guest.stat(FOLLOW, "folder/link"), guest.stat(0, "file"));
    assert_eq!(guest.read(guest.open("folder/link", 0, READ).unwrap(), 9).unwrap(), "contents");
    assert_eq!(guest.open_at(ROOT, 0, "folder/link", 0, READ, 0), fails(Errno::Loop));

    guest.set_times(0, "folder/link", 1, 0b0100).unwrap();
    guest.set_times(FOLLOW, "folder/link", 2, 0b0100).unwrap();
    assert_eq!(["folder/link", "file"].map(|path| guest.stat(0, path).unwrap().modified), [1, 2]);

    guest.unlink("folder/link").unwrap();
    assert!(guest.host("file").exists());
}

#[test]
fn a_link_to_a_directory_is_followed_before_a_slash() {
    let guest = Guest::new();
    guest.symlink("folder", "link").unwrap();
    guest.open("link", DIRECTORY, READ).unwrap();
    guest.open_at(ROOT, 0, "link/new", CREATE, WRITE, 0).unwrap();
    assert_eq!(guest.stat(0, "link/"), guest.stat(0, "folder"));
    assert_eq!(guest.rmdir("link"), fails(Errno::NotDir));
}

#[test]
fn broken_links_give_errors() {
    let guest = Guest::new();
    guest.symlink("loop", "loop").unwrap();
    guest.symlink("missing", "dangling").unwrap();
    assert_eq!(guest.open("loop", 0, READ), fails(Errno::Loop));
    assert_eq!(guest.open("dangling", 0, READ), fails(Errno::NoEnt));
    assert_eq!(guest.open("dangling", CREATE | EXCLUSIVE, WRITE), fails(Errno::Exist));
    assert_eq!(guest.symlink("anything", "file"), fails(Errno::Exist));
    assert_eq!(guest.symlink("anything", "new/"), fails(Errno::NoEnt));
}

#[test]
fn reading_a_link_cuts_it_to_the_buffer() {
    let guest = Guest::new();
    guest.symlink("some/target", "link").unwrap();
    assert_eq!(guest.readlink("link", 64).unwrap(), "some/target");
    assert_eq!(guest.readlink("link", 4).unwrap(), "some");
    assert_eq!(guest.readlink("file", 64), fails(Errno::Inval));
    assert_eq!(guest.readlink("missing", 64), fails(Errno::NoEnt));
}

#[test]
fn a_hard_link_names_the_same_file() {
    let guest = Guest::new();
    guest.symlink("file", "soft").unwrap();
    guest.link(0, "file", "folder/second").unwrap();
    guest.link(FOLLOW, "soft", "third").unwrap();
    guest.link(0, "soft", "soft-again").unwrap();
    assert_eq!(guest.stat(0, "third"), guest.stat(0, "file"));
    assert_eq!(guest.stat(0, "file").unwrap().links, 3);
    assert_eq!(guest.readlink("soft-again", 9).unwrap(), "file");
    assert_eq!(guest.link(0, "file", "third"), fails(Errno::Exist));
    assert_eq!(guest.link(0, "missing", "new"), fails(Errno::NoEnt));
    assert_eq!(guest.link(0, "folder", "new"), fails(Errno::Perm));
}
