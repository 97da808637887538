//! Runs test kernels on the processor, with one lane and with vectors.

use seaglass_hsail::decode::Module;
use seaglass_hsail::launch::{Argument, Device, Dispatch, Error, Grid, Kernel};
use seaglass_opt::Effort;
use seaglass_runtime::{Options, Strategy};
use std::sync::Arc;
use std::time::Duration;

/// Launches a kernel on each device, with a copy of `memory` as its first argument and `numbers` as the
/// others. Gives what each made of its copy.
pub fn launch(
    module: Module,
    name: &str,
    grid: Grid,
    memory: &[u8],
    numbers: &[u64],
) -> [Result<Vec<u8>, Error>; 2] {
    let kernel = Arc::new(Kernel::new(&Arc::new(module), Some(name)).unwrap());
    [Effort::Quick, Effort::Hot].map(|effort| {
        let options = Options { strategy: Strategy::Ahead(effort), ..Options::default() };
        let mut memory = memory.to_vec();
        let numbers = numbers.iter().map(|&number| Argument::Integer(number.into()));
        let values = [Argument::Output(&mut memory)].into_iter().chain(numbers);
        let mut arguments: Vec<_> =
            kernel.parameters().map(|parameter| &parameter.name[1..]).zip(values).collect();
        let dispatch = Dispatch { grid, extra_group_bytes: 0, timeout: Some(Duration::from_secs(60)) };
        Device::cpu(options, 1 << 20)?.launch(&kernel, dispatch, &mut arguments)?;
        Ok(memory)
    })
}
