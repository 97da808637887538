//! Compiles and runs programs for the machine, and remembers what is worth keeping between calls.

use std::mem::MaybeUninit;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::program::{Flags, Found, Program, Verdict};
use crate::library::poll;
use crate::prelude::*;
use crate::value::Cell;

/// When this many programs are kept, all are dropped.
const MAX_PROGRAMS: usize = 2048;
/// A shorter subject is quickly copied, and does not displace the copy of a longer one.
const LONG_SUBJECT: usize = 256;
/// How much of a pattern an error shows.
const MAX_QUOTED: usize = 1000;
/// The matcher refuses deeper patterns, and takes at most so many bytes of stack for each level.
const MAX_NESTING: usize = 256;
const LEVEL_SIZE: usize = 8 << 10;
const POLL_INTERVAL: Duration = Duration::from_millis(2);

#[derive(Default)]
pub struct Memory {
    /// A literal is compiled from its source each time that it is evaluated. By the hash of the source: the
    /// source, and the program as data of the host.
    programs: FxHashMap<(u32, Flags), [Root; 2]>,
    /// A long subject, and its units in two bytes each.
    widened: Option<(Root, Arc<[u16]>)>,
    /// For `RegExp.$1` and its like: the last match, and the cell of its subject.
    pub last: Option<(Cell, Found)>,
    /// The class of what `exec` returns.
    pub match_class: Class,
    worker: Option<Worker>,
}

/// How deeply the groups of a pattern nest, and with the flag `v` its classes.
fn nesting(source: Text, flags: Flags) -> usize {
    let (mut units, mut groups, mut classes, mut deepest) = (source.units(), 0usize, 0, 0);
    while let Some(unit) = units.next() {
        match u8::try_from(unit) {
            Ok(b'\\') => _ = units.next(),
            Ok(b'[') if classes == 0 || flags.has('v') => classes += 1,
            Ok(b']') if classes > 0 => classes -= 1,
            Ok(b'(') if classes == 0 => groups += 1,
            Ok(b')') if classes == 0 => groups = groups.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(groups + classes);
    }
    deepest
}

/// The matcher's parser recurses without asking for room, so this goes as deep first.
#[inline(never)]
fn check_stack_for(vm: &Machine, levels: usize) -> Result<()> {
    let frame = MaybeUninit::<[u8; LEVEL_SIZE]>::uninit();
    vm.check_stack()?;
    let outcome = levels.checked_sub(1).map_or(Ok(()), |levels| check_stack_for(vm, levels));
    std::hint::black_box(&frame);
    outcome
}

/// The cell that holds the program, or a `SyntaxError`.
pub fn compile(vm: &mut Machine, source: Str, flags: Flags) -> Result<Value> {
    let key = (vm.hash(source.into()), flags);
    if let Some([known, program]) = vm.library.regexps.programs.get(&key)
        && vm.strict_equals(vm.rooted(known), source.into())
    {
        return Ok(vm.rooted(program));
    }
    check_stack_for(vm, nesting(vm.text(source), flags).min(MAX_NESTING))?;
    let program = Program::new(vm.text(source), flags).map_err(|cause| {
        vm.syntax_error(format!(
            "Invalid regular expression: /{}/{}: {cause}",
            vm.text(source).slice(0..vm.string_length(source).min(MAX_QUOTED)),
            flags.letters()
        ))
    })?;
    let program = vm.new_host(Arc::new(program)).into();
    let roots = [vm.root(source.into()), vm.root(program)];
    let programs = &mut vm.library.regexps.programs;
    if programs.len() == MAX_PROGRAMS {
        programs.clear();
    }
    programs.insert(key, roots);
    Ok(program)
}

fn widened(vm: &mut Machine, subject: Str) -> Arc<[u16]> {
    if let Some((known, units)) = &vm.library.regexps.widened
        && vm.same(vm.rooted(known), subject)
    {
        return units.clone();
    }
    let units: Arc<[u16]> = match vm.text(subject) {
        Text::Latin1(bytes) => bytes.iter().map(|&byte| byte.into()).collect(),
        Text::Utf16(units) => units.into(),
    };
    if units.len() >= LONG_SUBJECT {
        vm.library.regexps.widened = Some((vm.root(subject.into()), units.clone()));
    }
    units
}

/// The first match from `start` on; if `is_sticky`, one at `start`.
pub fn find(
    vm: &mut Machine,
    program: Host,
    subject: Str,
    start: usize,
    is_sticky: bool,
) -> Result<Option<Found>> {
    let (compiled, text) = (vm.host::<Arc<Program>>(program), vm.text(subject));
    let start = match compiled.screen(text, start, is_sticky) {
        Verdict::Decided(range) => return Ok(range.map(Found::Whole)),
        Verdict::From(start) => start,
    };
    if vm.may_be_interrupted() && compiled.may_be_slow(text.len(), is_sticky) {
        let search = Search { program: compiled.clone(), units: widened(vm, subject), start, is_sticky };
        find_aside(vm, search)
    } else if matches!(text, Text::Utf16(_)) || compiled.reads_bytes() {
        Ok(compiled.find(text, start, is_sticky))
    } else {
        let units = widened(vm, subject);
        Ok(vm.host::<Arc<Program>>(program).find(Text::Utf16(&units), start, is_sticky))
    }
}

#[inline]
pub fn remember(vm: &mut Machine, subject: Str, found: Found) {
    let cell = vm.library.regexps.last.as_ref().map_or_else(|| vm.new_cell(Tagged::HOLE), |last| last.0);
    vm.set_cell_value(cell, vm.raw(subject.into()));
    vm.library.regexps.last = Some((cell, found));
}

struct Search {
    program: Arc<Program>,
    units: Arc<[u16]>,
    start: usize,
    is_sticky: bool,
}

/// Nothing can stop the matcher, so a search that might outlast a timeout runs on a thread that can be left
/// behind. The thread ends once its search has, and nobody waits for another.
struct Worker {
    searches: Sender<Search>,
    results: Receiver<Option<Found>>,
}

impl Worker {
    fn start() -> std::io::Result<Worker> {
        let ((searches, pending), (finished, results)) = (mpsc::channel::<Search>(), mpsc::channel());
        std::thread::Builder::new().name("regexp".into()).spawn(move || {
            pending.iter().try_for_each(|search| {
                finished.send(search.program.find(Text::Utf16(&search.units), search.start, search.is_sticky))
            })
        })?;
        Ok(Worker { searches, results })
    }
}

fn find_aside(vm: &mut Machine, search: Search) -> Result<Option<Found>> {
    let lost = |vm: &Machine| vm.range_error("No thread is left for matching a regular expression");
    let worker = vm.library.regexps.worker.take().map_or_else(Worker::start, Ok).map_err(|_| lost(vm))?;
    worker.searches.send(search).map_err(|_| lost(vm))?;
    loop {
        match worker.results.recv_timeout(POLL_INTERVAL) {
            Ok(found) => {
                vm.library.regexps.worker = Some(worker);
                return Ok(found);
            }
            Err(RecvTimeoutError::Timeout) => poll(vm)?,
            Err(RecvTimeoutError::Disconnected) => return Err(lost(vm)),
        }
    }
}
