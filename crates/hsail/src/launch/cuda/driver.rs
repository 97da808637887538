//! The few calls of the CUDA driver that a launch needs, behind types that free what they hold.
//!
//! The driver is loaded at run time. `cudarc` panics if it or one of its functions is missing, so
//! [`Context::open`] asks for the library and its version first.

use cudarc::driver::sys::{self, CUresult};
use seaglass_ir::Trap;
use std::ffi::{CStr, c_void};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fmt, ptr};

/// CUDA 11.0, which has every function that is called here.
const LEAST_DRIVER_VERSION: i32 = 11_000;
const LOG_BYTES: usize = 4096;

/// A call that the driver refused.
pub(super) struct Failure {
    call: &'static str,
    result: CUresult,
    /// What the driver's compiler said.
    log: String,
}

impl Failure {
    /// The trap that it stands for, if the kernel is at fault.
    pub fn trap(&self) -> Option<Trap> {
        match self.result {
            CUresult::CUDA_ERROR_ILLEGAL_ADDRESS => Some(Trap::MemoryOutOfBounds),
            CUresult::CUDA_ERROR_MISALIGNED_ADDRESS => Some(Trap::Misaligned),
            CUresult::CUDA_ERROR_HARDWARE_STACK_ERROR => Some(Trap::StackOverflow),
            _ => None,
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} gave {:?}", self.call, self.result)?;
        if self.trap().is_some() {
            // The driver gives a kernel's fault again for every later call.
            return write!(f, ": a kernel has faulted, so this process cannot use the GPU again");
        }
        if self.log.is_empty() { Ok(()) } else { write!(f, ": {}", self.log) }
    }
}

/// Calls a function of the driver, in an `unsafe` block.
macro_rules! call {
    ($function:ident($($argument:expr),* $(,)?)) => {
        match sys::$function($($argument),*) {
            CUresult::CUDA_SUCCESS => Ok(()),
            result => Err(Failure { call: stringify!($function), result, log: String::new() }),
        }
    };
}

/// The primary context of the first GPU.
pub(super) struct Context {
    device: sys::CUdevice,
    handle: sys::CUcontext,
    /// For one block.
    pub most_shared_bytes: u32,
}

// SAFETY: any thread may make a context its current one, and the driver takes its own locks.
unsafe impl Send for Context {}
// SAFETY: as above.
unsafe impl Sync for Context {}

impl Context {
    pub fn open(least_capability: i32) -> Result<Self, String> {
        // SAFETY: loading NVIDIA's driver is what the caller asks for.
        if !unsafe { sys::is_culib_present() } {
            return Err("no NVIDIA GPU was found: its driver, libcuda.so.1, is not installed".into());
        }
        let no_gpu = |failure: Failure| format!("no NVIDIA GPU was found: {failure}");
        let (mut version, mut device, mut capability, mut handle) = (0, 0, 0, ptr::null_mut());
        let (mut shared, mut maps_memory) = (0, 0);
        // SAFETY: each pointer is to a variable of the type that the call fills in.
        unsafe {
            call!(cuDriverGetVersion(&mut version)).map_err(no_gpu)?;
            if version < LEAST_DRIVER_VERSION {
                return Err("the NVIDIA driver is older than CUDA 11".into());
            }
            call!(cuInit(0)).and_then(|()| call!(cuDeviceGet(&mut device, 0))).map_err(no_gpu)?;
            let major = sys::CUdevice_attribute::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR;
            call!(cuDeviceGetAttribute(&mut capability, major, device)).map_err(no_gpu)?;
            if capability < least_capability {
                return Err(format!(
                    "the GPU has compute capability {capability}, less than {least_capability}"
                ));
            }
            let mapping = sys::CUdevice_attribute::CU_DEVICE_ATTRIBUTE_VIRTUAL_ADDRESS_MANAGEMENT_SUPPORTED;
            call!(cuDeviceGetAttribute(&mut maps_memory, mapping, device)).map_err(no_gpu)?;
            if maps_memory == 0 {
                return Err("the GPU cannot reserve addresses, which confining a kernel needs".into());
            }
            let most = sys::CUdevice_attribute::CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN;
            call!(cuDeviceGetAttribute(&mut shared, most, device)).map_err(no_gpu)?;
            call!(cuDevicePrimaryCtxRetain(&mut handle, device)).map_err(|failure| failure.to_string())?;
        }
        Ok(Self { device, handle, most_shared_bytes: shared as u32 })
    }

