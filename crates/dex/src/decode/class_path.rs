//! The class path: DEX files by themselves, and APK, JAR and ZIP archives with several and with resources.

use std::sync::Arc;

use seaglass_bytecode::{Archive, MAXIMUM_EXPANSION};

use super::{Bytes, ClassId, Error, File, Result};

#[derive(Clone, Default)]
pub struct ClassPath {
    /// In the order in which they are searched for a class.
    pub files: Vec<Arc<File>>,
    archives: Vec<Arc<Archive>>,
    /// How many of the files came from the first addition.
    own_files: Option<usize>,
}

/// Why bytes that are neither DEX nor an archive cannot be run.
fn other_format(bytes: &[u8]) -> &'static str {
    match bytes.first_chunk() {
        Some(b"\xca\xfe\xba\xbe") => "this is a Java class file; convert it to DEX with d8",
        Some(b"dey\n" | b"cdex" | b"vdex") => {
            "this is ODEX, VDEX or compact DEX, which a device made for itself; give the app's APK"
        }
        _ => "this is not a DEX file, nor an APK, JAR or ZIP archive",
    }
}

/// What to do with an archive that has no `classes.dex`.
fn advice(archive: &Archive) -> String {
    let find =
        |endings: &[&str]| archive.names().find(|name| endings.iter().any(|ending| name.ends_with(ending)));
    match (find(&[".class"]), find(&["base.apk"]).or_else(|| find(&[".apk", ".dex", ".hap", ".abc"]))) {
        (Some(_), _) => "; convert its Java class files to DEX with d8".into(),
        (None, Some(inner)) => format!("; unpack it, and give {inner}"),
        (None, None) => String::new(),
    }
}

impl ClassPath {
    /// Starts with a program's own file, which must have code.
    pub fn open(name: &str, bytes: Bytes) -> Result<Self> {
        let mut class_path = Self::default();
        class_path.add(name, bytes)?;
        match class_path.archives.first().filter(|_| class_path.files.is_empty()) {
            Some(archive) => {
                Err(Error::new(name, format_args!("the archive has no classes.dex{}", advice(archive))))
            }
            None => Ok(class_path),
        }
    }

    /// Adds a file at the end. `name` names it in errors. An archive may hold resources alone.
    pub fn add(&mut self, name: &str, bytes: Bytes) -> Result<()> {
        if File::is_dex(&bytes) {
            self.extend(File::open(name, bytes)?);
            return Ok(());
        } else if !Archive::is_archive(&bytes) {
            return Err(Error::new(name, other_format(&bytes)));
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
        self.extend(files);
        self.archives.push(Arc::new(archive));
        Ok(())
    }

    fn extend(&mut self, files: Vec<File>) {
        self.files.extend(files.into_iter().map(Arc::new));
        self.own_files.get_or_insert(self.files.len());
    }

    /// The files of the first addition, which is the program, and those of the rest, which are its libraries.
    pub fn split(&self) -> (&[Arc<File>], &[Arc<File>]) {
        self.files.split_at(self.own_files.unwrap_or(0))
    }

    /// The first definition of a class.
    pub fn find_class(&self, descriptor: &str) -> Option<(&File, ClassId)> {
        self.files.iter().find_map(|file| Some((&**file, file.find_class(descriptor)?)))
    }

    /// An archive's entry, by its path with no leading slash, after passing over `skip` others of that path.
    pub fn resource(&self, path: &str, skip: usize) -> Result<Option<Bytes>> {
        let archive = self.archives.iter().filter(|archive| archive.entry(path).is_some()).nth(skip);
        archive.map_or(Ok(None), |archive| archive.read(path))
    }
}
