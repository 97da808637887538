//! Launching HSAIL kernels. What their instructions do is tested in the front end's own crate.

use seaglass::hsail::{Argument, Device, Fault, Kernel, Launch, Module};
use seaglass::{Config, Engine, Trap};
use std::time::Duration;

fn module() -> Module {
    Module::new(include_bytes!("../../../hsail/tests/kernels/launching.brig")).unwrap()
}

fn kernel(name: &str) -> Kernel {
    module().kernel(name).unwrap()
}

fn device() -> Device {
    Device::cpu(&Engine::new(Config::new().jobs(3)).unwrap()).unwrap()
}

#[track_caller]
fn refused(mut launch: Launch, phrase: &str) {
    let message = launch.run(&mut device()).unwrap_err().to_string();
    assert!(message.contains(phrase), "{phrase:?} is not in {message:?}");
}

#[track_caller]
fn fault(mut launch: Launch, device: &mut Device) -> Fault {
    launch.run(device).unwrap_err().downcast().unwrap()
}

#[test]
fn slices_go_in_and_come_back() {
    let saxpy = Module::new(include_bytes!("../../../hsail/tests/kernels/saxpy.brig"))
        .unwrap()
        .only_kernel()
        .unwrap();
    let mut device = device();
    for factor in [3.0, -1.0] {
        let x: Vec<_> = (0..1000).map(|index| index as f32).collect();
        let mut z = vec![0.0_f32; 1000];
        let launch = saxpy.launch(&[1000], &[256]).arg("z", &mut z).arg("a", factor).arg("%x", &x);
        launch.arg("y", &[2.0_f32; 1000]).run(&mut device).unwrap();
        assert!(x.iter().zip(z).all(|(x, z)| z == factor * x + 2.0));
    }
}

#[test]
fn every_work_item_of_a_grid_runs_once() {
    let (kernel, mut device) = (kernel("place"), device());
    let shapes: [(&[u32], &[u32]); 5] =
        [(&[1], &[1]), (&[5], &[64]), (&[4099], &[16]), (&[37, 9, 5], &[8, 4, 2]), (&[8, 70, 3], &[8])];
    for (grid, group) in shapes {
        let count: u32 = grid.iter().product();
        let words = device.buffer::<u32>(count as usize + 100).unwrap();
        let mut launch = kernel.launch(grid, group).arg("words", &words);
        launch.run(&mut device).unwrap();
        launch.run(&mut device).unwrap();
        let expected: Vec<_> = (1..=count).map(|number| 2 * number).chain([0; 100]).collect();
        assert_eq!(device.data(&words).unwrap(), expected, "{grid:?} in {group:?}");
    }
}

#[test]
fn arguments_of_every_kind_are_laid_out() {
    let (echo, mut out) = (kernel("echo"), [0xff_u8; 48]);
    let launch =
        echo.launch(&[48], &[48]).arg("byte", 200).arg("short", -2).arg("half", 1.5).arg("single", 3);
    let launch = launch.arg("packed", &[1_u8, 2, 3, 4]).arg("long", i64::MIN).arg("double", 0.1);
    launch.arg("words", &[5_u32, 6, 7, 8]).arg("out", &mut out).run(&mut device()).unwrap();
    let expected: [&[u8]; 6] = [
        &[200, 0, 0xfe, 0xff, 0x00, 0x3e, 0, 0],
        &3_f32.to_le_bytes(),
        &[1, 2, 3, 4],
        &i64::MIN.to_le_bytes(),
        &0.1_f64.to_le_bytes(),
        &[5, 0, 0, 0, 6, 0, 0, 0, 7, 0, 0, 0, 8, 0, 0, 0],
    ];
    assert_eq!(out[..], expected.concat());
}

#[test]
fn a_bad_argument_is_named() {
    let echo = kernel("echo");
    let launch = || echo.launch(&[1], &[1]);
    refused(launch(), "argument `byte` is missing; argument `short` is missing");
    refused(launch(), "kernel &echo(kernarg_u8 %byte, ");
    refused(launch().arg("bite", 1), "argument `bite` is not a parameter");
    refused(launch().arg("byte", 1).arg("byte", 1), "argument `byte` is given twice");
    refused(launch().arg("byte", 256), "`byte` takes an integer of type u8, from 0 to 255, not 256");
    refused(launch().arg("short", 32768), "from -32768 to 32767, not 32768");
    refused(launch().arg("long", 1.0), "`long` takes an integer of type s64, not 1.0");
    refused(launch().arg("half", 1e5), "`half` takes a number of type f16, which cannot hold 100000.0");
    refused(launch().arg("double", &[1.0]), "`double` takes a number of type f64, not an array");
    refused(launch().arg("words", &[1_u32; 3]), "`words` takes an array of 16 bytes, not one of 12");
    refused(launch().arg("packed", 1), "`packed` takes an array of 4 bytes");
    let foreign = device().buffer::<u32>(1).unwrap();
    refused(kernel("place").launch(&[1], &[1]).arg("words", &foreign), "another device");
}