    /// Runs `body` in this context, and then gives the thread back the one that it had.
    fn enter<T>(&self, body: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
        // SAFETY: the context is retained.
        unsafe { call!(cuCtxPushCurrent_v2(self.handle))? };
        let result = body();
        // SAFETY: it pops what was pushed, into a variable.
        unsafe { sys::cuCtxPopCurrent_v2(&mut ptr::null_mut()) };
        result
    }

    pub fn write(&self, address: u64, data: &[u8]) -> Result<(), Failure> {
        if data.is_empty() {
            return Ok(());
        }
        // SAFETY: the call has read the slice when it returns.
        self.enter(|| unsafe { call!(cuMemcpyHtoD_v2(address, data.as_ptr().cast(), data.len())) })
    }

    pub fn read(&self, address: u64, data: &mut [u8]) -> Result<(), Failure> {
        if data.is_empty() {
            return Ok(());
        }
        // SAFETY: the call has filled the slice when it returns.
        self.enter(|| unsafe { call!(cuMemcpyDtoH_v2(data.as_mut_ptr().cast(), address, data.len())) })
    }

    /// Gives each thread a stack of at least this size.
    pub fn require_stack(&self, bytes: usize) -> Result<(), Failure> {
        let (limit, mut present) = (sys::CUlimit::CU_LIMIT_STACK_SIZE, 0);
        // SAFETY: the pointer is to a variable.
        self.enter(|| unsafe {
            call!(cuCtxGetLimit(&mut present, limit))?;
            call!(cuCtxSetLimit(limit, bytes.max(present)))
        })
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // SAFETY: it was retained once.
        unsafe { sys::cuDevicePrimaryCtxRelease_v2(self.device) };
    }
}

/// Reserved addresses of the GPU, of which a growing range has memory and the rest fault.
pub(super) struct Memory {
    context: Arc<Context>,
    base: u64,
    reserved: usize,
    granule: usize,
    /// Where the memory starts, and then where each mapping of it ends.
    bounds: Vec<usize>,
}

fn properties(device: sys::CUdevice) -> sys::CUmemAllocationProp {
    // SAFETY: zeros are valid for every field, and ask for nothing special.
    let mut properties: sys::CUmemAllocationProp = unsafe { std::mem::zeroed() };
    properties.type_ = sys::CUmemAllocationType::CU_MEM_ALLOCATION_TYPE_PINNED;
    properties.location =
        sys::CUmemLocation { type_: sys::CUmemLocationType::CU_MEM_LOCATION_TYPE_DEVICE, id: device };
    properties
}

impl Memory {
    /// Reserves `bytes`, of which those from `start` on can get memory.
    pub fn reserve(context: &Arc<Context>, bytes: usize, start: usize) -> Result<Self, Failure> {
        let (mut granule, mut base) = (0, 0);
        let least = sys::CUmemAllocationGranularity_flags::CU_MEM_ALLOC_GRANULARITY_MINIMUM;
        // SAFETY: the pointers are to variables.
        context.enter(|| unsafe {
            call!(cuMemGetAllocationGranularity(&mut granule, &properties(context.device), least))?;
            call!(cuMemAddressReserve(&mut base, bytes.next_multiple_of(granule), granule, 0, 0))
        })?;
        let (reserved, start) = (bytes.next_multiple_of(granule), start / granule * granule);
        Ok(Self { context: context.clone(), base, reserved, granule, bounds: vec![start] })
    }

    pub fn at(&self, offset: u32) -> u64 {
        self.base + u64::from(offset)
    }

