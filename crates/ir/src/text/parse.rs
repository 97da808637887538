//! Parses functions into graphs exactly as written: nothing is folded, and only the syntax is checked.

use super::cursor::{Cursor, Parsed};
use super::literal;
use super::payload::{function_named, parse_op};
use crate::{Bits, Block, Effect, Graph, Inlined, Node, Op, Position, Rule, Type, Value, Weight};
use rustc_hash::FxHashMap;
use std::fmt;

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct ParseError {
    /// Counted from 1.
    pub line: usize,
    pub cause: String,
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

impl std::error::Error for ParseError {}

/// The functions in a text. A value must be defined on an earlier line than its uses.
pub fn parse(text: &str) -> Result<Vec<Graph>, ParseError> {
    let mut graphs = Vec::new();
    let mut open: Option<Parser> = None;
    for (line, content) in (1..).zip(text.lines()) {
        let content = content.split_once(';').map_or(content, |(code, _comment)| code).trim();
        let cursor = &mut Cursor::new(content);
        let parsed = match &mut open {
            _ if content.is_empty() => continue,
            None => open.insert(Parser { line, ..Parser::default() }).heading(cursor),
            Some(parser) if content == "}" => {
                graphs.push(std::mem::take(parser).finish()?);
                open = None;
                continue;
            }
            Some(parser) => {
                parser.line = line;
                parser.body_line(content, cursor)
            }
        };
        parsed
            .and_then(|()| if cursor.is_at_end() { Ok(()) } else { cursor.expected("the end of the line") })
            .map_err(|cause| ParseError { line, cause })?;
    }
    match open {
        Some(parser) => {
            Err(ParseError { line: parser.line, cause: "the function has no closing `}`".into() })
        }
        None => Ok(graphs),
    }
}

#[derive(Default)]
struct Parser<'a> {
    graph: Graph,
    line: usize,
    current: Block,
    values: FxHashMap<&'a str, Value>,
    blocks: FxHashMap<&'a str, Block>,
    /// The blocks that are named but have no label yet, with the line of their first mention.
    missing: FxHashMap<&'a str, usize>,
    floating: FxHashMap<(Op, Type), Value>,
    vectors: FxHashMap<u128, u32>,
}

/// A name that is being defined, and the type given for it.
type Definition<'a> = (&'a str, Option<Type>);

fn ty(cursor: &mut Cursor) -> Parsed<Type> {
    cursor.word("a type", Type::from_name)
}

fn definition<'a>(cursor: &mut Cursor<'a>) -> Parsed<Definition<'a>> {
    Ok((cursor.name("a name")?, cursor.eat(":").then(|| ty(cursor)).transpose()?))
}

fn stated_type((name, ty): Definition) -> Parsed<Type> {
    ty.ok_or_else(|| format!("`{name}` needs a type, as in `{name}: i32`"))
}

fn position(cursor: &mut Cursor) -> Parsed<Position> {
    if !cursor.eat("@") {
        return Ok(Position::default());
    }
    Ok(Position { offset: cursor.number()?, inlined: if cursor.eat("/") { cursor.number()? } else { 0 } })
}

impl<'a> Parser<'a> {
    fn heading(&mut self, cursor: &mut Cursor<'a>) -> Parsed<()> {
        cursor.expect("function")?;
        self.graph.function = cursor.word("a name such as `f0`", function_named)?;
        self.graph.add_block();
        self.params(cursor)?;
        if cursor.eat("->") {
            self.graph.result_types = cursor.list(ty)?;
        }
        self.graph.has_record = cursor.eat_word("record");
        self.graph.is_profiled = cursor.eat_word("profiled");
        cursor.expect("{")
    }

    fn finish(self) -> Result<Graph, ParseError> {
        match self.missing.iter().map(|(&name, &line)| (line, name)).min() {
            Some((line, name)) => Err(ParseError { line, cause: format!("there is no block `{name}`") }),
            None => Ok(self.graph),
        }
    }

