//! The rights of a descriptor: which calls may use it.

bitflags::bitflags! {
    /// A set of rights, with the bits that WASI gives them.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Rights: u64 {
        const FD_DATASYNC = 1 << 0;
        const FD_READ = 1 << 1;
        const FD_SEEK = 1 << 2;
        const FD_FDSTAT_SET_FLAGS = 1 << 3;
        const FD_SYNC = 1 << 4;
        const FD_TELL = 1 << 5;
        const FD_WRITE = 1 << 6;
        const FD_ADVISE = 1 << 7;
        const FD_ALLOCATE = 1 << 8;
        const PATH_CREATE_DIRECTORY = 1 << 9;
        const PATH_CREATE_FILE = 1 << 10;
        const PATH_LINK_SOURCE = 1 << 11;
        const PATH_LINK_TARGET = 1 << 12;
        const PATH_OPEN = 1 << 13;
        const FD_READDIR = 1 << 14;
        const PATH_READLINK = 1 << 15;
        const PATH_RENAME_SOURCE = 1 << 16;
        const PATH_RENAME_TARGET = 1 << 17;
        const PATH_FILESTAT_GET = 1 << 18;
        const PATH_FILESTAT_SET_SIZE = 1 << 19;
        const PATH_FILESTAT_SET_TIMES = 1 << 20;
        const FD_FILESTAT_GET = 1 << 21;
        const FD_FILESTAT_SET_SIZE = 1 << 22;
        const FD_FILESTAT_SET_TIMES = 1 << 23;
        const PATH_SYMLINK = 1 << 24;
        const PATH_REMOVE_DIRECTORY = 1 << 25;
        const PATH_UNLINK_FILE = 1 << 26;
        const POLL_FD_READWRITE = 1 << 27;
        const SOCK_SHUTDOWN = 1 << 28;
        const SOCK_ACCEPT = 1 << 29;
    }
}

macro_rules! groups {
    ($($(#[$doc:meta])* $group:ident = $($right:ident)|+;)*) => {
        impl Rights {
            $($(#[$doc])* pub(crate) const $group: Self = Self::empty()$(.union(Self::$right))+;)*
        }
    };
}

groups! {
    /// What only a file that is open for writing can do.
    WRITING = FD_WRITE | FD_ALLOCATE | FD_FILESTAT_SET_SIZE;
    STREAM = FD_READ | FD_WRITE | FD_FDSTAT_SET_FLAGS | FD_FILESTAT_GET | POLL_FD_READWRITE;
    SOCKET = STREAM | SOCK_SHUTDOWN | SOCK_ACCEPT;
    /// What works on the contents of a file, and so not on a directory.
    CONTENTS = FD_READ | WRITING | FD_SEEK | FD_TELL | FD_ADVISE;
    FILE = STREAM | CONTENTS | FD_SYNC | FD_DATASYNC | FD_FILESTAT_SET_TIMES;
    /// What a read-only directory lacks. A second name for a file would be a way to write to it.
    CHANGING = WRITING | FD_FILESTAT_SET_TIMES | PATH_CREATE_DIRECTORY | PATH_CREATE_FILE | PATH_LINK_SOURCE
        | PATH_LINK_TARGET | PATH_RENAME_SOURCE | PATH_RENAME_TARGET | PATH_FILESTAT_SET_SIZE
        | PATH_FILESTAT_SET_TIMES | PATH_SYMLINK | PATH_REMOVE_DIRECTORY | PATH_UNLINK_FILE;
}

impl Rights {
    pub(crate) const DIRECTORY: Self =
        Self::all().difference(Self::CONTENTS).difference(Self::SOCK_SHUTDOWN).difference(Self::SOCK_ACCEPT);
}
