//! What the runtime asks of a bytecode format.

use crate::{Context, Effort, Error, Feedback, HeapDescription, Inlining, Probes};
use seaglass_ir::{Builder, FunctionId};
use std::any::Any;
use std::ops::Range;

/// A validated program in some bytecode.
pub trait FrontEnd: Send + Sync {
    /// The numbers of the functions that have a body.
    fn functions(&self) -> Range<u32>;

    /// The size of a function's bytecode in bytes.
    fn size(&self, function: FunctionId) -> usize;

    /// The size of all functions together, or a bound on it.
    fn total_size(&self) -> usize {
        self.functions().map(|function| self.size(FunctionId(function))).sum()
    }

    /// Whether a function is never compiled before it is needed, even if the effort is pinned.
    fn is_lazy(&self) -> bool {
        false
    }

    /// Whether hot code makes guesses that [`crate::Program::invalidate`] may take back. Such a front end is
    /// lazy, inlines by itself, and translates on the guest's thread, where it may look at the heap.
    fn speculates(&self) -> bool {
        false
    }

    /// For a function that is being called and has no code: another, with its signature, that takes this one call.
    /// So a front end can leave uncompiled what runs too little to repay that.
    fn stand_in(&self, _function: FunctionId, _context: &Context) -> Option<FunctionId> {
        None
    }

    /// Whether a function may be called through a record.
    fn has_record(&self, function: FunctionId) -> bool;

    /// The collector's layout, unless the program's code touches no objects.
    fn heap(&self) -> Option<HeapDescription> {
        None
    }

    /// The hierarchy of the classes that allocations and type tests name. Equal classes have equal numbers.
    fn parent_class(&self, _class: u32) -> Option<u32> {
        None
    }

    /// A function's name for profilers.
    fn name(&self, function: FunctionId) -> String;

    /// Builds the graph of a function: from [`Builder::start`] up to, but not including, [`Builder::finish`].
    /// If the builder goes over its budget, the runtime asks again.
    fn translate(&self, request: &mut Request, builder: &mut Builder) -> Result<(), Error>;
}

/// What to translate, and how.
pub struct Request<'a> {
    pub function: FunctionId,
    pub effort: Effort,
    /// Start at the header of the loop at this offset. The parameters are the values that quick code gave
    /// to [`Probes::loop_header`] there, and the results are the function's.
    pub entry_loop: Option<u32>,
    /// Present for quick code that hot code may replace.
    pub probes: Option<&'a mut Probes>,
    /// What the probes of quick code have seen so far.
    pub feedback: Feedback<'a>,
    /// Present if the function is to be inlined.
    pub inlining: Option<Inlining>,
    /// The context of the guest code that waits for this translation, if any does.
    pub context: Option<&'a Context>,
    /// How often the function's hot code has been invalidated.
    pub generation: u32,
    pub scratch: &'a mut Scratch,
}

impl<'a> Request<'a> {
    /// A whole function, with no probes and no feedback.
    pub fn new(function: FunctionId, effort: Effort, scratch: &'a mut Scratch) -> Self {
        let (entry_loop, probes, feedback, inlining, context, generation) = Default::default();
        Self { function, effort, entry_loop, probes, feedback, inlining, context, generation, scratch }
    }
}

/// A front end's storage, which a compiling thread keeps from one function to the next.
#[derive(Default)]
pub struct Scratch(Option<Box<dyn Any>>);

impl Scratch {
    /// The value as the last translation left it, or a new one.
    pub fn get<T: Any + Default>(&mut self) -> &mut T {
        self.0.take_if(|kept| !kept.is::<T>());
        self.0.get_or_insert_with(|| Box::<T>::default()).downcast_mut().expect("any other type was dropped")
    }
}
