//! An entry of the class path: a DEX file by itself, or an APK, JAR or ZIP with several and with resources.

use seaglass_bytecode::{Archive, MAXIMUM_EXPANSION};

use super::{Bytes, Error, File, Result};

pub struct Package {
    /// In the order in which they are searched for a class.
    pub files: Vec<File>,
    archive: Option<Archive>,
}

impl Package {
    /// `name` names the package in errors. An archive may hold resources alone.
    pub fn open(name: &str, bytes: Bytes) -> Result<Self> {
        if File::is_dex(&bytes) {
            return Ok(Self { files: File::open(name, bytes)?, archive: None });
        } else if !Archive::is_archive(&bytes) {
            return Err(Error::new(name, "this is not a DEX file, nor an APK, JAR or ZIP archive"));
        }
        let archive = Archive::open(name, bytes)?;
        // As on Android, the first number that is missing ends the list.
        let entries = (1u32..).map(|number| match number {
            1 => "classes.dex".to_owned(),
            _ => format!("classes{number}.dex"),
        });
        let entries: Vec<_> = entries.map_while(|name| Some((archive.entry(&name)?.size(), name))).collect();
        let size = entries.iter().fold(0u64, |sum, (size, _)| sum.saturating_add(*size));
        if size > MAXIMUM_EXPANSION {
            let (size, limit) = (size.div_ceil(1 << 20), MAXIMUM_EXPANSION >> 20);
            let cause = format_args!("its DEX files expand to {size} MiB, past the limit of {limit} MiB");
            return Err(Error::new(name, cause));
        }
        let mut files = Vec::new();
        for (_, entry) in entries {
            let bytes = archive.read(&entry)?.expect("the entry was just found");
            files.extend(File::open(&format!("{name}!{entry}"), bytes)?);
        }
        Ok(Self { files, archive: Some(archive) })
    }

    /// An entry of the archive, by its path with no leading slash.
    pub fn resource(&self, path: &str) -> Result<Option<Bytes>> {
        self.archive.as_ref().map_or(Ok(None), |archive| archive.read(path))
    }
}
