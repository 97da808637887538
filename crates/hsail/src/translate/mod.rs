//! Turns a kernel, and the functions that it may call, into the graphs of one work-item.
//!
//! Everything becomes scalar operations on 32 and 64 bits, which is what a vectorizer and a GPU both want:
//! packed values are taken apart, and what the IR lacks is expanded without branches.

mod bits;
mod calls;
mod control;
mod convert;
mod float;
mod flow;
mod frame;
mod integer;
mod memory;
mod native;
mod packed;
mod plan;
mod registers;
mod rounding;
mod synchronize;
mod term;
mod work_item;

use crate::decode::{Control, Error, Function, Instruction, Module, Opcode, Place};
use frame::Frame;
use plan::Plan;
use seaglass_ir::{Builder, FunctionId, Graph, Trap};
use std::cell::{Cell, RefCell};
use term::{Emitter, Term};

/// The room in the private segment of a work-item for `alloca` and for the frames of recursive calls.
pub const STACK_BYTES: u32 = 16 << 10;

/// What the translation of one kernel may cost. A step is about one word of a set, and a node is 16.
const MOST_STEPS: usize = 1 << 26;
const STEPS_PER_NODE: usize = 16;

#[derive(Debug)]
pub struct Program {
    /// The kernel, and then the functions that it may call. Calls name a graph by its index here.
    pub graphs: Vec<Graph>,
    /// For each graph, the module's function that it was made from.
    pub functions: Vec<FunctionId>,
    /// The size of each work-item's private segment, a multiple of 16.
    pub private_bytes: u32,
}

/// Translates one of [`Module::kernels`].
pub fn translate(module: &Module, kernel: FunctionId) -> Result<Program, Error> {
    let budget = Budget { steps: Cell::new(MOST_STEPS), kernel: module.function(kernel) };
    let plan = Plan::new(module, kernel, &budget)?;
    let builder = RefCell::new(Builder::default());
    let mut graphs = Vec::new();
    for (index, (&id, frame)) in (0..).zip(plan.functions.iter().zip(&plan.frames)) {
        let mut translator = Translator {
            module,
            function: module.function(id),
            plan: &plan,
            frame,
            budget: &budget,
            emitter: Emitter(&builder),
            slots: Vec::new(),
            frame_address: None,
            is_in_loop: false,
        };
        translator.refuse_exceptions()?;
        translator.enter(FunctionId(index));
        translator.body()?;
        let mut graph = Graph::default();
        builder.borrow_mut().finish(&mut graph);
        graphs.push(graph);
    }
    Ok(Program { graphs, functions: plan.functions, private_bytes: plan.private_bytes })
}

/// Bounds the time and memory that any module can ask for.
struct Budget<'a> {
    steps: Cell<usize>,
    kernel: &'a Function,
}

impl Budget<'_> {
    fn spend(&self, steps: usize) -> Result<(), Error> {
        let excess = || {
            Place::code(self.kernel.position).error(format!("{} is too large to compile", self.kernel.name))
        };
        self.steps.set(self.steps.get().checked_sub(steps).ok_or_else(excess)?);
        Ok(())
    }
}

/// The state of the translation of one function.
struct Translator<'a> {
    module: &'a Module,
    function: &'a Function,
    plan: &'a Plan,
    frame: &'a Frame,
    budget: &'a Budget<'a>,
    emitter: Emitter<'a>,
    /// The value in each of the frame's slots, as an integer or a float, whichever was last written.
    slots: Vec<Term<'a>>,
    /// Known once the function is entered.
    frame_address: Option<Term<'a>>,
    is_in_loop: bool,
}

