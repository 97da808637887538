//! What concerns a whole process: other people's signals, limits and profilers' files.
//! Each test runs itself again in a child.

use crate::front_end::{Closures, Instance, QUICK, options};
use seaglass_ir::{Access, AliasClass, Callee, Type};
use seaglass_runtime::{Cache, Options, Profiler, Program, Reservation, Strategy};
use std::os::fd::AsRawFd;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus};
use std::sync::Arc;
use std::{env, fs};

/// Runs `body` in a child that has an empty current folder. A child whose body returns exits with 33.
fn in_child(body: impl FnOnce()) -> ExitStatus {
    const MARK: &str = "SEAGLASS_TEST_CHILD";
    if env::var_os(MARK).is_some() {
        // SAFETY: it only changes a limit.
        unsafe { libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 }) };
        body();
        std::process::exit(33);
    }
    let folder = tempfile::tempdir().unwrap();
    // Under an emulator, the child needs the same runner as this test.
    let runner =
        env::var(format!("CARGO_TARGET_{}_UNKNOWN_LINUX_GNU_RUNNER", env::consts::ARCH.to_uppercase()));
    let (runner, test) = (runner.unwrap_or_default(), env::current_exe().unwrap());
    let mut words = runner.split_whitespace().map(std::ffi::OsStr::new).chain([test.as_os_str()]);
    let mut child = Command::new(words.next().unwrap());
    child.args(words);
    child.args(["--exact", "--nocapture", std::thread::current().name().unwrap()]);
    let output = child.env(MARK, "1").current_dir(&folder).output().unwrap();
    eprint!("{}", String::from_utf8_lossy(&output.stderr));
    output.status
}

fn handle_with_exit(signal: libc::c_int) {
    extern "C" fn exit(signal: libc::c_int) {
        // SAFETY: it may be called from a handler.
        unsafe { libc::_exit(100 + signal) }
    }
    // SAFETY: the handler has the right signature.
    unsafe { libc::signal(signal, exit as *const () as usize) };
}

/// Loads from a wild address at an instruction that is no trap site.
fn fault_in_guest() {
    let front_end =
        Closures::default().with(|_, b, x| b.load(Type::I64, Access::new(AliasClass::VOLATILE, 0), x));
    let _ = Instance::new(&Arc::new(front_end), QUICK).try_call(0, 8);
}

fn in_runtime_function(function: extern "C" fn()) {
    let front_end = Closures::default().with(|_, b, address| {
        b.call(Callee::Runtime, &[address], &[]);
        address
    });
    let _ = Instance::new(&Arc::new(front_end), QUICK).try_call(0, function as usize as u64);
}

#[test]
fn a_fault_that_is_no_trap_site_ends_the_process() {
    assert_eq!(in_child(fault_in_guest).signal(), Some(libc::SIGSEGV));
}

#[test]
fn a_fault_of_the_host_goes_to_the_previous_handler() {
    extern "C" fn fault() {
        let page = seaglass_runtime::Reservation::new(1).unwrap();
        // SAFETY: the page is inaccessible, and the handler ends the process.
        unsafe { page.base().read_volatile() };
    }
    let status = in_child(|| {
        handle_with_exit(libc::SIGSEGV);
        in_runtime_function(fault);
    });
    assert_eq!(status.code(), Some(100 + libc::SIGSEGV));
}

#[test]
fn an_urgent_signal_that_is_no_interruption_goes_to_the_previous_handler() {
    extern "C" fn raise() {
        // SAFETY: it only sends a signal.
        unsafe { libc::raise(libc::SIGURG) };
    }
    let status = in_child(|| {
        handle_with_exit(libc::SIGURG);
        in_runtime_function(raise);
    });
    assert_eq!(status.code(), Some(100 + libc::SIGURG));
}

