//! The first pass over a function, which finds what the second must know before it gets there: where each
//! construct ends, what each loop changes, and which locals are live at each label.

use super::classes;
use super::liveness::{Event, Label, Liveness};
use super::visit::{Reader, Visitor, clause_parts, table_depths};
use crate::decode::Module;
use seaglass_ir::{AliasClass, ClassSet};
use std::ops::Range;
use wasmparser::{BinaryReader, FrameKind, Operator};

/// The instructions from the start of a construct, an `else` or a `catch` up to the next of its kind or the
/// end. Regions are numbered in the order in which they open, and the function's is the first.
#[derive(Clone)]
pub(super) struct Region {
    /// The offsets of the instructions that open and close the region.
    pub open: u32,
    pub close: u32,
    /// The number of the first region that opens there or later.
    pub next: u32,
    /// Where a branch out of the region goes. For the function's region, its entry.
    pub label: Label,
    /// For a loop, the alias classes that it may write.
    pub writes: ClassSet,
    /// For a loop, its range of [`Survey::assignments`].
    assignments: Range<u32>,
}

impl Region {
    /// The label of an `if`'s second arm, or of a `try`'s handler.
    pub fn second_label(&self) -> Label {
        Label(self.label.0 + 1)
    }
}

#[derive(Default)]
pub(super) struct Survey {
    pub regions: Vec<Region>,
    pub liveness: Liveness,
    /// The locals that loops assign, in order. One is left out if the innermost loop has listed it.
    assignments: Vec<u32>,
    /// For each local, one more than its last index in `assignments`.
    listed: Vec<u32>,
    /// The total length of the loops' ranges, which nesting can make quadratic.
    pub loop_work: u64,
    open: Vec<Construct>,
    /// The labels of the clauses of the open `try_table`s.
    clauses: Vec<Label>,
}

#[derive(Clone, Copy)]
struct Construct {
    kind: FrameKind,
    region: u32,
    label: Label,
    first_clause: u32,
    outside: Surroundings,
}

#[derive(Clone, Copy, Default)]
struct Surroundings {
    /// Where an exception goes.
    handler: Option<Label>,
    /// The header of the innermost loop, and where its assignments start.
    header: Option<Label>,
    first_assignment: u32,
    /// What the innermost loop has written so far.
    writes: ClassSet,
}

impl Survey {
    pub fn run(&mut self, module: &Module, mut code: BinaryReader, locals: u32) -> wasmparser::Result<()> {
        self.regions.clear();
        self.liveness.clear();
        self.assignments.clear();
        self.listed.clear();
        self.listed.resize(locals as usize, 0);
        self.loop_work = 0;
        self.open.clear();
        self.clauses.clear();

        let mut visitor =
            Visitor(Surveyor { survey: self, module, offset: 0, here: Surroundings::default() });
        let entry = visitor.0.open(FrameKind::Block);
        visitor.0.event(Event::Place(entry));
        while !code.eof() {
            visitor.0.offset = code.original_position() as u32;
            code.visit_operator(&mut visitor)?;
        }
        self.liveness.solve(locals);
        Ok(())
    }

    /// The locals that a loop assigns, some more than once.
    pub fn assigned(&self, region: &Region) -> &[u32] {
        &self.assignments[region.assignments.start as usize..region.assignments.end as usize]
    }
}

struct Surveyor<'a> {
    survey: &'a mut Survey,
    module: &'a Module,
    offset: u32,
    here: Surroundings,
}