    pub fn grow_to(&mut self, end: usize) -> Result<(), Failure> {
        let part = self.bounds[self.bounds.len() - 1]..end.next_multiple_of(self.granule);
        if part.is_empty() {
            return Ok(());
        }
        let (address, bytes, properties) =
            (self.base + part.start as u64, part.len(), properties(self.context.device));
        let flags = sys::CUmemAccess_flags::CU_MEM_ACCESS_FLAGS_PROT_READWRITE;
        let access = sys::CUmemAccessDesc { location: properties.location, flags };
        // SAFETY: the addresses are reserved and unmapped, and the pointers are to variables.
        self.context.enter(|| unsafe {
            let mut handle = 0;
            call!(cuMemCreate(&mut handle, bytes, &properties, 0))?;
            let mapped = call!(cuMemMap(address, bytes, 0, handle, 0));
            // The mapping keeps the memory alive.
            sys::cuMemRelease(handle);
            mapped?;
            call!(cuMemSetAccess(address, bytes, &access, 1))
                .inspect_err(|_| _ = sys::cuMemUnmap(address, bytes))
        })?;
        self.bounds.push(part.end);
        Ok(())
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        // SAFETY: each part was mapped as one, and no kernel is running.
        let _ = self.context.enter(|| unsafe {
            for part in self.bounds.windows(2) {
                call!(cuMemUnmap(self.base + part[0] as u64, part[1] - part[0]))?;
            }
            call!(cuMemAddressFree(self.base, self.reserved))
        });
    }
}

/// PTX that the driver has compiled.
pub(super) struct Module {
    context: Arc<Context>,
    handle: sys::CUmodule,
}

// SAFETY: as for its context.
unsafe impl Send for Module {}
// SAFETY: as above.
unsafe impl Sync for Module {}

impl Module {
    pub fn load(context: &Arc<Context>, mut text: String) -> Result<Self, Failure> {
        text.push('\0');
        let (mut handle, mut log) = (ptr::null_mut(), [0_u8; LOG_BYTES]);
        let mut options = [
            sys::CUjit_option::CU_JIT_ERROR_LOG_BUFFER,
            sys::CUjit_option::CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES,
        ];
        let mut values = [log.as_mut_ptr().cast::<c_void>(), ptr::without_provenance_mut(LOG_BYTES)];
        // SAFETY: the text ends in a zero, and each option has its value.
        let loaded = context.enter(|| unsafe {
            call!(cuModuleLoadDataEx(
                &mut handle,
                text.as_ptr().cast(),
                2,
                options.as_mut_ptr(),
                values.as_mut_ptr()
            ))
        });
        let log = CStr::from_bytes_until_nul(&log).unwrap_or_default().to_string_lossy().trim().into();
        loaded.map_err(|failure| Failure { log, ..failure })?;
        Ok(Self { context: context.clone(), handle })
    }

    /// The address of one of its variables.
    pub fn variable(&self, name: &CStr) -> Result<u64, Failure> {
        let mut address = 0;
        // SAFETY: the module is loaded, and the size may be left out.
        self.context.enter(|| unsafe {
            call!(cuModuleGetGlobal_v2(&mut address, ptr::null_mut(), self.handle, name.as_ptr()))
        })?;
        Ok(address)
    }

    /// Runs a kernel that has no parameters, and says how long that took.
    pub fn run(
        &self,
        name: &CStr,
        grid: [u32; 3],
        block: [u32; 3],
        shared_bytes: u32,
    ) -> Result<Duration, Failure> {
        let ([x, y, z], [width, height, depth]) = (grid, block);
        let most_shared = sys::CUfunction_attribute::CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;
        let (mut function, stream, none) = (ptr::null_mut(), ptr::null_mut(), ptr::null_mut());
        // SAFETY: the module is loaded, and its code touches only memory that is meant for it.
        self.context.enter(|| unsafe {
            call!(cuModuleGetFunction(&mut function, self.handle, name.as_ptr()))?;
            call!(cuFuncSetAttribute(function, most_shared, shared_bytes as i32))?;
            // A copy may return before its bytes have arrived.
            call!(cuStreamSynchronize(stream))?;
            let start = Instant::now();
            call!(cuLaunchKernel(function, x, y, z, width, height, depth, shared_bytes, stream, none, none))?;
            call!(cuStreamSynchronize(stream))?;
            Ok(start.elapsed())
        })
    }
}

impl Drop for Module {
    fn drop(&mut self) {
        // SAFETY: it is loaded, and no kernel is running.
        let _ = self.context.enter(|| unsafe { call!(cuModuleUnload(self.handle)) });
    }
}
