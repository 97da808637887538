//! Functions, blocks, calls and traps.

use super::printer::{Operand, Printer, emit, plain};
use super::{Status, Unsupported};
use seaglass_ir::analysis::{Flow, Uses};
use seaglass_ir::{Block, Call, Callee, FunctionId, Graph, Op, Trap, Type, Value};
use std::mem::offset_of;

/// A switch of so few cases becomes comparisons, whose short arms the driver can predicate.
const MOST_COMPARED_CASES: usize = 8;

/// The heading of a function. Its first parameter is the local address of the private segment, and its
/// results are in cells of eight bytes.
pub(super) fn heading(function: FunctionId, graph: &Graph) -> String {
    let results = match graph.result_types.len() {
        0 => String::new(),
        count => format!("(.param .align 8 .b8 results[{}]) ", 8 * count),
    };
    let parameters = graph[Block::ENTRY].params.iter().enumerate();
    let parameters: String = parameters
        .map(|(index, &parameter)| format!(", .param .b{} parameter{index}", graph.ty(parameter).bits()))
        .collect();
    format!(".func {results}function{}(.param .b32 private{parameters})", function.0)
}

impl Printer<'_> {
    /// Prints the graph as the function with this number, or else as the kernel.
    pub fn function(&mut self, function: Option<FunctionId>) -> Result<(), Unsupported> {
        let graph = self.graph;
        let (mut flow, mut uses) = (Flow::default(), Uses::default());
        flow.compute(graph);
        uses.compute(graph, &flow);

        match (function, self.options.group_size) {
            (Some(function), _) => self.line(format_args!("\n{}", heading(function, graph))),
            (None, Some([x, y, z])) => {
                self.line(format_args!("\n.visible .entry kernel() .reqntid {x}, {y}, {z}"))
            }
            (None, None) => self.line(format_args!("\n.visible .entry kernel() .maxntid 1024")),
        }
        self.line(format_args!("{{"));
        let (values, variables) = (graph.value_count().max(1), graph.frame_variables.len().max(1));
        emit!(self, ".reg .b32 %r<{values}>, %rin<{values}>, %rframe<{variables}>, %t<4>, %private");
        emit!(self, ".reg .b64 %d<{values}>, %din<{values}>, %dframe<{variables}>, %u<4>");
        emit!(self, ".reg .pred %p<{values}>, %q<2>");
        match function {
            Some(_) => self.receive_parameters(),
            None => self.start_work_item(),
        }

        for &block in flow.order() {
            self.line(format_args!("block{}:", block.0));
            for &parameter in graph[block].params.iter().filter(|&&parameter| uses.count(parameter) > 0) {
                let (to, from) = (self.operand(parameter), self.incoming(parameter));
                emit!(self, "mov.{} {to}, {from}", plain(graph.ty(parameter)));
            }
            let is_reentered = |&from: &Block| flow.rank(from) >= flow.rank(block);
            if block == Block::ENTRY || graph[block].predecessors.iter().any(is_reentered) {
                self.check_clock(graph[block].nodes[0]);
            }
            let nodes = graph[block].nodes.iter().copied().filter(|&node| uses.is_needed(graph, node));
            self.nodes(&nodes.collect::<Vec<_>>(), &uses)?;
        }
        self.line(format_args!("}}"));
        Ok(())
    }

    fn receive_parameters(&mut self) {
        emit!(self, "ld.param.b32 %private, [private]");
        for (index, &parameter) in self.graph[Block::ENTRY].params.iter().enumerate() {
            let (ty, to) = (plain(self.graph.ty(parameter)), self.incoming(parameter));
            emit!(self, "ld.param.{ty} {to}, [parameter{index}]");
        }
    }

    /// Where a jump leaves the argument for a parameter, so that the order of its moves does not matter.
    fn incoming(&self, parameter: Value) -> Operand {
        Operand::Register(if self.graph.ty(parameter).bytes() == 4 { "rin" } else { "din" }, parameter.0)
    }

    fn frame_variable(&self, variable: u32) -> (&'static str, Operand) {
        let ty = self.graph.frame_variables[variable as usize];
        (plain(ty), Operand::Register(if ty.bytes() == 4 { "rframe" } else { "dframe" }, variable))
    }

    /// Prints the needed nodes of a block.
    fn nodes(&mut self, nodes: &[Value], uses: &Uses) -> Result<(), Unsupported> {
        let graph = self.graph;
        let effects: Vec<_> = nodes.iter().copied().filter(|&node| !graph.op(node).is_pure()).collect();
        let mut steps = self.steps(&effects).into_iter().peekable();
        for &node in nodes {
            if graph.op(node).is_pure() {
                self.pure(node)?;
            } else if let Some((_, step)) = steps.next_if(|&(place, _)| place == node) {
                match graph.op(node) {
                    Op::SegmentLoad(..) | Op::SegmentStore(..) => self.transfer(step),
                    _ => self.effect(node, uses)?,
                }
            }
        }
        Ok(())
    }

    fn effect(&mut self, node: Value, uses: &Uses) -> Result<(), Unsupported> {
        let graph = self.graph;
        let successors = &graph[graph.home(node)].successors;
        let (result, operands) = (self.operand(node), graph.operands(node));
        match graph.op(node) {
            Op::Jump => {
                for (&parameter, &argument) in graph[successors[0]].params.iter().zip(operands) {
                    if uses.count(parameter) > 0 {
                        let (to, from) = (self.incoming(parameter), self.operand(argument));
                        emit!(self, "mov.{} {to}, {from}", plain(graph.ty(parameter)));
                    }
                }
                emit!(self, "bra block{}", successors[0].0);
            }
            Op::Branch => {
                let condition = self.predicate(operands[0]);
                emit!(self, "@{condition} bra block{}", successors[0].0);
                emit!(self, "bra block{}", successors[1].0);
            }
            Op::Switch(table) if graph.tables[table as usize].len() <= MOST_COMPARED_CASES => {
                let (default, cases) =
                    graph.tables[table as usize].split_last().expect("a table has a default");
                let index = self.operand(operands[0]);
                for (case, &entry) in cases.iter().enumerate().filter(|&(_, entry)| entry != default) {
                    emit!(self, "setp.eq.u32 %q0, {index}, {case}");
                    emit!(self, "@%q0 bra block{}", successors[entry as usize].0);
                }
                emit!(self, "bra block{}", successors[*default as usize].0);
            }
            Op::Switch(table) => {
                let table = &graph.tables[table as usize];
                let labels = table.iter().map(|&entry| format!("block{}", successors[entry as usize].0));
                let index = self.operand(operands[0]);
                emit!(self, "table{}: .branchtargets {}", node.0, labels.collect::<Vec<_>>().join(", "));
                emit!(self, "min.u32 %t0, {index}, {}", table.len() - 1);
                emit!(self, "brx.idx %t0, table{}", node.0);
            }
            Op::Return => {
                for (index, &value) in operands.iter().enumerate() {
                    let (ty, value) = (plain(graph.ty(value)), self.operand(value));
                    emit!(self, "st.param.{ty} [results+{}], {value}", 8 * index);
                }
                emit!(self, "ret");
            }
            Op::Call(Call { callee: Callee::Direct(callee), .. }) => self.call(node, callee),
            Op::Trap(trap) => self.trap(node, trap),
            Op::TrapIf(trap) => {
                let condition = self.predicate(operands[0]);
                emit!(self, "@!{condition} bra passed{}", node.0);
                self.trap(node, trap);
                self.line(format_args!("passed{}:", node.0));
            }
            Op::LoadFrame(variable) => {
                let (ty, variable) = self.frame_variable(variable);
                emit!(self, "mov.{ty} {result}, {variable}");
            }
            Op::StoreFrame(variable) => {
                let ((ty, variable), value) = (self.frame_variable(variable), self.operand(operands[0]));
                emit!(self, "mov.{ty} {variable}, {value}");
            }
            Op::SegmentAtomic(segment, atomic, scope) => self.atomic(node, segment, atomic, scope),
            Op::SegmentCompareExchange(segment, scope) => self.compare_exchange(node, segment, scope),
            op if op.is_for_work_items() => self.work_item(node),
            _ => return self.arithmetic(node),
        }
        Ok(())
    }

    fn pure(&mut self, node: Value) -> Result<(), Unsupported> {
        match self.graph.op(node) {
            Op::Query(..) | Op::SegmentBase(_) | Op::InSegment(_) => self.work_item(node),
            _ => return self.arithmetic(node),
        }
        Ok(())
    }

    fn call(&mut self, node: Value, callee: FunctionId) {
        let graph = self.graph;
        self.line(format_args!("    {{"));
        emit!(self, ".param .b32 segment");
        emit!(self, "st.param.b32 [segment], %private");
        let mut arguments = String::from("segment");
        for (index, &argument) in graph.operands(node).iter().enumerate() {
            let (ty, argument) = (graph.ty(argument), self.operand(argument));
            emit!(self, ".param .b{} argument{index}", ty.bits());
            emit!(self, "st.param.{} [argument{index}], {argument}", plain(ty));
            arguments += &format!(", argument{index}");
        }
        let results = graph.results(node);
        if results.len() == 0 {
            emit!(self, "call function{}, ({arguments})", callee.0);
        } else {
            emit!(self, ".param .align 8 .b8 returned[{}]", 8 * results.len());
            emit!(self, "call (returned), function{}, ({arguments})", callee.0);
        }
        for (index, result) in results.enumerate() {
            let (ty, result) = (plain(graph.ty(result)), self.operand(result));
            emit!(self, "ld.param.{ty} {result}, [returned+{}]", 8 * index);
        }
        self.line(format_args!("    }}"));
    }

    fn trap(&mut self, node: Value, trap: Trap) {
        let status = u64::from(self.graph[node].position.offset) << 32 | (trap as u64 + 1);
        let status = Operand::Constant(Type::I64, status);
        emit!(self, "st.relaxed.gpu.global.b64 [status+{}], {status}", offset_of!(Status, trap));
        emit!(self, "exit");
    }

    /// Ends the work-item before `node` if the time is up.
    fn check_clock(&mut self, node: Value) {
        if self.options.has_timeout {
            emit!(self, "mov.u64 %u0, %globaltimer");
            emit!(self, "ld.relaxed.gpu.global.b64 %u1, [status+{}]", offset_of!(Status, deadline));
            emit!(self, "setp.lt.u64 %q0, %u0, %u1");
            emit!(self, "@%q0 bra in_time{}", node.0);
            self.trap(node, Trap::Interrupted);
            self.line(format_args!("in_time{}:", node.0));
        }
    }
}
