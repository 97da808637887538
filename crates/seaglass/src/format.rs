//! Telling a file's format by its contents.

use crate::Engine;
use crate::engine::CLASS_PATH_MAGIC;
use seaglass_bytecode::Archive;
use std::fmt;

/// Only the first two can be run. The DEX loader says what the others are, and what to do with them.
const DEX_AND_ITS_KIN: [&[u8]; 6] =
    [b"dex\n", CLASS_PATH_MAGIC, b"\xca\xfe\xba\xbe", b"dey\n", b"cdex", b"vdex"];

/// A kind of bytecode.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum Format {
    /// For [`Module`](crate::Module), as binary or text.
    WebAssembly,
    /// For `hsail::Module`. It is recognized only with the feature `hsail`.
    Hsail,
    /// For `dex::ClassPath`: a DEX file, or an APK, JAR or ZIP.
    Dex,
    /// For `ark::Program`: an `.abc` file, or a `.hap`.
    Ark,
}

impl Format {
    /// What `bytes` claim to be, or to be precompiled from. Whatever claims nothing else is WebAssembly, whose
    /// text has no mark. The start of a file is enough, unless it is a zip archive.
    pub fn of(bytes: &[u8]) -> Self {
        #[cfg(feature = "hsail")]
        if crate::hsail::Module::recognizes(bytes) {
            return Self::Hsail;
        }
        if DEX_AND_ITS_KIN.iter().any(|magic| bytes.starts_with(magic)) {
            Self::Dex
        } else if bytes.starts_with(b"PANDA\0\0\0") {
            Self::Ark
        } else if !bytes.starts_with(b"\0asm")
            && Engine::detect_precompiled(bytes).is_none()
            && Archive::is_archive(bytes)
        {
            let has = |name| Archive::has_entry(bytes, name);
            if !has("classes.dex") && (has("ets/modules.abc") || has("module.json")) {
                Self::Ark
            } else {
                Self::Dex
            }
        } else {
            Self::WebAssembly
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::WebAssembly => "WebAssembly",
            Self::Hsail => "HSAIL",
            Self::Dex => "DEX",
            Self::Ark => "Ark bytecode",
        })
    }
}
