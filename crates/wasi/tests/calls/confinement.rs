//! Each way of leaving a folder, tried with each call that takes a path.

use std::fs;
use std::os::unix::fs::MetadataExt;

use seaglass_wasi::Errno;

use crate::guest::*;

/// A guest whose folder has the neighbour `outside`, which holds `secret`, `empty` and `link`.
fn guest_with_neighbour() -> Guest {
    let guest = Guest::new();
    fs::create_dir_all(guest.host("../outside/empty")).unwrap();
    fs::write(guest.host("../outside/secret"), "secret").unwrap();
    guest.host_symlink("secret", "../outside/link");
    guest
}

/// Enough of the neighbour's state to show any change.
fn neighbour(guest: &Guest) -> Vec<String> {
    let describe = |entry: fs::DirEntry| {
        let metadata = entry.metadata().unwrap();
        format!("{:?} {} {} {:?}", entry.file_name(), metadata.len(), metadata.nlink(), metadata.modified())
    };
    fs::read_dir(guest.host("../outside")).unwrap().map(|entry| describe(entry.unwrap())).collect()
}

#[test]
fn no_call_follows_a_path_out() {
    let guest = guest_with_neighbour();
    let absolute = guest.host("../outside").canonicalize().unwrap();
    guest.host_symlink(&absolute, "absolute");
    guest.host_symlink("relative", "chained");
    guest.symlink("../outside", "relative").unwrap();
    guest.symlink("..", "folder/up").unwrap();
    // This link points inside where it is made, and outside once it is moved.
    guest.symlink("../outside", "folder/moved").unwrap();
    guest.rename("folder/moved", "moved").unwrap();
    let before = neighbour(&guest);

    let ways = [
        "../outside",
        "folder/../../outside",
        ".//./../outside",
        "../root/../outside",
        absolute.to_str().unwrap(),
        "absolute",
        "relative",
        "chained",
        "folder/up/../outside",
        "moved",
    ];
    for way in ways {
        let [secret, empty, link, new, slash] =
            ["secret", "empty", "link", "new", ""].map(|name| format!("{way}/{name}"));
        let outcomes = [
            guest.open(way, DIRECTORY, READ).map(drop),
            guest.open_at(ROOT, 0, &slash, 0, READ, 0).map(drop),
            guest.open(&secret, 0, READ).map(drop),
            guest.open(&secret, TRUNCATE, WRITE).map(drop),
            guest.open(&new, CREATE, WRITE).map(drop),
            guest.stat(0, &secret).map(drop),
            guest.stat(0, &slash).map(drop),
            guest.stat(FOLLOW, way).map(drop),
            guest.set_times(0, &secret, 1, 0b0101),
            guest.set_times(0, &slash, 1, 0b0101),
            guest.set_times(FOLLOW, &secret, 1, 0b0101),
            guest.mkdir(&new),
            guest.rmdir(&empty),
            guest.unlink(&secret),
            guest.rename(&secret, "taken"),
            guest.rename("file", &new),
            guest.link(0, &secret, "taken"),
            guest.link(FOLLOW, &secret, "taken"),
            guest.link(0, "file", &new),
            guest.symlink("file", &new),
            guest.readlink(&link, 64).map(drop),
        ];
        assert_eq!(outcomes, [fails(Errno::Perm); 21], "by {way}");
    }
    assert_eq!(neighbour(&guest), before);
}

#[test]
fn no_call_follows_a_last_link_out() {
    let guest = guest_with_neighbour();
    guest.symlink("../outside/secret", "secret").unwrap();
    guest.symlink("../outside/new", "new").unwrap();
    guest.symlink("../outside", "outside").unwrap();
    let before = neighbour(&guest);
    let outcomes = [
        guest.open("secret", 0, READ).map(drop),
        guest.open("secret", TRUNCATE, WRITE).map(drop),
        guest.open("new", CREATE, WRITE).map(drop),
        guest.stat(FOLLOW, "secret").map(drop),
        guest.set_times(FOLLOW, "secret", 1, 0b0101),
        guest.link(FOLLOW, "secret", "taken"),
    ];
    assert_eq!(outcomes, [fails(Errno::Perm); 6]);
    assert_eq!([guest.rename("outside/", "taken"), guest.rmdir("outside/")], [fails(Errno::NotDir); 2]);
    assert_eq!(guest.mkdir("new/"), fails(Errno::Exist));
    guest.unlink("secret").unwrap();
    assert_eq!(neighbour(&guest), before);
}

#[test]
fn the_parent_and_the_root_are_out_of_reach() {
    let guest = Guest::new();
    for path in ["..", "../", "folder/../..", "/", "//"] {
        assert_eq!(guest.open(path, 0, READ), fails(Errno::Perm), "{path}");
        assert_eq!(guest.stat(0, path), fails(Errno::Perm), "{path}");
        assert_eq!(guest.set_times(0, path, 1, 1), fails(Errno::Perm), "{path}");
        assert_eq!(guest.rmdir(path), fails(Errno::Perm), "{path}");
    }
    assert_eq!(guest.symlink("/", "link"), fails(Errno::Perm));
    let folder = guest.open("folder", DIRECTORY, READ).unwrap();
    assert_eq!(guest.open_at(folder, FOLLOW, "../file", 0, READ, 0), fails(Errno::Perm));
}

#[test]
fn a_directory_on_standard_input_opens_nothing() {
    let elsewhere = guest_with_neighbour();
    let directory = fs::File::open(elsewhere.host("../outside")).unwrap();
    let guest = Guest::with(|builder| builder.standard_stream(0, host_stream(directory)));
    assert_eq!(guest.open_at(0, 0, "secret", 0, READ, 0), fails(Errno::NotCapable));
    assert_eq!(guest.call().fd_readdir(0, 0, 100, 0, 0), fails(Errno::NotCapable));
}