    fn body_line(&mut self, content: &str, cursor: &mut Cursor<'a>) -> Parsed<()> {
        // Any other `=` is inside brackets.
        let defines = content.split('[').next().is_some_and(|start| start.contains('='));
        if content.ends_with(':') {
            self.label(cursor)
        } else if defines {
            let definitions = cursor.list(definition)?;
            cursor.expect("=")?;
            self.node(&definitions, cursor)
        } else if cursor.eat_word("frame") {
            cursor.list(ty).map(|types| self.graph.frame_variables.extend(types))
        } else if cursor.eat_word("inlined") {
            let callee = cursor.word("a name such as `f0`", function_named)?;
            position(cursor).map(|call| self.graph.inlined.push(Inlined { callee, call }))
        } else {
            self.node(&[], cursor)
        }
    }

    fn define(&mut self, name: &'a str, value: Value) -> Parsed<()> {
        if matches!(name, "context" | "base" | "null" | "inf") {
            return Err(format!("`{name}` is reserved"));
        }
        self.values.insert(name, value).map_or(Ok(()), |_| Err(format!("`{name}` is defined twice")))
    }

    fn params(&mut self, cursor: &mut Cursor<'a>) -> Parsed<()> {
        cursor.group(definition)?.into_iter().try_for_each(|definition| {
            let param = self.graph.add_param(self.current, stated_type(definition)?);
            self.define(definition.0, param)
        })
    }

    fn block_named(&mut self, name: &'a str) -> Block {
        *self.blocks.entry(name).or_insert_with(|| {
            self.missing.insert(name, self.line);
            self.graph.add_block()
        })
    }

    fn block(&mut self, cursor: &mut Cursor<'a>) -> Parsed<Block> {
        cursor.name("a block").map(|name| self.block_named(name))
    }

    fn label(&mut self, cursor: &mut Cursor<'a>) -> Parsed<()> {
        let name = cursor.name("a block")?;
        self.current = self.block_named(name);
        self.missing.remove(name).ok_or_else(|| format!("block `{name}` is defined twice"))?;
        self.params(cursor)?;
        self.graph[self.current].weight = match cursor.setting("weight")? {
            Some(weight) => Weight(weight),
            None if cursor.eat_word("cold") => Weight::COLD,
            None => Weight::UNKNOWN,
        };
        cursor.expect(":")
    }

    fn vector(&mut self, bits: u128) -> u32 {
        *self.vectors.entry(bits).or_insert_with(|| {
            self.graph.vectors.push(bits);
            self.graph.vectors.len() as u32 - 1
        })
    }

    fn operand(&mut self, cursor: &mut Cursor<'a>, implied: Type) -> Parsed<Value> {
        let Some(token) = cursor.token("+-.", Some) else { return cursor.expected("an operand") };
        let (op, ty) = match token {
            "context" => (Op::Context, Type::POINTER),
            "base" => (Op::Base, Type::POINTER),
            "null" => (Op::Const(Bits(0)), Type::Ref),
            _ if literal::is_literal(token) => {
                let ty = if cursor.eat(":") { ty(cursor)? } else { implied };
                let bits = literal::parse(token, ty).ok_or_else(|| format!("`{token}` is no {ty}"))?;
                (
                    if ty.is_vector() { Op::VConst(self.vector(bits)) } else { Op::Const(Bits(bits as u64)) },
                    ty,
                )
            }
            _ => {
                return self
                    .values
                    .get(token)
                    .copied()
                    .ok_or_else(|| format!("`{token}` is not defined above"));
            }
        };
        let node = Node { op, args: [Value::NONE; 3], ty, position: Position::default() };
        Ok(*self.floating.entry((op, ty)).or_insert_with(|| self.graph.add_node(Block::ENTRY, node)))
    }

    fn op(&mut self, cursor: &mut Cursor<'a>) -> Parsed<Op> {
        match cursor.name("an operation")? {
            "switch" => Ok(Op::Switch(self.graph.tables.len() as u32)),
            "vshuffle" => {
                cursor.expect("[")?;
                let bytes =
                    cursor.list(Cursor::number::<u8>)?.try_into().or(Err("a shuffle picks 16 bytes"))?;
                cursor.expect("]")?;
                Ok(Op::VShuffle(self.vector(u128::from_le_bytes(bytes))))
            }
            name => match parse_op(name, cursor)? {
                op if matches!(op.effect(), Effect::Floating | Effect::Defined) => {
                    Err(format!("`{name}` has no line of its own"))
                }
                op => Ok(op),
            },
        }
    }