impl Surveyor<'_> {
    #[inline]
    fn event(&mut self, event: Event) {
        self.survey.liveness.events.push(event);
    }

    fn events<const N: usize>(&mut self, events: [Event; N]) {
        self.survey.liveness.events.extend(events);
    }

    fn open_region(&mut self, label: Label) -> u32 {
        let region =
            Region { open: self.offset, close: 0, next: 0, label, writes: ClassSet::NONE, assignments: 0..0 };
        self.survey.regions.push(region);
        self.survey.regions.len() as u32 - 1
    }

    fn close_region(&mut self) -> Construct {
        let construct = self.survey.open.pop().expect("the function is valid");
        let next = self.survey.regions.len() as u32;
        let region = &mut self.survey.regions[construct.region as usize];
        (region.close, region.next) = (self.offset, next);
        self.here.handler = construct.outside.handler;
        construct
    }

    fn open(&mut self, kind: FrameKind) -> Label {
        let label = self.survey.liveness.new_label(self.here.header);
        let (region, first_clause) = (self.open_region(label), self.survey.clauses.len() as u32);
        self.survey.open.push(Construct { kind, region, label, first_clause, outside: self.here });
        label
    }

    fn open_loop(&mut self) {
        let header = self.open(FrameKind::Loop);
        self.event(Event::Place(header));
        self.here.header = Some(header);
        self.here.first_assignment = self.survey.assignments.len() as u32;
        self.here.writes = ClassSet::NONE;
    }

    fn open_if(&mut self) {
        self.open(FrameKind::If);
        let second_arm = self.survey.liveness.new_label(self.here.header);
        self.event(Event::Branch(second_arm));
    }

    fn open_try(&mut self, kind: FrameKind, clauses: &[wasmparser::Catch]) {
        self.open(kind);
        self.here.handler = Some(self.survey.liveness.new_label(self.here.header));
        for &clause in clauses {
            self.survey.clauses.push(self.label(clause_parts(clause).2 + 1));
        }
    }

    /// Leaves a construct's region for its end, and starts the code at its second label.
    fn start_second_path(&mut self, construct: Construct) {
        let second = Label(construct.label.0 + 1);
        self.events([Event::Branch(construct.label), Event::Stop, Event::Place(second)]);
    }

    /// An `else` or a `catch`.
    fn divide(&mut self, kind: FrameKind) {
        let construct = self.close_region();
        self.start_second_path(construct);
        if kind != FrameKind::Else {
            self.may_throw();
        }
        let region = self.open_region(construct.label);
        self.survey.open.push(Construct { kind, region, ..construct });
    }

    fn close(&mut self) {
        let construct = self.close_region();
        match construct.kind {
            _ if self.survey.open.is_empty() => return,
            FrameKind::Loop => return self.close_loop(construct),
            FrameKind::If => self.start_second_path(construct),
            FrameKind::TryTable | FrameKind::LegacyTry => {
                self.start_second_path(construct);
                let clauses = self.survey.clauses.drain(construct.first_clause as usize..);
                self.survey.liveness.events.extend(clauses.map(Event::Branch));
                self.may_throw();
                self.event(Event::Stop);
            }
            _ => {}
        }
        self.event(Event::Place(construct.label));
    }

    fn close_loop(&mut self, Construct { region, outside, .. }: Construct) {
        let region = &mut self.survey.regions[region as usize];
        region.assignments = self.here.first_assignment..self.survey.assignments.len() as u32;
        region.writes = self.here.writes;
        self.survey.loop_work += region.assignments.len() as u64;
        self.here = Surroundings { writes: outside.writes.union(self.here.writes), ..outside };
    }

    fn label(&self, depth: u32) -> Label {
        self.survey.open[self.survey.open.len() - 1 - depth as usize].label
    }

    fn branch(&mut self, depth: u32) {
        self.event(Event::Branch(self.label(depth)));
    }

    fn branch_away(&mut self, depths: impl Iterator<Item = u32>) {
        depths.for_each(|depth| self.branch(depth));
        self.event(Event::Stop);
    }

    fn may_throw(&mut self) {
        if let Some(handler) = self.here.handler {
            self.event(Event::Branch(handler));
        }
    }

    #[inline]
    fn assign(&mut self, local: u32) {
        self.event(Event::Write(local));
        let listed = &mut self.survey.listed[local as usize];
        if self.here.header.is_some() && *listed <= self.here.first_assignment {
            self.survey.assignments.push(local);
            *listed = self.survey.assignments.len() as u32;
        }
    }

    fn write(&mut self, class: AliasClass) {
        self.here.writes = self.here.writes.union(ClassSet::of(class));
    }
}

