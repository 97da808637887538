//! Prints a graph, and as much as it can of a malformed one.

use super::literal;
use crate::analysis::Flow;
use crate::{Block, Graph, Op, Position, Rule, Type, Value, Weight, verify};
use std::fmt::{self, Display, Formatter};

/// A graph, ready to be displayed. Values and blocks have their own numbers, and positions are left out.
pub struct Text<'a> {
    graph: &'a Graph,
    order: Vec<Block>,
    /// Both are empty unless the graph is renumbered.
    value_numbers: Vec<u32>,
    block_numbers: Vec<u32>,
    shows_positions: bool,
}

impl Graph {
    pub fn text(&self) -> Text<'_> {
        let order = if verify::check_edges(self).is_ok() {
            let mut flow = Flow::default();
            flow.compute(self);
            flow.order().to_vec()
        } else {
            (0..self.block_count() as u32).map(Block).collect()
        };
        Text { order, ..Text::unordered(self) }
    }

    /// The line that starts a block.
    pub fn label_text(&self, block: Block) -> impl Display {
        fmt::from_fn(move |f| Text::unordered(self).label(f, block))
    }

    /// The line of one node.
    pub fn node_text(&self, node: Value) -> impl Display {
        fmt::from_fn(move |f| Text::unordered(self).node(f, self.home(node), node))
    }
}

impl Display for Graph {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.text().fmt(f)
    }
}

/// Writes items with commas between them.
fn list<T>(
    f: &mut Formatter,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut Formatter, T) -> fmt::Result,
) -> fmt::Result {
    items.into_iter().enumerate().try_for_each(|(index, item)| {
        f.write_str(if index == 0 { "" } else { ", " })?;
        write(f, item)
    })
}

fn position(f: &mut Formatter, Position { offset, inlined }: Position) -> fmt::Result {
    if inlined == 0 { write!(f, " @{offset}") } else { write!(f, " @{offset}/{inlined}") }
}

impl<'a> Text<'a> {
    fn unordered(graph: &'a Graph) -> Self {
        let (order, value_numbers, block_numbers) = Default::default();
        Self { graph, order, value_numbers, block_numbers, shows_positions: false }
    }

    /// Numbers values and blocks in the order of the text, so that it does not show how they were made.
    pub fn renumbered(mut self) -> Self {
        let graph = self.graph;
        self.value_numbers = vec![u32::MAX; graph.value_count()];
        self.block_numbers = vec![u32::MAX; graph.block_count()];
        let mut next = 0;
        for (number, &block) in (0..).zip(&self.order) {
            self.block_numbers[block.index()] = number;
            let defined = graph[block].nodes.iter().flat_map(|&node| Self::definitions(graph, node));
            for value in graph[block].params.iter().copied().chain(defined) {
                self.value_numbers[value.index()] = next;
                next += 1;
            }
        }
        self
    }

    pub fn with_positions(self) -> Self {
        Self { shows_positions: true, ..self }
    }

    fn definitions(graph: &Graph, node: Value) -> impl Iterator<Item = Value> {
        let results = graph.results(node).filter(|result| result.index() < graph.value_count());
        (graph.ty(node) != Type::Void).then_some(node).into_iter().chain(results)
    }

    fn block_name(&self, f: &mut Formatter, block: Block) -> fmt::Result {
        write!(f, "b{}", self.block_numbers.get(block.index()).unwrap_or(&block.0))
    }

    fn value_name(&self, f: &mut Formatter, value: Value) -> fmt::Result {
        write!(f, "v{}", self.value_numbers.get(value.index()).unwrap_or(&value.0))
    }

    fn definition(&self, f: &mut Formatter, value: Value) -> fmt::Result {
        self.value_name(f, value)?;
        match self.graph.op(value).info().result {
            Rule::Given => write!(f, ": {}", self.graph.ty(value)),
            _ => Ok(()),
        }
    }

    fn vector(&self, index: u32) -> u128 {
        self.graph.vectors.get(index as usize).copied().unwrap_or_default()
    }

    fn operands(&self, f: &mut Formatter, node: Value) -> fmt::Result {
        let graph = self.graph;
        let mut types = Vec::new();
        list(f, graph.operands(node), |f, &operand| {
            let implied = literal::implied_type(graph, graph.op(node), &types);
            if operand.index() >= graph.value_count() {
                types.push(Type::Void);
                return self.value_name(f, operand);
            }
            let ty = graph.ty(operand);
            types.push(ty);
            match graph.op(operand) {
                Op::Const(bits) => literal::print(f, ty, { bits.0 }.into(), implied),
                Op::VConst(index) => literal::print(f, ty, self.vector(index), implied),
                op @ (Op::Context | Op::Base) => op.fmt(f),
                _ => self.value_name(f, operand),
            }
        })
    }

