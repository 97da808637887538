//! Runs the programs in `features` and `library`, each of which must print the text beside it.

mod limits;
mod tiers;

use seaglass_ark::decode::{Bytes, Package};
use seaglass_ark::{Config, Failure, Machine};
use seaglass_runtime::Strategy;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

#[derive(Clone, Default)]
struct Output(Arc<Mutex<Vec<u8>>>);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(name)
}

/// A machine for a file, and the record to run: the only one, or that with the file's name.
fn load(file: &Path, config: Config) -> (Machine, String) {
    let name = file.file_stem().unwrap().to_str().unwrap();
    let Package { file, entry } = Package::open(name, Bytes::from(std::fs::read(file).unwrap())).unwrap();
    let entry = entry.map_or(name, |record| &file.record(record).name).to_owned();
    (Machine::new(Arc::new(file), config).unwrap(), entry)
}

/// What is wrong with a run of a program.
fn fault(file: &Path, mode: fn(&mut Config)) -> Option<String> {
    let output = Output::default();
    let mut config = Config { stdout: Box::new(output.clone()), ..Config::default() };
    mode(&mut config);
    // To verify all that is forced hot would take half as long again. The tests of the tiers verify hot code.
    config.options.verify = config.options.strategy != Strategy::TieredAtOnce;
    let (mut machine, entry) = load(file, config);
    match (machine.run(&entry), file.ends_with("uncaught.abc")) {
        (Ok(_), false) => {}
        (Err(Failure::Uncaught { message, .. }), true) if message.starts_with("TypeError") => {}
        (outcome, _) => return Some(format!("it ends with {outcome:?}")),
    }
    let expected = std::fs::read_to_string(file.with_extension("expected")).unwrap();
    let printed = String::from_utf8(output.0.lock().unwrap().clone()).unwrap();
    let lines = printed.lines().zip(expected.lines()).filter(|(printed, expected)| printed != expected);
    let differences =
        lines.map(|(printed, expected)| format!("\n  printed  {printed}\n  expected {expected}"));
    (printed != expected).then(|| format!("it prints other text{}", differences.take(5).collect::<String>()))
}

fn check(folder: &str, mode: fn(&mut Config)) {
    let files = std::fs::read_dir(path(folder)).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = files.filter(|file| file.extension() == Some("abc".as_ref())).collect();
    assert!(!files.is_empty());
    let faults: Vec<_> =
        files.iter().filter_map(|file| Some(format!("{}: {}", file.display(), fault(file, mode)?))).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn plain(_: &mut Config) {}

fn quick(config: &mut Config) {
    config.options.strategy = Strategy::Ahead(seaglass_runtime::Effort::Quick);
}

fn hot(config: &mut Config) {
    config.options.strategy = Strategy::TieredAtOnce;
}

fn deoptimizing(config: &mut Config) {
    hot(config);
    config.forces_deoptimization = true;
    config.heap.stress = true;
}

fn collecting(config: &mut Config) {
    config.heap.stress = true;
}

macro_rules! modes {
    ($($mode:ident)*) => {$(
        mod $mode {
            #[test]
            fn features() {
                super::check("features", super::$mode);
            }

            #[test]
            fn library() {
                super::check("library", super::$mode);
            }
        }
    )*};
}

modes!(plain quick hot deoptimizing collecting);
