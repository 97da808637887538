//! `seaglass launch`.

mod npy;
mod value;

use std::io::{self, Write};
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use seaglass::hsail::{Device, Kernel, Module};
use seaglass::{Config, Effort, Engine};

use crate::load::{self, Source};
use crate::options;
use value::Value;

#[derive(clap::Args)]
pub struct Launch {
    /// A BRIG module, or an ELF file that holds one
    file: PathBuf,
    /// An argument: a number, a .npy file, zeros:DTYPE:SHAPE as in zeros:float32:512x512, or group:BYTES
    #[arg(value_name = "NAME=VALUE", value_parser = assignment)]
    arguments: Vec<(String, String)>,
    /// The kernel, if the module has several
    #[arg(long, value_name = "NAME")]
    kernel: Option<String>,
    /// How many work-items there are
    #[arg(long, value_name = "X[,Y[,Z]]", value_parser = extents)]
    grid: Extents,
    /// How many work-items a work-group has
    #[arg(long, value_name = "X[,Y[,Z]]", value_parser = extents)]
    group: Extents,
    /// Where the kernel runs
    #[arg(long, default_value = "cpu")]
    device: DeviceName,
    /// Write the array NAME afterwards
    #[arg(long, value_name = "NAME=OUT.npy", value_parser = assignment)]
    save: Vec<(String, String)>,
    /// Launch N times, each from the same arrays, and print the best time in seconds
    #[arg(long, value_name = "N")]
    repeat: Option<NonZeroU32>,
    /// Add group memory after the kernel's own variables
    #[arg(long, value_name = "SIZE", value_parser = group_bytes, default_value = "0", hide_default_value = true)]
    group_memory: u32,
    /// Stop a launch after this long, as in 200ms or 5s
    #[arg(long, value_name = "TIME", value_parser = options::duration)]
    timeout: Option<Duration>,
    /// Print the PTX that a GPU would get, and launch nothing
    #[arg(long, conflicts_with_all = ["save", "repeat"])]
    ptx: bool,
    #[command(flatten)]
    processor: Processor,
}

#[derive(clap::Args)]
#[command(next_help_heading = "On the processor")]
struct Processor {
    /// Run on at most N threads [default: one for each processor]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Run one work-item at a time on each thread, without vectors
    #[arg(long)]
    one_lane: bool,
    /// Use only the instructions of x86-64-v2, or of ARMv8.0
    #[arg(long)]
    baseline_cpu: bool,
    /// Print the time that each pass of the compiler took
    #[arg(long)]
    time_passes: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum DeviceName {
    /// Every core of the processor
    Cpu,
    /// An NVIDIA GPU
    Cuda,
}

#[derive(Clone)]
struct Extents(Vec<u32>);

fn extents(text: &str) -> Result<Extents, &'static str> {
    let extents: Option<Vec<_>> =
        text.split(',').map(|extent| extent.parse().ok().map(NonZeroU32::get)).collect();
    let extents = extents.filter(|extents| extents.len() <= 3);
    extents.map(Extents).ok_or("expected one to three sizes from 1 to 4294967295, such as 1024 or 64,64")
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected a name, `=` and a value")?;
    Ok((name.strip_prefix('%').unwrap_or(name).into(), value.into()))
}

fn group_bytes(text: &str) -> Result<u32, &'static str> {
    options::size(text)?.try_into().map_err(|_| "that is too much group memory")
}

impl Processor {
    fn engine(&self) -> Result<Engine> {
        let mut config = Config::new();
        config
            .jobs(self.jobs.map_or(0, NonZeroUsize::get))
            .baseline_cpu(self.baseline_cpu)
            .time_passes(self.time_passes);
        Engine::new(config.effort(if self.one_lane { Effort::Quick } else { Effort::Hot }))
    }
}