    fn arguments(&self, f: &mut Formatter, node: Value) -> fmt::Result {
        f.write_str("(")?;
        self.operands(f, node)?;
        f.write_str(")")
    }

    fn node(&self, f: &mut Formatter, block: Block, node: Value) -> fmt::Result {
        let (graph, op) = (self.graph, self.graph.op(node));
        if Self::definitions(graph, node).next().is_some() {
            list(f, Self::definitions(graph, node), |f, value| self.definition(f, value))?;
            f.write_str(" = ")?;
        }
        match op {
            Op::Switch(_) => f.write_str("switch")?,
            Op::VShuffle(index) => write!(f, "vshuffle{:?}", self.vector(index).to_le_bytes())?,
            _ => op.fmt(f)?,
        }
        let successors = &graph[block].successors;
        let has_operands = !graph.operands(node).is_empty();
        match op {
            Op::Call(_) | Op::Invoke(_) | Op::TailCall(_) => self.arguments(f, node)?,
            Op::Jump => {
                f.write_str(" ")?;
                list(f, successors, |f, &target| self.block_name(f, target))?;
                if has_operands {
                    self.arguments(f, node)?;
                }
            }
            _ if has_operands => f.write_str(" ").and_then(|()| self.operands(f, node))?,
            _ => {}
        }
        match op {
            Op::Branch | Op::Invoke(_) => {
                f.write_str(", ")?;
                list(f, successors, |f, &target| self.block_name(f, target))
            }
            Op::Switch(table) => self.table(f, table, successors),
            _ => Ok(()),
        }
    }

    fn table(&self, f: &mut Formatter, table: u32, successors: &[Block]) -> fmt::Result {
        let target = |f: &mut Formatter, &entry: &u32| {
            self.block_name(f, successors.get(entry as usize).copied().unwrap_or(Block::NONE))
        };
        let table = self.graph.tables.get(table as usize);
        let Some((default, entries)) = table.and_then(|table| table.split_last()) else { return Ok(()) };
        f.write_str(", [")?;
        list(f, entries, target)?;
        f.write_str("], ")?;
        target(f, default)
    }

    fn params(&self, f: &mut Formatter, block: Block) -> fmt::Result {
        f.write_str("(")?;
        list(f, &self.graph[block].params, |f, &param| self.definition(f, param))?;
        f.write_str(")")
    }

    fn heading(&self, f: &mut Formatter) -> fmt::Result {
        let graph = self.graph;
        write!(f, "function f{}", graph.function.0)?;
        if !self.order.is_empty() {
            self.params(f, Block::ENTRY)?;
        }
        f.write_str(if graph.result_types.is_empty() { "" } else { " -> " })?;
        list(f, &graph.result_types, |f, ty| ty.fmt(f))?;
        f.write_str(if graph.has_record { " record" } else { "" })?;
        f.write_str(if graph.is_profiled { " profiled {\n" } else { " {\n" })?;
        if !graph.frame_variables.is_empty() {
            f.write_str("    frame ")?;
            list(f, &graph.frame_variables, |f, ty| ty.fmt(f))?;
            writeln!(f)?;
        }
        for inlined in graph.inlined.iter().filter(|_| self.shows_positions) {
            write!(f, "    inlined f{}", inlined.callee.0)?;
            position(f, inlined.call)?;
            writeln!(f)?;
        }
        Ok(())
    }

    fn label(&self, f: &mut Formatter, block: Block) -> fmt::Result {
        self.block_name(f, block)?;
        if !self.graph[block].params.is_empty() {
            self.params(f, block)?;
        }
        match self.graph[block].weight {
            Weight::UNKNOWN => write!(f, ":"),
            Weight::COLD => write!(f, " cold:"),
            Weight(weight) => write!(f, " weight={weight}:"),
        }
    }
}

impl Display for Text<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.heading(f)?;
        for &block in &self.order {
            if block != Block::ENTRY {
                self.label(f, block)?;
                writeln!(f)?;
            }
            for &node in &self.graph[block].nodes {
                f.write_str("    ")?;
                self.node(f, block, node)?;
                if self.shows_positions && self.graph[node].position != Position::default() {
                    position(f, self.graph[node].position)?;
                }
                writeln!(f)?;
            }
        }
        writeln!(f, "}}")
    }
}
