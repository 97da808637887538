//! The guest's frames at a trap, an uncaught exception or a host error.

use crate::store::Core;
use crate::{AsContext, Module};
use seaglass_runtime::Backtrace;
use seaglass_wasm::decode::SourceFrame;
use seaglass_wasm::symbol::{Escaped, demangle};
use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

/// The frames of guest functions, innermost first, with those of inlined calls.
///
/// The error of a call has one as its context: `error.downcast_ref::<WasmBacktrace>()` gives it, and
/// `{error:?}` prints it with the cause. It holds at most the innermost 100 frames.
#[derive(Clone, Debug)]
pub struct WasmBacktrace {
    frames: Vec<FrameInfo>,
    truncated: bool,
}

/// One frame of a [`WasmBacktrace`].
#[derive(Clone, Debug)]
pub struct FrameInfo {
    module: Module,
    function: u32,
    offset: u32,
}

/// A place in the source code of a guest.
#[derive(Clone, Debug)]
pub struct FrameSymbol(SourceFrame);

impl FrameSymbol {
    /// The name of the function that this place is in, if the guest's compiler inlined that into the frame's.
    /// It is not demangled.
    pub fn name(&self) -> Option<&str> {
        self.0.inlined.as_deref()
    }

    /// The path of the file, as the guest's compiler saw it.
    pub fn file(&self) -> &str {
        &self.0.line.file
    }

    /// The line, counted from 1.
    pub fn line(&self) -> Option<u32> {
        self.0.line.line
    }

    /// The column, counted from 1.
    pub fn column(&self) -> Option<u32> {
        self.0.line.column.filter(|&column| column != 0)
    }
}

impl fmt::Display for FrameSymbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Escaped(&self.0.line.file).fmt(f)?;
        [self.line(), self.column()]
            .iter()
            .map_while(|&number| number)
            .try_for_each(|number| write!(f, ":{number}"))
    }
}

impl WasmBacktrace {
    /// Within a host function, the guest frames that led to it.
    pub fn capture(store: impl AsContext) -> Self {
        let store = store.as_context().core;
        Self::new(store, store.thread().backtrace())
    }

    pub(crate) fn new(store: &Core, backtrace: Backtrace) -> Self {
        let mut last = None;
        let frames = backtrace.frames.iter().filter_map(|frame| {
            let runs_it = |&instance: &_| Arc::ptr_eq(store.module(instance).program(), &frame.program);
            last = last.filter(runs_it).or_else(|| store.instances().find(runs_it));
            Some(FrameInfo {
                module: Module::in_store(store, last?),
                function: frame.function.0,
                offset: frame.offset,
            })
        });
        Self { frames: frames.collect(), truncated: backtrace.truncated }
    }

    /// The frames, innermost first.
    pub fn frames(&self) -> &[FrameInfo] {
        &self.frames
    }
}

impl FrameInfo {
    /// The module of the function.
    pub fn module(&self) -> &Module {
        &self.module
    }

    /// The index of the function in its module.
    pub fn func_index(&self) -> u32 {
        self.function
    }

    /// The function's name in the name section, or else one that it is exported by. It is not demangled.
    pub fn func_name(&self) -> Option<&str> {
        self.module.compiled().decoded().function_name(self.function)
    }

    /// The offset of the instruction from the start of the module.
    pub fn module_offset(&self) -> Option<usize> {
        (self.offset != 0).then_some(self.offset as usize)
    }

    /// The offset of the instruction from the start of the function's body.
    pub fn func_offset(&self) -> Option<usize> {
        self.module_offset()?
            .checked_sub(self.module.compiled().decoded().body_range(self.function).start as usize)
    }

    /// Where the instruction came from, and then each call that the guest's compiler inlined around it. The
    /// list is empty unless the module has DWARF, which is read for each call.
    pub fn symbols(&self) -> Vec<FrameSymbol> {
        let lines = self.module.compiled().decoded().line_table();
        lines.iter().flat_map(|lines| lines.frames(self.offset)).map(FrameSymbol).collect()
    }
}

impl fmt::Display for FrameInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let module = self.module.compiled().decoded();
        write!(f, "{:#8x} - ", self.offset)?;
        if let Some(name) = module.name() {
            write!(f, "{}!", Escaped(name))?;
        }
        f.write_str(&module.function_label(self.function))
    }
}

impl fmt::Display for WasmBacktrace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("error while executing at wasm backtrace:")?;
        let place = |frame: &FrameInfo| (Arc::as_ptr(frame.module.compiled()), frame.function, frame.offset);
        let mut line_tables = HashMap::new();
        let mut number = 0;
        for run in self.frames.chunk_by(|a, b| place(a) == place(b)) {
            let module = run[0].module.compiled();
            let lines =
                line_tables.entry(Arc::as_ptr(module)).or_insert_with(|| module.decoded().line_table());
            let sources = lines.iter().flat_map(|lines| lines.frames(run[0].offset));
            let mut symbols: Vec<_> = sources.map(FrameSymbol).collect();
            let own = symbols.pop();
            for symbol in symbols {
                let name = demangle(symbol.name().unwrap_or_default());
                write!(f, "\n{:>15} - {}\n{:18}at {symbol}", "inlined", Escaped(&name), "")?;
            }
            write!(f, "\n  {number:>3}: {}", run[0])?;
            if run.len() > 1 {
                write!(f, " ({} times)", run.len())?;
            }
            if let Some(symbol) = own {
                write!(f, "\n{:18}at {symbol}", "")?;
            }
            number += run.len();
        }
        if self.truncated {
            f.write_str("\n       and more frames")?;
        }
        Ok(())
    }
}