impl Translator<'_> {
    fn error(&self, message: String) -> Error {
        Place::code(self.emitter.builder().position().offset).error(message)
    }

    fn refuse_exceptions(&self) -> Result<(), Error> {
        for (control, numbers) in &self.function.controls {
            if matches!(control, Control::EnableBreakExceptions | Control::EnableDetectExceptions)
                && numbers != &[0]
            {
                let message =
                    format!("`{}` is not supported: seaglass has no hardware exceptions", control.name());
                return Err(Place::code(self.function.position).error(message));
            }
        }
        Ok(())
    }

    /// Translates anything but a branch or a return.
    fn instruction(&mut self, instruction: &Instruction) -> Result<(), Error> {
        use Opcode::*;
        let refuse = |feature: &str| {
            Err(self.error(format!(
                "`{}` is not supported: seaglass has no {feature}",
                instruction.opcode.name()
            )))
        };
        match instruction.opcode {
            Nop => {}
            Abs | Add | Ceil | CopySign | Div | Floor | Fma | Fract | Mad | Max | Min | Mul | Neg | Rint
            | Sqrt | Sub | Trunc | NCos | NExp2 | NFma | NLog2 | NRcp | NRsqrt | NSin | NSqrt
                if instruction.ty.is_float() =>
            {
                let rounding = self.rounding(instruction);
                self.each_lane(instruction, instruction.ty, |sources| {
                    float::arithmetic(instruction, rounding, sources)
                });
            }
            Shl | Shr => self.shift(instruction),
            Cmp => self
                .each_lane(instruction, instruction.source, |sources| convert::compare(instruction, sources)),
            Cvt => {
                let rounding = self.rounding(instruction);
                self.each_lane(instruction, instruction.source, |sources| {
                    convert::convert(instruction, rounding, sources[0])
                });
            }
            And | Or | Xor | Not | PopCount | BitExtract | BitInsert | BitMask | BitRev | BitSelect
            | FirstBit | LastBit | BitAlign | ByteAlign | Class => self.bits(instruction),
            Mov | Cmov | Combine | Expand => self.copy(instruction),
            Shuffle | UnpackHi | UnpackLo | Pack | Unpack | PackCvt | UnpackCvt | Lerp | Sad | SadHi => {
                self.rearrange(instruction);
            }
            Ld => self.load(instruction),
            St => self.store(instruction),
            Lda | SegmentP | FlatToSegment | SegmentToFlat | NullPtr | GroupBasePtr | KernargBasePtr => {
                self.pointer(instruction);
            }
            Alloca => self.allocate(instruction),
            Atomic | AtomicNoRet => self.atomic(instruction),
            MemFence | Barrier | WaveBarrier => self.barrier(instruction),
            ArriveFbar | InitFbar | JoinFbar | LeaveFbar | ReleaseFbar | WaitFbar | Ldf => {
                self.fine_barrier(instruction)
            }
            ActiveLaneCount | ActiveLaneId | ActiveLaneMask | ActiveLanePermute => {
                self.cross_lane(instruction)
            }
            CurrentWorkGroupSize
            | CurrentWorkItemFlatId
            | Dim
            | GridGroups
            | GridSize
            | PacketCompletionSig
            | PacketId
            | WorkGroupId
            | WorkGroupSize
            | WorkItemAbsId
            | WorkItemFlatAbsId
            | WorkItemFlatId
            | WorkItemId
            | CuId
            | LaneId
            | MaxCuId
            | MaxWaveId
            | WaveId => self.dispatch_query(instruction),
            Call | SCall | ICall => self.call(instruction)?,
            DebugTrap => self.emitter.builder().trap(Trap::Unreachable),
            Signal | SignalNoRet => return refuse("signals"),
            RdImage | LdImage | StImage | ImageFence | QueryImage | QuerySampler => return refuse("images"),
            AddQueueWriteIndex | CasQueueWriteIndex | LdQueueReadIndex | LdQueueWriteIndex
            | StQueueReadIndex | StQueueWriteIndex => return refuse("queues"),
            ClearDetectExcept | GetDetectExcept | SetDetectExcept => return refuse("hardware exceptions"),
            Clock => return refuse("clock for kernels"),
            _ => self
                .each_lane(instruction, instruction.ty, |sources| integer::arithmetic(instruction, sources)),
        }
        Ok(())
    }
}
