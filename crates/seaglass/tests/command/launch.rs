//! `seaglass launch`.

use std::fs;

use crate::scratch::{HELLO, Outcome, Scratch, binary};

const SAXPY: &[u8] = include_bytes!("../../../hsail/tests/kernels/saxpy.brig");
const LAUNCHING: &[u8] = include_bytes!("../../../hsail/tests/kernels/launching.brig");
const SIGNATURE: &str = "kernel &saxpy(kernarg_f32 %a, kernarg_u64 %x, kernarg_u64 %y, kernarg_u64 %z)";

fn npy(dtype: &str, is_fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header = format!("{{'descr': {dtype}, 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data].concat()
}

/// The header of a saved file, without spaces, and its words.
fn saved(scratch: &Scratch, name: &str) -> (String, Vec<u32>) {
    let bytes = fs::read(scratch.path(name)).unwrap();
    let (header, data) = bytes[10..].split_at(u16::from_le_bytes([bytes[8], bytes[9]]).into());
    let header = String::from_utf8_lossy(header).split_whitespace().collect();
    (header, data.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}

fn saxpy(scratch: &Scratch, rest: &str) -> Outcome {
    scratch.run(&format!("launch app --grid 12 --group 8 y=zeros:float32:12 z=zeros:float32:2x3x2 {rest}"))
}

#[test]
fn an_array_is_read_in_any_order_of_bytes_and_indices() {
    let scratch = Scratch::with_app(SAXPY);
    let rows = std::array::from_fn(|index| index as f32);
    let columns = [0, 6, 2, 8, 4, 10, 1, 7, 3, 9, 5, 11].map(|index| index as f32);
    for file in [
        npy("'<f4'", false, "(12,)", rows.map(f32::to_le_bytes).as_flattened()),
        npy("'>f4'", true, "(2, 3, 1, 2)", columns.map(f32::to_be_bytes).as_flattened()),
        npy(
            "[('re', '<f4'), ('rest', '<f4', (2,))]",
            false,
            "(4,)",
            rows.map(f32::to_le_bytes).as_flattened(),
        ),
    ] {
        scratch.write("x.npy", file);
        saxpy(&scratch, "a=-2 x=x.npy --save z=z.npy").prints("");
        let (header, words) = saved(&scratch, "z.npy");
        assert!(header.starts_with("{'descr':'<f4','fortran_order':False,'shape':(2,3,2"), "{header}");
        let expected: [u32; 12] = rows.map(|x: f32| (-2.0 * x + 0.0).to_bits());
        assert_eq!(words, expected);
    }
}

#[test]
fn a_bad_array_is_refused_with_the_cause() {
    let scratch = Scratch::with_app(SAXPY);
    let plain = |dtype, shape| npy(dtype, false, shape, &[0; 96]);
    for (file, cause) in [
        (plain("'<f8'", "(12,)"), "has float64 elements, but the kernel uses them as f32"),
        (plain("'<i8'", "(12,)"), "has int64 elements"),
        (plain("'<f2'", "(12,)"), "has float16 elements"),
        (plain("'|O'", "(12,)"), "not one of numbers"),
        (plain("'<U1'", "(12,)"), "not one of numbers"),
        (plain("[('re', '>f4')]", "(12,)"), "big-endian field"),
        (plain("'<f4'", "(25,)"), "promises 100 bytes of data: the file is cut short"),
        (plain("'<f4'", "(4294967296, 4294967296, 2)"), "too large"),
        (plain("'<f4'", "(2000000000,)"), "do not fit the 4 GiB"),
        (plain("'<f4'", &"(".repeat(5000)), "nested too deeply"),
        (plain("'<f4'", "twelve"), "header is not understood"),
        (b"PK\x03\x04".into(), ".npz"),
        (Vec::new(), "not a .npy file"),
    ] {
        scratch.write("x.npy", file);
        saxpy(&scratch, "a=1 x=x.npy").fails(1, &["argument `x`", cause, SIGNATURE]);
    }
    let noted = saxpy(&scratch, "a=1 x=zeros:int32:12");
    noted.fails(0, &["note: argument `x`: the array has int32 elements, but the kernel uses them as f32"]);
}

#[test]
fn a_bad_argument_is_named_with_the_signature() {
    let scratch = Scratch::with_app(SAXPY);
    for (arguments, problem) in [
        ("x=zeros:float32:12", "argument `a` is missing"),
        ("b=1 x=zeros:float32:12", "argument `b` is not a parameter"),
        ("a=zeros:float32:1 x=zeros:float32:12", "argument `a` takes a number of type f32, not an array"),
        ("a=1 x=5", "argument `x`: the kernel uses it as an address"),
        ("a=one x=zeros:float32:12", "argument `a`: `one` is not a number"),
        ("a=1 x=absent.npy", "argument `x`: cannot read absent.npy"),
        ("a=1 x=zeros:float:12", "`float` is none of the types"),
        ("a=1 x=zeros:float32:3,4", "expected zeros:DTYPE:SHAPE"),
        ("a=1 x=zeros:float32:12 --save a=a.npy", "cannot save `a`"),
    ] {
        saxpy(&scratch, arguments).fails(1, &[problem, SIGNATURE]);
    }
    scratch.run("launch app --grid 1,0 --group 1").fails(2, &["--grid"]);
}

#[test]
fn each_repetition_starts_from_the_same_arrays_and_variables() {
    let scratch = Scratch::with_app(LAUNCHING);
    scratch.write("in.npy", npy("'<u4'", false, "(2,)", &[10, 0, 0, 0, 20, 0, 0, 0]));
    for (arguments, expected) in [
        ("--kernel place words=in.npy --save words=out.npy", &[11, 22][..]),
        ("--kernel &count most=zeros:uint32:1 --save most=out.npy", &[101]),
        ("--kernel reverse staging=group:8 words=in.npy --save words=out.npy", &[1020, 1010]),
    ] {
        let outcome = scratch.run(&format!("launch app --grid 2 --group 2 --repeat 3 {arguments}"));
        let seconds =
            outcome.stdout.lines().last().and_then(|line| line.split(' ').next()?.parse::<f64>().ok());
        assert!(seconds.is_some_and(|seconds| seconds > 0.0), "{outcome:#?}");
        assert_eq!(saved(&scratch, "out.npy").1, expected);
    }
}

#[test]
fn a_stopped_kernel_saves_nothing() {
    let scratch = Scratch::with_app(LAUNCHING);
    scratch.write("out.npy", "old");
    let overrun =
        "launch app --kernel place --grid 99999 --group 64 words=zeros:uint32:64 --save words=out.npy";
    scratch.run(overrun).fails(134, &["kernel &place stopped: out of bounds memory access, at `ld_global"]);
    assert_eq!(fs::read(scratch.path("out.npy")).unwrap(), b"old");
    scratch.run("launch app --kernel spin --grid 1 --group 1 --timeout 20ms").fails(134, &["out of time"]);
}

#[test]
fn the_wrong_file_or_kernel_gets_directions() {
    let scratch = Scratch::with_app(LAUNCHING);
    scratch.run("run app").fails(1, &["`seaglass launch`"]);
    scratch.run("launch app --grid 1 --group 1").fails(1, &["--kernel: echo, place, "]);
    scratch.run("launch app --grid 1 --group 1 --kernel lost").fails(1, &["`lost`", "kernel &spin()"]);
    for (contents, direction) in [
        (binary(HELLO), "`seaglass run`"),
        (HELLO.into(), "`seaglass run`"),
        (include_bytes!("../../../hsail/tests/kernels/saxpy.hsail").into(), "HSAILasm"),
    ] {
        scratch.write("app", contents);
        scratch.run("launch app --grid 1 --group 1").fails(1, &[direction]);
    }
}

#[test]
fn without_a_gpu_cuda_says_so_and_ptx_is_still_printed() {
    let scratch = Scratch::with_app(LAUNCHING);
    let line = "launch app --kernel particular --grid 8,2 --group 8,2 --device cuda";
    Outcome::of(scratch.command(line).env("CUDA_VISIBLE_DEVICES", "")).fails(1, &["no NVIDIA GPU was found"]);
    assert!(scratch.run(&format!("{line} --ptx")).stdout.contains(".entry kernel() .reqntid 8, 2, 1"));
}

#[test]
#[cfg(target_arch = "x86_64")]
fn the_command_loads_only_the_system_s_own_libraries() {
    let loaded = Outcome::of(Scratch::with_app("").command("").env("LD_TRACE_LOADED_OBJECTS", "1")).stdout;
    let allowed = ["linux-vdso.so", "ld-linux", "libc.so", "libm.so", "libgcc_s.so"];
    let is_allowed = |line: &str| allowed.iter().any(|library| line.contains(library));
    assert!(loaded.contains("libc.so") && loaded.lines().all(is_allowed), "{loaded}");
}