impl Launch {
    pub fn execute(self) -> Result<()> {
        let bytes = Source::open(&self.file)?.into_bytes()?;
        load::refuse_program(&self.file, &bytes, "HSAIL")?;
        let start = Instant::now();
        let (module, kernel) = self.read(&bytes).with_context(|| self.file.display().to_string())?;
        let mut compiling = start.elapsed();
        if self.ptx {
            return print(&kernel.to_ptx(&self.grid.0, &self.group.0)?);
        }

        let engine = self.processor.engine()?;
        let mut device = match self.device {
            DeviceName::Cpu => Device::cpu(&engine)?,
            DeviceName::Cuda => Device::cuda()?,
        };
        let values = self.values(&kernel, &mut device)?;
        let saved =
            self.save.iter().map(|(name, path)| match values.iter().find(|(other, _)| other == name) {
                Some((_, Value::Array(array))) => Ok((array, path)),
                _ => Err(anyhow!("cannot save `{name}`: no argument of that name is an array\n  {kernel}")),
            });
        let saved = saved.collect::<Result<Vec<_>>>()?;

        let launch = kernel.launch(&self.grid.0, &self.group.0);
        let launch = launch.extra_group_memory(self.group_memory).timeout(self.timeout);
        let mut launch = values.iter().fold(launch, |launch, (name, value)| launch.arg(name, value));
        let (count, mut best) = (self.repeat.map_or(1, NonZeroU32::get), Duration::MAX);
        let mut originals = Vec::new();
        for (_, value) in &values {
            if let (Value::Array(array), 2..) = (value, count) {
                originals.push((&array.buffer, device.data(&array.buffer)?.to_vec()));
            }
        }
        for round in 0..count {
            if round > 0 {
                device.reset_variables(&module)?;
                for (buffer, original) in &originals {
                    device.data_mut(buffer)?.copy_from_slice(original);
                }
            }
            let timing = launch.run(&mut device)?;
            compiling += if round == 0 { timing.compile } else { Duration::ZERO };
            best = best.min(timing.run);
        }

        for (array, path) in saved {
            array.save(&device, path.as_ref()).with_context(|| format!("cannot write {path}"))?;
        }
        options::print_pass_times(&engine);
        let Some(count) = self.repeat else { return Ok(()) };
        let [compiling, best] = [compiling, best].map(|time| time.as_secs_f64());
        print(&format!("{compiling:.9} s to compile\n{best:.9} s to launch, the best of {count}\n"))
    }

    fn read(&self, bytes: &[u8]) -> Result<(Module, Kernel)> {
        let is_webassembly = bytes.starts_with(b"\0asm")
            || bytes.trim_ascii_start().starts_with(b"(")
            || bytes.trim_ascii_start().starts_with(b";;")
            || Engine::detect_precompiled(bytes).is_some();
        ensure!(!is_webassembly, "this is WebAssembly, not HSAIL: run it with `seaglass run`");
        let module = Module::new(bytes)?;
        let kernel = match &self.kernel {
            Some(name) => module.kernel(name)?,
            None if module.kernel_names().count() > 1 => {
                let names: Vec<_> = module.kernel_names().collect();
                bail!("the module has several kernels, so choose one with --kernel: {}", names.join(", "))
            }
            None => module.only_kernel()?,
        };
        Ok((module, kernel))
    }

    fn values(&self, kernel: &Kernel, device: &mut Device) -> Result<Vec<(&str, Value)>> {
        let parameters: Vec<_> = kernel.parameters().collect();
        let values = self.arguments.iter().map(|(name, text)| {
            let value = match parameters.iter().find(|parameter| parameter.name() == name) {
                Some(parameter) => Value::parse(text, parameter, device),
                // The launch names it, together with whatever it was meant for.
                None => Ok(Value::Integer(0)),
            };
            Ok((&name[..], value.map_err(|error| anyhow!("argument `{name}`: {error:#}\n  {kernel}"))?))
        });
        values.collect()
    }
}

fn print(text: &str) -> Result<()> {
    io::stdout().write_all(text.as_bytes()).context("cannot write to the standard output")
}
