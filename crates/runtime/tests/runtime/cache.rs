//! The disk cache.

use crate::front_end::{Closures, Instance, QUICK, options};
use seaglass_runtime::{Cache, Effort, Program, Strategy};
use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

/// Runs the third of a chain of `len` functions, and says which were translated, and where the entry is.
fn run(cache: &Cache, len: u32, strategy: Strategy) -> (Vec<u32>, PathBuf) {
    let (front_end, options) = (Arc::new(Closures::chain(len)), options(strategy));
    let entry = cache.entry(&[&len.to_le_bytes()], &options);
    let path = entry.path().to_owned();
    let program = Program::new(front_end.clone(), &options, Some(entry)).unwrap();
    assert_eq!(Instance::of(&program, &front_end).call(2, 10), 23);
    drop(program);
    let mut translated: Vec<_> = front_end.take_requests().iter().map(|request| request.0).collect();
    translated.sort();
    translated.dedup();
    (translated, path)
}

#[test]
fn a_second_run_compiles_nothing_unless_its_key_differs() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(folder.path().join("new/cache"), Cache::DEFAULT_LIMIT);
    for (len, strategy) in [(3, QUICK), (4, QUICK), (3, Strategy::Ahead(Effort::Hot))] {
        assert_eq!(run(&cache, len, strategy).0.len(), len as usize);
        assert_eq!(run(&cache, len, strategy).0, []);
    }
    let entry = |inputs: &[&[u8]]| cache.entry(inputs, &options(QUICK)).path().to_owned();
    assert_ne!(entry(&[b"ab", b"c"]), entry(&[b"a", b"bc"]));
}

#[test]
fn tiered_runs_keep_the_functions_that_they_used() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(folder.path(), Cache::DEFAULT_LIMIT);
    assert_eq!(run(&cache, 5, Strategy::Tiered).0, [0, 1, 2]);
    assert_eq!(run(&cache, 5, Strategy::Tiered).0, []);

    let (front_end, options) = (Arc::new(Closures::chain(5)), options(Strategy::Tiered));
    let program =
        Program::new(front_end.clone(), &options, Some(cache.entry(&[&5u32.to_le_bytes()], &options)));
    assert_eq!(Instance::of(&program.unwrap(), &front_end).call(3, 10), 26);
    assert_eq!(front_end.take_requests()[0], (3, Effort::Quick, None));
}

#[test]
fn a_damaged_entry_costs_one_recompile() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(folder.path(), Cache::DEFAULT_LIMIT);
    let damages: [fn(&mut Vec<u8>); 4] = [
        Vec::clear,
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| *bytes.iter_mut().rev().skip(4).find(|byte| **byte != 0).unwrap() ^= 1,
        |bytes| bytes.push(0),
    ];
    for strategy in [QUICK, Strategy::Tiered] {
        let (_, path) = run(&cache, 3, strategy);
        for damage in damages {
            let mut bytes = fs::read(&path).unwrap();
            damage(&mut bytes);
            fs::write(&path, bytes).unwrap();
            assert_eq!([run(&cache, 3, strategy).0.len(), run(&cache, 3, strategy).0.len()], [3, 0]);
        }
        fs::set_permissions(&path, Permissions::from_mode(0o666)).unwrap();
        assert_eq!(run(&cache, 3, strategy).0.len(), 3, "others could have written it");
        fs::copy(run(&cache, 4, strategy).1, &path).unwrap();
        assert_eq!(run(&cache, 3, strategy).0.len(), 3, "it is another program's");
    }
}

#[test]
fn a_cache_that_cannot_be_written_is_no_error() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let cache = Cache::new(file.path().join("cache"), Cache::DEFAULT_LIMIT);
    for strategy in [QUICK, QUICK, Strategy::Tiered, Strategy::Tiered] {
        assert_eq!(run(&cache, 3, strategy).0, [0, 1, 2]);
    }
}

#[test]
fn the_least_recently_used_entries_go_first() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(folder.path(), 2 * 64 * 1024);
    let age = |path: PathBuf, hours: u64| {
        let file = File::options().create(true).append(true).open(&path).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(3600 * hours)).unwrap();
        path
    };
    let oldest = age(run(&cache, 3, Strategy::Tiered).1, 3);
    let older = age(run(&cache, 4, Strategy::Tiered).1, 2);
    let abandoned = age(folder.path().join(".seaglass-unfinished-1-1"), 2);
    let foreign = age(folder.path().join("notes.txt"), 9);
    run(&cache, 3, Strategy::Tiered);
    let (_, newest) = run(&cache, 5, Strategy::Tiered);
    assert_eq!(
        [oldest, older, abandoned, foreign, newest].map(|path| path.exists()),
        [true, false, false, true, true]
    );
}

#[test]
fn writers_readers_and_trimming_may_race() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(folder.path(), 3 * 64 * 1024);
    let rounds = || (0..20).for_each(|round| drop(run(&cache, 3 + round % 5, QUICK)));
    std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(rounds))));
    assert!((1..=3).contains(&fs::read_dir(&folder).unwrap().count()));
}