    fn operands(&mut self, op: Op, cursor: &mut Cursor<'a>) -> Parsed<Vec<Value>> {
        let mut types = Vec::new();
        let mut operand = |cursor: &mut Cursor<'a>| {
            let value = self.operand(cursor, literal::implied_type(&self.graph, op, &types))?;
            types.push(self.graph.ty(value));
            Ok(value)
        };
        match op {
            Op::Call(_) | Op::Invoke(_) | Op::TailCall(_) | Op::Jump => cursor.group(operand),
            Op::Branch | Op::Switch(_) => Ok(vec![operand(cursor)?]),
            _ if cursor.is_at_end() || cursor.is_at("@") => Ok(Vec::new()),
            _ => cursor.list(operand),
        }
    }

    /// Reads `[entries], default`, and gives the distinct blocks.
    fn table(&mut self, cursor: &mut Cursor<'a>) -> Parsed<Vec<Block>> {
        cursor.expect("[")?;
        let mut targets =
            if cursor.is_at("]") { Vec::new() } else { cursor.list(|cursor| self.block(cursor))? };
        cursor.expect("]")?;
        cursor.expect(",")?;
        targets.push(self.block(cursor)?);
        let (mut successors, mut indices) = (Vec::new(), FxHashMap::default());
        let index_of = |target| {
            *indices.entry(target).or_insert_with(|| {
                successors.push(target);
                successors.len() as u32 - 1
            })
        };
        self.graph.tables.push(targets.into_iter().map(index_of).collect());
        Ok(successors)
    }

    fn args(&mut self, op: Op, operands: &[Value]) -> Parsed<[Value; 3]> {
        if op.is_variadic() {
            return Ok(self.graph.add_list(operands.iter().copied()));
        }
        let info = op.info();
        if !info.accepts_count(operands.len()) {
            return Err(format!(
                "`{}` takes {} operands, not {}",
                info.name,
                info.operands.len(),
                operands.len()
            ));
        }
        Ok(std::array::from_fn(|index| operands.get(index).copied().unwrap_or(Value::NONE)))
    }

    fn node(&mut self, definitions: &[Definition<'a>], cursor: &mut Cursor<'a>) -> Parsed<()> {
        let mut op = self.op(cursor)?;
        let mut successors = if op == Op::Jump { vec![self.block(cursor)?] } else { Vec::new() };
        let operands = self.operands(op, cursor)?;
        if matches!(op, Op::Branch | Op::Invoke(_) | Op::Switch(_)) {
            cursor.expect(",")?;
            successors = match op {
                Op::Switch(_) => self.table(cursor)?,
                _ => cursor.list(|cursor| self.block(cursor))?,
            };
        }
        successors.iter().for_each(|&next| self.graph.add_edge(self.current, next));
        let (args, position) = (self.args(op, &operands)?, position(cursor)?);

        if let Op::Call(call) | Op::Invoke(call) = &mut op {
            call.results = definitions.len().try_into().or(Err("the call has too many results"))?;
            self.graph.append(self.current, Node { op, args, ty: Type::Void, position });
            let home = successors.first().copied().unwrap_or(self.current);
            return definitions.iter().zip(0..).try_for_each(|(&definition, index)| {
                let (op, ty) = (Op::Result(index), stated_type(definition)?);
                let result = self.graph.add_node(home, Node { op, args: [Value::NONE; 3], ty, position });
                self.define(definition.0, result)
            });
        }
        let ty = match (op.info().result, definitions) {
            (Rule::Void, []) => Type::Void,
            (Rule::Void, _) => return Err(format!("`{}` has no result", op.info().name)),
            (Rule::First, [(_, None)]) => self.graph.ty(operands[0]),
            (Rule::Second, [(_, None)]) => self.graph.ty(operands[1]),
            (rule, &[(name, stated)]) => stated_type((name, stated.or(rule.exact())))?,
            _ => return Err(format!("`{}` has one result, which needs a name", op.info().name)),
        };
        let value = self.graph.append(self.current, Node { op, args, ty, position });
        definitions.iter().try_for_each(|&(name, _)| self.define(name, value))
    }
}