impl Reader for Surveyor<'_> {
    #[inline]
    fn innermost(&self) -> Option<FrameKind> {
        self.survey.open.last().map(|construct| construct.kind)
    }

    /// Inlined where the operator is known, this is nothing at all for most.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn general(&mut self, operator: &Operator) {
        use Operator::*;
        match *operator {
            LocalGet { local_index } => self.event(Event::Read(local_index)),
            LocalSet { local_index } | LocalTee { local_index } => self.assign(local_index),

            Block { .. } => _ = self.open(FrameKind::Block),
            Loop { .. } => self.open_loop(),
            If { .. } => self.open_if(),
            Try { .. } => self.open_try(FrameKind::LegacyTry, &[]),
            TryTable { ref try_table } => self.open_try(FrameKind::TryTable, &try_table.catches),
            Else => self.divide(FrameKind::Else),
            Catch { .. } => self.divide(FrameKind::LegacyCatch),
            CatchAll => self.divide(FrameKind::LegacyCatchAll),
            End | Delegate { .. } => self.close(),

            Br { relative_depth } => self.branch_away([relative_depth].into_iter()),
            BrTable { ref targets } => self.branch_away(table_depths(targets)),
            BrIf { relative_depth }
            | BrOnNull { relative_depth }
            | BrOnNonNull { relative_depth }
            | BrOnCast { relative_depth, .. }
            | BrOnCastFail { relative_depth, .. } => self.branch(relative_depth),
            Unreachable | Return | ReturnCall { .. } | ReturnCallIndirect { .. } | ReturnCallRef { .. } => {
                self.event(Event::Stop);
            }
            Throw { .. } | ThrowRef | Rethrow { .. } => {
                self.may_throw();
                self.event(Event::Stop);
            }
            Call { .. } | CallIndirect { .. } | CallRef { .. } => {
                self.may_throw();
                self.here.writes = ClassSet::ALL;
            }

            I32Store { .. } | I32Store8 { .. } | I32Store16 { .. } => self.write(classes::MEMORY),
            I64Store { .. } | I64Store8 { .. } | I64Store16 { .. } => self.write(classes::MEMORY),
            I64Store32 { .. } | F32Store { .. } | F64Store { .. } => self.write(classes::MEMORY),
            MemoryCopy { .. } | MemoryFill { .. } | MemoryInit { .. } => self.write(classes::MEMORY),
            MemoryGrow { .. } => self.write(classes::MEMORY_SIZE),
            // Reading a function may resolve its entry.
            TableGet { table } if self.module.tables[table as usize].ty.element.is_func() => {
                self.write(classes::TABLES)
            }
            TableSet { .. } | TableGrow { .. } => self.write(classes::TABLES),
            TableFill { .. } | TableCopy { .. } | TableInit { .. } => self.write(classes::TABLES),
            GlobalSet { global_index } => self.write(classes::global(self.module, global_index)),
            StructSet { struct_type_index: ty, field_index } => {
                self.write(classes::field(self.module, ty, field_index));
            }
            ArraySet { array_type_index: ty }
            | ArrayFill { array_type_index: ty }
            | ArrayCopy { array_type_index_dst: ty, .. }
            | ArrayInitData { array_type_index: ty, .. }
            | ArrayInitElem { array_type_index: ty, .. } => self.write(classes::elements(self.module, ty)),
            _ => {}
        }
    }

    /// After an atomic, what other threads wrote must be seen.
    #[inline]
    fn atomic(&mut self, _: &Operator) {
        self.here.writes = ClassSet::ALL;
    }

    #[inline]
    fn vector(&mut self, operator: &Operator) {
        use Operator::*;
        if let V128Store { .. }
        | V128Store8Lane { .. }
        | V128Store16Lane { .. }
        | V128Store32Lane { .. }
        | V128Store64Lane { .. } = operator
        {
            self.write(classes::MEMORY);
        }
    }
}