#[test]
fn a_limit_on_file_sizes_costs_only_the_cache() {
    let status = in_child(|| {
        // SAFETY: it only changes a limit.
        unsafe { libc::setrlimit(libc::RLIMIT_FSIZE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 }) };
        for options in [options(Strategy::Tiered), options(QUICK)] {
            let (front_end, entry) =
                (Arc::new(Closures::chain(3)), Cache::new(".", 1 << 30).entry(&[], &options));
            let program = Program::new(front_end.clone(), &options, Some(entry)).unwrap();
            assert_eq!(Instance::of(&program, &front_end).call(2, 10), 23);
        }
        assert_eq!(fs::read_dir(".").unwrap().count(), 0);
    });
    assert_eq!(status.code(), Some(33));
}

#[test]
fn growth_that_the_system_refuses_opens_no_page() {
    let status = in_child(|| {
        let reservation = Reservation::new(4 << 30).unwrap();
        reservation.grow_to(1 << 16).unwrap();
        // SAFETY: it only changes a limit.
        unsafe { libc::setrlimit(libc::RLIMIT_DATA, &libc::rlimit { rlim_cur: 1 << 30, rlim_max: 1 << 30 }) };
        // An emulator ignores the limit, and then there is no refusal to test.
        if reservation.grow_to(3 << 30).is_ok() {
            return eprintln!("the limit on data has no effect here");
        }
        // The kernel reads the byte for us, and so turns a fault into an error.
        let (_reader, writer) = std::io::pipe().unwrap();
        // SAFETY: as above.
        let is_readable = |offset| unsafe {
            libc::write(writer.as_raw_fd(), reservation.base().add(offset).cast(), 1) == 1
        };
        assert_eq!([(1 << 16) - 1, 1 << 16, 1 << 20].map(is_readable), [true, false, false]);
    });
    assert_eq!(status.code(), Some(33));
}

fn profiled(profiler: Profiler, strategy: Strategy) -> Arc<Program> {
    let front_end = Arc::new(Closures::chain(2));
    let options = Options { profiler: Some(profiler), ..options(strategy) };
    let program = Program::new(front_end.clone(), &options, None).unwrap();
    Instance::of(&program, &front_end).call(0, 0);
    program
}

#[test]
#[cfg_attr(not(target_arch = "x86_64"), ignore = "an emulator cannot map anonymous pages twice")]
fn a_perf_map_names_each_piece_of_code_on_one_line() {
    let status = in_child(|| {
        let programs = [QUICK, Strategy::TieredAtOnce].map(|strategy| profiled(Profiler::PerfMap, strategy));
        let path = format!("/tmp/perf-{}.map", std::process::id());
        let map = fs::read_to_string(&path).unwrap();
        fs::remove_file(path).unwrap();
        let names: Vec<_> = map.lines().map(|line| line.splitn(3, ' ').last().unwrap()).collect();
        assert_eq!(names, ["closure?0", "closure?1", "[thunks]", "closure?0 [quick]", "closure?0"]);
        let maps = fs::read_to_string("/proc/self/maps").unwrap();
        assert!(!maps.contains("memfd:"), "perf names only code in anonymous memory");
        let first = programs[0].entry(seaglass_ir::FunctionId(crate::front_end::FIRST));
        assert!(map.starts_with(&format!("{:x} ", first as usize)));
    });
    assert_eq!(status.code(), Some(33));
}

#[test]
fn a_jit_dump_holds_each_function_with_its_code() {
    let status = in_child(|| {
        let program = profiled(Profiler::JitDump, QUICK);
        let dump = fs::read(format!("jit-{}.dump", std::process::id())).unwrap();
        let word = |at: usize| u32::from_ne_bytes(dump[at..][..4].try_into().unwrap()) as usize;
        assert_eq!(word(0), 0x4a69_5444);
        let (code, mut at) = (program.artifact().unwrap().code(), word(8));
        for name in ["closure?0\0", "closure?1\0"] {
            let (size, code_size) = (word(at + 4), word(at + 40));
            let offset = (word(at + 32) as u32).wrapping_sub(code.as_ptr() as u32) as usize;
            assert_eq!(dump[at + 56..at + size], [name.as_bytes(), &code[offset..][..code_size]].concat());
            at += size;
        }
        assert_eq!(at, dump.len());
    });
    assert_eq!(status.code(), Some(33));
}