#[test]
fn a_bad_grid_is_refused() {
    let kernel = kernel("particular");
    kernel.launch(&[16, 16], &[8, 2]).run(&mut device()).unwrap();
    refused(kernel.launch(&[16, 16], &[8, 4]), "`requiredworkgroupsize 8, 2, 1` of &particular");
    refused(kernel.launch(&[16, 0], &[8, 2]), "size of 0");
    refused(kernel.launch(&[], &[8]), "one to three dimensions");
    refused(kernel.launch(&[16], &[8, 2]), "the work-group has 2 dimensions, but the grid has 1");
    refused(kernel.launch(&[16], &[2048]), "at most 1024");
    refused(kernel.launch(&[u32::MAX; 3], &[1]), "work-groups");
}

#[test]
fn variables_last_on_their_device_until_they_are_reset() {
    let (module, mut device, mut other) = (module(), device(), device());
    let count = |device: &mut Device| {
        let mut most = [0_u32];
        module.kernel("&count").unwrap().launch(&[500], &[10]).arg("most", &mut most).run(device).unwrap();
        most[0]
    };
    assert_eq!([count(&mut device), count(&mut device), count(&mut other)], [599, 1099, 599]);
    let total = device.variable::<u32>(&module, "total").unwrap();
    assert_eq!(std::mem::replace(&mut total[0], 1), 1100);
    assert_eq!(count(&mut device), 500);
    device.reset_variables(&module).unwrap();
    assert_eq!(count(&mut device), 599);
    assert!(
        device.variable::<u64>(&module, "total").is_err() && device.variable::<u8>(&module, "none").is_err()
    );
}

#[test]
fn a_launch_adds_group_memory_after_the_kernels_own() {
    let (kernel, mut device) = (kernel("reverse"), device());
    let before: Vec<u32> = (0..100).collect();
    let expected: Vec<_> =
        before.chunks(32).flat_map(|group| group.iter().rev()).map(|word| word + 1000).collect();
    for (staging, extra) in [(Argument::group_memory(128), 0), (4.into(), 128)] {
        let mut words = before.clone();
        let launch = kernel.launch(&[100], &[32]).extra_group_memory(extra).arg("staging", staging);
        launch.arg("words", &mut words).run(&mut device).unwrap();
        assert_eq!(words, expected);
    }
}

#[test]
fn a_pointer_reaches_buffers_and_nothing_of_the_hosts() {
    let (follow, mut device) = (kernel("follow"), device());
    let [other, target] = [(); 2].map(|()| device.buffer::<u32>(16).unwrap());
    let freed = other.address();
    drop(other);
    let start = u64::from(target.address());
    for address in [0, u64::MAX, u64::from(u32::MAX) - 1, 1 << 63, start + 64, freed.into()] {
        let fault = fault(follow.launch(&[1], &[1]).arg("table", &[address]), &mut device);
        assert_eq!(fault.trap(), Trap::MemoryOutOfBounds, "{address:#x}");
        assert!(
            fault.to_string().contains("&follow stopped: out of bounds memory access, at `st_global"),
            "{fault}"
        );
    }
    // Its low half may happen to be in a buffer, so either outcome is right.
    let host = std::sync::atomic::AtomicU32::new(1);
    let _ = follow.launch(&[1], &[1]).arg("table", &[host.as_ptr() as u64]).run(&mut device);
    assert_eq!(host.into_inner(), 1);

    follow.launch(&[1], &[1]).arg("table", &[start + 60]).run(&mut device).unwrap();
    assert_eq!(device.data(&target).unwrap()[15], 7);
}

#[test]
fn a_kernel_that_would_not_end_is_stopped() {
    let (spin, mut device) = (kernel("spin"), device());
    let timed = spin.launch(&[1], &[1]).timeout(Some(Duration::from_millis(20)));
    assert_eq!(fault(timed, &mut device).trap(), Trap::Interrupt);
    assert_eq!(fault(spin.launch(&[2], &[1]), &mut device).trap(), Trap::MemoryOutOfBounds);
    assert_eq!(fault(kernel("descend").launch(&[8], &[2]), &mut device).trap(), Trap::StackOverflow);

    let mut words = [0_u32; 3];
    kernel("place").launch(&[3], &[1]).arg("words", &mut words).run(&mut device).unwrap();
    assert_eq!(words, [1, 2, 3]);
}
