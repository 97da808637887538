//! Damaged DEX and Ark files: each is refused, or is read, compiled and run without a panic or a crash.
//!
//! `SEAGLASS_SEEDS=0..100000` makes a longer run, and `SEAGLASS_SAMPLES` lists other files to damage.

use seaglass::dex::{self, ClassPath};
use seaglass::{Config, Effort, Engine, Format, ark};
use seaglass_ir::testing::{Rng, seeds};
use std::ops::{ControlFlow, Range};
use std::time::Duration;

const SAMPLES: [&[u8]; 5] = [
    include_bytes!("../../../../examples/secrets.dex"),
    include_bytes!("../programs/commands.dex"),
    include_bytes!("../programs/calls.dex"),
    include_bytes!("../../../../examples/ledger.hap"),
    include_bytes!("../programs/uncaught.abc"),
];
const TIMEOUT: Duration = Duration::from_millis(200);

/// Where a DEX file's instructions are, by its map.
fn code_of_dex(file: &[u8]) -> Option<Range<usize>> {
    const CODE_ITEMS: usize = 0x2001;
    let word = |at: usize| u32::from_le_bytes(file[at..at + 4].try_into().unwrap()) as usize;
    let map = file.starts_with(b"dex").then(|| word(0x34))?;
    let item = (map + 4..).step_by(12).take(word(map)).find(|&item| word(item) == CODE_ITEMS)?;
    Some(word(item + 8)..word(item + 20))
}

fn damage(sample: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    // Most damage to the tables is seen at once, and never gets to the verifier.
    let range = code_of_dex(sample).filter(|_| rng.one_in(2)).unwrap_or(0..sample.len());
    for _ in 0..=rng.below(3) {
        let [at, other] = [(); 2].map(|()| range.start + rng.below(range.len() - 4));
        match rng.below(6) {
            0 => bytes[at] ^= 1 << rng.below(8),
            1 => bytes[at] = bytes[at].wrapping_add(rng.pick(&[1, 2, 16, 255])),
            2 => bytes[at] = rng.word() as u8,
            3 => bytes[at] = rng.pick(&[0, 0x7f, 0x80, 0xff]),
            4 => bytes.copy_within(other..other + 2, at & !1),
            _ => {
                let word: u32 = rng.pick(&[0, u32::MAX, 1 << 31, 0xffff, other as u32, sample.len() as u32]);
                bytes[at & !3..][..4].copy_from_slice(&word.to_le_bytes());
            }
        }
    }
    if rng.one_in(50) {
        bytes.truncate(rng.below(bytes.len()));
    }
    bytes
}

/// Each of these gives whether the file could be opened. What the guest then does is no matter.
fn try_dex(engine: &Engine, bytes: Vec<u8>) -> bool {
    let Ok(classes) = ClassPath::new(bytes) else { return false };
    drop(classes.inspect());
    classes.precompile(engine).expect("a method that does not verify compiles to an error");
    let builder = dex::Machine::builder(engine, &classes);
    for decoder in ["Decoder.bytes", "example.Secrets.decode"].iter().flat_map(|name| classes.method(name)) {
        builder.calls(&decoder, TIMEOUT, |_| ControlFlow::Continue(())).unwrap();
    }
    for class in classes.main_classes().iter().take(3) {
        let mut machine = builder.build().unwrap();
        machine.set_timeout(TIMEOUT);
        drop(machine.run_main(class, &["echo"]));
    }
    true
}

fn try_ark(engine: &Engine, bytes: Vec<u8>) -> bool {
    let Ok(program) = ark::Program::new(bytes) else { return false };
    drop(program.inspect());
    let mut machine = ark::Machine::builder(engine, &program).build().unwrap();
    machine.set_timeout(TIMEOUT);
    program.records().take(3).for_each(|record| drop(machine.run(record)));
    true
}

fn mutate(format: Format, count: u64, try_file: fn(&Engine, Vec<u8>) -> bool) {
    let mut samples: Vec<_> = match std::env::var_os("SEAGLASS_SAMPLES") {
        Some(paths) => std::env::split_paths(&paths).map(|path| std::fs::read(path).unwrap()).collect(),
        None => SAMPLES.map(Vec::from).into(),
    };
    samples.retain(|sample| Format::of(sample) == format);
    let (mut opened, mut refused) = (0, 0);
    for seed in seeds(count).take_while(|_| !samples.is_empty()) {
        eprintln!("seed {seed}");
        let (mut rng, mut config) = (Rng::new(seed), Config::new());
        config.max_heap(64 << 20).verify_compiler(true).jobs(1);
        config.effort(if rng.one_in(4) { Effort::Hot } else { Effort::Quick });
        let bytes = damage(&samples[rng.below(samples.len())], &mut rng);
        *if try_file(&Engine::new(&config).unwrap(), bytes) { &mut opened } else { &mut refused } += 1;
    }
    eprintln!("{format}: {opened} opened, {refused} refused");
    assert!(opened + refused < count || opened > 0 && refused > 0, "{opened} opened, {refused} refused");
}

#[test]
fn of_dex() {
    mutate(Format::Dex, 40, try_dex);
}

#[test]
fn of_ark() {
    mutate(Format::Ark, 100, try_ark);
}
