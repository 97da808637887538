//! Translation of a method into the IR.
//!
//! The method is verified first, which gives its blocks and the types of its registers. The [`Translator`] then
//! takes the blocks in order, keeps registers in the builder's variables and links what instructions name.
//! What an operation on objects becomes is the [`Emitter`]'s matter, which knows only values and classes.

mod branches;
mod calls;
mod control;
mod emit;
mod feedback;
mod instructions;
mod registers;
mod resumption;

use crate::decode::instruction::Instruction;
use crate::decode::{File, Flags};
use crate::layout::Kind;
use crate::link::{Body, Class, Linker, Method, Site};
use crate::verify::{Trust, Verified, verify};
use emit::{Emitter, Notes};
use rustc_hash::FxHashSet;
use seaglass_bytecode::flow::{BlockId, Flow};
use seaglass_ir::{Block, Builder, Type, Value, Values};
use seaglass_runtime::{Effort, Error, Feedback, Inlining, Probes, Request};
use smallvec::SmallVec;

struct Translator<'a> {
    emit: Emitter<'a>,
    linker: &'a Linker,
    file: &'a File,
    class: &'a Class,
    method: &'a Method,
    verified: &'a Verified<'a>,
    /// The method's own flow, or one that starts at a loop or where the method is resumed.
    flow: &'a Flow,
    probes: Option<&'a mut Probes>,
    feedback: Feedback<'a>,

    /// By block of the flow.
    labels: Vec<control::Label>,
    has_irreducible_loop: bool,
    /// By block of the method's own flow. Only hot code that is not being inlined has any.
    endless_loops: FxHashSet<BlockId>,
    /// The instruction being translated: its block, its pc and its number.
    block: BlockId,
    pc: u32,
    number: u32,
    /// What `move-exception` gives.
    exception: Value,
    comparison: Option<branches::Comparison>,
    /// The classes whose initialization the current block has checked.
    initialized: SmallVec<[u32; 8]>,
    /// Whether a constructor has final fields to publish.
    has_final_fields: bool,
}

/// Builds the graph of a function, as [`seaglass_runtime::FrontEnd::translate`] must. A method that fails
/// verification becomes code that throws the error.
pub fn translate(linker: &Linker, request: &mut Request, b: &mut Builder) -> Result<(), Error> {
    let function = request.function;
    let error = |offset, reason: &str| Error::Translate { function, offset, reason: reason.into() };
    let method = linker.method(function).ok_or_else(|| error(0, "no class defines this method"))?;
    let class = linker.numbered(method.class);
    let trust = if class.is_library() { Trust::Classes } else { Trust::None };
    let notes = request.scratch.get::<Notes>();
    if request.inlining.is_none() {
        notes.clear();
    }
    let is_in_try = request.inlining.is_some_and(|site| site.has_handler);
    let mut emit = Emitter::new(b, linker, request.effort, is_in_try, notes);

    let body = match linker.body(method) {
        Body::Code(offset) => verify(linker, method, offset, trust)
            .map_err(|failure| Body::Site(linker.site(Site::Failure(failure)))),
        body => Err(body),
    };
    let verified = match body {
        Ok(verified) => verified,
        Err(body) => {
            let arguments = start(emit.b, method);
            let result = match body {
                Body::Native(index) => emit.native(index, &arguments, method.result()),
                Body::Site(site) => emit.site(site, &arguments, method.result()),
                Body::Code(_) => unreachable!("code was verified"),
            };
            emit.b.ret(result.as_slice());
            return Ok(());
        }
    };

    let whole = &verified.listing.flow;
    let from_loop = request.entry_loop.or(method.resumes_at).map(|pc| {
        whole
            .block_at(pc)
            .map(|header| whole.entered_at(header))
            .ok_or_else(|| error(pc, "no block starts here"))
    });
    let from_loop = from_loop.transpose()?;
    let mut translator = Translator {
        emit,
        linker,
        file: linker.file(class.file),
        class,
        method,
        verified: &verified,
        flow: from_loop.as_ref().unwrap_or(whole),
        probes: request.probes.as_deref_mut(),
        feedback: request.feedback,
        labels: Vec::new(),
        has_irreducible_loop: false,
        endless_loops: FxHashSet::default(),
        block: BlockId::ENTRY,
        pc: 0,
        number: 0,
        exception: Value::NONE,
        comparison: None,
        initialized: SmallVec::new(),
        has_final_fields: method.flags.has(Flags::CONSTRUCTOR)
            && class.fields.iter().any(|field| !field.is_static() && field.flags.has(Flags::FINAL)),
    };
    match from_loop {
        Some(_) => translator.start_within(),
        None => translator.start_at_entry(request.inlining),
    }
    if request.entry_loop.is_none() {
        translator.count_call(request.inlining.is_some());
    }
    if translator.is_hot() && request.inlining.is_none() {
        translator.endless_loops = translator.find_endless_loops();
    }
    translator.run();
    Ok(())
}

/// The type of a value of this kind in a register.
fn machine_type(kind: Kind) -> Type {
    match kind {
        Kind::Boolean | Kind::Byte | Kind::Char | Kind::Short | Kind::Int => Type::I32,
        Kind::Long => Type::I64,
        Kind::Float => Type::F32,
        Kind::Double => Type::F64,
        Kind::Reference => Type::Ref,
        Kind::Void => Type::Void,
    }
}

fn result_type(kind: Kind) -> Option<Type> {
    (kind != Kind::Void).then(|| machine_type(kind))
}

/// Starts a function with the method's signature, and gives its arguments.
fn start(b: &mut Builder, method: &Method) -> Values {
    let parameters: SmallVec<[Type; 16]> = method.arguments().map(machine_type).collect();
    b.start(method.function, &parameters, result_type(method.result()).as_slice())
}

impl Translator<'_> {
    fn is_hot(&self) -> bool {
        self.emit.effort == Effort::Hot
    }

    fn start_at_entry(&mut self, inlining: Option<Inlining>) {
        let arguments = start(self.emit.b, self.method);
        self.prepare();
        let width = |kind: Kind| kind.size().div_ceil(4);
        let mut register = self.verified.listing.result - self.method.arguments().map(width).sum::<u32>();
        for (kind, &value) in self.method.arguments().zip(&arguments) {
            self.set(register, value);
            register += width(kind);
        }
        if !self.method.is_static() {
            self.emit.note_not_null(arguments[0]);
        }
        if let Some(note) = inlining.and_then(|site| site.note) {
            self.emit.receive_note(note, &arguments);
        }
    }

    fn count_call(&mut self, is_inlined: bool) {
        // Only a method that calls can recurse.
        let calls = |instruction: &Instruction| instruction.operation.has_result();
        if !is_inlined && self.verified.listing.instructions.iter().any(calls) {
            self.emit.check_stack();
        }
        if let Some(probes) = &mut self.probes {
            probes.function_entry(self.emit.b);
        }
    }

    /// The parameters are the values that are live where the flow starts.
    fn start_within(&mut self) {
        self.emit.b.start(self.method.function, &[], result_type(self.method.result()).as_slice());
        self.prepare();
        for (variable, ty) in self.live_variables(BlockId::ENTRY) {
            let value = self.emit.b.graph_mut().add_param(Block::ENTRY, ty);
            self.emit.b.set(variable, value);
        }
    }

    fn prepare(&mut self) {
        self.reserve_registers();
        self.emit.b.graph_mut().is_profiled =
            self.is_hot() && self.feedback.calls(self.method.function).is_some();
        self.make_labels();
    }
}
